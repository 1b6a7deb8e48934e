package contest

import (
	"cmp"
	"context"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/photo"
	"github.com/gridbot/gridbot/internal/puzzle"
)

// settlingTime is how long the engine may search for the solution to a host's file.
const settlingTime = 3 * time.Second

// GeneratedProblem returns a generated task, whose kind and level are by default those of the terms.
func GeneratedProblem(terms history.Terms, name, kind, level string) (history.Problem, error) {
	p := history.Problem{
		Puzzle: name, Kind: cmp.Or(kind, string(FormatOf(terms.Preset).Kind())), Level: cmp.Or(level, terms.Level),
	}
	_, err := sourceOf(p, FormatOf(terms.Preset), "").Instance(0)
	return p, err
}

// GivenProblem returns the task of a puzzle's file, with notes on how it was read.
// One that is bad, or that the engine cannot settle, is a mistake.
func GivenProblem(ctx context.Context, name string, file history.File) (history.Problem, []string, error) {
	ctx, cancel := context.WithTimeout(ctx, settlingTime)
	defer cancel()
	made, err := puzzle.TaskFromFile(ctx, name, file.Data, "")
	if err != nil {
		return history.Problem{}, nil, mistake.In("in "+file.Name, err)
	}
	verdict, _ := made.Judge([]byte(made.Solution)) // An answer that only repeats the question is a mistake.
	if !verdict.Accepted {
		return history.Problem{}, nil, mistake.New("%s leaves nothing to solve", file.Name)
	}
	return history.Problem{Puzzle: name, Input: file, Answers: made.Solution}, made.Notes, nil
}

// PictureOf cleans a host's picture, and names it by its format, since its own name might tell the answer.
func PictureOf(data []byte) (history.File, error) {
	cleaned, format, err := photo.Clean(data)
	return history.File{Name: "picture." + format, Data: cleaned}, err
}
