package automaton

import (
	"context"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/text"
	"github.com/gridbot/gridbot/render"
)

// Runs classifies rows, numbers them from first on, and explains them if asked.
func Runs(
	ctx context.Context, game engine.Game, rows []engine.Row, first int, explain bool,
) ([]render.AutomatonRun, error) {
	results, err := game.Results(ctx, rows)
	runs := make([]render.AutomatonRun, len(results))
	for i, result := range results {
		runs[i] = render.AutomatonRun{Number: first + i, Row: rows[i], Result: result}
		if explain && err == nil {
			runs[i].Explanation = new(engine.Explanation)
			*runs[i].Explanation, err = game.Rule.Explain(ctx, rows[i])
		}
	}
	return runs, err
}

// readVerdicts reads verdicts in either case, with any punctuation between them:
// as words, which may be numbered in order, or as initials, such as "bgv".
func readVerdicts(r io.Reader) ([]engine.Verdict, error) {
	token := regexp.MustCompile(`\pL+|\d+`)
	lines := text.NewScanner(r, text.Layout{IsData: func(line string) bool {
		return slices.ContainsFunc(token.FindAllString(line, -1), func(word string) bool {
			return verdictsIn(word) != nil
		})
	}})
	var verdicts []engine.Verdict
	for lines.Scan() {
		line, column, counted := lines.Line(), 1, 0
		for _, at := range token.FindAllStringIndex(line.Text, -1) {
			column, counted = column+len([]rune(line.Text[counted:at[0]])), at[0]
			word := line.Text[at[0]:at[1]]
			found := verdictsIn(word)
			if found == nil && word != strconv.Itoa(len(verdicts)+1) {
				return nil, mistake.At(line.Number, column,
					"found %q, expected blinking, gliding, vanishing or other for row %d",
					english.Shorten(word, 20), len(verdicts)+1)
			}
			verdicts = append(verdicts, found...)
		}
	}
	return verdicts, lines.Err()
}

// verdictsIn returns what a word stands for, or nil.
func verdictsIn(word string) (verdicts []engine.Verdict) {
	word = strings.ToLower(word)
	all := words.AutomatonVerdicts()
	for _, verdict := range all {
		if word == verdict.String() {
			return []engine.Verdict{verdict}
		}
	}
	for _, initial := range []byte(word) {
		i := slices.IndexFunc(all, func(v engine.Verdict) bool { return v.String()[0] == initial })
		if i < 0 {
			return nil
		}
		verdicts = append(verdicts, all[i])
	}
	return verdicts
}

// AppendVerdicts writes a verdict to a line, as gridbot classify prints them
// and verdicts.txt holds them.
func AppendVerdicts(out []byte, verdicts []engine.Verdict) []byte {
	// Copying a fixed size and then stepping by the true one needs no branch.
	var (
		lines [4][16]byte
		sizes [4]int
	)
	for v := range lines {
		sizes[v] = copy(lines[v][:], engine.Verdict(v).String()+"\n")
	}
	end := len(out)
	out = slices.Grow(out, len("vanishing\n")*len(verdicts)+16)
	for _, v := range verdicts {
		*(*[16]byte)(out[end : end+16]) = lines[v%4]
		end += sizes[v%4]
	}
	return out[:end]
}
