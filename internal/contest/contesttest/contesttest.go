// Package contesttest answers the tasks of a contest, for tests that know its secret.
package contesttest

import (
	"testing"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// Right returns a right answer to a user's instance of a task.
func Right(t testing.TB, terms history.Terms, user string, number int) string {
	t.Helper()
	return instance(t, terms, number, terms.Player(user)).Solution
}

// Wrong returns an answer that is well-formed but wrong: one that is right under another secret.
func Wrong(t testing.TB, terms history.Terms, user string, number int) string {
	t.Helper()
	own := instance(t, terms, number, terms.Player(user))
	for range 20_000 { // Few solitaire answers have the right number of stones.
		terms.Secret += "'"
		answer := instance(t, terms, number, 0).Solution
		if verdict, err := own.Judge([]byte(answer)); err == nil && !verdict.Accepted {
			return answer
		}
	}
	t.Fatalf("found no wrong answer to %s", terms.Puzzles[number-1])
	return ""
}

func instance(t testing.TB, terms history.Terms, number int, player history.Player) task.Task {
	t.Helper()
	c, err := contest.New(terms)
	if err != nil {
		t.Fatal(err)
	}
	made, err := c.Task(number, player)
	if err != nil {
		t.Fatal(err)
	}
	return made
}
