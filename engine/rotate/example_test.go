package rotate_test

import (
	"fmt"
	"log"

	"github.com/gridbot/gridbot/engine/rotate"
)

func Example() {
	board, err := rotate.NewBoard(".R.", ".RB", "RBB")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rotate.Solve(board, 3) == rotate.Red)
	for line := range board.Rotated().Lines(3) { // each winning line
		fmt.Println(line.From, line.To)
	}
	// Output:
	// true
	// {0 0} {2 2}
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
