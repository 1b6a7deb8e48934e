// Package rotate holds the file formats and the tasks of Rotate.
package rotate

import "github.com/gridbot/gridbot/internal/puzzle/task"

// Puzzle returns the puzzle with its tasks.
func Puzzle() task.Puzzle {
	return task.Puzzle{
		Name: "rotate", Title: "Rotate", Wording: wording(), FromFile: given, Labels: labels,
		Forward: forward, Inverse: inverse, Golf: golf, Logic: logic, HasDrill: true,
	}
}

func labels(task.Level) map[task.Kind]task.Label {
	return map[task.Kind]task.Label{
		task.Forward: {Title: "Who wins after the turn?"},
		task.Inverse: {Title: "Colour the hidden pieces"},
		task.Golf:    {Title: "Break every line", Unit: "change"},
		task.Logic:   {Title: "The winning drop"},
	}
}

const rule = "A board of red (R) and blue (B) pieces is turned a quarter clockwise, and then the pieces fall. " +
	"Lines run across, down or diagonally."

// lineLength is the length of a line in the inverse and golf tasks.
const lineLength = 4
