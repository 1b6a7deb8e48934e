package contests

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

const noContestYet = "this server has had no contest yet; a moderator starts one with /host create"

// A purpose says which contests a command could apply to.
type purpose struct {
	// phases ranks those in which it applies, the likeliest lowest.
	phases phaseRanks
	// Each of these leaves out the contests that have none: a jury, teams, a task that a host wrote.
	jury, teams, written bool
	// series leaves out all but the latest contest of each series that goes on.
	series bool
	// reads is set if it changes nothing, and so may take the likeliest without asking.
	reads bool
	// doubts is set if the contest that runs in a channel is no likelier than that channel's others,
	// as when a jury marks last week's while this week's runs.
	doubts bool
}

type phaseRanks map[history.Phase]int

// The purposes. They never change.
var (
	toRead = purpose{reads: true, phases: phaseRanks{
		history.Running: 0, history.Judging: 1, history.Finished: 1, history.Upcoming: 2}}
	toSeeTask = purpose{reads: true, phases: phaseRanks{
		history.Running: 0, history.Upcoming: 1, history.Judging: 1, history.Finished: 1}}
	toSeeResults = purpose{reads: true, phases: phaseRanks{
		history.Finished: 0, history.Judging: 0, history.Running: 1}}

	toPlay   = purpose{phases: phaseRanks{history.Running: 0}}
	toEnd    = toPlay
	toExtend = purpose{phases: phaseRanks{history.Running: 0, history.Upcoming: 1}}
	toCancel = purpose{phases: phaseRanks{history.Running: 0, history.Upcoming: 1, history.Judging: 2}}
	toStrike = purpose{phases: toSeeTask.phases}
	toMend   = purpose{written: true, phases: toSeeTask.phases}

	toStop = purpose{series: true, doubts: true, phases: toSeeTask.phases}
	toAsk  = toCancel
	toCopy = purpose{reads: true, phases: phaseRanks{history.Finished: 0, history.Judging: 0, history.CalledOff: 0}}

	toTeamUp   = purpose{teams: true, phases: toExtend.phases}
	toSeeTeams = purpose{teams: true, reads: true, phases: toSeeTask.phases}

	toMark      = purpose{jury: true, doubts: true, phases: phaseRanks{history.Judging: 0, history.Running: 1}}
	toReadEntry = purpose{jury: true, reads: true, phases: toMark.phases}
	toFinalize  = purpose{jury: true, phases: phaseRanks{history.Judging: 0}}
)

// A contestHandler answers a request about one contest.
type contestHandler func(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error)

// on hands run the contest that a command or a [contestCall] means, or asks which that is.
func (h *Handlers) on(p purpose, run contestHandler) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		listings, err := h.named(ctx, req)
		if err != nil {
			return chat.Reply{}, err
		}
		meant := p.choose(listings, req.ChannelID, req.Time)
		if len(meant) > 1 {
			return h.askWhich(req, meant, run), nil
		}
		return h.runOn(ctx, req, meant[0].Terms, run)
	}
}

// named returns the contests that fit the name in a request: all, if it has none. There is at least one.
func (h *Handlers) named(ctx context.Context, req *chat.Request) ([]store.Listing, error) {
	name := strings.TrimSpace(cmp.Or(req.Arg(0), req.Text("contest")))
	digits, _, _ := strings.Cut(strings.TrimPrefix(name, "#"), " · ") // a suggestion's label may arrive as typed text
	number, err := strconv.Atoi(digits)
	if err == nil {
		listing, err := h.Referee.Listing(ctx, req.GuildID, number)
		if !errors.Is(err, store.ErrNotFound) {
			return []store.Listing{listing}, err
		}
	}
	listings, err := h.Referee.Listings(ctx, req.GuildID, req.Time)
	listings = contestsThat(listings, func(l store.Listing) bool {
		return name == "" || strings.EqualFold(l.Title, name)
	})
	switch {
	case err != nil || len(listings) > 0:
		return listings, err
	case name == "":
		return nil, mistake.New(noContestYet)
	}
	return nil, mistake.New("this server has no contest %.40q; /contest list shows them", name)
}

