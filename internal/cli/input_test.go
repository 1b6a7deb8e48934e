package cli

import (
	"bytes"
	"context"
	"io"
	"strings"
	"testing"
)

// blankLines is a long run of them, whose reader presses Ctrl-C at the second read.
type blankLines struct {
	interrupt func()
	reads     int
}

func (b *blankLines) Read(p []byte) (int, error) {
	b.reads++
	switch b.reads {
	case 2:
		b.interrupt()
	case 10:
		return 0, io.EOF
	}
	return copy(p, bytes.Repeat([]byte("\n"), min(len(p), 100))), nil
}

func TestInterruptAmongBlankLines(t *testing.T) {
	for _, command := range []string{"classify -", "rotate -", "solitaire -", "voronoi --sites -", "connect - -"} {
		ctx, cancel := context.WithCancel(t.Context())
		input := &blankLines{interrupt: cancel}
		var stderr strings.Builder
		status := Run(ctx, strings.Fields(command), input, io.Discard, &stderr)
		if status != 130 || input.reads != 2 {
			t.Errorf("%s: status %d after %d reads: %s", command, status, input.reads, &stderr)
		}
	}
}
