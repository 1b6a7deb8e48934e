package play

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
)

// The modes of a puzzle that may still count, and of one that is closed. Both take [dailyExercise.boardArgs].
const (
	dailyMode     = "daily"
	pastDailyMode = "daily-past"
)

var (
	errNoDay       = mistake.New("that button names no day; use /daily for today's puzzle")
	errOnlyOnBoard = mistake.New("this day's game is played on its board; press Play")
)

// Daily declares /daily.
func Daily(service daily.Service, boards *Boards, typed Typed) chat.Command {
	d := dailies{service, boards, typed}
	boards.Add(Mode{Name: dailyMode, Open: d.open, Check: d.check})
	boards.Add(Mode{Name: pastDailyMode, Assisted: true, Open: d.openPast, Check: d.check})
	return chat.Command{
		Name:        "daily",
		Description: "Solve today's puzzle and keep your streak going",
		Options: []chat.Option{
			{Name: "date", Description: "A past day, for practice (default: today)", Max: 40, Suggest: d.suggestDates},
		},
		Examples: []chat.Example{{}, {"date": "yesterday"}},
		Private:  true,
		Lane:     chat.Play,
		Run:      d.show,
		Actions: []chat.Action{
			{Name: "daily-show", Lane: chat.Play, NewMessage: true, Run: d.show},
			{Name: "daily-play", Lane: chat.Play, NewMessage: true, Run: d.play},
			{Name: "daily-form", Run: d.form},
			{Name: "daily-answer", Lane: chat.Play, NewMessage: true, Run: replyOf(d.check)},
			{Name: "daily-solution", Lane: chat.Play, NewMessage: true, Run: d.solution},
			{Name: "daily-share", NewMessage: true, Public: true, Run: d.share},
		},
	}
}

type dailies struct {
	service daily.Service
	boards  *Boards
	typed   Typed
}

// DailyPlayer returns the record of the member who asks.
func DailyPlayer(ctx context.Context, service daily.Service, req *chat.Request) (daily.Player, error) {
	return service.Player(ctx, daily.Visit{
		User: req.User.ID, Name: req.User.Name, Server: req.GuildID, Interaction: req.ID, At: req.Time,
	})
}

// DailyButton shows the puzzle of a day, or of today if none is given.
func DailyButton(label string, day ...string) chat.Button {
	return chat.Button{Label: label, Call: chat.Do("daily-show", day...).Privately()}
}

func dailyAction(label, action string, day daily.Day) chat.Button {
	return chat.Button{Label: label, Call: chat.Do(action, day.String()).Privately(), Primary: true}
}

// A dailyExercise is a day's puzzle for one player. Its spec has no seed, so no button can carry that.
type dailyExercise struct {
	exercise
	play daily.Play
	// finishedBefore is set if the player had solved or lost it before this request.
	finishedBefore bool
}

// asked returns the puzzle that a request is about, and starts the member's clock.
func (d dailies) asked(ctx context.Context, req *chat.Request) (e dailyExercise, err error) {
	player, err := DailyPlayer(ctx, d.service, req)
	if err != nil {
		return e, err
	}
	day, err := askedDay(req, player.Today)
	if err != nil {
		return e, err
	}
	if e.play, err = d.service.Open(ctx, player, day); err != nil {
		return e, err
	}
	e.spec, e.finishedBefore = e.play.Spec, e.play.Progress.Finished()
	e.Task, err = e.play.Task()
	return e, err
}

func askedDay(req *chat.Request, today daily.Day) (daily.Day, error) {
	if req.Has("date") {
		return daily.Read(req.Text("date"), today)
	}
	if len(req.Args) == 0 {
		return today, nil
	}
	day, ok := daily.Parse(req.Arg(0))
	if !ok {
		return 0, errNoDay
	}
	return day, nil
}

func (d dailies) suggestDates(ctx context.Context, req *chat.Request, typed string) (choices []chat.Choice) {
	p, err := DailyPlayer(ctx, d.service, req)
	if err != nil {
		return nil
	}
	first := p.Today - 365
	specs, err := d.service.Specs(ctx, p.Server, first, p.Today)
	for day := p.Today; err == nil && day >= first && len(choices) < chat.MaxChoices; day-- {
		label := day.Format("Monday 2 January") + " · " + puzzle.Title(specs[day].Puzzle)
		if p.Record[day].Solved {
			label += " ✅"
		}
		if strings.Contains(strings.ToLower(label+" "+day.String()), strings.ToLower(strings.TrimSpace(typed))) {
			choices = append(choices, chat.Choice{Label: label, Value: day.String()})
		}
	}
	return choices
}

func (e dailyExercise) mode() string {
	if e.play.Closed() {
		return pastDailyMode
	}
	return dailyMode
}

