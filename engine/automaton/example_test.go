package automaton_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/gridbot/gridbot/engine/automaton"
)

func Example() {
	row := automaton.MustParseRow("#.###")
	fmt.Printf("%+v\n", automaton.Classify(row))

	rule, err := automaton.ParseRule("C20K2R2")
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	fmt.Println(automaton.Game{Rule: rule, Lines: 1000}.Classify(ctx, row))
	explanation, err := rule.Explain(ctx, row)
	fmt.Println(explanation.Result.Verdict, err)
	// Output:
	// {Verdict:gliding Line:2 Period:1 Shift:1}
	// {vanishing 23 0 0} <nil>
	// vanishing <nil>
}

func ExampleClassify() {
	fmt.Printf("%+v\n", automaton.Classify(automaton.MustParseRow("#.###")))
	// Output: {Verdict:gliding Line:2 Period:1 Shift:1}
}

func ExampleGame_Classify() {
	row := automaton.MustParseRow("####...###.##.#")
	deeper, err := automaton.Game{Lines: 1000}.Classify(context.Background(), row)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(automaton.Classify(row).Verdict, "in the puzzle, but", deeper.Verdict, "on line", deeper.Line)
	// Output: other in the puzzle, but blinking on line 101
}

func ExampleGame_Verdicts() {
	var parser automaton.Parser
	rows, _ := parser.Parse([]byte("#\n##\n#.###\n"))
	fmt.Println(automaton.Game{}.Verdicts(context.Background(), rows))
	// Output: [vanishing blinking gliding] <nil>
}

func ExampleGame_Census() {
	census, err := automaton.Game{}.Census(context.Background(), 12, 0, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(census.Counts[automaton.Gliding], "of", census.Rows, "rows glide")
	// Output: 88 of 1024 rows glide
}

func ExampleRule_Lines() {
	rule, err := automaton.ParseRule("W90")
	if err != nil {
		log.Fatal(err)
	}
	for n, line := range rule.Lines(automaton.MustParseRow("#")) {
		fmt.Println(strings.Repeat(".", 3+line.Left) + line.Shape.String())
		if n == 4 {
			break
		}
	}
	// Output:
	// ...#
	// ..#.#
	// .#...#
	// #.#.#.#
}
