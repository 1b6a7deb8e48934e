package play

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/gridbot/gridbot/commands/internal/leaderboard"
	"github.com/gridbot/gridbot/commands/internal/ui"
	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/render"
)

const (
	dailyRanking = "daily"
	dailyFooter  = "The same puzzle for everyone, on honour"
)

func dailyHeading(day daily.Day) string {
	return "**Daily puzzle** for " + day.Format("Monday 2 January")
}

// DailyWording words a server's posts.
func DailyWording() daily.Wording { return daily.Wording{Post: dailyPost, Text: dailyPostText} }

// dailyPost leaves the puzzle itself for Play to show, so that each member's time starts when they see it.
func dailyPost(calendar daily.Calendar, day daily.Day) (chat.Reply, error) {
	asked, err := calendar.Task(day)
	if err != nil {
		return chat.Reply{}, err
	}
	solution, err := solutionPicture(calendar, day-1)
	if err != nil {
		return chat.Reply{}, err
	}
	return chat.Reply{
		// Discord covers a file whose name starts so. Yesterday's puzzle can still mend a streak.
		Files: []chat.File{ui.PictureFile("SPOILER_yesterday.png", solution)},
		Card: &chat.Card{
			Title:  "Today: " + puzzle.Title(calendar.Spec(day).Puzzle) + " · " + asked.Title,
			Text:   asked.Goal,
			Footer: "Play shows the puzzle and starts your clock",
		},
		Buttons: [][]chat.Button{
			{dailyAction("Play", "daily-play", day), leaderboard.Button("Leaderboard", dailyRanking, "")},
		},
	}, nil
}

func solutionPicture(calendar daily.Calendar, day daily.Day) (render.Picture, error) {
	asked, err := calendar.Task(day)
	if err != nil {
		return render.Picture{}, err
	}
	if calendar.IsGame(day) {
		code := engine.Code(asked.Solution)
		return render.Mastermind(render.MastermindBoard{Title: "The secret", Length: len(code), Secret: code}), nil
	}
	verdict, err := asked.Judge([]byte(asked.Solution))
	if err != nil {
		return render.Picture{}, err
	}
	return verdict.Picture(), nil
}

func dailyPostText(calendar daily.Calendar, news daily.News) string {
	yesterday := "**Yesterday's** solution is under the spoiler."
	lines := []string{yesterday}
	if news.Yesterday.Solved > 0 {
		best := news.Best
		lines = []string{
			yesterday + " " + tallyLine(news.Yesterday),
			fmt.Sprintf("👑 **%s**, in %s and %s", cmp.Or(chat.Escape(best.Name), "Someone"),
				stopwatch(time.Duration(best.Millis)*time.Millisecond), tries(calendar, news.Day-1, best.Tries)),
			"🔥 This server's streak is " + english.Count(news.Streak, "day") + ".",
		}
	}
	return strings.Join(append(lines, "", dailyHeading(news.Day), tallyLine(news.Today)), "\n")
}

func tallyLine(tally daily.Tally) string {
	switch tally.Solved {
	case 0:
		return "Nobody here has solved it yet."
	case 1:
		return "Solved by 1 member, in " + stopwatch(tally.Median) + "."
	}
	return fmt.Sprintf("Solved by %s, in a median of %s.", english.Count(tally.Solved, "member"), stopwatch(tally.Median))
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
			Title: "The daily puzzle", Detail: "Points from every day solved in this server",
			Headings: []string{"Pts", "Days", "Time"}, Rows: rows,
			Key: fmt.Sprintf("a day gives %d points, less one for each wrong try or each guess past %d; "+
				"the average time settles a tie", daily.MostPoints, daily.FreeGuesses),
			Empty: "Nobody is ranked yet. Solve /daily here to be the first.",
		}, err
	}
	return leaderboard.Source{Of: dailyRanking, Rank: rank}
}
