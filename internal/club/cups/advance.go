package cups

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/duels"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/club/seasons"
	"github.com/gridbot/gridbot/internal/club/servers"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/knockout"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
)

// correctionTime is how long after a cup's end a corrected result of its final still counts.
const correctionTime = time.Hour

// A change edits a cup. If it fails, nothing is stored.
type change func(*store.Tx, *store.Cup) error

func (s Service) update(ctx context.Context, key store.CupKey, edit change) (c store.Cup, err error) {
	err = s.Store.Update(ctx, func(tx *store.Tx) (err error) {
		c, err = s.apply(tx, key, edit)
		return err
	})
	return c, err
}

// apply is the one way in which a published cup changes. It makes an edit and all that follows from it, and stores the
// cup with its new duels and messages. So a crash at any moment loses no match, and repeats none.
func (s Service) apply(tx *store.Tx, key store.CupKey, edit change) (store.Cup, error) {
	before, err := load(tx, key)
	if err != nil {
		return before, err
	}
	c := before
	c.Players = slices.Clone(c.Players)
	if c.Phase == store.CupJoining {
		c.Players = slices.DeleteFunc(c.Players, forgotten)
	}
	if err := edit(tx, &c); err != nil {
		return c, err
	}
	if err := s.advance(tx, &c); err != nil {
		return c, err
	}
	if c.Bracket.Champion() != before.Bracket.Champion() {
		s.crown(tx, c)
	}
	for _, post := range s.news(before, c) {
		post.Server, post.Channel = c.Server, c.Channel
		outbox.Enqueue(tx, s.Now(), post)
	}
	c.PostDue = c.PostDue || before.Phase != store.CupDraft && postDiffers(before, c)
	tx.SaveCup(before, c)
	return c, nil
}

func forgotten(player history.Duellist) bool { return player.User == "" }

func postDiffers(before, c store.Cup) bool {
	return c.Phase != before.Phase || !c.Start.Equal(before.Start) || !slices.Equal(c.Players, before.Players) ||
		!slices.Equal(c.Bracket.Slots(), before.Bracket.Slots())
}

// advance does what follows from a change in a cup, and sets when it is next due.
func (s Service) advance(tx *store.Tx, c *store.Cup) error {
	now := s.Now()
	if c.Open() && tx.Removed(c.Server) { // Nobody would be told of their matches.
		c.Phase = store.CupCancelled
	}
	if c.Phase == store.CupRunning || c.Phase == store.CupFinished {
		c.Bracket.Advance(now.Add(c.Round), func(seed int) bool { return forgotten(c.Player(seed)) })
		c.Phase = store.CupRunning
		if c.Bracket.Champion() != 0 {
			c.Phase = store.CupFinished
		}
	}
	switch c.Phase {
	case store.CupJoining:
		c.Due = c.Start.Add(knockout.Grace)
	case store.CupRunning:
		c.Due, c.Ended = c.Bracket.Due(), time.Time{}
		return s.beginDuels(tx, c)
	default:
		c.Due, c.Ended = time.Time{}, cmp.Or(c.Ended, now)
	}
	return nil
}

// start seeds the players by their ratings. Of equals, the one who joined first is the higher.
func start(c *store.Cup) {
	if len(c.Players) < knockout.MinPlayers {
		c.Phase = store.CupTooFew
		return
	}
	slices.SortStableFunc(c.Players, func(a, b history.Duellist) int {
		return cmp.Compare(duels.Strength(b.Rating, c.Start).Value, duels.Strength(a.Rating, c.Start).Value)
	})
	c.Phase, c.Bracket = store.CupRunning, knockout.New(len(c.Players))
}

// beginDuels makes a duel for each pair that is ready, with the higher seed as its challenger.
func (s Service) beginDuels(tx *store.Tx, c *store.Cup) error {
	for n, m := range c.Bracket.Matches {
		if !m.Waiting() || !m.BothReady() {
			continue
		}
		players := [2]history.Duellist{c.Player(m.Seeds[0]), c.Player(m.Seeds[1])}
		duel, err := s.Duels.Begin(tx, c.Server, c.Channel, players)
		if err != nil {
			return err
		}
		c.Bracket.Matches[n].Duels[m.Draws] = duel
	}
	return nil
}

