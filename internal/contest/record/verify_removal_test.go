package record_test

import (
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/contesttest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/contest/record"
)

func TestCutContentIsToldFromForgottenContent(t *testing.T) {
	g := play(t, oldTerms(contest.Wundernut, "rotate"))
	g.advance(0)
	const first, second, ruling = 1, 2, 3 // indices of events
	for minute := range 2 {
		content := history.Content{Text: contesttest.Right(t, g.Terms, "a", 1), Source: []byte("code"), Consent: true}
		e, _, _ := g.Judge(g.Player("a"), g.at(minute), 1, content.Text)
		g.add(e, content)
	}
	void := history.Event{Kind: history.Voided, At: g.at(3), By: g.Player("b"), Task: 1}
	g.add(void, history.Content{Text: "unclear"})
	g.advance(999)
	g.add(history.Event{Kind: history.Finalized, At: g.at(999)}, history.Content{})
	g.advance(999)

	cut := func(indices ...int) func(*edit) {
		return func(r *edit) {
			for _, i := range indices {
				r.Events[i].Content = history.Content{}
			}
		}
	}
	const text, source = "its text was removed", "its shared source was removed"
	for _, tc := range []struct {
		name          string
		change        func(*edit)
		want, format1 string
	}{
		{"nothing", cut(), "", ""},
		{"every answer", cut(first, second), text, text},
		{"the last answer", cut(second), text, text},
		{"a reason", cut(ruling), text, text},
		{"the first answer, as of one who came back", cut(first), text, ""},
		{"a text beside its source", func(r *edit) { r.Events[first].Content.Text = "" }, text, text},
		{"a source", func(r *edit) { r.Events[second].Content.Source = nil }, source, source},
		{"a source with its consent", func(r *edit) {
			r.Events[second].Content = history.Content{Text: r.Events[second].Content.Text}
		}, source, ""},
	} {
		for format, want := range map[int]string{2: tc.want, 1: tc.format1} {
			file := g.edited(func(r *edit) {
				r.Format = format
				for i := 0; format == 1 && i < len(r.Events); i++ {
					r.Events[i].Seal = record.Seal(r.Events[i].Event, history.Content{}).Seal
				}
				tc.change(r)
			})
			changes := strings.Join(verify(t, record.Posted{}, file).Changes, "; ")
			if !strings.Contains(changes, want) || (changes == "") != (want == "") {
				t.Errorf("cutting %s from format %d gives %q, want %q", tc.name, format, changes, want)
			}
		}
	}
}
