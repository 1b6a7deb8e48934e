package connect

import (
	"math/rand/v2"
	"slices"
	"strings"

	engine "github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// golf asks for the longest lines, where our solver draws the shortest.
func golf(random *rand.Rand, level task.Level) task.Task {
	side := task.ByLevel(level, 7, 10, 16)
	planted := plant(random, side, side)
	slices.SortStableFunc(planted.Lines, func(a, b engine.Line) int { return len(b.Cells) - len(a.Cells) })
	lines := planted.Lines[:task.ByLevel(level, 2, 3, 5)]
	rows := drawLines(side, lines)
	q := question{
		sketch: render.ConnectSketch{
			Title: golfTitle, Detail: "Join each pair, and cover all the cells you can.",
			Rows: eraseLines(rows),
		},
		fault:  drawing.flaw,
		scored: true,
	}
	t := q.task(level, rows,
		"Join each pair, and cover as many cells as you can. No line may run alongside itself.",
		"Join each pair of equal letters by a line that runs across and down, and make the lines as long as you can. "+
			"No two lines may share a cell. "+noTouchingRule+
			" You score a point for each cell covered, letters included.",
		answerForm("`A../.../A..`", "Aaa/..a/Aaa"))
	t.Search = func() (string, bool) { return Format(searchRoutes(side, lines), '.'), false }
	return t
}

const (
	detours       = 1500
	detourSteps   = 200
	longestDetour = 14 // cells that one detour replaces
)

// A routeSearch is a search for long lines that never touch themselves.
type routeSearch struct {
	random *rand.Rand
	side   int
	owner  []int // by cell: 1 for the first line and so on, or 0
	steps  int   // left for the current detour
}

// searchRoutes replaces random stretches of the lines by others that are no shorter.
func searchRoutes(side int, planted []engine.Line) []string {
	s := routeSearch{random: rand.New(rand.NewPCG(1, 2)), side: side, owner: make([]int, side*side)}
	lines := slices.Clone(planted)
	for i, line := range lines {
		s.give(line.Cells, i+1)
	}
	for range detours {
		i := s.random.IntN(len(lines))
		cells := lines[i].Cells
		from := s.random.IntN(len(cells) - 2)
		to := min(from+2+s.random.IntN(longestDetour), len(cells)-1)
		stretch := cells[from+1 : to]
		s.give(stretch, 0)
		s.steps = detourSteps
		if detour := s.detour(i+1, cells[from], cells[to], len(stretch)); detour != nil {
			stretch = detour
		}
		s.give(stretch, i+1)
		lines[i].Cells = slices.Concat(cells[:from+1], stretch, cells[to:])
	}
	return drawLines(side, lines)
}

func (s *routeSearch) give(cells []engine.Cell, line int) {
	for _, c := range cells {
		s.owner[c.Row*s.side+c.Col] = line
	}
}

// beside lists a cell's neighbours that belong to a line or, for 0, to none.
func (s *routeSearch) beside(c engine.Cell, line int) []engine.Cell {
	return slices.DeleteFunc(neighbours(c), func(n engine.Cell) bool {
		return min(n.Row, n.Col) < 0 || max(n.Row, n.Col) >= s.side || s.owner[n.Row*s.side+n.Col] != line
	})
}

// detour finds at least so many cells that lead from one cell of a line to another, and touch it nowhere else.
func (s *routeSearch) detour(line int, from, to engine.Cell, least int) []engine.Cell {
	free := s.beside(from, 0)
	s.random.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
	for _, next := range free {
		s.steps--
		touched, step := s.beside(next, line), []engine.Cell{next}
		if len(touched) == 2 && slices.Contains(touched, to) && least <= 1 {
			return step
		}
		if len(touched) > 1 || s.steps < 0 {
			continue
		}
		s.give(step, line)
		rest := s.detour(line, next, to, least-1)
		s.give(step, 0)
		if rest != nil {
			return append(step, rest...)
		}
	}
	return nil
}

// drawLines writes lines on an empty board, lettered in order.
func drawLines(side int, lines []engine.Line) (rows []string) {
	rows = slices.Repeat([]string{strings.Repeat(" ", side)}, side)
	for i, line := range lines {
		for _, c := range line.Cells {
			drawing(rows).set(c, 'a'+rune(i))
		}
		drawing(rows).set(line.Cells[0], 'A'+rune(i))
		drawing(rows).set(line.Cells[len(line.Cells)-1], 'A'+rune(i))
	}
	return rows
}
