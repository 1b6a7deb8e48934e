package outbox

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

const pace = 10 * time.Second

// write enqueues the post called "score" of channel 1, or an edit of it.
func (w world) write(text string, edit bool) {
	w.t.Helper()
	post := chat.Post{Server: "1", Channel: "1", Name: "score", Reply: chat.Reply{Text: text}, Edit: edit, Pace: pace}
	storetest.Write(w.t, w.sender.Store, func(tx *store.Tx) { Enqueue(tx, w.clock(), post) })
}

func TestEditsKeepTheirPaceAndHoldUpNoPost(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		w.write("of nothing", true)
		w.write("0", false)
		w.flushAfter(0)
		w.write("1", true)
		w.flushAfter(0)
		for _, text := range []string{"2", "3", "4"} {
			w.write(text, true)
			w.flushAfter(time.Second)
		}
		w.enqueue("1", "news")
		w.flushAfter(0)
		w.expect("1", "1", "news")
		w.flushAfter(pace)
		w.expect("1", "4", "news")
		if w.calls != 4 {
			t.Errorf("%d calls, want two posts and two edits", w.calls)
		}
	})
}

func TestAnEditWaitsForItsPostAndForAnEarlierEdit(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w world) {
		w.write("0", false)
		w.write("1", true)
		w.lose = true
		w.flushAfter(0)
		w.expect("1", "0")
		w.lose = false
		w.flushAfter(time.Hour) // The post's ID comes from looking for it.
		w.expect("1", "1")

		w.write("2", true)
		w.refuse["1"] = errors.New("no network")
		w.flushAfter(pace)
		w.write("3", true)
		clear(w.refuse)
		w.flushAfter(pace)
		w.expect("1", "3")
	})
}

func TestAnEditOfADroppedPostIsDropped(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		w.write("0", false)
		w.write("1", true)
		w.refuse["1"] = chat.Rejection{}
		w.flushAfter(0)
		clear(w.refuse)
		w.flushAfter(time.Hour)
		if w.calls != 1 {
			t.Errorf("%d calls, want only that of the post", w.calls)
		}
	})
}

func TestAThreadOpensAlsoOnAPostThatWasFoundAgain(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		storetest.Write(t, w.sender.Store, func(tx *store.Tx) {
			Enqueue(tx, w.clock(), chat.Post{Server: "1", Channel: "1", Thread: "Spoilers"})
		})
		w.lose = true
		w.flushAfter(0)
		w.flushAfter(time.Hour)
		if !slices.Equal(w.threads, []string{"Spoilers on 0"}) || !w.empty() {
			t.Errorf("the threads are %q", w.threads)
		}
	})
}
