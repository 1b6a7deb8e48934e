package render

import (
	"encoding/binary"
	"fmt"
	"image"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/pixels"
)

// A DuelTask is one task as the two sides of a duel, 0 and 1, played it.
type DuelTask struct {
	Number int
	// Taker is the side that solved it first, or -1.
	Taker int
	Moves [2]int
	// Board draws a side's board after so many moves, always at one size. The caller recycles its memory.
	Board func(side, moves int) Picture
}

// duelFrames is the most frames that one board gets. With more moves, a frame shows several.
const duelFrames = 24

// A duelReplay is an animation of two boards under a score.
type duelReplay struct {
	animation
	names [2]string
	score [2]int
}

// DuelGIF replays the tasks in turn, with the two sides' boards next to each other.
func DuelGIF(names [2]string, tasks []DuelTask) (file []byte, alt string, err error) {
	const start, move, end = 90, 25, 170 // in hundredths of a second
	width, height := pageWidth, 0
	for _, task := range tasks {
		board := task.Board(0, 0).Image
		width, height = max(width, board.Rect.Dx()), max(height, board.Rect.Dy())
		pixels.Recycle(board)
	}
	r := duelReplay{animation: animation{canvas: newCanvas(width, headingHeight+height/2)}}
	r.names = [2]string{drawable(names[0], "Challenger"), drawable(names[1], "Opponent")}
	for _, task := range tasks {
		r.fill(r.pixels.Rect, paper)
		r.scoreboard(fmt.Sprint("Task ", task.Number))
		r.board(task, 0, 0)
		r.board(task, 1, 0)
		r.addFrame(start)
		frames := min(max(task.Moves[0], task.Moves[1]), duelFrames)
		for frame := range frames {
			for side, moves := range task.Moves { // Each side's moves are spread evenly.
				if made := moves * (frame + 1) / frames; made > moves*frame/frames {
					r.board(task, side, made)
					r.addFrame(move)
				}
			}
		}
		winner := "Nobody"
		if task.Taker >= 0 {
			winner = r.names[task.Taker]
			r.score[task.Taker]++
			r.frame(r.panel(task.Taker), 6, blue)
		}
		r.scoreboard(fmt.Sprintf("%s takes task %d", english.Shorten(winner, 20), task.Number))
		r.addFrame(end)
	}
	r.addFrame(end)

	file, err = r.encode()
	alt = fmt.Sprintf("The boards of %s and %s, replayed side by side. They take %s and %d.",
		names[0], names[1], english.Count(r.score[0], "task"), r.score[1])
	return file, alt, err
}

// board draws a side's board at half its size, in the middle of its panel.
func (r *duelReplay) board(task DuelTask, side, moves int) {
	board := task.Board(side, moves).Image
	defer pixels.Recycle(board)
	panel := r.panel(side)
	halve(r.pixels, panel.Min.Add(panel.Size().Sub(board.Rect.Size().Div(2)).Div(2)), board)
	r.frame(panel, 1, ruling)
}

func (r *duelReplay) panel(side int) image.Rectangle {
	return image.Rect(side*r.Width()/2, headingHeight, (side+1)*r.Width()/2, r.Height())
}

// halve draws an image at half its size, many times quicker than a general scaler.
func halve(onto *image.RGBA, corner image.Point, source *image.RGBA) {
	const evenBytes = 0x00FF00FF00FF00FF
	for y := range source.Rect.Dy() / 2 {
		row := onto.Pix[onto.PixOffset(corner.X, corner.Y+y):]
		upper, lower := source.Pix[2*y*source.Stride:], source.Pix[(2*y+1)*source.Stride:]
		for x := range source.Rect.Dx() / 2 {
			a, b := binary.LittleEndian.Uint64(upper[8*x:]), binary.LittleEndian.Uint64(lower[8*x:])
			// Each sum holds two channels of both columns, with room for carries.
			even, odd := a&evenBytes+b&evenBytes, a>>8&evenBytes+b>>8&evenBytes
			mean := (even+even>>32)>>2&evenBytes | (odd+odd>>32)>>2&evenBytes<<8
			binary.LittleEndian.PutUint32(row[4*x:], uint32(mean))
		}
	}
}

func (r *duelReplay) scoreboard(detail string) {
	const scoreRoom = 60
	middle := float64(r.Width()) / 2
	r.fill(image.Rect(0, 0, r.Width(), headingHeight), paper)
	name := style{face: bold, size: titleText}
	for side, x := range [...]float64{margin, 2*middle - margin} {
		name.align = [...]alignment{alignLeft, alignRight}[side]
		r.textWithin(middle-scoreRoom-margin, r.names[side], x, 40, name)
	}
	r.text(fmt.Sprintf("%d – %d", r.score[0], r.score[1]), middle, 40, centred(titleText, blue))
	r.text(detail, middle, 82, style{colour: faintInk, align: alignCentre})
}
