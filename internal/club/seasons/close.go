package seasons

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/servers"
	"github.com/gridbot/gridbot/internal/guard"
	"github.com/gridbot/gridbot/internal/job"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
)

// Closed tells what closing a season did.
type Closed struct {
	Season store.Season
	// Left holds its contests that had no results yet. They now count in Next, or in none if that is zero.
	Left []store.Listing
	Next store.Season
}

// Close ends a season, with a final post in a channel, unless that is "". It is a mistake if the season is closed,
// or if one of its contests is under way and there is no next season to take that.
func (s Service) Close(ctx context.Context, season store.Season, channel, next string) (closed Closed, err error) {
	err = s.Store.Update(ctx, func(tx *store.Tx) error {
		closed.Season, err = ToClose(tx.Seasons(season.Server), season.Name) // Another host may have been first.
		if err != nil {
			return err
		}
		closed.Season.Closed = true
		tx.CloseSeason(closed.Season, channel)
		closed.Next, err = Open(tx, season.Server, next)
		if err != nil {
			return err
		}
		closed.Left, err = s.moveUncounted(tx, closed.Season, closed.Next)
		return err
	})
	return closed, err
}

// ToClose picks the season of a name or, for "", the only open one. It is a mistake if there is none, or it is closed.
func ToClose(all []store.Season, name string) (store.Season, error) {
	season, err := Find(all, name)
	open := slices.DeleteFunc(slices.Clone(all), func(s store.Season) bool { return s.Closed })
	switch {
	case season.Closed:
		return season, mistake.New("the season %q is already closed", season.Name)
	case season.Name != "":
		return season, err
	case len(open) == 0:
		return season, mistake.New("no season is open; the season option of /host create begins one")
	case len(open) > 1:
		return season, mistake.New("%d seasons are open, such as %q and %q; name one in the season option",
			len(open), open[0].Name, open[1].Name)
	}
	return open[0], nil
}

func (s Service) moveUncounted(tx *store.Tx, from, to store.Season) ([]store.Listing, error) {
	for _, c := range tx.MoveOpenCups(from, to) {
		if to.ID == 0 && c.Phase == store.CupRunning {
			return nil, mistake.New("the cup %q of the season %q is under way; wait for its end, cancel it, "+
				"or give next, the season for it to count in", c.Title, from.Name)
		}
	}
	left := tx.UncountedContests(from)
	for _, l := range left {
		if to.ID == 0 && !s.Now().Before(l.Start) {
			return nil, mistake.New("contest %d (%s) of the season %q has begun and has no results yet; wait for "+
				"them, cancel it, or give next, the season for it to count in", l.Number, l.Title, from.Name)
		}
		tx.SetSeason(l.Terms, to)
	}
	return left, nil
}

// Run is the job that makes each closed season's final post and crowns its winners, and does so again after a
// correction. A season that fails holds up no other.
func (s Service) Run(ctx context.Context, _ chat.Channels) {
	job.Poll(ctx, s.Log, "a season's final post is late", func(ctx context.Context) error {
		due, err := store.Read(ctx, s.Store, (*store.Tx).DueSeasons)
		for _, season := range due {
			err = errors.Join(err, guard.Run(func() error { return s.conclude(ctx, season) }))
		}
		return err
	})
}

// conclude draws the table before it writes. If the season changes meanwhile, it stays due for the next poll.
func (s Service) conclude(ctx context.Context, season store.DueSeason) error {
	ctx = store.OnBehalfOf(ctx, season.Server)
	table, err := s.Table(ctx, season.Season)
	if err != nil {
		return err
	}
	post := chat.Post{
		Server: season.Server, Channel: season.Channel, Name: fmt.Sprint("season/", season.ID),
		Edit: season.Channel == "", Reply: s.Final(table),
	}
	award := store.Award{Server: season.Server, Name: "season " + season.Name, Won: len(table.Winners()) > 0}
	for _, row := range table.Winners() {
		award.Winners = append(award.Winners, row.User)
	}
	return s.Store.Write(ctx, func(tx *store.Tx) {
		if !tx.MarkSeasonPosted(season) {
			return
		}
		outbox.Enqueue(tx, s.Now(), post)
		servers.Award(tx, s.Now(), award)
	})
}
