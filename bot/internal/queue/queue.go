// Package queue shares a few workers fairly: among servers first, then among each server's members.
package queue

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"
)

// Limits bounds a queue. All but Workers count tickets, from admission until they leave.
// One member gets at most a quarter of the workers, or one, so that slow work cannot take them all.
type Limits struct {
	Workers, Total, PerServer, PerMember int
	// KeepWorker lets a ticket keep its worker until it leaves, which bounds the results in memory.
	KeepWorker bool
}

// A BusyError refuses work past the limits.
type BusyError struct{ RetryAfter time.Duration }

func (e BusyError) Error() string {
	return fmt.Sprintf("busy, try again in %d s", e.RetryAfter/time.Second)
}

// A Queue is safe for concurrent use.
type Queue struct {
	limits Limits

	mu               sync.Mutex
	tickets, working int
	waiting          []*Ticket
	servers, members shares
	turns            int
	typicalTurn      time.Duration
}

// A share is what one server or member holds, and when they were last served.
type share struct {
	key                        string
	tickets, working, lastTurn int
}

type shares map[string]*share

func (s shares) tickets(key string) int {
	if s[key] == nil {
		return 0
	}
	return s[key].tickets
}

// join puts a newcomer at the back, so that a stream of them starves nobody.
func (s shares) join(key string, turn int) *share {
	if s[key] == nil {
		s[key] = &share{key: key, lastTurn: turn}
	}
	s[key].tickets++
	return s[key]
}

func (s shares) leave(held *share) {
	held.tickets--
	if held.tickets == 0 {
		delete(s, held.key)
	}
}

// New returns an empty queue.
func New(limits Limits) *Queue { return &Queue{limits: limits, servers: shares{}, members: shares{}} }

// A Ticket is the right to wait for a worker.
type Ticket struct {
	queue          *Queue
	server, member *share
	called         chan struct{}
	joined         bool // it waits for a worker, or has one
}

// Admit returns a ticket, which must [Ticket.Leave] in the end, or a [BusyError].
func (q *Queue) Admit(server, member string) (*Ticket, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.tickets >= q.limits.Total || q.servers.tickets(server) >= q.limits.PerServer ||
		q.members.tickets(member) >= q.limits.PerMember {
		backlog := q.typicalTurn * time.Duration(q.tickets) / time.Duration(q.limits.Workers)
		return nil, BusyError{min(time.Minute, backlog.Truncate(time.Second)+time.Second)}
	}
	q.tickets++
	return &Ticket{
		queue:  q,
		server: q.servers.join(server, q.turns),
		member: q.members.join(member, q.turns),
		called: make(chan struct{}),
	}, nil
}

// Waiting returns how many wait for a worker.
func (q *Queue) Waiting() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.waiting)
}

// Work runs work when the ticket's turn comes. If that is not at once, it calls mustWait first.
func (t *Ticket) Work(ctx context.Context, mustWait func(), work func() error) error {
	q := t.queue
	q.mu.Lock()
	t.joined = true
	q.waiting = append(q.waiting, t)
	q.callNext()
	q.mu.Unlock()
	if !q.limits.KeepWorker {
		defer t.finish()
	}

	select {
	case <-t.called:
	default:
		mustWait()
		select {
		case <-t.called:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	defer q.timeTurn(time.Now())
	return work()
}

// finish gives up the place in line, or else the worker.
func (t *Ticket) finish() {
	q := t.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	if !t.joined {
		return
	}
	t.joined = false
	if i := slices.Index(q.waiting, t); i >= 0 {
		q.waiting = slices.Delete(q.waiting, i, i+1)
		return
	}
	q.working--
	t.member.working--
	q.callNext()
}

// Leave returns the ticket.
func (t *Ticket) Leave() {
	q := t.queue
	if q.limits.KeepWorker {
		t.finish()
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	q.tickets--
	q.servers.leave(t.server)
	q.members.leave(t.member)
}

// callNext gives a free worker to whoever has gone unserved the longest.
func (q *Queue) callNext() {
	var next *Ticket
	for _, t := range q.waiting {
		if t.member.working < max(1, q.limits.Workers/4) && (next == nil || t.before(next)) {
			next = t
		}
	}
	if next == nil || q.working == q.limits.Workers {
		return
	}
	q.waiting = slices.DeleteFunc(q.waiting, func(t *Ticket) bool { return t == next })
	q.working++
	next.member.working++
	q.turns++
	next.server.lastTurn, next.member.lastTurn = q.turns, q.turns
	close(next.called)
}

func (t *Ticket) before(other *Ticket) bool {
	return cmp.Or(t.server.lastTurn-other.server.lastTurn, t.member.lastTurn-other.member.lastTurn) < 0
}

// timeTurn keeps a moving average, from which a refusal estimates the backlog.
func (q *Queue) timeTurn(started time.Time) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.typicalTurn += (time.Since(started) - q.typicalTurn) / 4
}
