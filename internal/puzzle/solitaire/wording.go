package solitaire

import (
	"regexp"

	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/text"
)

// The labels of the two numbers go only if they stand in the order in which the numbers are read.
var stepLabels = regexp.MustCompile(
	`(?i)\b(step ?[:=]?) *\d+[\s,;/]+((?:cycle length|cycle|length|period) ?[:=]?)|\b(step) \d+:`)

func wording() task.Wording {
	return task.Wording{
		Bare:   func(answer string) string { return task.BareList(text.Blank(answer, stepLabels)) },
		Word:   task.Words(`\d+|repetition|begins|cycle|length`),
		IsData: heapsInWords.MatchString,
	}
}
