package rotate

import (
	"bytes"
	"context"

	engine "github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// maxGivenCases keeps the outcomes within the size of an answer.
const maxGivenCases = 10_000

// given asks who wins on each of a host's boards.
func given(_ context.Context, file []byte, _ string) (task.Task, error) {
	var cases []Case
	var outcomes []engine.Outcome
	notes, err := ReadCases(bytes.NewReader(file), 0, func(c Case) {
		cases, outcomes = append(cases, c), append(outcomes, engine.Solve(c.Board, c.K))
	})
	if err != nil {
		return task.Task{}, err
	}
	if len(cases) == 0 || len(cases) > maxGivenCases {
		return task.Task{}, mistake.New("a task has 1 to %s", english.Count(maxGivenCases, "case"))
	}
	return task.Task{
		Title: "Who wins on " + english.Count(len(cases), "board") + "?",
		Statement: rule + "\n\ninput.txt holds the number of boards, then for each its size N, a length K, " +
			"and its rows. **On each board, who has K or more in a line after the turn?** " +
			"Answer `Neither`, `Red`, `Blue` or `Both` for each, in order. Lines such as `Case #1: Red` do too.",
		Notes:       notes,
		Input:       FormatCases(cases),
		Placeholder: "A word for each board, such as: Red Both Neither Blue …",
		Solution:    FormatOutcomes(outcomes),
		Picture:     func() render.Picture { return drawCases("Who gets a line?", cases) },
		Judge:       func(answer []byte) (task.Verdict, error) { return judgeOutcomes(cases, outcomes, answer) },
	}, nil
}
