package demo

import (
	"context"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gridbot/gridbot/internal/demo/standin"
)

// runDemo runs the whole demo until the test ends, and returns its address.
func runDemo(t *testing.T) string {
	t.Helper()
	// The test's own context would end the demo under a browser that is still watching.
	ctx, stop := context.WithCancel(context.Background())
	ready, ended := make(chan string, 1), make(chan error, 1)
	go func() {
		ended <- Run(ctx, Config{
			Discord: standin.Config{AckDeadline: patience},
			Log:     slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})),
			OnReady: func(address string) { ready <- address },
		})
	}()
	select {
	case err := <-ended:
		stop()
		t.Fatalf("the demo ended early: %v", err)
		return ""
	case address := <-ready:
		t.Cleanup(func() {
			stop()
			if err := <-ended; err != nil {
				t.Error(err)
			}
		})
		return address
	}
}

func TestANewcomerTriesTheBot(t *testing.T) {
	b := openBrowser(t, runDemo(t))
	seesPicture := func() {
		t.Helper()
		b.until(`[...document.querySelectorAll("article:last-child .picture img")].some((img) => img.naturalWidth > 0 && img.alt.includes("paper"))`)
	}

	b.presses("/classify")
	seesPicture()
	b.seesNo("#welcome", "")

	file := filepath.Join(t.TempDir(), "patterns.txt")
	if err := os.WriteFile(file, []byte(strings.Repeat("#.###\r\n##\r\n", 15)), 0o600); err != nil {
		t.Fatal(err)
	}
	b.runs("/classi")
	b.sees("#command", "/classify")
	b.do(chromedp.SetUploadFiles(chromedp.CSS(`#command input[type="file"]`), []string{file}))
	b.types(kb.Enter)
	b.sees(".download", "verdicts.txt")
	seesPicture()
	verdicts := b.evaluate(`fetch(document.querySelector(".download").href).then((r) => r.text())`)
	if want := strings.Repeat("gliding\nblinking\n", 15); verdicts != want {
		t.Errorf("downloaded %q, want %q", verdicts, want)
	}
	firstPage := b.evaluate(`document.querySelector("article:last-child .picture img").src`)
	b.presses("Next")
	b.until(`document.querySelector("article:last-child .picture img").src !== "` + firstPage + `"`)
	seesPicture()

	b.runs("/classify")
	b.sees("#command", "/classify")
	b.types(kb.Enter)
	b.sees("dialog", "Classify rows")
	b.types("##", kb.Enter, "#o#", kb.Tab, kb.Enter)
	b.sees("article.private", "column 2")

	b.runs("Is `########` <b>stable</b>?")
	b.sees("article:last-child", "<b>stable</b>")
	b.presses("Classify rows")
	b.sees("article:last-child .cause", "Classify rows")
	b.presses("Classify these")
	seesPicture()

	b.chooses("#person", "Member 1")
	b.seesNo("article.private", "")
	b.sees("article", "verdicts.txt")
}

func TestAFileGoesToTheOptionThatNamesIt(t *testing.T) {
	b := openBrowser(t, runDemo(t))
	file := filepath.Join(t.TempDir(), "keys.txt")
	if err := os.WriteFile(file, []byte("a piano"), 0o600); err != nil {
		t.Fatal(err)
	}
	b.sees("#welcome", "/classify")
	b.runs("/host create preset:custom")
	b.sees("article", "no task yet")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#upload"), []string{file}))
	b.sees("#pending", "keys.txt")
	b.runs("/host add title:Keys statement:What? answers:keys.txt")
	b.sees("article:last-child", "accepts a piano")
}

func TestAPrivateChannelKeepsItsContest(t *testing.T) {
	b := openBrowser(t, runDemo(t))
	b.sees("#welcome", "/classify")
	b.chooses("#place", "#players")
	b.runs("/host create preset:sprint puzzles:rotate title:Secret")
	b.presses("Publish")
	b.sees("article", "has started")

	b.chooses("#person", "Member 3")
	b.seesNo("article", "")
	b.chooses("#place", "#general")
	b.runs("/contest board contest:1")
	b.sees("article.private", "no contest")
	b.chooses("#person", "Member 1")
	b.seesNo("article", "")
	b.runs("/contest board contest:1")
	b.sees("article.private", "Secret")
}

func TestItLeavesNothingBehindAndIgnoresRealSettings(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	t.Setenv("TMPDIR", folder)
	t.Setenv("DISCORD_TOKEN", "would be refused")
	t.Setenv("DATABASE_URL", filepath.Join(folder, "real.db"))
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var address string
	err := Run(ctx, Config{Log: slog.New(slog.DiscardHandler), OnReady: func(at string) {
		address = at
		stop()
	}})
	if left, _ := os.ReadDir(folder); err != nil || len(left) > 0 || !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Errorf("served at %q, returned %v and left %v", address, err, left)
	}
}

func TestABusyPortIsNamed(t *testing.T) {
	taken, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	if err := Run(t.Context(), Config{Port: taken.Addr().(*net.TCPAddr).Port}); err == nil || !strings.Contains(err.Error(), "try another") {
		t.Errorf("got %v", err)
	}
}
