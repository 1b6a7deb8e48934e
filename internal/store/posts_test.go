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
			return tx.AddPost(store.Post{
				Server: server, Channel: server, Body: []byte(body), Routine: routine, Due: now, Expires: now})
		}
		storetest.Update(t, s, func(tx *store.Tx) error {
			return errors.Join(add(tx, "1", "daily", true), add(tx, "1", "start", false), add(tx, "2", "other", true),
				tx.DeleteRoutinePosts("1"))
		})
		for _, want := range []string{"start", "other"} {
			post := storetest.Get(t, s, func(tx *store.Tx) (store.Post, error) { return tx.DuePost(now) })
			if string(post.Body) != want {
				t.Errorf("the next post is %q, want %q", post.Body, want)
			}
			storetest.Update(t, s, func(tx *store.Tx) error { return tx.DeletePost(post.ID) })
		}
	})
}
