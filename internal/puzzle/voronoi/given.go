package voronoi

import (
	"bytes"
	"context"
	"fmt"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// given asks for the areas of a host's sites, in the square that fits them.
func given(_ context.Context, file []byte, _ string) (task.Task, error) {
	diagram, notes, err := Read(bytes.NewReader(file), Fitted)
	if err != nil {
		return task.Task{}, err
	}
	t := areaTask(diagram, task.Hard)
	t.Title = fmt.Sprintf("%s in a square of side %d", english.Count(len(diagram.Cells), "area"), diagram.Size)
	t.Notes = notes[:len(notes)-1] // The last is on the size, which the title gives and a host cannot.
	return t, nil
}
