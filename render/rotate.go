package render

import (
	"cmp"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/english"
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
func RotateRiddle(title, detail string, board rotate.Board, hidden []rotate.Cell) Picture {
	return RotateAttempt(title, detail, board, hidden, "")
}

// RotateAttempt is [RotateRiddle] with a player's colours for the hidden pieces: R, B, or anything else for none.
func RotateAttempt(title, detail string, board rotate.Board, hidden []rotate.Cell, colours string) Picture {
	numbered := make(map[rotate.Cell]rotateLook, len(hidden))
	for i, cell := range hidden {
		look := rotateLook{number: i + 1}
		if i < len(colours) && (colours[i] == 'R' || colours[i] == 'B') {
			look.piece = rotate.Piece(colours[i])
		}
		numbered[cell] = look
	}
	return rotatePair{board: board, numbers: numbered}.draw(title, detail)
}

// RotateNamed draws a board, with its columns lettered and its rows numbered, and the lines that the turn makes.
func RotateNamed(title, detail string, board rotate.Board, k int) Picture {
	return rotatePair{board: board, markAfter: k, named: true}.draw(title, detail)
}

type rotatePair struct {
	named                 bool
	board                 rotate.Board
	markBefore, markAfter int
	numbers               map[rotate.Cell]rotateLook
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
	c := z.canvas(2*room+z.of(names+2*margin+gap), top+side*size+z.of(names+margin))
	c.heading(title, detail)

	panel := func(column int, label string) grid {
		left := z.of(names+margin) + column*(room+z.of(gap)) + (room-side*size)/2
		c.rotateCaption(label, left+side*size/2, top)
		return grid{image.Pt(left, top), size, size, side}
	}
	after, moved := p.board.Rotated(), make(map[rotate.Cell]rotateLook, len(p.numbers))
	for from, to := range p.board.Moves {
		if look, ok := p.numbers[from]; ok {
			moved[to] = look
		}
	}
	left, right := panel(0, "Before"), panel(1, "Turned and fallen")
	c.rotateBoard(left, p.board, p.markBefore, p.numbers)
	c.rotateBoard(right, after, p.markAfter, moved)
	if p.named {
		c.rotateNames(left, right)
	}

	alt := fmt.Sprintf("%s %s. A %d×%[3]d board before and after the turn.", english.Sentence(title), detail, size)
	if size <= largestOnAPhone {
		alt += fmt.Sprintf(" Rows before: %s. After: %s.", rotateSpoken(p.board, p.numbers), rotateSpoken(after, moved))
	}
	return c.picture(alt)
}

// rotateNames letters the columns and numbers the rows, which keep their numbers when they become columns.
func (c *canvas) rotateNames(before, after grid) {
	look := style{
		face: bold, size: float64(min(c.zoom.of(smallText), before.side*3/5)), colour: faintInk, align: alignCentre,
	}
	below := float64(before.bounds().Max.Y + c.zoom.of(17))
	for i := range before.rows {
		x, y := before.centre(i, i)
		turnedX, _ := after.centre(after.columns-1-i, 0)
		c.text(string(rune('a'+i)), x, below, look)
		c.text(strconv.Itoa(i+1), float64(before.origin.X-c.zoom.of(20)), y, look)
		c.text(strconv.Itoa(i+1), turnedX, below, look)
	}
}

// rotateSpoken writes a board on one line, with "?" for each numbered piece.
func rotateSpoken(board rotate.Board, numbers map[rotate.Cell]rotateLook) string {
	rows := []byte(board.String())
	for cell, look := range numbers {
		rows[cell.Row*(board.Size()+1)+cell.Col] = byte(cmp.Or(look.piece, '?'))
	}
	return strings.ReplaceAll(string(rows), "\n", " / ")
}

// RotateSheet draws numbered boards as they stand, in so many columns.
func RotateSheet(title, detail string, columns int, boards []rotate.Board) Picture {
	const gap, captionHeight, spokenCells = 27, 48, 400
	room := (pageWidth - 2*margin - (columns-1)*gap) / columns
	rows := (len(boards) + columns - 1) / columns
	c := newCanvas(pageWidth, headingHeight+rows*(captionHeight+room)+margin)
	c.heading(title, detail)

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
		if size*size*len(boards) <= spokenCells {
			alt = append(alt, caption+":", rotateSpoken(board, nil))
		}
	}
	return c.picture(strings.Join(alt, " "))
}

func (c *canvas) rotateCaption(caption string, middle, boardTop int) {
	c.text(caption, float64(middle), float64(boardTop-c.zoom.of(24)), style{
		face: bold, size: float64(c.zoom.of(smallText + 2)), align: alignCentre,
	})
}
