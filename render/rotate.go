package render

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/words"
)

// RotateTurn draws a board before and after the turn, with the winning lines marked.
func RotateTurn(board rotate.Board, k int) Picture {
	outcome := rotate.Solve(board, k)
	detail := "After the turn, " + words.RotateVerdict(outcome, k)
	return rotatePair{board: board, markAfter: k}.draw(outcome.String(), detail)
}

// RotateLines draws a board before and after the turn, with the lines marked on both.
func RotateLines(board rotate.Board, k int) Picture {
	title := fmt.Sprintf("%v before the turn, %v after", board.Winner(k), rotate.Solve(board, k))
	return rotatePair{board: board, markBefore: k, markAfter: k}.draw(title,
		fmt.Sprintf("Lines of %d or more are marked", k))
}

// RotateRiddle draws a board before and after the turn, with numbers in place of some pieces' colours.
// Colours holds a player's choice for each of those: R, B, or anything else for none.
func RotateRiddle(title, detail string, board rotate.Board, hidden []rotate.Cell, colours string) Picture {
	numbered := make(map[rotate.Cell]rotateLook, len(hidden))
	for i, cell := range hidden {
		look := rotateLook{number: i + 1}
		if i < len(colours) && (colours[i] == 'R' || colours[i] == 'B') {
			look.piece = rotate.Piece(colours[i])
		}
		numbered[cell] = look
	}
	return rotatePair{board: board, looks: numbered}.draw(title, detail)
}

// RotateNamed draws a board, with its columns lettered and its rows numbered, and the lines that the turn makes.
func RotateNamed(title, detail string, board rotate.Board, k int) Picture {
	return rotatePair{board: board, markAfter: k, named: true}.draw(title, detail)
}

// RotateDrop is [RotateNamed] for a board on which a piece has just landed, with that piece ringed. Beside it
// stands the turn of another board, which may be the same one without the piece.
func RotateDrop(title, detail string, board rotate.Board, landed rotate.Cell, k int, turned rotate.Board) Picture {
	ringed := map[rotate.Cell]rotateLook{landed: {piece: board.At(landed), landed: true}}
	return rotatePair{board: board, turned: &turned, markAfter: k, named: true, looks: ringed}.draw(title, detail)
}

type rotatePair struct {
	named                 bool
	board                 rotate.Board
	markBefore, markAfter int
	// looks replaces the usual look of some pieces.
	looks map[rotate.Cell]rotateLook
	// turned, if set, is the board whose turn is shown.
	turned *rotate.Board
}

func (p rotatePair) draw(title, detail string) Picture {
	const gap, labelHeight, largestOnAPhone = 32, 44, 9
	size := p.board.Size()
	const pageRoom = (pageWidth - 2*margin - gap) / 2
	room := pageRoom
	if size > largestOnAPhone {
		room = max(size, min(size*48, 1000))
	}
	z, side, names := zoom(room)/pageRoom, room/size, 0
	if p.named {
		names = 14
	}
	top := z.of(headingHeight + labelHeight)
	c := z.page(title, detail, 2*room+z.of(names+2*margin+gap), top+side*size+z.of(names+margin))

	panel := func(column int, label string) grid {
		left := z.of(names+margin) + column*(room+z.of(gap)) + (room-side*size)/2
		c.rotateCaption(label, left+side*size/2, top)
		return grid{image.Pt(left, top), size, size, side}
	}
	turned, caption := *cmp.Or(p.turned, &p.board), "Turned and fallen"
	if p.turned != nil && turned.String() != p.board.String() {
		caption = "Turned without your piece"
	}
	after, moved := turned.Rotated(), make(map[rotate.Cell]rotateLook, len(p.looks))
	for from, to := range turned.Moves {
		if look, ok := p.looks[from]; ok {
			moved[to] = look
		}
	}
	left, right := panel(0, "Before"), panel(1, caption)
	c.rotateBoard(left, p.board, p.markBefore, p.looks)
	c.rotateBoard(right, after, p.markAfter, moved)
	if p.named {
		c.rotateNames(left, right)
	}

	alt := fmt.Sprintf("%s %s. A %d×%[3]d board before and after the turn.", english.Sentence(title), detail, size)
	if size <= largestOnAPhone {
		alt += fmt.Sprintf(" Rows before: %s. After: %s.", rotateAlt(p.board, p.looks), rotateAlt(after, moved))
	}
	return c.picture(alt)
}

// rotateNames letters the columns and numbers the rows, which keep their numbers when they become columns.
func (c *canvas) rotateNames(before, after grid) {
	look := centred(float64(min(c.zoom.of(smallText), before.side*3/5)), faintInk)
	below := float64(before.bounds().Max.Y + c.zoom.of(17))
	for i := range before.rows {
		x, y := before.centre(i, i)
		turnedX, _ := after.centre(after.columns-1-i, 0)
		c.text(string(rune('a'+i)), x, below, look)
		c.text(strconv.Itoa(i+1), float64(before.origin.X-c.zoom.of(20)), y, look)
		c.text(strconv.Itoa(i+1), turnedX, below, look)
	}
}

// rotateAlt writes a board on one line, with "?" for each numbered piece.
func rotateAlt(board rotate.Board, numbers map[rotate.Cell]rotateLook) string {
	rows := []byte(board.String())
	for cell, look := range numbers {
		rows[cell.Row*(board.Size()+1)+cell.Col] = byte(cmp.Or(look.piece, '?'))
	}
	return strings.ReplaceAll(string(rows), "\n", " / ")
}

