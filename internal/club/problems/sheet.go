package problems

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/quiz"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/table"
	"github.com/gridbot/gridbot/internal/text"
	"github.com/gridbot/gridbot/internal/workbook"
)

func sheetColumns() []workbook.Column {
	return []workbook.Column{
		{Heading: "title", Width: 24}, {Heading: "statement", Width: 60}, {Heading: "answer", Width: 24},
		{Heading: "exact", Width: 8}, {Heading: "solution", Width: 60}, {Heading: "source", Width: 24},
		{Heading: "date", Width: 12},
	}
}

// writeSheet returns an .xlsx file. Its cells are all text, so a spreadsheet neither runs nor changes them.
func writeSheet(problems []store.DailyProblem) ([]byte, error) {
	rows := make([][]string, len(problems))
	for i, p := range problems {
		fields := FieldsOf(p)
		for _, column := range sheetColumns() {
			rows[i] = append(rows[i], fields[column.Heading])
		}
	}
	return workbook.Table("Queue", sheetColumns(), rows)
}

// A sheetRow is a problem's fields, and the number that a spreadsheet shows beside them.
type sheetRow struct {
	Fields
	number int
}

// blame names the row in a mistake.
func (r sheetRow) blame(err error) error {
	place := fmt.Sprint("row ", r.number)
	if title := english.OneLine(r.Fields["title"]); title != "" {
		place += " (" + english.Shorten(title, 40) + ")"
	}
	return mistake.In(place, err)
}

// rewritten matches what a spreadsheet makes of some typed texts: of -x+y, of 1/2, and of more than 15 digits.
var rewritten = lazy.MustCompile(`^(#(NAME\?|REF!|VALUE!|DIV/0!|NUM!)|` +
	`\d\d?-(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|` +
	`\d\.\d+E\+0?[1-9]\d+|[1-9]\d{12}([1-9]\d|\d[1-9])0+)$`)

const retype = "format the cell as text, and type it again"

// problem returns a new or stored problem with the row's fields.
func (r sheetRow) problem(before store.DailyProblem, today daily.Day) (store.DailyProblem, error) {
	known := FieldsOf(before)
	for _, column := range sheetColumns() {
		if name := column.Heading; r.Fields[name] != known[name] && rewritten().MatchString(r.Fields[name]) {
			return before, mistake.New("the %s is %s, which a spreadsheet has probably rewritten: %s. "+
				"If it is right, add this problem with /host problem", name, r.Fields[name], retype)
		}
	}
	answers, err := r.Answers()
	if mistake.Readings(err) != nil { // One reply could not settle every row.
		return before, mistake.New(`the answer has an unclear bar: ` +
			`put a space on each side of one that separates answers, and write \| for one within an answer`)
	}
	// A sheet has no preview, in which a host would notice that a list of answers was read as one.
	lines := text.Fields(strings.Join(answers, "\n"), "\n")
	if len(lines) > len(answers) && r.Fields["answer"] != known["answer"] {
		switch r.Fields["lines"] {
		case "":
			return before, mistake.Ambiguous(
				mistake.New("are its answer's lines one answer, or several? I will read every such cell that way"),
				mistake.Reading{Label: contest.OneAnswer, Option: "lines", Value: "one"},
				mistake.Reading{Label: contest.SeveralAnswers, Option: "lines", Value: "several"})
		case "several":
			r.Fields["answer"] = joinAnswers(lines)
		}
	}
	return r.apply(before, today)
}

