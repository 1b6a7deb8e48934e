package mastermind

import (
	"testing"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/task/tasktest"
)

func TestOneSecretFitsAllAnswersButOne(t *testing.T) {
	for level, rules := range map[task.Level]engine.Rules{task.Easy: {Length: 4, Colors: 5}, task.Medium: engine.Classic()} {
		codes, _ := rules.Fitting()
		for seed := range 10 {
			made := tasktest.New(t, Puzzle(), task.Logic, level, seed)
			for _, code := range codes {
				if tasktest.Accepts(made, string(code)) != (string(code) == made.Solution) {
					t.Fatalf("%s %d: %s is judged wrongly", level, seed, code)
				}
			}
		}
	}
}
