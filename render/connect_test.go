package render

import (
	"image/color"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/engine/connect"
)

func TestConnectDrawsLinesAndMarksWhatIsLeftOut(t *testing.T) {
	board, err := connect.NewBoard(".BC...", "A..A..", ".BC...")
	if err != nil {
		t.Fatal(err)
	}
	line := func(letter rune, column int) connect.Line {
		return connect.Line{Letter: letter, Cells: []connect.Cell{{Row: 0, Col: column}, {Row: 1, Col: column}, {Row: 2, Col: column}}}
	}
	picture := Connect(connect.Solution{Board: board, Lines: []connect.Line{line('B', 1), line('C', 2)}})
	const side, centre, corner = connectMaxCell, connectMaxCell / 2, connectMaxCell / 7
	at := func(column, row, inset int) color.RGBA {
		return picture.Image.RGBAAt(margin+column*side+inset, headingHeight+row*side+inset)
	}
	for name, pixels := range map[string][2]color.RGBA{
		"B's line":      {at(1, 1, centre), connectColour('B').pixel()},
		"an empty cell": {at(4, 1, centre), white.pixel()},
		"A's square":    {at(0, 1, corner), ink.pixel()},
		"beside B":      {at(1, 0, corner), white.pixel()},
	} {
		if pixels[0] != pixels[1] {
			t.Errorf("%s is %v, want %v", name, pixels[0], pixels[1])
		}
	}
	if !strings.Contains(picture.Alt, "Joined 2 of 3 pairs") || !strings.Contains(picture.Alt, "In black squares: A.") {
		t.Errorf("the alt text is %q", picture.Alt)
	}
}

func TestConnectColoursDiffer(t *testing.T) {
	seen := map[rgb]bool{}
	for letter := 'A'; letter <= 'Z'; letter++ {
		seen[connectColour(letter)] = true
	}
	if len(seen) != connect.MaxPairs {
		t.Errorf("26 letters have %d colours", len(seen))
	}
}