// choose returns the contest that is meant in a channel, or else all that could be, the likeliest first.
func (p purpose) choose(listings []store.Listing, channel string, now time.Time) []store.Listing {
	possible := p.possible(listings, channel, now)
	here := contestsThat(possible, func(l store.Listing) bool { return l.Channel == channel && l.Running(now) })
	switch {
	case len(possible) == 0:
		return p.sorted(listings, channel, now)[:1] // whose rules say why not
	case len(here) > 0 && p.doubts:
		possible = contestsThat(possible, func(l store.Listing) bool { return l.Channel == channel })
	case len(here) > 0:
		possible = here
	}
	if p.reads {
		return possible[:1]
	}
	return possible
}

// possible returns the contests that the purpose applies to, the likeliest first.
func (p purpose) possible(listings []store.Listing, channel string, now time.Time) []store.Listing {
	return p.sorted(contestsThat(listings, func(l store.Listing) bool {
		_, applies := p.phases[l.Phase(now)]
		return applies && p.suits(l)
	}), channel, now)
}

func (p purpose) suits(l store.Listing) bool {
	return (!p.jury || contest.FormatOf(l.Preset).HasJury()) && (!p.teams || l.TeamSize > 0) &&
		(!p.written || l.HasWrittenTask()) && (!p.series || l.Repeats)
}

// sorted orders contests by their phase, then this channel's first, then by how near they are in time.
func (p purpose) sorted(listings []store.Listing, channel string, now time.Time) []store.Listing {
	last := func(unlikely bool) int64 {
		if unlikely {
			return 1
		}
		return 0
	}
	key := func(l store.Listing) []int64 {
		distance := max(0, l.Start.Sub(now), now.Sub(l.Ends))
		rank := int64(p.phases[l.Phase(now)])
		return []int64{last(!p.suits(l)), rank, last(l.Channel != channel), int64(distance)}
	}
	return slices.SortedStableFunc(slices.Values(listings), func(a, b store.Listing) int {
		return slices.Compare(key(a), key(b))
	})
}

// runOn runs a handler on a contest, and sees to it that the reply or the refusal names that contest.
func (h *Handlers) runOn(
	ctx context.Context, req *chat.Request, terms history.Terms, run contestHandler,
) (chat.Reply, error) {
	c, err := h.Referee.Load(ctx, terms)
	if err != nil {
		return chat.Reply{}, err
	}
	reply, err := run(ctx, req, c)
	if err != nil {
		return chat.Reply{}, mistake.In(contestName(terms), err)
	}
	h.tellReplies(ctx, req, terms, &reply)
	switch {
	case reply.Form != nil:
		reply.Form.Title = english.Shorten(terms.Title, 16) + " · " + reply.Form.Title
	case reply.Card == nil || !strings.Contains(reply.Text+reply.Card.Text, contestTitle(terms)):
		reply.Text += "\n" + chat.Small(chat.Escape(contestName(terms)))
	}
	return reply, nil
}

// contestName has the number too, since titles repeat.
func contestName(terms history.Terms) string {
	return fmt.Sprintf("Contest %d (%s)", terms.Number, terms.Title)
}

func contestLabel(terms history.Terms) string {
	return fmt.Sprintf("%d · %s", terms.Number, terms.Title)
}

func contestsThat(listings []store.Listing, keep func(store.Listing) bool) []store.Listing {
	return slices.DeleteFunc(slices.Clone(listings), func(l store.Listing) bool { return !keep(l) })
}

func (h *Handlers) contestOption() chat.Option {
	return chat.Option{
		Name: "contest", Description: "Its number or title (default: the one running here)", Max: 100,
		Suggest: func(ctx context.Context, req *chat.Request, typed string) []chat.Choice {
			// without the database there are just no suggestions
			listings, _ := h.Referee.Listings(ctx, req.GuildID, req.Time)
			var choices []chat.Choice
			for _, l := range listings {
				label := contestLabel(l.Terms)
				if strings.Contains(strings.ToLower(label), strings.ToLower(typed)) && len(choices) < chat.MaxChoices {
					choices = append(choices, chat.Choice{Label: label, Value: strconv.Itoa(l.Number)})
				}
			}
			return choices
		},
	}
}
