package contest_test

import (
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
)

func acceptedDuel(t *testing.T) contest.Contest {
	t.Helper()
	now := time.Now()
	terms, problems := contest.Publish(contest.DraftDuel("1", "2", now), now)
	c, err := contest.New(terms, problems...)
	if err != nil {
		t.Fatal(err)
	}
	return c.With(history.Event{Kind: history.Challenged, At: now, By: 'a'}).
		With(history.Event{Kind: history.Accepted, At: now, By: 'b'})
}

func TestDuelEndsOnceNoAnswerCanChangeIt(t *testing.T) {
	// A player, a task, and "+" for a right answer or "-" for three wrong ones.
	for answers, want := range map[string]history.DuelResult{
		"a1+ a2+ a3+":                 history.Won,
		"a1+ a2+ b3+ b4+ b5+":         history.Lost,
		"a1+ a2+ b3- b4-":             history.Won,
		"a1+ a2+ b3+ b4+ a5- b5-":     history.Drew,
		"a1- a2- a3- a4- a5- b1- b2+": history.Lost,
	} {
		c := acceptedDuel(t)
		for answer := range strings.FieldsSeq(answers) {
			e := history.Event{
				Kind: history.Answered, At: c.Start.Add(time.Minute),
				By: history.Player(answer[0]), Task: int(answer[1] - '0'), Right: answer[2] == '+',
			}
			for range map[bool]int{true: 1, false: 3}[e.Right] {
				if err := c.Admit(e); err != nil {
					t.Fatalf("%s: %s is refused: %v", answers, answer, err)
				}
				c = c.With(e)
			}
			if c.Admit(e) == nil {
				t.Errorf("%s: the task is still open after %s", answers, answer)
			}
		}
		if next, _ := c.Next(); c.Duel.Result() != want || next.Kind != history.Results || next.At.After(c.Start) {
			t.Errorf("%s: the outcome is %q, and next comes %+v", answers, c.Duel.Result(), next)
		}
	}
}

func TestBothDuellistsGetTheSameTasksWithBoards(t *testing.T) {
	for range 20 {
		c := acceptedDuel(t)
		for number := 1; number <= contest.DuelTasks; number++ {
			a, err := c.Task(number, 'a')
			b, _ := c.Task(number, 'b')
			if err != nil || a.Board == nil || a.Input != b.Input {
				t.Fatalf("task %d of %+v: %v", number, c.Problems, err)
			}
		}
	}
}
