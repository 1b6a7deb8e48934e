package render

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
)

// A diagram is the lines of one row, running down squared paper.
type diagram struct {
	rule  automaton.Rule
	lines []automaton.Line // lines[0] is line 1
	left  int              // the place of the first column
	zoom  int              // how many cells, across and down, share a square of the grid
	grid  grid
	notes []string // what was left out or scaled down
}

const (
	// diagramWords bounds the memory and the time of one diagram, in words of 64 cells.
	diagramWords = 1 << 19
	// diagramBorder is how many blank columns at least lie on each side.
	diagramBorder = 2
)

// newDiagram lays out a row's first depth lines, as large as fits. The grid is
// as wide as size, unless a ring is narrower, and at the origin until it is moved.
func newDiagram(rule automaton.Rule, row automaton.Row, depth int, size image.Point, maxSide int) *diagram {
	d := &diagram{rule: rule}
	start, ring, border := rule.FirstLine(row), rule.RingFor(row), diagramBorder
	left, right := start.Left, start.Right()
	if rule.IsRing() {
		border = 0
		if ring <= size.X/4 {
			left, right = 0, ring
		}
	}

	// A long row is unreadable when scaled, so only its left end is run: far cells cannot affect that.
	cropped := start.Shape.Width() > max(size.X/2, 2*depth)
	if cropped {
		right = left + max(size.X/4-2*diagramBorder, min(depth*size.X/size.Y, 2*depth))
	}
	if cropped && !rule.IsRing() {
		row = row.Slice(0, min(row.Width(), right+rule.Radius()*depth+size.X))
	}
	spent := 0
	for n, line := range rule.Lines(row) {
		d.lines = append(d.lines, line)
		if !cropped && line.Shape.Width() > 0 {
			left, right = min(left, line.Left), max(right, line.Right())
		}
		spent += 4 + line.Shape.Width()/64
		if n >= depth || spent > diagramWords {
			break
		}
	}

	if rule.IsRing() && right-left > max(size.X, 2*depth) { // A long ring is cropped too, around its row.
		left = (start.Left + start.Right() - size.X/4) / 2
		right = left + size.X/4
	}

	columns, rows := max(1, right-left+2*border), len(d.lines)
	d.zoom = max(1, (columns-1)/size.X+1, (rows-1)/size.Y+1)
	side := max(1, min(maxSide, size.X/columns, size.Y/rows))
	d.grid = grid{columns: size.X / side, rows: (rows-1)/d.zoom + 1, side: side}
	d.left = left - border
	if !cropped {
		d.left -= (d.grid.columns*d.zoom - columns) / 2
	}
	shown, whole := min(d.right(), start.Right())-start.Left, start.Shape.Width()
	if rule.IsRing() { // The paper ends where the ring does.
		d.grid.columns = min(d.grid.columns, (ring-1)/d.zoom+1)
		d.left = max(0, min(d.left, ring-d.grid.columns*d.zoom))
		shown, whole = d.grid.columns*d.zoom, ring
		cropped = shown < whole
	}
	if cropped {
		d.notes = append(d.notes, fmt.Sprintf("cropped to %s of %s",
			english.Number(shown), english.Count(whole, "cell")))
	}
	if rows < depth {
		d.notes = append(d.notes, "cropped to "+english.Count(rows, "line"))
	}
	if d.zoom > 1 {
		d.notes = append(d.notes, fmt.Sprintf("scaled 1:%d", d.zoom))
	}
	return d
}

// right returns the place just past the last column.
func (d *diagram) right() int { return d.left + d.grid.columns*d.zoom }

// cells returns where the places from up to to lie on line n.
func (d *diagram) cells(n, from, to int) image.Rectangle {
	row := (n - 1) / d.zoom
	return d.grid.cell((from-d.left)/d.zoom, row).Union(d.grid.cell((to-1-d.left)/d.zoom, row))
}

// band returns where line n lies.
func (d *diagram) band(n int) image.Rectangle { return d.cells(n, d.left, d.right()) }

