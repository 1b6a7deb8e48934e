package solo

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/leaderboard"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// Daily declares /daily.
func Daily(service daily.Service, b *boards.Boards) chat.Command {
	d := dailies{service, b}
	view := boards.View{More: dailyButtons, Stake: dailyStake, Verdict: dailyVerdict}
	b.Add(daily.Current, view)
	b.Add(daily.Past, view)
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
			{Name: "daily-play", Lane: chat.Play, NewMessage: true, Run: d.show},
			{Name: "daily-form", Run: d.form},
			{Name: "daily-answer", Lane: chat.Play, NewMessage: true, Run: d.answer},
			{Name: "daily-solution", Lane: chat.Play, NewMessage: true, Run: d.solution},
			{Name: "daily-share", NewMessage: true, Public: true, Run: d.share},
		},
	}
}

// ownProblem stands for a problem's title where that may not be shown.
const ownProblem = "This server's problem"

type dailies struct {
	service daily.Service
	boards  *boards.Boards
}

// DailyButton shows the puzzle of a day, or of today if none is given.
func DailyButton(label string, day ...string) chat.Button {
	return chat.Button{Label: label, Call: chat.Do("daily-show", day...).Privately()}
}

func dailyAction(label, action string, day daily.Day) chat.Button {
	return chat.Button{Label: label, Call: chat.Do(action, day.String()).Privately(), Primary: true}
}

// calledDay names the puzzle of a button's day, or today's.
func calledDay(req *chat.Request) play.Ref { return play.NewRef(daily.Current, req.Arg(0)) }

func (d dailies) suggestDates(ctx context.Context, req *chat.Request, typed string) (choices []chat.Choice) {
	p, err := d.service.Player(ctx, boards.Actor(req))
	if err != nil {
		return nil
	}
	first := p.Today - 365
	titles, err := d.service.Titles(ctx, p, first)
	for day := p.Today; err == nil && day >= first && len(choices) < chat.MaxChoices; day-- {
		label := day.Format("Monday 2 January") + " · " + cmp.Or(titles[day], ownProblem)
		if p.Calendar[day].Solved {
			label += " ✅"
		}
		if strings.Contains(strings.ToLower(label+" "+day.String()), strings.ToLower(strings.TrimSpace(typed))) {
			choices = append(choices, chat.Choice{Label: label, Value: day.String()})
		}
	}
	return choices
}

func (d dailies) show(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	ref := calledDay(req)
	if req.Has("date") {
		player, err := d.service.Player(ctx, boards.Actor(req))
		if err != nil {
			return chat.Reply{}, err
		}
		day, err := daily.Read(req.Text("date"), player.Today)
		if err != nil {
			return chat.Reply{}, err
		}
		ref = play.NewRef(daily.Current, day.String())
	}
	s, err := d.boards.Open(ctx, boards.Actor(req), ref)
	if err != nil {
		return chat.Reply{}, err
	}
	turn := s.Turn.(*daily.Turn)
	if s.Task.Board == nil || turn.FinishedBefore {
		return d.question(ctx, s)
	}
	reply, err := d.boards.Start(ctx, req, turn.Board())
	reply.Text = standing(turn, s.Task) + repairLine(turn.Play) + "\n" + reply.Text
	return reply, err
}

// question shows a puzzle that has no board or is finished, and how the player stands with it.
func (d dailies) question(ctx context.Context, s play.State) (reply chat.Reply, err error) {
	turn := s.Turn.(*daily.Turn)
	if turn.IsProblem() {
		whole, err := d.service.WithFiles(ctx, turn.Puzzle)
		if err != nil {
			return reply, err
		}
		reply = ShowProblem(whole.Problem)
	} else {
		reply = question(s.Task, turn.Spec)
	}
	reply.Text = standing(turn, s.Task)
	if turn.Counts() && turn.Progress.Finished() {
		return finished(turn.Play, reply), nil
	}
	reply.Text += repairLine(turn.Play)
	reply.Buttons = [][]chat.Button{dailyButtons(s)}
	if s.Task.Board != nil {
		reply.Buttons = slices.Insert(reply.Buttons, 0, []chat.Button{boards.OpenButton(turn.Board())})
	} else {
		reply.Buttons[0][0].Primary = true
	}
	return reply, nil
}

// standing names a turn's puzzle, and says what it counts for.
func standing(turn *daily.Turn, asked task.Task) string {
	p := turn.Play
	text := "**Daily puzzle** for " + p.Day.Format("Monday 2 January")
	if p.Day.Format("2006") != p.Today.Format("2006") {
		text += p.Day.Format(" 2006")
	}
	if !p.IsProblem() {
		text += " · " + asked.Title
	}
	if turn.Early {
		text += "\nToday's problem is not out until its post, so this is yesterday's puzzle."
	}
	switch {
	case !p.Counts():
		text += "\nThat day is over, so this is practice."
		if !p.Closed() {
			text += helpToCome(p) + chat.FromNow(p.ClosesAt()) + "."
		}
	case p.Progress.Solved:
		text += "\nYou have solved this one."
	case p.Progress.Finished():
		text += "\nYou have played this one."
	case p.Progress.Setter:
		text += "\nYou know this problem's answer, so you are not ranked on it. Your streak is safe."
	case p.CurrentStreak() > 0:
		text += "\n" + StreakLine(p.Player) + " Keep it going!"
	}
	return text
}

