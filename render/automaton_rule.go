package render

import (
	"image"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/words"
)

// ruleKeyHeight is the room that ruleKey takes.
const ruleKeyHeight = 190

// ruleKey shows the puzzle's rule by three examples: five cells, and the one below their middle.
func ruleKey(c *canvas, top int) {
	const side, width = 32, (pageWidth - 2*margin) / 3
	for i, example := range [...]struct{ five, when, then string }{
		{"#..#.", "Blank, with 2 or 3", "fills"},
		{"#####", "Filled, with 2 or 4", "stays"},
		{"#.###", "Anything else", "is blank"},
	} {
		middle := margin + i*width + width/2
		above := grid{image.Pt(middle-5*side/2, top+46), 5, 1, side}
		below := grid{above.cell(2, 1).Min.Add(image.Pt(0, 6)), 1, 1, side}
		row := automaton.MustParseRow(example.five)
		result := "."
		if (automaton.Rule{}).Next(row.Line()).Filled(2) {
			result = "#"
		}
		paintCells(c, above, 0, example.five)
		paintCells(c, below, 0, result)
		c.rule(above)
		c.frame(above.cell(2, 0).Inset(-1), 3, orange)
		c.frame(below.bounds().Inset(-1), 3, orange)

		c.text(example.when, float64(middle), float64(top+24), style{size: smallText + 2, align: alignCentre})
		c.text(example.then, float64(middle+side/2+10), float64(below.origin.Y+side/2+2), style{
			face: bold, size: smallText + 2,
		})
	}
	c.text("Count the filled neighbours: two on each side, not the cell itself", pageWidth/2, float64(top+146),
		style{size: smallText, colour: faintInk, align: alignCentre})
}

// ruleKeyAtFoot rules off the foot of a picture and sets the key there.
func ruleKeyAtFoot(c *canvas) {
	top := c.Height() - ruleKeyHeight
	c.fill(image.Rect(margin, top, pageWidth-margin, top+2), ruling)
	ruleKey(c, top+10)
}

// paintCells paints one row of a grid from # and . and ?, which is a cell not known.
// Such a cell that has been worked out is + or -.
func paintCells(c *canvas, g grid, row int, cells string) {
	for column, cell := range cells {
		switch cell {
		case '#':
			c.fill(g.cell(column, row), ink)
		case ' ': // bare paper
		case '.':
			c.fill(g.cell(column, row), white)
		case '+':
			c.fill(g.cell(column, row), highlight())
			c.fill(g.cell(column, row).Inset(g.side/8), ink)
		case '-':
			c.fill(g.cell(column, row), highlight())
			c.fill(g.cell(column, row).Inset(g.side/8), white)
		default:
			c.fill(g.cell(column, row), highlight())
			if x, y := g.centre(column, row); g.side >= 12 {
				c.text("?", x+1, y+1, style{
					face: bold, size: float64(g.side) * 0.8, colour: vermilion, align: alignCentre,
				})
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
	c := panelSheet(panels, headingHeight+ruleKeyHeight-20, 0)
	c.heading("One-dimensional Life", "Each line follows from the one above")
	ruleKey(c, headingHeight-4)
	return c.picture("The rule, by three examples. " + words.AutomatonRule +
		" Below, four rows run down squared paper: one blinks in place, one glides, " +
		"one vanishes and one does none of these.")
}
