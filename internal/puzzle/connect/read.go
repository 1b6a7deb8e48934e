package connect

import (
	"fmt"
	"io"
	"slices"
	"strings"

	engine "github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

// The side of the largest square board, and the most boards in a collection.
const (
	MaxSize   = 128
	MaxBoards = 1000
)

const forms = `a board is rows of letters or digits with "." for an empty cell, ` +
	`numbers between spaces or in a spreadsheet's cells, or a puzz.link address`

const (
	maxLines     = 50_000
	maxBytes     = 1 << 20
	maxLineBytes = 128 << 10
)

// An Entry is one board of a file with notes on how it was read, or else the mistake in it.
type Entry struct {
	Board engine.Board
	Notes []string
	Err   error

	// If an empty edge may not be part of the board, smallest is without it, and unsure asks for the size.
	smallest engine.Board
	unsure   error
}

// Read reads one board or a collection. A size, if given, is that of each board.
// A mistake in one board of several spoils only its own entry. Call [Entry.Settle] before solving one.
func Read(r io.Reader, size Size) ([]Entry, error) {
	lines, notes, err := readLines(r, mayBeRow)
	if err != nil {
		return nil, err
	}
	entries := part{lines: lines, asked: size, titled: len(notes) > 0}.readCollection()
	switch {
	case len(entries) > MaxBoards:
		return nil, mistake.New("this has more than the limit of %s", english.Count(MaxBoards, "board"))
	case len(entries) == 1 && entries[0].Err != nil:
		return nil, entries[0].Err
	}
	entries[0].Notes = append(notes, entries[0].Notes...)
	return entries, nil
}

// Pick returns the board with a number, from 1, as a collection of one.
func Pick(entries []Entry, number int) ([]Entry, error) {
	if number < 1 || number > len(entries) {
		return nil, mistake.New("there is no board %d: this has %s", number, english.Count(len(entries), "board"))
	}
	return entries[number-1 : number], mistake.In(fmt.Sprint("board ", number), entries[number-1].Err)
}

// Format writes rows as a file, with the given character for spaces.
func Format(rows []string, empty rune) string {
	return strings.ReplaceAll(strings.Join(rows, "\n")+"\n", " ", string(empty))
}

// readLines returns the lines of data, blank ones too unless they lie
// outside a code fence or above a title.
func readLines(r io.Reader, isData func(string) bool) (lines []text.Line, notes []string, err error) {
	scanner := text.NewScanner(r, text.Layout{KeepBlank: true, MaxLineBytes: maxLineBytes, IsData: isData})
	for length := 0; scanner.Scan(); {
		line := scanner.Line()
		length += len(line.Text)
		if line.Number > maxLines || length > maxBytes {
			return nil, nil, mistake.New("this has more than %s lines or %s, the limit for boards",
				english.Number(maxLines), english.Bytes(maxBytes))
		}
		if len(lines) > 0 && line.Number > lines[len(lines)-1].Number+1 {
			if !slices.ContainsFunc(lines, hasText) {
				lines = nil
			} else if isBlank(line) {
				continue
			}
		}
		lines = append(lines, line)
	}
	return lines, scanner.Notes(), scanner.Err()
}

func isBlank(line text.Line) bool { return !hasText(line) }

func hasText(line text.Line) bool { return strings.Trim(line.Text, " ") != "" }
