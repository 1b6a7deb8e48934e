// Package members shows a member what is stored about them, and deletes it.
package members

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/duels"
	"github.com/gridbot/gridbot/internal/club/problems"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/club/seasons"
	"github.com/gridbot/gridbot/internal/club/servers"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/job"
	"github.com/gridbot/gridbot/internal/store"
)

// forgettingPoll is how often the store is asked for content that is left to delete.
const forgettingPoll = 5 * time.Second

// A Service acts only for the member concerned.
type Service struct {
	Store    *store.Store
	Referee  *referee.Referee
	Duels    duels.Service
	Seasons  seasons.Service
	Problems problems.Service
	Log      *slog.Logger
}

// Export gathers what is stored about a user, in every server.
func (s Service) Export(ctx context.Context, user string) (store.Member, error) {
	member, err := store.Read(ctx, s.Store, func(tx *store.Tx) store.Member { return tx.Member(user) })
	for i := 0; err == nil && i < len(member.Contests); i++ {
		var c contest.Contest
		if c, err = s.Referee.Load(ctx, member.Contests[i].Listing.Terms); err == nil {
			member.Contests[i].Result = c.Result(c.Player(user))
		}
	}
	for i := 0; err == nil && i < len(member.Seasons); i++ {
		err = s.Seasons.Complete(ctx, user, &member.Seasons[i])
	}
	return member, err
}

// Forget deletes a user's data, and takes their sources off the posts of results.
// Unless it has finished, [Service.Run] deletes the remaining answers.
func (s Service) Forget(ctx context.Context, user string, now time.Time) (finished bool, err error) {
	if err := s.Problems.Withdraw(ctx, user, now); err != nil {
		return false, err
	}
	var withSources []store.Listing
	err = s.Store.Write(ctx, func(tx *store.Tx) {
		servers.TakeRoles(tx, now, user)
		withSources = tx.WithdrawSources(user)
	})
	if err != nil {
		return false, err
	}
	editResults := func() (err error) {
		for _, l := range withSources {
			err = errors.Join(err, s.Referee.EditResults(ctx, l.Terms))
		}
		return err
	}
	// The sources go first, since afterwards nothing would lead a second try to their posts.
	if err := editResults(); err != nil {
		return false, err
	}
	finished, err = s.Store.Forget(ctx, user, now)
	if err := editResults(); err != nil {
		s.Log.Error("a forgotten name stays on a post of results", "error", err)
	}
	return finished, err
}

// Run is the job that finishes forgetting, also after a crash.
func (s Service) Run(ctx context.Context, _ chat.Channels) {
	job.Repeat(ctx, forgettingPoll, s.Log, "cannot finish forgetting", s.Store.FinishForgetting)
}
