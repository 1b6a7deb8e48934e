package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
)

// automatonFlags holds the flags that classify and census share.
type automatonFlags struct {
	rule  string
	lines int
}

func (f *automatonFlags) addGameFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.rule, "rule", automaton.Rule{}.String(),
		"follow another `RULE`, such as W110, C20K2R2 or R2,C0,M0,S2,S4,B2,B3")
	cmd.Flags().IntVar(&f.lines, "lines", automaton.DefaultLines,
		"examine `N` lines, up to "+english.Number(automaton.MaxLines))

	var known []cobra.Completion
	for _, rule := range automaton.KnownRules() {
		known = append(known, cobra.CompletionWithDesc(rule.Spelling, rule.About),
			cobra.CompletionWithDesc(rule.Name, rule.About))
	}
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("rule", cobra.FixedCompletions(known, cobra.ShellCompDirectiveNoFileComp))
}

func (f *automatonFlags) game() (automaton.Game, error) {
	if f.lines < 1 || f.lines > automaton.MaxLines {
		return automaton.Game{}, fmt.Errorf("--lines must be 1 to %s, not %d",
			english.Number(automaton.MaxLines), f.lines)
	}
	rule, err := automaton.ParseRule(f.rule)
	return automaton.Game{Rule: rule, Lines: f.lines}, err
}
