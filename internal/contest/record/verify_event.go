package record

import (
	"cmp"
	"fmt"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// Each check returns what is amiss with an event, or nothing.

func (e SealedEvent) checkContent(t history.Terms) string {
	switch held := e.Holding(e.Content); {
	case held.Text != e.Event.Text && e.Kind == history.Answered:
		return "the answer was changed"
	case held.Text != e.Event.Text && e.Kind == history.Founded:
		return "the team's name was changed"
	case held.Text != e.Event.Text && e.Kind == history.Marked:
		return "the comment was changed"
	case held.Text != e.Event.Text:
		return "the reason was changed"
	case e.Content.Text != "" && (e.Salt == "") != t.Old():
		return "its salt was changed"
	case held.Source != e.Event.Source:
		return "the source was changed"
	}
	return ""
}

func (e SealedEvent) checkSeal() string {
	if _, intact := e.sealedWith(); !intact {
		return "its time or another of its details was changed"
	}
	return ""
}

func (e SealedEvent) rejudge(c contest.Contest, instance task.Task) string {
	if history.FingerprintOf(instance.Input) != e.Input {
		return "its input is not the one that the secret gives this player for this task"
	}
	if e.Content.Text == "" {
		return "" // forgotten
	}
	if c.Old() {
		return e.rejudgeOld(c, instance)
	}
	return e.checkVerdict(instance.JudgeLiterally([]byte(cmp.Or(e.Read, e.Content.Text))))
}

func (e SealedEvent) checkVerdict(verdict task.Verdict, err error) string {
	switch {
	case err != nil:
		return fmt.Sprintf("the answer is malformed: %v", err)
	case e.Right && !verdict.Accepted:
		return "the verdict says right, but the answer is wrong"
	case !e.Right && verdict.Accepted:
		return "the verdict says wrong, but the answer is right"
	case e.Score != verdict.Score:
		return fmt.Sprintf("the score says %d, but the answer scores %d", e.Score, verdict.Score)
	}
	return ""
}
