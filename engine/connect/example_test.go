package connect_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/gridbot/gridbot/engine/connect"
)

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
