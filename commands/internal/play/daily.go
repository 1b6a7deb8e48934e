package play

import (
	"context"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
)

// The modes of a day that counts somewhere, and of one that is over everywhere. Both take the date.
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
	player daily.Player
	day    daily.Day
	// endedBefore is set if the player had solved or lost it before this request.
	endedBefore bool
}

// asked returns the puzzle that a request is about, and starts the member's clock.
// Every way to a puzzle leads through here, so that none gives a day that has not come.
func (d dailies) asked(ctx context.Context, req *chat.Request) (e dailyExercise, err error) {
	if e.player, err = DailyPlayer(ctx, d.service, req); err != nil {
		return e, err
	}
	if e.day, err = askedDay(req, e.player.Today); err != nil {
		return e, err
	}
	if err := e.player.MaySee(e.day); err != nil {
		return e, err
	}
	e.spec, e.endedBefore = e.player.Spec(e.day), e.player.Ended(e.day)
	if e.Task, err = e.player.Task(e.day); err != nil {
		return e, err
	}
	return e, d.service.Open(ctx, e.player, e.day)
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
	for day := p.Today; err == nil && day > p.Today-366 && len(choices) < chat.MaxChoices; day-- {
		label := day.Format("Monday 2 January") + " · " + puzzle.Title(p.Spec(day).Puzzle)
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
	if e.player.OverEverywhere(e.day) {
		return pastDailyMode
	}
	return dailyMode
}

func (d dailies) show(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	e, err := d.asked(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	return e.show(), nil
}

func (e dailyExercise) show() chat.Reply {
	p, day := e.player, e.day
	reply := e.question("The same puzzle for everyone, on honour",
		dailyAction("Answer", "daily-form", day), e.mode(), day.String())
	if p.IsGame(day) {
		reply.Buttons[0] = []chat.Button{OpenButton(e.mode(), day.String()), RuleButton(e.mode(), day.String())}
	}
	reply.Text = "**Daily puzzle** for " + day.Format("Monday 2 January")
	if day.Format("2006") != p.Today.Format("2006") {
		reply.Text += day.Format(" 2006")
	}
	switch {
	case !p.Counts(day):
		reply.Text += "\nThat day is over, so this is practice."
		if !p.OverEverywhere(day) {
			reply.Text += " It still counts further west, so it has no hints or solution yet."
		}
		reply.Buttons = append(reply.Buttons, e.practiceButtons())
	case p.Ended(day):
		reply.Text += "\n" + e.ended() + e.result()
		reply.Buttons[0] = e.resultButtons()
	case p.Streak(p.Today) > 0:
		reply.Text += "\n" + StreakLine(p) + " Keep it going!"
	}
	if yesterday := p.Today - 1; day == p.Today && !p.Ended(yesterday) && p.Record[yesterday-1].Solved {
		reply.Text += "\nYesterday's puzzle is open until the day ends, and would mend your streak."
		reply.Buttons[0] = append(reply.Buttons[0], DailyButton("Yesterday's puzzle", yesterday.String()))
	}
	return reply
}

func (e dailyExercise) practiceButtons() []chat.Button {
	buttons := []chat.Button{DailyButton("Today's puzzle")}
	if e.player.Ended(e.day) && e.player.Record[e.day].SharedBy == "" {
		buttons = append(buttons, shareButton(e.day))
	}
	if e.player.OverEverywhere(e.day) && !e.player.IsGame(e.day) { // Giving up shows a game's secret.
		solution := dailyAction("Show a solution", "daily-solution", e.day)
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
	if !e.player.Counts(e.day) || e.player.Ended(e.day) {
		return e.show(), nil
	}
	return d.boards.Show(ctx, req, dailyMode, e.day.String())
}

func (d dailies) form(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	e, err := d.asked(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	if e.player.IsGame(e.day) {
		return chat.Reply{}, errOnlyOnBoard
	}
	return d.typed.Form(req, e.Task, chat.Do("daily-answer", e.day.String()).Privately()), nil
}

func (d dailies) open(ctx context.Context, req *chat.Request, _ store.Game) (task.Task, error) {
	if len(req.Args) != 1 { // Other arguments would name another board, and so give a second game.
		return task.Task{}, errNoDay
	}
	e, err := d.asked(ctx, req)
	return e.Task, err
}

// openPast returns the task of a day that is over everywhere, since only that has hints and a solution.
func (d dailies) openPast(ctx context.Context, req *chat.Request, _ store.Game) (task.Task, error) {
	e, err := d.asked(ctx, req)
	if err == nil && !e.player.OverEverywhere(e.day) {
		err = mistake.New("that puzzle still counts, so it has no hints or solution yet")
	}
	return e.Task, err
}

func (d dailies) solution(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	asked, err := d.openPast(ctx, req, store.Game{})
	if err != nil {
		return chat.Reply{}, err
	}
	return Solution(asked)
}
