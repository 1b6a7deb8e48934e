package duels

import (
	"context"
	"fmt"
	"strconv"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/duels"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
)

// A seat is a player in a duel.
type seat struct {
	server, user string
	duel         int
}

// A shownBoard is the latest board that a player was shown. It is kept in memory only, so after a restart they hear
// of a lost task at their next tap.
type shownBoard struct {
	task  int
	amend func(chat.Reply)
}

// shownBytes is a generous guess at the memory of the request that a shownBoard holds on to.
const shownBytes = 16 << 10

// boardView leads a player through the tasks on one private message.
func (h *Handlers) boardView() boards.View {
	return boards.View{
		Status: func(req *chat.Request, s play.State) string {
			turn := s.Turn.(*duels.Turn)
			d := turn.Duel
			user := req.User.ID
			h.shown.PutFor(user, seat{d.Server, user, d.Number}, shownBoard{turn.Number, req.Amend}, shownBytes)
			return fmt.Sprintf("**Task %d.** %s", turn.Number, standing(d, sideOf(d, req)))
		},
		Buttons: func(req *chat.Request, s play.State) []chat.Button {
			turn := s.Turn.(*duels.Turn)
			return []chat.Button{nextButton("Skip", turn.Duel, req.User.ID, turn.Number)}
		},
		Verdict: h.verdict,
	}
}

// nextButton turns its message into the board of the player's next open task after a number.
func nextButton(label string, d duels.Duel, user string, after int) chat.Button {
	call := chat.Do("duel-skip", strconv.Itoa(d.Number), strconv.Itoa(after))
	return chat.Button{Label: label, Call: call.OnlyFor(user)}
}

func sideOf(d duels.Duel, req *chat.Request) int { return d.Duel.SideOf(d.Player(req.User.ID)) }

// standing tells one side the score and the time left.
func standing(d duels.Duel, side int) string {
	return fmt.Sprintf("You %s %s · ends %s", score(d, side), boldName(d, 1-side), chat.FromNow(d.Ends()))
}

// ending is what a player's board turns into once the duel is over.
func ending(d duels.Duel, news string) chat.Reply {
	return chat.Reply{Text: joinLines(news, result(d)), Buttons: [][]chat.Button{{rematchButton(d)}}}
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
	if d.DuelOver(req.Time) {
		return ending(d, news), nil
	}
	next := h.duels.Next(d, boards.Actor(req), after)
	if next == nil {
		const wait = "You have no try left, so the rest is up to them."
		return chat.Reply{Text: joinLines(news, standing(d, sideOf(d, req)), wait)}, nil
	}
	s, err := h.boards.BoardFor(ctx, boards.Actor(req), next)
	if err != nil {
		return chat.Reply{}, err
	}
	reply, err := h.boards.Show(ctx, req, s)
	reply.Text = joinLines(news, reply.Text)
	return reply, err
}

// verdict replies to a wrong answer or, if the task has closed, says why and goes on to the next.
func (h *Handlers) verdict(ctx context.Context, req *chat.Request, s play.State) (chat.Reply, error) {
	turn := s.Turn.(*duels.Turn)
	d, number := turn.Duel, turn.Number
	side := sideOf(d, req)
	var news string
	switch taker, left := d.Duel.Taker(number), d.Duel.TriesLeft(side, number); {
	case !s.Closed && !s.Result.Done:
		remark := chat.Escape(english.Sentence(s.Result.Remark))
		return chat.Reply{Text: fmt.Sprintf("**Not right.** %s Tries left: %d.", remark, left)}, nil
	case taker == side:
		news = fmt.Sprintf("**Right!** You took task %d.", number) + boards.Effort(s)
	case taker >= 0:
		news = takenLine(d, number)
	case left == 0:
		news = fmt.Sprintf("**Not right**, and that was your last try at task %d.", number)
	}
	if !s.Closed && d.Duel.Taker(number) != 1-side {
		h.tellOpponent(req, d)
	}
	return h.nextBoard(ctx, req, d, number, news)
}

// takenLine says who took a task, if anyone did.
func takenLine(d duels.Duel, number int) string {
	taker := d.Duel.Taker(number)
	if taker < 0 {
		return ""
	}
	return fmt.Sprintf("%s took task %d first.", boldName(d, taker), number)
}

// tellOpponent takes the opponent's board away if a request has closed it, so that they stop thinking about it.
// It leaves an open board alone, since the edit could cross a tap and hide that.
func (h *Handlers) tellOpponent(req *chat.Request, d duels.Duel) {
	side := 1 - sideOf(d, req)
	user := d.Pairing.Sides[side].User
	board, known := h.shown.Peek(seat{d.Server, user, d.Number})
	if !known || d.MayTake(d.Player(user), req.Time, board.task) == nil {
		return
	}
	news := takenLine(d, board.task)
	if d.DuelOver(req.Time) {
		board.amend(ending(d, news))
		return
	}
	next := primary(nextButton("Next task", d, user, board.task))
	board.amend(chat.Reply{Text: joinLines(news, standing(d, side)), Buttons: [][]chat.Button{{next}}})
}

func (h *Handlers) askToGiveUp(_ context.Context, req *chat.Request, d duels.Duel) (chat.Reply, error) {
	if err := d.MaySeeDuel(d.Player(req.User.ID)); err != nil {
		return chat.Reply{}, err
	}
	if d.DuelOver(req.Time) {
		return ending(d, ""), nil
	}
	side, stake := sideOf(d, req), "You lose the duel, whatever the score. It is unrated."
	if d.Pairing.Rated {
		lost := d.Pairing
		lost.Result = history.Lost.For(side)
		_, change := ratingAfter(lost, side)
		stake = "You lose the duel, whatever the score, and **" + english.Count(-change, "rating point") + "**."
	}
	reply := boards.AskToGiveUp(stake,
		nextButton("", d, req.User.ID, 0).Call, chat.Do("duel-resign", req.Arg(0)).OnlyFor(req.User.ID))
	reply.Text = joinLines(standing(d, side), reply.Text)
	return reply, nil
}

// giveUp only shows the result if the duel has ended since it asked.
func (h *Handlers) giveUp(ctx context.Context, req *chat.Request, d duels.Duel) (chat.Reply, error) {
	after, err := h.duels.Act(ctx, d.Terms, boards.Actor(req), history.Resigned)
	if mistake.Is(err) {
		return h.on(h.play)(ctx, req)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	h.tellOpponent(req, after)
	return ending(after, "You gave up."), nil
}
