package notation

import (
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
	"github.com/gridbot/gridbot/internal/words"
)

// ReadVerdicts reads verdicts in either case, with any punctuation between them:
// as words, which may be numbered in order, or as initials, such as "bgv".
func ReadVerdicts(r io.Reader) ([]automaton.Verdict, error) {
	token := regexp.MustCompile(`\pL+|\d+`)
	lines := text.NewScanner(r, text.Layout{IsData: func(line string) bool {
		return slices.ContainsFunc(token.FindAllString(line, -1), func(word string) bool { return verdictsIn(word) != nil })
	}})
	var verdicts []automaton.Verdict
	for lines.Scan() {
		line, column, counted := lines.Line(), 1, 0
		for _, at := range token.FindAllStringIndex(line.Text, -1) {
			column, counted = column+len([]rune(line.Text[counted:at[0]])), at[0]
			word := line.Text[at[0]:at[1]]
			found := verdictsIn(word)
			if found == nil && word != strconv.Itoa(len(verdicts)+1) {
				return nil, mistake.At(line.Number, column, "found %q, expected blinking, gliding, vanishing or other for row %d",
					words.Shorten(word, 20), len(verdicts)+1)
			}
			verdicts = append(verdicts, found...)
		}
	}
	return verdicts, lines.Err()
}

// verdictsIn returns what a word stands for, or nil.
func verdictsIn(word string) (verdicts []automaton.Verdict) {
	word = strings.ToLower(word)
	all := words.AutomatonVerdicts()
	for _, verdict := range all {
		if word == verdict.String() {
			return []automaton.Verdict{verdict}
		}
	}
	for _, initial := range []byte(word) {
		i := slices.IndexFunc(all, func(v automaton.Verdict) bool { return v.String()[0] == initial })
		if i < 0 {
			return nil
		}
		verdicts = append(verdicts, all[i])
	}
	return verdicts
}
