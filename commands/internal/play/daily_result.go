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

// check judges a typed answer, or that of a stored board.
func (d dailies) check(ctx context.Context, req *chat.Request, stored store.Game) (Outcome, error) {
	asked := d.asked
	if stored.ID != "" {
		asked = d.askedOnBoard
	}
	e, err := asked(ctx, req)
	if err != nil {
		return Outcome{}, err
	}
	if e.play.IsGame() {
		return d.endGame(ctx, e, stored)
	}
	again := dailyAction("Try again", "daily-form", e.play.Day)
	verdict, err := d.typed.judge(req, e.exercise)
	if err != nil {
		return Outcome{}, err
	}
	var repeated bool
	if e.play, repeated, err = d.service.Count(ctx, e.play, verdict.Read, verdict.Accepted); err != nil {
		return Outcome{}, err
	}
	if verdict.Accepted {
		return Outcome{showing(verdict, e.ending(verdictLine("Right!", verdict))), true}, nil
	}
	note := e.note()
	if repeated {
		note = ui.Footnotes("you had sent that answer already, so it cost nothing")
	}
	reply := chat.Reply{Text: verdictLine("Not yet.", verdict) + note, Buttons: [][]chat.Button{{again}}}
	if !e.play.Counts() {
		reply.Buttons[0] = append(reply.Buttons[0], e.practiceButtons()...)
	}
	if e.play.Closed() { // The picture may give the answer away.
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
	if e.play, err = d.service.CountGame(ctx, e.play, game); err != nil {
		return Outcome{}, err
	}
	text := fmt.Sprintf("**Not this time.** The secret was **%s**.", game.Secret)
	switch {
	case game.Won():
		text = "**Right!** You broke the code in " + english.Count(len(game.Guesses), "guess") + "."
	case e.play.OthersMayRank(): // The picture shows the secret too.
		text = "**Not this time.** The secret stays hidden while others can score with it."
		return Outcome{e.ending(text), true}, nil
	}
	reply := e.ending(text)
	reply.Files = []chat.File{ui.PictureFile("answer.png", game.View(false).Picture)}
	return Outcome{reply, true}, nil
}

// ending follows the news of a solve, or of a lost game, with what it means for the player.
func (e dailyExercise) ending(news string) chat.Reply {
	if !e.play.Counts() {
		return chat.Reply{Text: news + e.note(), Buttons: [][]chat.Button{{DailyButton("Today's puzzle")}}}
	}
	reply := e.offerToMend(chat.Reply{Text: news + e.result(), Buttons: [][]chat.Button{e.resultButtons()}})
	reply.Text += e.note()
	return reply
}

// note says how the answer that was just given has counted.
func (e dailyExercise) note() string {
	p := e.play
	switch {
	case !p.Counts():
		return ui.Footnotes("that day is over, so this is practice; /daily has today's puzzle")
	case !p.Progress.Finished():
		return ui.Footnotes(fmt.Sprintf("that was try %d, and there is no limit", p.Progress.Tries))
	case e.finishedBefore:
		return ui.Footnotes("you had finished this one already, and that result stands")
	case !p.Progress.Solved || p.Server == "":
		return ""
	case p.LatelyForgotten():
		return ui.Footnotes("this one counts for your streak, but for two days after /me forget nothing is ranked")
	case !p.Ranks():
		return ui.Footnotes("this one counts for your streak, but not in the server")
	}
	return ui.Footnotes(fmt.Sprintf("that is %s in this server for %s; "+
		"/me hide keeps your name out of its post and leaderboard",
		english.Count(p.Points(p.Progress.Tries), "point"), p.Day.Format("January")))
}

func (e dailyExercise) ended() string {
	if e.play.Progress.Solved {
		return "You have solved this one."
	}
	return "You have played this one."
}

// result gives the streak, what comes next, and the line to share.
func (e dailyExercise) result() string {
	p := e.play
	next := (p.Today + 1).At(0, p.Zone)
	return fmt.Sprintf("\n%s The next puzzle comes %s.\n%s",
		StreakLine(p.Player), chat.FromNow(next), chat.Block(shareLine(p)))
}

func (e dailyExercise) resultButtons() (buttons []chat.Button) {
	p := e.play
	if p.Progress.SharedBy == "" {
		buttons = append(buttons, shareButton(p.Day))
	}
	if p.Server != "" {
		buttons = append(buttons, leaderboard.Button("Leaderboard", dailyRanking, ""))
	}
	switch {
	case p.Day < p.Today && !p.Record[p.Today].Finished():
		return append(buttons, DailyButton("Today's puzzle"))
	case p.IsGame():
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
	day, err := askedDay(req, player.Today)
	if err != nil {
		return chat.Reply{}, err
	}
	play, first, err := d.service.Share(ctx, player, day)
	if err != nil {
		return chat.Reply{}, err
	}
	line := shareLine(play)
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
func shareLine(p daily.Play) string {
	parts := []string{"Gridbot " + p.Day.String(), puzzle.Title(p.Spec.Puzzle)}
	if took, known := p.Time(); known {
		parts = append(parts, stopwatch(took))
	}
	if p.Progress.Solved && p.Progress.Tries > 1 {
		parts = append(parts, tries(p.Puzzle, p.Progress.Tries))
	}
	if streak := p.StreakTo(p.Day); streak > 0 {
		parts = append(parts, fmt.Sprint("🔥 ", streak))
	}
	if p.LatelyForgotten() {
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
