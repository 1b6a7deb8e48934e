package render

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"math"

	"github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/words"
)

// MaxRotateGIFSize is the largest board that is animated. It is also Code Jam's largest.
const MaxRotateGIFSize = 50

// RotateGIF plays the turn and the fall, and ends on the winning lines.
func RotateGIF(board rotate.Board, k int) (file []byte, alt string, err error) {
	const (
		width                  = 552
		turnFrames, fallFrames = 14, 10
		tick, pause, rest      = 4, 70, 250 // in hundredths of a second
	)
	size := board.Size()
	if size > MaxRotateGIFSize {
		return nil, "", mistake.New("only boards up to %d×%[1]d are animated, and this one is %d×%[2]d",
			MaxRotateGIFSize, size)
	}
	g := fitGrid(image.Rect(margin, headingHeight, width-margin, headingHeight+width-2*margin), size, size, width)
	outcome := rotate.Solve(board, k)
	verdict := words.RotateVerdict(outcome, k)

	var movie gif.GIF
	c := newCanvas(width, headingHeight+width-margin)
	frame := func(delay int, title, detail string, draw func()) {
		c.fill(c.pixels.Rect, paper)
		c.heading(title, detail)
		draw()
		movie.Image, movie.Delay = append(movie.Image, paletted(c.pixels)), append(movie.Delay, delay)
	}
	question := fmt.Sprintf("Who gets %s in a line?", english.Number(k))
	frame(pause, "The board", question, func() { c.rotateBoard(g, board, 0, nil) })
	for i := 1; i <= turnFrames; i++ {
		eased := (1 - math.Cos(math.Pi*float64(i)/turnFrames)) / 2
		frame(tick, "It turns", question, func() { c.rotateMoment(g, board, eased*math.Pi/2, 0) })
	}
	movie.Delay[turnFrames] = pause / 2

	farthest := 0
	for from, to := range board.Moves {
		farthest = max(farthest, to.Row-from.Col)
	}
	for i := 1; i <= fallFrames && farthest > 0; i++ {
		elapsed := float64(i) / fallFrames
		frame(tick, "The pieces fall", question, func() {
			c.rotateMoment(g, board, math.Pi/2, float64(farthest)*elapsed*elapsed)
		})
	}
	movie.Delay[len(movie.Delay)-1] = pause / 2
	frame(rest, outcome.String(), english.Capital(verdict), func() { c.rotateBoard(g, board.Rotated(), k, nil) })

	var out bytes.Buffer
	err = gif.EncodeAll(&out, &movie)
	alt = fmt.Sprintf("A %d×%[1]d board turns clockwise and its pieces fall. Then %s.", size, verdict)
	return out.Bytes(), alt, err
}

// rotateMoment draws a board turned by an angle, with each piece fallen by up to so many cells.
func (c *canvas) rotateMoment(g grid, board rotate.Board, angle, fallen float64) {
	sin, cos := math.Sincos(angle)
	side := float64(g.side) / (sin + cos) // It shrinks as it turns, so that its corners stay in view.
	half := float64(g.rows) / 2
	middleX, middleY := float64(g.origin.X)+half*float64(g.side), float64(g.origin.Y)+half*float64(g.side)
	place := func(column, row float64) (x, y float64) {
		x, y = (column-half)*side, (row-half)*side
		return middleX + x*cos - y*sin, middleY + x*sin + y*cos
	}
	square := func(outset float64, colour rgb) {
		low, high := -outset/side, 2*half+outset/side
		for _, corner := range [][2]float64{{low, low}, {high, low}, {high, high}, {low, high}} {
			c.LineTo(place(corner[0], corner[1]))
		}
		c.SetColor(colour)
		c.Fill()
	}
	square(3, faintInk)
	square(0, white)
	for i := 1.0; i < 2*half; i++ {
		c.MoveTo(place(i, 0))
		c.LineTo(place(i, 2*half))
		c.MoveTo(place(0, i))
		c.LineTo(place(2*half, i))
	}
	c.SetColor(ruling)
	c.SetLineWidth(1)
	c.Stroke()

	for from, to := range board.Moves {
		// After the turn, a piece falls along what was its row.
		x, y := place(min(float64(from.Col)+fallen, float64(to.Row))+0.5, float64(from.Row)+0.5)
		c.rotatePiece(x, y, side, rotateLook{piece: board.At(from)})
	}
}
