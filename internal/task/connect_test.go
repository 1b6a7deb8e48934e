package task

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/notation"
)

func TestConnectTasksNeverChange(t *testing.T) {
	all := sha256.New()
	for _, kind := range Kinds() {
		for _, level := range Levels() {
			for seed := range 10 {
				task := newTask(t, "connect", kind, level, seed)
				fmt.Fprint(all, task.Input, task.Solution)
				untouched, _, _ := strings.Cut(task.Input, "\n\n")
				if verdict, err := task.Judge([]byte(untouched)); !IsSlip(err) {
					t.Fatalf("%s %s: the bare board got %+v, %v", level, kind, verdict, err)
				}
			}
		}
	}
	if got, want := fmt.Sprintf("%.8x", all.Sum(nil)), "5ed61151618b44e4"; got != want {
		t.Errorf("the tasks have changed: their hash is %s, want %s", got, want)
	}
}

func TestConnectFlaws(t *testing.T) {
	for drawing, want := range map[string]string{
		"Aaa/  a/Aaa":    "",
		"Aaa/   /Aaa":    "is not joined",
		"A a/a  /A  ":    "is in more than one piece",
		"Aaa/ aa/Aaa":    "forks or touches itself at row 1, column 2",
		"Aaa/a a/Aaa":    "runs on through its letter at row 1, column 1",
		"Aa/aa":          "runs on through its letter at row 1, column 1",
		"Aaaa/ a a/ aaa": "forks or touches itself at row 1, column 2",
	} {
		if got := connectDrawing(strings.Split(drawing, "/")).flaw('A'); got != want {
			t.Errorf("%q: got %q, want %q", drawing, got, want)
		}
	}
}

func connectSolved(t *testing.T, task Task) (Verdict, error) {
	t.Helper()
	board, _, err := notation.ParseConnect(task.Input, 0)
	if err != nil {
		return Verdict{}, err
	}
	solution := connect.Solve(t.Context(), board, connect.Options{Cores: 1})
	return task.Judge([]byte(notation.FormatConnect(solution.Rows(), ' ')))
}

func TestConnectSolverAnswersOnlyTheForwardTask(t *testing.T) {
	for _, level := range Levels() {
		if verdict, err := connectSolved(t, newTask(t, "connect", Forward, level, 1)); !verdict.Accepted {
			t.Errorf("%s forward: got %+v, %v", level, verdict, err)
		}
		if _, err := connectSolved(t, newTask(t, "connect", Inverse, level, 1)); !mistake.Is(err) {
			t.Errorf("%s inverse: the solver took its input: %v", level, err)
		}
		golf := newTask(t, "connect", Golf, level, 1)
		solved, err := connectSolved(t, golf)
		planted, _ := golf.Judge([]byte(golf.Solution))
		if !solved.Accepted || solved.Score >= planted.Score || planted.Score != len(golf.Solution)-strings.Count(golf.Solution, ".")-strings.Count(golf.Solution, "\n") {
			t.Errorf("%s golf: the solver got %+v, %v, and our own answer %+v", level, solved, err, planted)
		}
	}
}

// connectGuess lets each line wander over free cells for its length.
func connectGuess(random *rand.Rand, input string) []byte {
	board, list, _ := strings.Cut(input, "\n\n")
	cells, stride := []byte(board), strings.Index(board, "\n")+1
	for entry := range strings.Lines(list) {
		length, _ := strconv.Atoi(strings.TrimSpace(entry[1:]))
		for at := strings.IndexByte(board, entry[0]); length > 1; length-- {
			for _, d := range random.Perm(4) {
				if next := at + []int{1, -1, stride, -stride}[d]; next >= 0 && next < len(cells) && cells[next] == '.' {
					at, cells[next] = next, entry[0]
					break
				}
			}
		}
	}
	return cells
}

func TestConnectInverseResistsGuessing(t *testing.T) {
	for level, allowed := range map[Level]int{Easy: 20, Medium: 0, Hard: 0} {
		random, hits := rand.New(rand.NewPCG(1, 2)), 0
		for seed := range 50 {
			task := newTask(t, "connect", Inverse, level, seed)
			for range 40 {
				verdict, err := task.Judge(connectGuess(random, task.Input))
				if err != nil {
					t.Fatal(err)
				}
				if verdict.Accepted {
					hits++
				}
			}
		}
		if hits > allowed {
			t.Errorf("%s: %d of 2,000 guesses were accepted", level, hits)
		}
	}
}
