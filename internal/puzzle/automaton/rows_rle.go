package automaton

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

// maxRLECells bounds what a few bytes of runs can ask for.
const maxRLECells = 10_000_000

var (
	rleComment = regexp.MustCompile(`^\s*#(?:C\s*$|CXRLE|[CcNOPR]\s+[^#.\s])`)
	rleHeader  = regexp.MustCompile(`^\s*(x\s*=\s*)(\d+)(\s*,\s*y\s*=\s*\d+)(?:(\s*,\s*rule\s*=\s*)(\S+))?`)
	// Without a header, it takes the closing "!" or a count to tell runs from a word.
	rleRuns = regexp.MustCompile(`^[\dbo$\s]*(?:[bo$]\s*!|[2-9]\d*[bo$][\dbo$\s]*$)`)
)

func startsRLE(line string) bool { return rleHeader.MatchString(line) || rleRuns.MatchString(line) }

// FormatRLE writes a row as Golly does, without the header.
func FormatRLE(row engine.Row) string {
	var out strings.Builder
	for cells := row.String(); cells != ""; {
		rest := strings.TrimLeft(cells, cells[:1])
		if run := len(cells) - len(rest); run > 1 {
			out.WriteString(strconv.Itoa(run))
		}
		out.WriteByte("ob"[strings.IndexByte("#.", cells[0])])
		cells = rest
	}
	return out.String() + "!"
}

// readRLE reads a pattern from its first line on, and goes on to cut chunks from its rows.
func (r *RowReader) readRLE(line text.Line) (err error) {
	runs := rleDecoder{width: 1}
	if header := rleHeader.FindStringSubmatch(line.Text); header != nil {
		runs.width, _ = strconv.Atoi(header[2])
		if header[5] != "" {
			r.Rule = RuleLine{line.Number, header[5]}
		}
		line.Text = text.Blank(line.Text, rleHeader)
	}
	if runs.width > engine.MaxWidth {
		return rowTooWide(line.Number)
	}
	for !runs.ended && err == nil {
		if err = runs.decode(line); err != nil {
			return err
		}
		_, after, _ := strings.Cut(line.Text, "!")
		last := line.Number
		line, err = r.nextLine()
		if runs.ended && (err == nil || strings.TrimSpace(after) != "") {
			r.notes = append(r.notes, fmt.Sprintf(`left out what follows the "!" on line %d`, last))
		}
	}
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return err
	case !runs.ended:
		return mistake.At(r.line, 0, `the RLE ends without its "!", so some of it may be missing`)
	}
	r.cutFrom(bytes.NewReader(runs.rows))
	return nil
}

// An rleDecoder writes runs out as lines of # and .
type rleDecoder struct {
	rows          []byte
	width, column int // the header's, to which rows are padded, and the cells in this row so far
	count         int
	ended         bool
}

func (d *rleDecoder) decode(line text.Line) error {
	for offset, char := range line.Text {
		switch char {
		case ' ', '\t':
			continue
		case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
			d.count = min(10*d.count+int(char-'0'), maxRLECells+1)
			continue
		case 'b', '.':
			d.write(".", cmp.Or(d.count, 1))
		case 'o':
			d.write("#", cmp.Or(d.count, 1))
		case '$':
			for i := 0; i < cmp.Or(d.count, 1) && len(d.rows) <= maxRLECells; i++ {
				d.endRow()
			}
		case '!':
			if d.column > 0 || d.rows == nil {
				d.endRow()
			}
			d.ended = true
			return nil
		default:
			return line.Unexpected(offset, `a run of RLE, such as "3o" or "2b"`)
		}
		d.count = 0
		if d.column > engine.MaxWidth {
			return rowTooWide(line.Number)
		}
		if len(d.rows) > maxRLECells {
			return mistake.At(line.Number, 0, "the RLE has more than the limit of %s",
				english.Count(maxRLECells, "cell"))
		}
	}
	return nil
}

func (d *rleDecoder) write(cell string, times int) {
	d.rows, d.column = append(d.rows, strings.Repeat(cell, times)...), d.column+times
}

func (d *rleDecoder) endRow() {
	d.write(".", max(max(d.width, 1)-d.column, 0))
	d.rows, d.column = append(d.rows, '\n'), 0
}
