package problems

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
)

// Limits on the proposals that wait in one server.
const (
	maxProposals       = 100
	maxMemberProposals = 5
)

// AllowProposals turns proposals on or off. Those that wait stay.
func (s Service) AllowProposals(ctx context.Context, server string, allowed bool) error {
	return s.Store.Write(ctx, func(tx *store.Tx) {
		settings := tx.Settings(server)
		settings.NoProposals = !allowed
		tx.SaveSettings(server, settings)
	})
}

// MayPropose returns a mistake if a member's proposal would be refused, whatever it said.
func (s Service) MayPropose(ctx context.Context, member play.Actor) error {
	return s.Store.View(ctx, func(tx *store.Tx) error { return mayPropose(tx, member) })
}

func mayPropose(tx *store.Tx, member play.Actor) error {
	settings := tx.Settings(member.Server)
	proposals := tx.ProblemEntries(member.Server, store.ProblemProposed)
	all := len(proposals)
	own := slices.DeleteFunc(proposals, func(e store.ProblemEntry) bool { return e.Author != member.User.ID })
	switch {
	case settings.NoProposals:
		return mistake.New("this server's hosts have turned proposals off")
	case len(own) >= maxMemberProposals:
		return mistake.New("%d of your proposals are waiting; send another once the hosts have decided", len(own))
	case all >= maxProposals:
		return mistake.New("%d proposals are waiting here; send yours once the hosts have caught up", all)
	}
	return nil
}

// Propose sends a member's problem to the hosts.
func (s Service) Propose(ctx context.Context, member play.Actor, change Change) (p store.DailyProblem, err error) {
	err = s.Store.Update(ctx, func(tx *store.Tx) (err error) {
		if err := mayPropose(tx, member); err != nil {
			return err
		}
		p = newProblem(member, store.ProblemProposed)
		p.Author, p.Credit = member.User.ID, english.OneLine(member.User.Name)
		if p, err = applyChange(tx, member, p, change); err != nil {
			return err
		}
		s.tellStaff(tx, member.At, p, false)
		return nil
	})
	return p, err
}

// Decide puts a proposal at the end of the queue, or deletes all of it but the title, by which its author is told.
func (s Service) Decide(ctx context.Context, host play.Actor, id int64, approve bool) error {
	return s.Store.Update(ctx, func(tx *store.Tx) error {
		p, err := find(tx, host, id, store.ProblemProposed)
		if err != nil {
			return err
		}
		q := loadQueue(tx, host)
		p.Untold, p.Status, p.Place = true, store.ProblemWaiting, 0
		if daily.Day(p.Day) < q.first { // A date that has passed would put it ahead of the whole queue.
			p.Day = 0
		}
		if !approve {
			p = store.DailyProblem{ProblemEntry: p.ProblemEntry}
			p.Status = store.ProblemDeclined
		} else if err := q.add(p.ProblemEntry); err != nil {
			return err
		}
		save(tx, host, &p)
		s.tellStaff(tx, host.At, p, true)
		return nil
	})
}

// Withdraw takes a member's proposals out of the staff channels, before the member is forgotten.
func (s Service) Withdraw(ctx context.Context, user string, now time.Time) error {
	return s.Store.Write(ctx, func(tx *store.Tx) {
		for _, p := range tx.Proposals(user) {
			if p.Status == store.ProblemProposed {
				p.Status = store.ProblemDeclined
				s.tellStaff(tx, now, p, true)
			}
		}
	})
}

// tellStaff posts a proposal in the staff channel, if there is one, or edits that post.
func (s Service) tellStaff(tx *store.Tx, now time.Time, p store.DailyProblem, edit bool) {
	settings := tx.Settings(p.Server)
	if settings.StaffChannel == "" && !edit {
		return
	}
	outbox.Enqueue(tx, now, chat.Post{
		Server: p.Server, Channel: settings.StaffChannel, StaffAbout: settings.StaffChannel,
		Name: fmt.Sprint("proposal-", p.ID), Edit: edit, Reply: s.StaffPost(p),
	})
}

// TakeDecisions returns a member's proposals in this server that were decided since they were last told.
func (s Service) TakeDecisions(ctx context.Context, member play.Actor) (decided []store.ProblemEntry, err error) {
	decided, err = store.Read(ctx, s.Store, func(tx *store.Tx) []store.ProblemEntry {
		return tx.UntoldProblems(member.Server, member.User.ID)
	})
	if len(decided) == 0 {
		return nil, err
	}
	return decided, s.Store.Write(ctx, func(tx *store.Tx) {
		for _, p := range decided {
			tx.MarkTold(p.ID)
		}
	})
}
