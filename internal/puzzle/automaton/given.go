package automaton

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"strings"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

// maxGivenRows keeps the verdicts within the size of an answer.
const maxGivenRows = 10_000

// given asks for the verdicts of a host's rows.
func given(_ context.Context, file []byte, _ string) (task.Task, error) {
	read, err := ReadRows(bytes.NewReader(file), maxGivenRows, nil)
	if err != nil {
		return task.Task{}, err
	}
	rule, _, err := read.Rule.Choose(engine.Rule{}, false)
	if err != nil || rule != (engine.Rule{}) {
		return task.Task{}, cmp.Or(err, mistake.New("the file names another rule, and a task follows the puzzle's own"))
	}
	var input strings.Builder
	var quiz rowQuiz
	var verdicts []engine.Verdict
	for i, row := range read.Rows {
		fmt.Fprintln(&input, row)
		quiz = append(quiz, render.AutomatonRun{Number: i + 1, Row: row, Result: engine.Classify(row)})
		verdicts = append(verdicts, quiz[i].Result.Verdict)
	}
	rows := english.Count(len(quiz), "row")
	return task.Task{
		Title: "Classify " + rows,
		Statement: words.AutomatonRule + " The paper goes on for ever on both sides.\n\n" +
			"A row is line 1. Its verdict is the first of these to happen by line 100:\n" +
			"- **vanishing**: a line is blank\n- **blinking**: a line repeats an earlier one in the same place\n" +
			"- **gliding**: a line repeats an earlier one in another place\n- **other**: none of these\n\n" +
			"`input.txt` has " + rows + ". Answer with the verdicts in order, as words or as initials (`b g v o …`).",
		Notes:       read.Notes,
		Input:       input.String(),
		Placeholder: "The verdicts, such as: gliding blinking … or: g b …",
		Solution:    string(AppendVerdicts(nil, verdicts)),
		Picture:     render.AutomatonRule,
		Judge:       func(answer []byte) (task.Verdict, error) { return quiz.judge(task.Hard, answer) },
	}, nil
}
