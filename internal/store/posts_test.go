package store_test

import (
	"errors"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func TestOnlyAServersOwnRoutinePostsAreWithdrawn(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		now := time.Now()
		add := func(tx *store.Tx, server, body string, routine bool) error {
			return tx.AddDelivery(store.Delivery{
				Server: server, Queue: store.Queue{Target: server}, Body: []byte(body), Routine: routine, Due: now, Expires: now})
		}
		storetest.Update(t, s, func(tx *store.Tx) error {
			return errors.Join(add(tx, "1", "daily", true), add(tx, "1", "start", false), add(tx, "2", "other", true),
				tx.DeleteRoutinePosts("1"))
		})
		for _, want := range []string{"start", "other"} {
			post := storetest.Get(t, s, func(tx *store.Tx) (store.Delivery, error) { return tx.DueDelivery(now) })
			if string(post.Body) != want {
				t.Errorf("the next post is %q, want %q", post.Body, want)
			}
			storetest.Update(t, s, func(tx *store.Tx) error { return tx.DeleteDelivery(post.ID) })
		}
	})
}

func TestLossesAreCountedAndCopied(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, url string) {
		now, source := time.UnixMilli(1e12).UTC(), storetest.SQLite(t)
		post := store.Delivery{Server: "1", Queue: store.Queue{Kind: store.PostDelivery, Target: "2"}}
		storetest.Update(t, storetest.Open(t, source), func(tx *store.Tx) error {
			return errors.Join(tx.AddLoss(post, "why", now.Add(-time.Hour)), tx.AddCommandScope("3", ""))
		})
		if _, err := store.Copy(t.Context(), source, url); err != nil {
			t.Fatal(err)
		}
		s := storetest.Open(t, url)
		storetest.Update(t, s, func(tx *store.Tx) error { return tx.AddLoss(post, "why", now) })
		if got := dump(t, s)["command_scopes"]; len(got) != 1 {
			t.Errorf("the scopes are %v", got)
		}
		got := storetest.Get(t, s, func(tx *store.Tx) ([]store.DeliveryTrouble, error) { return tx.Troubles("1") })
		if len(got) != 1 || got[0].Count != 2 || !got[0].Lost.Equal(now) {
			t.Errorf("got %v, want two losses in one channel", got)
		}
	})
}
