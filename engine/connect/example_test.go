package connect_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/gridbot/gridbot/engine/connect"
)

func Example() {
	board, err := connect.NewBoard(".BC.", "A..A", ".BC.")
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	solution := connect.Solve(ctx, board, connect.Options{Cores: 1})
	fmt.Println(len(solution.Lines), solution.Proven, solution.Rows()[1], len(solution.Unjoined()))
	_, err = connect.Fill(ctx, board)
	fmt.Println(errors.Is(err, connect.ErrNoFill))
	puzzle, err := connect.Generate(ctx, 7, 9, 9, 9) // seed 7: 9 pairs on 9×9, with exactly one solution
	fmt.Println(len(puzzle.Lines), err)
	// Output:
	// 2 true AbcA 1
	// true
	// 9 <nil>
}

func ExampleSolve() {
	board, err := connect.NewBoard(
		".BC.",
		"A..A",
		".BC.",
	)
	if err != nil {
		log.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()

	solution := connect.Solve(ctx, board, connect.Options{})
	fmt.Println(strings.ReplaceAll(strings.Join(solution.Rows(), "\n"), " ", "."))
	fmt.Printf("%c is left out; proven: %v\n", solution.Unjoined()[0].Letter, solution.Proven)
	// Output:
	// .BC.
	// AbcA
	// .BC.
	// A is left out; proven: true
}

func ExampleGenerate() {
	solution, err := connect.Generate(context.Background(), 19, 6, 6, 6)
	if err != nil {
		log.Fatal(err)
	}
	for r, row := range solution.Board.Rows() {
		fmt.Println(strings.ReplaceAll(row, " ", "."), solution.Rows()[r])
	}
	// Output:
	// AB.... ABbbbb
	// ...... aaaaab
	// C..C.B CccCaB
	// D.D..E DdDaaE
	// ....E. aaaaEe
	// AF...F AFfffF
}

func ExampleNewLabelledBoard() {
	board, err := connect.NewLabelledBoard(3, 1, map[string][2]connect.Cell{"12": {{Col: 0}, {Col: 2}}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(connect.Solve(context.Background(), board, connect.Options{}).Rows())
	// Output: [12 12 12]
}
