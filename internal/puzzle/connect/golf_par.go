package connect

import (
	"bytes"
	"math/rand/v2"
	"slices"

	engine "github.com/gridbot/gridbot/engine/connect"
)

const (
	detours       = 1500
	detourSteps   = 200
	longestDetour = 14 // cells that one detour replaces
)

// A scenicRoute is a search for long lines that keep clear of themselves.
type scenicRoute struct {
	random *rand.Rand
	side   int
	owner  []int // by cell: 1 for the first line and so on, or 0
	steps  int   // left for the current detour
}

// searchRoutes replaces random stretches of the lines by others that are no shorter.
func searchRoutes(side int, planted []engine.Line) []string {
	s := scenicRoute{random: rand.New(rand.NewPCG(1, 2)), side: side, owner: make([]int, side*side)}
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

func (s *scenicRoute) give(cells []engine.Cell, line int) {
	for _, c := range cells {
		s.owner[c.Row*s.side+c.Col] = line
	}
}

// beside lists a cell's neighbours that belong to a line or, for 0, to none.
func (s *scenicRoute) beside(c engine.Cell, line int) []engine.Cell {
	return slices.DeleteFunc(neighbours(c), func(n engine.Cell) bool {
		return min(n.Row, n.Col) < 0 || max(n.Row, n.Col) >= s.side || s.owner[n.Row*s.side+n.Col] != line
	})
}

// detour finds at least so many cells that lead from one cell of a line to another, and touch it nowhere else.
func (s *scenicRoute) detour(line int, from, to engine.Cell, least int) []engine.Cell {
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
	cells := bytes.Repeat([]byte(" "), side*side)
	for i, line := range lines {
		for step, c := range line.Cells {
			cells[c.Row*side+c.Col] = byte('a' + i)
			if step == 0 || step == len(line.Cells)-1 {
				cells[c.Row*side+c.Col] = byte('A' + i)
			}
		}
	}
	for row := range slices.Chunk(cells, side) {
		rows = append(rows, string(row))
	}
	return rows
}

func neighbours(c engine.Cell) []engine.Cell {
	return []engine.Cell{
		{Row: c.Row - 1, Col: c.Col}, {Row: c.Row + 1, Col: c.Col},
		{Row: c.Row, Col: c.Col - 1}, {Row: c.Row, Col: c.Col + 1},
	}
}
