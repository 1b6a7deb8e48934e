package connect

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"
	"time"

	engine "github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/internal/table"
)

// A Size is a board's columns and rows. The zero value leaves them to the reader.
type Size struct{ Width, Height int }

func (s Size) String() string { return fmt.Sprintf("%d×%d", s.Width, s.Height) }

// sizePattern matches "4 3", "4x3", "4" and a spreadsheet's "4,3,,".
var sizePattern = lazy.MustCompile(`^[\s"]*(?:(\d{1,3})|(\d{1,5})(?:\s*[x×X,;]\s*|\s+|"[,;]")(\d{1,5}))[\s,;"]*$`)

func sizeIn(line string) (size Size, ok bool) {
	match := sizePattern().FindStringSubmatch(line)
	if match == nil {
		return size, false
	}
	return Size{atoi(match[1] + match[2]), atoi(match[1] + match[3])}, true
}

// ParseSize reads "5" for a square or "5x4" for 5 columns and 4 rows. An empty text gives the zero size.
func ParseSize(typed string) (Size, error) {
	size, _ := sizeIn(typed)
	if cells := size.Width * size.Height; typed != "" && (cells < 1 || cells > engine.MaxLabelledCells) {
		return size, mistake.New("a size is a square's side from 1 to %d, or columns and rows such as 5x4, up to %s",
			MaxSize, english.Count(engine.MaxLabelledCells, "cell"))
	}
	return size, nil
}

// askSize returns the mistake of an input that may have any of several sizes.
func askSize(line int, cause, otherwise string, sizes ...Size) error {
	readings := slice.Map(slices.Compact(sizes), func(s Size) mistake.Reading {
		return mistake.Reading{Label: s.String(), Option: "size", Value: fmt.Sprintf("%dx%d", s.Width, s.Height)}
	})
	values := slice.Map(readings, func(r mistake.Reading) string { return r.Value })
	return mistake.Ambiguous(mistake.At(line, 0, "%s: give the size as %s, or %s",
		cause, english.List(values, "or"), otherwise), readings...)
}

// readRows reads a part that has no title.
func (p part) readRows() (entry Entry) {
	rows, size, least, err := p.rows()
	if err != nil {
		return Entry{Err: err}
	}
	size = cmp.Or(p.asked, size)
	entry.Board, entry.Err = p.fit(rows, size)
	exact := len(rows) == size.Height &&
		!slices.ContainsFunc(rows, func(r table.Row) bool { return len(r) != size.Width })
	unsure := entry.Err == nil && p.asked == Size{} && least != size && len(entry.Board.Pairs()) > 0
	if unsure || !exact && (p.head.Number == 0 || p.asked != Size{}) {
		entry.Notes = []string{fmt.Sprint("read the board as ", size)}
	}
	if unsure {
		side := min(size.Width, size.Height)
		entry.smallest, entry.Err = p.fit(rows, least)
		entry.unsure = askSize(p.lines[0].Number,
			"the empty rows or columns at the edge may or may not be part of the board, and that can change the answer",
			`write "." in each of its empty cells`, least, Size{max(side, least.Width), max(side, least.Height)}, size)
	}
	return entry
}

// rows returns the cells and the size as they are written, and the least size that may be meant.
func (p part) rows() (rows []table.Row, size, least Size, err error) {
	if address().MatchString(p.head.Text) {
		rows, size, err = readAddress(p.head)
		return rows, size, size, err
	}
	n := p.notation()
	if rows, err = p.cells(n); err != nil {
		return nil, size, least, err
	}
	area, full := writtenArea(rows)
	switch {
	case p.stated != Size{} && !slices.ContainsFunc(p.lines, hasText):
		return nil, size, least, mistake.At(p.head.Number, 0, "no board follows this size: %s", forms)
	case p.stated != Size{} && n == withSpaces:
		return rows, p.stated, p.stated, nil
	case n == withSpaces:
		rows, side, trimmed := findSide(rows, p.titled)
		if least = (Size{side, side}); trimmed {
			least = Size{max(area.Dx(), area.Dy()), max(area.Dx(), area.Dy())}
		}
		return rows, Size{side, side}, least, nil
	}
	size, least = Size{len(rows[0]), len(rows)}, Size{area.Dx(), area.Dy()}
	switch {
	case p.stated == size || p.stated == Size{size.Height, size.Width}:
		return rows, size, size, nil
	case p.stated != Size{}:
		err = mistake.At(p.head.Number, 0, "this gives the size %v, but the rows below make %v", p.stated, size)
	case full:
		size = least
	}
	return rows, size, least, err
}

// writtenArea returns the rectangle around all labels and marks, and whether marks fill what labels leave of it.
func writtenArea(rows []table.Row) (area image.Rectangle, full bool) {
	count, marked := 0, false
	for y, row := range rows {
		for x, cell := range row {
			if cell.Text != "" {
				area, count, marked = area.Union(image.Rect(x, y, x+1, y+1)), count+1, marked || cell.Text == "."
			}
		}
	}
	return area, marked && count == area.Dx()*area.Dy()
}

