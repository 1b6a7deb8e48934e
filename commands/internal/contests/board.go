package contests

import (
	"context"
	"fmt"

	"github.com/gridbot/gridbot/commands/internal/play"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
)

// boardMode takes the numbers of a contest and of a task.
const boardMode = "contest"

// BoardMode plays a contest's tasks on boards, whose Check is a submission.
func (h *Handlers) BoardMode() play.Mode {
	return play.Mode{Name: boardMode, InServer: true, Open: h.openBoard, Check: h.checkBoard, Buttons: typeInstead}
}

func boardArgs(terms history.Terms, number int) []string { return contestCall("", terms, number).Args }

// typeInstead opens the form, which starts from the answer that was last checked.
func typeInstead(req *chat.Request, _ store.Game, _ *task.Game) []chat.Button {
	return []chat.Button{{Label: "Answer", Call: chat.Do("submit", req.Args...).Privately()}}
}

func (h *Handlers) boardContest(ctx context.Context, req *chat.Request) (contest.Contest, error) {
	listings, err := h.named(ctx, req)
	if err != nil {
		return contest.Contest{}, err
	}
	return h.Referee.Load(ctx, listings[0].Terms)
}

func (h *Handlers) openBoard(ctx context.Context, req *chat.Request, _ store.Game) (task.Task, error) {
	c, err := h.boardContest(ctx, req)
	if err != nil {
		return task.Task{}, err
	}
	number := req.IntArg(1)
	c, asked, err := h.open(ctx, req, c, number)
	if err != nil {
		return task.Task{}, mistake.In(contestName(c.Terms), err)
	}
	asked.Goal = fmt.Sprintf("%s, task %d. %s", contestTitle(c.Terms), number, asked.Goal)
	return asked, nil
}

func (h *Handlers) checkBoard(ctx context.Context, req *chat.Request, _ store.Game) (play.Outcome, error) {
	c, err := h.boardContest(ctx, req)
	if err != nil {
		return play.Outcome{}, err
	}
	reply, err := h.runOn(ctx, req, c.Terms, h.submit)
	if err != nil {
		return play.Outcome{}, err
	}
	c, err = h.Referee.Load(ctx, c.Terms)
	if err != nil {
		return play.Outcome{}, err
	}
	player, number := c.Player(req.User.ID), req.IntArg(1)
	solved := c.Progress(player)[number-1].Solved
	if c.Over(req.Time) { // Progress knows nothing of a late answer, and the reply has told of any mistake.
		late, _, _ := c.Judge(player, req.Time, number, req.Text("answer"))
		solved = late.Right
	}
	return play.Outcome{Reply: reply, Done: solved && c.Format.SolvesOnce}, nil
}
