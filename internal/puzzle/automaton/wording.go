package automaton

import (
	"regexp"

	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/text"
)

var (
	firstLineLabel = regexp.MustCompile(`(?i)(\bline 1\b ?[:=]?)`)
	// In an answer that is a row, "ooo" is no run of initials.
	rowWord      = task.Words(`\d+|[bgv]|blinking|gliding|vanishing|other|black|white|large|square`)
	shortVerdict = regexp.MustCompile(`(?i)\b(?:b(link)|g(lid)|v(anish))(e?[sdr]?)\b`)
)

// wording shortens "glides" or "blinker" to its initial. It leaves a closing full stop, which may be a blank cell.
func wording() task.Wording {
	return task.Wording{
		Bare: func(answer string) string {
			return task.WithoutFillers(text.Blank(text.Blank(answer, firstLineLabel), shortVerdict))
		},
		Word:   task.Words(`(?:[\dbgvo]|blinking|gliding|vanishing|other)+|black|white|large|square`),
		IsData: looksLikeRows,
	}
}
