package rotate

import (
	"regexp"

	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/text"
)

var (
	pieceNumber = regexp.MustCompile(`(?i)\b(\d+ ?[:=.)-]?) *(?:[rb]\b|red|blue|[🔴🟥🔵🟦])`)
	outcomeName = regexp.MustCompile(`(?i)\b(?:r(ed)|b(lue)|n(one|obody))\b`)
	verb        = regexp.MustCompile(`(?i)\b(recolou?r|change|flip|case|wins?)\b`)
)

// wording shortens "red", "blue" and "nobody" to initials, which serve as outcomes, and the colours as pieces too.
func wording() task.Wording {
	return task.Wording{
		Bare: func(answer string) string {
			answer = task.WithoutLabels(task.BareList(text.Blank(answer, verb)), pieceNumber)
			return text.Blank(answer, outcomeName)
		},
		Word: task.Words(`\d*[rb]+|[a-z]?\d+|case\d*|neither|both|n|bo|bl`),
	}
}
