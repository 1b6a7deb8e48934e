// Package problems keeps the queue of a server's own problems for its daily, and its members' proposals.
// Whoever is shown a problem's answer here is unranked on it.
package problems

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/queue"
	"github.com/gridbot/gridbot/internal/store"
)

// MaxWaiting is how many problems a queue holds.
const MaxWaiting = 1000

// A Service is safe for concurrent use.
type Service struct {
	Store   *store.Store
	Dailies daily.Service
	// Imports reads a server's sheets one at a time.
	Imports *queue.Queue
	// StaffPost shows a proposal in the staff channel or, once it is decided, only the decision.
	StaffPost func(store.DailyProblem) chat.Reply
}

// A Queue is what a server's hosts see of its problems.
type Queue struct {
	Proposals []store.ProblemEntry
	Plan      []daily.Slot
	// Shown has those whose channel the host can see, the latest first.
	Shown []store.ProblemEntry
	// IsPosted reports whether the server has its daily posted in a channel.
	IsPosted, TakesProposals bool

	waiting []store.ProblemEntry
	// first is the first day that a problem can still take.
	today, first daily.Day
}

// DaysCovered counts the days that have a problem before the first that has none.
func (q Queue) DaysCovered() (days int) {
	for days < len(q.Plan) && q.Plan[days].Day == q.first+daily.Day(days) {
		days++
	}
	return days
}

// Queue returns a server's queue.
func (s Service) Queue(ctx context.Context, host play.Actor) (q Queue, err error) {
	var shown []store.ProblemEntry
	err = s.Store.View(ctx, func(tx *store.Tx) error {
		q = loadQueue(tx, host)
		shown = tx.ProblemEntries(host.Server, store.ProblemShown)
		return nil
	})
	q.Plan = daily.Plan(q.waiting, q.first)
	q.Shown = daily.Player{Actor: host}.Visible(ctx, shown)
	slices.SortFunc(q.Shown, func(a, b store.ProblemEntry) int { return cmp.Compare(b.Day, a.Day) })
	return q, err
}

// loadQueue leaves out the plan and the shown problems.
func loadQueue(tx *store.Tx, by play.Actor) (q Queue) {
	schedule := tx.DailyPost(by.Server)
	settings := tx.Settings(by.Server)
	q.today = daily.On(by.At, schedule.Zone)
	q.IsPosted, q.TakesProposals = schedule.Channel != "", !settings.NoProposals
	q.first = daily.FirstFreeDay(tx, by.Server, by.At)
	q.Proposals = tx.ProblemEntries(by.Server, store.ProblemProposed)
	q.waiting = tx.ProblemEntries(by.Server, store.ProblemWaiting)
	return q
}

// checkOpen returns a mistake unless a problem can still be given a date. 0 stands for none.
func (q Queue) checkOpen(date int) error {
	const horizon = 3 * 366
	switch day := daily.Day(date); {
	case date != 0 && day < q.first:
		return mistake.New("%s is over, or its daily has been opened; the first date to be had is %s", day, q.first)
	case day > q.today+horizon:
		return mistake.New("%s is more than three years away", day)
	}
	return nil
}

// add counts a problem among those that wait. It is a mistake if the queue is full, or the problem's date is taken.
func (q *Queue) add(p store.ProblemEntry) error {
	if len(q.waiting) >= MaxWaiting {
		return mistake.New("the queue holds up to %s problems", english.Number(MaxWaiting))
	}
	for _, other := range q.waiting {
		if p.Day != 0 && other.Day == p.Day {
			return mistake.New("%s already has the problem %q", daily.Day(p.Day), other.Title)
		}
	}
	q.waiting = append(q.waiting, p)
	return nil
}

// A Change is what a request gives of a problem. A nil file stays as it is, and an empty one is removed.
type Change struct {
	Fields        Fields
	Picture, File *history.File
}

// Add puts a host's problem at the end of the queue.
func (s Service) Add(ctx context.Context, host play.Actor, change Change) (p store.DailyProblem, err error) {
	err = s.Store.Update(ctx, func(tx *store.Tx) (err error) {
		p, err = applyChange(tx, host, newProblem(host, store.ProblemWaiting), change)
		return err
	})
	return p, err
}

func newProblem(by play.Actor, status store.ProblemStatus) store.DailyProblem {
	return store.DailyProblem{ProblemEntry: store.ProblemEntry{Server: by.Server, Status: status}}
}

// Edit changes a proposal, or a problem that waits.
func (s Service) Edit(ctx context.Context, host play.Actor, id int64, change Change) error {
	return s.Store.Update(ctx, func(tx *store.Tx) error {
		p, err := find(tx, host, id, store.ProblemProposed, store.ProblemWaiting)
		if err != nil {
			return err
		}
		if p, err = applyChange(tx, host, p, change); err != nil || p.Status != store.ProblemProposed {
			return err
		}
		s.tellStaff(tx, host.At, p, true)
		return nil
	})
}

