// Package automaton holds the file formats and the tasks of the one-dimensional automaton that /classify runs.
package automaton

import (
	"context"
	"math/rand/v2"
	"strings"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/text"
)

// Puzzle returns the puzzle with its tasks.
func Puzzle() task.Puzzle {
	return task.Puzzle{
		Name: "classify", Title: "Automaton", Syntax: syntax(), FromFile: given, Labels: labels,
		Forward: forward, Inverse: inEitherTheme(inverse), Golf: inEitherTheme(golf), Logic: inEitherTheme(logic),
	}
}

func labels(level task.Level) map[task.Kind]task.Label {
	return map[task.Kind]task.Label{
		task.Forward: {Title: task.ByLevel(level, "Nearly there", "Six rows by hand", "A hundred rows")},
		task.Inverse: {Title: task.ByLevel(level, "The smudged line", "The line before", "Four lines back")},
		task.Golf:    {Title: "The shortest fuse", Unit: "cell"},
		task.Logic:   {Title: "Crack the rule"},
	}
}

// rowOf returns a row of this width, and asks about each cell from the left whether it is filled.
func rowOf(width int, isFilled func(i int) bool) engine.Row {
	filled := make([]bool, width)
	for i := range filled {
		filled[i] = isFilled(i)
	}
	return engine.NewRow(filled)
}

// cellsOf writes the places from up to to of a line.
func cellsOf(line engine.Line, from, to int) string {
	return rowOf(to-from, func(i int) bool { return line.Filled(from + i) }).String()
}

// randomRow draws a row of this width with both ends filled.
func randomRow(random *rand.Rand, width int) engine.Row {
	var bits uint64
	return rowOf(width, func(i int) bool {
		if i%64 == 0 {
			bits = random.Uint64()
		}
		return bits>>(i%64)&1 == 1 || i == 0 || i == width-1
	})
}

func classify(row engine.Row, lines int) engine.Result {
	result, _ := engine.Game{Lines: lines}.Classify(context.Background(), row) // Tasks stay within the limits.
	return result
}

// lineOf returns line n of a row.
func lineOf(row engine.Row, n int) engine.Line {
	line := row.Line()
	for range n - 1 {
		line = engine.Rule{}.Next(line)
	}
	return line
}

// inEitherTheme lets a task whose answer is a row take it with ⬜ as filled too, which is how a dark theme shows it.
func inEitherTheme(generate task.Generator) task.Generator {
	return func(random *rand.Rand, level task.Level) task.Task {
		t := generate(random, level)
		blackFilled := t.Judge
		t.OldJudges = []task.Judge{blackFilled}
		t.Judge = func(answer []byte) (task.Verdict, error) { return judgeBothWays(blackFilled, answer) }
		return t
	}
}

var swapSquares = strings.NewReplacer("⬛", "⬜", "⬜", "⬛")

// judgeBothWays judges an answer with ⬛ as filled and, if that fails, with ⬜.
func judgeBothWays(blackFilled task.Judge, answer []byte) (task.Verdict, error) {
	verdict, err := blackFilled(answer)
	if verdict.Accepted {
		return verdict, err
	}
	typed := clean(string(answer))
	if !strings.ContainsAny(typed, string(squares)) {
		return verdict, err
	}
	reverse, reverseErr := blackFilled([]byte(swapSquares.Replace(typed)))
	if reverse.Accepted || err == nil && reverseErr != nil { // What may be no attempt costs no try.
		return reverse, reverseErr
	}
	verdict.Remark += " That is with ⬛ as filled. With ⬜ as filled it is wrong too."
	return verdict, err
}

// stopAfterDigits finds the end of a sentence such as "It is 10111."
var stopAfterDigits = lazy.MustCompile(`[01]{2}(\.+)\s*$`)

// readAnswerRow reads an answer that is one row. It may come in groups if they have so many cells in all.
func readAnswerRow(answer []byte, maxWidth, grouped int) (engine.Row, error) {
	typed := text.Blank(respell(clean(string(answer)), "⬛", "⬜"), stopAfterDigits())
	chosen := Choices{"cells": "rows", "number": "row"}
	read, err := RowsFromOption(typed, chosen)
	// An answer is known to be one row, so it may mix alphabets, as "#0#11" and "1.111" do.
	inMarks, onesAndDots := respell(typed, "1", "0"), strings.Trim(strings.TrimSpace(typed), "1.") == ""
	if (len(read.Rows) != 1 || err != nil || onesAndDots) && strings.Trim(inMarks, "#.…,; \t\n") == "" {
		read, err = RowsFromOption(inMarks, chosen)
	}
	if err != nil {
		return engine.Row{}, err
	}
	var cells strings.Builder
	for _, row := range read.Rows {
		cells.WriteString(row.String())
	}
	switch {
	case len(read.Rows) != 1 && cells.Len() != grouped:
		return engine.Row{}, mistake.New("the answer is one row, with dots for its blank cells, but this is %d rows",
			len(read.Rows))
	case cells.Len() > maxWidth:
		return engine.Row{}, mistake.New("the answer may have at most %d cells, not %d", maxWidth, cells.Len())
	}
	return engine.ParseRow(cells.String())
}

var (
	firstLineLabel = lazy.MustCompile(`(?i)(\bline 1\b ?[:=]?)`)
	// In an answer that is a row, "ooo" is no run of initials.
	rowWord      = task.Words(`\d+|[bgv]|blinking|gliding|vanishing|other|black|white|large|square`)
	shortVerdict = lazy.MustCompile(`(?i)\b(?:b(link)|g(lid)|v(anish))(e?[sdr]?)\b`)
)

// syntax shortens "glides" or "blinker" to its initial. It leaves a closing full stop, which may be a blank cell.
func syntax() task.Syntax {
	return task.Syntax{
		Strip: func(answer string) string {
			return task.WithoutFillers(text.Blank(text.Blank(answer, firstLineLabel()), shortVerdict()))
		},
		Word:   task.Words(`(?:[\dbgvo]|blinking|gliding|vanishing|other)+|black|white|large|square`),
		IsData: looksLikeRows,
	}
}