// RotateSheet draws numbered boards as they stand, in so many columns.
func RotateSheet(title, detail string, columns int, boards []rotate.Board) Picture {
	const gap, captionHeight, describedCells = 27, 48, 400
	room := (pageWidth - 2*margin - (columns-1)*gap) / columns
	rows := (len(boards) + columns - 1) / columns
	c := newPage(title, detail, headingHeight+rows*(captionHeight+room)+margin)

	alt := []string{title, detail + "."}
	for i, board := range boards {
		corner := image.Pt(margin+i%columns*(room+gap), headingHeight+captionHeight+i/columns*(captionHeight+room))
		caption, size := fmt.Sprint("Board ", i+1), board.Size()
		if len(boards) == 1 {
			corner.X = (pageWidth - room) / 2
			caption = "Before the turn"
		}
		c.rotateCaption(caption, corner.X+room/2, corner.Y)
		c.rotateBoard(fitGrid(image.Rect(0, 0, room, room).Add(corner), size, size, room), board, 0, nil)
		if size*size*len(boards) <= describedCells {
			alt = append(alt, caption+":", rotateAlt(board, nil))
		}
	}
	return c.picture(alt...)
}

func (c *canvas) rotateCaption(caption string, middle, boardTop int) {
	c.text(caption, float64(middle), float64(boardTop-c.zoom.of(24)), centred(float64(c.zoom.of(smallText+2)), ink))
}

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
	landed        bool // just now
	number        int  // of a hidden piece, whose colour is then the player's choice, or 0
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
	case look.landed:
		c.disc(x, y, 0.56*side, ink)
		c.disc(x, y, 0.5*side, yellow)
	}
	c.disc(x, y, 0.39*side, colour)
	if side >= rotateLetteredSide {
		size := int(side * min(0.5, 1.1/float64(len(label))))
		c.text(label, x, y, centred(float64(size), colour.lettering()))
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
	c.line(x, y, toX, toY, width, colour)
}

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

	c := animation{canvas: newCanvas(width, headingHeight+width-margin)}
	frame := func(delay int, title, detail string, draw func()) {
		c.fill(c.pixels.Rect, paper)
		c.heading(title, detail)
		draw()
		c.addFrame(delay)
	}
	question := fmt.Sprintf("Who gets %s in a line?", english.Number(k))
	frame(pause, "The board", question, func() { c.rotateBoard(g, board, 0, nil) })
	for i := 1; i <= turnFrames; i++ {
		eased := (1 - math.Cos(math.Pi*float64(i)/turnFrames)) / 2
		frame(tick, "It turns", question, func() { c.rotateFrame(g, board, eased*math.Pi/2, 0) })
	}
	c.addFrame(pause / 2)

	farthest := 0
	for from, to := range board.Moves {
		farthest = max(farthest, to.Row-from.Col)
	}
	for i := 1; i <= fallFrames && farthest > 0; i++ {
		elapsed := float64(i) / fallFrames
		frame(tick, "The pieces fall", question, func() {
			c.rotateFrame(g, board, math.Pi/2, float64(farthest)*elapsed*elapsed)
		})
	}
	c.addFrame(pause / 2)
	frame(rest, outcome.String(), english.Capital(verdict), func() { c.rotateBoard(g, board.Rotated(), k, nil) })

	file, err = c.encode()
	alt = fmt.Sprintf("A %d×%[1]d board turns clockwise and its pieces fall. Then %s.", size, verdict)
	return file, alt, err
}

// rotateFrame draws a board turned by an angle, with each piece fallen by up to so many cells.
func (c *canvas) rotateFrame(g grid, board rotate.Board, angle, fallen float64) {
	sin, cos := math.Sincos(angle)
	side := float64(g.side) / (sin + cos) // It shrinks as it turns, so that its corners stay in view.
	half := float64(g.rows) / 2
	middleX, middleY := float64(g.origin.X)+half*float64(g.side), float64(g.origin.Y)+half*float64(g.side)
	place := func(column, row float64) (x, y float64) {
		x, y = (column-half)*side, (row-half)*side
		return middleX + x*cos - y*sin, middleY + x*sin + y*cos
	}
	line := func(column, row, toColumn, toRow, width float64, colour rgb) {
		x, y := place(column, row)
		toX, toY := place(toColumn, toRow)
		c.line(x, y, toX, toY, width, colour)
	}
	size := 2 * half
	for _, corner := range [][2]float64{{0, 0}, {size, 0}, {size, size}, {0, size}} {
		c.LineTo(place(corner[0], corner[1]))
	}
	c.SetColor(white)
	c.Fill()
	for i := 1.0; i < size; i++ {
		line(i, 0, i, size, 1, ruling)
		line(0, i, size, i, 1, ruling)
	}
	const border = 3 // pixels
	low, high := -border/side/2, size+border/side/2
	for _, edge := range [...]float64{low, high} {
		line(edge, low, edge, high, border, faintInk)
		line(low, edge, high, edge, border, faintInk)
	}

	for from, to := range board.Moves {
		// After the turn, a piece falls along what was its row.
		x, y := place(min(float64(from.Col)+fallen, float64(to.Row))+0.5, float64(from.Row)+0.5)
		c.rotatePiece(x, y, side, rotateLook{piece: board.At(from)})
	}
}
