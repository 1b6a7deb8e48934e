package voronoi

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

var (
	// The names of x and y, the surest first: beside "y", a column "row" is an index.
	axisNames = [][2]*regexp.Regexp{
		{
			regexp.MustCompile(`^(?:[pc]?xs?|x(?:pos|coord|val)\pL*|(?:pos|coord)x)$`),
			regexp.MustCompile(`^(?:[pc]?ys?|y(?:pos|coord|val)\pL*|(?:pos|coord)y)$`),
		},
		{regexp.MustCompile(`^(?:lon|lng|long|longitude|easting)$`), regexp.MustCompile(`^(?:lat|latitude|northing)$`)},
		{regexp.MustCompile(`^(?:col|column)$`), regexp.MustCompile(`^row$`)},
	}
	// What Python and numpy print round numbers, as in "points = array([[1., 2.]], dtype=float32)".
	pythonWords = regexp.MustCompile(`^\s*(\w+\s*=)\s*[\[({]|(dtype=[\w.]+)`)
	pythonCall  = regexp.MustCompile(`(?:^|[^\w.])([A-Za-z_][\w.]*)\(`)
	numberCell  = regexp.MustCompile(`^[-+−]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?$`)
	nameCell    = regexp.MustCompile(`^[#\s]*[\pL\x{FFFD}]|^#$`)
	totalRow    = regexp.MustCompile(`(?i)^[\s"]*(?:total|sum|mean|average)"?(?: *[,;:\t]| +[-\d])`)
	// As in "Home (1, 2)", "x=1" and `"x": 1`.
	labelledNumber = regexp.MustCompile(`\(\s*-?[\d.]+\s*[,;]\s*-?[\d.]+\s*\)|\b[xy]"?\s*[=:]\s*-?\d`)
	// As in "xs = [1, 4]" and "x,1,4", which would pass for the site (1, 4).
	listOfX     = regexp.MustCompile(`(?i)^[\s"]*xs?"?\s*(?:[=:]\s*(?:[\w.]+\()?\[|[=:,;\s])\s*-?[\d.]+[,;\s]+-?[\d.]`)
	missingCell = regexp.MustCompile(`(?i)^(?:nan?|n/a|null|none|inf)$`)
)

const maxTotals = 4

// A table is the lines of a file that hold sites, with all but their coordinates blanked.
type table struct {
	lines     []text.Line
	swapped   bool      // y stands before x
	count     text.Line // the number above the sites, if there is one
	separator string    // the header's
	notes     []string
}

func readTable(r io.Reader) (t table, err error) {
	file := text.NewScanner(r, text.Layout{IsData: looksLikeSites})
	var header text.Line
	for len(t.lines) <= engine.MaxSites+1 && file.Scan() {
		line := file.Line()
		if t.lines == nil && listOfX.MatchString(line.Text) {
			return t, mistake.At(line.Number, 0, "this lists every site's x: write one site to a line, as x and then y")
		}
		line.Text = withoutPython(line.Text)
		switch cells := text.Cells(line.Text); {
		case strings.Trim(line.Text, gaps) == "":
		case t.lines == nil && isHeader(cells) && !labelledNumber.MatchString(line.Text) &&
			(hasAxes(cells) || !hasAxes(text.Cells(header.Text))):
			header = line
		case t.lines != nil && len(t.notes) < maxTotals && totalRow.MatchString(line.Text):
			t.note("skipped line %d as a total", line.Number)
		case t.lines == nil && t.count.Number == 0 && len(cells) == 1 &&
			strings.Trim(cells[0].Text, "0123456789") == "":
			t.count = text.Line{Number: line.Number, Text: cells[0].Text}
		default:
			t.lines = append(t.lines, line)
		}
	}
	if err := file.Err(); err != nil || t.lines == nil {
		return t, err
	}
	t.notes = append(file.Notes(), t.notes...)
	return t, t.findColumns(header)
}

func withoutPython(line string) string {
	if !strings.ContainsAny(line, "([{}=") {
		return line
	}
	bare := strings.NewReplacer("{", "[", "}", "]").Replace(text.Blank(text.Blank(line, pythonCall), pythonWords))
	if isData(bare) || strings.Trim(bare, gaps) == "" {
		return bare
	}
	return line
}

// looksLikeSites keeps a header, or a first site with words round it, from passing for a title.
func looksLikeSites(line string) bool {
	cells := text.Cells(line)
	if hasAxes(cells) && isHeader(cells) || withoutPython(line) != line || isData(line) ||
		labelledNumber.MatchString(line) || len(cells) == 2 && isNumber(cells[0]) && !strings.Contains(line, " ") {
		return true
	}
	for i := 1; i < len(cells); i++ {
		if isNumber(cells[i-1]) && (isNumber(cells[i]) || missingCell.MatchString(cells[i].Text)) {
			return true
		}
	}
	return false
}

func isNumber(cell text.Cell) bool { return numberCell.MatchString(cell.Text) }

func isName(cell text.Cell) bool {
	return nameCell.MatchString(cell.Text) && !missingCell.MatchString(cell.Text)
}

func isHeader(cells []text.Cell) bool {
	return hasAxes(cells) && !slices.ContainsFunc(cells, isNumber) ||
		len(cells) > 1 && !slices.ContainsFunc(cells, func(c text.Cell) bool { return c.Text != "" && !isName(c) })
}

func hasAxes(header []text.Cell) bool {
	_, _, ok := findAxes(header)
	return ok
}

// cellsOf splits a line as the header is split, if it can: a name may hold any other separator.
func (t *table) cellsOf(line string) []text.Cell {
	if t.separator != " " && strings.Contains(line, t.separator) {
		return text.CellsBy(line, t.separator)
	}
	return text.Cells(line)
}

