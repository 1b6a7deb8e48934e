package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

// censusDrawn is how many objects the picture shows.
const censusDrawn = 24

type censusFlags struct {
	automatonFlags
	width int
}

func censusCommand() *cobra.Command {
	var flags censusFlags
	cmd := &cobra.Command{
		Use:   "census --width N",
		Short: "Classify every row of a width, and list the oscillators and gliders found",
		Long: `Every row of exactly N cells with both ends filled is classified, on all cores.
Each further cell doubles the work.

Every row is run on until it has come apart into objects, or stays undecided.
Each object is listed in its smallest phase, with how many rows end as it, alone
or beside others, and the one of those rows that has the fewest filled cells.`,
		Example: `  gridbot census --width 12
  gridbot census --width 24 --png census.png
  gridbot census --width 16 --rule C20K2R2 --json`,
		Args: argCount(0, 0, "give the width as a flag, as in: gridbot census --width 12"),
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.run(cmd) },
	}
	addOutputs(cmd, `print JSON, with "counts" by verdict, "objects" and "undecided"`)
	flags.addGameFlags(cmd)
	cmd.Flags().IntVar(&flags.width, "width", 0,
		fmt.Sprintf("take rows of `N` cells, up to %d", automaton.MaxCensusWidth))
	return cmd
}

func (f *censusFlags) run(cmd *cobra.Command) error {
	if f.width < 1 || f.width > automaton.MaxCensusWidth {
		return fmt.Errorf("give a --width of 1 to %d, as in: gridbot census --width 12", automaton.MaxCensusWidth)
	}
	game, err := f.game(automaton.ParseRule)
	if err != nil {
		return err
	}
	rows := automaton.CensusRows(f.width)
	bar := newProgress(cmd, int64(rows), "Classifying "+english.Count(rows, "row"))
	census, err := game.Census(cmd.Context(), f.width, 0, func(done, _ int) { _ = bar.Set(done) })
	_ = bar.Finish() // A bar that cannot be drawn is no reason to stop.
	if err != nil {
		return err
	}
	if census.Partial {
		printNotes(cmd, "only the "+english.Number(automaton.MaxObjects)+" smallest objects are listed")
	}
	drawn := min(len(census.Objects), censusDrawn)
	draw := func() render.Picture { return render.Census(game.Rule, census, 0, drawn) }
	counts := map[automaton.Verdict]int{}
	for _, verdict := range words.AutomatonVerdicts() {
		counts[verdict] = census.Counts[verdict]
	}
	return writeResult(cmd, picture(draw), words.CensusTable(game.Rule, census), struct {
		Rule      string                    `json:"rule"`
		Lines     int                       `json:"lines"`
		Width     int                       `json:"width"`
		Rows      int                       `json:"rows"`
		Counts    map[automaton.Verdict]int `json:"counts"`
		Objects   []automaton.Object        `json:"objects"`
		Undecided int                       `json:"undecided"`
		Partial   bool                      `json:"partial,omitzero"`
	}{
		game.Rule.String(), game.LastLine(), census.Width, census.Rows,
		counts, append([]automaton.Object{}, census.Objects...), census.Undecided, census.Partial,
	})
}
