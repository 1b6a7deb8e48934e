package rotate

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// plainRotated turns the board, then lets pieces drop a cell at a time.
func plainRotated(b Board) Board {
	after := emptyBoard(b.size)
	for r := range b.size {
		for c := range b.size {
			after.row(c)[b.size-1-r] = b.row(r)[c]
		}
	}
	for range b.size {
		for i := range len(after.cells) - b.size {
			if after.cells[i+b.size] == Empty {
				after.cells[i], after.cells[i+b.size] = Empty, after.cells[i]
			}
		}
	}
	return after
}

// plainWinning tries k cells from every cell in all eight directions, and
// returns the pieces that are part of a line.
func plainWinning(b Board, k int) map[Cell]Piece {
	winning := map[Cell]Piece{}
	for i, piece := range b.cells {
		for _, step := range []Cell{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}} {
			var run []Cell
			for n := range k {
				if c := (Cell{i/b.size + n*step.Row, i%b.size + n*step.Col}); b.At(c) == piece {
					run = append(run, c)
				}
			}
			if piece != Empty && len(run) == k {
				for _, c := range run {
					winning[c] = piece
				}
			}
		}
	}
	return winning
}

func drawBoard(t *rapid.T) Board {
	size := rapid.IntRange(1, 8).Draw(t, "size")
	piece := rapid.SampledFrom([]Piece{Empty, RedPiece, BluePiece})
	return Board{size, rapid.SliceOfN(piece, size*size, size*size).Draw(t, "cells")}
}

func TestSolveMatchesThePlainVersion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := drawBoard(t)
		after := plainRotated(b)
		if got := b.Rotated(); got.String() != after.String() {
			t.Fatalf("rotated to\n%v\nwant\n%v", got, after)
		}
		for k := 1; k <= b.size+1; k++ {
			want := Neither
			for _, piece := range plainWinning(after, k) {
				want |= map[Piece]Outcome{RedPiece: Red, BluePiece: Blue}[piece]
			}
			if got := Solve(b, k); got != want {
				t.Fatalf("k=%d: got %v, want %v", k, got, want)
			}
		}
	})
}

func TestLinesCoverExactlyTheWinningPieces(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, k := drawBoard(t), rapid.IntRange(1, 5).Draw(t, "k")
		covered := map[Cell]Piece{}
		for line := range b.Lines(k) {
			for cell := range line.Cells {
				covered[cell] = line.Piece
			}
		}
		if got, want := fmt.Sprint(covered), fmt.Sprint(plainWinning(b, k)); got != want {
			t.Fatalf("lines cover %s, want %s", got, want)
		}
	})
}

func TestLongest(t *testing.T) {
	b, _ := NewBoard("BB..", "RR..", "...B", "RRRB")
	for k, want := range map[int]string{2: "[{82 {3 0} {3 2}} {66 {0 0} {0 1}}]", 3: "[{82 {3 0} {3 2}}]", 4: "[]"} {
		if got := fmt.Sprint(b.Longest(k)); got != want {
			t.Errorf("k=%d: got %s, want %s", k, got, want)
		}
	}
}

func TestLinesDoNotWrap(t *testing.T) {
	b, err := NewBoard("..B", "..R", "RRB")
	if got := Solve(b, 3); err != nil || got != Neither {
		t.Errorf("got %v, %v; want Neither", got, err)
	}
}

func TestNewBoardRefuses(t *testing.T) {
	for want, rows := range map[string][]string{
		"not 0":           nil,
		"not 1001":        make([]string, MaxSize+1),
		"row 2 is 1 wide": {"RB", "R"},
		"row 1 holds 'Œ'": {"Œ", "RB"},
	} {
		if _, err := NewBoard(rows...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// BenchmarkSolve shows that neither the size nor k changes the time per cell.
func BenchmarkSolve(b *testing.B) {
	for _, pieces := range []string{"R", "RB."} {
		for _, size := range []int{100, MaxSize} {
			random := rand.New(rand.NewPCG(1, 1))
			board := emptyBoard(size)
			for i := range board.cells {
				board.cells[i] = Piece(pieces[random.IntN(len(pieces))])
			}
			for _, k := range []int{3, size / 2, size} {
				b.Run(fmt.Sprintf("pieces=%s/n=%d/k=%d", pieces, size, k), func(b *testing.B) {
					for b.Loop() {
						Solve(board, k)
					}
					b.ReportMetric(float64(b.Elapsed())/float64(b.N*size*size), "ns/cell")
				})
			}
		}
	}
}
