package queue

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func admit(t *testing.T, q *Queue, server, member string) *Ticket {
	t.Helper()
	ticket, err := q.Admit(server, member)
	if err != nil {
		t.Fatal(err)
	}
	return ticket
}

func TestServersThenMembersTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := New(Limits{Workers: 1, Total: 9, PerServer: 9, PerMember: 9})
		var served []string
		var all sync.WaitGroup
		for member := range strings.FieldsSeq("A1 A1 A1 A1 A2 A2 B3 B3") {
			ticket := admit(t, q, member[:1], member)
			all.Go(func() {
				defer ticket.Leave()
				_ = ticket.Work(t.Context(), func() {}, func() error {
					served = append(served, member)
					time.Sleep(time.Second)
					return nil
				})
			})
			synctest.Wait()
		}
		all.Wait()
		if got, want := strings.Join(served, " "), "A1 A1 B3 A2 B3 A1 A2 A1"; got != want {
			t.Errorf("served %s, want %s", got, want)
		}
		if q.tickets+q.working+len(q.line)+len(q.servers)+len(q.members) != 0 {
			t.Errorf("something is left in the queue: %+v", q)
		}
	})
}

func TestEachLimitRefuses(t *testing.T) {
	q := New(Limits{Workers: 1, Total: 3, PerServer: 2, PerMember: 1})
	refused := func(server, member, want string) {
		t.Helper()
		if _, err := q.Admit(server, member); err == nil || err.Error() != want {
			t.Errorf("%s of %s: got %v, want %s", member, server, err, want)
		}
	}
	first := admit(t, q, "A", "1")
	refused("B", "1", "busy with 1 of yours")
	admit(t, q, "A", "2")
	refused("A", "3", "busy, try again in 1 s")
	admit(t, q, "B", "3")
	refused("C", "4", "busy, try again in 1 s")
	first.Leave()
	admit(t, q, "A", "1")
}

func TestOneMemberLeavesWorkersFreeAndMayGiveUp(t *testing.T) {
	q := New(Limits{Workers: 4, Total: 2, PerServer: 2, PerMember: 2})
	ctx, giveUp := context.WithCancel(t.Context())
	err := admit(t, q, "A", "1").Work(ctx, func() { t.Error("the first had to wait") }, func() error {
		return admit(t, q, "A", "1").Work(ctx, giveUp, func() error { return nil })
	})
	if !errors.Is(err, context.Canceled) || q.Waiting() != 0 || q.working != 0 {
		t.Errorf("got %v, with %d waiting and %d working", err, q.Waiting(), q.working)
	}
}

func TestAKeptWorkerIsFreedByLeaving(t *testing.T) {
	q := New(Limits{Workers: 1, Total: 3, PerServer: 3, PerMember: 3, KeepWorker: true})
	idle, _ := q.Admit("1", "idle")
	idle.Leave() // It never had a worker to give back.
	first, _ := q.Admit("1", "first")
	second, _ := q.Admit("1", "second")
	nothing := func() error { return nil }
	if err := first.Work(t.Context(), func() { t.Error("the first had to wait") }, nothing); err != nil {
		t.Fatal(err)
	}
	waited := false
	err := second.Work(t.Context(), func() { waited = true; first.Leave() }, nothing)
	if err != nil || !waited {
		t.Errorf("the second waited: %v, with error %v", waited, err)
	}
}

func TestOnlyAServerWithoutAWorkerGetsASpare(t *testing.T) {
	q := New(Limits{Workers: 1, Spare: 1, Total: 9, PerServer: 9, PerMember: 9})
	starts := func(server, member string, meanwhile func()) bool {
		ctx, giveUp := context.WithCancel(t.Context())
		defer giveUp()
		return admit(t, q, server, member).Work(ctx, giveUp, func() error { meanwhile(); return nil }) == nil
	}
	var got []bool
	starts("A", "1", func() {
		got = append(got, starts("A", "2", func() {}))
		var third bool
		second := starts("B", "3", func() { third = starts("C", "4", func() {}) })
		got = append(got, second, third)
	})
	if want := []bool{false, true, false}; !slices.Equal(got, want) {
		t.Errorf("the same server, a second and a third started: %v, want %v", got, want)
	}
}