// findSide finds the side of a square board with spaces for cells, and whether any spaces were lost or added.
func findSide(rows []table.Row, titled bool) (kept []table.Row, side int, trimmed bool) {
	end := 0
	for i, row := range rows {
		if side = max(side, len(row)); len(row) > 0 {
			end = i + 1
		}
	}
	for titled && end > side && len(rows[0]) == 0 {
		rows, end = rows[1:], end-1 // The gap under a title, unless the board needs it as a row.
	}
	ragged := slices.ContainsFunc(rows[:end], func(row table.Row) bool { return len(row) != side })
	if !ragged {
		rows = rows[:end]
	}
	return rows, max(side, len(rows)), ragged || end != side
}

// fit pads or cuts the rows to a size, but never cuts off a label. It cuts the gap
// under a title first, then at the bottom and on the right, and then at the top and on the left.
func (p part) fit(rows []table.Row, size Size) (engine.Board, error) {
	area, _ := writtenArea(rows)
	left, top := area.Max.X-size.Width, area.Max.Y-size.Height
	if p.titled {
		top = max(top, len(rows)-size.Height)
	}
	left, top = max(0, min(left, area.Min.X)), max(0, min(top, area.Min.Y))
	labels := labelPlaces{}
	for y, row := range rows {
		for x, cell := range row {
			if cell.Text == "" || cell.Text == "." {
				continue
			}
			if x-left >= size.Width || y-top >= size.Height {
				return engine.Board{}, mistake.At(cell.Line, cell.Column, "%s lies outside a board of %v",
					cell.Text, size)
			}
			labels[cell.Text] = append(labels[cell.Text], place{engine.Cell{Row: y - top, Col: x - left}, cell})
		}
	}
	return labels.board(size)
}

// settleTime bounds each of the two searches of [Entry.Settle].
const settleTime = 1500 * time.Millisecond

// Settle returns a mistake that asks for the size, unless the board's empty edge is sure to make no difference.
func (e Entry) Settle(ctx context.Context, fill bool) error {
	if e.unsure == nil || fill {
		return e.unsure
	}
	solve := func(board engine.Board) engine.Solution {
		ctx, cancel := context.WithTimeout(ctx, settleTime)
		defer cancel()
		return engine.Solve(ctx, board, engine.Options{Cores: 1})
	}
	if least, most := solve(e.smallest), solve(e.Board); !most.Proven || len(least.Lines) < len(most.Lines) {
		return e.unsure
	}
	return nil
}

// A place is where a label stands on the board, and where it was written.
type place struct {
	engine.Cell
	written table.Cell
}

// labelPlaces lists where each label stands, in reading order.
type labelPlaces map[string][]place

var errSolved = mistake.New("this board is already solved: its lines are drawn in. " +
	"To solve it again, leave only the two ends of each")

// board names several labels that are not paired, since one typo affects two.
func (l labelPlaces) board(size Size) (engine.Board, error) {
	const listed = 4
	switch cells := size.Width * size.Height; {
	case cells == 0:
		return engine.Board{}, mistake.New("the input is empty")
	case cells > engine.MaxLabelledCells:
		return engine.Board{}, mistake.New("this board is %v, and the limit is %s; to drop empty cells, give its size",
			size, english.Count(engine.MaxLabelledCells, "cell"))
	case l.areSolved():
		return engine.Board{}, errSolved
	case len(l) > engine.MaxLabelledPairs:
		return engine.Board{}, mistake.New("this board has over %d labels, which is the limit", engine.MaxLabelledPairs)
	}
	pairs, faults := map[string][2]engine.Cell{}, []string{}
	for _, label := range slices.Sorted(maps.Keys(l)) {
		places := l[label]
		if len(places) == 2 {
			pairs[label] = [2]engine.Cell{places[0].Cell, places[1].Cell}
			continue
		}
		where := slice.Map(places[:min(listed, len(places))], func(at place) string {
			return fmt.Sprintf("line %d, column %d", at.written.Line, at.written.Column)
		})
		times := fmt.Sprintf("%d times", len(places))
		if len(places) == 1 {
			times = "once"
		}
		faults = append(faults, fmt.Sprintf("%s appears %s (%s)", label, times, strings.Join(where, "; ")))
	}
	if len(faults) > 0 {
		return engine.Board{}, mistake.New("each letter must appear twice, but %s",
			english.List(faults[:min(listed, len(faults))], "and"))
	}
	return engine.NewLabelledBoard(size.Width, size.Height, pairs)
}

// areSolved recognises lines in lowercase between capitals, and lines that have their label in every cell.
func (l labelPlaces) areSolved() bool {
	var lowercase, between, long, whole int
	for label, cells := range l {
		if capital := strings.ToUpper(label); capital != label {
			lowercase++
			if ends := l[capital]; len(ends) == 2 && areConnected(slices.Concat(ends, cells)) && !areConnected(ends) {
				between++
			}
		}
		if len(cells) != 2 {
			long++
		}
		if len(cells) > 2 && areConnected(cells) {
			whole++
		}
	}
	return lowercase > 0 && between == lowercase || long > 0 && whole == long && (long > 1 || len(l) == 1)
}

// areConnected reports whether steps across and down lead from any of the places to all others.
func areConnected(places []place) bool {
	cells := map[engine.Cell]bool{}
	for _, at := range places {
		cells[at.Cell] = true
	}
	reached := flood([]engine.Cell{places[0].Cell}, anyDistance, func(c engine.Cell) bool { return cells[c] })
	return len(reached) == len(cells)
}
