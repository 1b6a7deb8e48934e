// Package cups runs knock-out cups. It makes an ordinary duel for each match, and listens for its end.
package cups

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/duels"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/club/seasons"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/knockout"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/when"
)

// The limits of a cup.
const (
	MinRound  = 10 * time.Minute
	maxRound  = 7 * when.Day
	maxLead   = 30 * when.Day // from its preview to its start
	maxOpen   = 5             // in one server
	maxReason = 300           // characters
)

// DefaultTitle is that of a cup whose host gives none.
const DefaultTitle = "Gridbot cup"

// A View words a cup's messages. It is called within a transaction, except for the post of a cup that has started.
type View interface {
	// Post is the message that follows the cup from its publication to its end.
	Post(store.Cup) chat.Reply
	// Match is the message of the match with a number.
	Match(c store.Cup, number int) chat.Reply
	// MoreTime calls those who are not ready for a match, once its deadline has been moved.
	MoreTime(c store.Cup, number int) chat.Reply
	// MoreTimeToJoin tells that the start has been moved.
	MoreTimeToJoin(store.Cup) chat.Reply
	// Ruling tells what a host has ruled, and Ending that the cup has a champion or too few players.
	Ruling(store.Cup, store.CupAct) chat.Reply
	Ending(store.Cup) chat.Reply
}

// A Service is safe for concurrent use, and any number may share a database.
type Service struct {
	Store *store.Store
	// Duels begins the duels. Their referee must have [Service.Follow] among its listeners, after the tracker's own.
	Duels duels.Tracker
	View  View
	Now   func() time.Time
	Log   *slog.Logger
}

var (
	errStarted = mistake.New("this cup has already started")
	errOver    = mistake.New("this cup is over")
	// ErrDecided refuses whatever comes too late for a match.
	ErrDecided = mistake.New("this match is already decided")
)

// Draft stores a cup for a host to publish. It is a mistake if its times are out of bounds.
func (s Service) Draft(ctx context.Context, c store.Cup, now time.Time) (store.Cup, error) {
	switch {
	case c.Round < MinRound || c.Round > maxRound:
		return c, mistake.New("a round lasts from %s to %s", when.Spell(MinRound), when.Spell(maxRound))
	case !c.Start.After(now) || c.Start.Sub(now) > maxLead:
		return c, mistake.New("members need time to join, so give a start such as \"in 15m\", up to %s ahead; "+
			"Start now can begin the cup sooner", when.Spell(maxLead))
	}
	err := s.Store.Write(ctx, func(tx *store.Tx) { c.ID = tx.AddCupDraft(c) })
	return c, err
}

// Load returns a cup. It is a mistake if the server does not have it.
func (s Service) Load(ctx context.Context, key store.CupKey) (store.Cup, error) {
	return store.Get(ctx, s.Store, func(tx *store.Tx) (store.Cup, error) { return load(tx, key) })
}

func load(tx *store.Tx, key store.CupKey) (store.Cup, error) {
	c, err := tx.Cup(key.Server, key.ID)
	if errors.Is(err, store.ErrNotFound) {
		return c, mistake.New("this cup is no longer kept; /host cup makes another")
	}
	return c, err
}

// Publish posts a draft, once. It is a mistake if its start has passed, its season is closed, or the server has too
// many cups.
func (s Service) Publish(ctx context.Context, key store.CupKey, host play.Actor) (store.Cup, error) {
	return s.update(ctx, key, func(tx *store.Tx, c *store.Cup) error {
		switch {
		case c.Phase != store.CupDraft:
			return nil
		case !s.Now().Before(c.Start):
			return mistake.New("its start has passed, so nobody could join; run /host cup again")
		case len(tx.OpenCups(c.Server, time.Time{})) >= maxOpen:
			return mistake.New("a server has at most %d cups running or planned; cancel one on its post first", maxOpen)
		}
		season, err := seasons.Open(tx, c.Server, c.Season)
		c.Phase, c.Season = store.CupJoining, season.Name
		record(c, host, store.CupAct{Kind: store.PublishedCup})
		return err
	})
}

// Join adds a member to a cup, unless they are in it. It is a mistake if the cup has started or is full.
func (s Service) Join(ctx context.Context, key store.CupKey, by play.Actor) (store.Cup, error) {
	return s.update(ctx, key, func(tx *store.Tx, c *store.Cup) error {
		if err := checkJoining(*c, by.At); err != nil || c.SeedOf(by.User.ID) != 0 {
			return err
		}
		if len(c.Players) == knockout.MaxPlayers {
			return mistake.New("this cup is full, with %d players", knockout.MaxPlayers)
		}
		c.Players = append(c.Players, tx.SaveDuellist(c.Server, by.User.ID, by.User.Name))
		return nil
	})
}

