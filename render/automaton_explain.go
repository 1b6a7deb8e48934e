package render

import (
	"image"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/words"
)

// undecidedDepth is enough lines to show how an undecided row develops.
const undecidedDepth = 150

// explanationDepth is enough lines to show the parts moving apart.
func explanationDepth(e automaton.Explanation) int {
	switch {
	case e.Undecided():
		return min(e.Result.Line, undecidedDepth)
	case len(e.Parts) <= 1:
		return e.Result.Line + 2
	}
	after := max(24, e.Apart/2)
	for _, part := range e.Parts {
		after = max(after, 2*part.Period)
	}
	return e.Apart + after
}

func explanationDetail(e automaton.Explanation) string {
	switch {
	case e.Undecided():
		return "no proof that it comes apart; this is how it begins"
	case e.Spreads():
		return "they part on line " + english.Number(e.Apart) + ", so it never repeats"
	case e.Result.Verdict == automaton.Other:
		return "they part on line " + english.Number(e.Apart)
	default:
		return words.AutomatonEvidence(e.Result)
	}
}

func (run AutomatonRun) parts() []automaton.Part {
	if run.Explanation == nil {
		return nil
	}
	return run.Explanation.Parts
}

// partColour leaves out yellow, which is faint on white and marks lines.
func partColour(i int) rgb { return accent(i % 6) }

// paintParts paints a row in ink until it has come apart, and from there each part in its colour.
func paintParts(c *canvas, d *diagram, e automaton.Explanation) {
	if len(e.Parts) == 0 || e.Apart > len(d.lines) {
		d.paint(c, 1, d.lines, ink)
		return
	}
	d.paint(c, 1, d.lines[:e.Apart-1], ink)
	for i, part := range e.Parts {
		d.paint(c, e.Apart, partLines(d, e.Apart, part), partColour(i))
	}
}

// partLines runs a part from line apart to the foot of the diagram, unless it is too far off to show.
func partLines(d *diagram, apart int, part automaton.Part) []automaton.Line {
	depth := len(d.lines) - apart + 1
	if reach := depth * d.rule.Radius(); depth < 1 || part.Start.Left-reach >= d.right() ||
		part.Start.Right()+reach <= d.left {
		return nil
	}
	lines := []automaton.Line{part.Start}
	for len(lines) < depth {
		lines = append(lines, d.rule.Next(lines[len(lines)-1]))
	}
	return lines
}

// The measures of a legend.
const (
	legendParts = 8
	legendPitch = 38
	legendBadge = 30
)

// hasLegend reports whether the parts are few enough to name, and within the diagram.
func (run AutomatonRun) hasLegend(d *diagram) bool {
	count := len(run.parts())
	return 0 < count && count <= legendParts && run.Explanation.Apart <= len(d.lines)
}

func (run AutomatonRun) legendHeight(d *diagram) int {
	if !run.hasLegend(d) {
		return 0
	}
	return legendPitch*(1+len(run.parts())) + 8
}

// legend letters each part where it leaves the diagram, and names it below.
func (run AutomatonRun) legend(c *canvas, d *diagram) {
	if !run.hasLegend(d) {
		return
	}
	badge := func(i, x, y int) {
		c.fill(image.Rect(x, y, x+legendBadge, y+legendBadge), partColour(i))
		c.text(string(rune('A'+i)), float64(x+legendBadge/2), float64(y+legendBadge/2),
			style{face: bold, size: smallText, colour: partColour(i).lettering(), align: alignCentre})
	}
	top, free, parts := d.grid.bounds().Max.Y+6, 0, run.parts()
	for i, part := range parts {
		if lines := partLines(d, run.Explanation.Apart, part); lines != nil {
			if last := lines[len(lines)-1]; last.Left < d.right() && last.Right() > d.left {
				cells := d.cells(1, last.Left, last.Right())
				x := max(free, (cells.Min.X+cells.Max.X-legendBadge)/2)
				x = min(x, pageWidth-(len(parts)-i)*(legendBadge+2))
				badge(i, x, top)
				free = x + legendBadge + 2
			}
		}

		y := top + legendPitch*(i+1) + 10
		badge(i, margin, y)
		name, middle := english.Capital(words.AutomatonObject(part.Period, part.Shift)), float64(y+legendBadge/2)
		c.text(name, margin+legendPitch+4, middle, style{})
		shape := style{face: mono, size: smallText, colour: faintInk, align: alignRight}
		room := pageWidth - 2*(margin+legendPitch) - c.textWidth(name, style{})
		if c.textWidth(part.Shape.String(), shape) <= room {
			c.text(part.Shape.String(), pageWidth-margin, middle, shape)
		}
	}
}
