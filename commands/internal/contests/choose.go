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

const noContestYet = "this server has no contest yet that you can see; a moderator starts one with /host create"

// lateBy is how long after a contest's end a command may still have been meant for it.
const lateBy = 10 * time.Minute

// A purpose says which contests a command applies to, and what it would change in one.
type purpose struct {
	changes effect
	phases  []history.Phase
	// only, if set, leaves out the contests of another kind.
	only func(store.Listing) bool
	// oldestFirst puts a contest whose results are waiting before one that runs.
	oldestFirst bool
}

type effect int

const (
	nothing effect = iota
	ownPart
	wholeContest // as a ruling does
)

// The phases in which commands apply, and the purposes. They never change.
var (
	whileOpen       = []history.Phase{history.Upcoming, history.Running}
	untilResults    = []history.Phase{history.Upcoming, history.Running, history.Judging}
	unlessCancelled = []history.Phase{history.Upcoming, history.Running, history.Judging, history.Finished}
	onceBegun       = []history.Phase{history.Running, history.Judging, history.Finished}
	whileMarking    = []history.Phase{history.Running, history.Judging}

	toRead       = purpose{phases: onceBegun}
	toSeeTask    = purpose{phases: unlessCancelled}
	toSeeResults = purpose{phases: []history.Phase{history.Judging, history.Finished}}
	toSeeTeams   = purpose{phases: unlessCancelled, only: hasTeams}
	toCopy       = purpose{phases: []history.Phase{history.Judging, history.Finished, history.CalledOff}}
	toReadEntry  = purpose{phases: whileMarking, only: hasJury, oldestFirst: true}

	toPlay     = purpose{changes: ownPart, phases: append([]history.Phase{history.CalledOff}, onceBegun...)}
	toAsk      = purpose{changes: ownPart, phases: untilResults}
	toTeamUp   = purpose{changes: ownPart, phases: whileOpen, only: hasTeams}
	toMark     = purpose{changes: ownPart, phases: whileMarking, only: hasJury, oldestFirst: true}
	toFinalize = purpose{changes: ownPart, phases: []history.Phase{history.Judging}, only: hasJury}

	toEnd      = purpose{changes: wholeContest, phases: []history.Phase{history.Running}}
	toExtend   = purpose{changes: wholeContest, phases: whileOpen}
	toCancel   = purpose{changes: wholeContest, phases: untilResults}
	toAnnounce = purpose{changes: wholeContest, phases: untilResults}
	toExclude  = purpose{changes: wholeContest, phases: unlessCancelled}
	toCorrect  = purpose{changes: wholeContest, phases: unlessCancelled, only: store.Listing.HasWrittenTask}
	toStop     = purpose{changes: wholeContest, phases: unlessCancelled, only: repeats}
)

func repeats(l store.Listing) bool  { return l.Repeats }
func hasTeams(l store.Listing) bool { return l.TeamSize > 0 }
func hasJury(l store.Listing) bool  { return contest.FormatOf(l.Preset).HasJury }

// A contestHandler answers a request about one contest.
type contestHandler func(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error)

// on returns a handler that calls run with the contest that a command or a [contestCall] means. If that is unclear, it
// asks.
func (h *Handlers) on(p purpose, run contestHandler) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		listings, err := h.candidates(ctx, req, p)
		if err != nil {
			return chat.Reply{}, err
		}
		meant, sure := listings, true
		if len(listings) > 1 || requestedContest(req) == "" {
			meant, sure = p.choose(listings, req.ChannelID, req.Time)
		}
		switch {
		case len(meant) == 0:
			return chat.Reply{}, mistake.New("that applies to no contest just now; /contest list shows them")
		case !sure:
			return h.askWhich(ctx, req, meant)
		}
		return h.runOn(ctx, req, meant[0].Terms, run)
	}
}

// requestedContest returns the number or the title by which a request names a contest, or "".
func requestedContest(req *chat.Request) string {
	return strings.TrimSpace(cmp.Or(req.Arg(0), req.Text("contest")))
}