// Leave takes a member out of a cup, if they are in it. It is a mistake if the cup has started.
func (s Service) Leave(ctx context.Context, key store.CupKey, by play.Actor) (store.Cup, error) {
	return s.update(ctx, key, func(_ *store.Tx, c *store.Cup) error {
		c.Players = slices.DeleteFunc(c.Players, func(p history.Duellist) bool { return p.User == by.User.ID })
		return checkJoining(*c, by.At)
	})
}

func checkJoining(c store.Cup, at time.Time) error {
	switch {
	case !c.Open():
		return errOver
	case c.Phase == store.CupRunning || !at.Before(c.Start):
		return errStarted
	}
	return nil
}

// SetReady says whether a player is ready for the match with a number. Its duel begins as soon as both are, and neither
// is in another. It is a mistake if the match is not theirs, or is decided.
func (s Service) SetReady(
	ctx context.Context, key store.CupKey, by play.Actor, number int, ready bool,
) (store.Cup, error) {
	return s.update(ctx, key, func(_ *store.Tx, c *store.Cup) error {
		m := &c.Bracket.Matches[number]
		switch side := slices.Index(m.Seeds[:], c.SeedOf(by.User.ID)); {
		case !c.Open():
			return errOver
		case !m.Open():
			return ErrDecided
		case side < 0:
			return mistake.New("this match is between two other members")
		case m.Ready[side] == ready:
		case m.Duel() != 0:
			return mistake.New("your duel has already begun; press Play on its message")
		case !ready && !by.At.Before(m.Deadline): // They would forfeit at once.
			return mistake.New("the time to get ready is over, so you stay ready")
		default:
			m.Ready[side] = ready
		}
		return nil
	})
}

// CheckHost returns a mistake unless a cup is open and a user may rule on it: they have Manage Server, or published it.
func CheckHost(c store.Cup, user chat.User) error {
	switch {
	case !c.Open():
		return errOver
	case !user.Manager && c.Acts[0].User != user.ID:
		return mistake.New("this button is for the cup's host, and for those with Manage Server")
	}
	return nil
}

// Start begins a cup before its time. It is a mistake if it has started, or has too few players.
func (s Service) Start(ctx context.Context, key store.CupKey, host play.Actor) (store.Cup, error) {
	return s.rule(ctx, key, host, func(c *store.Cup) (store.CupAct, error) {
		switch {
		case c.Phase == store.CupRunning:
			return store.CupAct{}, errStarted
		case len(c.Players) < knockout.MinPlayers:
			return store.CupAct{}, mistake.New("a cup needs at least %d players", knockout.MinPlayers)
		}
		c.Start = host.At
		start(c)
		return store.CupAct{Kind: store.StartedCup}, nil
	})
}

// Award gives a seed the open match with a number, whatever becomes of its duel. It is a mistake if they are not in it.
func (s Service) Award(
	ctx context.Context, key store.CupKey, host play.Actor, number, seed int, reason string,
) (store.Cup, error) {
	return s.rule(ctx, key, host, func(c *store.Cup) (store.CupAct, error) {
		m := &c.Bracket.Matches[number]
		switch {
		case !m.Open():
			return store.CupAct{}, ErrDecided
		case !slices.Contains(m.Seeds[:], seed):
			return store.CupAct{}, mistake.New("that member is no longer in this match")
		}
		m.Winner, m.Reason = seed, knockout.Awarded
		return store.CupAct{Kind: store.AwardedMatch, Winner: seed, Loser: m.Loser(), Reason: reason}, nil
	})
}

// Cancel ends a cup without a winner. Its running duels go on as ordinary ones.
func (s Service) Cancel(ctx context.Context, key store.CupKey, host play.Actor, reason string) (store.Cup, error) {
	return s.rule(ctx, key, host, func(c *store.Cup) (store.CupAct, error) {
		c.Phase = store.CupCancelled
		return store.CupAct{Kind: store.CancelledCup, Reason: reason}, nil
	})
}

// rule makes a change that only a host may make, and records it.
func (s Service) rule(
	ctx context.Context, key store.CupKey, host play.Actor, change func(*store.Cup) (store.CupAct, error),
) (store.Cup, error) {
	return s.update(ctx, key, func(_ *store.Tx, c *store.Cup) error {
		if err := CheckHost(*c, host.User); err != nil {
			return err
		}
		act, err := change(c)
		if err != nil {
			return err
		}
		if utf8.RuneCountInString(act.Reason) > maxReason {
			return mistake.New("a reason has up to %d characters", maxReason)
		}
		record(c, host, act)
		return nil
	})
}

func record(c *store.Cup, host play.Actor, act store.CupAct) {
	act.At, act.User, act.Name = host.At, host.User.ID, host.User.Name
	c.Acts = append(c.Acts, act)
}
