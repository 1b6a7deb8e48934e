package commands_test

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// A duel is the n-th of an arena, whose channel has posts of nothing else.
type duel struct {
	*arena
	n int
}

// duelPosts leaves out the posts that only call a challenger.
func (a *arena) duelPosts() []standin.Message {
	return slices.DeleteFunc(a.Channel.Posts(), func(post standin.Message) bool {
		return strings.Contains(post.Content, "accepted your challenge")
	})
}

func against(opponent standin.Seat) standin.Arg { return standin.Opt("opponent", opponent.User.ID) }

func (a *arena) challenge(by standin.Seat, opponent ...standin.Arg) duel {
	a.t.Helper()
	d := duel{a, len(a.duelPosts()) + 1}
	a.begins(by.Run("duel", opponent...), "Your challenge")
	d.shows("challenges")
	return d
}

func (a *arena) startDuel(by, opponent standin.Seat) duel {
	a.t.Helper()
	d := a.challenge(by, against(opponent))
	a.begins(d.press(opponent, "Accept"), "The duel is on!")
	d.shows("0–0")
	return d
}

// shows waits until the duel's message has each of these phrases.
func (d duel) shows(phrases ...string) (message standin.Message) {
	d.t.Helper()
	d.Until(fmt.Sprintf("duel %d to show %q", d.n, phrases), func() bool {
		if posts := d.duelPosts(); len(posts) >= d.n {
			message = posts[d.n-1]
		}
		return message.ID != "" &&
			!slices.ContainsFunc(phrases, func(phrase string) bool { return !strings.Contains(message.Content, phrase) })
	})
	return message
}

func (d duel) press(seat standin.Seat, button string) *standin.Interaction {
	d.t.Helper()
	return seat.Press(d.shows(), button)
}

func (d duel) contest() contest.Contest {
	d.t.Helper()
	listing := storetest.Get(d.t, d.store, func(tx *store.Tx) (store.Listing, error) { return tx.Duel(d.Guild.ID, -d.n) })
	return storetest.Load(d.t, d.store, listing.Terms)
}

// open presses Play, and skips to a task on which the player has no moves yet.
func (d duel) open(seat standin.Seat, number int) *tapper {
	d.t.Helper()
	asked, err := d.contest().Task(number, 0)
	if err != nil {
		d.t.Fatal(err)
	}
	p := playOn(d.t, d.Rig, seat, d.shows(), asked)
	for range contest.DuelTasks {
		if strings.Contains(p.board.Content, fmt.Sprintf("**Task %d.**", number)) {
			return p
		}
		p.press("Skip")
	}
	d.t.Fatalf("task %d is not offered: %s", number, p.board.Content)
	return nil
}

// fill enters a task's solution, but does not check it.
func (d duel) fill(seat standin.Seat, number int) *tapper {
	d.t.Helper()
	p := d.open(seat, number)
	p.deduce(task.MaxSteps / 10)
	return p
}

func (d duel) take(seat standin.Seat, number int) standin.Answer {
	d.t.Helper()
	answer := d.fill(seat, number).press("Check")
	d.Says(answer, fmt.Sprint("You took task ", number))
	return answer
}

func (d duel) giveUp(seat standin.Seat) standin.Message {
	d.t.Helper()
	d.begins(seat.Press(d.Wait(d.press(seat, "Give up")).Message, "Yes, give up"), "You gave up")
	return d.shows("gave up")
}

// saying counts the answers with a phrase.
func (a *arena) saying(phrase string, interactions ...*standin.Interaction) (count int) {
	a.t.Helper()
	for _, interaction := range interactions {
		if strings.Contains(a.Wait(interaction).Text(), phrase) {
			count++
		}
	}
	return count
}
