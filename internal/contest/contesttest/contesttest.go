// Package contesttest answers the tasks of a contest, for tests that know its secret.
package contesttest

import (
	"testing"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/task/tasktest"
)

// Right returns a right answer to a user's instance of a task.
func Right(t testing.TB, terms history.Terms, user string, number int) string {
	t.Helper()
	return instance(t, terms, number, terms.Player(user)).Solution
}

// Wrong returns an answer that is well-formed but wrong.
func Wrong(t testing.TB, terms history.Terms, user string, number int) string {
	t.Helper()
	return tasktest.Wrong(t, instance(t, terms, number, terms.Player(user)), func(seed string) task.Task {
		terms.Secret = seed
		return instance(t, terms, number, 0)
	})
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
