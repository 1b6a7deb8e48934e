package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/puzzle/automaton"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

// Memory, in MiB.
const (
	findMinMemory = 64
	findOwnMemory = 48 // what is kept back for the program itself
)

type findFlags struct {
	automatonFlags
	period, shift, upTo, memory int
}

func findCommand() *cobra.Command {
	var flags findFlags
	cmd := &cobra.Command{
		Use:   "find (--period P [--shift S] | --up-to P)",
		Short: "Find an oscillator or a glider, or prove that there is none",
		Long: `The answer is a single object of exactly that period and shift, or a proof by
exhaustion that there is none at any width, or "undecided" if the memory ran out.

With --up-to, every period up to P and every possible shift is searched, on all cores.`,
		Example: `  gridbot find --period 13
  gridbot find --period 9 --shift 1 --rule C20K2R2
  gridbot find --up-to 13 --png objects.png`,
		Args: argCount(0, 0, "give the period as a flag, as in: gridbot find --period 6"),
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.run(cmd) },
	}
	addOutputs(cmd, `print a line of JSON for each case, with "period", "shift", "result" and "row"`)
	flags.addRuleFlag(cmd)
	cmd.Flags().IntVar(&flags.period, "period", 0,
		fmt.Sprintf("look for an object that repeats after `P` lines, up to %d", engine.MaxPeriod))
	cmd.Flags().IntVar(&flags.shift, "shift", 0, "and has then moved `S` cells to the right (negative for left)")
	cmd.Flags().IntVar(&flags.upTo, "up-to", 0, "give the whole table, to period `P`")
	cmd.Flags().IntVar(&flags.memory, "memory", engine.DefaultMemory>>20, "use at most so many `MiB`")
	return cmd
}

func (f *findFlags) run(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	switch {
	case given("period") == given("up-to"):
		return errors.New("give either --period or --up-to, as in: gridbot find --period 3 --shift 1")
	case given("up-to") && given("shift"):
		return errors.New("--up-to searches every shift, so --shift goes only with --period")
	case f.memory < findMinMemory || f.memory > engine.MaxMemory>>20:
		return fmt.Errorf("--memory must be %d to %d MiB, not %d", findMinMemory, engine.MaxMemory>>20, f.memory)
	}
	rule, err := engine.ParseRule(f.rule)
	if err != nil {
		return err
	}
	bar := newProgress(cmd, 0, "Searching")
	search := engine.Search{
		Rule: rule, Memory: int64(f.memory-findOwnMemory) << 20,
		Progress: func(settled, cases int, states int64) { bar.Describe(words.FindProgress(settled, cases, states)) },
	}
	findings := make([]engine.Finding, 1)
	if given("up-to") {
		findings, err = search.Table(cmd.Context(), f.upTo)
	} else {
		findings[0], err = search.Find(cmd.Context(), f.period, f.shift)
	}
	_ = bar.Finish() // A bar that cannot be drawn is no reason to stop.
	switch {
	case err != nil:
		return err
	case given("period"):
		return f.printOne(cmd, rule, findings[0])
	}
	draw := func() render.Picture {
		objects := words.FoundObjects(rule, findings)
		return render.Objects(rule, findings, objects[:min(len(objects), censusDrawn)])
	}
	return writeResult(cmd, picture(draw), words.FindTable(rule, findings), findings...)
}

func (f *findFlags) printOne(cmd *cobra.Command, rule engine.Rule, finding engine.Finding) error {
	text := words.Finding(rule, finding) + "\n"
	if finding.Result != engine.Found {
		if outputFile(cmd, "png") != "" {
			printNotes(cmd, "there is no object to draw, so no picture is written")
		}
		return writeResult(cmd, nil, text, finding)
	}
	runs, err := automaton.Runs(cmd.Context(), engine.Game{Rule: rule}, []engine.Row{finding.Row}, 1, false)
	if err != nil {
		return err
	}
	draw := func() render.Picture { return render.Automaton(rule, runs, 1) }
	return writeResult(cmd, picture(draw), text+finding.Row.String()+"\n", finding)
}
