package rotate_test

import (
	"fmt"
	"log"

	"github.com/gridbot/gridbot/engine/rotate"
)

func ExampleSolve() {
	board, err := rotate.NewBoard(".R.", ".RB", "RBB")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rotate.Solve(board, 3))
	// Output: Red
}

func ExampleBoard_Lines() {
	board, err := rotate.NewBoard(".R.", ".RB", "RBB")
	if err != nil {
		log.Fatal(err)
	}
	after := board.Rotated()
	fmt.Println(after)
	for line := range after.Lines(3) {
		fmt.Printf("%c from %v to %v\n", line.Piece, line.From, line.To)
	}
	// Output:
	// R..
	// BR.
	// BBR
	// R from {0 0} to {2 2}
}
