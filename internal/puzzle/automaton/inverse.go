package automaton

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

// An inverseTask asks for a row that has the target's shape on a later line.
type inverseTask struct {
	clue   string // the row that the task was built from, with ? for what is hidden
	line   int
	target engine.Line
}

const (
	smudges          = 10  // cells, on the easy level
	maxAncestorWidth = 150 // cells in an answer
)

func inverse(random *rand.Rand, level task.Level) task.Task {
	width, line := task.ByLevel(level, 17, 20, 40), task.ByLevel(level, 2, 2, 5)
	var (
		row engine.Row
		a   inverseTask
	)
	for a.clue == "" {
		row = randomRow(random, width)
		a = inverseTask{line: line, target: lineOf(row, line)}
		switch {
		case !isFairTarget(a.target.Shape, width):
		case level == task.Easy:
			a.clue = smudge(random, row)
		default:
			a.clue = "#" + strings.Repeat("?", width-2) + "#"
		}
	}

	strips := a.strips()
	both := chat.Block(strips[0].Cells + "\n" + strips[line-1].Cells)
	question := task.ByLevel(level,
		"Ten cells of line 1 are smudged. Restore them, so that line 2 follows from it.\n"+both+
			"\nLook for a cell of line 2 that has just one `?` among the five above it, "+
			"and try that `?` both ways. Start from either end.\n\n"+
			"Answer with line 1, or just its ten smudged cells from left to right,",
		fmt.Sprintf("Find a line 1 from which this line 2 follows. There is one of %d cells, "+
			"placed like this:\n%s\nAnswer with the row,", width, both),
		fmt.Sprintf("Find a line 1 that turns into this shape on line %d, %d steps later. "+
			"There is one of %d cells, placed like this:\n%s\nAnswer with the row,",
			line, line-1, width, both))
	return task.Task{
		Statement: words.AutomatonRule + " The paper is blank for ever on both sides.\n\n" + question +
			" in `#` and `.` or in `1` and `0`. Any row that leads to the shape counts.",
		Input:       a.target.Shape.String() + "\n",
		Placeholder: "A row, such as #..##.# or 1001101",
		Solution:    row.String() + "\n",
		Picture: func() render.Picture {
			return render.AutomatonStrips("What was line 1?",
				fmt.Sprintf("Find a row that leads to line %d", line), strips)
		},
		Word:  rowWord,
		Judge: a.judge,
		Goal:  "Restore the missing cells of line 1, so that line 2 follows from it.",
		Board: func() task.Board { return a.board(row) },
	}
}

// isFairTarget refuses a narrow or sparse shape, which has so many
// ancestors that guessing finds one, and a shape that is its own descendant.
func isFairTarget(shape engine.Row, width int) bool {
	result := engine.Classify(shape)
	return shape.Width() >= width && 5*shape.Count() >= 2*shape.Width() && result.Line-result.Period > 1
}

// smudge hides cells that can be deduced one at a time, or returns "" if too few can.
func smudge(random *rand.Rand, row engine.Row) string {
	clue := []byte(row.String())
	for _, i := range random.Perm(row.Width() - 2) {
		cell := clue[i+1]
		clue[i+1] = '?'
		if !isDeducible(row, string(clue)) {
			clue[i+1] = cell
		}
		if bytes.Count(clue, []byte("?")) == smudges {
			return string(clue)
		}
	}
	return ""
}

// isDeducible plays as a person would: it fills in a ? when that is the
// only one above some cell, and the other choice would change that cell.
func isDeducible(row engine.Row, clue string) bool {
	const margin = "...."
	truth, known := margin+row.String()+margin, []byte(margin+clue+margin)
	for progress := true; progress; {
		progress = false
		for x := 0; x+5 <= len(known); x++ {
			if decides(string(known[x : x+5])) {
				copy(known[x:], truth[x:x+5])
				progress = true
			}
		}
	}
	return string(known) == truth
}

// decides reports whether five cells hold just one ?, on which the cell below their middle depends.
func decides(five string) bool {
	return strings.Count(five, "?") == 1 &&
		fillsBelow(strings.Replace(five, "?", "#", 1)) != fillsBelow(strings.Replace(five, "?", ".", 1))
}

// fillsBelow reports whether the cell below the middle of five is filled.
func fillsBelow(five string) bool {
	return lineOf(engine.MustParseRow(five), 2).Filled(2)
}

// strips lays out the question: the clue, the unknown lines and the target.
func (a inverseTask) strips() []render.AutomatonStrip {
	var strips []render.AutomatonStrip
	for grown := range a.line {
		blank, cells := strings.Repeat(".", a.line-grown), a.clue
		if grown > 0 {
			cells = strings.Repeat("?", len(a.clue)+2*grown)
		}
		strips = append(strips, render.AutomatonStrip{Label: strconv.Itoa(grown + 1), Cells: blank + cells + blank})
	}
	strips[a.line-1].Cells = cellsOf(a.target, -a.line, len(a.clue)+a.line)
	return strips
}

// filledIn returns the clue with these cells in the places of its smudges.
func (a inverseTask) filledIn(cells []byte) string {
	line := []byte(a.clue)
	for place, cell := range line {
		if cell == '?' {
			line[place], cells = cells[0], cells[1:]
		}
	}
	return string(line)
}

