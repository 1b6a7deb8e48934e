package automaton

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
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

// Rows is all that a file or a message holds.
type Rows struct {
	Rows []engine.Row
	Rule RuleLine
	// Notes say how it was read.
	Notes []string
}

// ReadRows reads a whole file.
func ReadRows(r io.Reader, maxRows int) (Rows, error) { return NewRowReader(r).readAll(maxRows) }

// A RowReader cuts a file into chunks of whole lines, which can then be parsed in any order and on any core.
// Below the header, it never waits for more input than one line.
type RowReader struct {
	// ChunkLines is the most lines in a chunk.
	ChunkLines int
	// Rule is the rule that the header names, if any.
	Rule RuleLine

	chunks *bufio.Scanner
	filter text.Filter
	listed bool        // a line may list several rows, as in a chat box
	held   []text.Line // the first rows, which were read to find the header's end
	count  rowCount
	notes  []string
	line   int // the number of lines cut so far
	err    error
}

// NewRowReader reads the header of r. Whatever is wrong with it is reported by [RowReader.Finish].
func NewRowReader(r io.Reader) *RowReader { return newRowReader(r, looksLikeRows, false) }

func newRowReader(r io.Reader, isData func(string) bool, listed bool) *RowReader {
	decoded, err := text.Decode(r)
	reader := &RowReader{ChunkLines: 1, listed: listed, err: err}
	reader.filter.IsData = func(line string) bool { return isHeader(line) || isData(line) }
	if err == nil {
		reader.cutFrom(decoded)
		reader.err = reader.readHeader()
	}
	reader.ChunkLines = 1 << 12
	return reader
}

func (r *RowReader) cutFrom(source io.Reader) {
	r.chunks = bufio.NewScanner(source)
	r.chunks.Buffer(nil, maxLineBytes)
	if !r.listed {
		r.chunks.Buffer(make([]byte, chunkBytes), maxLineBytes)
	}
	r.chunks.Split(r.cut)
}

func (r *RowReader) readAll(maxRows int) (Rows, error) {
	all := Rows{Rule: r.Rule, Notes: r.Notes()}
	for chunk := new(RowChunk); r.Next(chunk); chunk = new(RowChunk) {
		more, err := chunk.Rows()
		if err != nil {
			return Rows{}, err
		}
		all.Rows, all.Notes = append(all.Rows, more...), chunk.AppendNotes(all.Notes)
		if len(all.Rows) > maxRows {
			return Rows{}, tooManyRows(maxRows)
		}
	}
	notes, err := r.Finish(len(all.Rows))
	if err != nil {
		return Rows{}, err
	}
	all.Notes = append(all.Notes, notes...)
	return all, nil
}

// Notes says how the header was read.
func (r *RowReader) Notes() []string { return slices.Concat(r.filter.Notes(), r.notes) }

// Next fills chunk, reusing its memory. It returns false at the end or on an error.
func (r *RowReader) Next(chunk *RowChunk) bool {
	chunk.filter, chunk.listed, chunk.blankLine, chunk.remarkLine = r.filter, r.listed, 0, 0
	chunk.firstLine = r.line + 1
	switch {
	case len(r.held) > 0:
		chunk.firstLine, chunk.text = r.held[0].Number, append(chunk.text[:0], r.held[0].Text...)
		r.held = r.held[1:]
	case r.err != nil:
		return false
	case r.chunks.Scan() && r.chunks.Err() == nil:
		chunk.text = append(chunk.text[:0], r.chunks.Bytes()...)
	default:
		r.err = r.whyStopped()
		return false
	}
	if !bytes.HasSuffix(chunk.text, []byte("\n")) {
		chunk.text = append(chunk.text, '\n')
	}
	return true
}