func TestAServerKeepsToItsShareOnlyWhileAnotherIsActive(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		activity := new(Activity)
		q := New(Limits{Workers: 3, ServerWorkers: 1, Activity: activity, Total: 9, PerServer: 9, PerMember: 9})
		activity.Note("B")
		activity.Note("A")
		began := time.Now()
		var all sync.WaitGroup
		for member := range strings.FieldsSeq("1 2 3 4 5") {
			ticket := admit(t, q, "A", member)
			all.Go(func() {
				_ = ticket.Work(t.Context(), func() {}, func() error { time.Sleep(3 * time.Second); return nil })
			})
		}
		all.Wait()
		// Two run in turn while B counts as active, and the other three together.
		if took := time.Since(began); took != 9*time.Second {
			t.Errorf("the work took %v, want 9s", took)
		}
	})
}

func TestAServersShareCoversAGroupWhoseQueuesTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		activity, group := new(Activity), new(Group)
		limits := Limits{Workers: 2, ServerWorkers: 1, Activity: activity, Total: 9, PerServer: 9, PerMember: 9}
		queues := map[byte]*Queue{'x': group.Add(limits), 'y': group.Add(limits)}
		activity.Note("B")
		began, got := time.Now(), make([]time.Duration, 5)
		var all sync.WaitGroup
		for i, request := range strings.Fields("Ax1 Ax2 Ax3 Ay4 By5") { // server, queue and member
			ticket := admit(t, queues[request[1]], request[:1], request[2:])
			all.Go(func() {
				defer ticket.Leave()
				_ = ticket.Work(t.Context(), func() {}, func() error {
					got[i] = time.Since(began) / time.Second
					time.Sleep(time.Second)
					return nil
				})
			})
			synctest.Wait()
		}
		all.Wait()
		if want := []time.Duration{0, 2, 3, 1, 0}; !slices.Equal(got, want) {
			t.Errorf("they began after %d seconds, want %d", got, want)
		}
	})
}

func TestAMemberRestsBetweenTurnsOnlyWhileAnotherServerIsActive(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range []struct {
		active, members string
		turn, want      time.Duration
	}{
		{"A B", "1 1 1", 100 * ms, 700 * ms},
		{"A B", "1 1", 2000 * ms, 4500 * ms},
		{"A B", "1 2 3", 100 * ms, 300 * ms},
		{"A B", "1 2 3", 200 * ms, 1400 * ms},
		{"A", "1 1 1", 200 * ms, 600 * ms},
	} {
		synctest.Test(t, func(t *testing.T) {
			activity := new(Activity)
			q := New(Limits{Workers: 1, Activity: activity, LongTurn: 200 * ms, Total: 9, PerServer: 9, PerMember: 9})
			for server := range strings.FieldsSeq(c.active) {
				activity.Note(server)
			}
			began := time.Now()
			for member := range strings.FieldsSeq(c.members) {
				ticket := admit(t, q, "A", member)
				_ = ticket.Work(t.Context(), func() { t.Error("a rest was taken for a wait in line") },
					func() error { time.Sleep(c.turn); return nil })
				ticket.Leave()
			}
			if took := time.Since(began); took != c.want {
				t.Errorf("%+v took %v", c, took)
			}
			time.Sleep(2 * maxRest)
			q.group.mu.Lock()
			defer q.group.mu.Unlock()
			if len(q.resting) > 0 {
				t.Errorf("%+v still remembers %v", c, q.resting)
			}
		})
	}
}

func TestARestingMemberIsToldOfALongWaitForOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		activity := new(Activity)
		activity.Note("B")
		q := New(Limits{Workers: 1, Activity: activity, Total: 9, PerServer: 9, PerMember: 9})
		search := func(member string, length time.Duration) (told bool) {
			ticket := admit(t, q, "A", member)
			defer ticket.Leave()
			_ = ticket.Work(t.Context(), func() { told = true }, func() error { time.Sleep(length); return nil })
			return told
		}
		search("1", time.Second)
		go search("2", time.Minute)
		synctest.Wait()
		if !search("1", 0) {
			t.Error("the member waited a minute without being told")
		}
	})
}
