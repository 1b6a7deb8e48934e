package cli

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/testenv"
)

func TestClassifyOfficialFile(t *testing.T) {
	var stdout, stderr bytes.Buffer
	status := Run(t.Context(), []string{"classify", testenv.Shared(t, "data/wundernut/patterns.txt")}, nil, &stdout, &stderr)
	if want := testenv.ReadShared(t, "data/wundernut/patterns.expected"); status != 0 || !bytes.Equal(stdout.Bytes(), want) {
		t.Errorf("status %d, with\n%s%s", status, &stdout, &stderr)
	}
}

func TestClassifyKeepsOrderAcrossCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	cases := [][2]string{{"#", "vanishing"}, {"##", "blinking"}, {"1 0 1 1 1", "gliding"}, {"####...###.##.#", "other"}}
	var rows, want, stdout, stderr strings.Builder
	random := rand.New(rand.NewPCG(1, 1))
	for range 100_000 {
		c := cases[random.IntN(len(cases))]
		rows.WriteString(c[0] + "\r\n")
		want.WriteString(c[1] + "\n")
	}
	rows.WriteString("#?\n" + rows.String())

	status := Run(t.Context(), []string{"classify", "-"}, strings.NewReader(rows.String()), &stdout, &stderr)
	if status != 1 || stdout.String() != want.String() || !strings.Contains(stderr.String(), "line 100001, column 2") {
		t.Errorf("status %d, %d bytes of the %d wanted, and %q", status, stdout.Len(), want.Len(), stderr.String())
	}
}

// The input stays open here, so the test would hang if classify waited for more.
func TestClassifyAnswersEachRowAsItComes(t *testing.T) {
	stdin, typed := io.Pipe()
	defer typed.Close()
	shown, stdout := io.Pipe()
	status := make(chan int)
	go func() { status <- Run(t.Context(), []string{"classify", "-"}, stdin, stdout, io.Discard) }()

	answers := bufio.NewScanner(shown)
	// The first line has the three bytes that it takes to rule out a byte-order mark.
	for _, line := range []string{"## blinking", "# vanishing", "#.### gliding"} {
		row, want, _ := strings.Cut(line, " ")
		if _, err := io.WriteString(typed, row+"\n"); err != nil || !answers.Scan() || answers.Text() != want {
			t.Fatalf("%s: got %q, %v", row, answers.Text(), err)
		}
	}
	if _, err := io.WriteString(typed, "#x\n"); err != nil || <-status != 1 {
		t.Errorf("a mistake did not end it (%v)", err)
	}
}

func TestClassifyStops(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if status := Run(cancelled, []string{"classify", "-"}, strings.NewReader("##\n"), io.Discard, io.Discard); status != 130 {
		t.Errorf("when interrupted, the status is %d", status)
	}

	gone, stdout := io.Pipe()
	gone.Close()
	var stderr strings.Builder
	status := Run(t.Context(), []string{"classify", "-"}, strings.NewReader("##\n"), stdout, &stderr)
	if status != 1 || !strings.Contains(stderr.String(), "cannot write the verdicts") {
		t.Errorf("when the output is closed, got status %d and %q", status, stderr.String())
	}
}