// paint fills the cells of some lines, of which the first is line n.
func (d *diagram) paint(c *canvas, n int, lines []automaton.Line, colour rgb) {
	if d.zoom > 1 {
		d.shade(c, n, lines, colour)
		return
	}
	for i, line := range lines {
		for x, end := max(line.Left, d.left), min(line.Right(), d.right()); x < end; x++ {
			from := x
			for x < end && line.Filled(x) {
				x++
			}
			if x > from {
				c.fill(d.cells(n+i, from, x), colour)
			}
		}
	}
}

// shade is paint for a scaled diagram: the more cells of a pixel are filled, the deeper its colour.
func (d *diagram) shade(c *canvas, n int, lines []automaton.Line, colour rgb) {
	const palest, shades = 0.4, 12 // Even one cell must show, and few shades keep the file small.
	filled := make([]int, d.grid.columns)
	for i, line := range lines {
		for x, end := max(line.Left, d.left), min(line.Right(), d.right()); x < end; x++ {
			if line.Filled(x) {
				filled[(x-d.left)/d.zoom]++
			}
		}
		if (n+i)%d.zoom != 0 && i < len(lines)-1 {
			continue
		}
		for column, count := range filled {
			if count > 0 {
				share := math.Ceil(shades*float64(count)/float64(d.zoom*d.zoom)) / shades
				c.fill(d.grid.cell(column, (n+i-1)/d.zoom), white.towards(colour, palest+(1-palest)*share))
			}
		}
		clear(filled)
	}
}

// highlight is the colour of a marker pen on white paper.
func highlight() rgb { return white.towards(yellow, 0.6) }

// blank lays down white paper, with the marked lines highlighted.
func (d *diagram) blank(c *canvas, marked ...int) {
	c.fill(d.grid.bounds(), white)
	for _, n := range marked {
		c.fill(d.band(n), highlight())
	}
}

// finish draws the grid, over the cells so that they can be counted.
func (d *diagram) finish(c *canvas) {
	c.rule(d.grid)
	bounds := d.grid.bounds()
	c.frame(image.Rectangle{bounds.Min.Sub(image.Pt(1, 1)), bounds.Max.Add(image.Pt(1, 1))}, 1, ruling)
}

// number writes line numbers in the left margin: up to two marked lines, each
// with a pointer, and as many round numbers as there is room for.
func (d *diagram) number(c *canvas, marked ...int) {
	const pitch, pointer = smallText + 2, 9
	edge := float64(d.grid.origin.X - 2)
	height := func(n int) float64 {
		_, y := d.grid.centre(0, (n-1)/d.zoom)
		return y
	}

	var taken []float64
	for i, n := range marked {
		y := height(n)
		c.SetColor(vermilion)
		c.MoveTo(edge, y)
		c.LineTo(edge-pointer, y-6)
		c.LineTo(edge-pointer, y+6)
		c.Fill()
		if i == 0 && len(marked) == 2 { // Of two close numbers, the upper moves up as far as it can.
			y = max(min(y, height(marked[1])-pitch), min(y, float64(d.grid.origin.Y)))
		} else if i == 1 {
			y = max(y, taken[0]+pitch)
		}
		c.text(english.Number(n), edge-pointer-3, y, style{face: bold, size: smallText, align: alignRight})
		taken = append(taken, y)
	}

	step := roundStep(func(step int) bool { return step*d.grid.side >= min(step, 2)*d.zoom*pitch })
	for n := 1; n <= len(d.lines); n += step - n%step {
		y := height(n)
		if !slices.ContainsFunc(taken, func(other float64) bool { return math.Abs(y-other) < pitch }) {
			c.text(english.Number(n), edge-pointer-3, y, faint(alignRight))
			taken = append(taken, y)
		}
	}
}

// numberWidth is the room that number needs for lines up to depth.
func numberWidth(depth int) int { return 14 + 11*len(english.Number(depth)) }
