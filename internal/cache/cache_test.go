package cache

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestLeastRecentlyUsedGoesFirst(t *testing.T) {
	c := New[string, int](2*(100+entryOverhead), time.Hour)
	c.Put("a", 0, 100)
	c.Put("a", 1, 100)
	c.Put("b", 2, 100)
	c.Get("a")
	c.Put("c", 3, 100)
	for key, want := range map[string]int{"a": 1, "b": 0, "c": 3} {
		if got, ok := c.Get(key); got != want || ok != (want != 0) {
			t.Errorf("Get(%q) = %d, %v; want %d", key, got, ok, want)
		}
	}
}

func TestUnusedValuesExpire(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New[string, int](1<<20, time.Hour)
		c.Put("used", 1, 1)
		c.Put("unused", 2, 1)
		time.Sleep(40 * time.Minute)
		c.Get("used")
		time.Sleep(40 * time.Minute)
		_, used := c.Get("used")
		if _, unused := c.Get("unused"); !used || unused {
			t.Errorf("used kept: %v, unused kept: %v", used, unused)
		}
	})
}

func TestTinyValuesAreBoundedInNumber(t *testing.T) {
	c := New[int, int](1<<30, time.Hour)
	for key := range 2 * maxEntries {
		_, early := c.Swap(key, key, 1)
		if previous, replaced := c.Swap(key, -1, 1); early || !replaced || previous != key {
			t.Fatalf("key %d was not added just once", key)
		}
	}
	if _, oldest := c.Get(maxEntries - 1); oldest || len(c.byKey) != maxEntries {
		t.Errorf("%d entries are kept", len(c.byKey))
	}
}

func TestExpiredValuesLeaveAnUntouchedCache(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New[string, int](1<<20, time.Hour)
		expectAfter := func(wait time.Duration, want int) {
			t.Helper()
			time.Sleep(wait)
			synctest.Wait()
			c.mu.Lock()
			defer c.mu.Unlock()
			if len(c.byKey) != want {
				t.Errorf("%d values are held, want %d", len(c.byKey), want)
			}
		}
		for range 2 { // an emptied cache starts its timer again
			c.Put("early", 1, 1)
			expectAfter(40*time.Minute, 1)
			c.Put("late", 2, 1)
			expectAfter(20*time.Minute, 1)
			expectAfter(40*time.Minute, 0)
		}
	})
}

func TestOneOwnerCannotPushOutTheOthers(t *testing.T) {
	c := New[int, string](10_000, time.Hour)
	c.PutFor("small", -1, "kept", 1000)
	for key := range 20 {
		c.PutFor("large", key, "", 2000)
	}
	c.PutFor("huge", 20, "", 10_000)
	for key, want := range map[int]bool{-1: true, 16: false, 17: true, 19: true, 20: false} {
		if _, ok := c.Get(key); ok != want {
			t.Errorf("%d is kept: %t", key, ok)
		}
	}
}

func TestAGroupForgetsOneOwnerEverywhere(t *testing.T) {
	var group Group
	caches := []*Cache[int, int]{NewIn[int, int](&group, 1<<20, time.Hour), NewIn[int, int](&group, 1<<20, time.Hour)}
	for key := range 20 {
		caches[key/10].PutFor([]string{"gone", "stays"}[key%2], key, key, 1)
	}
	group.Forget("gone")
	for key := range 20 {
		if _, ok := caches[key/10].Peek(key); ok != (key%2 == 1) {
			t.Errorf("%d is kept: %t", key, ok)
		}
	}
}
