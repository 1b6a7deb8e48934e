// Package queue shares a few workers fairly: among servers first, then among each server's members.
package queue

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"
)

// Limits bounds a queue.
type Limits struct {
	// Total, PerServer and PerMember count tickets, from admission until they leave.
	Total, PerServer, PerMember int

	Workers int
	// Spare is how many more workers there are for servers that have none, so that no server can take all.
	Spare int
	// MemberWorkers is the most that one member gets. By default it is a quarter of Workers, or one.
	MemberWorkers int
	// While Activity, if set, shows another server at work, a server's members rest between turns, and it gets
	// at most ServerWorkers, if that is set, in all the queues of the [Group] together.
	Activity      *Activity
	ServerWorkers int
	// LongTurn, if set, is the length of a turn after which the whole server rests.
	LongTurn time.Duration
	// KeepWorker lets a ticket keep its worker until it leaves, which bounds the results in memory.
	KeepWorker bool
}

const (
	// activePeriod is how long a server counts as active after a request.
	activePeriod = 5 * time.Second
	// After a turn, a member rests for twice its length, up to maxRest. That is over before they have read
	// the reply, but someone who asks without pause cannot keep a core or the database busy.
	// A rest must end before the bot defers a reply, after which no form can open.
	maxRest = 500 * time.Millisecond
)

// An Activity tells whether a server is the only one with recent requests. It is safe for concurrent use.
type Activity struct {
	mu     sync.Mutex
	server string
	// latest is the time of that server's last request, and other that of the last one from any other server.
	latest, other time.Time
}

// Note records a server's request.
func (a *Activity) Note(server string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if server != a.server {
		a.server, a.other = server, a.latest
	}
	a.latest = time.Now()
}

