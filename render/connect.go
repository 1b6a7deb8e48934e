package render

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/fogleman/gg"

	"github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/slice"
)

const (
	connectMinCell = 24 // A larger board gets a larger picture, so that two digits stay legible.
	connectMaxCell = 112
)

// Connect draws a solution of connect-the-letters, and marks the pairs left out.
func Connect(s connect.Solution) Picture {
	sketch := ConnectSketch{
		Title:  english.Capital(words.ConnectScore(s)),
		Detail: fmt.Sprintf("A board of %d×%d", s.Board.Width(), s.Board.Height()),
		Rows:   s.Rows(),
		Marked: slice.Map(s.Unjoined(), func(pair connect.Pair) rune { return pair.Letter }),
	}
	if len(sketch.Marked) > 0 {
		sketch.Detail = "More may be possible. Left out: black squares"
		if s.Proven {
			sketch.Detail = "The most possible. Left out: black squares"
		}
	}
	var pairs []connectPair
	for _, pair := range s.Board.Pairs() {
		drawn := connectPair{letter: pair.Letter, label: s.Board.Label(pair.Letter), ends: pair.Ends[:]}
		if i := slices.IndexFunc(s.Lines, func(l connect.Line) bool { return l.Letter == pair.Letter }); i >= 0 {
			drawn.cells = s.Lines[i].Cells
		}
		pairs = append(pairs, drawn)
	}
	return sketch.draw(s.Board.Width(), pairs)
}

// A connectPair is all that is drawn in one colour. Its cells include its ends, unless it has no line.
type connectPair struct {
	letter      rune
	label       string
	ends, cells []connect.Cell
}

// A ConnectSketch is a board in any state, even one that breaks the rules.
type ConnectSketch struct {
	Title, Detail string
	// Rows are equally long. Capitals are ends, and lowercase letters are cells of lines.
	Rows []string
	// Marked letters are set in black squares.
	Marked []rune
	// Lengths, by letter, are written beside the capitals.
	Lengths map[rune]int
	// Head, if set, is the cell from which a player draws on.
	Head *connect.Cell
	// Short leaves room for a board's buttons on a phone's screen.
	Short bool
}

// Draw links every two neighbours that have the same letter.
func (s ConnectSketch) Draw() Picture {
	pairs := make([]connectPair, connect.MaxPairs)
	for y, row := range s.Rows {
		for x, char := range row {
			letter := unicode.ToUpper(char)
			if letter < 'A' || letter > 'Z' {
				continue
			}
			pair, at := &pairs[letter-'A'], connect.Cell{Row: y, Col: x}
			pair.letter, pair.label, pair.cells = letter, string(letter), append(pair.cells, at)
			if char == letter {
				pair.ends = append(pair.ends, at)
			}
		}
	}
	return s.draw(len(s.Rows[0]), pairs)
}

func (s ConnectSketch) draw(columns int, pairs []connectPair) Picture {
	strips := cutIntoStrips(columns, len(s.Rows))
	size := strips.size()
	room := max(pageWidth-2*margin, size.X*connectMinCell)
	height := size.Y * min(connectMaxCell, max(connectMinCell, room/max(size.X, size.Y)))
	if s.Short {
		height = min(height, shortHeight-headingHeight-margin)
	}
	if strips.count > 1 {
		s.Detail += fmt.Sprintf(". Cut into %d strips", strips.count)
	}
	z := zoom(max(1, float64(room)/(1.75*pageWidth)))
	left, top := z.of(margin), z.of(headingHeight)
	c := z.page(s.Title, s.Detail, room+2*left, top+height+left)
	g := fitGrid(image.Rect(left, top, left+room, top+height), size.X, size.Y, connectMaxCell)
	for i := range strips.count {
		area := strips.area(i)
		strip := grid{g.cell(area.Min.X, area.Min.Y).Min, area.Dx(), area.Dy(), g.side}
		c.fill(strip.bounds(), white)
		c.rule(strip)
	}

	if s.Head != nil {
		c.fill(g.cell(s.Head.Col, s.Head.Row), highlight())
		c.frame(g.cell(s.Head.Col, s.Head.Row), 5, ink)
	}

	for _, pair := range pairs {
		connectLine(c, g, strips, pair)
		for _, at := range pair.ends {
			s.end(c, g, pair, strips.place(at))
		}
	}
	return c.picture(s.alt(columns, pairs))
}

// strips are the pieces of a long board, laid side by side with a gap of one cell so that a screen holds them.
type strips struct {
	long, short   int // the board's sides
	count, length int
	tall          bool
}

func cutIntoStrips(columns, rows int) strips {
	const longestWhole = 100
	s := strips{long: max(columns, rows), short: min(columns, rows), count: 1, tall: rows > columns}
	if s.long > longestWhole {
		s.count = int(math.Round(math.Sqrt(float64(s.long) / float64(s.short+1))))
	}
	s.length = (s.long + s.count - 1) / s.count
	s.count = (s.long + s.length - 1) / s.length
	return s
}

// point takes a distance along the strips and one across them.
func (s strips) point(along, across int) image.Point {
	if s.tall {
		return image.Pt(across, along)
	}
	return image.Pt(along, across)
}

