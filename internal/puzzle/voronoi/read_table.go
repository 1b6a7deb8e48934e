package voronoi

import (
	"fmt"
	"io"
	"slices"
	"strings"

	engine "github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/table"
	"github.com/gridbot/gridbot/internal/text"
)

var (
	// The names of x and y, the surest first: beside "y", a column "row" is an index.
	axisNames = [][2]lazy.Regexp{
		{
			lazy.MustCompile(`^(?:[pc]?xs?|x(?:pos|coord|val)\pL*|(?:pos|coord)x)$`),
			lazy.MustCompile(`^(?:[pc]?ys?|y(?:pos|coord|val)\pL*|(?:pos|coord)y)$`),
		},
		{
			lazy.MustCompile(`^(?:lon|lng|long|longitude|east(?:ing)?)$`),
			lazy.MustCompile(`^(?:lat|latitude|north(?:ing)?)$`),
		},
		{lazy.MustCompile(`^(?:col|column)$`), lazy.MustCompile(`^row$`)},
	}
	// What Python and numpy print around numbers, as in "points = array([[1., 2.]], dtype=float32)".
	pythonWords = lazy.MustCompile(`^\s*(\w+\s*=)\s*|(dtype=[\w.]+)|\b([A-Za-z_][\w.]*)\(`)
	// As in "Home (1, 2)", which becomes a row of three cells.
	namedPair   = lazy.MustCompile(`^([^(]*\pL[^(]*)\((\s*-?[\d.]+\s*([,;])[-\d.,\s]+)\)`)
	numberCell  = lazy.MustCompile(`^[-+−]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?$`)
	missingCell = lazy.MustCompile(`(?i)^(?:nan?|n/a|null|none|inf)$`)
	// As in "x=1", "1.5,abc" and a name whose quotes close on a later line.
	noTitle  = lazy.MustCompile(`\b[xy]"?\s*[=:]\s*-?\d|^[\d.]+[,;\t]\S+$|(?:^|[,;\t])"[^",;\t][^"]*$`)
	totalRow = lazy.MustCompile(`(?i)^[\s"]*(?:total|sum|mean|average)"?(?: *[,;:\t]| +[-\d])`)
	// As in "xs = [1, 4]" and "x,1,4", which would pass for the site (1, 4).
	listOfX = lazy.MustCompile(`(?i)^[\s"]*xs?"?\s*(?:[=:]\s*(?:[\w.]+\()?\[|[=:,;\s])\s*-?[\d.]+[,;\s]+-?[\d.]`)
)

const (
	maxTotals    = 4
	longestTitle = 10_000
	maxLines     = 3 * engine.MaxSites // A name may take several.
	maxBytes     = 16 << 20
)

// A siteFile is the lines of a file that hold sites, with nothing but their coordinates.
type siteFile struct {
	lines   []text.Line
	swapped bool       // y stands before x
	count   table.Cell // the number above the sites, if there is one
	notes   []string
}

func (f *siteFile) note(format string, line int) {
	f.notes = append(f.notes, fmt.Sprintf(format, line))
}

func readSiteFile(r io.Reader) (f siteFile, err error) {
	file := text.NewScanner(r, text.Layout{IsData: looksLikeSites})
	for size := 0; file.Scan(); {
		line := file.Line()
		size += len(line.Text)
		switch bare := withoutCode(line.Text); {
		case len(f.lines) > maxLines || size > maxBytes:
			return f, tooManySites(line.Number)
		case f.lines == nil && listOfX().MatchString(line.Text):
			return f, mistake.At(line.Number, 0, "this lists every site's x: write one site to a line, as x and then y")
		case f.lines != nil && len(f.notes) < maxTotals && totalRow().MatchString(line.Text):
			f.note("skipped line %d as a total", line.Number)
		case strings.Trim(bare, gaps) != "" || strings.Count(bare, `"`)%2 == 1:
			f.lines = append(f.lines, text.Line{Number: line.Number, Text: bare})
		}
	}
	if err := file.Err(); err != nil {
		return f, err
	}
	f.notes = append(file.Notes(), f.notes...)
	found, err := table.Find(f.lines, holdsSite)
	if err != nil {
		return f, err
	}
	return f, f.keepCoordinates(found)
}

