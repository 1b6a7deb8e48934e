package solve_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/gridbot/gridbot/commands"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

func connectHasSolution(t *testing.T, answer standin.Answer, want string) {
	t.Helper()
	solution, _ := answer.File("solution.txt")
	picture, _ := answer.File("connect.png")
	if string(solution.Data) != want || len(picture.Data) == 0 || picture.Description == "" {
		t.Errorf("got the solution %q, want %q and a described picture", solution.Data, want)
	}
}

func TestConnectTakesABoardAFileOrAForm(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	typed := r.Wait(r.Member.Run("connect", standin.Opt("board", "A.A/B.B")))
	r.Says(typed, "Joined both pairs", "proven")
	connectHasSolution(t, typed, "AaA\nBbB\n")

	r.Says(r.Wait(r.Member.Run("connect", standin.Opt("board", "..."))), "No pairs to join", "each letter")

	uploaded := r.Wait(r.Member.Run("connect", standin.Attach("file", "in.txt", []byte("ABA\r\n\r\n B\r\n"))))
	r.Says(uploaded, "Joined 1 of 2 pairs", "It is proven", "Left out:", "Read the board as 3×3")

	form := r.Wait(r.Member.Run("connect", standin.Opt("size", 4), standin.Opt("private", true))).Form
	filled := r.Wait(r.Member.Submit(form, standin.Opt("The board, with . for an empty cell", "A.A\nB.B")))
	connectHasSolution(t, filled, "AaA \nBbB \n    \n    \n")
	if !filled.Private() {
		t.Error("the answer to a private form is public")
	}
}

func TestConnectFillsOnRequest(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	form := r.Wait(r.Member.Run("connect", standin.Opt("fill", true))).Form
	filled := r.Wait(r.Member.Submit(form,
		standin.Opt("The board, with . for an empty cell", "..... .A.BC .C..D A..B. E..ED")))
	r.Says(filled, "The lines fill the board")
	connectHasSolution(t, filled, "ccccc\ncAaBC\ncCabD\nAaaBd\nEeeED\n")

	gaps := r.Wait(r.Member.Run("connect", standin.Opt("board", "1.1 ..."), standin.Opt("fill", true)))
	r.Says(gaps, "No solution fills the board", "Joined the only pair")
	connectHasSolution(t, gaps, "111\n...\n")
}

func TestConnectPagesThroughACollection(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	file := standin.Attach("file", "all.txt", []byte("3 1\nA.A\n\n2 1\nA.\n\n3 2\nb.b\nB.B\n"))
	first := r.Wait(r.Member.Run("connect", file))
	r.Says(first, "Board 1 of 3", "Joined the only pair")
	r.Refuses(r.Moderator.Press(first.Message, "Next"))
	second := r.Wait(r.Member.Press(first.Message, "Next"))
	r.Says(second, "Board 2 of 3", "A appears once (line 5, column 1)")
	if _, ok := second.File("connect.png"); ok || second.ID != first.ID {
		t.Error("the second page did not replace the first, picture and all")
	}
	connectHasSolution(t, r.Wait(r.Member.Press(second.Message, "Next")), "bbb\nBBB\n")

	r.Says(r.Wait(r.Member.Run("connect", file, standin.Opt("number", 3))), "Board 3 of 3")
	r.Refuses(r.Member.Run("connect", file, standin.Opt("number", 4)), "no board 4")
}

func TestConnectStopsASearchOnALaterPage(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	file := standin.Attach("file", "all.txt", append([]byte("2 1\nAA\n\n40 40\n"), connectEndless()...))
	search := r.Member.Press(r.Wait(r.Member.Run("connect", file)).Message, "Next")
	progress := r.WaitFor(search, func(a standin.Answer) bool { return strings.Contains(a.Text(), "so far") })
	r.Member.Press(progress.Message, "Stop")
	final := r.WaitFor(search, func(a standin.Answer) bool { return strings.Contains(a.Text(), "not proven") })
	r.Says(r.Wait(r.Member.Press(final.Message, "Previous")), "Board 1 of 2")
}

func TestConnectExamplesAreSolved(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	all := commands.New(commands.Env{}).Commands
	examples := all[slices.IndexFunc(all, func(c chat.Command) bool { return c.Name == "connect" })].Examples
	for i, want := range []string{"Joined all 7 pairs", "Left out: A."} {
		r.Says(r.Wait(r.Member.Run("connect", standin.Opt("board", examples[i]["board"]))), want)
	}
}

func TestConnectMistakes(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	r.Refuses(r.Member.Run("connect", standin.Opt("board", "A.A/..B")), "B appears once (line 2, column 3)")
	r.Refuses(r.Member.Run("connect", standin.Attach("file", "in.txt", []byte("A\tA\nB B"))), "in.txt", "a tab")
	r.Refuses(r.Member.Run("connect", standin.Opt("board", "AA"), standin.Attach("file", "in.txt", []byte("AA"))), "not both")
}

// connectEndless scatters 26 pairs over the largest board, which no search settles.
func connectEndless() []byte {
	cells := []byte(strings.Repeat(strings.Repeat(".", 40)+"\n", 40))
	for i, at := range rand.New(rand.NewPCG(1, 0)).Perm(40 * 40)[:52] {
		cells[at/40*41+at%40] = byte('A' + i/2)
	}
	return cells
}

func TestConnectStopsForTheAskerOnly(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	search := r.Member.Run("connect", standin.Attach("file", "large.txt", connectEndless()))
	progress := r.Wait(search)
	r.Says(progress, "of 26 pairs so far")
	if _, ok := progress.File("connect.png"); !ok {
		t.Error("the best so far has no picture")
	}
	r.Says(r.Wait(r.Moderator.Run("connect", standin.Opt("board", "AA"))), "Joined the only pair")
	// The asker's next search must wait for this one, but a mistake need not.
	r.Refuses(r.Member.Run("connect", standin.Opt("board", "A.B/..A")), "B appears once")
	r.Refuses(r.Moderator.Press(progress.Message, "Stop"))

	r.Member.Press(progress.Message, "Stop")
	final := r.WaitFor(search, func(a standin.Answer) bool { return strings.Contains(a.Text(), "not proven") })
	if _, ok := final.File("solution.txt"); !ok || len(final.Buttons()) > 0 || strings.Contains(final.Text(), "out of time") {
		t.Errorf("stopping left %q, with the buttons %q", final.Text(), final.Buttons())
	}
}

func TestConnectAsksWhetherAnEmptyEdgeCounts(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	book := excelize.NewFile()
	for cell, value := range map[string]string{"A1": "Week 3", "A3": "B", "B3": "A", "C3": "B", "B5": "A"} {
		if err := book.SetCellStr("Sheet1", cell, value); err != nil {
			t.Fatal(err)
		}
	}
	saved, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	question := r.Wait(r.Member.Run("connect", standin.Attach("file", "board.xlsx", saved.Bytes())))
	r.Says(r.Wait(r.Member.Press(question.Message, "3×3")), "1 of 2")
	r.Says(r.Wait(r.Member.Press(question.Message, "3×4")), "both pairs")
	if !question.Private() {
		t.Error("the question is public")
	}
}