func (s strips) size() image.Point { return s.point(s.length, s.count*(s.short+1)-1) }

func (s strips) area(i int) image.Rectangle {
	start := s.point(0, i*(s.short+1))
	return image.Rectangle{start, start.Add(s.point(min(s.length, s.long-i*s.length), s.short))}
}

// place returns where a cell of the board is drawn.
func (s strips) place(at connect.Cell) connect.Cell {
	turned := s.point(at.Col, at.Row) // X runs along the strips.
	placed := s.point(turned.X%s.length, turned.Y).Add(s.area(turned.X / s.length).Min)
	return connect.Cell{Row: placed.Y, Col: placed.X}
}

// connectColour stretches the theme's colours to 28 letters, by shade, and then starts again.
func connectColour(letter rune) rgb {
	const hues = 7
	i := int(letter - 'A')
	colour := letterColour(i % hues)
	if colour == yellow {
		colour = yellow.towards(ink, 0.15) // Plain yellow is lost on white.
	}
	return [...]rgb{colour, colour.towards(ink, 0.45), colour.towards(white, 0.45),
		colour.towards(letterColour((i+3)%hues), 0.5)}[i/hues%4]
}

// connectLine draws a line cell by cell, as there are few ways to cross one.
func connectLine(c *canvas, g grid, strips strips, pair connectPair) {
	onLine := make(map[connect.Cell]bool, len(pair.cells))
	for _, at := range pair.cells {
		onLine[at] = true
	}
	for _, at := range pair.cells {
		piece := connectPiece{side: g.side}
		for i, step := range [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			if onLine[connect.Cell{Row: at.Row + step.Y, Col: at.Col + step.X}] {
				piece.exits[i] = step
			}
		}
		at = strips.place(at)
		x, y := g.centre(at.Col, at.Row)
		c.stamp(piece, x, y, connectColour(pair.letter))
	}
}

// A connectPiece is one cell's share of a line: a curve where it passes through, and else spokes.
type connectPiece struct {
	side  int
	exits [4]image.Point // the step to each neighbour on the line, or zero
}

func (p connectPiece) reach() float64 { return float64(p.side) / 2 }

func (p connectPiece) draw(c *gg.Context, x, y float64) {
	var exits []gg.Point
	for _, step := range p.exits {
		if step != (image.Point{}) {
			exits = append(exits, gg.Point{X: x + p.reach()*float64(step.X), Y: y + p.reach()*float64(step.Y)})
		}
	}
	width := 0.34 * float64(p.side)
	c.SetLineWidth(width)
	c.DrawRectangle(x-p.reach(), y-p.reach(), float64(p.side), float64(p.side))
	c.Clip() // Cut off at the cell's edge, pieces meet with neither a seam nor a bead.
	if len(exits) == 2 {
		c.MoveTo(exits[0].X, exits[0].Y)
		c.QuadraticTo(x, y, exits[1].X, exits[1].Y)
		c.Stroke()
		return
	}
	for _, exit := range exits {
		c.DrawLine(x, y, exit.X, exit.Y)
	}
	c.Stroke()
	circle(width/2).draw(c, x, y)
}

func (s ConnectSketch) end(c *canvas, g grid, pair connectPair, at connect.Cell) {
	x, y := g.centre(at.Col, at.Row)
	side, colour := float64(g.side), connectColour(pair.letter)
	radius := max(0.41*side, min(side/2, 16)) // Small cells have no room to spare.
	if slices.Contains(s.Marked, pair.letter) {
		colour = ink
		c.fill(g.cell(at.Col, at.Row).Inset(int(side/2-radius+0.5)), colour)
	} else {
		c.disc(x, y, radius, colour)
	}
	label := centred(1.4*radius, colour.lettering())
	name := pair.label
	if len(name) > 1 {
		label.size = 2.4 * radius / float64(len(name))
	}
	if length, ok := s.Lengths[pair.letter]; ok {
		name, label.size = name+strconv.Itoa(length), 0.85*radius
	}
	c.text(name, x, y, label)
}

func (s ConnectSketch) alt(columns int, pairs []connectPair) string {
	alt := fmt.Sprintf("%s. A board of %s and %s",
		s.Title, english.Count(columns, "column"), english.Count(len(s.Rows), "row"))
	if slices.ContainsFunc(pairs, func(p connectPair) bool { return len(p.cells) > len(p.ends) }) {
		alt += ", with coloured lines between its letters"
	}
	var marked []string
	for _, pair := range pairs {
		if slices.Contains(s.Marked, pair.letter) {
			marked = append(marked, pair.label)
		}
	}
	if len(marked) > 0 {
		alt += ". In black squares: " + english.List(marked, "and")
	}
	if written := strings.Join(s.Rows, "/"); len(s.Rows)*len(s.Rows[0]) <= 150 {
		if len(s.Rows[0]) == columns { // Otherwise spaces part the cells.
			written = strings.ReplaceAll(written, " ", ".")
		}
		alt += ". Row by row: " + written
	}
	return english.Sentence(alt)
}
