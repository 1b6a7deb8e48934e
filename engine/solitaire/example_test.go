package solitaire_test

import (
	"fmt"
	"log"

	"github.com/gridbot/gridbot/engine/solitaire"
)

func Example() {
	game, err := solitaire.Play(2, 2)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.RepetitionBegins, game.CycleLength)
	for step, position := range game.Steps() {
		fmt.Printf("%d: %v\n", step, position)
	}
	// Output:
	// 0 3
	// 0: 2 2
	// 1: 2 1 1
	// 2: 3 1
	// 3: 2 2
}
