package voronoi

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/render"
)

// forward asks for the area of each site's cell.
func forward(random *rand.Rand, level task.Level) task.Task {
	size, n := task.ByLevel(level, 10, 14, 100), task.ByLevel(level, 4, 6, 40)
	return areaTask(task.ByLevel(level, countable, countable, scattered)(random, size, n), level)
}

func areaTask(diagram engine.Diagram, level task.Level) task.Task {
	size, n := diagram.Size, len(diagram.Cells)
	question := render.Voronoi{Diagram: diagram, Title: "How large is each cell?", NoCells: true}
	statement := rule(size, n) + "\n\n**What is the area of each cell?** "
	if level == task.Hard {
		question.Detail = "Every place belongs to the nearest point"
		statement += "input.txt has the points, one to a line. Give the areas in that order, each to within 0.1."
	} else {
		question.Detail, question.Squared = "Borders run halfway between points", true
		var points []string
		for i, cell := range diagram.Cells {
			question.Labels = append(question.Labels, cellName(i))
			points = append(points, fmt.Sprint(question.Labels[i], " ", cell.Site))
		}
		statement += fmt.Sprintf("Give the %d areas in the order of the letters. The points are %s.\n\n",
			n, english.List(points, "and")) +
			"A border runs halfway between two points. Here each follows a grid line or cuts squares from corner " +
			"to corner, " +
			fmt.Sprintf("so you can count whole and half squares. They add up to %d.", size*size)
	}
	return task.Task{
		Statement:   statement,
		Input:       fmt.Sprintf("Points in a square of side %d\n%s", size, FormatSites(diagram.Sites())),
		Placeholder: fmt.Sprintf("%d numbers, such as 21 17.5 …", n),
		Solution:    slice.Lines(formatAreas(diagram, 100)),
		Picture:     question.Picture,
		Judge: func(answer []byte) (task.Verdict, error) {
			areas, err := readAreas(answer, n)
			if err != nil {
				return task.Verdict{}, err
			}
			if len(areas) != n {
				return task.Verdict{}, mistake.New("found %s, expected %d areas, written like 12 or 12.5",
					english.Count(len(areas), "number"), n)
			}
			labels, right := make([]string, n), 0
			for i, cell := range diagram.Cells {
				labels[i] = formatDecimal(areas[i], 10) + " ×"
				if math.Abs(areas[i]-cell.Area) < 0.1+1e-7 {
					labels[i] = formatDecimal(areas[i], 10)
					right++
				}
			}
			picture := render.Voronoi{
				Diagram: diagram, Squared: question.Squared, Labels: labels,
				Title: "The cells, with your areas", Detail: "Any that is off is marked ×",
			}.Picture
			return task.Right(formatList(areas), picture).
				Unless(right < n, "You have %d of the %d areas right.", right, n), nil
		},
		Goal:  "Every spot belongs to its nearest point. **How many squares does each point get?**",
		Board: func() task.Board { return newAreaBoard(diagram) },
	}
}

// given asks for the areas of a host's sites, in the square that fits them.
func given(_ context.Context, file []byte, _ string) (task.Task, error) {
	diagram, notes, err := Read(bytes.NewReader(file), Fitted, "")
	if err != nil {
		return task.Task{}, err
	}
	t := areaTask(diagram, task.Hard)
	t.Title = fmt.Sprintf("%s in a square of side %d", english.Count(len(diagram.Cells), "area"), diagram.Size)
	t.Notes = notes[:len(notes)-1] // The last is on the size, which the title gives and a host cannot.
	return t, nil
}

// An areaBoard is a keypad for the area of each cell. Assisted, it draws the borders too.
type areaBoard struct {
	*task.Slots
	diagram engine.Diagram
	// typing is set once the selected cell has a digit. The first replaces what the cell had.
	typing bool
}

func newAreaBoard(diagram engine.Diagram) task.Board {
	names := strings.Split("ABCDEF"[:len(diagram.Cells)], "")
	return &areaBoard{Slots: task.NewSlots(names, nil, formatAreas(diagram, 2)), diagram: diagram}
}

func cellName(i int) string { return string(rune('A' + i)) }

func (b *areaBoard) Keys() [][]task.Key {
	var cells, digits []task.Key
	for i, area := range b.Values {
		cells = append(cells, task.SlotKey(cellName(i), strings.Replace(area, ".5", "½", 1), cellName(i), i == b.At))
	}
	area := b.Values[b.At]
	hasHalf := b.typing && strings.Contains(area, ".")
	isFull := hasHalf || b.typing && len(area) == len("100")
	for digit := range strings.SplitSeq("1234567890", "") {
		digits = append(digits, task.Key{Label: digit, Move: digit, Disabled: isFull})
	}
	cells = append(cells, task.Key{Label: "½", Move: ".5", Disabled: hasHalf || !b.typing})
	return append(task.KeyRows(cells), task.KeyRows(digits)...)
}

func (b *areaBoard) Move(move string) {
	switch {
	case move[0] >= 'A':
		b.At, b.typing = int(move[0]-'A'), false
	case b.typing:
		b.Values[b.At] += move
	default:
		b.Values[b.At], b.typing = move, true
	}
}

func (b *areaBoard) View(assisted bool) task.View {
	question := render.Voronoi{
		Diagram: b.diagram, Squared: true, NoCells: !assisted, Short: true,
		Title: "How large is each cell?", Detail: "Enter a cell's squares, then tap the next letter",
	}
	entered, total := question, 0.0
	for i, area := range b.Values {
		question.Labels = append(question.Labels, cellName(i))
		entered.Labels = append(entered.Labels, strings.TrimSpace(cellName(i)+" "+area))
		value, _ := strconv.ParseFloat(area, 64)
		total += value
	}
	view := task.View{Picture: question.Picture, Snapshot: entered.Picture}
	square := float64(b.diagram.Size * b.diagram.Size)
	if assisted && b.IsFull() && total != square {
		view.Note = fmt.Sprintf("Your areas add up to %v, and the square has %v.", total, square)
	}
	return view
}

func (b *areaBoard) Erase(cell string) {
	b.Slots.Erase(cell)
	b.typing = false
}

func (b *areaBoard) Hint() task.Hint {
	i := slices.Index(b.Values, "")
	if i < 0 {
		return task.Hint{}
	}
	cell, area := b.diagram.Cells[i], b.Solution[i]
	halves := 0
	for j, from := range cell.Polygon {
		to := cell.Polygon[(j+1)%len(cell.Polygon)]
		halves += round(min(math.Abs(to.X-from.X), math.Abs(to.Y-from.Y)), 1)
	}
	hint := task.Hint{Why: fmt.Sprintf("%s has %s and %s: %s.", cellName(i),
		english.Count((round(cell.Area, 2)-halves)/2, "whole square"), english.Count(halves, "half square"),
		area)}
	if i != b.At {
		hint.Moves = []string{cellName(i)}
	}
	digits, hasHalf := strings.CutSuffix(area, ".5")
	hint.Moves = append(hint.Moves, strings.Split(digits, "")...)
	if hasHalf {
		hint.Moves = append(hint.Moves, ".5")
	}
	return hint
}
