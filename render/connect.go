package render

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/words"
)

const connectMaxCell = 112

// Connect draws a solution of connect-the-letters, and marks the pairs left out.
func Connect(s connect.Solution) Picture {
	sketch := ConnectSketch{
		Title:  english.Capital(words.ConnectScore(s)),
		Detail: fmt.Sprintf("A board of %d×%d", s.Board.Width(), s.Board.Height()),
		Rows:   s.Rows(),
	}
	for _, pair := range s.Unjoined() {
		sketch.Marked = append(sketch.Marked, pair.Letter)
	}
	if len(sketch.Marked) > 0 {
		sketch.Detail = "More may be possible. Left out: black squares"
		if s.Proven {
			sketch.Detail = "The most possible. Left out: black squares"
		}
	}
	return sketch.Draw()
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
}

// Draw links every two neighbours that have the same letter.
func (s ConnectSketch) Draw() Picture {
	columns, rows := len(s.Rows[0]), len(s.Rows)
	room := pageWidth - 2*margin
	height := rows * min(connectMaxCell, room/max(columns, rows))
	c := newCanvas(pageWidth, headingHeight+height+margin)
	c.heading(s.Title, s.Detail)
	g := fitGrid(image.Rect(margin, headingHeight, margin+room, headingHeight+height), columns, rows, connectMaxCell)
	c.fill(g.bounds(), white)
	c.rule(g)

	if s.Head != nil {
		c.fill(g.cell(s.Head.Col, s.Head.Row), highlight())
		c.frame(g.cell(s.Head.Col, s.Head.Row), 5, ink)
	}

	cells := map[rune][]image.Point{}
	for y, row := range s.Rows {
		for x, letter := range strings.ToUpper(row) {
			cells[letter] = append(cells[letter], image.Pt(x, y))
		}
	}
	for letter := 'A'; letter <= 'Z'; letter++ {
		connectLine(c, g, letter, cells[letter])
		for _, at := range cells[letter] {
			if rune(s.Rows[at.Y][at.X]) == letter {
				s.end(c, g, letter, at)
			}
		}
	}
	return c.picture(s.alt())
}

// connectColour stretches the theme's accents to 26 letters, by shade.
func connectColour(letter rune) rgb {
	const hues = 7
	i := int(letter - 'A')
	colour := accent(i)
	if colour == yellow {
		colour = yellow.towards(ink, 0.15) // Plain yellow is lost on white.
	}
	return [...]rgb{colour, colour.towards(ink, 0.45), colour.towards(white, 0.45),
		colour.towards(accent(i+3), 0.5)}[i/hues]
}

// connectLine draws each cell's share of a line: a curve where it passes through, and else spokes.
func connectLine(c *canvas, g grid, letter rune, cells []image.Point) {
	if len(cells) == 0 {
		return
	}
	half := float64(g.side) / 2
	var hubs [][2]float64
	for _, at := range cells {
		x, y := g.centre(at.X, at.Y)
		var exits [][2]float64
		for _, step := range []image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			if slices.Contains(cells, at.Add(step)) {
				exits = append(exits, [2]float64{x + half*float64(step.X), y + half*float64(step.Y)})
			}
		}
		if len(exits) == 2 {
			c.MoveTo(exits[0][0], exits[0][1])
			c.QuadraticTo(x, y, exits[1][0], exits[1][1])
			continue
		}
		for _, exit := range exits {
			c.DrawLine(x, y, exit[0], exit[1])
		}
		hubs = append(hubs, [2]float64{x, y})
	}
	width := 0.34 * float64(g.side)
	c.SetColor(connectColour(letter))
	c.SetLineWidth(width)
	c.SetLineCapButt() // Round caps would overlap between cells, and show as beads.
	c.Stroke()
	for _, hub := range hubs {
		c.DrawCircle(hub[0], hub[1], width/2)
	}
	c.Fill()
}

func (s ConnectSketch) end(c *canvas, g grid, letter rune, at image.Point) {
	x, y := g.centre(at.X, at.Y)
	side, colour := float64(g.side), connectColour(letter)
	radius := max(0.41*side, min(side/2, 16)) // Small cells have no room to spare.
	if slices.Contains(s.Marked, letter) {
		colour = ink
		c.DrawRectangle(x-radius, y-radius, 2*radius, 2*radius)
	} else {
		c.DrawCircle(x, y, radius)
	}
	c.SetColor(colour)
	c.Fill()
	label := style{face: bold, size: 1.4 * radius, colour: colour.lettering(), align: alignCentre}
	name := string(letter)
	if length, ok := s.Lengths[letter]; ok {
		name, label.size = name+strconv.Itoa(length), 0.85*radius
	}
	c.text(name, x, y, label)
}

func (s ConnectSketch) alt() string {
	alt := fmt.Sprintf("%s. A board of %s and %s",
		s.Title, english.Count(len(s.Rows[0]), "column"), english.Count(len(s.Rows), "row"))
	if slices.ContainsFunc(s.Rows, func(row string) bool { return strings.ContainsFunc(row, unicode.IsLower) }) {
		alt += ", with coloured lines between its letters"
	}
	if len(s.Marked) > 0 {
		alt += ". In black squares: " + english.List(strings.Split(string(s.Marked), ""), "and")
	}
	if len(s.Rows)*len(s.Rows[0]) <= 150 {
		alt += ". Row by row: " + strings.ReplaceAll(strings.Join(s.Rows, "/"), " ", ".")
	}
	return english.Sentence(alt)
}
