// Package solitaire holds the file formats and the tasks of Bulgarian solitaire.
package solitaire

import (
	"bytes"
	"math/rand/v2"

	engine "github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/text"
)

// Puzzle returns the puzzle with its tasks.
func Puzzle() task.Puzzle {
	return task.Puzzle{
		Name: "solitaire", Title: "Bulgarian solitaire", Syntax: syntax(), FromFile: given, Labels: labels,
		Forward: forward, Inverse: inverse, Golf: golf, Logic: logic,
	}
}

func labels(level task.Level) map[task.Kind]task.Label {
	golfTitle := task.ByLevel(level, "Put off the cycle", "Put off the cycle", "Hurry to the cycle")
	return map[task.Kind]task.Label{
		task.Forward: {Title: task.ByLevel(level, "Play four steps", cycleTitle, cycleTitle)},
		task.Inverse: {Title: "Turn back the steps"},
		task.Golf:    {Title: golfTitle, Unit: "step", HigherWins: level != task.Hard},
		task.Logic:   {Title: "The smudged heaps"},
	}
}

const rule = "In Bulgarian solitaire, a step takes one stone from every heap and makes a new heap of them. " +
	"The order of the heaps does not matter: `4 3` becomes `3 2 2`, and that becomes `3 2 1 1`.\n\n"

// deal cuts a line of stones into so many heaps.
func deal(random *rand.Rand, stones, heaps int) engine.Position {
	sizes := []int{0}
	for gaps, cuts := stones-1, heaps-1; gaps >= 0; gaps-- {
		sizes[len(sizes)-1]++
		if cuts > 0 && random.IntN(gaps) < cuts {
			sizes, cuts = append(sizes, 0), cuts-1
		}
	}
	return engine.Arrange(sizes...)
}

// play plays heaps that are known to be within the engine's limits.
func play(start engine.Position) engine.Game {
	game, err := engine.Play(start...)
	if err != nil {
		panic("task: " + err.Error())
	}
	return game
}

func after(position engine.Position, steps int) engine.Position {
	for range steps {
		position = position.Next()
	}
	return position
}

func readAnswer(answer []byte) (engine.Position, error) {
	return scanHeaps(text.NewScanner(bytes.NewReader(answer), text.Layout{}))
}

func miscount(given, start engine.Position) error {
	return mistake.New("no stone is ever lost, so the heaps must hold %d, not %d", start.Stones(), given.Stones())
}

// The labels of the two numbers go only if they stand in the order in which the numbers are read.
var stepLabels = lazy.MustCompile(
	`(?i)\b(step ?[:=]?) *\d+[\s,;/]+((?:cycle length|cycle|length|period) ?[:=]?)|\b(step) \d+:`)

var smudgeLabel = lazy.MustCompile(`(?i)\b([a-j] ?[:=)]?) *\d`)

func syntax() task.Syntax {
	return task.Syntax{
		Strip: func(answer string) string {
			return task.WithoutLabels(task.StripList(text.Blank(answer, stepLabels())), smudgeLabel())
		},
		Word:   task.Words(`\d+|repetition|begins|cycle|length`),
		IsData: heapsInWords().MatchString,
	}
}
