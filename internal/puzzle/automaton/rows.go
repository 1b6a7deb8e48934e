package automaton

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"math/rand/v2"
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

// NewSeed picks a seed for a random row that is short enough to type again.
func NewSeed() uint64 { return rand.Uint64N(1_000_000) } //nolint:gosec // The seed is shown to all.

// Rows is all that a file or a message holds.
type Rows struct {
	Rows []engine.Row
	Rule RuleLine
	// Notes say how it was read.
	Notes []string
	// Squares is set if a row is drawn in dark and light squares, which may be meant either way round.
	Squares bool
}

// ReadRows reads a whole file.
func ReadRows(r io.Reader, maxRows int, chosen Choices) (Rows, error) {
	return NewRowReader(r, chosen).readAll(maxRows)
}

// A RowReader turns a file into chunks of plain rows, which can then be parsed in any order and on any core.
// Lines that are plain already pass through in whole blocks. It reads ahead only while the meaning of a line
// depends on those below it.
type RowReader struct {
	// ChunkLines is the most lines in a chunk.
	ChunkLines int
	// Rule is the rule that the header names, if any.
	Rule RuleLine
	// Notes say how the file was read so far.
	Notes []string

	chosen Choices
	typed  bool // a line may list several rows, as in a chat box

	blocks     *bufio.Scanner
	block      []byte      // whole lines that have not been looked at
	ahead      []text.Line // lines that were cut from the blocks, but not read
	lines      int         // the number of lines cut so far
	out        []byte      // the rows of the lines that were read, as lines of # and .
	ready      []byte      // plain rows for the next chunks, all in # and . or all in 1 and 0
	readyLines int
	stopped    error // io.EOF at the end of the file

	// What the top of the file has settled.
	count     rowCount
	delimiter rune  // that of a table with a header
	labels    []int // its columns that hold no cells
	onlyCells bool  // its other columns hold no remarks
	numbered  bool
	rle       *rleDecoder

	// What the lines so far have shown.
	rows, firstLine int
	wide            bool // a row has several cells
	squares         bool
	writesBlanks    bool               // so an empty field at the edge is no cell
	remarked        map[alphabet]bool  // a row has words beside it
	doubts          map[alphabet]error // about the first skipped line that may be such a row
	noted           []string

	// The list in brackets that is open.
	depth, listLine int
	list            wordList // its words that are not yet written
}

// NewRowReader reads what stands above the rows of r. Whatever is wrong with it is reported by [RowReader.Finish].
func NewRowReader(r io.Reader, chosen Choices) *RowReader { return newRowReader(r, chosen, false) }

func newRowReader(r io.Reader, chosen Choices, typed bool) *RowReader {
	decoded, err := text.Decode(r)
	reader := &RowReader{
		ChunkLines: 1 << 12, chosen: chosen, typed: typed, blocks: bufio.NewScanner(decoded), stopped: err,
		remarked: map[alphabet]bool{}, doubts: map[alphabet]error{},
	}
	reader.blocks.Buffer(nil, maxLineBytes)
	if !typed {
		reader.blocks.Buffer(make([]byte, chunkBytes), maxLineBytes)
	}
	reader.blocks.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if end := bytes.LastIndexByte(data, '\n') + 1; end > 0 {
			return end, data[:end], nil
		}
		return bufio.ScanLines(data, atEOF && reader.blocks.Err() == nil) // A failed read must not leave a short row.
	})
	if err == nil {
		reader.stopped = reader.readTop()
	}
	return reader
}

func (r *RowReader) readAll(maxRows int) (Rows, error) {
	var rows []engine.Row
	for chunk := new(RowChunk); r.Next(chunk); chunk = new(RowChunk) {
		if rows = append(rows, chunk.Rows()...); len(rows) > maxRows {
			return Rows{}, tooManyRows(maxRows)
		}
	}
	return Rows{rows, r.Rule, r.Notes, r.squares}, r.Finish(len(rows))
}

// Next fills chunk, reusing its memory. It returns false at the end or on an error.
func (r *RowReader) Next(chunk *RowChunk) bool {
	for len(r.ready) == 0 && r.stopped == nil {
		r.stopped = r.fill()
	}
	lines, count := r.ready, r.readyLines
	for count > r.ChunkLines {
		share := len(lines) / (count/r.ChunkLines + 1)
		lines = lines[:max(bytes.IndexByte(lines, '\n'), bytes.LastIndexByte(lines[:share], '\n'))+1]
		count = bytes.Count(lines, []byte("\n"))
	}
	r.ready, r.readyLines = r.ready[len(lines):], r.readyLines-count
	chunk.text, chunk.Notes = append(chunk.text[:0], lines...), r.Notes
	return len(lines) > 0
}