// crown gives the champion's role and the season's places, or takes them back if a correction has reopened the final.
func (s Service) crown(tx *store.Tx, c store.Cup) {
	champion := c.Bracket.Champion()
	award := store.Award{Server: c.Server, Name: fmt.Sprint("cup ", c.ID), Won: champion != 0}
	if award.Won && !forgotten(c.Player(champion)) {
		award.Winners = []string{c.Player(champion).User}
	}
	servers.Award(tx, s.Now(), award)
	seasons.CountCup(tx, c)
}

func postName(c store.Cup) string { return fmt.Sprint("cup/", c.ID) }

// matchName differs for each pair, and after a draw, so that a new message pings the players.
func matchName(c store.Cup, n int) string {
	m := c.Bracket.Matches[n]
	return fmt.Sprintf("%s/%d/%d-%d/%d", postName(c), n, m.Seeds[0], m.Seeds[1], m.Draws)
}

// news returns the posts and edits that tell of a change, but not the edit of the cup's own post.
func (s Service) news(before, c store.Cup) (posts []chat.Post) {
	if before.Phase == store.CupDraft {
		return []chat.Post{{Name: postName(c), Reply: s.View.Post(c), Lifetime: c.Start.Sub(s.Now())}}
	}
	for _, act := range c.Acts[len(before.Acts):] {
		if act.Ruling() {
			posts = append(posts, chat.Post{Reply: s.View.Ruling(c, act)})
		}
	}
	cancelled := c.Phase == store.CupCancelled && before.Open()
	for n, m := range slices.Backward(c.Bracket.Matches[:]) {
		old := before.Bracket.Matches[n]
		if old.Open() && old.Seeds != m.Seeds { // A correction has changed who meets here.
			off := before
			off.Phase = store.CupCancelled
			posts = append(posts, chat.Post{Name: matchName(off, n), Reply: s.View.Match(off, n), Edit: true})
		}
		if m.Seeds[0] != 0 && (m != old || cancelled && m.Open()) {
			name := matchName(c, n)
			posts = append(posts, chat.Post{Name: name, Reply: s.View.Match(c, n), Edit: name == matchName(before, n)})
		}
	}
	crowned := c.Phase == store.CupFinished && c.Bracket.Champion() != before.Bracket.Champion()
	if crowned || c.Phase == store.CupTooFew && before.Open() {
		posts = append(posts, chat.Post{Reply: s.View.Ending(c)})
	}
	return posts
}

// Follow is the [referee.Listener] of duels. The end of one may decide a match, or free a player for theirs.
func (s Service) Follow(_ context.Context, change referee.Change) (referee.Write, error) {
	duel := change.After
	if change.Event.Kind != history.Results || !duel.Duel.Accepted {
		return nil, nil
	}
	return func(tx *store.Tx) error {
		return s.applyToAll(tx, duel.Server, s.Now().Add(-correctionTime), func(_ *store.Tx, c *store.Cup) error {
			if c.Phase != store.CupCancelled {
				c.Bracket.Record(duel.Number, duel.Duel.Result())
			}
			return nil
		})
	}, nil
}

// OnChannels cancels the open cups of a channel that was deleted, where no player could press Ready.
func (s Service) OnChannels(ctx context.Context, channels chat.ChannelChange) error {
	if channels.Deleted == "" {
		return nil
	}
	return s.Store.Update(ctx, func(tx *store.Tx) error {
		return s.applyToAll(tx, channels.Server, time.Time{}, func(_ *store.Tx, c *store.Cup) error {
			if c.Channel == channels.Deleted {
				c.Phase = store.CupCancelled
			}
			return nil
		})
	})
}

// applyToAll edits each of [store.Tx.OpenCups].
func (s Service) applyToAll(tx *store.Tx, server string, finishedAfter time.Time, edit change) error {
	for _, key := range tx.OpenCups(server, finishedAfter) {
		if _, err := s.apply(tx, key, edit); err != nil {
			return err
		}
	}
	return nil
}
