package record

import (
	"cmp"
	"fmt"
	"time"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// Each check returns what is wrong with an event, or nothing.

func (e SealedEvent) checkContent(t history.Terms) string {
	switch held := e.WithHashes(e.Content); {
	case held.Text != e.Event.Text:
		texts := map[history.EventKind]string{
			history.Answered: "answer", history.Founded: "team's name", history.Marked: "comment",
		}
		return "the " + cmp.Or(texts[e.Kind], "reason") + " was changed"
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

// A missingText is an event of a named player that lacks its text.
type missingText struct {
	seq    int
	owner  history.Player
	change string // to report, unless the player was forgotten and came back
}

// checkRemoval distinguishes content that was removed from content that was forgotten. Forgetting deletes a
// member's name with all that they wrote until then, and only a later event names them again.
func (v *verifier) checkRemoval(e SealedEvent) string {
	owner, held := e.Owner(), extentOf(e.Content)
	_, named := v.names[owner]
	sealed, _ := e.sealedWith()
	lacksText := held == noContent && e.Event.Text != history.Hash{}
	lacksSource := len(e.Content.Source) == 0 && e.Event.Source != history.Hash{}

	v.wrote[owner] = v.wrote[owner] || e.Size() > 0
	if !lacksText || e.By != owner {
		v.lastNamed[e.By] = e.Seq
	}
	if !lacksText && e.Kind == history.Disqualified {
		v.lastNamed[e.Player] = e.Seq
	}

	switch {
	case !named && e.Size() > 0 && owner == e.By:
		return "its author was removed from the members"
	case !named && e.Size() > 0:
		return "the player whom it is about was removed from the members"
	case !named:
	case lacksText && (sealed > held || v.wrote[owner]):
		return textRemoved
	case lacksText:
		v.missing = append(v.missing, missingText{e.Seq, owner, v.describe(e.Event) + ": " + textRemoved})
	case lacksSource && (sealed > held || e.Consent || e.SourceType != ""):
		return "its shared source was removed, though the author is still named"
	}
	return ""
}

const textRemoved = "its text was removed, though the member is still named"

// checkForgotten reports the missing texts of players who never came back.
func (v *verifier) checkForgotten() {
	for _, missing := range v.missing {
		if v.lastNamed[missing.owner] < missing.seq {
			v.changed("%s", missing.change)
		}
	}
}

func (v *verifier) checkTime(e SealedEvent) string {
	switch {
	case !e.At.Equal(e.At.Truncate(time.Millisecond)):
		return "its time was changed"
	case e.Kind != history.Answered:
	case e.At.Before(v.Contest.Start) || !e.At.Before(v.Contest.Ends()):
		return "its time is outside the contest"
	case 1 <= e.Task && e.Task <= len(v.Contest.Tasks) && e.At.Before(v.Contest.Opens(e.Task)):
		return "it was sent before its task opened"
	}
	return ""
}

func (v *verifier) checkCorrection(e SealedEvent) string {
	if e.Kind == history.Corrected && v.Contest.Admit(e.Event) != nil {
		return "the rules allow no such correction"
	}
	return ""
}

// checkTeam checks an event against the rules of teams, and learns a team's name.
func (v *verifier) checkTeam(e SealedEvent) string {
	var err error
	switch e.Kind {
	case history.Answered, history.Opened:
		err = v.Contest.AdmitEntrant(e.Event)
	case history.Founded, history.Invited, history.Joined, history.Left:
		err = v.Contest.Admit(e.Event)
	}
	if e.Kind == history.Founded && e.Content.Text != "" {
		v.names[e.Team] = english.Shorten(e.Content.Text, contest.MaxTeamName)
	}
	if err != nil {
		return "the rules of teams refuse it: " + err.Error()
	}
	return ""
}
