package connect_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/engine/connect"
)

func checkFull(t *testing.T, s connect.Solution, pairs int) {
	t.Helper()
	check(t, s.Board.Rows(), s)
	if rows := strings.Join(s.Rows(), "\n"); len(s.Lines) != pairs || strings.Contains(rows, " ") {
		t.Fatalf("want %d lines that fill the board:\n%s", pairs, rows)
	}
}

func TestGeneratedBoardsHaveOneSolution(t *testing.T) {
	for seed := range uint64(120) {
		width, height := 4+int(seed%3), 4+int(seed/3%3)
		pairs := min(min(width, height)+int(seed/9%2), width*height/4)
		s, err := connect.Generate(t.Context(), seed, width, height, pairs)
		if err != nil {
			t.Fatal(err)
		}
		checkFull(t, s, pairs)
		if _, ways := everyRouting(s.Board.Rows()); ways != 1 {
			t.Fatalf("%q has several solutions", s.Board.Rows())
		}
	}
}

func TestUniquenessAgainstExhaustiveSearch(t *testing.T) {
	seen := map[bool]int{}
	for seed := range uint64(300) {
		s, err := connect.Plant(seed, 6, 5, 5+int(seed%3))
		if err != nil {
			t.Fatal(err)
		}
		_, ways := everyRouting(s.Board.Rows())
		if seen[ways == 1]++; connect.IsOnly(t.Context(), s) != (ways == 1) {
			t.Fatalf("%q is misjudged: it has %d solutions", s.Board.Rows(), ways)
		}
	}
	if seen[true] == 0 || seen[false] == 0 {
		t.Errorf("the boards were all of one kind: %v", seen)
	}
}

func TestPlantAtItsLimits(t *testing.T) {
	for width := connect.MinGeneratedSide; width <= connect.MaxGeneratedSide; width += 4 {
		for height := connect.MinGeneratedSide; height <= connect.MaxGeneratedSide; height += 2 {
			for _, pairs := range []int{min(width, height), min(connect.MaxPairs, width*height/4)} {
				s, err := connect.Plant(1, width, height, pairs)
				if err != nil {
					t.Fatal(err)
				}
				checkFull(t, s, pairs)
			}
		}
	}
}

func TestGenerateRefuses(t *testing.T) {
	for _, size := range [][3]int{{3, 8, 4}, {21, 8, 8}, {8, 8, 7}, {8, 8, 17}, {20, 20, 27}} {
		if _, err := connect.Generate(t.Context(), 1, size[0], size[1], size[2]); err == nil {
			t.Errorf("%v was accepted", size)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := connect.Generate(ctx, 1, 8, 8, 8); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}
