package mastermind_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridbot/gridbot/engine/mastermind"
)

func Example() {
	ctx, rules := context.Background(), mastermind.Classic()
	turns, err := mastermind.Knuth.Play(ctx, rules, "DADA")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(mastermind.Entropy.Next(ctx, rules, turns[:2]...))
	book, err := mastermind.Optimal.PlayAll(ctx, rules, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(book.Total)
	// Output:
	// ACEA <nil>
	// 5625
}

func ExampleScore() {
	fmt.Printf("%+v\n", mastermind.Score("ABCD", "AABB"))
	// Output: {Exact:1 Misplaced:1}
}

func ExampleStrategy_Play() {
	turns, _ := mastermind.First.Play(context.Background(), mastermind.Classic(), "DADA")
	for _, turn := range turns {
		fmt.Println(turn)
	}
	// Output:
	// AAAA 2 0
	// AABB 1 1
	// ACAC 0 2
	// DADA 4 0
}

func ExampleStrategy_PlayAll() {
	book, _ := mastermind.Knuth.PlayAll(context.Background(), mastermind.Classic(), nil)
	fmt.Println(book.Total, book.Worst)
	// Output: 5801 5
}

func ExampleRules_Fitting() {
	codes, _ := mastermind.Classic().Fitting(mastermind.Turn{Guess: "AABB", Answer: mastermind.Answer{Misplaced: 4}})
	fmt.Println(codes)
	// Output: [BBAA]
}

func ExampleRules_Remaining() {
	counts, _ := mastermind.Classic().Remaining(mastermind.Try("ABCD", "FFFF", "EEEE", "ABCD")...)
	fmt.Println(counts)
	// Output: [625 256 1]
}
