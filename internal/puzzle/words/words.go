// Package words holds each puzzle's phrases, which the terminal, the chat and the pictures share.
// It is separate from the puzzles' own packages because they import render, and render imports it.
package words

import (
	"fmt"
	"math"
	"strconv"

	"github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/slice"
)

// ConnectScore says how many pairs a solution joins, as in "joined 3 of 5 pairs".
func ConnectScore(s connect.Solution) string {
	switch joined, pairs := len(s.Lines), len(s.Board.Pairs()); {
	case pairs == 0:
		return "no pairs to join"
	case joined < pairs:
		return fmt.Sprintf("joined %d of %s", joined, english.Count(pairs, "pair"))
	case pairs == 1:
		return "joined the only pair"
	case pairs == 2:
		return "joined both pairs"
	default:
		return fmt.Sprintf("joined all %d pairs", pairs)
	}
}

// ConnectUnjoined lists the letters left out, as in "B and D".
func ConnectUnjoined(s connect.Solution) string {
	return english.List(slice.Map(s.Unjoined(), func(p connect.Pair) string { return s.Board.Label(p.Letter) }), "and")
}

// ConnectShortfall says what a solution leaves undone, or "" if nothing. The
// wording for a proven one is the original contest's, to the letter.
func ConnectShortfall(s connect.Solution) string {
	switch unjoined := len(s.Unjoined()); {
	case unjoined == 0:
		return ""
	case s.Proven:
		return fmt.Sprintf("%d pair(s) of letters can not be connected", unjoined)
	default:
		return english.Count(unjoined, "pair") + " left unjoined when the search stopped; a better answer may exist"
	}
}

// MastermindLetters names the letters in use, as in "A to F".
func MastermindLetters(rules mastermind.Rules) string {
	return fmt.Sprintf("A to %c", 'A'+rules.Colors-1)
}

// MastermindRules says what a code is, as in "4 letters from A to F".
func MastermindRules(rules mastermind.Rules) string {
	return english.Count(rules.Length, "letter") + " from " + MastermindLetters(rules)
}

// MastermindStrategy names a strategy, and says which guess it makes.
func MastermindStrategy(strategy mastermind.Strategy) (name, choice string) {
	switch strategy {
	case mastermind.Knuth:
		return "Knuth's strategy", "the guess that leaves the fewest codes at worst"
	case mastermind.Parts:
		return "the most-parts strategy", "the guess with the most possible answers"
	case mastermind.Entropy:
		return "the entropy strategy", "the guess that tells the most on average"
	case mastermind.Optimal:
		return "the optimal strategy", "the guess that makes the average game shortest"
	default:
		return "the alphabetical strategy", "the first code that fits all answers so far"
	}
}

// MastermindTotals sums up a strategy's games against every secret.
func MastermindTotals(rules mastermind.Rules, book *mastermind.Book) string {
	return fmt.Sprintf("%s for %s, %.3f on average",
		english.Count(book.Total, "guess"), english.Count(rules.Codes(), "secret"),
		float64(book.Total)/float64(rules.Codes()))
}

// MastermindMismatch says why a guess is not the alphabetical one after some turns, without naming the one that is.
func MastermindMismatch(earlier []mastermind.Turn, guess mastermind.Code) string {
	for _, turn := range earlier {
		if would := mastermind.Score(guess, turn.Guess); would != turn.Answer {
			return fmt.Sprintf("%s could not be the secret, as %s would then have scored %d %d, not %d %d",
				guess, turn.Guess, would.Exact, would.Misplaced, turn.Exact, turn.Misplaced)
		}
	}
	return fmt.Sprintf("%s could be the secret, but so could a code before it in the alphabet", guess)
}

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

// SolitaireCycle gives both of a game's numbers in a phrase.
func SolitaireCycle(game solitaire.Game) string {
	return fmt.Sprintf("the repetition begins at step %s, with a cycle of %s",
		english.Number(game.RepetitionBegins), english.Count(game.CycleLength, "step"))
}

// SolitaireSize writes "7 stones in 2 heaps".
func SolitaireSize(position solitaire.Position) string {
	return english.Count(position.Stones(), "stone") + " in " + english.Count(len(position), "heap")
}

// VoronoiTitle names a diagram, as in "30 points in a 600×600 square".
func VoronoiTitle(d voronoi.Diagram) string {
	return fmt.Sprintf("%s in a %d×%[2]d square", english.Count(len(d.Cells), "point"), d.Size)
}

// VoronoiExtremes gives the areas of a diagram's smallest and largest cells.
func VoronoiExtremes(d voronoi.Diagram) string {
	least, most := math.Inf(1), 0.0
	for _, cell := range d.Cells {
		least, most = min(least, cell.Area), max(most, cell.Area)
	}
	if voronoiArea(least) == voronoiArea(most) {
		return "every cell has an area of " + voronoiArea(most)
	}
	return fmt.Sprintf("the cells' areas run from %s to %s", voronoiArea(least), voronoiArea(most))
}

// voronoiArea keeps two decimals, or three digits of an area below 1.
func voronoiArea(area float64) string {
	if area < 1 {
		return fmt.Sprintf("%.3g", area)
	}
	return strconv.FormatFloat(math.Round(area*100)/100, 'f', -1, 64)
}

// VoronoiSource says where a diagram's points came from.
func VoronoiSource(seed uint64, scattered bool) string {
	if scattered {
		return fmt.Sprintf("Seed %d", seed)
	}
	return "Your own points"
}
