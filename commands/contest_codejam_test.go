package commands_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/cli"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

func TestContestCodeJamAcceptsWhatTheCommandLinePrints(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	for _, level := range task.Levels() {
		a.host("codejam", "all", standin.Opt("level", string(level)))
		for i, puzzle := range a.terms.Puzzles {
			input := a.file(a.Wait(a.Member.Run("contest task", standin.Opt("task", i+1))).Message, "input.txt")
			a.begins(submitFile(a.Member, i+1, solveInTerminal(t, puzzle, input)), "Accepted")
		}
		a.begins(a.Moderator.Run("host cancel"), "Recorded")
	}
}

func solveInTerminal(t *testing.T, puzzle string, input []byte) string {
	t.Helper()
	args := []string{puzzle, "-"}
	switch puzzle {
	case "connect":
		args = append(args, "-")
	case "voronoi":
		title, _, _ := strings.Cut(string(input), "\n")
		args = []string{puzzle, "--sites", "-", "--json", "--size", title[strings.LastIndex(title, " ")+1:]}
	}
	var output, complaint bytes.Buffer
	if cli.Run(t.Context(), args, bytes.NewReader(input), &output, &complaint) != 0 {
		t.Fatalf("gridbot %s: %s", args, &complaint)
	}
	return output.String()
}
