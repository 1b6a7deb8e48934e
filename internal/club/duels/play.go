package duels

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
)

// Mode is a duel's mode of play. It names a task by the numbers of its duel and of itself.
const Mode = "duel"

func (d Duel) ref(number int) play.Ref {
	ref := play.NewRef(Mode, strconv.Itoa(d.Number), strconv.Itoa(number))
	ref.Server = d.Server
	return ref
}

// A Turn is a [play.Turn] at a duel's task.
type Turn struct {
	Duel Duel
	// Number is the task's, or 0 before the first.
	Number int

	referee *referee.Referee
	by      play.Actor
	// listing is nil if the duel was loaded before the turn began.
	listing *store.Listing
}

// Read is the [play.Mode] of duels.
func (s Service) Read(tx *store.Tx, by play.Actor, ref play.Ref) (play.Turn, error) {
	listing, pairing, err := find(tx, by.Server, ref.Number(0))
	return &Turn{
		Duel: Duel{Pairing: pairing}, Number: ref.Number(1), referee: s.Referee, by: by, listing: &listing,
	}, err
}

// Next returns a player's turn at the first open task after a number, going round. It is nil if none is open.
func (s Service) Next(d Duel, by play.Actor, after int) *Turn {
	open := d.Duel.OpenTasks(d.Duel.SideOf(d.Player(by.User.ID)))
	if len(open) == 0 {
		return nil
	}
	next, _ := slices.BinarySearch(open, after+1)
	return &Turn{Duel: d, Number: open[next%len(open)], referee: s.Referee, by: by}
}

// Open refuses anyone but the two players. A task's board closes once the player can no longer take it.
func (t *Turn) Open(ctx context.Context, _ bool) (_ play.Access, err error) {
	if t.listing != nil {
		if t.Duel.Contest, err = t.referee.LoadListed(ctx, *t.listing); err != nil {
			return play.Access{}, err
		}
	}
	d := t.Duel
	player := d.Player(t.by.User.ID)
	if err := d.MaySeeDuel(player); err != nil {
		return play.Access{}, err
	}
	return play.Access{
		Ref:    d.ref(t.Number),
		Make:   func() (task.Task, error) { return d.Task(t.Number, player) },
		Key:    fmt.Sprint(d.ID(), "/", t.Number),
		Closed: t.closed(),
	}, nil
}

func (t *Turn) closed() bool {
	return t.Duel.MayTake(t.Duel.Player(t.by.User.ID), t.by.At, t.Number) != nil
}

// Submit records an answer. The task is done if it is now closed, also if the opponent was quicker.
func (t *Turn) Submit(ctx context.Context, _ task.Task, answer play.Answer) (play.Result, error) {
	by := t.by
	by.Interaction = answer.ID
	sent, err := t.referee.Submit(ctx, t.Duel.Contest, by, t.Number, history.Content{Text: answer.Text})
	if sent.Contest.Seq > 0 { // Even a refusal tells how the duel stands, unless the answer could not be read.
		t.Duel.Contest = sent.Contest
	}
	if mistake.Is(err) && t.closed() {
		return play.Result{Done: true}, nil
	}
	return play.Result{Verdict: task.Verdict{Accepted: sent.Right, Remark: sent.Verdict.Remark}, Done: t.closed()}, err
}

// Steps holds both players' steps on the board of one task.
type Steps [2][]string

// loadSteps returns the steps of each of a duel's tasks.
func loadSteps(tx *store.Tx, d Duel) (steps []Steps) {
	steps = make([]Steps, len(d.Tasks))
	for i := range steps {
		for side, duellist := range d.Pairing.Sides {
			steps[i][side] = play.Steps(tx, duellist.User, d.ref(i+1))
		}
	}
	return steps
}
