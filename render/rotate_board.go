package render

import (
	"image"
	"strconv"

	"github.com/gridbot/gridbot/engine/rotate"
)

const (
	// rotateRed is redder than vermilion, since players must call it red. Pieces carry their letters too.
	rotateRed rgb = 0xD1361F
	// Below these sides, a cell has no room for a round piece, and a piece none for a letter.
	rotateRoundSide    = 10
	rotateLetteredSide = 16
)

// A rotateLook says how to draw a piece.
type rotateLook struct {
	piece rotate.Piece
	// Where a board has lines, their pieces are ringed and the others faded.
	ringed, faded bool
	number        int // of a hidden piece, whose colour is then the player's choice, or 0
}

func (l rotateLook) colour() rgb {
	colour := rotateRed
	if l.piece == rotate.BluePiece {
		colour = blue
	}
	if l.faded {
		return colour.towards(white, 0.6)
	}
	return colour
}

// rotatePiece draws a piece round (x, y), for cells of a given side.
func (c *canvas) rotatePiece(x, y, side float64, look rotateLook) {
	if side < rotateRoundSide {
		c.fill(image.Rect(int(x-side/2), int(y-side/2), int(x+side/2), int(y+side/2)), look.colour())
		return
	}
	label, colour := string(look.piece), look.colour()
	switch {
	case look.number > 0:
		c.disc(x, y, 0.44*side, faintInk)
		label = strconv.Itoa(look.number) + label
		if look.piece == 0 {
			label, colour = strconv.Itoa(look.number), yellow.towards(white, 0.6)
		}
	case look.ringed:
		c.disc(x, y, 0.45*side, colour.towards(ink, 0.55))
	}
	c.disc(x, y, 0.39*side, colour)
	if side >= rotateLetteredSide {
		size := int(side * min(0.5, 1.1/float64(len(label))))
		c.text(label, x, y, style{face: bold, size: float64(size), colour: colour.lettering(), align: alignCentre})
	}
}

// rotateBoard draws a board. If k is set, it marks the lines of k or more and fades the other pieces.
func (c *canvas) rotateBoard(g grid, board rotate.Board, k int, numbers map[rotate.Cell]rotateLook) {
	c.fill(g.bounds(), white)
	c.rule(g)
	c.frame(g.bounds().Inset(-3), 3, faintInk)

	var winning []bool
	if k > 0 && board.Winner(k) != rotate.Neither {
		winning = make([]bool, g.rows*g.columns)
		for line := range board.Lines(k) {
			for cell := range line.Cells {
				winning[cell.Row*g.columns+cell.Col] = true
			}
			if g.side >= rotateRoundSide {
				c.rotateBar(g, line, 0.4*float64(g.side), rotateLook{piece: line.Piece}.colour().towards(ink, 0.55))
			}
		}
	}
	for cell := range board.Moves {
		x, y := g.centre(cell.Col, cell.Row)
		wins := winning != nil && winning[cell.Row*g.columns+cell.Col]
		look, hidden := numbers[cell]
		if !hidden {
			look = rotateLook{piece: board.At(cell), ringed: wins, faded: winning != nil && !wins}
		}
		c.rotatePiece(x, y, float64(g.side), look)
	}
	if winning != nil && g.side < rotateRoundSide {
		for _, line := range board.Longest(k) {
			c.rotateBar(g, line, float64(g.side)+14, ink)
			c.rotateBar(g, line, float64(g.side)+7, white)
			c.rotateBar(g, line, float64(g.side)+2, rotateLook{piece: line.Piece}.colour())
		}
	}
}

// rotateBar draws a bar with round ends along a line.
func (c *canvas) rotateBar(g grid, line rotate.Line, width float64, colour rgb) {
	x, y := g.centre(line.From.Col, line.From.Row)
	toX, toY := g.centre(line.To.Col, line.To.Row)
	if line.From == line.To {
		c.disc(x, y, width/2, colour)
		return
	}
	c.SetColor(colour)
	c.SetLineWidth(width)
	c.DrawLine(x, y, toX, toY)
	c.Stroke()
}