// candidates returns the contests among which a request chooses. There is at least one, and the asker can see them.
func (h *Handlers) candidates(ctx context.Context, req *chat.Request, p purpose) ([]store.Listing, error) {
	name := requestedContest(req)
	listings, err := h.withName(ctx, req, name)
	if err != nil {
		return nil, err
	}
	if here := inChannel(listings, req.ChannelID); name == "" && len(p.possible(here, req.Time)) > 0 {
		return here, nil // Other channels then play no part, so the reply need not wait to learn who can see them.
	}
	switch listings, err = h.visible(ctx, req, listings); {
	case err != nil || len(listings) > 0:
		return listings, err
	case name == "":
		return nil, mistake.New(noContestYet)
	}
	return nil, mistake.New("this server has no contest %.40q that you can see; /contest list shows them", name)
}

// withName returns the contests that have a number or a title. Any has the name "".
func (h *Handlers) withName(ctx context.Context, req *chat.Request, name string) ([]store.Listing, error) {
	digits, _, _ := strings.Cut(strings.TrimPrefix(name, "#"), " · ") // a suggestion's label may arrive as typed text
	if number, err := strconv.Atoi(digits); err == nil {
		listing, err := h.Catalog.Listing(ctx, req.GuildID, number)
		if !errors.Is(err, store.ErrNotFound) {
			return []store.Listing{listing}, err
		}
	}
	listings, err := h.Catalog.Listings(ctx, req.GuildID, req.Time)
	named := func(l store.Listing) bool { return name == "" || strings.EqualFold(l.Title, name) }
	return contestsThat(listings, named), err
}

// choose returns the contests that a command in a channel could mean, the likeliest first. Unless sure is set, the
// member must pick one.
func (p purpose) choose(listings []store.Listing, channel string, now time.Time) (meant []store.Listing, sure bool) {
	here := inChannel(listings, channel)
	if meant = p.possible(here, now); len(meant) > 0 {
		return p.narrow(meant, here, now)
	}
	meant = p.possible(listings, now)
	switch {
	case len(here) > 0:
		meant = contestsThat(meant, func(l store.Listing) bool { return slices.Contains(untilResults, l.Phase(now)) })
		if len(meant) > 0 {
			return meant, false
		}
		return p.sorted(here, now), true // The contest's own rules say why the command does not apply.
	case p.changes == wholeContest:
		return meant, false
	case len(meant) > 0:
		return p.narrow(meant, listings, now)
	}
	return p.sorted(listings, now), true
}

// narrow reports whether the first of the possible contests is the only one in among that could be meant. A host is
// offered all possible contests, and anyone else only those that could be meant.
func (p purpose) narrow(possible, among []store.Listing, now time.Time) (meant []store.Listing, sure bool) {
	likeliest := possible[0]
	couldMean := func(l store.Listing) bool { return l.Number == likeliest.Number || p.couldMean(l, likeliest, now) }
	if p.changes == ownPart {
		possible = contestsThat(possible, couldMean)
	}
	return possible, p.changes == nothing || len(contestsThat(among, couldMean)) == 1
}

// couldMean reports whether a command could be meant for another contest than the likeliest.
func (p purpose) couldMean(other, likeliest store.Listing, now time.Time) bool {
	switch {
	case !p.suits(other):
		return false
	case other.Cancelled: // Cancelling plans the next of a series, which a repeated command would cancel too.
		return p.changes == wholeContest && isSequel(likeliest) && other.Series.First.Equal(likeliest.Series.First) &&
			now.Sub(likeliest.Published) < lateBy
	case other.Open(now):
		return p.changes == wholeContest || p.applies(other, now)
	case now.Sub(other.Ends) < lateBy && (isSequel(likeliest) || likeliest.Published.Before(other.Ends)):
		return true // The command may be late, unless a host has since published the likeliest.
	case !p.applies(other, now):
		return false
	case p.changes == wholeContest:
		return !likeliest.Running(now) || other.Ends.After(likeliest.Start)
	}
	return !likeliest.Running(now) && other.Phase(now) == history.Judging
}

// isSequel reports whether a contest was planned by its series, and not by a host.
func isSequel(l store.Listing) bool { return l.Series.Repeat != "" && l.Start.After(l.Series.First) }

func (p purpose) suits(l store.Listing) bool { return p.only == nil || p.only(l) }

