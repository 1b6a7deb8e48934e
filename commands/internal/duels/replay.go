package duels

import (
	"context"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/duels"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// Replay implements [duels.View]. It leaves out the tasks on which nobody has a move.
func (v View) Replay(ctx context.Context, d duels.Duel) ([]chat.File, error) {
	var played []render.DuelTask
	for i := 0; d.Duel.Accepted && i < len(d.Tasks); i++ {
		shown, err := v.replayOf(ctx, d, i+1)
		if err != nil {
			return nil, err
		}
		if shown.Moves != [2]int{} || shown.Taker >= 0 {
			played = append(played, shown)
		}
	}
	if len(played) == 0 {
		return nil, nil
	}
	file, alt, err := render.DuelGIF([2]string{name(d, 0), name(d, 1)}, played)
	if err != nil {
		return nil, err
	}
	return []chat.File{{Name: "replay.gif", Data: file, Alt: alt}}, nil
}

func (v View) replayOf(ctx context.Context, d duels.Duel, number int) (render.DuelTask, error) {
	asked, err := d.Task(number, 0)
	if err != nil {
		return render.DuelTask{}, err
	}
	var steps [2][]string
	for side, duellist := range d.Pairing.Sides {
		steps[side], err = v.Boards.Steps(ctx, duellist.User, d.Server, mode, boardArgs(d, number)...)
		if err != nil {
			return render.DuelTask{}, err
		}
	}
	return render.DuelTask{
		Number: number, Taker: d.Duel.Taker(number), Moves: [2]int{len(steps[0]), len(steps[1])},
		Board: func(side, moves int) render.Picture {
			return task.Resume(asked.Board, strings.Join(steps[side][:moves], " ")).View(false).Picture
		},
	}, nil
}
