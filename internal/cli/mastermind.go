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
	"github.com/gridbot/gridbot/render"
)

type mastermindOptions struct {
	outputs
	rules    engine.Rules // of length 0 until the secret is read, unless --length is given
	strategy engine.Strategy
}

func mastermindCommand() *cobra.Command {
	var o mastermindOptions
	var strategy string
	var all bool
	var names []string
	for _, s := range engine.Strategies() {
		names = append(names, string(s))
	}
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
			o.strategy = engine.Strategy(strings.ToLower(strategy))
			if o.strategy.MaxColors(1) == 0 {
				return fmt.Errorf("there is no strategy %q; choose %s", strategy, english.List(names, "or"))
			}
			checked := o.rules
			if !cmd.Flags().Changed("length") {
				checked.Length = 1
			}
			switch err := o.strategy.Check(checked); {
			case err != nil:
				return err
			case all && len(args) > 0:
				return errors.New("--all plays every secret, so give none")
			case all:
				return o.playAll(cmd)
			}
			return o.play(cmd, args)
		},
	}
	o.addFlags(cmd, "print the guesses, or with --all the total and the worst, as JSON")
	cmd.Flags().StringVar(&strategy, "strategy", string(engine.First),
		"`NAME` of the strategy: "+english.List(names, "or"))
	cmd.Flags().BoolVar(&all, "all", false, "play every secret, and report the total and the worst")
	cmd.Flags().IntVar(&o.rules.Length, "length", 0,
		"letters in a code, up to 6 (default the secret's, or 4 with --all)")
	cmd.Flags().IntVar(&o.rules.Colors, "colors", engine.Classic().Colors, "letters to choose from, up to 10")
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

func (o mastermindOptions) play(cmd *cobra.Command, args []string) error {
	secret, err := readShortInput(cmd, args, "Secret: ",
		func(typed string) (engine.Code, error) { return mastermind.ParseSecret(typed, o.rules) },
		func(r io.Reader) (engine.Code, []string, error) { return mastermind.ReadSecret(r, o.rules) })
	if err != nil {
		return err
	}
	o.rules.Length = len(secret)
	turns, err := o.strategy.Play(cmd.Context(), o.rules, secret)
	if err != nil {
		return err
	}
	draw := func() render.Picture { return render.MastermindGame(o.strategy, o.rules, turns) }
	return writeResult(cmd, picture(draw), mastermind.Format(turns), struct {
		mastermindSetup
		Secret  engine.Code   `json:"secret"`
		Guesses []engine.Turn `json:"guesses"`
		Count   int           `json:"count"`
	}{o.setup(), secret, turns, len(turns)})
}

func (o mastermindOptions) playAll(cmd *cobra.Command) error {
	o.rules.Length = cmp.Or(o.rules.Length, engine.Classic().Length)
	secrets := o.rules.Codes()
	bar := newProgress(cmd, int64(secrets), "Playing "+english.Count(secrets, "secret"))
	_ = bar.RenderBlank() // A bar that cannot be drawn is no reason to stop.
	book, err := o.strategy.PlayAll(cmd.Context(), o.rules, func(done, _ int) { _ = bar.Set(done) })
	_ = bar.Finish()
	if err != nil {
		return err
	}
	draw := func() render.Picture { return render.MastermindBook(o.strategy, o.rules, book) }
	summary := fmt.Sprintf("secrets %d\ntotal %d\nworst %d\n", secrets, book.Total, book.Worst)
	return writeResult(cmd, picture(draw), summary, struct {
		mastermindSetup
		Secrets int   `json:"secrets"`
		Total   int   `json:"total"`
		Worst   int   `json:"worst"`
		Games   []int `json:"games"`
	}{o.setup(), secrets, book.Total, book.Worst, book.Games[1:]})
}

type mastermindSetup struct {
	Strategy engine.Strategy `json:"strategy"`
	Length   int             `json:"length"`
	Colors   int             `json:"colors"`
}

func (o mastermindOptions) setup() mastermindSetup {
	return mastermindSetup{o.strategy, o.rules.Length, o.rules.Colors}
}
