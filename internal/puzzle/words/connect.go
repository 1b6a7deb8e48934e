package words

import (
	"fmt"

	"github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/english"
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
	var letters []string
	for _, pair := range s.Unjoined() {
		letters = append(letters, s.Board.Label(pair.Letter))
	}
	return english.List(letters, "and")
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
