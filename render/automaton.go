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

	title, detail := run.Result.Verdict.String(), words.AutomatonEvidence(run.Result)
	summary := english.Sentence(title + ": " + detail)
	if e := run.Explanation; e != nil {
		title, detail = words.AutomatonSummary(*e), explanationDetail(*e)
		summary = words.AutomatonExplanation(*e)
	}
	c := newPage(english.Capital(title), english.Capital(detail), bottom+margin)
	run.draw(c, d)
	run.legend(c, d)
	c.footnote(note)
	return c.picture(fmt.Sprintf("The row %s on squared paper, with %s running down.",
		english.Shorten(run.Row.String(), 60), english.Count(len(d.lines), "line")), summary, english.Sentence(note))
}

func ruleNote(rule automaton.Rule) (notes []string) {
	if !rule.IsMillen() {
		notes = append(notes, "rule "+english.Shorten(rule.String(), 28))
	}
	if rule.IsRing() {
		notes = append(notes, "on a ring")
	}
	return notes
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

// The measures of a sheet.
const (
	sheetColumns  = 2
	panelWidth    = (pageWidth - margin) / sheetColumns
	panelDiagram  = 230
	panelMaxSide  = 20
	panelSpacing  = 24
	panelMinLines = 8
	// panelOtherLines is the depth for the verdict "other": few lines, so that the cells stay large.
	panelOtherLines = 38
)

// A panel is a small diagram under a caption of two lines.
type panel struct {
	title, detail string
	diagram       *diagram
	draw          func(*canvas, *diagram)
}

func newPanelDiagram(rule automaton.Rule, row automaton.Row, depth int) *diagram {
	size := image.Pt(panelWidth-margin-numberWidth(max(depth, 10)), panelDiagram)
	return newDiagram(rule, row, depth, size, panelMaxSide)
}

func (p panel) captionHeight() int {
	if p.detail == "" {
		return 48
	}
	return 76
}

// panelSheet sets panels side by side, with room left above and below.
func panelSheet(title, detail string, panels []panel, top, below int) *canvas {
	corners := make([]image.Point, 0, len(panels))
	for line := range slices.Chunk(panels, sheetColumns) {
		tallest := 0
		for column, p := range line {
			corners = append(corners, image.Pt(margin+column*panelWidth, top))
			tallest = max(tallest, p.captionHeight()+p.diagram.grid.bounds().Dy()+footnoteHeight*len(p.diagram.notes))
		}
		top += tallest + panelSpacing
	}

	c := newPage(title, detail, top+below)
	for i, p := range panels {
		const width = panelWidth - margin
		corner, d := corners[i], p.diagram
		x, y := float64(corner.X), float64(corner.Y)
		c.fill(image.Rect(0, 0, width, 2).Add(corner), ruling)
		c.textWithin(width, p.title, x, y+24, style{face: bold})
		c.textWithin(width, p.detail, x, y+52, faint(alignLeft))
		d.grid.origin = corner.Add(image.Pt(width-d.grid.bounds().Dx(), p.captionHeight()))
		p.draw(c, d)
		for j, note := range d.notes {
			y := d.grid.bounds().Max.Y + footnoteHeight*j + 22
			c.textWithin(width, english.Capital(note), x, float64(y), faint(alignLeft))
		}
	}
	return c
}

func (run AutomatonRun) panelDiagram(rule automaton.Rule) *diagram {
	depth := run.depth(panelMinLines)
	if run.Result.Verdict != automaton.Other || run.Explanation != nil || depth <= panelOtherLines {
		return newPanelDiagram(rule, run.Row, depth)
	}
	d := newPanelDiagram(rule, run.Row, panelOtherLines)
	d.notes = append(d.notes, "cropped to "+english.Count(panelOtherLines, "line"))
	return d
}

func automatonSheet(rule automaton.Rule, runs []AutomatonRun, total int) Picture {
	var (
		panels   []panel
		captions []string
		counts   [4]int
	)
	for _, run := range runs {
		detail := words.AutomatonGist(run.Result)
		if run.Explanation != nil {
			detail = words.AutomatonSummary(*run.Explanation)
		}
		title := english.Number(run.Number) + ". " + english.Capital(run.Result.Verdict.String())
		panels = append(panels, panel{title, english.Capital(detail), run.panelDiagram(rule), run.draw})
		captions = append(captions, title+", "+detail+".")
		counts[run.Result.Verdict]++
	}
	title := english.Count(total, "row")
	if last := len(runs) - 1; 0 <= last && len(runs) < total {
		title = fmt.Sprintf("%d of %s", len(runs), title)
		if from, to := runs[0].Number, runs[last].Number; to-from == last {
			title = fmt.Sprintf("Rows %s to %s of %s", english.Number(from), english.Number(to), english.Number(total))
		}
	}
	detail := strings.Join(append([]string{words.AutomatonTotals(counts)}, ruleNote(rule)...), " · ")
	c := panelSheet(title, detail, panels, headingHeight, 0)
	return c.picture(title+", each running down squared paper.", strings.Join(captions, " "))
}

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

// paintParts paints a row in ink until it has come apart, and from there each part in its colour.
func paintParts(c *canvas, d *diagram, e automaton.Explanation) {
	if len(e.Parts) == 0 || e.Apart > len(d.lines) {
		d.paint(c, 1, d.lines, ink)
		return
	}
	d.paint(c, 1, d.lines[:e.Apart-1], ink)
	for i, part := range e.Parts {
		d.paint(c, e.Apart, partLines(d, e.Apart, part), accent(i))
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
		c.fill(image.Rect(x, y, x+legendBadge, y+legendBadge), accent(i))
		c.text(string(rune('A'+i)), float64(x+legendBadge/2), float64(y+legendBadge/2),
			centred(smallText, accent(i).lettering()))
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
		room := pageWidth - 2*(margin+legendPitch) - style{}.width(name)
		if shape.width(part.Shape.String()) <= room {
			c.text(part.Shape.String(), pageWidth-margin, middle, shape)
		}
	}
}
