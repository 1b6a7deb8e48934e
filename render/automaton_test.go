package render

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/engine/automaton"
)

func automatonTestRun(t *testing.T, spelling, text string, lines int) (automaton.Rule, AutomatonRun) {
	t.Helper()
	rule, err := automaton.ParseRule(spelling)
	if err != nil {
		t.Fatal(err)
	}
	run := AutomatonRun{Number: 1, Row: automaton.MustParseRow(text)}
	if run.Result, err = (automaton.Game{Rule: rule, Lines: lines}).Classify(t.Context(), run.Row); err != nil {
		t.Fatal(err)
	}
	return rule, run
}

func randomCells(width int) string {
	random, cells := rand.New(rand.NewPCG(1, 1)), make([]byte, width)
	for i := range cells {
		cells[i] = ".#"[random.IntN(2)]
	}
	return "#" + string(cells[2:]) + "#"
}

// drawnCells draws a run, and returns the colour of each place on each line.
func drawnCells(rule automaton.Rule, run AutomatonRun) (*diagram, func(n, x int) rgb) {
	c := newCanvas(pageWidth, 900)
	d := newDiagram(rule, run.Row, run.depth(1), image.Pt(600, 900), 16)
	d.grid.origin.X = 100
	run.draw(c, d)
	return d, func(n, x int) rgb {
		corner := d.cells(n, x, x+1).Max
		pixel := c.pixels.RGBAAt(corner.X-1, corner.Y-1)
		return rgb(pixel.R)<<16 | rgb(pixel.G)<<8 | rgb(pixel.B)
	}
}

func TestAutomatonDrawsEveryCellInItsPlace(t *testing.T) {
	for _, c := range []struct{ rule, row string }{
		{"millen", "...##...##.###.#"}, {"millen", "#.#.#.##"}, {"millen", "########"}, {"millen", randomCells(3000)},
		{"W30", "#"}, {"W2", randomCells(3000)}, {"C88K2R3", randomCells(3000)},
	} {
		rule, run := automatonTestRun(t, c.rule, c.row, 100)
		d, colour := drawnCells(rule, run)
		for n, line := range rule.Lines(run.Row) {
			if n > run.Result.Line {
				break
			}
			filled, blank := ink, white
			if run.Result.Verdict != automaton.Other && (n == run.Result.Line || n == run.Result.Line-run.Result.Period) {
				filled, blank = blue, highlight()
			}
			if len(d.notes) == 0 && line.Shape.Width() > 0 && (line.Left < d.left || line.Right() > d.right()) {
				t.Fatalf("%s %.20s: line %d is cut off without a note", c.rule, c.row, n)
			}
			for x := d.left + 1; x < d.right()-1; x++ {
				if got := colour(n, x); line.Filled(x) && got != filled || !line.Filled(x) && got != blank {
					t.Fatalf("%s %.20s: place %d on line %d is %06X", c.rule, c.row, x, n, got)
				}
			}
		}
	}
}

func TestAutomatonColoursEachPart(t *testing.T) {
	rule, run := automatonTestRun(t, "millen", "##...##.###.#", 100)
	e, err := rule.Explain(t.Context(), run.Row)
	if err != nil || len(e.Parts) != 3 {
		t.Fatalf("got %+v, %v, want three parts", e, err)
	}
	run.Explanation = &e
	_, colour := drawnCells(rule, run)
	for i, part := range e.Parts {
		if got := colour(e.Apart+part.Period, part.Start.Left); got != accent(i) {
			t.Errorf("part %d is %06X, want %06X", i, got, accent(i))
		}
	}
}

func TestAutomatonSaysWhatItLeavesOut(t *testing.T) {
	for _, c := range []struct {
		rule, row string
		lines     int
		want      string
	}{
		{"millen", randomCells(automaton.MaxWidth), 100, "of 100,000 cells"},
		{"millen", "#.###" + strings.Repeat(".", 3000) + "##.##", 5000, "Scaled 1:"},
		{"W90", "#", 8000, "Rule W90 · cropped to"},
		{"W90", "#", 1, "with 1 line running down"},
		{"millen", "...", 100, "line 1 is blank"},
	} {
		rule, run := automatonTestRun(t, c.rule, c.row, c.lines)
		page, sheet := Automaton(rule, []AutomatonRun{run}, 1), Automaton(rule, []AutomatonRun{run, run}, 2)
		if !strings.Contains(page.Alt, c.want) {
			t.Errorf("want %q in %q", c.want, page.Alt)
		}
		for _, picture := range []Picture{page, sheet} {
			if size := picture.Image.Rect.Size(); size.X != pageWidth || size.Y > 1100 {
				t.Errorf("%s %.20s: the picture is %v", c.rule, c.row, size)
			}
		}
	}
}

func TestAutomatonDrawsRings(t *testing.T) {
	for _, c := range []struct{ rule, row string }{
		{"W1", "..#...."}, {"W30", randomCells(200)}, {"W110:T500,500", "#.###"}, {"W30", randomCells(3000)},
		{"W1:T9000", "#"},
	} {
		rule, err := automaton.ParseRingRule(c.rule)
		if err != nil {
			t.Fatal(err)
		}
		run := AutomatonRun{Row: automaton.MustParseRow(c.row), Result: automaton.Result{Line: 100}}
		d, colour := drawnCells(rule, run)
		ring := rule.RingFor(run.Row)
		if d.left < 0 || d.right() > ring || (d.right()-d.left < ring) != (len(d.notes) > 0) {
			t.Errorf("%s: drew places %d to %d of %d, and noted %q", c.rule, d.left, d.right(), ring, d.notes)
		}
		for n, line := range rule.Lines(run.Row) {
			for x := d.left; x < d.right(); x++ {
				if line.Filled(x) != (colour(n, x) == ink) {
					t.Fatalf("%s: place %d on line %d is %06X", c.rule, x, n, colour(n, x))
				}
			}
			if n == run.Result.Line {
				break
			}
		}
	}
}

func TestFullSizeHasAPixelForEachCell(t *testing.T) {
	for _, c := range []struct {
		lines, first, side int
		size               image.Point
	}{
		{10, -11, 16, image.Pt(23*16, 160)},
		{2000, -2001, 1, image.Pt(4003, 2000)},
		{5000, -2047, 1, image.Pt(4096, 4096)},
	} {
		rule, run := automatonTestRun(t, "W30", "#", c.lines)
		file, caption, err := AutomatonFullSize(rule, run)
		if err != nil || strings.Contains(caption, "cropped") != (c.lines > 4096) {
			t.Fatalf("got %q, %v", caption, err)
		}
		decoded, err := png.Decode(bytes.NewReader(file))
		if err != nil || decoded.Bounds().Size() != c.size {
			t.Fatalf("%d lines: got %v, %v", c.lines, decoded.Bounds(), err)
		}
		sheet := decoded.(*image.Paletted)
		for n, line := range rule.Lines(run.Row) {
			if n*c.side > c.size.Y {
				break
			}
			for x := range c.size.X {
				if line.Filled(c.first+x/c.side) != (sheet.ColorIndexAt(x, n*c.side-1) == 1) {
					t.Fatalf("%d lines: pixel %d of line %d is wrong", c.lines, x, n)
				}
			}
		}
	}
}
