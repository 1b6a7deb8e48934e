package automaton

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

const (
	// chunkBytes keeps a chunk, and all that is made from it, in one core's cache.
	chunkBytes = 256 << 10
	// maxLineBytes holds the widest row in the longest spelling of a cell.
	maxLineBytes = 2 << 20
)

// ReadRows reads a whole file, a row to a line. The notes say how it was read.
func ReadRows(r io.Reader, maxRows int) (rows []engine.Row, notes []string, err error) {
	reader := NewRowReader(r, 1<<12)
	for chunk := new(RowChunk); reader.Next(chunk); chunk = new(RowChunk) {
		more, err := chunk.Rows()
		if err != nil {
			return nil, nil, err
		}
		notes = chunk.AppendNotes(notes)
		rows = append(rows, more...)
		if len(rows) > maxRows {
			return nil, nil, mistake.New("there are more than %s, which is the limit", english.Count(maxRows, "row"))
		}
	}
	if err := reader.Err(); err != nil {
		return nil, nil, err
	}
	return rows, notes, nil
}

// A RowReader cuts a file into chunks of whole lines, which can then be parsed
// in any order and on any core. It never waits for more input than one line.
type RowReader struct {
	chunks     *bufio.Scanner
	chunkLines int
	filter     text.Filter
	started    bool // the title is behind us
	line       int  // the number of lines cut so far
	err        error
}

// NewRowReader starts to read r, in chunks of at most chunkLines lines.
// Whatever is wrong with it is reported by [RowReader.Err].
func NewRowReader(r io.Reader, chunkLines int) *RowReader {
	decoded, err := text.Decode(r)
	reader := &RowReader{chunks: bufio.NewScanner(decoded), chunkLines: chunkLines, err: err}
	reader.filter.IsData = isRowOfShortcodes
	reader.chunks.Buffer(make([]byte, chunkBytes), maxLineBytes)
	reader.chunks.Split(reader.cut)
	return reader
}

// Next fills chunk, reusing its memory. It returns false at the end or on an error.
func (r *RowReader) Next(chunk *RowChunk) bool {
	for r.err == nil {
		chunk.firstLine = r.line + 1
		if !r.chunks.Scan() || r.chunks.Err() != nil {
			r.err = r.whyStopped()
			break
		}
		chunk.text = append(chunk.text[:0], r.chunks.Bytes()...)
		if !bytes.HasSuffix(chunk.text, []byte("\n")) {
			chunk.text = append(chunk.text, '\n')
		}
		// A spreadsheet saves an empty line below its title as a line of separators.
		if !r.started && (r.filter.Notes() == nil || !isOnlySeparators(string(chunk.text))) {
			_, r.started, r.err = r.filter.Line(r.line, chunk.text[:len(chunk.text)-1])
		}
		if r.started {
			chunk.filter, chunk.blankLine = r.filter, 0
			return true
		}
	}
	return false
}

// cut takes as many whole lines as fit in a chunk, but one at a time up to the first row.
func (r *RowReader) cut(data []byte, atEOF bool) (advance int, lines []byte, err error) {
	most := r.chunkLines
	if !r.started {
		most = 1
	}
	first := bytes.IndexByte(data, '\n') + 1
	if first == 0 && atEOF && len(data) > 0 {
		r.line++
		return len(data), data, nil
	}
	if first == 0 {
		return 0, nil, nil
	}
	// Guess from the first line, and halve until the chunk has few enough.
	for size := min(len(data), chunkBytes, 64*first*most); ; size /= 2 {
		lines = data[:max(first, bytes.LastIndexByte(data[:size], '\n')+1)]
		if count := bytes.Count(lines, []byte("\n")); count <= most {
			r.line += count
			return len(lines), lines, nil
		}
	}
}

func (r *RowReader) whyStopped() error {
	if errors.Is(r.chunks.Err(), bufio.ErrTooLong) {
		return rowTooWide(r.line + 1)
	}
	return cmp.Or(r.chunks.Err(), r.filter.Empty(), io.EOF)
}

// Err says why Next stopped, or nil at the end of a file that has rows.
func (r *RowReader) Err() error {
	if r.err == io.EOF { //nolint:errorlint // it is our own mark, never wrapped
		return nil
	}
	return r.err
}

// A RowChunk is some whole lines of a file.
type RowChunk struct {
	text      []byte
	firstLine int
	filter    text.Filter
	parser    engine.Parser
	blankLine int // the first that has only separators
}

// Rows parses the chunk. On a mistake it returns the rows above it too. They
// last until the chunk is used again.
func (c *RowChunk) Rows() ([]engine.Row, error) {
	perLine, unread := c.parser.Parse(c.text)
	if unread > 0 && respellDigits(c.text) {
		perLine, unread = c.parser.Parse(c.text)
	}
	if unread == 0 {
		return perLine, nil
	}
	// Only the lines that are not plain # and . take the slow, forgiving way.
	rows, rest := perLine[:0], c.text
	for i, row := range perLine {
		var raw []byte
		raw, rest, _ = bytes.Cut(rest, []byte("\n"))
		if row.Width() == 0 {
			cleaned, keep, err := c.filter.Line(c.firstLine+i, raw)
			if err != nil {
				return rows, err
			}
			if !keep {
				continue
			}
			if row, err = wholeRowSpan(c.firstLine+i, cleaned).row(); err != nil {
				return rows, err
			}
			if c.blankLine == 0 && isOnlySeparators(cleaned) {
				c.blankLine = c.firstLine + i
			}
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// AppendNotes adds what the user should know of how the chunk was read, unless
// notes already tell of the like. It is called after [RowChunk.Rows].
func (c *RowChunk) AppendNotes(notes []string) []string {
	if len(notes) == 0 {
		notes = c.filter.Notes()
	}
	if c.blankLine > 0 && len(notes) == len(c.filter.Notes()) {
		notes = append(notes, fmt.Sprintf("read line %d, and any other with only separators, as a row of blank cells",
			c.blankLine))
	}
	return notes
}

// respellDigits turns 1 and 0 into # and . and reports whether there were any.
func respellDigits(text []byte) (found bool) {
	for i, c := range text {
		if digit := c - '0'; digit < 2 {
			text[i], found = ".#"[digit], true
		}
	}
	return found
}

func isOnlySeparators(line string) bool { return strings.Trim(line, rowSeparators+"\"\n") == "" }

func rowTooWide(line int) error {
	return mistake.At(line, 0, "this row is wider than the limit of %s", english.Count(engine.MaxWidth, "cell"))
}
