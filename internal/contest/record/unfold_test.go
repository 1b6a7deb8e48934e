package record_test

import (
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/contest/record"
)

func TestARecordBindsWhenATaskOpened(t *testing.T) {
	terms := newTerms(contest.Custom, "")
	problem := history.Problem{
		Title: "Keys", Statement: "What has 88?", Answers: "piano", Match: history.Fairly,
		Solution: "Count them.", Source: "A book", Opens: history.Opening{At: terms.Start.Add(30 * time.Minute)},
	}
	terms.ProblemsHash = history.Problems{problem}.Hash()
	terms.Author = terms.Player("host")
	g := play(t, terms, problem)
	for user, allowed := range map[string]bool{"host": true, "b": false} {
		early := history.Event{Kind: history.Corrected, At: g.at(29), By: g.Player(user), Task: 1, Answers: "organ"}
		if err := g.Admit(early); (err == nil) != allowed {
			t.Errorf("a correction by %q before the task opens gives %v", user, err)
		}
	}
	g.advance(30)
	g.submit(30, "a", 1, "piano")
	g.submit(31, "b", 1, "organ")
	g.advance(999)

	const changed = "the host's tasks or their answers were changed"
	if report := verify(t, record.Posted{Commitment: g.Commitment()}, g.parts(1<<20)...); report.Changes != nil {
		t.Errorf("the true record has changes: %q", report.Changes)
	}
	for _, tc := range []struct {
		want   string
		tamper func(r *edit)
	}{
		{changed, func(r *edit) { r.Problems[0].Opens.At = g.at(29) }},
		{changed, func(r *edit) { r.Problems[0].Solution = "" }},
		{changed, func(r *edit) { r.Problems[0].Source = "Mine" }},
		{"it was sent before its task opened", func(r *edit) {
			answer := &r.Events[2]
			answer.At = answer.At.Add(-time.Millisecond)
			*answer = record.Seal(answer.Event, answer.Content)
		}},
		{`"released": its time or another of its details`, func(r *edit) { r.Events[1].Task = 99 }},
	} {
		report := verify(t, record.Posted{}, g.edited(tc.tamper))
		if !strings.Contains(strings.Join(report.Changes, "\n"), tc.want) {
			t.Errorf("the changes are %q, want %q", report.Changes, tc.want)
		}
	}
}
