package solitaire

import (
	"fmt"
	"slices"
	"strconv"

	engine "github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

// A sizesBoard has a key for each size of heap, since no two may be the same.
type sizesBoard struct {
	example engine.Position
	tallest int
	chosen  []int
}

func (b *sizesBoard) Keys() [][]task.Key {
	return task.NumberKeys(b.tallest, func(size int) bool { return slices.Contains(b.chosen, size) })
}

func (b *sizesBoard) Move(move string) {
	size, _ := strconv.Atoi(move)
	i := slices.Index(b.chosen, size)
	if i >= 0 {
		b.chosen = slices.Delete(b.chosen, i, i+1)
	} else {
		b.chosen = append(b.chosen, size)
	}
}

func (b *sizesBoard) Answer() string {
	position := engine.Arrange(b.chosen...)
	if len(position) != len(b.example) || position.Stones() != b.example.Stones() {
		return ""
	}
	return position.String()
}

func (b *sizesBoard) View(assisted bool) task.View {
	title, position := "Pick "+words.SolitaireSize(b.example), engine.Arrange(b.chosen...)
	detail := "You have " + words.SolitaireSize(position)
	switch {
	case len(position) == 0:
		position, detail = b.example, "Tap the sizes of your heaps. Here is one way"
	case assisted && b.Answer() != "":
		detail = fmt.Sprintf("These score %d", play(position).RepetitionBegins)
	}
	return task.View{Picture: render.SolitaireSteps(title, detail, position, 0)}
}
