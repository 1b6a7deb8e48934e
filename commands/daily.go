package commands

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/daily"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

func dailyCommand(env Env, drafts drafts) chat.Command {
	d := dailies{env.Store, drafts}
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
			{Name: "daily-answer", NewMessage: true, Run: d.answer},
			{Name: "daily-share", NewMessage: true, Public: true, Run: d.share},
		},
	}
}

type dailies struct {
	store  *store.Store
	drafts drafts
}

// A dailyPlayer is a member's record, on the calendar of the server where they act.
type dailyPlayer struct {
	daily.Record
	zone  *time.Location
	today daily.Day
}

func loadDailyPlayer(tx *store.Tx, req *chat.Request) (dailyPlayer, error) {
	settings, err := tx.Settings(req.GuildID)
	if err != nil {
		return dailyPlayer{}, err
	}
	record, err := daily.Load(tx, req.User.ID)
	zone := settings.Location()
	return dailyPlayer{record, zone, daily.On(req.Time, zone)}, err
}

func (d dailies) player(ctx context.Context, req *chat.Request) (dailyPlayer, error) {
	return store.Get(ctx, d.store, func(tx *store.Tx) (dailyPlayer, error) { return loadDailyPlayer(tx, req) })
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

func dailyShowButton(label string, day ...string) chat.Button {
	return chat.Button{Label: label, Call: chat.Do("daily-show", day...).Privately()}
}

// dailyQuestion is a day's puzzle as everyone sees it.
func dailyQuestion(day daily.Day) (chat.Reply, error) {
	e, err := newExercise(day.Spec())
	if err != nil {
		return chat.Reply{}, err
	}
	reply := e.question("The same puzzle for everyone, on honour", dailyAnswerButton("Answer", day))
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
		day = player.today
	}
	reply, err := dailyQuestion(day)
	if err != nil {
		return chat.Reply{}, err
	}
	switch {
	case player.Record[day].Solved:
		reply.Text += "\nYou have solved this one." + player.result(day)
		reply.Buttons[0] = solvedDailyButtons(day)
	case !day.Counts(player.today):
		reply.Text += "\nThat day is over, so this is practice."
	case player.Streak(player.today) > 0:
		reply.Text += "\n" + player.streakLine() + " Keep it going!"
	}
	if yesterday := player.today - 1; day == player.today && !player.Record[yesterday].Solved && player.Record[yesterday-1].Solved {
		reply.Text += "\nYesterday's puzzle is open until the day ends, and would mend your streak."
		reply.Buttons[0] = append(reply.Buttons[0], dailyShowButton("Yesterday's puzzle", yesterday.String()))
	}
	return reply, nil
}

func (d dailies) form(_ context.Context, req *chat.Request) (chat.Reply, error) {
	day, e, err := askedDaily(req)
	if err != nil {
		return chat.Reply{}, err
	}
	return d.drafts.form(req, e, chat.Do("daily-answer", day.String()).Privately()), nil
}

func (d dailies) answer(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	day, e, err := askedDaily(req)
	if err != nil {
		return chat.Reply{}, err
	}
	again := dailyAnswerButton("Try again", day)
	verdict, err := d.drafts.judge(req, e)
	if err != nil {
		return unreadAnswer(err, again)
	}
	var before, player dailyPlayer
	err = d.store.Update(ctx, func(tx *store.Tx) (err error) {
		if before, err = loadDailyPlayer(tx, req); err != nil || !day.Counts(before.today) {
			return err
		}
		if err := tx.CountDailyTry(req.User.ID, day.String(), req.ID, verdict.Accepted); err != nil {
			return err
		}
		player, err = loadDailyPlayer(tx, req)
		return err
	})
	switch {
	case err != nil:
		return chat.Reply{}, err
	case !day.Counts(before.today):
		return d.asPractice(req, e, "that day is over, so this is practice; /daily has today's puzzle")
	case before.Record[day].Solved:
		return d.asPractice(req, e, "you had solved this one already, and that result stands")
	case !verdict.Accepted:
		text := verdictLine("Not yet.", verdict) + footnotes(fmt.Sprintf("that was try %d, and there is no limit", player.Record[day].Tries))
		return chat.Reply{Text: text, Buttons: [][]chat.Button{{again}}}, nil
	}
	buttons := solvedDailyButtons(day)
	if day < player.today && !player.Record[player.today].Solved {
		buttons = append(buttons, dailyShowButton("Today's puzzle"))
	}
	return showing(verdict, chat.Reply{Text: verdictLine("Right!", verdict) + player.result(day), Buttons: [][]chat.Button{buttons}}), nil
}

func (d dailies) asPractice(req *chat.Request, e exercise, why string) (chat.Reply, error) {
	reply, err := practice{d.drafts}.answer(req, e)
	reply.Text += footnotes(why)
	return reply, err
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
		Text:    "**" + chat.Escape(req.User.Name) + "**\n" + player.shareLine(day),
		Buttons: [][]chat.Button{{dailyShowButton("Play it", day.String())}},
	}, nil
}

// result follows the news of a solve with the line to share, and what comes next.
func (p dailyPlayer) result(day daily.Day) string {
	next := (p.today + 1).At(0, p.zone)
	return fmt.Sprintf("\n%s The next puzzle comes %s.\n%s", p.streakLine(), chat.FromNow(next), chat.Block(p.shareLine(day)))
}

func (p dailyPlayer) streakLine() string {
	streak, best := p.Streak(p.today), p.Totals().BestStreak
	line := "Your streak is " + english.Count(streak, "day") + "."
	if best > streak {
		line += " Your longest was " + english.Count(best, "day") + "."
	}
	return line
}

// mostMarks keeps the shared line short.
const mostMarks = 5

// shareLine tells how a solve went, and nothing of the answer.
func (p dailyPlayer) shareLine(day daily.Day) string {
	wrong := p.Record[day].Tries - 1
	marks := strings.Repeat("❌", min(wrong, mostMarks))
	if wrong > mostMarks {
		marks = fmt.Sprintf("❌×%d ", wrong)
	}
	return fmt.Sprintf("Gridbot %s · %s %s✅ · 🔥 %d", day, puzzleTitle(day.Spec().Puzzle), marks, p.StreakTo(day))
}