// boardArgs name the puzzle's board, of which a member has one.
func (e dailyExercise) boardArgs() []string {
	if e.play.Shared() {
		return []string{e.play.Day.String()}
	}
	return []string{e.play.Day.String(), strconv.FormatInt(e.play.ID, 10)}
}

func (d dailies) show(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	e, err := d.asked(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	return e.show(), nil
}

func (e dailyExercise) show() chat.Reply {
	p := e.play
	const footer = "Each server has its own daily puzzle, played on honour"
	reply := e.question(footer, dailyAction("Answer", "daily-form", p.Day), e.mode(), e.boardArgs()...)
	if p.IsGame() {
		reply.Buttons[0] = []chat.Button{OpenButton(e.mode(), e.boardArgs()...), RuleButton(e.mode(), e.boardArgs()...)}
	}
	reply.Text = "**Daily puzzle** for " + p.Day.Format("Monday 2 January")
	if p.Day.Format("2006") != p.Today.Format("2006") {
		reply.Text += p.Day.Format(" 2006")
	}
	switch {
	case !p.Counts():
		reply.Text += "\nThat day is over, so this is practice."
		if !p.Closed() {
			reply.Text += " Hints and a solution come " + chat.FromNow(p.ClosesAt()) + "."
		}
		reply.Buttons = append(reply.Buttons, e.practiceButtons())
	case p.Progress.Finished():
		reply.Text += "\n" + e.ended() + e.result()
		reply.Buttons[0] = e.resultButtons()
	case p.Streak(p.Today) > 0:
		reply.Text += "\n" + StreakLine(p.Player) + " Keep it going!"
	}
	return e.offerToMend(reply)
}

// canMendStreak reports whether the player is at another puzzle than yesterday's, which would mend their streak.
func (e dailyExercise) canMendStreak() bool {
	return e.play.Day >= e.play.Today && e.play.CanMendStreak()
}

func (e dailyExercise) offerToMend(reply chat.Reply) chat.Reply {
	if e.canMendStreak() {
		reply.Text += "\nYesterday's puzzle is open until the day ends, and would mend your streak."
		reply.Buttons[0] = append(reply.Buttons[0], DailyButton("Yesterday's puzzle", (e.play.Today-1).String()))
	}
	return reply
}

func (e dailyExercise) practiceButtons() []chat.Button {
	p := e.play
	buttons := []chat.Button{DailyButton("Today's puzzle")}
	if p.Progress.Finished() && p.Progress.SharedBy == "" {
		buttons = append(buttons, shareButton(p.Day))
	}
	if p.Closed() && !p.IsGame() { // Giving up shows a game's secret.
		solution := dailyAction("Show a solution", "daily-solution", p.Day)
		solution.Primary = false
		buttons = append(buttons, solution)
	}
	return buttons
}

// play goes straight to the board, unless there is more to say.
func (d dailies) play(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	e, err := d.asked(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	if !e.play.Counts() || e.finishedBefore || e.canMendStreak() {
		return e.show(), nil
	}
	return d.boards.Show(ctx, req, dailyMode, e.boardArgs()...)
}

func (d dailies) form(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	e, err := d.asked(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	if e.play.IsGame() {
		return chat.Reply{}, errOnlyOnBoard
	}
	return d.typed.Form(req, e.Task, chat.Do("daily-answer", e.play.Day.String()).Privately()), nil
}

// askedOnBoard is [dailies.asked] for a board. Other arguments would name another board, and so give a second game.
func (d dailies) askedOnBoard(ctx context.Context, req *chat.Request) (dailyExercise, error) {
	e, err := d.asked(ctx, req)
	if err == nil && !slices.Equal(req.Args, e.boardArgs()) {
		err = mistake.New("that board is not for the puzzle here; use /daily")
	}
	return e, err
}

func (d dailies) open(ctx context.Context, req *chat.Request, _ store.Game) (task.Task, error) {
	e, err := d.askedOnBoard(ctx, req)
	return e.Task, err
}

func (d dailies) openPast(ctx context.Context, req *chat.Request, _ store.Game) (task.Task, error) {
	return closedTask(d.askedOnBoard(ctx, req))
}

func (d dailies) solution(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	asked, err := closedTask(d.asked(ctx, req))
	if err != nil {
		return chat.Reply{}, err
	}
	return Solution(asked)
}

// closedTask returns the task of a puzzle that is closed, since only that has hints and a solution.
func closedTask(e dailyExercise, err error) (task.Task, error) {
	if err == nil && !e.play.Closed() {
		err = mistake.New("that puzzle still counts, so it has no hints or solution yet")
	}
	return e.Task, err
}