// dailyButtons are what a puzzle offers beside its board.
func dailyButtons(s play.State) (buttons []chat.Button) {
	p := s.Turn.(*daily.Turn).Play
	if !p.IsGame() {
		buttons = []chat.Button{{Label: "Answer", Call: chat.Do("daily-form", p.Day.String()).Privately()}}
	}
	if !p.IsGame() && !p.IsProblem() {
		buttons = append(buttons, boards.InputButton(p.Board()))
	}
	if !p.Counts() {
		return append(buttons, pastButtons(p)...)
	}
	return append(buttons, repairButton(p)...)
}

// dailyStake says what giving up a day's game costs.
func dailyStake(s play.State) string {
	p := s.Turn.(*daily.Turn).Play
	streak := p.StreakTo(p.Day - 1)
	switch {
	case !p.Counts():
		return "This is practice, so it only ends the game."
	case streak == 0 || p.Calendar[p.Day].Solved || p.Calendar[p.Day].Setter:
		return "The game counts as lost, and you cannot play it again."
	}
	return "The game counts as lost, which breaks your streak of **" + english.Count(streak, "day") + "**."
}

func helpToCome(p daily.Play) string {
	if p.IsProblem() {
		return " You can see the solution "
	}
	return " Hints and a solution come "
}

// offersRepair reports whether to point out yesterday's puzzle, which would repair the player's streak.
func offersRepair(p daily.Play) bool { return p.Day >= p.Today && p.CanRepairStreak() }

func repairLine(p daily.Play) string {
	if !offersRepair(p) {
		return ""
	}
	return "\nYesterday's puzzle is open until the day ends, and would repair your streak: " +
		"`/daily date:yesterday`."
}

func repairButton(p daily.Play) []chat.Button {
	if !offersRepair(p) {
		return nil
	}
	return []chat.Button{DailyButton("Yesterday's puzzle", (p.Today - 1).String())}
}

