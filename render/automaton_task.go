package render

import (
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/words"
)

// An AutomatonQuestion is a row with its first Given lines, on paper with room for Depth.
type AutomatonQuestion struct {
	Row          automaton.Row
	Given, Depth int
}

// AutomatonQuiz draws numbered rows to classify, above the rule.
func AutomatonQuiz(title, detail string, questions []AutomatonQuestion) Picture {
	const maxSide = 24
	var panels []panel
	alt := []string{title, detail + "."}
	for i, q := range questions {
		// Only the given lines are laid out, so that their place on the paper tells nothing of the rest.
		d := newDiagram(automaton.Rule{}, q.Row, q.Given, image.Pt(panelWidth-margin, panelDiagram), maxSide)
		alt = append(alt, fmt.Sprintf("Row %d is %s, drawn to line %d.", i+1, q.Row, q.Given))
		d.lines = append(d.lines, make([]automaton.Line, q.Depth-q.Given)...)
		d.grid.rows = q.Depth
		panels = append(panels, panel{title: "Row " + strconv.Itoa(i+1), diagram: d, draw: func(c *canvas, d *diagram) {
			d.blank(c)
			d.paint(c, 1, d.lines, ink)
			paintCells(c, d.grid, q.Given, strings.Repeat("?", d.grid.columns))
			d.finish(c)
		}})
	}
	return panelSheet(title, detail, panels, headingHeight, ruleLegendHeight).withRuleAtFoot().picture(alt...)
}

// An AutomatonStrip is one line of a picture, in # and . and ? for a cell not known.
type AutomatonStrip struct {
	Label, Cells string
	// Goal sets the strip apart, with a cross where it differs from the one above.
	Goal bool
}

// AutomatonStrips draws lines of equal width, one below the other, above the rule.
func AutomatonStrips(title, detail string, strips []AutomatonStrip) Picture {
	const maxSide, labelSize, goalGap = 32, smallText, 14
	left := margin + 11*len(strips[len(strips)-1].Label) + 4
	columns := len(strips[0].Cells)
	side := max(1, min(maxSide, (pageWidth-margin-left)/columns))
	c := newPage(title, detail, headingHeight+len(strips)*side+2*margin+goalGap+ruleLegendHeight)

	alt := []string{title, detail + "."}
	for i, strip := range strips {
		g := grid{image.Pt(left, headingHeight+margin/2+i*side), columns, 1, side}
		if strip.Goal {
			g.origin.Y += goalGap
		}
		paintCells(c, g, 0, strip.Cells)
		for column := range columns {
			if strip.Goal && strip.Cells[column] != strips[i-1].Cells[column] {
				cross(c, g.cell(column, 0))
			}
		}
		c.rule(g)
		if _, y := g.centre(0, 0); side >= labelSize || i == 0 || i == len(strips)-1 {
			c.text(strip.Label, float64(left-8), y, style{size: labelSize, colour: faintInk, align: alignRight})
		}
		alt = append(alt, fmt.Sprintf("Line %s: %s", strip.Label, strip.Cells))
	}
	return c.withRuleAtFoot().picture(alt...)
}

func cross(c *canvas, cell image.Rectangle) {
	inner, pen := cell.Inset(cell.Dx()/5), max(2, float64(cell.Dx())/7)
	c.line(float64(inner.Min.X), float64(inner.Min.Y), float64(inner.Max.X), float64(inner.Max.Y), pen, vermilion)
	c.line(float64(inner.Min.X), float64(inner.Max.Y), float64(inner.Max.X), float64(inner.Min.Y), pen, vermilion)
}

// AutomatonExample draws a row up to its verdict under another heading, above the rule.
func AutomatonExample(title, detail string, row automaton.Row) Picture {
	const maxSide, maxHeight = 28, 500
	run := AutomatonRun{Row: row, Result: automaton.Classify(row)}
	left := margin + numberWidth(run.Result.Line)
	d := newDiagram(automaton.Rule{}, row, run.Result.Line, image.Pt(pageWidth-margin-left, maxHeight), maxSide)
	d.grid.origin = image.Pt(left, headingHeight+8)
	c := newPage(title, detail, d.grid.bounds().Max.Y+margin+ruleLegendHeight)
	run.draw(c, d)
	return c.withRuleAtFoot().picture(
		fmt.Sprintf("%s. %s %s, whose %s.", title, detail, row, words.AutomatonEvidence(run.Result)))
}

// An AutomatonPaper is equally long lines of cells, in # and . and ? for a cell not known.
// Such a cell that has been worked out is + if filled and - if blank.
type AutomatonPaper struct {
	Lines []string
	// Numbers are written above columns.
	Numbers map[int]int
	// Crosses mark cells, each by its column and its line, both from 0.
	Crosses []image.Point
	// Shaded, if set, is the number of a line whose blank cells are highlighted.
	Shaded int
}

