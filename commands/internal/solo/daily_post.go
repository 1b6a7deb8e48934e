package solo

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/gridbot/gridbot/commands/internal/leaderboard"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/render"
)

const (
	dailyRanking = "daily"
	// longestPostedSolution is the most that a post spells out, beside the picture.
	longestPostedSolution = 100
)

// DailyTemplate words a server's posts.
func DailyTemplate() daily.Template {
	return daily.Template{Post: dailyPost, Recap: dailyRecap, Card: dailyCard}
}

// dailyPost gives yesterday's solution as a spoiler, since that puzzle can still repair a streak.
// It shows only the top of today's, so that nobody can solve that before their clock starts.
func dailyPost(today daily.Puzzle, yesterday *daily.Puzzle) (chat.Reply, error) {
	asked, err := today.Task()
	if err != nil {
		return chat.Reply{}, err
	}
	reply := chat.Reply{
		Files: []chat.File{ui.PictureFile("today.png", render.Teaser(asked.Picture(), "Press Play to see it all"))},
		Buttons: [][]chat.Button{
			{dailyAction("Play", "daily-play", today.Day), leaderboard.Button("Leaderboard", dailyRanking, "")},
		},
	}
	if yesterday == nil {
		return reply, nil
	}
	solved, err := yesterday.Task()
	if err != nil {
		return chat.Reply{}, err
	}
	reply.Text = "**Yesterday's solution**"
	solution := strings.ReplaceAll(strings.TrimSpace(solved.Solution), "\n", " / ")
	if len(solution) <= longestPostedSolution {
		reply.Text += " ||" + chat.Code(solution) + "||"
	}
	if yesterday.IsGame() {
		return reply, nil
	}
	verdict, err := solved.Judge([]byte(solved.Solution))
	if err != nil {
		return chat.Reply{}, err
	}
	// Discord covers a file whose name starts so.
	reply.Files = append(reply.Files, ui.PictureFile("SPOILER_yesterday.png", verdict.Picture()))
	return reply, nil
}

func dailyRecap(yesterday daily.Puzzle, recap daily.Recap) string {
	if recap.Solved == 0 {
		return ""
	}
	heading, best := "", recap.Best
	if yesterday.Shared() { // The post has no solution to head it.
		heading = "**Yesterday's puzzle**"
	}
	return fmt.Sprintf("%s\n%s\n👑 **%s**, in %s and %s\n🔥 This server's streak is %s.",
		heading, tallyLine(recap.DailyTally),
		cmp.Or(chat.Escape(best.Name), "Someone"), stopwatch(time.Duration(best.Millis)*time.Millisecond),
		tries(yesterday, best.Tries), english.Count(recap.Streak, "day"))
}

func dailyCard(today daily.Puzzle, tally store.DailyTally) *chat.Card {
	return &chat.Card{
		Title:  "Daily puzzle for " + today.Day.Format("Monday 2 January"),
		Text:   "**" + puzzle.Title(today.Spec.Puzzle) + "**\n" + tallyLine(tally),
		Footer: "Play starts your clock",
	}
}

func tallyLine(tally store.DailyTally) string {
	switch tally.Solved {
	case 0:
		return "Nobody here has solved it yet."
	case 1:
		return "Solved by 1 member, in " + stopwatch(tally.Median) + "."
	}
	return "Solved by " + english.Count(tally.Solved, "member") + ", in a median of " + stopwatch(tally.Median) + "."
}

// DailyRanking ranks a server's members by their daily puzzles.
func DailyRanking(service daily.Service) leaderboard.Source {
	rank := func(ctx context.Context, req *chat.Request) (leaderboard.Ranking, error) {
		standings, err := service.Standings(ctx, req.GuildID)
		rows := make([]leaderboard.Row, len(standings))
		for i, s := range standings {
			rows[i] = leaderboard.Row{
				Rank: s.Rank, Member: s.User, Name: s.Name, Score: s.Points,
				Figures: []string{strconv.Itoa(s.Solved), stopwatch(s.Average())},
			}
		}
		return leaderboard.Ranking{
			Title: "The daily puzzle", Detail: "Points won in this server this month",
			Headings: []string{"Pts", "Days", "Time"}, Rows: rows,
			Key: fmt.Sprintf("a day gives %d points, less one for each wrong try or each guess past %d; "+
				"the average time breaks a tie", daily.MostPoints, daily.FreeGuesses),
			Empty: "Nobody is ranked yet this month. Solve /daily here to be the first.",
		}, err
	}
	return leaderboard.Source{Of: dailyRanking, Rank: rank}
}
