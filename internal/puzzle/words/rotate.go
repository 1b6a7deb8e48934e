package words

import (
	"fmt"

	"github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/english"
)

// RotateVerdict says what an outcome means, as in "only Red has 3 in a line".
func RotateVerdict(outcome rotate.Outcome, k int) string {
	who := [...]string{
		rotate.Neither: "nobody has",
		rotate.Red:     "only Red has",
		rotate.Blue:    "only Blue has",
		rotate.Both:    "Red and Blue each have",
	}[outcome]
	return fmt.Sprintf("%s %s in a line", who, english.Number(k))
}

// RotateLine says whose a line is and where, with rows and columns counted from 1.
func RotateLine(line rotate.Line) string {
	owner := rotate.Red
	if line.Piece == rotate.BluePiece {
		owner = rotate.Blue
	}
	way := " diagonally from"
	switch {
	case line.From == line.To:
		way = " at"
	case line.From.Row == line.To.Row:
		way = " across from"
	case line.From.Col == line.To.Col:
		way = " down from"
	}
	return fmt.Sprintf("%v has %s%s row %d, column %d",
		owner, english.Number(line.Len()), way, line.From.Row+1, line.From.Col+1)
}

// RotateTotals counts the cases of each outcome that occurs, as in "2 Red and 1 Both".
func RotateTotals(outcomes []rotate.Outcome) string {
	var counts [rotate.Both + 1]int
	for _, outcome := range outcomes {
		counts[outcome]++
	}
	var parts []string
	for outcome, count := range counts {
		if count > 0 {
			parts = append(parts, english.Number(count)+" "+rotate.Outcome(outcome).String())
		}
	}
	return english.List(parts, "and")
}
