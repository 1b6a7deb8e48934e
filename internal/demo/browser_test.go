package demo

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gridbot/gridbot/internal/testenv"
)

// patience is long, for a busy machine. No passing test waits it out.
const patience = 30 * time.Second

// A browser is a window of headless Chromium, showing the page.
type browser struct {
	*testing.T
	ctx context.Context
}

// chromium is the one process in which every test opens its page, since starting it takes longer than most tests.
var chromium struct {
	once sync.Once
	ctx  context.Context
	stop context.CancelFunc
	err  error
}

func TestMain(m *testing.M) {
	m.Run()
	if chromium.stop != nil {
		chromium.stop()
	}
}

func startChromium(program string) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program),
		chromedp.WSURLReadTimeout(patience),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-sync", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	chromium.ctx, _ = chromedp.NewContext(ctx)
	chromium.stop, chromium.err = stop, chromedp.Do(chromium.ctx)
}

// openBrowser opens a page in a window that shares nothing with those of other tests.
func openBrowser(t *testing.T, address string) browser {
	t.Helper()
	program := testenv.Program(t, "chromium", "chromium-browser", "google-chrome")
	chromium.once.Do(func() { startChromium(program) })
	if chromium.err != nil {
		t.Fatal(chromium.err)
	}
	ctx, closeTab := chromedp.NewContext(chromium.ctx, chromedp.WithNewBrowserContext())
	console, quiet := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(quiet)
		// Exceptions, failed loads and whatever the security policy blocks all end up here.
		for message, err := range console {
			if err != nil {
				return
			}
			t.Errorf("the console says: %v", message)
		}
	}()
	t.Cleanup(func() {
		closeTab()
		<-quiet
	})
	b := browser{t, ctx}
	b.do(chromedp.Navigate(address))
	b.sees("#person", "Moderator")
	return b
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

// types presses keys, wherever the focus is.
func (b browser) types(keys ...string) {
	b.Helper()
	for _, key := range strings.Join(keys, "") {
		events := kb.Encode(key)
		// As on a real keyboard, the character rides on the key, so that the page can cancel it.
		down, up := *events[0], *events[len(events)-1]
		down.Text = events[1].Text
		for _, event := range []input.DispatchKeyEventParams{down, up} {
			if _, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, event); err != nil {
				b.Fatal(err)
			}
		}
	}
}

// until waits for a JavaScript expression to be true.
func (b browser) until(expression string) {
	b.Helper()
	poll := chromedp.Poll[bool]("Boolean("+expression+")", chromedp.WithPollingInterval(20*time.Millisecond), chromedp.WithPollingTimeout(patience))
	if _, err := chromedp.Run(b.ctx, poll); err != nil {
		b.Fatalf("waiting for %s: %v\nThe page reads:\n%s", expression, err, b.evaluate("document.body.innerText"))
	}
}

func (b browser) evaluate(expression string) string {
	b.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		b.Fatal(err)
	}
	return text
}

// last is JavaScript for the last visible element that matches and holds the text.
func last(selector, text string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].findLast((e) => e.checkVisibility() && e.textContent.includes(%q))", selector, text)
}

func (b browser) sees(selector, text string) {
	b.Helper()
	b.until(last(selector, text))
}

func (b browser) seesNo(selector, text string) {
	b.Helper()
	b.until("!" + last(selector, text))
}

// presses focuses and works a button in one step, since a redraw between the two would lose the press.
func (b browser) presses(label string) {
	b.Helper()
	b.until(fmt.Sprintf("!document.body.ariaBusy && ((button) => (button?.focus(), button?.click(), button))(%s)", last("button:enabled", label)))
}

// chooses picks an entry of a select.
func (b browser) chooses(selector, label string) {
	b.Helper()
	b.until(fmt.Sprintf(`((select) => {
		select.selectedIndex = [...select.options].findIndex((option) => option.text === %q);
		return select.selectedIndex >= 0 && select.dispatchEvent(new Event("change"));
	})(%s)`, label, last(selector, "")))
}

// runs types a line into the composer once that is ready, and sends it.
func (b browser) runs(line string) {
	b.Helper()
	b.until(`document.querySelector("#command").hidden && !document.body.ariaBusy`)
	b.do(chromedp.Focus(chromedp.CSS("#text")))
	b.types(line, kb.Enter)
}

func (b browser) drops(name, content string) {
	b.Helper()
	b.evaluate(fmt.Sprintf(`{
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([%q], %q));
		String(document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true})));
	}`, content, name))
}
