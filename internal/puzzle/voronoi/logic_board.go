package voronoi

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// A fakesBoard has a key for each dot, which picks it as the real one of its cell. Picking it again takes that back.
type fakesBoard struct {
	fakery
	picked []int
}

func (b *fakesBoard) Keys() [][]task.Key {
	return task.NumberKeys(len(b.dots), func(number int) bool { return slices.Contains(b.picked, number-1) })
}

func (b *fakesBoard) Move(move string) {
	number, _ := strconv.Atoi(move)
	again := slices.Contains(b.picked, number-1)
	b.picked = slices.DeleteFunc(b.picked, sharesCell(number-1))
	if !again {
		b.picked = append(b.picked, number-1)
	}
}

func (b *fakesBoard) Answer() string {
	if len(b.picked) < len(b.Cells) {
		return ""
	}
	var numbers []string
	for _, dot := range slices.Sorted(slices.Values(b.picked)) {
		numbers = append(numbers, strconv.Itoa(dot+1))
	}
	return strings.Join(numbers, " ")
}

func (b *fakesBoard) View(bool) task.View {
	return task.View{Picture: b.draw(fakeTitle, fakeDetail, b.picked)}
}

func (b *fakesBoard) Wrong() (numbers []string) {
	for _, dot := range slices.Sorted(slices.Values(b.picked)) {
		if dot != b.realDot(dot/dotsPerCell) {
			numbers = append(numbers, strconv.Itoa(dot+1))
		}
	}
	return numbers
}

func (b *fakesBoard) Erase(number string) { b.Move(number) }

func (b *fakesBoard) Hint() task.Hint {
	if len(b.picked) == 0 {
		return b.opening()
	}
	for _, known := range b.picked {
		for _, cell := range b.Cells[known/dotsPerCell].Neighbors {
			if !slices.Contains(b.picked, b.realDot(cell)) {
				return b.pick(cell, fmt.Sprintf("it is the mirror image of %d", known+1))
			}
		}
	}
	return task.Hint{}
}

func (b *fakesBoard) pick(cell int, why string) task.Hint {
	number := strconv.Itoa(b.realDot(cell) + 1)
	return task.Hint{Moves: []string{number}, Why: number + " is real: " + why + "."}
}

// opening finds the first cell whose fakes are exposed.
func (b *fakesBoard) opening() task.Hint {
	exposed := make([]string, len(b.dots))
	for len(b.settled(exposed)) == 0 {
		exposed = b.expose(exposed)
	}
	cell := b.settled(exposed)[0]
	var reasons []string
	for dot := cell * dotsPerCell; dot < (cell+1)*dotsPerCell; dot++ {
		if exposed[dot] != "" {
			reasons = append(reasons, fmt.Sprint(dot+1, " ", exposed[dot]))
		}
	}
	return b.pick(cell, english.List(reasons, "and"))
}
