package solve

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/mistake"
)

// ruleOption is the option by which /classify and /census take another rule.
func ruleOption() chat.Option {
	return chat.Option{
		Name:        "rule",
		Description: "Another rule, such as W30, C20K2R2 or R2,C0,M0,S2,S4,B2,B3 (default millen)",
		Suggest:     suggestRules,
	}
}

func ruleOf(req *chat.Request) (automaton.Rule, error) {
	if !req.Has("rule") {
		return automaton.Rule{}, nil
	}
	rule, err := automaton.ParseRule(req.Text("rule"))
	return rule, mistake.From(err)
}

// suggestRules offers the known rules that match, after what was typed if that is a rule too.
// It must come first, as Enter takes the first suggestion.
func suggestRules(_ context.Context, _ *chat.Request, typed string) []chat.Choice {
	var choices []chat.Choice
	rule, err := automaton.ParseRule(typed)
	if err == nil {
		choices = append(choices, chat.Choice{Label: rule.String(), Value: rule.String()})
	}
	for _, known := range automaton.KnownRules() {
		choice := chat.Choice{
			Label: fmt.Sprintf("%s (%s): %s", known.Name, known.Spelling, known.About), Value: known.Spelling,
		}
		switch {
		case err == nil && slices.Contains([]string{known.Name, known.Spelling}, rule.String()):
			choices[0] = choice
		case strings.Contains(strings.ToLower(choice.Label), strings.ToLower(strings.TrimSpace(typed))):
			choices = append(choices, choice)
		}
	}
	return choices
}
