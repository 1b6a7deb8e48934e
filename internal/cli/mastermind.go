package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/mastermind"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/render"
)

// A mastermindGame is what the flags ask for, and how the JSON begins.
type mastermindGame struct {
	Strategy engine.Strategy `json:"strategy"`
	Length   int             `json:"length"` // 0 until the secret is read, unless --length is given
	Colors   int             `json:"colors"`
}

func (g mastermindGame) rules() engine.Rules { return engine.Rules{Length: g.Length, Colors: g.Colors} }

func mastermindCommand() *cobra.Command {
	var g mastermindGame
	var strategy string
	var all bool
	names := slice.Map(engine.Strategies(), func(s engine.Strategy) string { return string(s) })
	cmd := &cobra.Command{
		Use:   "mastermind [SECRET | FILE]",
		Short: "Break a Mastermind code, by one of five strategies",
		Long: `Plays against a secret from the argument, a file or standard input. Prints each guess
with its answer (letters in the right place, then letters misplaced), and then the
number of guesses.

` + mastermindStrategyTable(),
		Example: `  echo DADA | gridbot mastermind
  gridbot mastermind FACE --strategy knuth --png board.png
  gridbot mastermind BADGE --colors 8 --strategy entropy
  gridbot mastermind --all --strategy optimal`,
		RunE: func(cmd *cobra.Command, args []string) error {
			g.Strategy = engine.Strategy(strings.ToLower(strategy))
			if g.Strategy.MaxColors(1) == 0 {
				return fmt.Errorf("there is no strategy %q; choose %s", strategy, english.List(names, "or"))
			}
			checked := g.rules()
			if !cmd.Flags().Changed("length") {
				checked.Length = 1
			}
			switch err := g.Strategy.Check(checked); {
			case err != nil:
				return err
			case all && len(args) > 0:
				return errors.New("--all plays every secret, so give none")
			case all:
				return g.playAll(cmd)
			}
			return g.play(cmd, args)
		},
	}
	addOutputs(cmd, "print the guesses, or with --all the total and the worst, as JSON")
	cmd.Flags().StringVar(&strategy, "strategy", string(engine.First),
		"`NAME` of the strategy: "+english.List(names, "or"))
	cmd.Flags().BoolVar(&all, "all", false, "play every secret, and report the total and the worst")
	cmd.Flags().IntVar(&g.Length, "length", 0,
		"letters in a code, up to 6 (default the secret's, or 4 with --all)")
	cmd.Flags().IntVar(&g.Colors, "colors", engine.Classic().Colors, "letters to choose from, up to 10")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("strategy",
		cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)))
	return cmd
}

func mastermindStrategyTable() string {
	var table strings.Builder
	fmt.Fprintf(&table, "%-9s %-48s most colors at length 1 to %d", "strategy", "plays", engine.MaxLength)
	for _, strategy := range engine.Strategies() {
		_, choice := words.MastermindStrategy(strategy)
		fmt.Fprintf(&table, "\n%-9s %-47s", strategy, choice)
		for length := 1; length <= engine.MaxLength; length++ {
			fmt.Fprintf(&table, "%4d", strategy.MaxColors(length))
		}
	}
	return table.String()
}

func (g mastermindGame) play(cmd *cobra.Command, args []string) error {
	secret, err := readShortInput(cmd, args, "Secret: ",
		func(typed string) (engine.Code, error) { return mastermind.ParseSecret(typed, g.rules()) },
		func(r io.Reader) (engine.Code, []string, error) { return mastermind.ReadSecret(r, g.rules()) })
	if err != nil {
		return err
	}
	g.Length = len(secret)
	turns, err := g.Strategy.Play(cmd.Context(), g.rules(), secret)
	if err != nil {
		return err
	}
	draw := func() render.Picture { return render.MastermindGame(g.Strategy, g.rules(), turns) }
	return writeResult(cmd, picture(draw), mastermind.Format(turns), struct {
		mastermindGame
		Secret  engine.Code   `json:"secret"`
		Guesses []engine.Turn `json:"guesses"`
		Count   int           `json:"count"`
	}{g, secret, turns, len(turns)})
}

func (g mastermindGame) playAll(cmd *cobra.Command) error {
	g.Length = cmp.Or(g.Length, engine.Classic().Length)
	secrets := g.rules().Codes()
	bar := newProgress(cmd, int64(secrets), "Playing "+english.Count(secrets, "secret"))
	_ = bar.RenderBlank() // A bar that cannot be drawn is no reason to stop.
	book, err := g.Strategy.PlayAll(cmd.Context(), g.rules(), func(done, _ int) { _ = bar.Set(done) })
	_ = bar.Finish()
	if err != nil {
		return err
	}
	draw := func() render.Picture { return render.MastermindBook(g.Strategy, g.rules(), book) }
	summary := fmt.Sprintf("secrets %d\ntotal %d\nworst %d\n", secrets, book.Total, book.Worst)
	return writeResult(cmd, picture(draw), summary, struct {
		mastermindGame
		Secrets int   `json:"secrets"`
		Total   int   `json:"total"`
		Worst   int   `json:"worst"`
		Games   []int `json:"games"`
	}{g, secrets, book.Total, book.Worst, book.Games[1:]})
}
