package contest

import (
	"strconv"

	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// A custom contest is a race through the tasks that its host has added.
type custom struct{ race }

func (custom) Kind() task.Kind      { return task.Forward }
func (custom) Freezes() bool        { return false }
func (custom) Score(row Row) string { return strconv.Itoa(row.Worth) }
