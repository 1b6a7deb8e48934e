package duels

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/gridbot/gridbot/commands/internal/play"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/duels"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
)

// mode takes the numbers of a duel and of a task.
const mode = "duel"

func boardArgs(d duels.Duel, number int) []string {
	return []string{strconv.Itoa(d.Number), strconv.Itoa(number)}
}

// BoardMode leads a player through the tasks on one private message.
func (h *Handlers) BoardMode() play.Mode {
	return play.Mode{
		Name: mode, InServer: true, Open: h.openBoard, Check: h.checkBoard, Closed: h.closedBoard,
		Buttons: func(req *chat.Request, stored store.Game, _ *task.Game) []chat.Button {
			return []chat.Button{{Label: "Skip", Call: chat.Do("duel-skip", req.Args...).OnlyFor(stored.User)}}
		},
	}
}

func sideOf(d duels.Duel, req *chat.Request) int { return d.Duel.SideOf(d.Player(req.User.ID)) }

func (h *Handlers) openBoard(ctx context.Context, req *chat.Request, _ store.Game) (task.Task, error) {
	d, err := h.load(ctx, req)
	if err != nil {
		return task.Task{}, err
	}
	player, number := d.Player(req.User.ID), req.IntArg(1)
	if err := d.MaySeeDuel(player); err != nil {
		return task.Task{}, err
	}
	asked, err := d.Task(number, player)
	asked.Goal = fmt.Sprintf("**Task %d.** %s", number, asked.Goal)
	return asked, err
}

// play shows the first open task, or the next after the one that a board's button names.
func (h *Handlers) play(ctx context.Context, req *chat.Request, d duels.Duel) (chat.Reply, error) {
	if err := d.MaySeeDuel(d.Player(req.User.ID)); err != nil {
		return chat.Reply{}, err
	}
	return h.nextBoard(ctx, req, d, req.IntArg(1), "")
}

// nextBoard shows the player's next open task after a number, or why there is none, under some news.
func (h *Handlers) nextBoard(
	ctx context.Context, req *chat.Request, d duels.Duel, after int, news string,
) (chat.Reply, error) {
	side := sideOf(d, req)
	if d.DuelOver(req.Time) {
		return chat.Reply{Text: joinLines(news, result(d)), Buttons: [][]chat.Button{{rematchButton(d)}}}, nil
	}
	standing := fmt.Sprintf("You have %d and %s has %d. It ends %s.",
		d.Duel.Sides[side].Score(), boldName(d, 1-side), d.Duel.Sides[1-side].Score(), chat.FromNow(d.Ends()))
	open := d.Duel.OpenTasks(side)
	if len(open) == 0 {
		return chat.Reply{Text: joinLines(news, standing, "You have no try left, so the rest is up to them.")}, nil
	}
	next, _ := slices.BinarySearch(open, after+1)
	reply, err := h.boards.Show(ctx, req, mode, boardArgs(d, open[next%len(open)])...)
	reply.Text = joinLines(news, standing, reply.Text)
	return reply, err
}

func (h *Handlers) closedBoard(ctx context.Context, req *chat.Request) (play.Outcome, error) {
	d, err := h.load(ctx, req)
	if err != nil {
		return play.Outcome{}, err
	}
	return h.moveOn(ctx, req, d)
}

// moveOn leaves a board's task if the player can no longer take it, and says why.
func (h *Handlers) moveOn(ctx context.Context, req *chat.Request, d duels.Duel) (play.Outcome, error) {
	side, number := sideOf(d, req), req.IntArg(1)
	var news string
	switch taker := d.Duel.Taker(number); {
	case d.MayTake(d.Player(req.User.ID), req.Time, number) == nil:
		return play.Outcome{}, nil
	case taker == side:
		news = fmt.Sprintf("**Right!** You took task %d.", number)
	case taker >= 0:
		news = fmt.Sprintf("%s took task %d first.", boldName(d, taker), number)
	case d.Duel.TriesLeft(side, number) == 0:
		news = fmt.Sprintf("**Not right**, and that was your last try at task %d.", number)
	}
	reply, err := h.nextBoard(ctx, req, d, number, news)
	return play.Outcome{Reply: reply, Done: true}, err
}

func (h *Handlers) checkBoard(ctx context.Context, req *chat.Request, _ store.Game) (play.Outcome, error) {
	d, err := h.load(ctx, req)
	if err != nil {
		return play.Outcome{}, err
	}
	number := req.IntArg(1)
	sent, refusal := h.duels.Referee.Submit(ctx, d.Contest, actor(req), number, history.Content{Text: req.Text("answer")})
	if refusal != nil && !mistake.Is(refusal) {
		return play.Outcome{}, refusal
	}
	if sent.Contest.Preset == contest.Duel { // Even a refusal tells how the duel stands, unless the answer was unread.
		d.Contest = sent.Contest
	}
	outcome, err := h.moveOn(ctx, req, d)
	if err != nil || outcome.Done {
		return outcome, err
	}
	outcome.Text = fmt.Sprintf("**Not right.** %s Tries left: %d.",
		chat.Escape(english.Sentence(sent.Remark)), d.Duel.TriesLeft(sideOf(d, req), number))
	return outcome, refusal
}
