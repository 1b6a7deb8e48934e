package cli

import (
	"github.com/spf13/cobra"

	engine "github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/puzzle/solitaire"
	"github.com/gridbot/gridbot/internal/workbook"
	"github.com/gridbot/gridbot/render"
)

func solitaireCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solitaire [HEAP... | FILE]",
		Short: "Play Bulgarian solitaire until the positions repeat",
		Long: `Each step takes a stone from every heap and makes a new heap of them.
Prints every step, the step at which the repetition begins, and the cycle's length.

The heaps come from the arguments, a file or standard input, in any order.
They may hold up to 10,000 stones, or 25 for the workbook.`,
		Example: `  gridbot solitaire 4 3
  gridbot solitaire examples/heaps.txt --png steps.png
  gridbot solitaire 5 5 4 3 2 1 1 --xlsx solitaire.xlsx`,
		RunE: func(cmd *cobra.Command, args []string) error {
			heaps, err := readShortInput(cmd, args, "Heaps: ", solitaire.ParseHeaps, solitaire.ReadHeaps)
			if err != nil {
				return err
			}
			game, err := engine.Play(heaps...)
			if err != nil {
				return err
			}
			return printSolitaire(cmd, game)
		},
	}
	addOutputs(cmd, "print repetition_begins, cycle_length and steps as JSON")
	cmd.Flags().String("xlsx", "", "write a workbook that plays the game in formulas to `FILE`")
	return cmd
}

func printSolitaire(cmd *cobra.Command, game engine.Game) error {
	var listing string
	var steps []engine.Position
	if wantsJSON(cmd) {
		for _, position := range game.Steps() {
			steps = append(steps, position)
		}
	} else {
		listing = solitaire.FormatGame(game)
	}
	made := picture(func() render.Picture { return render.Solitaire(game) })
	made["xlsx"] = func() ([]byte, error) { return workbook.Solitaire(game) }
	return writeResult(cmd, made, listing, struct {
		RepetitionBegins int               `json:"repetition_begins"`
		CycleLength      int               `json:"cycle_length"`
		Steps            []engine.Position `json:"steps"`
	}{game.RepetitionBegins, game.CycleLength, steps})
}
