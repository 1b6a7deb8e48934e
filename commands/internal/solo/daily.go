package solo

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/leaderboard"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle"
)

// Daily declares /daily.
func Daily(service daily.Service, b *boards.Boards) chat.Command {
	d := dailies{service, b}
	b.Add(daily.Current, boards.View{Verdict: dailyVerdict})
	b.Add(daily.Past, boards.View{Verdict: dailyVerdict})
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
	return d.question(ctx, s)
}

// question shows the puzzle of a turn, and how the player stands with it.
func (d dailies) question(ctx context.Context, s play.State) (chat.Reply, error) {
	turn := s.Turn.(*daily.Turn)
	if turn.IsProblem() {
		whole, err := d.service.WithFiles(ctx, turn.Puzzle)
		return withStanding(turn, problemQuestion(whole)), err
	}
	s.Ref = turn.Board()
	reply := question(s, turn.Spec, dailyAction("Answer", "daily-form", turn.Day))
	reply.Card.Footer = "Each server has its own daily puzzle, played on honour"
	if turn.IsGame() {
		reply.Buttons[0] = []chat.Button{boards.OpenButton(s.Ref), boards.RuleButton(s.Ref)}
	}
	return withStanding(turn, reply), nil
}

func withStanding(turn *daily.Turn, reply chat.Reply) chat.Reply {
	p := turn.Play
	reply.Text = "**Daily puzzle** for " + p.Day.Format("Monday 2 January")
	if p.Day.Format("2006") != p.Today.Format("2006") {
		reply.Text += p.Day.Format(" 2006")
	}
	if turn.Early {
		reply.Text += "\nToday's problem is not out until its post, so this is yesterday's puzzle."
	}
	switch {
	case !p.Counts():
		reply.Text += "\nThat day is over, so this is practice."
		if !p.Closed() {
			reply.Text += helpToCome(p) + chat.FromNow(p.ClosesAt()) + "."
		}
		reply.Buttons = append(reply.Buttons, pastButtons(p))
	case p.Progress.Solved:
		return finished(p, reply, "\nYou have solved this one.")
	case p.Progress.Finished():
		return finished(p, reply, "\nYou have played this one.")
	case p.Progress.Setter:
		reply.Text += "\nYou know this problem's answer, so you are not ranked on it. Your streak is safe."
	case p.CurrentStreak() > 0:
		reply.Text += "\n" + StreakLine(p.Player) + " Keep it going!"
	}
	return offerRepair(p, reply)
}

func helpToCome(p daily.Play) string {
	if p.IsProblem() {
		return " You can see the solution "
	}
	return " Hints and a solution come "
}

// offersRepair reports whether to point out yesterday's puzzle, which would repair the player's streak.
func offersRepair(p daily.Play) bool { return p.Day >= p.Today && p.CanRepairStreak() }

func offerRepair(p daily.Play, reply chat.Reply) chat.Reply {
	if offersRepair(p) {
		reply.Text += "\nYesterday's puzzle is open until the day ends, and would repair your streak."
		reply.Buttons[0] = append(reply.Buttons[0], DailyButton("Yesterday's puzzle", (p.Today-1).String()))
	}
	return reply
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

// play goes straight to the board, unless there is more to say.
func (d dailies) play(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	s, err := d.boards.Open(ctx, boards.Actor(req), calledDay(req))
	if err != nil {
		return chat.Reply{}, err
	}
	if turn := s.Turn.(*daily.Turn); turn.IsProblem() || !turn.Counts() || turn.FinishedBefore ||
		offersRepair(turn.Play) {
		return d.question(ctx, s)
	}
	return d.boards.Start(ctx, req, s.Ref)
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
		reply = finished(turn.Play, reply, "")
	default:
		reply.Buttons = [][]chat.Button{{DailyButton("Today's puzzle")}}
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
func finished(p daily.Play, reply chat.Reply, news string) chat.Reply {
	reply.Text += fmt.Sprintf("%s\n%s The next puzzle comes %s.\n%s",
		news, StreakLine(p.Player), chat.FromNow(p.Next()), chat.Block(shareLine(p)))
	reply.Buttons = [][]chat.Button{resultButtons(p)}
	return offerRepair(p, reply)
}

func resultButtons(p daily.Play) (buttons []chat.Button) {
	if p.Progress.SharedBy == "" {
		buttons = append(buttons, shareButton(p.Day))
	}
	if p.Server != "" {
		buttons = append(buttons, leaderboard.Button("Leaderboard", dailyRanking, ""))
	}
	switch {
	case p.Day < p.Today && !p.Calendar[p.Today].Finished():
		return append(buttons, DailyButton("Today's puzzle"))
	case p.IsProblem():
		return buttons
	case p.IsGame():
		return append(buttons, chat.Button{Label: "Another", Call: chat.Do("mastermind-new").Privately()})
	}
	return append(buttons, moreButtons(p.Spec)...)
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
		Text:    "**" + chat.Escape(req.User.Name) + "**\n" + line,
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
		parts = append(parts, stopwatch(took))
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

// stopwatch writes a time as 3:07 or 1:03:07.
func stopwatch(d time.Duration) string {
	seconds := int(d.Seconds())
	if d < time.Hour {
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
}
