package solitaire

import (
	"bytes"
	"context"

	engine "github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// given asks where a host's position enters its cycle.
func given(_ context.Context, file []byte, _ string) (task.Task, error) {
	start, notes, err := ReadHeaps(bytes.NewReader(file))
	if err != nil {
		return task.Task{}, err
	}
	game, err := engine.Play(start...)
	if err != nil {
		return task.Task{}, mistake.From(err)
	}
	t := cycleTask(game)
	t.Notes = notes
	return t, nil
}
