package seasons_test

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/seasons"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func TestAFinalPostIsDrawnOutsideTheWriteAndAgainIfTheSeasonChanges(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		now := time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)
		terms := storetest.Publish(t, s, "1", now)
		var season store.Season
		storetest.Update(t, s, func(tx *store.Tx) (err error) {
			season, err = seasons.Open(tx, "1", "Spring")
			return err
		})
		correct := func(ctx context.Context) error {
			return s.Write(ctx, func(tx *store.Tx) { tx.SavePlaces(season, terms, []byte{1}, true) })
		}

		ctx, stop := context.WithTimeout(t.Context(), time.Minute)
		defer stop()
		service := seasons.Service{Store: s, Now: func() time.Time { return now }, Log: slog.New(slog.DiscardHandler)}
		service.Final = func(table seasons.Table) chat.Reply {
			if table.Contests == 0 {
				if err := correct(ctx); err != nil { // This would wait for ever if the post were drawn within a write.
					t.Error(err)
				}
			}
			return chat.Reply{Text: fmt.Sprint("after ", table.Contests)}
		}
		if _, err := service.Close(ctx, season, "2", ""); err != nil {
			t.Fatal(err)
		}
		var running sync.WaitGroup
		running.Go(func() { service.Run(ctx, nil) })
		for len(storetest.Read(t, s, (*store.Tx).DueSeasons)) > 0 && ctx.Err() == nil {
			time.Sleep(10 * time.Millisecond)
		}
		stop()
		running.Wait()

		post := storetest.Get(t, s, func(tx *store.Tx) (store.Delivery, error) { return tx.DueDelivery(now, "") })
		body := storetest.Get(t, s, func(tx *store.Tx) ([]byte, error) { return tx.DeliveryBody(post.ID) })
		if !bytes.Contains(body, []byte("after 1")) {
			t.Errorf("the first post is %s", body)
		}
	})
}
