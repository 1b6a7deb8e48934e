package render

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/words"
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

	c := newPage(board.Title, board.Detail, bottom+legendHeight)
	c.fill(image.Rect(margin, headingHeight, pageWidth-margin, top-8), ink)
	y := float64(headingHeight + secretHeight/2 - 4)
	secret := cmp.Or(board.Secret, mastermind.Code(strings.Repeat("?", board.Length)))
	keysLeft := float64(mastermindPegsLeft + board.Length*pegStep + 20)
	c.pegs(secret, mastermindPegsLeft, y, float64(pegStep))
	c.text("the secret", keysLeft, y, style{colour: white})

	for i, row := range board.Rows {
		band := image.Rect(margin, top+i*rowHeight, pageWidth-margin, top+(i+1)*rowHeight+1)
		board.drawRow(c, row, i+1, band, float64(pegStep), keysLeft)
	}

	small, y := faint(alignLeft), float64(bottom+legendHeight/2)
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
	ground, note := white, faint(alignRight)
	if row.Marked {
		ground, note.face, note.colour = white.towards(yellow, 0.35), bold, ink
	}
	c.fill(band, ground)
	c.frame(band, 1, ruling)
	y := float64(band.Min.Y+band.Max.Y) / 2
	c.text(fmt.Sprint(number), margin+38, y, style{colour: faintInk, align: alignRight})
	notesLeft := keysLeft + float64(b.Length*mastermindKeyStep)
	c.textWithin(float64(band.Max.X-14)-notesLeft, row.Note, float64(band.Max.X-12), y, note)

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
	return fmt.Sprintf("A Mastermind board. %s The secret is %s. %s",
		english.Sentence(b.Title), cmp.Or(b.Secret, "hidden"), english.Sentence(strings.Join(rows, "; ")))
}

// pegs draws a code from the left. Each peg carries its letter, so its colour is only a help.
func (c *canvas) pegs(code mastermind.Code, left, y, step float64) {
	for i, letter := range code {
		colour := faintInk
		if 'A' <= letter && letter < 'A'+mastermind.MaxColors {
			colour = letterColour(int(letter - 'A'))
		}
		c.badge(string(letter), left+(float64(i)+0.5)*step, y, 0.43*step, max(smallText, 0.5*step), colour)
	}
}

func (c *canvas) misplacedKey(x, y float64) {
	c.disc(x, y, 10, ink)
	c.disc(x, y, 7, white)
}

// MastermindGame draws a strategy's game, with how many codes each answer left.
func MastermindGame(strategy mastermind.Strategy, rules mastermind.Rules, turns []mastermind.Turn) Picture {
	name, _ := words.MastermindStrategy(strategy)
	return Mastermind(MastermindBoard{
		Title:  "Broken in " + english.Count(len(turns), "guess"),
		Detail: fmt.Sprintf("%s, among %s", english.Capital(name), english.Count(rules.Codes(), "code")),
		Length: rules.Length,
		Secret: turns[len(turns)-1].Guess,
		Rows:   MastermindRows(rules, turns),
	})
}

// MastermindCheck draws a game, marked where it first differs from the alphabetical one.
func MastermindCheck(rules mastermind.Rules, played, alphabetical []mastermind.Turn) Picture {
	board := MastermindBoard{
		Title:  "Alphabetical to the end",
		Detail: "Each guess is the first code that fits the answers above it",
		Length: rules.Length,
		Secret: alphabetical[len(alphabetical)-1].Guess,
		Rows:   MastermindRows(rules, played),
	}
	switch kept := mastermind.InCommon(played, alphabetical); {
	case kept < len(played):
		board.Title = fmt.Sprint("Off the alphabet at guess ", kept+1)
		board.Detail = "The secret had been found already"
		board.Rows[kept].Marked = true
		if kept < len(alphabetical) {
			board.Detail = fmt.Sprintf("The first code that fitted was %s", alphabetical[kept].Guess)
		}
	case kept < len(alphabetical):
		board.Title = "Alphabetical so far"
	}
	return Mastermind(board)
}

