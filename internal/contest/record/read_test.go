package record_test

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/contesttest"
	"github.com/gridbot/gridbot/internal/contest/record"
	"github.com/gridbot/gridbot/internal/mistake"
)

// endless repeats a text, and counts what was read.
type endless struct {
	text string
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.read%len(e.text):])
	e.read += n
	return n, nil
}

func TestAnInflatedRecordIsRefusedEarly(t *testing.T) {
	g := finished(t)
	event, _ := json.Marshal(g.events[1])
	member, _ := json.Marshal(g.parts(1 << 20)[0].Members[0])
	for _, tc := range []struct{ start, repeated, want string }{
		{`"events":[`, `{},`, "damaged or repeated"},
		{`"events":[`, `null,`, "damaged or repeated"},
		{`"events":[`, string(event) + ",", "damaged or repeated"},
		{`"members":[`, `{},`, "damaged or repeated"},
		{`"members":[`, string(member) + ",", "damaged or repeated"},
		{`"members":[`, `{"name":"` + strings.Repeat("x", 999) + `"},`, "too long"},
		{`"standings":[`, `{},`, "damaged or repeated"},
		{`"events":[{"text":"`, strings.Repeat("x", 999), "more than 4 MiB"},
		{`"terms":{"puzzles":[`, strings.Repeat(`"",`, 999), "more than 4 MiB"},
		{`"events":[`, strings.Repeat(" ", 999), "more than 4 MiB"},
		{`"terms":`, "[", "depth"},
		{``, `"events":[],`, "repeated or unknown"},
	} {
		rest := &endless{text: tc.repeated}
		_, err := record.Read(io.MultiReader(strings.NewReader(`{"format":1,`+tc.start), rest))
		if !mistake.Is(err) || !strings.Contains(err.Error(), tc.want) || rest.read > 8<<20 {
			t.Errorf("%s%.20s gives %v after %d bytes, want %q", tc.start, tc.repeated, err, rest.read, tc.want)
		}
	}
}

func TestVerifyKeepsItsPlaceAcrossManyLongAnswers(t *testing.T) {
	g := play(t, newTerms(contest.Sprint, "rotate"))
	g.advance(0)
	padded := contesttest.Wrong(t, g.Terms, "a", 1) + strings.Repeat(" ", 200<<10)
	for minute := range 45 {
		g.submit(minute, "a", 1, padded)
	}
	g.submit(50, "b", 1, contesttest.Right(t, g.Terms, "b", 1))
	g.advance(999)
	report := verify(t, record.Posted{Digest: g.Digest}, g.parts(1<<20)...)
	if report.Changes != nil || report.Verdicts != 46 || report.Inputs != 2 {
		t.Errorf("got %d verdicts on %d inputs, and %q", report.Verdicts, report.Inputs, report.Changes)
	}
}
