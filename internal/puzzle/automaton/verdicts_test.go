package automaton

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/mistake"
)

func TestReadVerdicts(t *testing.T) {
	want := []engine.Verdict{engine.Blinking, engine.Gliding, engine.Vanishing, engine.Other}
	for _, typed := range []string{
		"blinking\ngliding\nvanishing\nother\n",
		"\uFEFFBlinking\r\nGLIDING\r\n\r\nvanishing\r\nother",
		"My answers\n```text\nblinking\ngliding\nvanishing\nother\n```",
		"```blinking\ngliding\nvanishing\nother```",
		"blinking, gliding/vanishing other.",
		"1. blinking 2) gliding 3: vanishing 4 other",
		"b g v o",
		"`BGVO`",
	} {
		if got, err := readVerdicts(strings.NewReader(typed)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v", typed, got, err)
		}
	}
	for typed, want := range map[string]string{
		"blinking glidng":        `line 1, column 10: found "glidng"`,
		"2. gliding 1. blinking": `line 1, column 1: found "2"`,
		"":                       "empty",
	} {
		if _, err := readVerdicts(strings.NewReader(typed)); !mistake.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want a mistake with %q", typed, err, want)
		}
	}
}

func FuzzReadVerdicts(f *testing.F) {
	f.Add([]byte("Answers\n1. blinking, GV/other"))
	f.Fuzz(func(t *testing.T, data []byte) {
		verdicts, err := readVerdicts(bytes.NewReader(data))
		if err != nil && !mistake.Is(err) {
			t.Fatalf("not a mistake: %v", err)
		}
		if err != nil || len(verdicts) == 0 {
			return
		}
		again, err := readVerdicts(bytes.NewReader(AppendVerdicts(nil, verdicts)))
		if err != nil || !slices.Equal(again, verdicts) {
			t.Fatalf("wrote %v, read %v, %v", verdicts, again, err)
		}
	})
}