// pastButtons go with a puzzle that no longer counts.
func pastButtons(p daily.Play) []chat.Button {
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

func (d dailies) form(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	return d.boards.Form(ctx, req, calledDay(req), chat.Do("daily-answer", req.Args...).Privately())
}

func (d dailies) answer(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	s, err := d.boards.Answer(ctx, req, calledDay(req))
	if err != nil {
		return chat.Reply{}, err
	}
	return dailyVerdict(ctx, req, s)
}

func (d dailies) solution(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	s, err := d.boards.Open(ctx, boards.Actor(req), play.NewRef(daily.Past, req.Arg(0)))
	if err != nil {
		return chat.Reply{}, err
	}
	if turn := s.Turn.(*daily.Turn); turn.IsProblem() {
		return chat.Reply{Card: &chat.Card{Title: turn.Problem.Title, Text: workedSolution(turn.Problem)}}, nil
	}
	return boards.Solution(s.Task)
}

func dailyVerdict(_ context.Context, _ *chat.Request, s play.State) (chat.Reply, error) {
	turn, verdict := s.Turn.(*daily.Turn), s.Result.Verdict
	reply, note := chat.Reply{Text: dailyNews(s, turn.IsGame())}, countedNote(turn)
	if verdict.Accepted && !turn.FinishedBefore {
		if took, onClock := turn.Time(); onClock {
			s.Took = took
		}
		reply.Text += boards.Effort(s)
	}
	if s.Result.Repeated {
		note = ui.Footnotes("you had sent that answer already, so it cost nothing")
	}
	switch {
	case !s.Result.Done:
		reply.Buttons = [][]chat.Button{{dailyAction("Try again", "daily-form", turn.Day)}}
		if !turn.Counts() {
			reply.Buttons[0] = append(reply.Buttons[0], pastButtons(turn.Play)...)
		}
	case turn.Counts():
		reply = finished(turn.Play, reply)
	default:
		reply.Buttons = [][]chat.Button{{DailyButton("Today's puzzle")}, practiceNext(turn.Puzzle)}
	}
	reply.Text += note
	return boards.WithPicture(verdict, reply), nil
}

func dailyNews(s play.State, isGame bool) string {
	switch verdict := s.Result.Verdict; {
	case !isGame && verdict.Accepted:
		return verdictLine("Right!", verdict)
	case !isGame && s.Result.Done:
		return verdictLine("Not this time.", verdict)
	case !isGame:
		return verdictLine("Not yet.", verdict)
	case verdict.Accepted:
		return "**Right!** You broke the code in " + english.Count(verdict.Score, "guess") + "."
	case verdict.Picture == nil:
		return "**Not this time.** The secret stays hidden while others can score with it."
	}
	return "**Not this time.** The secret was **" + s.Task.Solution + "**."
}

// countedNote says how the answer that was just given has counted.
func countedNote(p *daily.Turn) string {
	switch {
	case !p.Counts():
		return ui.Footnotes("that day is over, so this is practice; /daily has today's puzzle")
	case !p.Progress.Finished() && p.IsProblem():
		return ui.Footnotes(fmt.Sprintf("that was try %d of %d", p.Progress.Tries, daily.MostTries))
	case !p.Progress.Finished():
		return ui.Footnotes(fmt.Sprintf("that was try %d, and there is no limit", p.Progress.Tries))
	case p.FinishedBefore:
		return ui.Footnotes("you had finished this one already, and that result stands")
	case !p.Progress.Solved && p.IsProblem():
		return ui.Footnotes("that was your last try")
	case !p.Progress.Solved || p.Server == "":
		return ""
	case p.RecentlyForgotten():
		return ui.Footnotes("this one counts for your streak, but for two days after /me forget nothing is ranked")
	case !p.Ranks():
		return ui.Footnotes("this one counts for your streak, but not in the server")
	}
	return ui.Footnotes(fmt.Sprintf("that is %s in this server for %s; "+
		"/me hide keeps your name out of its post and leaderboard",
		english.Count(p.Points(p.Progress.Tries), "point"), p.Day.Format("January")))
}

// finished adds to a reply the streak, when the next puzzle comes, the line to share and the buttons of a result.
func finished(p daily.Play, reply chat.Reply) chat.Reply {
	reply.Text += fmt.Sprintf("\n%s The next puzzle comes %s.\n%s%s",
		StreakLine(p.Player), chat.FromNow(p.Next()), chat.Block(shareLine(p)), repairLine(p))
	var buttons []chat.Button
	if p.Progress.SharedBy == "" {
		buttons = append(buttons, shareButton(p.Day))
	}
	if p.Server != "" {
		buttons = append(buttons, leaderboard.Button("Leaderboard", dailyRanking, ""))
	}
	next := practiceNext(p.Puzzle)
	if p.Day < p.Today && !p.Calendar[p.Today].Finished() {
		next = []chat.Button{DailyButton("Today's puzzle")}
	}
	reply.Buttons = [][]chat.Button{append(buttons, repairButton(p)...), next}
	return reply
}

// practiceNext offers more of a puzzle's sort.
func practiceNext(p daily.Puzzle) []chat.Button {
	switch {
	case p.IsProblem():
		return nil
	case p.IsGame():
		return []chat.Button{{Label: "Another", Call: chat.Do("mastermind-new").Privately()}}
	}
	return nextButtons(p.Spec)
}

func shareButton(day daily.Day) chat.Button {
	return chat.Button{Label: "Share", Call: chat.Do("daily-share", day.String()), Primary: true}
}

func (d dailies) share(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	p, first, err := d.service.Share(ctx, boards.Actor(req), req.Arg(0))
	if err != nil {
		return chat.Reply{}, err
	}
	line := shareLine(p)
	if !first {
		return chat.Reply{Text: "You have shared this one. To copy it:\n" + chat.Block(line), Private: true}, nil
	}
	return chat.Reply{
		Text:    chat.Bold(req.User.Name) + "\n" + line,
		Buttons: [][]chat.Button{{DailyButton("Play it", p.Day.String())}},
	}, nil
}

// StreakLine gives a player's streak.
func StreakLine(p daily.Player) string {
	streak, best := p.CurrentStreak(), p.Totals().BestStreak
	line := "Your streak is " + english.Count(streak, "day") + "."
	if best > streak {
		line += " Your longest was " + english.Count(best, "day") + "."
	}
	return line
}

// shareLine says how a play went, without giving the answer away.
func shareLine(p daily.Play) string {
	parts := []string{"Gridbot " + p.Day.String(), cmp.Or(puzzle.Title(p.Spec.Puzzle), ownProblem)}
	if took, known := p.Time(); known {
		parts = append(parts, english.Stopwatch(took))
	}
	if p.Progress.Solved && p.Progress.Tries > 1 {
		parts = append(parts, tries(p.Puzzle, p.Progress.Tries))
	}
	if streak := p.StreakTo(p.Day); streak > 0 {
		parts = append(parts, fmt.Sprint("🔥 ", streak))
	}
	if p.RecentlyForgotten() || p.Progress.Setter {
		parts = append(parts, "unranked")
	}
	return strings.Join(parts, " · ") + "\n" + p.Picture()
}

func tries(played daily.Puzzle, count int) string {
	if played.IsGame() {
		return english.Count(count, "guess")
	}
	return english.Count(count, "try")
}
