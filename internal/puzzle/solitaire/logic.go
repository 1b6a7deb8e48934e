package solitaire

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/text"
	"github.com/gridbot/gridbot/render"
)

// A smudgedGame is the first steps of a game, in which the sizes of some heaps are hidden.
type smudgedGame struct {
	clue table
	// smudges are in reading order, each by its heap and its step, and sizes holds what they hide.
	smudges []image.Point
	sizes   []string
}

// smudge hides up to so many heaps of a game, as long as all can be deduced.
func smudge(random *rand.Rand, whole table, most int) smudgedGame {
	var heaps []image.Point
	for step, position := range whole {
		for heap := range position {
			heaps = append(heaps, image.Pt(heap, step))
		}
	}
	g := smudgedGame{clue: whole.clone()}
	for _, i := range random.Perm(len(heaps)) {
		at := heaps[i]
		g.clue[at.Y][at.X] = 0
		if most > 0 && g.clue.isDeducible() {
			most--
		} else {
			g.clue[at.Y][at.X] = whole[at.Y][at.X]
		}
	}
	for _, at := range heaps {
		if g.clue[at.Y][at.X] == 0 {
			g.smudges, g.sizes = append(g.smudges, at), append(g.sizes, strconv.Itoa(whole[at.Y][at.X]))
		}
	}
	return g
}

// tallestKey is the largest heap that a board has a key for.
const tallestKey = 9

func newSmudgedGame(random *rand.Rand, level task.Level) smudgedGame {
	hidden, tallest := task.ByLevel(level, 8, 10, 99), task.ByLevel(level, tallestKey, tallestKey, 20)
	for {
		heaps := make([]int, task.ByLevel(level, task.Between(3, 5), task.Between(3, 5),
			task.Between(8, 9)).Pick(random))
		for i := range heaps {
			heaps[i] = task.Between(1, tallest).Pick(random)
		}
		var whole table
		for step := range task.ByLevel(level, 3, 3, 8) {
			whole = append(whole, after(engine.Arrange(heaps...), step))
		}
		shown := len(slices.Concat(whole...)) - hidden
		if level != task.Hard && !task.ByLevel(level, task.Between(4, 5), task.Between(1, 3),
			task.Span{}).Holds(shown) {
			continue
		}
		g := smudge(random, whole, hidden)
		if level == task.Hard || len(g.smudges) == hidden {
			return g
		}
	}
}

// logic asks for the smudged heaps of a game.
func logic(random *rand.Rand, level task.Level) task.Task {
	g := newSmudgedGame(random, level)
	var input strings.Builder
	for _, heaps := range g.clue.written() {
		fmt.Fprintln(&input, strings.Join(heaps, " "))
	}
	t := task.Task{
		Statement: rule + "Each line is a step of one game, with its largest heap first. A `?` is a smudged heap.\n" +
			chat.Block(input.String()) + fmt.Sprintf("\nAnswer with the sizes of the %d smudged heaps, "+
			"in reading order. The number of heaps in a line is a clue too.", len(g.smudges)),
		Input:       input.String(),
		Placeholder: fmt.Sprintf("%d sizes, such as: 7 4 4 1 …", len(g.smudges)),
		Solution:    strings.Join(g.sizes, " "),
		Picture: func() render.Picture {
			return render.SolitaireTable(smudgeTitle, smudgeDetail, g.clue.written(), "")
		},
		Judge: g.judge,
	}
	if level != task.Hard {
		t.Goal = "Restore the smudged heaps. Each step takes a stone from every heap, and makes a new heap of them."
		t.Board = g.board
	}
	return t
}

const smudgeTitle, smudgeDetail = "Restore the smudged heaps", "Each step lists its heaps from largest to smallest"

func (g smudgedGame) judge(answer []byte) (task.Verdict, error) {
	lines := text.NewScanner(bytes.NewReader(answer), text.Layout{})
	var given []int
	for lines.Scan() {
		numbers, err := heapsIn(lines.Line())
		if err != nil {
			return task.Verdict{}, err
		}
		given = append(given, numbers...)
	}
	if lines.Err() != nil {
		return task.Verdict{}, lines.Err()
	}
	if len(given) != len(g.smudges) {
		return task.Verdict{}, task.NewSlip("found %s, expected one for each of the %d smudges",
			english.Count(len(given), "size"), len(g.smudges))
	}
	read := task.FormatNumbers(given)
	written, right := g.clue.written(), 0
	for i, at := range g.smudges {
		if strconv.Itoa(given[i]) == g.sizes[i] {
			written[at.Y][at.X] = g.sizes[i]
			right++
		}
	}
	title := fmt.Sprintf("You have %d of the %d right", right, len(given))
	picture := func() render.Picture { return render.SolitaireTable(title, "Any other is still smudged", written, "") }
	if right < len(given) {
		return task.Wrong(picture, "%s.", title).For(read), nil
	}
	return task.Right(picture).For(read), nil
}
