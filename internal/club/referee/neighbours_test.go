package referee_test

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
)

func TestAServersEndlessPostsHoldUpNoOtherServer(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, p *pair) {
		for range 120 {
			p.publish("slow", "Test")
		}
		p.minute.Add(1)
		ctx, stop := context.WithTimeout(t.Context(), time.Minute)
		var timer sync.WaitGroup
		defer timer.Wait()
		defer stop()
		began := make(chan string, 200)
		r := p.newReferee(
			func(ctx context.Context, c contest.Contest, _ history.Event) (chat.Reply, error) {
				began <- c.Server
				<-ctx.Done()
				return chat.Reply{}, ctx.Err()
			})
		timer.Go(func() { r.Run(ctx, nil) })
		for _, want := range []string{"slow", "other"} {
			select {
			case got := <-began:
				if got != want {
					t.Fatalf("a post of %q was begun, want one of %q", got, want)
				}
			case <-ctx.Done():
				t.Fatalf("no post of %q was begun", want)
			}
			p.publish("other", "Test")
		}
	})
}
