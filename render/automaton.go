package render

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/words"
)

// An AutomatonRun is a row with what became of it.
type AutomatonRun struct {
	Number int // the row's place among those read, from 1
	Row    automaton.Row
	Result automaton.Result
	// Explanation, if set, is drawn in place of the result: each object in its own colour.
	Explanation *automaton.Explanation
}

// MaxAutomatonRuns is the most rows that one picture shows.
const MaxAutomatonRuns = 24

// Automaton draws one run large, or a sheet of panels, out of total rows.
func Automaton(rule automaton.Rule, runs []AutomatonRun, total int) Picture {
	if len(runs) == 1 {
		return automatonPage(rule, runs[0], total)
	}
	return automatonSheet(rule, runs[:min(len(runs), MaxAutomatonRuns)], total)
}

const footnoteHeight = 34

func automatonPage(rule automaton.Rule, run AutomatonRun, total int) Picture {
	const fewestLines, maxSide, maxHeight = 10, 32, 900
	depth := run.depth(fewestLines)
	left := margin/2 + numberWidth(depth)
	d := newDiagram(rule, run.Row, depth, image.Pt(pageWidth-margin-left, maxHeight), maxSide)
	d.grid.origin = image.Pt(left, headingHeight+8)

	notes := slices.Concat(ruleNote(rule), d.notes)
	if total > 1 {
		notes = slices.Insert(notes, 0, fmt.Sprintf("row %s of %s", english.Number(run.Number), english.Number(total)))
	}
	note := english.Capital(strings.Join(notes, " · "))
	bottom := d.grid.bounds().Max.Y + run.legendHeight(d)
	if note != "" {
		bottom += footnoteHeight
	}

	c := newCanvas(pageWidth, bottom+margin)
	title, detail := run.Result.Verdict.String(), words.AutomatonEvidence(run.Result)
	account := english.Sentence(title + ": " + detail)
	if e := run.Explanation; e != nil {
		title, detail = words.AutomatonOutcome(*e), explanationDetail(*e)
		account = words.AutomatonExplanation(*e)
	}
	c.heading(english.Capital(title), english.Capital(detail))
	run.draw(c, d)
	run.legend(c, d)
	c.footnote(note)
	alt := fmt.Sprintf("The row %s on squared paper, with %s running down. %s %s",
		english.Shorten(run.Row.String(), 60), english.Count(len(d.lines), "line"), account, english.Sentence(note))
	return c.picture(english.Shorten(strings.TrimSpace(alt), maxAutomatonAlt))
}

// maxAutomatonAlt is what Discord allows.
const maxAutomatonAlt = 1024

func ruleNote(rule automaton.Rule) []string {
	if rule.IsMillen() {
		return nil
	}
	return []string{"rule " + english.Shorten(rule.String(), 28)}
}

// footnote sets a line at the foot of a picture.
func (c *canvas) footnote(note string) {
	s := style{size: smallText, colour: faintInk}
	c.text(c.shorten(note, float64(c.Width()-2*margin), s), margin, float64(c.Height()-margin-4), s)
}

// depth is how many lines to draw: a few past the verdict, which show how the row goes on.
func (run AutomatonRun) depth(fewest int) int {
	if e := run.Explanation; e != nil {
		return max(fewest, explanationDepth(*e))
	}
	if run.Result.Verdict == automaton.Other {
		return run.Result.Line
	}
	return max(fewest, run.Result.Line+min(2+run.Result.Period, 8))
}

// marked returns the lines that show the verdict, if the diagram has them.
func (run AutomatonRun) marked(d *diagram) (lines []int) {
	result := run.Result
	if run.Explanation != nil {
		result = run.Explanation.Result
	}
	switch {
	case len(run.parts()) > 1:
		lines = []int{run.Explanation.Apart}
	case result.Period > 0:
		lines = []int{result.Line - result.Period, result.Line}
	case result.Verdict == automaton.Vanishing:
		lines = []int{result.Line}
	}
	return slices.DeleteFunc(lines, func(n int) bool { return n > len(d.lines) })
}

func (run AutomatonRun) draw(c *canvas, d *diagram) {
	marked := run.marked(d)
	d.blank(c, marked...)
	if run.Explanation != nil {
		paintParts(c, d, *run.Explanation)
	} else {
		decided := min(run.Result.Line, len(d.lines))
		d.paint(c, decided+1, d.lines[decided:], white.towards(faintInk, 0.4))
		d.paint(c, 1, d.lines[:decided], ink)
		for _, n := range marked {
			d.paint(c, n, d.lines[n-1:n], blue)
		}
	}
	d.finish(c)
	d.number(c, marked...)
}