// AutomatonPapers draws papers one below the other, each as large as fits, and perhaps the rule under them.
func AutomatonPapers(title, detail string, withRule bool, papers ...AutomatonPaper) Picture {
	const maxSide, numbersHeight = 48, 30
	grids, top := make([]grid, len(papers)), headingHeight
	for i, paper := range papers {
		if paper.Numbers != nil {
			top += numbersHeight
		}
		columns := len(paper.Lines[0])
		side := max(1, min(maxSide, (pageWidth-2*margin)/columns))
		grids[i] = grid{image.Pt((pageWidth-side*columns)/2, top), columns, len(paper.Lines), side}
		top = grids[i].bounds().Max.Y + margin
	}
	if withRule {
		top += ruleLegendHeight
	}
	c := newPage(title, detail, top)

	alt := []string{english.Sentence(title), english.Sentence(detail)}
	for i, paper := range papers {
		g := grids[i]
		for row, cells := range paper.Lines {
			if row+1 == paper.Shaded {
				c.fill(g.cell(0, row).Union(g.cell(len(cells)-1, row)), highlight())
				cells = strings.ReplaceAll(cells, ".", " ")
			}
			paintCells(c, g, row, cells)
		}
		c.rule(g)
		above := float64(g.origin.Y - numbersHeight/2)
		for column, number := range paper.Numbers {
			x, _ := g.centre(column, 0)
			c.text(strconv.Itoa(number), x, above, centred(smallText+2, blue))
		}
		for _, at := range paper.Crosses {
			cross(c, g.cell(at.X, at.Y))
		}
		alt = append(alt, strings.Join(paper.Lines, " / "))
	}
	if withRule {
		c.withRuleAtFoot()
	}
	return c.picture(alt...)
}

// ruleLegendHeight is the room that ruleLegend takes.
const ruleLegendHeight = 190

// ruleLegend shows the puzzle's rule by three examples: five cells, and the one below their middle.
func ruleLegend(c *canvas, top int) {
	const side, width = 32, (pageWidth - 2*margin) / 3
	for i, example := range [...]struct{ five, below, when, then string }{
		{"#..#.", "#", "Blank, with 2 or 3", "fills"},
		{"#####", "#", "Filled, with 2 or 4", "stays"},
		{"#.###", ".", "Anything else", "is blank"},
	} {
		middle := margin + i*width + width/2
		above := grid{image.Pt(middle-5*side/2, top+46), 5, 1, side}
		below := grid{above.cell(2, 1).Min.Add(image.Pt(0, 6)), 1, 1, side}
		paintCells(c, above, 0, example.five)
		paintCells(c, below, 0, example.below)
		c.rule(above)
		c.frame(above.cell(2, 0).Inset(-1), 3, orange)
		c.frame(below.bounds().Inset(-1), 3, orange)

		c.text(example.when, float64(middle), float64(top+24), style{size: smallText + 2, align: alignCentre})
		c.text(example.then, float64(middle+side/2+10), float64(below.origin.Y+side/2+2),
			style{face: bold, size: smallText + 2})
	}
	c.text("Count the filled neighbours: two on each side, not the cell itself", pageWidth/2, float64(top+146),
		faint(alignCentre))
}

// withRuleAtFoot draws the legend at the foot of a picture, under a line.
func (c *canvas) withRuleAtFoot() *canvas {
	top := c.Height() - ruleLegendHeight
	c.fill(image.Rect(margin, top, pageWidth-margin, top+2), ruling)
	ruleLegend(c, top+10)
	return c
}

// paintCells paints one row of a grid from # and . and ?, which is a cell not known.
// Such a cell that has been worked out is + or -.
func paintCells(c *canvas, g grid, row int, cells string) {
	for column, cell := range cells {
		switch area := g.cell(column, row); cell {
		case ' ': // bare paper
		case '#':
			c.fill(area, ink)
		case '.':
			c.fill(area, white)
		case '+':
			c.fill(area, ink)
			c.frame(area, g.side/8, highlight())
		case '-':
			c.fill(area, white)
			c.frame(area, g.side/8, highlight())
		default:
			c.fill(area, highlight())
			if x, y := g.centre(column, row); g.side >= 12 {
				c.text("?", x+1, y+1, centred(float64(g.side)*0.8, vermilion))
			}
		}
	}
}

// AutomatonRule explains the puzzle: its rule, and a row for each verdict.
func AutomatonRule() Picture {
	var panels []panel
	for _, example := range [...]struct {
		row, meaning string
		lines        int
	}{
		{"##.##", "Comes back in the same place", 9},
		{"#.#.#.##", "Comes back in another place", 9},
		{"########", "Leaves a blank line", 9},
		{"###.#....##....#.###", "None of these by line 100", 20},
	} {
		run := AutomatonRun{Row: automaton.MustParseRow(example.row)}
		run.Result = automaton.Classify(run.Row)
		diagram := newPanelDiagram(automaton.Rule{}, run.Row, example.lines)
		panels = append(panels, panel{english.Capital(run.Result.Verdict.String()), example.meaning, diagram, run.draw})
	}
	c := panelSheet("One-dimensional Life", "Each line follows from the one above", panels,
		headingHeight+ruleLegendHeight-20, 0)
	ruleLegend(c, headingHeight-4)
	return c.picture("The rule, by three examples. " + words.AutomatonRule +
		" Below, four rows run down squared paper: one blinks in place, one glides, " +
		"one vanishes and one does none of these.")
}
