package automaton

import (
	"strconv"
	"strings"
	"testing"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/task/tasktest"
)

func TestOneRuleFitsAndTheEngineAgrees(t *testing.T) {
	for _, level := range []task.Level{task.Easy, task.Medium} {
		for seed := range 10 {
			made := tasktest.New(t, Puzzle(), task.Logic, level, seed)
			clue, secret := sheet(strings.Fields(made.Input)), countingRule(strings.TrimSpace(made.Solution))
			for n := range int64(1 << allCases) {
				other := countingRule(strings.NewReplacer("1", "#", "0", ".").Replace(strconv.FormatInt(1<<allCases|n, 2)[1:]))
				if (len(clue.violations(other)) == 0) != (other == secret) {
					t.Fatalf("%s %d: %s is judged wrongly", level, seed, other)
				}
			}
			rule, err := engine.ParseRule(secret.spelling())
			if err != nil {
				t.Fatal(err)
			}
			line := engine.MustParseRow(clue[0]).Line()
			for _, want := range secret.restore(clue) {
				if got := cellsOf(line, 0, len(want)); got != want {
					t.Fatalf("%s gives %s, not %s", rule, got, want)
				}
				line = rule.Next(line)
			}
		}
	}
}
