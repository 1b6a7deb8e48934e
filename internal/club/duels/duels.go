// Package duels runs duels, which are contests between two members, and keeps their ratings.
package duels

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
	"github.com/gridbot/gridbot/internal/when"
)

// A Duel is a contest in the duel format, with its two players.
type Duel struct {
	contest.Contest
	Pairing history.Pairing
}

// A View makes the public message that follows a duel.
type View interface {
	// Message returns its text and buttons. It is called within a transaction.
	Message(Duel) chat.Reply
	// Accepted returns the post that calls the challenger to the duel, since an edit pings nobody.
	Accepted(Duel) chat.Reply
	// Replay draws the files that the message gets when the duel ends, if any, from the steps of each task.
	Replay(Duel, []Steps) ([]chat.File, error)
}

// A Service is safe for concurrent use.
type Service struct {
	Tracker
	// Referee must have [Tracker.Track] among its listeners.
	Referee *referee.Referee
}

// Load returns one of a server's duels. It is a mistake if the server has none with that number.
func (s Service) Load(ctx context.Context, server string, number int) (d Duel, err error) {
	var listing store.Listing
	err = s.Store.View(ctx, func(tx *store.Tx) (err error) {
		listing, d.Pairing, err = find(tx, server, number)
		return err
	})
	if err != nil {
		return d, err
	}
	d.Contest, err = s.Referee.LoadListed(ctx, listing)
	return d, err
}

func find(tx *store.Tx, server string, number int) (listing store.Listing, p history.Pairing, err error) {
	listing, err = tx.Duel(server, number)
	if errors.Is(err, store.ErrNotFound) {
		return listing, p, mistake.New("this duel is no longer kept; /duel starts another")
	}
	if err != nil {
		return listing, p, err
	}
	p, err = tx.Pairing(listing.Terms)
	return listing, p, err
}

// Act accepts, declines or withdraws a challenge, or gives a duel up. It is a mistake if the rules refuse that.
func (s Service) Act(ctx context.Context, t history.Terms, by play.Actor, kind history.EventKind) (Duel, error) {
	c, _, err := s.Referee.Record(ctx, t, referee.ActOf(by, t, history.Event{Kind: kind}))
	if err != nil {
		return Duel{}, err
	}
	p, err := store.Get(ctx, s.Store, func(tx *store.Tx) (history.Pairing, error) { return tx.Pairing(t) })
	return Duel{c, p}, err
}

func postName(t history.Terms) string { return fmt.Sprint(t.ID(), "/duel") }

// How many challenges one member may make in a server.
const (
	challengesPerHour = 10
	challengesPerDay  = 40
)

var errInADuel = mistake.New("you are in a duel already; finish it, or give it up")

// Challenge posts a challenge to an opponent or, if that has no ID, to anyone. If the actor could accept
// a challenge of the opponent's, as when both ask for a rematch, it accepts that instead.
func (s Service) Challenge(
	ctx context.Context, server, channel string, by play.Actor, opponent chat.User,
) (Duel, error) {
	if opponent.ID == by.User.ID {
		return Duel{}, mistake.New("you cannot duel yourself; /practice sets you puzzles")
	}
	var d Duel
	var theirs *history.Terms
	err := s.Store.Update(ctx, func(tx *store.Tx) error {
		if theirs = challengeFor(tx, server, channel, opponent.ID, by); theirs != nil {
			return nil
		}
		challenger := tx.SaveDuellist(server, by.User.ID, by.User.Name)
		if err := mayChallenge(tx, challenger.ID, by.At); err != nil {
			return err
		}
		d.Pairing.Sides = [2]history.Duellist{challenger, {User: opponent.ID, Name: opponent.Name}}
		if err := addChallenge(tx, &d, contest.DraftDuel(server, channel, by.At)); err != nil {
			return err
		}
		post(tx, s.Now(), d, s.View.Message(d))
		return nil
	})
	if err == nil && theirs != nil {
		return s.Act(ctx, *theirs, by, history.Accepted)
	}
	return d, err
}

