package referee

import (
	"context"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
)

// OpenHint returns a task's hint, after recording what it costs. What the rules refuse is a mistake.
func (r *Referee) OpenHint(ctx context.Context, c contest.Contest, by Actor, number int) (string, error) {
	if err := c.MaySee(by.At, number); err != nil {
		return "", err
	}
	if c.Over(by.At) {
		if err := r.MayReveal(ctx, c, by); err != nil {
			return "", err
		}
	}
	c, err := r.Open(ctx, c, by, number)
	if err != nil {
		return "", err
	}
	player := c.Player(by.ID)
	if !c.HintIsFree(player, by.At, number) {
		c, _, err = r.Record(ctx, c.Terms, by.act(c.Terms, history.Event{Kind: history.Hinted, Task: number}))
	}
	overtaken := mistake.Is(err) && c.HintIsFree(player, by.At, number) // by a teammate, or a second press
	if err != nil && !overtaken {
		return "", err
	}
	return c.Problems[number-1].Hint, nil
}
