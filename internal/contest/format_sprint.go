package contest

import "github.com/gridbot/gridbot/internal/puzzle/task"

// A sprint is a race through inverse tasks, with a freeze.
type sprint struct{ race }

func (sprint) Kind() task.Kind { return task.Inverse }
func (sprint) Freezes() bool   { return true }