// fill makes the next rows ready. The rows above a mistake count too, unless it puts their reading in doubt.
func (r *RowReader) fill() (err error) {
	r.out = r.out[:0]
	for err == nil && (len(r.ahead) > 0 || r.undecided()) {
		err = r.readNext()
	}
	if err == nil && len(r.out) == 0 {
		err = r.nextBlock()
	}
	lines := countPlain(r.block, "#", ".")
	if lines == 0 {
		lines = countPlain(r.block, "1", "0")
	}
	plain := lines > 0 && len(r.labels) == 0 && r.rle == nil && r.depth == 0
	if plain && err == nil && len(r.out) == 0 {
		r.ready, r.readyLines = r.block, lines
		r.block, r.lines = nil, r.lines+lines
		return nil
	}
	for !plain && err == nil && len(r.block) > 0 {
		if line, rest, _ := bytes.Cut(r.block, []byte("\n")); len(r.labels) == 0 && r.readSimple(line) {
			r.block, r.lines = rest, r.lines+1
		} else if r.cutLine(); len(r.ahead) > 0 {
			err = r.readNext()
		}
	}
	if errors.Is(err, io.EOF) {
		err = cmp.Or(r.end(), err)
	}
	if mistake.Readings(err) == nil {
		r.ready, r.readyLines = r.out, bytes.Count(r.out, []byte("\n"))
	}
	return err
}

// countPlain counts whole lines if they have only the two symbols, and surely no row that is too wide, or returns 0.
func countPlain(lines []byte, filled, blank string) (count int) {
	for part := range slices.Chunk(lines, engine.MaxWidth/2) {
		ends := bytes.Count(part, []byte("\n"))
		if ends == 0 || ends+bytes.Count(part, []byte(filled))+bytes.Count(part, []byte(blank)) < len(part) {
			return 0
		}
		count += ends
	}
	return count
}

func (r *RowReader) nextBlock() error {
	switch {
	case len(r.block) > 0:
	case r.blocks.Scan():
		r.block = r.blocks.Bytes()
	case errors.Is(r.blocks.Err(), bufio.ErrTooLong):
		return rowTooWide(r.lines + 1)
	default:
		return cmp.Or(r.blocks.Err(), io.EOF)
	}
	return nil
}

// cutLine moves a line from the block to those ahead, unless it is blank or a code fence.
func (r *RowReader) cutLine() {
	var raw []byte
	raw, r.block, _ = bytes.Cut(r.block, []byte("\n"))
	r.lines++
	line := clean(string(raw))
	if strings.HasPrefix(line, "|") { // A table in Markdown is read like one with tabs.
		line = " " + strings.ReplaceAll(strings.TrimRight(line[1:], "| "), "|", "\t")
	}
	if strings.TrimSpace(line) != "" && !text.IsFence(line) {
		r.ahead = append(r.ahead, text.Line{Number: r.lines, Text: line})
	}
}

// peek returns the line so many places after the next one, or an empty line and the reason.
func (r *RowReader) peek(places int) (text.Line, error) {
	for len(r.ahead) <= places {
		if err := r.nextBlock(); err != nil {
			return text.Line{}, err
		}
		r.cutLine()
	}
	return r.ahead[places], nil
}

func (r *RowReader) readNext() error {
	line, err := r.peek(0)
	if err != nil {
		return err
	}
	r.ahead = slices.Delete(r.ahead, 0, 1)
	return r.readLine(line)
}

// Finish says why Next stopped, unless it was the end of the file, and checks any count of the rows.
func (r *RowReader) Finish(rows int) error {
	switch {
	case r.stopped != io.EOF: //nolint:errorlint // it is our own mark, never wrapped
		return r.stopped
	case rows == 0 && r.count.line == 0:
		return mistake.New("there is no row here, such as #.###")
	}
	return r.count.check(rows)
}

// A RowChunk is some rows of a file.
type RowChunk struct {
	// Notes say how the file was read, as far as this chunk.
	Notes  []string
	text   []byte
	parser engine.Parser
}

// Rows parses the chunk. The rows last until the chunk is used again.
func (c *RowChunk) Rows() []engine.Row {
	if lines := bytes.TrimLeft(c.text, "\n"); len(lines) > 0 && lines[0] >= '0' { // They are in 1 and 0.
		for i, char := range lines {
			if digit := char - '0'; digit < 2 {
				lines[i] = ".#"[digit]
			}
		}
	}
	rows, empty := c.parser.Parse(c.text)
	if empty > 0 {
		rows = slices.DeleteFunc(rows, func(row engine.Row) bool { return row.Width() == 0 })
	}
	return rows
}

func rowTooWide(line int) error {
	return mistake.At(line, 0, "this row is wider than the limit of %s", english.Count(engine.MaxWidth, "cell"))
}

func tooManyRows(limit int) error {
	return mistake.New("there are more than %s, which is the limit", english.Count(limit, "row"))
}
