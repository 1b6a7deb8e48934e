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
	c := panelSheet(panels, headingHeight, ruleKeyHeight)
	c.heading(title, detail)
	ruleKeyAtFoot(c)
	return c.picture(english.Shorten(strings.Join(alt, " "), maxAutomatonAlt))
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
	c := newCanvas(pageWidth, headingHeight+len(strips)*side+2*margin+goalGap+ruleKeyHeight)
	c.heading(title, detail)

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
	ruleKeyAtFoot(c)
	return c.picture(english.Shorten(strings.Join(alt, " "), maxAutomatonAlt))
}

func cross(c *canvas, cell image.Rectangle) {
	inner := cell.Inset(cell.Dx() / 5)
	c.SetColor(vermilion)
	c.SetLineWidth(max(2, float64(cell.Dx())/7))
	c.DrawLine(float64(inner.Min.X), float64(inner.Min.Y), float64(inner.Max.X), float64(inner.Max.Y))
	c.DrawLine(float64(inner.Min.X), float64(inner.Max.Y), float64(inner.Max.X), float64(inner.Min.Y))
	c.Stroke()
}

// AutomatonExample draws a row up to its verdict under another heading, above the rule.
func AutomatonExample(title, detail string, row automaton.Row) Picture {
	const maxSide, maxHeight = 28, 500
	run := AutomatonRun{Row: row, Result: automaton.Classify(row)}
	left := margin + numberWidth(run.Result.Line)
	d := newDiagram(automaton.Rule{}, row, run.Result.Line, image.Pt(pageWidth-margin-left, maxHeight), maxSide)
	d.grid.origin = image.Pt(left, headingHeight+8)
	c := newCanvas(pageWidth, d.grid.bounds().Max.Y+margin+ruleKeyHeight)
	c.heading(title, detail)
	run.draw(c, d)
	ruleKeyAtFoot(c)
	return c.picture(fmt.Sprintf("%s. %s %s, whose %s.", title, detail, row, words.AutomatonEvidence(run.Result)))
}