func (p purpose) applies(l store.Listing, now time.Time) bool {
	return p.suits(l) && slices.Contains(p.phases, l.Phase(now))
}

// possible returns the contests that the purpose applies to, the likeliest first.
func (p purpose) possible(listings []store.Listing, now time.Time) []store.Listing {
	return p.sorted(contestsThat(listings, func(l store.Listing) bool { return p.applies(l, now) }), now)
}

// sorted orders contests by how far they are from running.
func (p purpose) sorted(listings []store.Listing, now time.Time) []store.Listing {
	distance := func(l store.Listing) time.Duration {
		if p.oldestFirst && p.applies(l, now) {
			return l.Ends.Sub(now)
		}
		if l.Cancelled {
			return now.Sub(l.Start).Abs()
		}
		return max(-1, l.Start.Sub(now)-1, now.Sub(l.Ends)) // -1 while it runs
	}
	return slices.SortedStableFunc(slices.Values(listings), func(a, b store.Listing) int {
		return cmp.Compare(distance(a), distance(b))
	})
}

func inChannel(listings []store.Listing, channel string) []store.Listing {
	return contestsThat(listings, func(l store.Listing) bool { return l.Channel == channel })
}

// Discord takes five rows of five buttons.
const (
	buttonsPerRow = 5
	maxButtons    = 25
)

// askWhich offers a button for each contest that a command could mean.
func (h *Handlers) askWhich(ctx context.Context, req *chat.Request, listings []store.Listing) (chat.Reply, error) {
	private, err := h.mustBePrivate(ctx, req, channelsOf(listings)...)
	if err != nil {
		return chat.Reply{}, err
	}
	var lines []string
	var buttons []chat.Button
	for _, l := range listings[:min(len(listings), maxButtons)] {
		call := req.Again("contest", strconv.Itoa(l.Number))
		buttons = append(buttons, chat.Button{Label: contestLabel(l.Terms), Call: call})
		lines = append(lines, contestLine(l, req.Time))
	}
	card := &chat.Card{Text: strings.Join(lines[:min(len(lines), listedContests)], "\n")}
	if len(listings) > maxButtons {
		card.Footer = fmt.Sprintf("The contest option finds the other %d.", len(listings)-maxButtons)
	}
	question := "Which contest do you mean? Nothing is done until you choose."
	if requestedContest(req) == "" && len(inChannel(listings, req.ChannelID)) == 0 {
		question += "\n**That applies to no contest in this channel just now.**"
	}
	return chat.Reply{
		Text:    question,
		Card:    card,
		Buttons: slices.Collect(slices.Chunk(buttons, buttonsPerRow)),
		Private: private,
	}, nil
}

// runOn runs a handler on a contest. It makes the reply or the refusal name that contest, and keeps it from anyone who
// cannot see the contest.
func (h *Handlers) runOn(
	ctx context.Context, req *chat.Request, terms history.Terms, run contestHandler,
) (chat.Reply, error) {
	c, err := h.Referee.Load(ctx, terms)
	if err != nil {
		return chat.Reply{}, err
	}
	private, err := h.mustBePrivate(ctx, req, terms.Channel)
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
	if private {
		reply.Private = true
		reply.Text += "\n" + chat.Small("Only you see this, since not everyone can see <#"+terms.Channel+">.")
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
		Name: "contest", Description: "Its number or title (default: this channel's)", Max: 100,
		Suggest: func(ctx context.Context, req *chat.Request, typed string) (choices []chat.Choice) {
			// Without the database or Discord there are just no suggestions.
			listings, _ := h.Catalog.Listings(ctx, req.GuildID, req.Time)
			listings, _ = h.visible(ctx, req, contestsThat(listings, func(l store.Listing) bool {
				return fitsTyped(contestLabel(l.Terms), typed)
			}))
			for _, l := range listings {
				choices = append(choices, chat.Choice{Label: contestLabel(l.Terms), Value: strconv.Itoa(l.Number)})
			}
			return choices
		},
	}
}

func fitsTyped(suggestion, typed string) bool {
	return strings.Contains(strings.ToLower(suggestion), strings.ToLower(typed))
}