// read takes a whole row, or only the hidden cells: no row that short could grow into the target.
func (a inverseTask) read(answer []byte) (engine.Row, error) {
	row, err := readAnswerRow(answer, maxAncestorWidth, smudges)
	smudged := strings.Count(a.clue, "?") == smudges
	narrowest := a.target.Shape.Width() - 2*(a.line-1) // A row grows by at most a cell a line at each end.
	switch {
	case err != nil:
		return row, err
	case smudged && row.Width() == smudges:
		return engine.ParseRow(a.filledIn([]byte(row.String())))
	case smudged && row.Width() < narrowest:
		return row, task.NewNonAttempt("found %s, expected the %d smudged ones or all %d of line 1",
			english.Count(row.Width(), "cell"), smudges, len(a.clue))
	case row.Width() < narrowest:
		return row, task.NewNonAttempt("found %s, too few to grow into the goal", english.Count(row.Width(), "cell"))
	case row.Line().Shape.String() == a.target.Shape.String():
		return row, task.NewNonAttempt("that is line %d, and the answer is line 1", a.line)
	}
	return row, nil
}

// closest places the target where it differs from a line in the fewest cells, and counts those.
func (a inverseTask) closest(line engine.Line) (best engine.Line, fewest int) {
	shape := a.target.Shape
	best, fewest = a.target, shape.Count()+line.Shape.Count()
	all := fewest
	for left := line.Left - shape.Width(); left < line.Right(); left++ {
		differences := all
		for i := range shape.Width() {
			if shape.Filled(i) && line.Filled(left+i) {
				differences -= 2
			}
		}
		if differences < fewest {
			best.Left, fewest = left, differences
		}
	}
	return best, fewest
}

func (a inverseTask) judge(answer []byte) (task.Verdict, error) {
	row, err := a.read(answer)
	if err != nil {
		return task.Verdict{}, err
	}
	target, differences := a.closest(lineOf(row, a.line))
	picture := func() render.Picture { return a.compare(row, target, differences) }
	return task.Right(row.String(), picture).Unless(differences > 0,
		"Line %d of your row differs from the goal in %s.", a.line, english.Count(differences, "cell")), nil
}

// compare draws the lines that follow from a row, above the target.
func (a inverseTask) compare(row engine.Row, target engine.Line, differences int) render.Picture {
	from, to := min(-a.line, target.Left-1), max(row.Width()+a.line, target.Right()+1)
	var strips []render.AutomatonStrip
	for n := 1; n <= a.line; n++ {
		strips = append(strips, render.AutomatonStrip{Label: strconv.Itoa(n), Cells: cellsOf(lineOf(row, n), from, to)})
	}
	strips = append(strips, render.AutomatonStrip{Label: "goal", Cells: cellsOf(target, from, to), Goal: true})
	detail := fmt.Sprintf("Line %d is the goal", a.line)
	if differences > 0 {
		detail = fmt.Sprintf("Line %d differs from the goal in %s, marked ×",
			a.line, english.Count(differences, "cell"))
	}
	return render.AutomatonStrips("What your row does", detail, strips)
}

// A smudgeBoard has a toggle for each unknown cell of line 1.
type smudgeBoard struct {
	*task.Toggles
	inverseTask
	places []int // of the smudges, in line 1
}

func (a inverseTask) board(solution engine.Row) task.Board {
	b, cells := smudgeBoard{inverseTask: a}, solution.String()
	var smudged []byte
	for place, cell := range a.clue {
		if cell == task.Open {
			b.places, smudged = append(b.places, place), append(smudged, cells[place])
		}
	}
	b.Toggles = cellToggles(task.Numbers(1, len(b.places)), string(smudged))
	return b
}

// entered returns line 1 as the player has it.
func (b smudgeBoard) entered() string { return b.filledIn(b.Values) }

func (b smudgeBoard) Answer() string {
	if b.Toggles.Answer() == "" {
		return ""
	}
	return b.entered()
}

// draw numbers the smudges of a line 1.
func (b smudgeBoard) draw(cells string) render.Picture {
	paper := render.AutomatonPaper{
		Lines:   []string{"." + cells + ".", cellsOf(b.target, -1, len(cells)+1)},
		Numbers: map[int]int{},
	}
	for i, place := range b.places {
		paper.Numbers[place+1] = i + 1
	}
	return render.AutomatonPapers("Restore the top line",
		"Set each numbered cell so that the line below follows", true, paper)
}

func (b smudgeBoard) View(assisted bool) task.View {
	entered, crosses := b.entered(), ""
	for place := -1; assisted && place <= len(entered); place++ {
		five := fiveAround(entered, place)
		if !strings.Contains(five, "?") && fillsBelow(five) != b.target.Filled(place) {
			crosses += strings.Repeat(" ", place+1-len(crosses)) + "^"
		}
	}
	view := task.View{
		Text:     chat.Block("." + entered + ".\n" + cellsOf(b.target, -1, len(entered)+1) + "\n" + crosses),
		Picture:  func() render.Picture { return b.draw(b.clue) },
		Snapshot: func() render.Picture { return b.draw(entered) },
	}
	if crosses != "" {
		view.Note = "A cell marked ^ does not follow from the five above it."
	}
	return view
}

func (b smudgeBoard) Hint() task.Hint {
	open := slices.Index(b.Values, task.Open)
	if open < 0 {
		return task.Hint{}
	}
	where := [...]string{"two to the left of it", "one to the left of it", "right below it", "one to the right of it",
		"two to the right of it"}
	for i, place := range b.places {
		for offset := -2; offset <= 2 && b.Values[i] == task.Open; offset++ {
			if decides(fiveAround(b.entered(), place+offset)) {
				below := filledOrBlank(b.target.Filled(place + offset))
				return b.Set(i, fmt.Sprintf("Cell %d is %s: nothing else gives the %s cell of line 2 %s.",
					i+1, filledOrBlank(b.Solution[i] == '#'), below, where[offset+2]))
			}
		}
	}
	return b.Set(open, fmt.Sprintf("No single cell of line 2 decides anything here, so try cell %d %s.",
		open+1, filledOrBlank(b.Solution[open] == '#')))
}