// MastermindRows notes beside each turn how many codes still fit.
func MastermindRows(rules mastermind.Rules, turns []mastermind.Turn) []MastermindRow {
	remaining, err := rules.Remaining(turns...)
	rows := make([]MastermindRow, len(turns))
	for i, turn := range turns {
		rows[i].Turn = turn
		switch {
		case err != nil:
		case remaining[i] == 0:
			rows[i].Note = "none left"
		case turn.Won():
			rows[i].Note = "found"
		default:
			rows[i].Note = english.Number(remaining[i]) + " left"
		}
	}
	return rows
}

// MastermindBook draws how many secrets a strategy breaks in each number of guesses.
func MastermindBook(strategy mastermind.Strategy, rules mastermind.Rules, book *mastermind.Book) Picture {
	const rowHeight, barsLeft, barsWidth = 48, margin + 150, 410
	name, _ := words.MastermindStrategy(strategy)
	detail := words.MastermindTotals(rules, book)
	c := newPage(english.Capital(name), detail, headingHeight+book.Worst*rowHeight+margin)

	var bars []string
	for i, games := range book.Games[1:] {
		top, width := headingHeight+i*rowHeight, max(2, games*barsWidth/slices.Max(book.Games))
		y := float64(top + rowHeight/2)
		c.text(english.Count(i+1, "guess"), barsLeft-14, y, style{colour: faintInk, align: alignRight})
		c.fill(image.Rect(barsLeft, top+6, barsLeft+width, top+rowHeight-6), blue)
		c.text(english.Number(games), float64(barsLeft+width+10), y, style{face: bold})
		bars = append(bars, fmt.Sprintf("%s in %d", english.Number(games), i+1))
	}
	return c.picture(fmt.Sprintf("A bar chart of %s: %s. Secrets broken: %s.", name, detail, strings.Join(bars, ", ")))
}

// MastermindCodes draws codes of one length, with a box around each group. What does not fit is counted.
func MastermindCodes(title, detail string, groups [][]mastermind.Code) Picture {
	const maxRows = 16
	codes := slices.Concat(groups...)
	length, step := len(codes[0]), 34
	if len(codes) <= 16 && length <= 4 {
		step = 52
	}
	columns := max(1, (pageWidth-2*margin)/(length*step+28))
	width, height := (pageWidth-2*margin)/columns, step+22
	shown := min(len(codes), maxRows*columns)
	bottom := headingHeight + (shown+columns-1)/columns*height
	c := newPage(title, detail, bottom+margin+min(len(codes)-shown, 1)*24)

	at := 0
	for _, group := range groups {
		for i, code := range group[:min(len(group), shown-at)] {
			corner := image.Pt(margin+at%columns*width, headingHeight+at/columns*height)
			box := image.Rect(0, 0, width, height).Add(corner)
			c.codeBox(box, i > 0, i < len(group)-1)
			c.pegs(code, float64(box.Min.X+(width-length*step)/2), float64(box.Min.Y+height/2), float64(step))
			at++
		}
	}
	if shown < len(codes) {
		c.text(fmt.Sprintf("and %s more", english.Number(len(codes)-shown)), margin, float64(bottom+22),
			faint(alignLeft))
	}
	list := strings.Trim(fmt.Sprint(codes[:shown]), "[]")
	return c.picture(fmt.Sprintf("%s %s: %s.",
		english.Sentence(title), english.Count(len(codes), "Mastermind code"), english.Shorten(list, 600)))
}

// codeBox draws a code's part of its group's box, open towards the others. Shared boxes are shaded.
func (c *canvas) codeBox(cell image.Rectangle, joinsLeft, joinsRight bool) {
	ground, edge, box := white, ruling, cell.Inset(4)
	if joinsLeft || joinsRight {
		ground, edge = white.towards(yellow, 0.35), ink
	}
	inner := box.Inset(2)
	if joinsLeft {
		box.Min.X, inner.Min.X = cell.Min.X, cell.Min.X
	}
	if joinsRight {
		box.Max.X, inner.Max.X = cell.Max.X, cell.Max.X
	}
	c.fill(box, edge)
	c.fill(inner, ground)
}
