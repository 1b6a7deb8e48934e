package connect

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	engine "github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/task/tasktest"
)

func TestTasksNeverChange(t *testing.T) {
	all := sha256.New()
	for _, kind := range tasktest.FirstKinds() {
		for _, level := range task.Levels() {
			for seed := range 10 {
				made := tasktest.New(t, Puzzle(), kind, level, seed)
				fmt.Fprint(all, made.Input, made.Solution)
				untouched, _, _ := strings.Cut(made.Input, "\n\n")
				if verdict, err := made.Judge([]byte(untouched)); !task.IsNonAttempt(err) {
					t.Fatalf("%s %s: the bare board got %+v, %v", level, kind, verdict, err)
				}
			}
		}
	}
	if got, want := fmt.Sprintf("%.8x", all.Sum(nil)), "5ed61151618b44e4"; got != want {
		t.Errorf("the tasks have changed: their hash is %s, want %s", got, want)
	}
}

func TestFlaws(t *testing.T) {
	for rows, want := range map[string]string{
		"Aaa/  a/Aaa":    "",
		"Aaa/   /Aaa":    "is not joined",
		"A a/a  /A  ":    "is in more than one piece",
		"Aaa/ aa/Aaa":    "forks or touches itself at row 1, column 2",
		"Aaa/a a/Aaa":    "runs on through its letter at row 1, column 1",
		"Aa/aa":          "runs on through its letter at row 1, column 1",
		"Aaaa/ a a/ aaa": "forks or touches itself at row 1, column 2",
	} {
		if got := drawing(strings.Split(rows, "/")).flaw('A'); got != want {
			t.Errorf("%q: got %q, want %q", rows, got, want)
		}
	}
}

func judgeSolver(t *testing.T, made task.Task) (task.Verdict, error) {
	t.Helper()
	entries, err := Parse(made.Input, Size{})
	if err != nil {
		return task.Verdict{}, err
	}
	solution := engine.Solve(t.Context(), entries[0].Board, engine.Options{Cores: 1})
	return made.Judge([]byte(Format(solution.Rows(), ' ')))
}

func TestSolverAnswersOnlyTheForwardTask(t *testing.T) {
	for _, level := range task.Levels() {
		if verdict, err := judgeSolver(t, tasktest.New(t, Puzzle(), task.Forward, level, 1)); !verdict.Accepted {
			t.Errorf("%s forward: got %+v, %v", level, verdict, err)
		}
		if _, err := judgeSolver(t, tasktest.New(t, Puzzle(), task.Inverse, level, 1)); !mistake.Is(err) {
			t.Errorf("%s inverse: the solver took its input: %v", level, err)
		}
		golf := tasktest.New(t, Puzzle(), task.Golf, level, 1)
		solved, err := judgeSolver(t, golf)
		planted, _ := golf.Judge([]byte(golf.Solution))
		if !solved.Accepted || solved.Score >= planted.Score || planted.Score != len(golf.Solution)-strings.Count(golf.Solution, ".")-strings.Count(golf.Solution, "\n") {
			t.Errorf("%s golf: the solver got %+v, %v, and our own answer %+v", level, solved, err, planted)
		}
	}
}

// blindGuess lets each line wander over free cells for its length.
func blindGuess(random *rand.Rand, input string) []byte {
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

func TestInverseResistsGuessing(t *testing.T) {
	for level, allowed := range map[task.Level]int{task.Easy: 20, task.Medium: 0, task.Hard: 0} {
		random, hits := rand.New(rand.NewPCG(1, 2)), 0
		for seed := range 50 {
			made := tasktest.New(t, Puzzle(), task.Inverse, level, seed)
			for range 40 {
				verdict, err := made.Judge(blindGuess(random, made.Input))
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

func TestAHostsBoardNeedNotBeSquare(t *testing.T) {
	made, err := Puzzle().Read(t.Context(), []byte("A...A\nB...B\n"), "")
	if err != nil || !strings.HasPrefix(made.Placeholder, "2 rows of 5 cells") {
		t.Errorf("the placeholder is %q, %v", made.Placeholder, err)
	}
}

// BenchmarkCostliestAnswers judges what a member could send to hold up the bot, on the largest board.
func BenchmarkCostliestAnswers(b *testing.B) {
	empty := strings.Repeat(strings.Repeat(".", 40)+"\n", 40)
	made, err := Puzzle().Read(b.Context(), []byte("A"+empty[1:len(empty)-2]+"A"), "")
	if err != nil {
		b.Fatal(err)
	}
	for name, answer := range map[string]string{
		"every cell": strings.ReplaceAll(made.Input, ".", "a"), "blank lines": "A" + strings.Repeat("\n", 10_000),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = made.Judge([]byte(answer))
			}
		})
	}
}
