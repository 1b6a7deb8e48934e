package voronoi

import (
	"regexp"
	"strings"

	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/text"
)

var (
	cellLabel = regexp.MustCompile(`(?i)\b([a-z]\b(?: ?[:=)])?)`)
	axisLabel = regexp.MustCompile(`(?i)\b(x ?[:=]) ?\d+[ ,;]+(y ?[:=])`)
	fractions = strings.NewReplacer(" ½", ".5", "½", ".5", " ¼", ".25", "¼", ".25", " ¾", ".75", "¾", ".75")
)

func wording() task.Wording {
	return task.Wording{
		Bare: func(answer string) string {
			if strings.Contains(answer, `"cells"`) {
				return answer // what --json prints
			}
			return task.WithoutLabels(task.BareList(text.Blank(fractions.Replace(answer), axisLabel)), cellLabel)
		},
		Word:   task.Words(`\d+(?:e\d*)?|x|y|size|seed|cells|site|polygon|area`),
		IsData: looksLikeSites,
	}
}
