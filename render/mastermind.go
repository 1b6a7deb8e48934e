package render

import (
	"fmt"
	"image"
	"strings"

	"github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/english"
)

// A MastermindBoard is a game, or a part of one, to be drawn.
type MastermindBoard struct {
	Title, Detail string
	Length        int
	// Secret is covered if empty.
	Secret mastermind.Code
	Rows   []MastermindRow
	// ExactOnly leaves the misplaced letters out of every answer.
	ExactOnly bool
}

// A MastermindRow is a guess. Without one, it is a row of empty holes.
type MastermindRow struct {
	mastermind.Turn
	Unanswered bool
	// Note stands beside the row, which Marked highlights.
	Note   string
	Marked bool
}

const (
	mastermindPegsLeft = margin + 52
	mastermindKeyStep  = 26
)

// Mastermind draws a board, with the secret above the guesses.
func Mastermind(board MastermindBoard) Picture {
	const secretHeight, legendHeight = 84, 56
	rowHeight := min(68, max(44, 590/max(1, len(board.Rows))))
	pegStep := min(rowHeight-2, 290/max(1, board.Length))
	top := headingHeight + secretHeight
	bottom := top + len(board.Rows)*rowHeight

	c := newCanvas(pageWidth, bottom+legendHeight)
	c.heading(board.Title, board.Detail)
	c.fill(image.Rect(margin, headingHeight, pageWidth-margin, top-8), ink)
	y := float64(headingHeight + secretHeight/2 - 4)
	secret := board.Secret
	if secret == "" {
		secret = mastermind.Code(strings.Repeat("?", board.Length))
	}
	keysLeft := float64(mastermindPegsLeft + board.Length*pegStep + 20)
	c.pegs(secret, mastermindPegsLeft, y, float64(pegStep))
	c.text("the secret", keysLeft, y, style{colour: white})

	for i, row := range board.Rows {
		band := image.Rect(margin, top+i*rowHeight, pageWidth-margin, top+(i+1)*rowHeight+1)
		board.drawRow(c, row, i+1, band, float64(pegStep), keysLeft)
	}

	small, y := style{size: smallText, colour: faintInk}, float64(bottom+legendHeight/2)
	c.disc(margin+10, y, 10, ink)
	c.text("right letter, right place", margin+30, y, small)
	if !board.ExactOnly {
		c.misplacedKey(margin+290, y)
		c.text("right letter, wrong place", margin+310, y, small)
	}
	return c.picture(board.alt())
}

func (b MastermindBoard) drawRow(
	c *canvas, row MastermindRow, number int, band image.Rectangle, pegStep, keysLeft float64,
) {
	ground, note := white, style{size: smallText, colour: faintInk, align: alignRight}
	if row.Marked {
		ground, note.face, note.colour = white.towards(yellow, 0.35), bold, ink
	}
	c.fill(band, ground)
	c.frame(band, 1, ruling)
	y := float64(band.Min.Y+band.Max.Y) / 2
	c.text(fmt.Sprint(number), margin+38, y, style{colour: faintInk, align: alignRight})
	notesLeft := keysLeft + float64(b.Length*mastermindKeyStep)
	c.text(c.shorten(row.Note, float64(band.Max.X-14)-notesLeft, note), float64(band.Max.X-12), y, note)

	if row.Guess == "" {
		for i := range b.Length {
			c.disc(mastermindPegsLeft+(float64(i)+0.5)*pegStep, y, pegStep/6, ruling)
		}
		return
	}
	c.pegs(row.Guess, mastermindPegsLeft, y, pegStep)
	for i := 0; i < b.Length && !row.Unanswered; i++ {
		switch x := keysLeft + (float64(i)+0.4)*mastermindKeyStep; {
		case i < row.Exact:
			c.disc(x, y, 10, ink)
		case i < row.Exact+row.Misplaced && !b.ExactOnly:
			c.misplacedKey(x, y)
		default:
			c.disc(x, y, 3, ruling.towards(faintInk, 0.3))
		}
	}
}

func (b MastermindBoard) alt() string {
	var rows []string
	for _, row := range b.Rows {
		switch {
		case row.Guess == "":
		case row.Unanswered:
			rows = append(rows, string(row.Guess)+" has no answer yet")
		case b.ExactOnly:
			rows = append(rows, fmt.Sprintf("%s has %d in place", row.Guess, row.Exact))
		default:
			rows = append(rows, fmt.Sprintf("%s has %d in place, %d misplaced", row.Guess, row.Exact, row.Misplaced))
		}
	}
	secret := "hidden"
	if b.Secret != "" {
		secret = string(b.Secret)
	}
	return strings.TrimSpace(fmt.Sprintf("A Mastermind board. %s The secret is %s. %s",
		english.Sentence(b.Title), secret, english.Sentence(strings.Join(rows, "; "))))
}

// pegs draws a code from the left. Each peg carries its letter, so its colour is only a help.
func (c *canvas) pegs(code mastermind.Code, left, y, step float64) {
	colours := [mastermind.MaxColors]rgb{
		blue, orange, green, pink, skyBlue, vermilion, yellow, 0x5B3A9B, 0xB9C2CC, 0x7A4B2A,
	}
	for i, letter := range code {
		x, colour := left+(float64(i)+0.5)*step, faintInk
		if index := int(letter - 'A'); index >= 0 && index < len(colours) {
			colour = colours[index]
		}
		c.disc(x, y, 0.43*step, colour)
		c.text(string(letter), x, y, style{
			face: bold, size: max(smallText, 0.5*step), colour: colour.lettering(), align: alignCentre,
		})
	}
}

func (c *canvas) misplacedKey(x, y float64) {
	c.disc(x, y, 10, ink)
	c.disc(x, y, 7, white)
}