// withoutCode blanks what a program prints around its numbers, and keeps the columns.
func withoutCode(line string) string {
	if !strings.ContainsAny(line, "([{}=") {
		return line
	}
	bare := strings.NewReplacer("{", "[", "}", "]").Replace(text.Blank(line, pythonWords()))
	if startsWithPair(bare) || strings.Trim(bare, gaps) == "" {
		return bare
	}
	return namedPair().ReplaceAllString(line, "$1$3$2 ")
}

// cellsOf splits a line by its own delimiter. It returns nil if its quotes do not pair up.
func cellsOf(line string) table.Row {
	rows, _ := table.Split(table.Delimiter(text.Line{Text: line}), text.Line{Text: line})
	return slices.Concat(rows...)
}

// looksLikeSites keeps a header, or a first site with words around it, from passing for a title.
func looksLikeSites(line string) bool {
	if len(line) > longestTitle {
		return true
	}
	cells := cellsOf(line)
	for i := 1; i < len(cells); i++ {
		if isNumber(cells[i-1]) && (isNumber(cells[i]) || missingCell().MatchString(cells[i].Text)) {
			return true
		}
	}
	_, _, named := findAxes(cells)
	return named && !slices.ContainsFunc(cells, isNumber) ||
		withoutCode(line) != line || startsWithPair(line) || noTitle().MatchString(line)
}

// holdsSite tells a row of data, even a faulty one, from a header, a row of units and a count.
func holdsSite(row table.Row) bool {
	cells := row.Filled()
	return (len(cells) != 1 || !text.IsDigits(cells[0].Text)) &&
		slices.ContainsFunc(cells, func(c table.Cell) bool {
			return !isName(c) && strings.ContainsAny(c.Text, "0123456789") || missingCell().MatchString(c.Text) ||
				strings.Contains(c.Text, "=") && noTitle().MatchString(c.Text)
		})
}

func isNumber(cell table.Cell) bool { return numberCell().MatchString(cell.Text) }

var nameCell = lazy.MustCompile(`^[#\s]*[\pL\x{FFFD}]`)

func isName(cell table.Cell) bool {
	return nameCell().MatchString(cell.Text) && !missingCell().MatchString(cell.Text)
}

func findAxes(header table.Row) (x, y int, ok bool) {
	for _, names := range axisNames {
		if x, y = header.Column(names[0]()), header.Column(names[1]()); x >= 0 && y >= 0 && x != y {
			return x, y, true
		}
	}
	return x, y, false
}

// keepCoordinates drops every column but x and y, which the header names or the cells themselves show.
func (f *siteFile) keepCoordinates(t table.Table) error {
	if len(t.Header) > 2 && isNumber(t.Header[0]) { // "0 1 2" is a site with its index.
		t.Above, t.Header, t.Rows = nil, nil, slices.Insert(t.Rows, 0, t.Header)
	}
	if len(t.Rows) == 0 {
		return mistake.New(`found no site: write one to a line, such as "2.5 7" or "2.5,7"`)
	}
	first := t.Rows[0]
	f.lines = slices.DeleteFunc(f.lines, func(line text.Line) bool { return line.Number < first.Line() })
	header, err := f.readAbove(t)
	x, y, named := findAxes(header)
	f.swapped = named && y < x
	numbered := t.Above == nil && slices.Equal(text.Fields(f.lines[0].Text, gaps), []string{"0", "1"})
	switch {
	case err != nil:
		return err
	case named && len(header) > 2:
		return f.keepColumns(t.Rows, x, y, len(header))
	case len(t.Above) > 0 && t.Above[len(t.Above)-1][0].Text == "" && !named && t.Delimiter != ' ': // pandas' index
		return f.keepColumns(t.Rows, 1, 2, 3)
	case numbered && isIndexed(t.Rows[1:]):
		t.Rows = t.Rows[1:]
		fallthrough
	case isIndexed(t.Rows):
		f.note("read the first column, from line %d on, as an index", t.Rows[0].Line())
		return f.keepColumns(t.Rows, 1, 2, 3)
	case numbered && t.Delimiter != ' ' && isNumber(first[0]):
		f.note("read 0,1 on line %d as a point; if it is the header that pandas writes, remove it", first.Line())
	}
	var pairs []text.Line
	for _, row := range t.Rows {
		numbers := slices.DeleteFunc(row.Filled(), isName)
		if len(numbers) != 2 || !slices.ContainsFunc(row, isName) || !isNumber(numbers[0]) || !isNumber(numbers[1]) {
			return nil // Unless every row has a name, a word is a mistake.
		}
		pairs = append(pairs, pairLine(numbers[0], numbers[1]))
	}
	f.lines = pairs
	return nil
}

