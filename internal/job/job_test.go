package job

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestPollRunsWhenWokenAndPausesAfterAFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var first, second Waker
		ctx, stop := context.WithCancel(WithWaker(WithWaker(t.Context(), &first), &second))
		start, ended := time.Now(), make(chan struct{})
		var runs []int64
		go func() {
			defer close(ended)
			Poll(ctx, slog.New(slog.DiscardHandler), "", func(context.Context) error {
				runs = append(runs, time.Since(start).Milliseconds())
				switch len(runs) {
				case 3:
					first.Wake() // These two wakes, which come during a run, cause one more.
					first.Wake()
				case 5:
					return errors.New("failed")
				case 7:
					stop()
				}
				return nil
			})
		}()
		time.Sleep(10 * time.Millisecond)
		first.Wake()
		time.Sleep(10 * time.Millisecond)
		second.Wake()
		time.Sleep(time.Second)
		first.Wake() // This one has to wait for the pause to end.
		<-ended
		if want := []int64{0, 10, 20, 20, 270, 5270, 5270}; !slices.Equal(runs, want) {
			t.Errorf("it ran after %v ms, want %v", runs, want)
		}
	})
}
