package rotate

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	engine "github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/table"
	"github.com/gridbot/gridbot/internal/text"
)

// maxCases bounds the cases in one file.
const maxCases = 100_000

// A Case is a board, and how many pieces in a line win on it.
type Case struct {
	Board engine.Board
	K     int
}

func (c Case) outcome() engine.Outcome { return engine.Solve(c.Board, c.K) }

// FormatCases writes cases in Code Jam's format.
func FormatCases(cases []Case) string {
	var file strings.Builder
	fmt.Fprintln(&file, len(cases))
	for _, c := range cases {
		fmt.Fprintf(&file, "%d %d\n%v\n", c.Board.Size(), c.K, c.Board)
	}
	return file.String()
}

// FormatOutcomes writes outcomes in Code Jam's format.
func FormatOutcomes(outcomes []engine.Outcome) string {
	var file strings.Builder
	for i, outcome := range outcomes {
		fmt.Fprintf(&file, "Case #%d: %v\n", i+1, outcome)
	}
	return file.String()
}

// ReadCases reads a file in Code Jam's format: the number of cases, then for
// each "N K" and N rows. It hands over a case at a time, so a mistake may follow some.
// Given a k other than 0, it reads a file of one bare board.
func ReadCases(r io.Reader, k int, each func(Case)) (notes []string, err error) {
	if k != 0 {
		board, notes, err := ReadBoard(r)
		if err == nil {
			each(Case{board, k})
		}
		return notes, err
	}
	file := caseReader{text.NewScanner(r, text.Layout{IsData: isRow})}
	count, err := file.count()
	for number := 1; err == nil; number++ {
		line, more := file.nextFilled()
		switch {
		case !more && number > count:
			return file.Notes(), file.Err()
		case !more:
			err = file.ended("case %d is missing: the file promises %s", number, english.Count(count, "case"))
		case number > 1 && isRow(line.Text):
			err = mistake.In(fmt.Sprint("case ", number-1),
				mistake.At(line.Number, 0, "the board has more rows than its N"))
		case number <= count:
			err = mistake.In(fmt.Sprint("case ", number), file.readCase(line, each))
		case isNumbers(line):
			err = mistake.At(line.Number, 0, "case %d is one too many: the file promises %s",
				number, english.Count(count, "case"))
		default:
			err = line.Unexpected(len(line.Text)-len(strings.TrimLeft(line.Text, gaps)), "the end of the file")
		}
	}
	return nil, err
}

type caseReader struct{ *text.Scanner }

// nextFilled passes over the rows of empty fields that a spreadsheet saves for blank lines.
func (r caseReader) nextFilled() (text.Line, bool) {
	for r.Scan() {
		if strings.Trim(r.Line().Text, gaps) != "" {
			return r.Line(), true
		}
	}
	return text.Line{}, false
}

// ended returns why reading stopped, or else the mistake of a file that is too short.
func (r caseReader) ended(format string, args ...any) error {
	return cmp.Or(r.Err(), mistake.New(format, args...))
}

func (r caseReader) count() (count int, err error) {
	line, ok := r.nextFilled()
	switch {
	case !ok:
		return 0, r.ended("the input is empty")
	case isRow(line.Text):
		return 0, mistake.At(line.Number, 0,
			`this is a bare board, so give k as well: how many in a line win. Or write "1" and "N K" above it`)
	}
	err = scanInts(line, `the number of cases (then for each "N K" and N rows)`, &count)
	if err == nil && (count < 1 || count > maxCases) {
		err = mistake.At(line.Number, 0, "the number of cases must be from 1 to %s", english.Number(maxCases))
	}
	return count, err
}

func (r caseReader) readCase(header text.Line, each func(Case)) (err error) {
	var size, k int
	if err := scanInts(header, "the two numbers N and K", &size, &k); err != nil {
		return err
	}
	if size < 1 || size > engine.MaxSize || k < 1 {
		return mistake.At(header.Number, 0, "N must be from 1 to %s, and K at least 1", english.Number(engine.MaxSize))
	}
	rows := make([]string, size)
	for i := range rows {
		const short = "the board ends after %s, but its N is %d"
		if !r.Scan() {
			return r.ended(short, english.Count(i, "row"), size)
		}
		switch rows[i], err = readRow(r.Line(), size); {
		case isNumbers(r.Line()):
			return mistake.At(r.Line().Number, 0, short, english.Count(i, "row"), size)
		case err != nil:
			return err
		case len(rows[i]) != size:
			return mistake.At(r.Line().Number, 0, "this row has %s, but the board's N is %d",
				english.Count(len(rows[i]), "cell"), size)
		}
	}
	board, err := engine.NewBoard(rows...)
	if err == nil {
		each(Case{board, k})
	}
	return mistake.From(err)
}

func isNumbers(line text.Line) bool {
	rest := strings.TrimLeft(line.Text, gaps)
	return rest != "" && strings.Trim(rest, gaps+"0123456789") == ""
}

// scanInts reads a line that has a whole number for each pointer.
func scanInts(line text.Line, want string, numbers ...*int) error {
	if stray := strings.TrimLeft(line.Text, gaps+"0123456789"); stray != "" {
		return line.Unexpected(len(line.Text)-len(stray), want)
	}
	fields := text.Fields(line.Text, gaps)
	if len(fields) != len(numbers) {
		return mistake.At(line.Number, 0, "found %s, expected %s", english.Count(len(fields), "number"), want)
	}
	for i, field := range fields {
		*numbers[i], _ = strconv.Atoi(field) // Too many digits give the greatest int, which does as well.
	}
	return nil
}

