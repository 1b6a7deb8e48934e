package record

import "github.com/gridbot/gridbot/internal/contest/history"

// A missingText is an event of a named player that lacks its text.
type missingText struct {
	seq    int
	owner  history.Player
	change string // to report, unless the player was forgotten and came back
}

// checkRemoval tells content that was cut from content that was forgotten. Forgetting takes a member's name
// with all that they wrote until then, and only a later event names them again.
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
