package mistake

import (
	"errors"
	"fmt"
	"io"
	"testing"
)

func TestMessage(t *testing.T) {
	for want, err := range map[string]error{
		"line 2, column 3: stray 'x'": At(2, 3, "stray %q", 'x'),
		"case 1: line 2: too short":   In("case 1", At(2, 0, "too short")),
		"too big":                     fmt.Errorf("internal detail: %w", New("too big")),
		"EOF":                         From(io.EOF),
	} {
		if got, ok := Message(err); !ok || got != want {
			t.Errorf("Message = %q, %v; want %q", got, ok, want)
		}
	}
}

func TestOtherErrorsStayInternal(t *testing.T) {
	if Is(In("case 1", io.EOF)) || From(nil) != nil || In("case 1", nil) != nil {
		t.Error("an internal error, or none, became a mistake")
	}
	if !errors.Is(In("case 1", From(io.EOF)), io.EOF) {
		t.Error("the cause was lost")
	}
}
