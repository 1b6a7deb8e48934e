package puzzle_test

import (
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

func TestAFileMakesATaskThatTakesItsSolution(t *testing.T) {
	for _, p := range puzzle.All() {
		source, err := p.New(task.Forward, task.Medium, "seed")
		if err != nil {
			t.Fatal(err)
		}
		made, err := p.Read(t.Context(), []byte(source.Input), "")
		if err != nil {
			t.Fatalf("%s: %v", p.Name, err)
		}
		made.Picture()
		if verdict, err := made.Judge([]byte(made.Solution)); err != nil || !verdict.Accepted {
			t.Errorf("%s: its solution gets %q, %v", p.Name, verdict.Remark, err)
		}
		if _, err := p.Read(t.Context(), []byte("?! 1 ?\n?? ?\n"), ""); !mistake.Is(err) {
			t.Errorf("%s: a bad file gives %v", p.Name, err)
		}
	}
}

func TestAnyDrawingWithTheMostLinesCounts(t *testing.T) {
	made, err := puzzle.TaskFromFile(t.Context(), "connect", []byte(".A.\nB.B\n.A.\n"), "")
	if err != nil {
		t.Fatal(err)
	}
	for answer, want := range map[string]bool{".A./BaB/.A.": true, ".A./BbB/.A.": true, "aA./B.B/.A.": false} {
		if verdict, err := made.Judge([]byte(answer)); err != nil || verdict.Accepted != want {
			t.Errorf("%s: accepted is %v, %v", answer, verdict.Accepted, err)
		}
	}
}

func TestAHostIsToldTheLongestSideOfABoard(t *testing.T) {
	for gap, want := range map[int]string{38: "", 39: "this board is 41×2, and a task's is at most 40×40"} {
		dots := strings.Repeat(".", gap)
		_, err := puzzle.TaskFromFile(t.Context(), "connect", []byte("A"+dots+"A\nB"+dots+"B\n"), "")
		if got, _ := mistake.Message(err); got != want || want == "" && err != nil {
			t.Errorf("a gap of %d gives %v, want %q", gap, err, want)
		}
	}
}
