package solve_test

import (
	"bytes"
	"image/png"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

func TestClassifyOnARing(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	ring := standin.Opt("ring", true)
	r.Says(r.Wait(classifyRows(r.Member, "#....", ring, standin.Opt("rule", "W1"))), "**blinking**", "into a ring")
	r.Says(r.Wait(classifyRows(r.Member, "#.### #.###....", ring)), "2. **gliding**")
	r.Says(r.Wait(classifyFile(r.Member, "x = 1, y = 1, rule = W252:T5,5\no!")), "line 6 repeats line 5", "ring of 5 cells")
	r.Refuses(classifyRows(r.Member, "#.###", standin.Opt("rule", "W30:T3,3")), "does not fit a ring of 3")

	form := r.Wait(r.Member.Run("classify", ring)).Form
	r.Says(r.Wait(r.Member.Submit(form, standin.Opt("rows", "#.###...."))), "into a ring")
}

func TestClassifyARandomRow(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	first := r.Wait(r.Member.Run("classify", standin.Opt("random", 40), standin.Opt("seed", 0), standin.Opt("rule", "W30")))
	r.Says(first, automaton.RandomRow(40, 0).String(), "seed 0.")
	next := r.Wait(r.Member.Press(first.Message, "Another"))
	r.Says(next, automaton.RandomRow(40, 1).String(), "seed 1.", "Rule W30")
	if next.ID != first.ID {
		t.Error("Another sent a new message")
	}
	if long := r.Wait(r.Member.Run("classify", standin.Opt("random", 500))); len(long.Text()) > 400 {
		t.Errorf("a long row is echoed at length:\n%s", long.Text())
	}
	r.Refuses(r.Member.Run("classify", standin.Opt("seed", 3)), "a width of 1 to")
	r.Refuses(classifyRows(r.Member, "##", standin.Opt("random", 3)), "no rows or file")
	r.Restart()
	r.Refuses(r.Member.Press(next.Message, "Another"), "expired")
}

func TestClassifyAtFullSize(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	a := r.Wait(classifyRows(r.Member, "#", standin.Opt("rule", "W30"), standin.Opt("lines", 2000)))
	a = r.Wait(r.Member.Press(a.Message, "Full size"))
	file, _ := a.File("full-size.png")
	size, err := png.DecodeConfig(bytes.NewReader(file.Data))
	if err != nil || size.Width != 4003 || size.Height != 2000 || !a.Private() {
		t.Errorf("got %d by %d, %v, and private is %v", size.Width, size.Height, err, a.Private())
	}
}

func TestClassifySaysWhatARowEndsAs(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	for row, want := range map[string]string{
		"#.#.#.####.###..#..##.###":          "It ends as p6, a c glider and a c/3 glider.",
		"##" + strings.Repeat(".", 9) + "##": "It ends as 2 × p2.",
		"..####...##.###.#..##.#.##":         "It vanishes on line 101.",
	} {
		r.Says(r.Wait(classifyRows(r.Member, row)), want)
	}
}
