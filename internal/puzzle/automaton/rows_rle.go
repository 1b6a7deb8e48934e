package automaton

import (
	"cmp"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

// maxRLECells bounds what a few bytes of runs can ask for.
const maxRLECells = 10_000_000

var (
	rleComment = lazy.MustCompile(`^\s*#(?:C\s*$|CXRLE|[CcDNOPR]\s+[^#.\s])`)
	rleHeader  = lazy.MustCompile(`^\s*x\s*=\s*(\d+)[\s,]*y\s*=\s*\d+[\s,]*(?:rule\s*=\s*(\S+))?`)
	// Without a header, it takes a "!", a "$" or a count to tell runs from a word.
	rleRuns = lazy.MustCompile(`^[\dboA.$\s]*(?:[boA$]\.*\s*!|(?:[2-9]\d*[boA]|[boA]\.*\d*\$)[\dboA.$\s]*$)`)
)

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

// An rleDecoder writes runs out as lines of # and .
type rleDecoder struct {
	width   int // the header's, to which rows are padded
	row     []byte
	count   int // of the run that is being read
	written int
	endLine int // that of the "!"
}

// readRLEHeader starts a pattern, and takes the header, if there is one, off its first line.
func (r *RowReader) readRLEHeader(line *text.Line) error {
	r.rle = new(rleDecoder)
	header := rleHeader().FindStringSubmatch(line.Text)
	if header == nil {
		return nil
	}
	line.Text = text.Spaces(header[0]) + line.Text[len(header[0]):]
	if r.rle.width, _ = strconv.Atoi(header[1]); r.rle.width > engine.MaxWidth {
		return rowTooWide(line.Number)
	}
	if header[2] != "" {
		r.Rule = RuleLine{line.Number, strings.TrimRight(header[2], ",")}
	}
	return nil
}

func (r *RowReader) readRLE(line text.Line) error {
	d := r.rle
	if strings.HasPrefix(strings.TrimSpace(line.Text), "#") {
		return nil
	}
	for offset, char := range line.Text {
		switch {
		case strings.ContainsRune(" \t`", char):
			continue
		case d.endLine > 0:
			r.note(`left out what follows the "!" on line %d`, d.endLine)
			return nil
		case '0' <= char && char <= '9':
			d.count = min(10*d.count+int(char-'0'), maxRLECells+1)
			continue
		case char == 'b', char == '.':
			d.row = append(d.row, strings.Repeat(".", cmp.Or(d.count, 1))...)
		case char == 'o', char == 'A':
			d.row = append(d.row, strings.Repeat("#", cmp.Or(d.count, 1))...)
		case char == '$':
			for i := 0; i < cmp.Or(d.count, 1) && d.written <= maxRLECells; i++ {
				r.out = d.endRow(r.out)
			}
		case char == '!':
			d.endLine = line.Number
		default:
			return line.Unexpected(offset, `a run of RLE, such as "3o" or "2b"`)
		}
		if d.count = 0; len(d.row) > engine.MaxWidth {
			return rowTooWide(line.Number)
		}
		if d.written > maxRLECells {
			r.out = nil
			return mistake.At(line.Number, 0, "the RLE has more than the limit of %s",
				english.Count(maxRLECells, "cell"))
		}
	}
	return nil
}

func (d *rleDecoder) endRow(out []byte) []byte {
	row := string(d.row) + strings.Repeat(".", max(max(d.width, 1)-len(d.row), 0)) + "\n"
	d.row, d.written = d.row[:0], d.written+len(row)
	return append(out, row...)
}

// end appends the last row, unless a "$" has ended it.
func (d *rleDecoder) end(out []byte) []byte {
	if len(d.row) == 0 && d.written > 0 {
		return out
	}
	return d.endRow(out)
}
