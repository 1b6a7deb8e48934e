package notation

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
	"github.com/gridbot/gridbot/internal/words"
)

// maxRotateCases bounds the cases in one file.
const maxRotateCases = 100_000

// A RotateCase is a board, and how many pieces in a line win on it.
type RotateCase struct {
	Board rotate.Board
	K     int
}

// RotateFile writes cases in Code Jam's format.
func RotateFile(cases []RotateCase) string {
	var file strings.Builder
	fmt.Fprintln(&file, len(cases))
	for _, c := range cases {
		fmt.Fprintf(&file, "%d %d\n%v\n", c.Board.Size(), c.K, c.Board)
	}
	return file.String()
}

// RotateAnswers writes outcomes in Code Jam's format.
func RotateAnswers(outcomes []rotate.Outcome) string {
	var file strings.Builder
	for i, outcome := range outcomes {
		fmt.Fprintf(&file, "Case #%d: %v\n", i+1, outcome)
	}
	return file.String()
}

// ReadRotate reads a file in Code Jam's format: the number of cases, then for
// each "N K" and N rows. It hands over a case at a time, so a mistake may follow some.
func ReadRotate(r io.Reader, each func(RotateCase)) (notes []string, err error) {
	file := rotateReader{text.NewScanner(r, text.Layout{IsData: isRotateRow})}
	count, err := file.count()
	if err != nil {
		return nil, err
	}
	for number := 1; number <= count; number++ {
		header, ok := file.nextFilled()
		if !ok {
			return nil, file.ended("case %d is missing: the file promises %s", number, words.Count(count, "case"))
		}
		if number > 1 && isRotateRow(header.Text) {
			return nil, rotateSpareRow(number-1, header)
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
	case isRotateRow(line.Text):
		return nil, rotateSpareRow(count, line)
	case isRotateHeader(line):
		return nil, mistake.At(line.Number, 0, "case %d is one too many: the file promises %s", count+1, words.Count(count, "case"))
	default:
		return nil, line.Unexpected(len(line.Text)-len(strings.TrimLeft(line.Text, rotateGaps)), "the end of the file")
	}
}

func rotateSpareRow(number int, line text.Line) error {
	return mistake.In(fmt.Sprintf("case %d", number), mistake.At(line.Number, 0, "the board has more rows than its N"))
}

type rotateReader struct{ *text.Scanner }

// nextFilled passes over the rows of empty fields that a spreadsheet saves for blank lines.
func (r rotateReader) nextFilled() (text.Line, bool) {
	for r.Scan() {
		if strings.Trim(r.Line().Text, rotateGaps) != "" {
			return r.Line(), true
		}
	}
	return text.Line{}, false
}

// ended returns why reading stopped, or else the mistake of a file that is too short.
func (r rotateReader) ended(format string, args ...any) error {
	if err := r.Err(); err != nil {
		return err
	}
	return mistake.New(format, args...)
}

func (r rotateReader) count() (int, error) {
	line, ok := r.nextFilled()
	if !ok {
		return 0, r.ended("the input is empty")
	}
	numbers, err := rotateNumbers(line, 1, `the number of cases (then for each "N K" and N rows)`)
	if err != nil {
		return 0, err
	}
	if numbers[0] < 1 || numbers[0] > maxRotateCases {
		return 0, mistake.At(line.Number, 0, "the number of cases must be from 1 to %s", words.Number(maxRotateCases))
	}
	return numbers[0], nil
}

func (r rotateReader) readCase(header text.Line) (RotateCase, error) {
	numbers, err := rotateNumbers(header, 2, "the two numbers N and K")
	if err != nil {
		return RotateCase{}, err
	}
	size, k := numbers[0], numbers[1]
	if size < 1 || size > rotate.MaxSize || k < 1 {
		return RotateCase{}, mistake.At(header.Number, 0, "N must be from 1 to %s, and K at least 1", words.Number(rotate.MaxSize))
	}
	rows := make([]string, size)
	for i := range rows {
		const short = "the board ends after %s, but its N is %d"
		if !r.Scan() {
			return RotateCase{}, r.ended(short, words.Count(i, "row"), size)
		}
		line := r.Line()
		if isRotateHeader(line) {
			return RotateCase{}, mistake.At(line.Number, 0, short, words.Count(i, "row"), size)
		}
		if rows[i], err = rotateRow(line, size); err != nil {
			return RotateCase{}, err
		}
		if len(rows[i]) != size {
			return RotateCase{}, mistake.At(line.Number, 0, "this row has %s, but the board's N is %d", words.Count(len(rows[i]), "cell"), size)
		}
	}
	board, err := rotate.NewBoard(rows...)
	return RotateCase{board, k}, mistake.From(err)
}

func isRotateHeader(line text.Line) bool {
	rest := strings.TrimLeft(line.Text, rotateGaps)
	return rest != "" && strings.Trim(rest, rotateGaps+"0123456789") == ""
}

// rotateNumbers reads a line of exactly count whole numbers.
func rotateNumbers(line text.Line, count int, want string) ([]int, error) {
	if stray := strings.TrimLeft(line.Text, rotateGaps+"0123456789"); stray != "" {
		return nil, line.Unexpected(len(line.Text)-len(stray), want)
	}
	fields := fieldsAt(line.Text, rotateGaps)
	if len(fields) != count {
		return nil, mistake.At(line.Number, 0, "found %s, expected %s", words.Count(len(fields), "number"), want)
	}
	numbers := make([]int, count)
	for i, field := range fields {
		numbers[i], _ = strconv.Atoi(field) // Too many digits give the greatest int, which does as well.
	}
	return numbers, nil
}
