package play

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/gridbot/gridbot/commands/internal/leaderboard"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/mastermind"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
)

func (d dailies) check(ctx context.Context, req *chat.Request, stored store.Game) (Outcome, error) {
	e, err := d.asked(ctx, req)
	if err != nil {
		return Outcome{}, err
	}
	if e.player.IsGame(e.day) {
		return d.endGame(ctx, e, stored)
	}
	again := dailyAction("Try again", "daily-form", e.day)
	verdict, err := d.typed.judge(req, e.exercise)
	if err != nil {
		return unreadOutcome(err, again)
	}
	if e.player, err = d.service.Count(ctx, e.player, e.day, verdict.Accepted); err != nil {
		return Outcome{}, err
	}
	if verdict.Accepted {
		return Outcome{showing(verdict, e.ending(verdictLine("Right!", verdict))), true}, nil
	}
	reply := chat.Reply{Text: verdictLine("Not yet.", verdict) + e.note(), Buttons: [][]chat.Button{{again}}}
	if !e.player.Counts(e.day) {
		reply.Buttons[0] = append(reply.Buttons[0], e.practiceButtons()...)
	}
	if e.player.OverEverywhere(e.day) { // The picture may give the answer away.
		reply = showing(verdict, reply)
	}
	return Outcome{Reply: reply}, nil
}

// endGame takes the guesses from the stored board, on which none can be taken back, and never from a form.
func (d dailies) endGame(ctx context.Context, e dailyExercise, stored store.Game) (_ Outcome, err error) {
	game := task.Resume(e.Board, stored.Steps).Board.(*mastermind.GameBoard)
	if !game.Over() {
		return Outcome{}, errOnlyOnBoard
	}
	if e.player, err = d.service.CountGame(ctx, e.player, e.day, game); err != nil {
		return Outcome{}, err
	}
	text := fmt.Sprintf("**Not this time.** The secret was **%s**.", game.Secret)
	if game.Won() {
		text = "**Right!** You broke the code in " + english.Count(len(game.Guesses), "guess") + "."
	}
	reply := e.ending(text)
	reply.Files = []chat.File{ui.PictureFile("answer.png", game.View(false).Picture)}
	return Outcome{reply, true}, nil
}

// ending follows the news of a solve, or of a lost game, with what it means for the player.
func (e dailyExercise) ending(news string) chat.Reply {
	if !e.player.Counts(e.day) {
		return chat.Reply{Text: news + e.note(), Buttons: [][]chat.Button{{DailyButton("Today's puzzle")}}}
	}
	return chat.Reply{Text: news + e.result() + e.note(), Buttons: [][]chat.Button{e.resultButtons()}}
}

// note says how the answer that was just given has counted.
func (e dailyExercise) note() string {
	p, play := e.player, e.player.Record[e.day]
	switch {
	case !p.Counts(e.day):
		return ui.Footnotes("that day is over, so this is practice; /daily has today's puzzle")
	case !p.Ended(e.day):
		return ui.Footnotes(fmt.Sprintf("that was try %d, and there is no limit", play.Tries))
	case e.endedBefore:
		return ui.Footnotes("you had finished this one already, and that result stands")
	case !play.Solved || p.Server == "":
		return ""
	case !p.Ranks(e.day):
		return ui.Footnotes("this one counts for your streak, but not in the server")
	}
	return ui.Footnotes("that is " + english.Count(p.Points(e.day, play.Tries), "point") +
		" in this server; /me hide keeps your name out of its post and leaderboard")
}

func (e dailyExercise) ended() string {
	if e.player.Record[e.day].Solved {
		return "You have solved this one."
	}
	return "You have played this one."
}

// result gives the streak, what comes next, and the line to share.
func (e dailyExercise) result() string {
	p := e.player
	next := (p.Today + 1).At(0, p.Zone)
	return fmt.Sprintf("\n%s The next puzzle comes %s.\n%s",
		StreakLine(p), chat.FromNow(next), chat.Block(shareLine(p, e.day)))
}

func (e dailyExercise) resultButtons() (buttons []chat.Button) {
	p := e.player
	if p.Record[e.day].SharedBy == "" {
		buttons = append(buttons, shareButton(e.day))
	}
	if p.Server != "" {
		buttons = append(buttons, leaderboard.Button("Leaderboard", dailyRanking, ""))
	}
	switch {
	case e.day < p.Today && !p.Ended(p.Today):
		return append(buttons, DailyButton("Today's puzzle"))
	case p.IsGame(e.day):
		return append(buttons, chat.Button{Label: "Another", Call: chat.Do("mastermind-new").Privately()})
	}
	return append(buttons, onwardButtons(e.spec)...)
}

func shareButton(day daily.Day) chat.Button {
	return chat.Button{Label: "Share", Call: chat.Do("daily-share", day.String()), Primary: true}
}

func (d dailies) share(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	player, err := DailyPlayer(ctx, d.service, req)
	if err != nil {
		return chat.Reply{}, err
	}
	day, _ := daily.Parse(req.Arg(0))
	first, err := d.service.Share(ctx, player, day)
	if err != nil {
		return chat.Reply{}, err
	}
	line := shareLine(player, day)
	if !first {
		return chat.Reply{Text: "You have shared this one. To copy it:\n" + chat.Block(line), Private: true}, nil
	}
	return chat.Reply{
		Text:    "**" + chat.Escape(req.User.Name) + "**\n" + line,
		Buttons: [][]chat.Button{{DailyButton("Play it", day.String())}},
	}, nil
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

// shareLine tells how a play went, and nothing of the answer.
func shareLine(p daily.Player, day daily.Day) string {
	parts := []string{"Gridbot " + day.String(), puzzle.Title(p.Spec(day).Puzzle)}
	if took, known := p.Time(day); known {
		parts = append(parts, stopwatch(took))
	}
	if play := p.Record[day]; play.Solved && play.Tries > 1 {
		parts = append(parts, tries(p.Calendar, day, play.Tries))
	}
	if streak := p.StreakTo(day); streak > 0 {
		parts = append(parts, fmt.Sprint("🔥 ", streak))
	}
	return strings.Join(parts, " · ") + "\n" + p.Picture(day)
}

func tries(calendar daily.Calendar, day daily.Day, count int) string {
	if calendar.IsGame(day) {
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