// readSheet reads a CSV or .xlsx file. It also returns the headers of the columns that it did not read.
func readSheet(file []byte) (rows []sheetRow, ignored []string, err error) {
	values, shown, err := readCells(file)
	if err != nil {
		return nil, nil, err
	}
	header, columns := values[0], map[int]string{}
	for i, cell := range header {
		name := strings.ToLower(cell.Text)
		isNamed := func(c workbook.Column) bool { return c.Heading == name }
		switch {
		case !slices.ContainsFunc(sheetColumns(), isNamed) && name != "picture" && name != "file":
			if name != "" {
				ignored = append(ignored, cell.Text)
			}
		case slices.ContainsFunc(header[:i], func(c table.Cell) bool { return strings.EqualFold(c.Text, name) }):
			return nil, nil, mistake.New("two columns are headed %s", name)
		default:
			columns[i] = name
		}
	}
	breaks := 0 // within cells, where they begin a line but no row
	for r, cells := range values[1:] {
		row, last := sheetRow{Fields{}, cells.Line() - breaks}, cells[len(cells)-1]
		breaks += last.Line - cells.Line() + strings.Count(last.Text, "\n")
		switch {
		case len(cells.Filled()) == 0:
			continue
		case len(rows) == MaxWaiting:
			return nil, nil, mistake.New("a sheet may have up to %s problems", english.Number(MaxWaiting))
		case len(cells) > len(header):
			return nil, nil, row.blame(mistake.New("it has more cells than the header: " +
				"put quotation marks around a text that holds a comma or a semicolon"))
		}
		for i, cell := range cells {
			if name := columns[i]; name != "" {
				if row.Fields[name], err = cellText(name, cell.Text, shown[r+1][i].Text); err != nil {
					return nil, nil, row.blame(err)
				}
			}
		}
		rows = append(rows, row)
	}
	if rows == nil {
		return nil, nil, mistake.New("there is no problem below the header")
	}
	return rows, ignored, nil
}

// readCells returns a sheet from its header on: the cells' values, and what a spreadsheet shows for them.
func readCells(file []byte) (values, shown []table.Row, err error) {
	content, err := text.ReadAll(bytes.NewReader(file))
	if err != nil {
		return nil, nil, err
	}
	if !text.IsWorkbook(file) {
		if strings.ContainsAny(content, "\uFFFD\x00") {
			return nil, nil, mistake.From(text.ErrNotUTF8)
		}
		values, err = splitFromHeader(content)
		return values, values, err
	}
	if values, err = splitFromHeader(content); err != nil {
		return nil, nil, err
	}
	if content, err = text.ReadShown(file); err != nil {
		return nil, nil, err
	}
	shown, err = splitFromHeader(content)
	if err == nil && !slices.EqualFunc(values, shown, func(a, b table.Row) bool { return len(a) == len(b) }) {
		err = mistake.New("a number format hides some cells: format them as text")
	}
	return values, shown, err
}

// splitFromHeader skips whatever stands above the header, such as a title.
func splitFromHeader(content string) ([]table.Row, error) {
	const mostCells, mostLinesAbove = 1_000_000, 50
	cells := 0
	for _, separator := range "\n\t,;" {
		cells += strings.Count(content, string(separator))
	}
	if cells > mostCells {
		return nil, mistake.New("this has over a million cells: copy the problems to a new sheet")
	}
	lines := table.Lines(content)
	for i, line := range lines[:min(len(lines), mostLinesAbove)] {
		names := text.Fields(strings.ToLower(line.Text), "\t,;\" \u00A0")
		delimiter := table.Delimiter(line)
		if delimiter != ' ' && slices.Contains(names, "title") && slices.Contains(names, "statement") &&
			slices.Contains(names, "answer") {
			return table.Split(delimiter, lines[i:]...)
		}
	}
	return nil, mistake.New("I find no row of headers with title, statement and answer")
}

// cellText returns what a host meant by a cell. It is a mistake if the spreadsheet may have changed that.
func cellText(column, value, shown string) (string, error) {
	number, err := strconv.ParseFloat(value, 64)
	isNumber := err == nil && value != shown
	switch {
	case value != "" && (column == "picture" || column == "file"):
		return "", mistake.New("a sheet cannot bring a %s: empty the cell, and attach it in /host queue", column)
	case !isNumber:
		return value, nil
	case shown == "TRUE" || shown == "FALSE":
		return shown, nil
	case column == "date":
		if date, err := excelize.ExcelDateToTime(number, false); err == nil {
			return date.Format(time.DateOnly), nil
		}
	}
	// A spreadsheet keeps 15 digits, and any others in its file come from binary fractions.
	number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'g', 15, 64), 64)
	value = strconv.FormatFloat(number, 'f', -1, 64)
	if math.Abs(number) >= 1e15 || !quiz.NewKey([]string{shown}, false).Accepts(value) {
		return "", mistake.New("the %s shows as %.40s but holds the number %.40s: %s", column, shown, value, retype)
	}
	return value, nil
}