// fieldsIn counts the fields that commas, semicolons or tabs part, with the empty ones at the end.
func (t *table) fieldsIn(line text.Line) int {
	return len(t.cellsOf(strings.TrimRight(line.Text, " ") + "0"))
}

func findAxes(header []text.Cell) (x, y int, ok bool) {
	for _, names := range axisNames {
		x, y = text.FindColumn(header, names[0]), text.FindColumn(header, names[1])
		if x >= 0 && y >= 0 && x != y {
			return x, y, true
		}
	}
	return x, y, false
}

// findColumns blanks every column but x and y, which the header names or the cells themselves show.
func (t *table) findColumns(header text.Line) error {
	header.Text = strings.Replace(header.Text, "#", " ", 1) // as numpy writes it before a header
	t.separator = text.Separator(header.Text)
	names, first := text.Cells(header.Text), t.cellsOf(t.lines[0].Text)
	x, y, named := findAxes(names)
	width := t.fieldsIn(header)
	onlyAxes := named && len(text.Fields(header.Text, gaps)) == 2
	switch {
	case named && width > 2 && (t.fieldsIn(t.lines[0]) == width || len(first) > 2 && len(first) <= len(names)):
		t.swapped = y < x
		return t.keepColumns(x, y, width)
	case !named && len(names) > 1 && names[0].Text == "": // as pandas writes it above its index
		t.note("skipped line %d as a header, and read x before y", header.Number)
		return t.keepColumns(1, 2, 3)
	case named && len(names) > 2 && len(first) == len(names)+1: // pandas and R print no name above the index
		t.swapped = y < x
		return t.keepColumns(x+1, y+1, len(first))
	case onlyAxes || named && len(names) == 2:
		t.swapped = y < x
	case header.Number > 0:
		t.note("skipped line %d as a header, and read x before y", header.Number)
	}

	isPandas := header.Number == 0 && headerOf(t.lines[0].Text) == "0 1"
	switch {
	case isPandas && isIndexed(t.lines[1:]):
		t.lines = t.lines[1:]
		fallthrough
	case isIndexed(t.lines):
		t.note("read the first column, from line %d on, as an index", t.lines[0].Number)
		return t.keepColumns(1, 2, 3)
	case isPandas && len(first) == 2 && strings.ContainsAny(t.lines[0].Text, ",;\t") && isNumber(first[0]):
		t.note("read 0,1 on line %d as a point; if it is the header that pandas writes, remove it", t.lines[0].Number)
	}
	t.blankNames()
	return nil
}

func (t *table) note(format string, line int) { t.notes = append(t.notes, fmt.Sprintf(format, line)) }

// isIndexed reports whether each line has three numbers, of which the first counts up from 0 or 1.
func isIndexed(lines []text.Line) bool {
	start := 0
	for i, line := range lines {
		cells := text.Cells(line.Text)
		if len(cells) != 3 || !isNumber(cells[1]) || !isNumber(cells[2]) {
			return false
		}
		if i == 0 && cells[0].Text == "1" {
			start = 1
		}
		if cells[0].Text != strconv.Itoa(start+i) {
			return false
		}
	}
	return len(lines) > 1
}

func (t *table) keepColumns(x, y, width int) error {
	for i, line := range t.lines {
		cells := t.cellsOf(line.Text)
		if len(cells) > width || len(cells) <= max(x, y) || !isNumber(cells[x]) || !isNumber(cells[y]) {
			return mistake.At(line.Number, 0,
				"expected up to %d fields, with a number for x in field %d and for y in field %d",
				width, x+1, y+1)
		}
		t.lines[i] = keepCells(line, cells[min(x, y)], cells[max(x, y)])
	}
	return nil
}

// blankNames keeps only the numbers, if every line has two of them and a name.
func (t *table) blankNames() {
	lines := make([]text.Line, len(t.lines))
	unbracket := strings.NewReplacer("(", ",", ")", " ")
	for i, line := range t.lines {
		if labelledNumber.MatchString(line.Text) {
			line.Text = unbracket.Replace(line.Text)
		}
		cells := text.Cells(line.Text)
		numbers := slices.DeleteFunc(slices.Clone(cells), func(c text.Cell) bool { return c.Text == "" || isName(c) })
		if len(numbers) != 2 || !slices.ContainsFunc(cells, isName) || !isNumber(numbers[0]) || !isNumber(numbers[1]) {
			return
		}
		lines[i] = keepCells(line, numbers[0], numbers[1])
	}
	t.lines = lines
}

// keepCells blanks all but two cells. The semicolon between them makes a comma within one a decimal point.
func keepCells(line text.Line, left, right text.Cell) text.Line {
	was := line.Text
	line.Text = text.Spaces(was[:left.From]) + was[left.From:left.To] + ";" +
		text.Spaces(was[left.To+1:right.From]) + was[right.From:right.To]
	return line
}

// sites reads the table's sites, and gives the line of each.
func (t *table) sites(size int) (sites []engine.Point, lineOf []int, err error) {
	for _, line := range t.lines {
		found, err := readSites(line, size)
		if err != nil {
			return nil, nil, err
		}
		for _, site := range found {
			if t.swapped {
				site.X, site.Y = site.Y, site.X
			}
			sites, lineOf = append(sites, site), append(lineOf, line.Number)
		}
		if len(sites) > engine.MaxSites {
			return nil, nil, mistake.At(line.Number, 0, "there may be up to %s points", english.Number(engine.MaxSites))
		}
	}
	if t.count.Number > 0 && t.count.Text != strconv.Itoa(len(sites)) {
		return nil, nil, mistake.At(t.count.Number, 0,
			"found 1 number, expected a site or the number of sites, which is %s",
			english.Number(len(sites)))
	}
	return sites, lineOf, nil
}
