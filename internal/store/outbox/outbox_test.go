package outbox

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// discord keeps messages as Discord does: a nonce lasts for two minutes.
type discord struct {
	chat.Channels // for roles and events, which these tests do not send

	mu       sync.Mutex
	now      time.Time
	messages []message
	threads  []string
	calls    int
	refuse   map[string]error // by channel
	lose     bool             // a post arrives, but its answer does not
}

type message struct {
	chat.Post
	at time.Time
}

func newDiscord() *discord {
	return &discord{now: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), refuse: map[string]error{}}
}

func (d *discord) Post(_ context.Context, post chat.Post) (string, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.calls++
	if err := d.refuse[post.Channel]; err != nil {
		return "", err
	}
	since := d.now.Add(-2 * time.Minute)
	if d.find(post.Key, since) == "" {
		d.messages = append(d.messages, message{post, d.now})
	}
	if d.lose {
		return "", errors.New("the connection broke")
	}
	return d.find(post.Key, since), nil
}

func (d *discord) Posted(_ context.Context, channel, key string, since time.Time) (string, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.calls++
	return d.find(key, since), d.refuse[channel]
}

func (d *discord) Edit(_ context.Context, id string, post chat.Post) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.calls++
	i, err := strconv.Atoi(id)
	if err := errors.Join(err, d.refuse[post.Channel]); err != nil {
		return err
	}
	d.messages[i].Reply = post.Reply
	return nil
}

func (d *discord) OpenThread(_ context.Context, id string, post chat.Post) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.threads = append(d.threads, post.Thread+" on "+id)
	return nil
}

// find returns a message's ID, which is its index.
func (d *discord) find(key string, since time.Time) string {
	if i := slices.IndexFunc(d.messages, func(m message) bool { return m.Key == key && !m.at.Before(since) }); i >= 0 {
		return strconv.Itoa(i)
	}
	return ""
}

func (d *discord) clock() time.Time {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.now
}

func (d *discord) pass(duration time.Duration) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.now = d.now.Add(duration)
}

func (d *discord) texts(channel string) (texts []string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, m := range d.messages {
		if m.Channel == channel {
			texts = append(texts, m.Reply.Text)
		}
	}
	return texts
}

// A world is a store and a Discord, in which each channel is a server of its own.
type world struct {
	*discord
	t      *testing.T
	sender Sender
}

func newWorld(t *testing.T, s *store.Store) world {
	d := newDiscord()
	return world{d, t, Sender{Store: s, Now: d.clock, Log: slog.New(slog.DiscardHandler)}}
}

func eachWorld(t *testing.T, test func(*testing.T, world)) {
	t.Helper()
	storetest.Each(t, func(t *testing.T, s *store.Store) { test(t, newWorld(t, s)) })
}

func (w world) enqueue(channel string, texts ...string) {
	w.t.Helper()
	storetest.Write(w.t, w.sender.Store, func(tx *store.Tx) {
		for _, text := range texts {
			Enqueue(tx, w.clock(), chat.Post{Server: channel, Channel: channel, Reply: chat.Reply{Text: text}})
		}
	})
}

func (w world) flushAfter(duration time.Duration) {
	w.t.Helper()
	w.pass(duration)
	if err := w.sender.Flush(w.t.Context(), w.discord); err != nil {
		w.t.Fatal(err)
	}
}

func (w world) expect(channel string, texts ...string) {
	w.t.Helper()
	if got := w.texts(channel); !slices.Equal(got, texts) {
		w.t.Errorf("channel %s has %q, want %q", channel, got, texts)
	}
}

func (w world) troubles(server string) []store.DeliveryTrouble {
	w.t.Helper()
	return storetest.Read(w.t, w.sender.Store, func(tx *store.Tx) []store.DeliveryTrouble { return tx.Troubles(server) })
}

func (w world) empty() bool {
	w.t.Helper()
	return len(storetest.Read(w.t, w.sender.Store, (*store.Tx).Servers)) == 0
}

