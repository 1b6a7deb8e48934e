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
	diagram, _, err := Read(bytes.NewReader(file), Fitted)
	if err != nil {
		return task.Task{}, err
	}
	t := areaTask(diagram, task.Hard)
	t.Title = fmt.Sprintf("%s in a square of side %d", english.Count(len(diagram.Cells), "area"), diagram.Size)
	return t, nil
}
