package mastermind

import (
	"bytes"
	"context"
	"slices"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// given asks for the alphabetical player's game against a host's secret, with the classic colours or all that it needs.
func given(ctx context.Context, file []byte, _ string) (task.Task, error) {
	secret, notes, err := ReadSecret(bytes.NewReader(file), engine.Rules{Colors: engine.MaxColors})
	if err != nil {
		return task.Task{}, err
	}
	needed := int(slices.Max([]byte(secret))-'A') + 1
	rules := engine.Rules{Length: len(secret), Colors: max(engine.Classic().Colors, needed)}
	turns, err := engine.First.Play(ctx, rules, secret)
	if err != nil {
		return task.Task{}, mistake.From(err)
	}
	t := gameTask(rules, turns)
	t.Notes = notes
	return t, nil
}