func TestAPostArrivesWholeIfItsTransactionCommits(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		post := chat.Post{Server: "1", Channel: "2", PingRole: "3", Reply: chat.Reply{
			Text:    "Go! 🧩\x00",
			Card:    &chat.Card{Title: "Sprint", Picture: "a.png"},
			Files:   []chat.File{{Name: "a.png", Data: []byte{0x89, 0, 0xff}, Alt: "A grid"}},
			Buttons: [][]chat.Button{{{Label: "Task 1", Call: chat.Do("task", "1").Privately()}}},
		}}
		for _, outcome := range []error{errors.New("undone"), nil} {
			_ = w.sender.Store.Update(t.Context(), func(tx *store.Tx) error {
				Enqueue(tx, w.now, post)
				return outcome
			})
		}
		w.flushAfter(0)
		if len(w.messages) != 1 || !reflect.DeepEqual(w.messages[0].Reply, post.Reply) || w.messages[0].PingRole != "3" || !w.empty() {
			t.Errorf("got %+v", w.messages)
		}
	})
}

func TestEveryStoredFieldHasAName(t *testing.T) {
	var check func(reflect.Type)
	check = func(kind reflect.Type) {
		switch {
		case kind.Kind() == reflect.Pointer, kind.Kind() == reflect.Slice:
			check(kind.Elem())
		case kind.Kind() == reflect.Struct && kind != reflect.TypeFor[time.Time]():
			for field := range kind.Fields() {
				if name := field.Tag.Get("json"); name == "" {
					t.Errorf("renaming %v.%s would lose it from what waits in the outbox", kind, field.Name)
				} else if name != "-" {
					check(field.Type)
				}
			}
		}
	}
	check(reflect.TypeFor[chat.Post]())
	check(reflect.TypeFor[roleBody]())
	check(reflect.TypeFor[eventBody]())
}

func TestALostAnswerDoublesNothing(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w world) {
		for _, outage := range []time.Duration{time.Second, time.Minute, 3 * time.Minute, 48 * time.Hour} {
			channel := outage.String()
			w.enqueue(channel, "start", "end")
			w.lose = true
			w.flushAfter(0)
			w.expect(channel, "start")
			w.lose = false
			w.flushAfter(outage)
			w.expect(channel, "start", "end")
		}
	})
}

func TestALeaseHoldsTheChannelUntilItEnds(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		w.enqueue("1", "start", "end")
		if _, err := w.sender.claim(t.Context(), ""); err != nil {
			t.Fatal(err)
		}
		w.flushAfter(lease - time.Second)
		w.expect("1")
		w.flushAfter(time.Second)
		w.expect("1", "start", "end")
	})
}

func TestARefusingChannelIsSparedAndExplained(t *testing.T) {
	for _, refusal := range []error{chat.ErrChannelForbidden, chat.ErrChannelGone} {
		eachWorld(t, func(t *testing.T, w world) {
			w.refuse["1"] = fmt.Errorf("a wrapped %w", refusal)
			w.enqueue("1", "start", "end")
			w.enqueue("2", "elsewhere")
			for range 360 {
				w.flushAfter(10 * time.Second)
			}
			w.expect("2", "elsewhere")
			if w.calls > 10 {
				t.Errorf("%d calls in an hour", w.calls)
			}
			want := []store.DeliveryTrouble{{Kind: store.PostDelivery, Target: "1", Reason: refusal.Error(), Count: 2}}
			if !slices.Equal(w.troubles("1"), want) || w.troubles("2") != nil {
				t.Errorf("got troubles %v and %v", w.troubles("1"), w.troubles("2"))
			}

			delete(w.refuse, "1")
			storetest.Write(t, w.sender.Store, func(tx *store.Tx) { tx.RetryRefused("1", w.now) })
			w.flushAfter(0)
			w.expect("1", "start", "end")
		})
	}
}