// challengeFor returns a user's waiting challenge, if it is to the actor, or to anyone in the channel. The actor may
// be unable to see another.
func challengeFor(tx *store.Tx, server, channel, user string, to play.Actor) *history.Terms {
	if user == "" {
		return nil
	}
	waiting := tx.WaitingChallenges(tx.Duellist(server, user).ID, to.At)
	if len(waiting) == 0 {
		return nil
	}
	terms := &waiting[0].Terms
	var invited history.Player
	tx.Events(*terms, 0, func(challenge history.Event) { invited = challenge.Player })
	if invited == terms.Player(to.User.ID) || invited == 0 && terms.Channel == channel {
		return terms
	}
	return nil
}

// mayChallenge returns a mistake if a member is busy, or has made too many challenges.
func mayChallenge(tx *store.Tx, challenger int64, at time.Time) error {
	switch {
	case tx.InDuel(challenger, at):
		return errInADuel
	case len(tx.WaitingChallenges(challenger, at)) > 0:
		return mistake.New("your last challenge is still open; wait for its answer, or press Withdraw on it")
	case tx.ChallengesSince(challenger, at.Add(-time.Hour)) >= challengesPerHour,
		tx.ChallengesSince(challenger, at.Add(-when.Day)) >= challengesPerDay:
		return mistake.New("a member can make %d challenges in an hour, and %d in 24 hours; you can still accept one",
			challengesPerHour, challengesPerDay)
	}
	return nil
}

// addChallenge stores a duel of which only the sides are set. Until the opponent accepts, it stores only
// their pseudonym.
func addChallenge(tx *store.Tx, d *Duel, draft history.Draft) (err error) {
	at, challenger := draft.Terms.Start, d.Pairing.Sides[0]
	unnumbered, problems := contest.Publish(draft, at)
	terms := tx.AddDuel(unnumbered)
	if d.Contest, err = contest.New(terms, problems...); err != nil {
		return err
	}
	tx.AddProblems(terms, store.EncodeProblems(problems))
	e := history.Event{Kind: history.Challenged, At: at}
	if opponent := d.Pairing.Sides[1].User; opponent != "" {
		e.Player = terms.Player(opponent)
	}
	if err := addEvent(tx, d, challenger, e); err != nil {
		return err
	}
	d.Pairing.Contest, d.Pairing.Began = terms.ID(), at
	tx.SavePairing(d.Pairing)
	return nil
}

// addEvent stores an event of a duel that is made in the same transaction, and so is not yet known to a referee.
func addEvent(tx *store.Tx, d *Duel, by history.Duellist, e history.Event) error {
	member := d.Member(by.User, by.Name)
	e.Seq, e.By = d.Seq+1, member.Player
	d.Contest = d.With(e)
	return tx.AddEvent(d.Terms, store.Addition{Event: e, State: d.State(), Members: []history.Member{member}})
}

// post sends a new duel's message.
func post(tx *store.Tx, now time.Time, d Duel, message chat.Reply) {
	tx.RetryRefused(d.Channel, now) // A refused post would hold it up.
	outbox.Enqueue(tx, now, chat.Post{
		Server: d.Server, Channel: d.Channel, Name: postName(d.Terms), Reply: message, Lifetime: contest.ChallengeTime,
	})
}

// Begin starts a duel that both players have agreed to elsewhere, pings them, and returns its number. While one of them
// is in another duel, it starts none and returns 0. They did not choose each other, so it is rated however often they
// have met.
func (t Tracker) Begin(tx *store.Tx, server, channel string, players [2]history.Duellist) (number int, err error) {
	now, opponent := t.Now(), players[1]
	if tx.InDuel(players[0].ID, now) || tx.InDuel(opponent.ID, now) {
		return 0, nil
	}
	d := Duel{Pairing: history.Pairing{Sides: players, Rated: true}}
	if err := addChallenge(tx, &d, contest.DraftDuel(server, channel, now)); err != nil {
		return 0, err
	}
	if err := pair(tx, server, &d.Pairing, d.Member(opponent.User, opponent.Name), now); err != nil {
		return 0, err
	}
	if err := addEvent(tx, &d, opponent, history.Event{Kind: history.Accepted, At: now}); err != nil {
		return 0, err
	}
	message := t.View.Message(d)
	message.Ping = []string{players[0].User, opponent.User}
	post(tx, now, d, message)
	return d.Number, nil
}
