package rotate

import (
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
	if err != nil {
		return nil, err
	}
	for number := 1; number <= count; number++ {
		header, ok := file.nextFilled()
		if !ok {
			return nil, file.ended("case %d is missing: the file promises %s", number, english.Count(count, "case"))
		}
		if number > 1 && isRow(header.Text) {
			return nil, spareRowMistake(number-1, header)
		}
		c, err := file.readCase(header)
		if err != nil {
			return nil, mistake.In(fmt.Sprintf("case %d", number), err)
		}
		each(c)
	}
	switch line, ok := file.nextFilled(); {
	case !ok:
		return file.Notes(), file.Err()
	case isRow(line.Text):
		return nil, spareRowMistake(count, line)
	case isHeader(line):
		return nil, mistake.At(line.Number, 0, "case %d is one too many: the file promises %s",
			count+1, english.Count(count, "case"))
	default:
		return nil, line.Unexpected(len(line.Text)-len(strings.TrimLeft(line.Text, gaps)), "the end of the file")
	}
}

func spareRowMistake(number int, line text.Line) error {
	return mistake.In(fmt.Sprintf("case %d", number), mistake.At(line.Number, 0, "the board has more rows than its N"))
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
	if err := r.Err(); err != nil {
		return err
	}
	return mistake.New(format, args...)
}

func (r caseReader) count() (int, error) {
	line, ok := r.nextFilled()
	if !ok {
		return 0, r.ended("the input is empty")
	}
	if isRow(line.Text) {
		return 0, mistake.At(line.Number, 0,
			`this is a bare board, so give k as well: how many in a line win. Or write "1" and "N K" above it`)
	}
	numbers, err := readNumbers(line, 1, `the number of cases (then for each "N K" and N rows)`)
	if err != nil {
		return 0, err
	}
	if numbers[0] < 1 || numbers[0] > maxCases {
		return 0, mistake.At(line.Number, 0, "the number of cases must be from 1 to %s", english.Number(maxCases))
	}
	return numbers[0], nil
}

func (r caseReader) readCase(header text.Line) (Case, error) {
	numbers, err := readNumbers(header, 2, "the two numbers N and K")
	if err != nil {
		return Case{}, err
	}
	size, k := numbers[0], numbers[1]
	if size < 1 || size > engine.MaxSize || k < 1 {
		return Case{}, mistake.At(header.Number, 0, "N must be from 1 to %s, and K at least 1",
			english.Number(engine.MaxSize))
	}
	rows := make([]string, size)
	for i := range rows {
		const short = "the board ends after %s, but its N is %d"
		if !r.Scan() {
			return Case{}, r.ended(short, english.Count(i, "row"), size)
		}
		line := r.Line()
		if isHeader(line) {
			return Case{}, mistake.At(line.Number, 0, short, english.Count(i, "row"), size)
		}
		if rows[i], err = readRow(line, size); err != nil {
			return Case{}, err
		}
		if len(rows[i]) != size {
			return Case{}, mistake.At(line.Number, 0, "this row has %s, but the board's N is %d",
				english.Count(len(rows[i]), "cell"), size)
		}
	}
	board, err := engine.NewBoard(rows...)
	return Case{board, k}, mistake.From(err)
}

func isHeader(line text.Line) bool {
	rest := strings.TrimLeft(line.Text, gaps)
	return rest != "" && strings.Trim(rest, gaps+"0123456789") == ""
}

// readNumbers reads a line of exactly count whole numbers.
func readNumbers(line text.Line, count int, want string) ([]int, error) {
	if stray := strings.TrimLeft(line.Text, gaps+"0123456789"); stray != "" {
		return nil, line.Unexpected(len(line.Text)-len(stray), want)
	}
	fields := text.Fields(line.Text, gaps)
	if len(fields) != count {
		return nil, mistake.At(line.Number, 0, "found %s, expected %s", english.Count(len(fields), "number"), want)
	}
	numbers := make([]int, count)
	for i, field := range fields {
		numbers[i], _ = strconv.Atoi(field) // Too many digits give the greatest int, which does as well.
	}
	return numbers, nil
}