const (
	gaps     = ",;\t \""
	wantCell = "R, B or a dot"
	// maxBoardChars holds the largest board with every cell in quotes and padded.
	maxBoardChars = 5 * engine.MaxSize * engine.MaxSize
)

// spellings turns every way to write a cell into R, B or a dot, and drops what may stand between cells.
var spellings = strings.NewReplacer("r", "R", "🔴", "R", "🟥", "R", "b", "B", "🔵", "B", "🟦", "B",
	"·", ".", "⚪", ".", "⚫", ".", "⬜", ".", "⬛", ".", "…", "...",
	",", "", ";", "", "\t", "", " ", "", `"`, "", "/", "", "|", "")

func isStray(r rune) bool {
	return !strings.ContainsRune("RB.rb🔴🟥🔵🟦·⚪⚫⬜⬛…/|"+gaps, r)
}

func isRow(line string) bool { return !strings.ContainsFunc(line, isStray) }

// isMostlyRow keeps a row with a typo, such as "RRX", from passing for a title.
func isMostlyRow(line string) bool {
	lead := 0
	for _, r := range line {
		if isStray(r) {
			lead--
		} else if !strings.ContainsRune(gaps+"/|", r) {
			lead++
		}
	}
	return lead > 0 || isRow(line)
}

// readRow reads a row of a file, written solid or a cell to a field. The
// board's size settles which of a spreadsheet's last fields are only padding.
func readRow(line text.Line, size int) (string, error) {
	if strings.Trim(line.Text, "RB.") == "" {
		return line.Text, nil
	}
	if at := strings.IndexFunc(line.Text, func(r rune) bool { return isStray(r) || r == '/' || r == '|' }); at >= 0 {
		return "", line.Unexpected(at, wantCell)
	}
	delimiter := table.Delimiter(line)
	rows, err := table.Split(delimiter, line)
	solid, fields := spellings.Replace(line.Text), slices.Concat(rows...)
	var spread []byte
	for _, field := range fields {
		spread = append(spread, cmp.Or(spellings.Replace(field.Text), ".")...)
	}
	switch {
	case delimiter == ' ' || len(spread) > len(fields): // A field holds several cells.
		return solid, nil
	case len(spread) > size && len(bytes.Trim(spread[size:], ".")) == 0:
		spread = spread[:size]
	}
	return string(spread), err
}

// ReadBoard reads one bare board, typed or in a file: rows separated by
// spaces, commas, slashes or newlines, or single cells separated in the same way.
func ReadBoard(r io.Reader) (board engine.Board, notes []string, err error) {
	lines := text.NewScanner(r, text.Layout{IsData: isMostlyRow})
	var parts []string
	for cells := 0; lines.Scan(); {
		line := lines.Line()
		cells += utf8.RuneCountInString(line.Text)
		switch {
		case isNumbers(line):
			return board, nil, mistake.At(line.Number, 0,
				"k is for a bare board, and a file with numbers gives its own: leave out one or the other")
		case cells > maxBoardChars:
			return board, nil, mistake.At(line.Number, 0, "a board has at most %s rows and columns",
				english.Number(engine.MaxSize))
		}
		parts = append(parts, text.Fields(line.Text, "/|")...)
	}
	if err := lines.Err(); err != nil {
		return board, nil, err
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return strings.Trim(part, " ") == "" })
	rows := splitRows(withoutMargins(parts))
	for i, row := range rows {
		row = strings.Trim(row, " ")
		if at := strings.IndexFunc(row, isStray); at >= 0 {
			before, _ := readRow(text.Line{Text: row[:at]}, len(rows))
			stray, _ := utf8.DecodeRuneInString(row[at:])
			return board, nil, mistake.New("row %d: found %s in column %d, expected %s",
				i+1, text.Describe(stray), len(before)+1, wantCell)
		}
		rows[i], _ = readRow(text.Line{Text: row}, len(rows)) // A quote out of place leaves it empty, which is refused.
	}
	board, err = engine.NewBoard(rows...)
	return board, lines.Notes(), mistake.From(err)
}

// withoutMargins drops a spreadsheet's empty rows below and above a board, while it is higher than it is wide.
func withoutMargins(rows []string) []string {
	isSpare := func(row string) bool {
		return strings.Trim(row, gaps) == "" && len(rows) > 1+len(strings.NewReplacer(" ", "", `"`, "").Replace(row))
	}
	for len(rows) > 0 && isSpare(rows[len(rows)-1]) {
		rows = rows[:len(rows)-1]
	}
	for len(rows) > 0 && isSpare(rows[0]) {
		rows = rows[1:]
	}
	return rows
}

// splitRows takes the text between slashes and newlines, and decides whether other gaps separate rows or cells.
func splitRows(parts []string) (rows []string) {
	runs := text.Fields(strings.Join(parts, " "), gaps)
	if slices.ContainsFunc(runs, func(run string) bool { return utf8.RuneCountInString(run) > 1 }) {
		return runs
	}
	// A slash command turns newlines into spaces, so single cells may come as one long line.
	size := int(math.Sqrt(float64(len(runs))))
	if len(parts) != 1 || size == 0 || size*size != len(runs) {
		return parts
	}
	for cells := range slices.Chunk(runs, size) {
		rows = append(rows, strings.Join(cells, ""))
	}
	return rows
}
