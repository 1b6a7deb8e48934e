package render

import (
	"bytes"
	"image"
	"image/gif"
	"slices"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/mistake"
)

func rotateFilled(size int) rotate.Board {
	board, _ := rotate.NewBoard(slices.Repeat([]string{strings.Repeat("RB.", size)[:size]}, size)...)
	return board
}

func TestRotateFadesAllButTheWinningPieces(t *testing.T) {
	board, _ := rotate.NewBoard("R..", "BR.", "RBR")
	c, g := newCanvas(300, 300), grid{columns: 3, rows: 3, side: 100}
	c.rotateBoard(g, board, 3, nil)
	for cell := range board.Moves {
		want := rotateLook{piece: board.At(cell), faded: cell.Row != cell.Col}.colour()
		besideTheLetter := g.cell(cell.Col, cell.Row).Min.Add(image.Pt(20, 50))
		if got := c.pixels.RGBAAt(besideTheLetter.X, besideTheLetter.Y); got != want.pixel() {
			t.Errorf("the piece at %v is %v, want %06X", cell, got, want)
		}
	}
}

func TestRotateRiddleGivesNothingAway(t *testing.T) {
	draw := func(rows ...string) Picture {
		board, _ := rotate.NewBoard(rows...)
		return RotateRiddle("Which?", "Guess", board, []rotate.Cell{{Row: 0, Col: 0}}, "")
	}
	red, blue := draw("R.", "RB"), draw("B.", "RB")
	if red.Alt != blue.Alt || !bytes.Equal(red.Image.Pix, blue.Image.Pix) {
		t.Errorf("a hidden piece's colour shows in the picture or in %q", red.Alt)
	}
}

func TestRotateTurnSuitsEverySize(t *testing.T) {
	for _, size := range []int{1, 9, 10, 101, rotate.MaxSize} {
		picture := RotateTurn(rotateFilled(size), 1)
		if width := picture.Image.Rect.Dx(); width < pageWidth || width > 2250 || len(picture.Alt) > 1024 {
			t.Errorf("size %d: %d pixels wide, with %d bytes of alt text", size, width, len(picture.Alt))
		}
	}
}

func TestRotateGIF(t *testing.T) {
	board, _ := rotate.NewBoard(".R.", ".RB", "RBB")
	file, alt, err := RotateGIF(board, 3)
	if err != nil || !strings.HasSuffix(alt, "only Red has 3 in a line.") {
		t.Fatalf("got %q, %v", alt, err)
	}
	movie, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	// The bottom right cell is blue, is left empty by the turn, and is filled by the falling red piece.
	var seen []rgb
	for _, frame := range movie.Image {
		r, g, b, _ := frame.At(400, 528).RGBA()
		if colour := rgb(r>>8<<16 | g>>8<<8 | b>>8); colour == blue || colour == rotateRed {
			seen = append(seen, colour)
		}
	}
	if len(movie.Image) < 20 || len(seen) < 2 || seen[0] != blue || seen[len(seen)-1] != rotateRed {
		t.Errorf("%d frames show %06X at the bottom right", len(movie.Image), seen)
	}
	if _, _, err := RotateGIF(rotateFilled(MaxRotateGIFSize+1), 3); !mistake.Is(err) {
		t.Errorf("a board past the limit gave %v", err)
	}
}
