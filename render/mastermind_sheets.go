package render

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/words"
)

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
		board.Title, board.Detail = fmt.Sprint("Off the alphabet at guess ", kept+1),
			"The secret had been found already"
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
	detail := words.MastermindTally(rules, book)
	c := newCanvas(pageWidth, headingHeight+book.Worst*rowHeight+margin)
	c.heading(english.Capital(name), detail)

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
	c := newCanvas(pageWidth, bottom+margin+min(len(codes)-shown, 1)*24)
	c.heading(title, detail)

	at := 0
	for _, group := range groups {
		for i, code := range group[:min(len(group), shown-at)] {
			box := image.Rect(0, 0, width,
				height).Add(image.Pt(margin+at%columns*width, headingHeight+at/columns*height))
			c.codeBox(box, i > 0, i < len(group)-1)
			c.pegs(code, float64(box.Min.X+(width-length*step)/2), float64(box.Min.Y+height/2), float64(step))
			at++
		}
	}
	if shown < len(codes) {
		c.text(fmt.Sprintf("and %s more", english.Number(len(codes)-shown)), margin, float64(bottom+22),
			style{size: smallText, colour: faintInk})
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
