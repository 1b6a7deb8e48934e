package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

const noContestYet = "this server has had no contest yet; a moderator starts one with /host create"

// A contestPurpose settles which contest is meant when none is named, and none runs in the channel.
type contestPurpose int

const (
	toRead  contestPurpose = iota // the latest
	toPlay                        // the one that runs in another channel, or else the latest
	toJudge                       // the latest that has a jury
)

// A contestHandler answers a request about one contest.
type contestHandler func(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error)

// on hands run the contest that a command or a [contestCall] means.
func (cs *contests) on(purpose contestPurpose, run contestHandler) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		listing, err := cs.find(ctx, req, purpose)
		if err != nil {
			return chat.Reply{}, err
		}
		c, err := cs.referee.Load(ctx, listing.Terms)
		if err != nil {
			return chat.Reply{}, err
		}
		return run(ctx, req, c)
	}
}

func (cs *contests) find(ctx context.Context, req *chat.Request, purpose contestPurpose) (store.Listing, error) {
	named := strings.TrimSpace(cmp.Or(req.Arg(0), req.Text("contest")))
	digits, _, _ := strings.Cut(strings.TrimPrefix(named, "#"), " · ") // a suggestion's label may arrive as typed text
	if number, err := strconv.Atoi(digits); err == nil {
		listing, err := store.Get(ctx, cs.Store, func(tx *store.Tx) (store.Listing, error) { return tx.Contest(req.GuildID, number) })
		if !errors.Is(err, store.ErrNotFound) {
			return listing, err
		}
	}
	listings, err := cs.listings(ctx, req)
	if err != nil {
		return store.Listing{}, err
	}
	switch {
	case named != "":
		listings = contestsThat(listings, func(l store.Listing) bool { return strings.EqualFold(l.Title, named) })
		if len(listings) == 0 {
			return store.Listing{}, mistake.New("this server has no contest %.40q; /contest list shows them", named)
		}
	case len(listings) == 0:
		return store.Listing{}, mistake.New(noContestYet)
	case purpose == toJudge:
		listings = contestsThat(listings, func(l store.Listing) bool { return l.Preset == contest.Wundernut && !l.Cancelled })
		if len(listings) == 0 {
			return store.Listing{}, mistake.New("only a wundernut contest has a jury, and this server has had none of late")
		}
	}
	return chooseContest(listings, req, purpose)
}

func chooseContest(listings []store.Listing, req *chat.Request, purpose contestPurpose) (store.Listing, error) {
	running := contestsThat(listings, func(l store.Listing) bool { return l.Running(req.Time) })
	if here := contestsThat(running, func(l store.Listing) bool { return l.Channel == req.ChannelID }); len(here) > 0 {
		running, purpose = here, toPlay
	}
	switch {
	case len(running) > 1:
		var names []string
		for _, l := range slices.Backward(running) {
			names = append(names, fmt.Sprintf("%d (%s)", l.Number, english.Shorten(l.Title, 30)))
		}
		return store.Listing{}, mistake.New("several contests are running, so which do you mean? Add the contest option: %s", english.List(names, "or"))
	case len(running) == 1 && purpose == toPlay:
		return running[0], nil
	}
	return listings[0], nil
}

func contestsThat(listings []store.Listing, keep func(store.Listing) bool) []store.Listing {
	return slices.DeleteFunc(slices.Clone(listings), func(l store.Listing) bool { return !keep(l) })
}

func (cs *contests) contestOption() chat.Option {
	return chat.Option{
		Name: "contest", Description: "Its number or title (default: the one running here, or else the latest)", Max: 100,
		Suggest: func(ctx context.Context, req *chat.Request, typed string) []chat.Choice {
			listings, _ := cs.listings(ctx, req) // without the database there are just no suggestions
			var choices []chat.Choice
			for _, l := range listings {
				label := fmt.Sprintf("%d · %s", l.Number, l.Title)
				if strings.Contains(strings.ToLower(label), strings.ToLower(typed)) && len(choices) < chat.MaxChoices {
					choices = append(choices, chat.Choice{Label: label, Value: strconv.Itoa(l.Number)})
				}
			}
			return choices
		},
	}
}