func TestHopelessPostsMakeWay(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		w.refuse["1"], w.refuse["2"] = chat.Rejection{Reason: "it is invalid"}, chat.ErrChannelForbidden
		w.enqueue("1", "invalid")
		w.enqueue("2", "stale")
		w.flushAfter(0)
		delete(w.refuse, "1")
		w.enqueue("1", "next")
		w.flushAfter(time.Second)
		w.expect("1", "next")
		w.pass(MaxWait)
		w.enqueue("2", "fresh")
		w.flushAfter(0)
		delete(w.refuse, "2")
		w.flushAfter(time.Minute)
		w.expect("2", "fresh")
		for server, reason := range map[string]string{"1": "it is invalid", "2": chat.ErrChannelForbidden.Error()} {
			if got := w.troubles(server); len(got) != 1 || got[0].Reason != reason || got[0].Lost.IsZero() {
				t.Errorf("the hosts of server %s are told %v", server, got)
			}
		}
	})
}

func TestAPostOutlastsAnyOutageOfTheBot(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w world) {
		w.enqueue("1", "results")
		w.refuse["1"] = errors.New("no network yet")
		w.flushAfter(2 * MaxWait)
		clear(w.refuse)
		w.flushAfter(time.Second)
		w.expect("1", "results")
	})
}

func TestAPanicInSendingCostsOneTry(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		w.enqueue("1", "start")
		if err := w.sender.Flush(t.Context(), nil); err != nil {
			t.Fatal(err)
		}
		w.flushAfter(time.Second)
		w.expect("1", "start")
	})
}

func numbers(n int) (texts []string) {
	for i := range n {
		texts = append(texts, strconv.Itoa(i))
	}
	return texts
}

// stalling never answers for one server.
type stalling struct {
	*discord
	server string
}

func (s stalling) Post(ctx context.Context, post chat.Post) (string, error) {
	if post.Server == s.server {
		<-ctx.Done()
		return "", ctx.Err()
	}
	return s.discord.Post(ctx, post)
}

func TestTwoCouriersSendEachPostOnceAndPassAStalledChannel(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, url string) {
		w := newWorld(t, storetest.Open(t, url))
		channels, texts := numbers(4), numbers(10)
		w.enqueue("stalled", "late")
		for _, channel := range channels {
			w.enqueue(channel, texts...)
		}
		ctx, stop := context.WithTimeout(t.Context(), time.Minute)
		var running sync.WaitGroup
		for range 2 {
			sender := w.sender
			sender.Store = storetest.Open(t, url)
			running.Go(func() { sender.Run(ctx, stalling{w.discord, "stalled"}) })
		}
		// Should the time run out, the checks below name the posts that are missing.
		for len(storetest.Read(t, w.sender.Store, (*store.Tx).Servers)) > 1 && ctx.Err() == nil {
			time.Sleep(5 * time.Millisecond)
		}
		stop()
		running.Wait()
		for _, channel := range channels {
			w.expect(channel, texts...)
		}
		if w.calls != len(channels)*len(texts) {
			t.Errorf("%d calls for %d posts", w.calls, len(channels)*len(texts))
		}
		w.flushAfter(time.Second) // a clean stop gives up its lease
		w.expect("stalled", "late")
	})
}

func TestOneServersStalledChannelsHoldUpNoOtherServer(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		for _, channel := range numbers(2 * maxInFlight) {
			storetest.Write(t, w.sender.Store, func(tx *store.Tx) {
				Enqueue(tx, w.clock(), chat.Post{Server: "stalled", Channel: channel})
			})
		}
		w.enqueue("other", "start")
		ctx, stop := context.WithTimeout(t.Context(), time.Minute)
		var running sync.WaitGroup
		running.Go(func() { w.sender.Run(ctx, stalling{w.discord, "stalled"}) })
		for len(w.texts("other")) == 0 && ctx.Err() == nil {
			time.Sleep(5 * time.Millisecond)
		}
		stop()
		running.Wait()
		w.expect("other", "start")
	})
}
