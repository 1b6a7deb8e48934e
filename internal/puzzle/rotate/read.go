package rotate

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

// maxCases bounds the cases in one file.
const maxCases = 100_000

// A Case is a board, and how many pieces in a line win on it.
type Case struct {
	Board engine.Board
	K     int
}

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