// cut takes as many whole lines as fit in a chunk.
func (r *RowReader) cut(data []byte, atEOF bool) (advance int, lines []byte, err error) {
	first := bytes.IndexByte(data, '\n') + 1
	if first == 0 && atEOF && len(data) > 0 {
		r.line++
		return len(data), data, nil
	}
	if first == 0 {
		return 0, nil, nil
	}
	// Guess from the first line, and halve until the chunk has few enough.
	for size := min(len(data), chunkBytes, 64*first*r.ChunkLines); ; size /= 2 {
		lines = data[:max(first, bytes.LastIndexByte(data[:size], '\n')+1)]
		if count := bytes.Count(lines, []byte("\n")); count <= r.ChunkLines {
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

// Finish says why Next stopped, unless it was the end of the file, and holds the header to the rows that were found.
func (r *RowReader) Finish(rows int) (notes []string, err error) {
	switch {
	case r.err != io.EOF: //nolint:errorlint // it is our own mark, never wrapped
		return nil, r.err
	case rows == 0 && r.count.line == 0:
		return nil, mistake.New("there is no row here, such as #.###")
	}
	return r.count.check(rows)
}

// A RowChunk is some whole lines of a file.
type RowChunk struct {
	text, respelled []byte
	firstLine       int
	filter          text.Filter
	listed          bool
	parser          engine.Parser
	rows            []engine.Row
	// The first line that has only separators, and the first with a remark.
	blankLine, remarkLine int
}

// Rows parses the chunk. On a mistake it returns the rows above it too. They
// last until the chunk is used again.
func (c *RowChunk) Rows() ([]engine.Row, error) {
	perLine, unread := c.parser.Parse(c.text)
	if unread > 0 && c.respellDigits() {
		perLine, unread = c.parser.Parse(c.respelled)
	}
	if unread == 0 {
		return perLine, nil
	}
	// Only the lines that are not plain # and . take the slow, forgiving way.
	c.rows = slices.Grow(c.rows[:0], len(perLine))
	rest := c.text
	for i, row := range perLine {
		var raw []byte
		raw, rest, _ = bytes.Cut(rest, []byte("\n"))
		if row.Width() > 0 {
			c.rows = append(c.rows, row)
			continue
		}
		cleaned, keep, err := c.filter.Line(c.firstLine+i, raw)
		if keep {
			err = c.readLine(wholeRowSpan(c.firstLine+i, cleaned))
		}
		if err != nil {
			return c.rows, err
		}
	}
	return c.rows, nil
}

func (c *RowChunk) readLine(line rowSpan) error {
	rows, remarked, err := line.appendRows(c.rows, c.listed)
	if err != nil {
		return err
	}
	if remarked {
		c.remarkLine = cmp.Or(c.remarkLine, line.line.Number)
	}
	if !c.listed && isOnlySeparators(line.String()) {
		c.blankLine = cmp.Or(c.blankLine, line.line.Number)
	}
	c.rows = rows
	return nil
}

// AppendNotes adds what the user should know of how the chunk was read, unless
// notes already tell of the like. It is called after [RowChunk.Rows].
func (c *RowChunk) AppendNotes(notes []string) []string {
	add := func(line int, start, end string) {
		if line > 0 && !slices.ContainsFunc(notes, func(note string) bool { return strings.HasSuffix(note, end) }) {
			notes = append(notes, fmt.Sprint(start, line, end))
		}
	}
	add(c.blankLine, "read line ", ", and any other with only separators, as a row of blank cells")
	add(c.remarkLine, "left out the words beside the row on line ", ", and beside any other")
	return notes
}

// respellDigits copies the text with # and . for 1 and 0, if it has any.
func (c *RowChunk) respellDigits() bool {
	if bytes.IndexByte(c.text, '1') < 0 && bytes.IndexByte(c.text, '0') < 0 {
		return false
	}
	c.respelled = append(c.respelled[:0], c.text...)
	respelled := c.respelled
	for i, char := range respelled {
		if digit := char - '0'; digit < 2 {
			respelled[i] = ".#"[digit]
		}
	}
	return true
}

func isOnlySeparators(line string) bool { return strings.Trim(line, rowSeparators+"\"\n") == "" }

func rowTooWide(line int) error {
	return mistake.At(line, 0, "this row is wider than the limit of %s", english.Count(engine.MaxWidth, "cell"))
}

func tooManyRows(limit int) error {
	return mistake.New("there are more than %s, which is the limit", english.Count(limit, "row"))
}
