package referee

import (
	"cmp"
	"context"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
)

// How many challenges one member may make in a server.
const (
	challengesPerHour = 10
	challengesPerDay  = 40
)

const day = 24 * time.Hour

var errInADuel = mistake.New("you are in a duel already; finish it, or give it up")

// Challenge posts a challenge to an opponent or, if that has no ID, to anyone. If the actor could accept
// a challenge of the opponent's, as when both ask for a rematch, it accepts that instead.
func (r *Referee) Challenge(ctx context.Context, server, channel string, by Actor, opponent chat.User) (Duel, error) {
	if opponent.ID == by.ID {
		return Duel{}, mistake.New("you cannot duel yourself; /practice sets you puzzles")
	}
	var d Duel
	var theirs *history.Terms
	err := r.store.Update(ctx, func(tx *store.Tx) (err error) {
		theirs, err = challengeFor(tx, server, opponent.ID, by)
		if err != nil || theirs != nil {
			return err
		}
		challenger, err := tx.SaveDuellist(server, by.ID, by.Name)
		if err != nil {
			return err
		}
		if err := mayChallenge(tx, challenger.ID, by.At); err != nil {
			return err
		}
		d.Pairing.Sides = [2]history.Duellist{challenger, {User: opponent.ID, Name: opponent.Name}}
		return r.addChallenge(tx, &d, contest.DraftDuel(server, channel, by.At), by)
	})
	if err == nil && theirs != nil {
		return r.ActInDuel(ctx, *theirs, by, history.Accepted)
	}
	return d, err
}

// challengeFor returns a user's waiting challenge, if it is to the actor or to anyone.
func challengeFor(tx *store.Tx, server, user string, to Actor) (*history.Terms, error) {
	if user == "" {
		return nil, nil
	}
	challenger, err := tx.Duellist(server, user)
	if err != nil {
		return nil, err
	}
	waiting, err := tx.WaitingChallenges(challenger.ID, to.At)
	if len(waiting) == 0 {
		return nil, err
	}
	terms := &waiting[0].Terms
	var invited history.Player
	err = tx.Events(*terms, 0, func(challenge history.Event) { invited = challenge.Player })
	if invited != 0 && invited != terms.Player(to.ID) {
		return nil, err
	}
	return terms, err
}

func mayChallenge(tx *store.Tx, challenger int64, at time.Time) error {
	playing, playingErr := tx.InDuel(challenger, at)
	waiting, waitingErr := tx.WaitingChallenges(challenger, at)
	inHour, hourErr := tx.ChallengesSince(challenger, at.Add(-time.Hour))
	inDay, dayErr := tx.ChallengesSince(challenger, at.Add(-day))
	switch err := cmp.Or(playingErr, waitingErr, hourErr, dayErr); {
	case err != nil:
		return err
	case playing:
		return errInADuel
	case len(waiting) > 0:
		return mistake.New("your last challenge is still open; wait for its answer, or press Withdraw on it")
	case inHour >= challengesPerHour || inDay >= challengesPerDay:
		return mistake.New("a member can make %d challenges in an hour, and %d in 24 hours; you can still accept one",
			challengesPerHour, challengesPerDay)
	}
	return nil
}

// addChallenge completes a duel that has only its sides, and posts it. Of the opponent it stores just a pseudonym.
func (r *Referee) addChallenge(tx *store.Tx, d *Duel, draft history.Draft, by Actor) error {
	unnumbered, problems := contest.Publish(draft, by.At)
	terms, err := tx.AddDuel(unnumbered)
	if err != nil {
		return err
	}
	c, err := contest.New(terms, problems...)
	if err != nil {
		return err
	}
	e := history.Event{Seq: 1, Kind: history.Challenged, At: by.At, By: terms.Player(by.ID)}
	if opponent := d.Pairing.Sides[1].User; opponent != "" {
		e.Player = terms.Player(opponent)
	}
	d.Contest, d.Pairing.Contest, d.Pairing.Began = c.With(e), terms.ID(), by.At
	add := store.Addition{Event: e, State: d.State(), Members: []history.Member{terms.Member(by.ID, by.Name)}}
	post := chat.Post{
		Server: d.Server, Channel: d.Channel, Name: duelPostName(terms), Reply: r.Duels.Message(*d),
		Lifetime: contest.ChallengeTime,
	}
	return cmp.Or(
		tx.AddProblems(terms, store.EncodeProblems(problems)), tx.AddEvent(terms, add), tx.SavePairing(d.Pairing),
		tx.RetryRefused(d.Channel, r.now()), // One that was refused earlier would hold up the challenge.
		outbox.Enqueue(tx, r.now(), post),
	)
}

// pair notes who accepted a challenge, and the ratings that the duel starts from.
func pair(tx *store.Tx, server string, p *history.Pairing, opponent history.Member, at time.Time) (err error) {
	p.Sides[1], err = tx.SaveDuellist(server, opponent.User, opponent.Name)
	if err != nil {
		return err
	}
	refusals := [2]error{mistake.New("the challenger is in another duel; try again when it is over"), errInADuel}
	for side, duellist := range p.Sides {
		playing, err := tx.InDuel(duellist.ID, at)
		if err != nil || playing {
			return cmp.Or(err, refusals[side])
		}
	}
	rated, ratedErr := tx.RatedDuelsSince(p.Sides[0].ID, p.Sides[1].ID, at.Add(-day))
	rating, ratingErr := tx.Rating(p.Sides[0].ID)
	turn, turnErr := tx.NextTurn()
	if err := cmp.Or(ratedErr, ratingErr, turnErr); err != nil {
		return err
	}
	p.Sides[0].Rating, p.Turn, p.Began, p.Rated = rating, turn, at, rated < contest.RatedPerDay
	return tx.SavePairing(*p)
}