func (a *Activity) hasOtherThan(server string) bool {
	if a == nil {
		return false
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if server == a.server {
		return time.Since(a.other) < activePeriod
	}
	return time.Since(a.latest) < activePeriod
}

// A BusyError refuses work past the limits.
type BusyError struct {
	RetryAfter time.Duration
	// Own is how many tickets the member holds, if it is their own limit that they reached.
	Own int
}

func (e BusyError) Error() string {
	if e.Own > 0 {
		return fmt.Sprintf("busy with %d of yours", e.Own)
	}
	return fmt.Sprintf("busy, try again in %d s", e.RetryAfter/time.Second)
}

// A Group is queues in which a server's workers are counted together. The zero value is ready to use.
type Group struct {
	mu     sync.Mutex // guards the queues too
	queues []*Queue
}

// A Queue is safe for concurrent use.
type Queue struct {
	limits Limits
	group  *Group

	tickets, waiting, working int
	servers, members          shares
	// resting counts, for each member or server, the rests that are not over.
	resting map[string]int
	// line holds the servers that have tickets waiting, in the order of their turns.
	line        []*share
	turns       int
	typicalTurn time.Duration
}

// A share is what one server or member holds, and when a member was last served.
type share struct {
	key                        string
	tickets, working, lastTurn int
	waiting                    []*Ticket // of a server
}

type shares map[string]*share

func (s shares) of(key string) share {
	if s[key] == nil {
		return share{}
	}
	return *s[key]
}

// join puts a newcomer at the back, so that a stream of newcomers cannot starve the others.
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

// New returns an empty queue, in a group of its own.
func New(limits Limits) *Queue { return new(Group).Add(limits) }

// Add returns a new queue of the group. It must come before any is used.
func (g *Group) Add(limits Limits) *Queue {
	limits.MemberWorkers = cmp.Or(limits.MemberWorkers, limits.Workers/4, 1)
	limits.ServerWorkers = cmp.Or(limits.ServerWorkers, math.MaxInt)
	q := &Queue{limits: limits, group: g, servers: shares{}, members: shares{}, resting: map[string]int{}}
	g.queues = append(g.queues, q)
	return q
}

// ByServer returns a queue for [Queue.Do] that refuses nothing, and gives a server one worker at a time.
func ByServer(workers int) *Queue { return Shared(workers, 1) }

// Shared is like [ByServer], but gives a server up to perServer workers.
func Shared(workers, perServer int) *Queue {
	const many = math.MaxInt
	return New(Limits{Workers: workers, MemberWorkers: perServer, Total: many, PerServer: many, PerMember: many})
}

// Do runs work in a server's turn, as if the server had one member.
func (q *Queue) Do(ctx context.Context, server string, work func() error) error {
	ticket, err := q.Admit(server, server)
	if err != nil {
		return err
	}
	defer ticket.Leave()
	return ticket.Work(ctx, func() {}, work)
}

// A Ticket is a place in a queue.
type Ticket struct {
	queue          *Queue
	server, member *share
	called         chan struct{}
	joined         bool // it waits for a worker, or has one
}

// Admit returns a ticket or a [BusyError]. The caller must call [Ticket.Leave] when it is done.
func (q *Queue) Admit(server, member string) (*Ticket, error) {
	q.group.mu.Lock()
	defer q.group.mu.Unlock()
	if q.members.of(member).tickets >= q.limits.PerMember {
		return nil, BusyError{Own: q.limits.PerMember}
	}
	if q.tickets >= q.limits.Total || q.servers.of(server).tickets >= q.limits.PerServer {
		backlog := q.typicalTurn * time.Duration(q.tickets) / time.Duration(q.limits.Workers)
		return nil, BusyError{RetryAfter: min(time.Minute, backlog.Truncate(time.Second)+time.Second)}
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
	q.group.mu.Lock()
	defer q.group.mu.Unlock()
	return q.waiting
}

// Work runs work when the ticket's turn comes. If it has to wait for others, it calls mustWait first.
func (t *Ticket) Work(ctx context.Context, mustWait func(), work func() error) error {
	q := t.queue
	q.group.mu.Lock()
	t.joined = true
	q.waiting++
	t.server.waiting = append(t.server.waiting, t)
	if len(t.server.waiting) == 1 {
		q.line = append(q.line, t.server)
	}
	q.callWaiting()
	var patience time.Duration
	if t.isResting() {
		patience = 2 * maxRest // A shorter wait may be only the rest.
	}
	q.group.mu.Unlock()
	if !q.limits.KeepWorker {
		defer t.finish()
	}
	if err := t.await(ctx, patience, mustWait); err != nil {
		return err
	}
	defer t.endTurn(time.Now())
	return work()
}

// await returns when the ticket is called. If that takes longer than patience, it calls mustWait.
func (t *Ticket) await(ctx context.Context, patience time.Duration, mustWait func()) error {
	select {
	case <-t.called:
		return nil
	default:
	}
	overdue := time.After(patience)
	for {
		select {
		case <-t.called:
			return nil
		case <-overdue:
			mustWait()
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// finish gives up the place in line or the worker, if the ticket still has either.
func (t *Ticket) finish() {
	q := t.queue
	q.group.mu.Lock()
	defer q.group.mu.Unlock()
	if !t.joined {
		return
	}
	t.joined = false
	select {
	case <-t.called:
		q.working--
		t.server.working--
		t.member.working--
		// The other queues come first, so that a server's stream of work in this one cannot starve them.
		queues := q.group.queues
		at := slices.Index(queues, q)
		for i := range queues {
			queues[(at+1+i)%len(queues)].callWaiting()
		}
	default:
		q.stopWaiting(t)
	}
}

// Leave returns the ticket.
func (t *Ticket) Leave() {
	t.finish()
	q := t.queue
	q.group.mu.Lock()
	defer q.group.mu.Unlock()
	q.tickets--
	q.servers.leave(t.server)
	q.members.leave(t.member)
}

// callWaiting hands out the free workers.
func (q *Queue) callWaiting() {
	for q.working < q.limits.Workers+q.limits.Spare {
		next := q.next()
		if next == nil {
			return
		}
		q.line = append(without(q.line, next.server), next.server)
		q.stopWaiting(next)
		q.working++
		next.server.working++
		next.member.working++
		q.turns++
		next.member.lastTurn = q.turns
		close(next.called)
	}
}

// next finds a ticket of the first server in line that may have another worker.
func (q *Queue) next() *Ticket {
	limits := q.limits
	for _, server := range q.line {
		if q.working >= limits.Workers && server.working > 0 {
			continue
		}
		if q.group.workersOf(server.key) >= limits.ServerWorkers && limits.Activity.hasOtherThan(server.key) {
			continue
		}
		if next := q.nextOf(server); next != nil {
			return next
		}
	}
	return nil
}

func (g *Group) workersOf(server string) (workers int) {
	for _, q := range g.queues {
		workers += q.servers.of(server).working
	}
	return workers
}

// nextOf finds a ticket of the server's member who has waited longest for a turn and may have another worker.
func (q *Queue) nextOf(server *share) (next *Ticket) {
	for _, t := range server.waiting {
		mayWork := t.member.working < q.limits.MemberWorkers && !t.isResting()
		if mayWork && (next == nil || t.member.lastTurn < next.member.lastTurn) {
			next = t
		}
	}
	return next
}

func (q *Queue) stopWaiting(t *Ticket) {
	q.waiting--
	t.server.waiting = without(t.server.waiting, t)
	if len(t.server.waiting) == 0 {
		q.line = without(q.line, t.server)
	}
}

func without[T comparable](list []T, item T) []T {
	i := slices.Index(list, item)
	return slices.Delete(list, i, i+1)
}

func (t *Ticket) isResting() bool {
	return t.queue.resting[t.member.key] > 0 || t.queue.resting[t.server.key] > 0
}

// endTurn keeps a moving average, from which a refusal estimates the backlog, and begins a rest.
func (t *Ticket) endTurn(started time.Time) {
	q, key, took := t.queue, t.member.key, time.Since(started)
	q.group.mu.Lock()
	defer q.group.mu.Unlock()
	q.typicalTurn += (took - q.typicalTurn) / 4
	if !q.limits.Activity.hasOtherThan(t.server.key) {
		return
	}
	if long := q.limits.LongTurn; long > 0 && took >= long {
		key = t.server.key
	}
	q.resting[key]++
	time.AfterFunc(min(2*took, maxRest), func() {
		q.group.mu.Lock()
		defer q.group.mu.Unlock()
		if q.resting[key]--; q.resting[key] == 0 {
			delete(q.resting, key)
		}
		q.callWaiting()
	})
}
