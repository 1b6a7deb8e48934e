package store_test

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func TestRequestsShareOneWaitForALockedDatabase(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		t.Parallel()
		holder, s := storetest.Open(t, url), storetest.Open(t, url)
		queued := store.OnBehalfOf(t.Context(), "1")
		storetest.Update(t, holder, func(*store.Tx) error {
			first := s.Update(t.Context(), saveRole("7"))
			checkTrouble(t, first, store.Locked)
			if next := s.Update(queued, saveRole("7")); !errors.Is(next, first) {
				t.Errorf("the next request tried for itself, and got %v", next)
			}
			return nil
		})
		s.AwaitLockout()
		if err := s.Update(queued, saveRole("7")); err != nil {
			t.Errorf("once the lock is free, an old request gives %v", err)
		}
	})
}

func TestServersTakeTurnsToWrite(t *testing.T) {
	t.Parallel()
	storetest.OnFakeTime(t, func(t *testing.T, s *store.Store) {
		var order []string
		var writers sync.WaitGroup
		storetest.Update(t, s, func(*store.Tx) error {
			for _, server := range []string{"A", "A", "A", "B"} {
				writers.Go(func() {
					_ = s.Update(store.OnBehalfOf(t.Context(), server), func(*store.Tx) error {
						order = append(order, server)
						return nil
					})
				})
				synctest.Wait()
			}
			return nil
		})
		writers.Wait()
		if want := []string{"A", "B", "A", "A"}; !slices.Equal(order, want) {
			t.Errorf("they wrote in the order %v, want %v", order, want)
		}
	})
}

func TestOneServerCannotTakeEveryConnection(t *testing.T) {
	t.Parallel()
	s := storetest.Open(t, storetest.SQLite(t))
	s.SetStepTimeout(time.Minute)
	var readers sync.WaitGroup
	defer readers.Wait()
	done := make(chan struct{})
	defer close(done)
	for range 20 {
		readers.Go(func() {
			_ = s.View(store.OnBehalfOf(t.Context(), "A"), func(*store.Tx) error { <-done; return nil })
		})
	}
	for s.ReadersWaiting()+s.ConnectionsInUse() < 20 {
		time.Sleep(time.Millisecond)
	}
	other := store.OnBehalfOf(t.Context(), "B")
	if err := errors.Join(s.Ping(other), s.Update(other, saveRole("7"))); err != nil {
		t.Errorf("another server got %v", err)
	}
}

func TestASlowWriteIsReported(t *testing.T) {
	t.Parallel()
	storetest.OnFakeTime(t, func(t *testing.T, s *store.Store) {
		var got store.SlowWrite
		s.OnSlowWrite = func(write store.SlowWrite) { got = write }
		const length = 101 * time.Millisecond
		err := s.Update(store.OnBehalfOf(t.Context(), "1"), func(*store.Tx) error {
			time.Sleep(length)
			return nil
		})
		if err != nil || got.Took != length || got.Server != "1" || !strings.Contains(got.Function, "TestASlowWriteIsReported") {
			t.Errorf("got %+v and %v", got, err)
		}
	})
}
