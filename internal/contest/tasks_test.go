package contest

import (
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

func TestALabelMakesNoTask(t *testing.T) {
	now := time.Now()
	c, err := New(history.Terms{
		Preset: Golf, Puzzles: []string{"mastermind"}, Level: "hard", Start: now, End: now.Add(time.Hour),
	}.Publish(now))
	if err != nil {
		t.Fatal(err)
	}
	c.Tasks[0].instance = nil // so that making the task would panic
	want := task.Label{Title: "Tell the suspects apart", Unit: "group", HigherWins: true}
	if got, err := c.Label(1); err != nil || got != want || c.Scale(1) != (Scale{want.Unit, true}) {
		t.Errorf("got %+v and %v, with the scale %+v", got, err, c.Scale(1))
	}
}
