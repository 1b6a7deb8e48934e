package contests

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/store"
)

// listedContests is as many as fit a card, whatever their titles.
const listedContests = 12

func (h *Handlers) list(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	listings, err := h.visibleContests(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	if len(listings) == 0 {
		return chat.Reply{Text: english.Sentence(noContestYet)}, nil
	}
	var open, past []string
	for _, l := range listings {
		if l.Open(req.Time) {
			open = append(open, contestLine(l, req.Time))
		} else {
			past = append(past, contestLine(l, req.Time))
		}
	}
	card := &chat.Card{
		Title: "Contests", Text: strings.Join(append(open, past...)[:min(len(listings), listedContests)], "\n"),
	}
	if len(listings) > listedContests {
		card.Footer = "The contest option of any command finds the others."
	}
	if req.User.Manager {
		return h.withTroubles(ctx, req, chat.Reply{Card: card}), nil
	}
	return chat.Reply{Card: card}, nil
}

func contestLine(l store.Listing, now time.Time) string {
	line := fmt.Sprintf("**%d** · %s · %s in <#%s> · ", l.Number, chat.Escape(l.Title), l.Preset, l.Channel)
	if l.Repeats {
		line += string(l.Series.Repeat) + " · "
	}
	switch l.Phase(now) {
	case history.CalledOff:
		return line + "cancelled"
	case history.Running:
		return line + "**running**, ends " + chat.FromNow(l.Ends)
	case history.Upcoming:
		return line + "starts " + chat.When(l.Start)
	default:
		return line + "ended " + chat.FromNow(l.Ends)
	}
}