// Correct changes a problem that has been shown, and has every try at it judged again.
func (s Service) Correct(ctx context.Context, host play.Actor, id int64, fields Fields) (daily.Correction, error) {
	return s.Dailies.Correct(ctx, host.Server, host.User.ID, id, func(p *store.DailyProblem) (err error) {
		*p, err = fields.apply(*p, daily.Day(p.Day))
		return err
	})
}

// applyChange checks and saves a new or changed problem.
func applyChange(tx *store.Tx, by play.Actor, before store.DailyProblem, c Change) (store.DailyProblem, error) {
	q := loadQueue(tx, by)
	p, err := c.Fields.apply(before, q.today)
	if err == nil && p.Day != before.Day {
		err = q.checkOpen(p.Day)
	}
	if err == nil && p.Status == store.ProblemWaiting { // A proposer must not learn what the queue holds.
		q.waiting = slices.DeleteFunc(q.waiting, func(e store.ProblemEntry) bool { return e.ID == p.ID })
		err = q.add(p.ProblemEntry)
	}
	if err != nil {
		return p, err
	}
	if tx.RepeatsProblem(p) {
		return p, mistake.New("a problem with this title and statement is already waiting")
	}
	if c.Picture != nil {
		p.Picture = *c.Picture
	}
	if c.File != nil {
		p.File = *c.File
	}
	if err := checkStorage(tx, by.Server, sizeOf(p)-sizeOf(before)); err != nil {
		return p, err
	}
	save(tx, by, &p)
	return p, nil
}

func save(tx *store.Tx, by play.Actor, p *store.DailyProblem) {
	tx.SaveDailyProblem(p)
	tx.AddSetter(p.ID, by.User.ID)
}

func checkStorage(tx *store.Tx, server string, growth int) error {
	if growth <= 0 {
		return nil
	}
	return tx.CheckBudget(server, growth, "removing a problem or a draft frees what it holds")
}

// find returns a problem of the actor's server. It is a mistake unless it has one of these statuses.
func find(tx *store.Tx, by play.Actor, id int64, statuses ...store.ProblemStatus) (store.DailyProblem, error) {
	p := tx.DailyProblem(by.Server, id)
	switch {
	case slices.Contains(statuses, p.Status):
		return p, nil
	case p.Status == store.ProblemShown:
		return p, mistake.New("that problem has been shown, so it can only be corrected, in /host queue")
	case p.Status == store.ProblemWaiting:
		return p, mistake.New("that proposal has been approved, and is in /host queue")
	}
	return p, mistake.New("that problem no longer waits; /host queue shows what does")
}

// Open returns a problem with its answers and files.
func (s Service) Open(ctx context.Context, host play.Actor, id int64) (store.DailyProblem, error) {
	p, err := store.Get(ctx, s.Store, func(tx *store.Tx) (store.DailyProblem, error) {
		p, err := find(tx, host, id, store.ProblemProposed, store.ProblemWaiting, store.ProblemShown)
		if err != nil {
			return p, err
		}
		return tx.WithProblemFiles(p), nil
	})
	if err == nil {
		err = daily.Player{Actor: host}.MaySee(ctx, p.Channel)
	}
	if err != nil {
		return store.DailyProblem{}, err
	}
	return p, s.Store.Write(ctx, func(tx *store.Tx) { tx.AddSetter(id, host.User.ID) })
}

// Move swaps a problem with the one before it (-1) or after it (1), among those without a date.
func (s Service) Move(ctx context.Context, host play.Actor, id int64, step int) error {
	return s.Store.Update(ctx, func(tx *store.Tx) error {
		if _, err := find(tx, host, id, store.ProblemWaiting); err != nil {
			return err
		}
		entries := tx.ProblemEntries(host.Server, store.ProblemWaiting)
		entries = slices.DeleteFunc(entries, func(e store.ProblemEntry) bool { return e.Day != 0 })
		i := slices.IndexFunc(entries, func(e store.ProblemEntry) bool { return e.ID == id })
		if i < 0 || i+step < 0 || i+step >= len(entries) {
			return nil
		}
		moved, other := entries[i], entries[i+step]
		moved.Place, other.Place = other.Place, moved.Place
		tx.SaveProblemEntry(moved)
		tx.SaveProblemEntry(other)
		return nil
	})
}

// Remove deletes a problem that waits.
func (s Service) Remove(ctx context.Context, host play.Actor, id int64) error {
	return s.Store.Update(ctx, func(tx *store.Tx) error {
		if _, err := find(tx, host, id, store.ProblemWaiting); err != nil {
			return err
		}
		tx.DeleteDailyProblem(host.Server, id)
		return nil
	})
}
