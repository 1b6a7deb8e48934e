package play

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
)

const dailyMode = "daily"

// Daily declares /daily.
func Daily(service daily.Service, boards *Boards, typed Typed) chat.Command {
	d := dailies{service, typed}
	boards.Add(Mode{Name: dailyMode, Open: d.open, Check: d.check})
	return chat.Command{
		Name:        "daily",
		Description: "Solve today's puzzle and keep your streak going",
		Examples:    []chat.Example{{}},
		Private:     true,
		Lane:        chat.Play,
		Run:         d.show,
		Actions: []chat.Action{
			{Name: "daily-show", Lane: chat.Play, NewMessage: true, Run: d.show},
			{Name: "daily-form", Run: d.form},
			{Name: "daily-answer", Lane: chat.Play, NewMessage: true, Run: replyOf(d.check)},
			{Name: "daily-share", NewMessage: true, Public: true, Run: d.share},
		},
	}
}

type dailies struct {
	service daily.Service
	typed   Typed
}

func (d dailies) player(ctx context.Context, req *chat.Request) (daily.Player, error) {
	return d.service.Player(ctx, req.User.ID, req.GuildID, req.Time)
}

// askedDaily is the day that a button or a form is about, with its exercise.
func askedDaily(req *chat.Request) (daily.Day, exercise, error) {
	day, ok := daily.Parse(req.Arg(0))
	if !ok {
		return 0, exercise{}, mistake.New("that button names no day; use /daily for today's puzzle")
	}
	e, err := newExercise(day.Spec())
	return day, e, err
}

func dailyAnswerButton(label string, day daily.Day) chat.Button {
	return chat.Button{Label: label, Call: chat.Do("daily-form", day.String()).Privately(), Primary: true}
}

// DailyButton shows the puzzle of a day, or of today if none is given.
func DailyButton(label string, day ...string) chat.Button {
	return chat.Button{Label: label, Call: chat.Do("daily-show", day...).Privately()}
}

// DailyQuestion is a day's puzzle as everyone sees it.
func DailyQuestion(day daily.Day) (chat.Reply, error) {
	e, err := newExercise(day.Spec())
	if err != nil {
		return chat.Reply{}, err
	}
	reply := e.question("The same puzzle for everyone, on honour",
		dailyAnswerButton("Answer", day), dailyMode, day.String())
	reply.Text = "**Daily puzzle** for " + day.Format("Monday 2 January")
	return reply, nil
}

func (d dailies) show(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	player, err := d.player(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	day, named := daily.Parse(req.Arg(0))
	if !named {
		day = player.Today
	}
	reply, err := DailyQuestion(day)
	if err != nil {
		return chat.Reply{}, err
	}
	switch {
	case player.Record[day].Solved:
		reply.Text += "\nYou have solved this one." + dailyResult(player, day)
		reply.Buttons[0] = solvedDailyButtons(day)
	case !day.Counts(player.Today):
		reply.Text += "\nThat day is over, so this is practice."
	case player.Streak(player.Today) > 0:
		reply.Text += "\n" + StreakLine(player) + " Keep it going!"
	}
	if yesterday := player.Today - 1; day == player.Today && !player.Record[yesterday].Solved &&
		player.Record[yesterday-1].Solved {
		reply.Text += "\nYesterday's puzzle is open until the day ends, and would mend your streak."
		reply.Buttons[0] = append(reply.Buttons[0], DailyButton("Yesterday's puzzle", yesterday.String()))
	}
	return reply, nil
}

func (d dailies) form(_ context.Context, req *chat.Request) (chat.Reply, error) {
	day, e, err := askedDaily(req)
	if err != nil {
		return chat.Reply{}, err
	}
	return d.typed.Form(req, e.Task, chat.Do("daily-answer", day.String()).Privately()), nil
}

func (dailies) open(_ context.Context, req *chat.Request, _ store.Game) (task.Task, error) {
	_, e, err := askedDaily(req)
	return e.Task, err
}

func (d dailies) check(ctx context.Context, req *chat.Request, _ store.Game) (Outcome, error) {
	day, e, err := askedDaily(req)
	if err != nil {
		return Outcome{}, err
	}
	again := dailyAnswerButton("Try again", day)
	verdict, err := d.typed.judge(req, e)
	if err != nil {
		return unreadOutcome(err, again)
	}
	player, err := d.service.Count(ctx, daily.Try{
		User: req.User.ID, Server: req.GuildID, Interaction: req.ID, At: req.Time, Day: day, Right: verdict.Accepted,
	})
	switch {
	case errors.Is(err, daily.ErrDayOver), errors.Is(err, daily.ErrSolved):
		return d.asPractice(req, e, err.Error())
	case err != nil:
		return Outcome{}, err
	case !verdict.Accepted:
		text := verdictLine("Not yet.", verdict) +
			ui.Footnotes(fmt.Sprintf("that was try %d, and there is no limit", player.Record[day].Tries))
		return Outcome{Reply: chat.Reply{Text: text, Buttons: [][]chat.Button{{again}}}}, nil
	}
	buttons := solvedDailyButtons(day)
	if day < player.Today && !player.Record[player.Today].Solved {
		buttons = append(buttons, DailyButton("Today's puzzle"))
	}
	reply := chat.Reply{
		Text: verdictLine("Right!", verdict) + dailyResult(player, day), Buttons: [][]chat.Button{buttons},
	}
	return Outcome{showing(verdict, reply), true}, nil
}

func (d dailies) asPractice(req *chat.Request, e exercise, why string) (Outcome, error) {
	outcome, err := practice{d.typed}.answer(req, e)
	outcome.Text += ui.Footnotes(why)
	return outcome, err
}

func solvedDailyButtons(day daily.Day) []chat.Button {
	share := chat.Button{Label: "Share", Call: chat.Do("daily-share", day.String()), Primary: true}
	return append([]chat.Button{share}, onwardButtons(day.Spec())...)
}

func (d dailies) share(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	player, err := d.player(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	day, _ := daily.Parse(req.Arg(0))
	if !player.Record[day].Solved {
		return chat.Reply{}, mistake.New("solve that day's puzzle first, and then share it")
	}
	return chat.Reply{
		Text:    "**" + chat.Escape(req.User.Name) + "**\n" + shareLine(player, day),
		Buttons: [][]chat.Button{{DailyButton("Play it", day.String())}},
	}, nil
}

// dailyResult follows the news of a solve with the line to share, and what comes next.
func dailyResult(p daily.Player, day daily.Day) string {
	next := (p.Today + 1).At(0, p.Zone)
	return fmt.Sprintf("\n%s The next puzzle comes %s.\n%s",
		StreakLine(p), chat.FromNow(next), chat.Block(shareLine(p, day)))
}

// StreakLine tells a player's streak.
func StreakLine(p daily.Player) string {
	streak, best := p.Streak(p.Today), p.Totals().BestStreak
	line := "Your streak is " + english.Count(streak, "day") + "."
	if best > streak {
		line += " Your longest was " + english.Count(best, "day") + "."
	}
	return line
}

// mostMarks keeps the shared line short.
const mostMarks = 5

// shareLine tells how a solve went, and nothing of the answer.
func shareLine(p daily.Player, day daily.Day) string {
	wrong := p.Record[day].Tries - 1
	marks := strings.Repeat("❌", min(wrong, mostMarks))
	if wrong > mostMarks {
		marks = fmt.Sprintf("❌×%d ", wrong)
	}
	return fmt.Sprintf("Gridbot %s · %s %s✅ · 🔥 %d", day, puzzle.Title(day.Spec().Puzzle), marks, p.StreakTo(day))
}
