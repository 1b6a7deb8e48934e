package contest

import "github.com/gridbot/gridbot/internal/puzzle/task"

// A codeJam is a race through forward tasks.
type codeJam struct{ race }

func (codeJam) Kind() task.Kind { return task.Forward }
func (codeJam) Freezes() bool   { return false }