// readAbove returns the header that names x and y, if there is one, and accounts for the other rows above the sites.
func (f *siteFile) readAbove(t table.Table) (header table.Row, err error) {
	for _, row := range t.Above {
		names := row
		if len(row) == 1 { // It may have another delimiter than the sites.
			names = cellsOf(strings.NewReplacer("/", " ", "|", " ").Replace(row[0].Text))
		}
		if t.Delimiter == ' ' { // As in "# x (m) y (m)".
			names = slices.DeleteFunc(slices.Clone(names), func(c table.Cell) bool {
				return c.Text == "#" || strings.HasPrefix(c.Text, "(") && strings.HasSuffix(c.Text, ")")
			})
		}
		if len(names) > 2 {
			names = names.Over(t.Rows[0])
		}
		_, _, named := findAxes(names)
		x, y, below := findAxes(header)
		switch filled := row.Filled(); {
		case named && (len(names) <= max(2, len(t.Rows[0])) || t.Delimiter != ' ' && len(row) > 1):
			header = names
		case len(row) == 3 && row[0].Text == "" && filled.CountsFrom(0):
			f.note("skipped line %d as a header, and read the first column as an index", row.Line())
		case len(filled) == 1 && isNumber(filled[0]) && f.count.Line == 0:
			f.count = filled[0]
		case !below && !isNumber(filled[0]):
			f.note("skipped line %d as a header, and read x before y", row.Line())
		case below && t.Delimiter == ' ' && len(row) > 1,
			below && max(x, y) < len(row) && row[x].Text != "" && row[y].Text != "":
			f.note("skipped line %d as the units", row.Line())
		default:
			return nil, mistake.At(row.Line(), 0, "expected a number for x and one for y")
		}
	}
	return header, nil
}

// isIndexed reports whether each row has three numbers, of which the first counts up from 0 or 1.
func isIndexed(rows []table.Row) bool {
	var index table.Row
	for _, row := range rows {
		if len(row.Filled()) != 3 || !isNumber(row[1]) || !isNumber(row[2]) {
			return false
		}
		index = append(index, row[0])
	}
	return len(rows) > 1 && (index.CountsFrom(0) || index.CountsFrom(1))
}

func (f *siteFile) keepColumns(rows []table.Row, x, y, width int) error {
	f.lines = nil
	for _, row := range rows {
		extra := row[min(width, len(row)):].Filled()
		if len(row) <= max(x, y) || len(extra) > 0 || !isNumber(row[x]) || !isNumber(row[y]) {
			return mistake.At(row.Line(), 0,
				"expected up to %d fields, with a number for x in field %d and for y in field %d", width, x+1, y+1)
		}
		f.lines = append(f.lines, pairLine(row[min(x, y)], row[max(x, y)]))
	}
	return nil
}

// pairLine keeps two cells in their columns. The semicolon between them makes a comma within one a decimal point.
func pairLine(left, right table.Cell) text.Line {
	start := strings.Repeat(" ", left.Column-1) + left.Text + ";"
	return text.Line{Number: left.Line, Text: fmt.Sprintf("%-*s%s", min(right.Column-1, 1000), start, right.Text)}
}
