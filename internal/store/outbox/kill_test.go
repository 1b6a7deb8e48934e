package outbox

import (
	"context"
	"log/slog"
	"net/http/httptest"
	"net/rpc"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// Remote offers the test's Discord to senders in other processes, and kills
// the sender of every third post: by turns before and after the post arrives.
type Remote struct {
	discord *discord
	mu      sync.Mutex
	posts   int
	kills   int
}

type Call struct {
	Process int
	Post    chat.Post
	Since   time.Time
}

func (r *Remote) Post(call Call, id *string) (err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.posts++
	if r.posts%6 != 3 {
		*id, err = r.discord.Post(context.Background(), call.Post)
	}
	if r.posts%3 == 0 {
		r.kills++
		if sender, err := os.FindProcess(call.Process); err == nil {
			_ = sender.Kill()
		}
	}
	return err
}

func (r *Remote) Posted(call Call, posted *string) (err error) {
	*posted, err = r.discord.Posted(context.Background(), call.Post.Channel, call.Post.Key, call.Since)
	return err
}

func (r *Remote) Now(_ bool, now *time.Time) error {
	*now = r.discord.clock()
	return nil
}

type remoteChannels struct {
	*rpc.Client
	chat.Channels
}

func (r remoteChannels) Post(_ context.Context, post chat.Post) (id string, err error) {
	err = r.Call("Remote.Post", Call{Process: os.Getpid(), Post: post}, &id)
	return id, err
}

func (r remoteChannels) Posted(_ context.Context, channel, key string, since time.Time) (posted string, err error) {
	err = r.Call("Remote.Posted", Call{Post: chat.Post{Channel: channel, Key: key}, Since: since}, &posted)
	return posted, err
}

func (r remoteChannels) now() (now time.Time) {
	_ = r.Call("Remote.Now", true, &now)
	return now
}

func flushAsChild(t *testing.T, url string) {
	client, err := rpc.DialHTTP("tcp", os.Getenv("GRIDBOT_TEST_DISCORD"))
	if err != nil {
		t.Fatal(err)
	}
	channels := remoteChannels{Client: client}
	sender := Sender{Store: storetest.Open(t, url), Now: channels.now, Log: slog.New(slog.DiscardHandler)}
	if err := sender.Flush(t.Context(), channels); err != nil {
		t.Fatal(err)
	}
}

func TestKilledProcessesNeitherDropNorDoubleAPost(t *testing.T) {
	if url := os.Getenv("GRIDBOT_TEST_CHILD"); url != "" {
		flushAsChild(t, url)
		return
	}
	name := t.Name()
	storetest.EachURL(t, func(t *testing.T, url string) {
		w := newWorld(t, storetest.Open(t, url))
		texts := numbers(12)
		w.enqueue("1", texts...)
		w.enqueue("2", texts...)
		remote, calls := &Remote{discord: w.discord}, rpc.NewServer()
		if err := calls.Register(remote); err != nil {
			t.Fatal(err)
		}
		server := httptest.NewServer(calls)
		defer server.Close()

		for round := 0; !w.empty() && !t.Failed(); round++ {
			var pair sync.WaitGroup
			for range 2 {
				child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+name+"$")
				child.Env = append(os.Environ(), "GRIDBOT_TEST_CHILD="+url, "GRIDBOT_TEST_DISCORD="+server.Listener.Addr().String())
				pair.Go(func() {
					if output, err := child.CombinedOutput(); err != nil && len(output) > 0 {
						t.Errorf("%v\n%s", err, output)
					}
				})
			}
			pair.Wait()
			w.pass([]time.Duration{lease, time.Hour}[round%2]) // within the nonce's life, and past it
		}
		w.expect("1", texts...)
		w.expect("2", texts...)
		remote.mu.Lock()
		defer remote.mu.Unlock()
		if remote.kills < 8 {
			t.Errorf("only %d kills", remote.kills)
		}
	})
}
