package connect

import (
	"regexp"

	"github.com/gridbot/gridbot/internal/puzzle/task"
)

var leadIn = regexp.MustCompile(`(?i)^\s*(?:(?:the|my) )?(?:answer|solution|board)(?: is:?|:) ?\n?`)

var rowLabel = regexp.MustCompile(`(?im)(?:^|[ /])((?:row )?\d+[:)])`)

// wording keeps words such as "and", which in a drawing may be cells.
func wording() task.Wording {
	return task.Wording{
		Bare: func(answer string) string {
			return task.WithoutLabels(leadIn.ReplaceAllString(answer, ""), rowLabel)
		},
		Word: task.Words(`.+`),
	}
}
