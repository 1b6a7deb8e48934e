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
	return daily.Template{
		Post: dailyPost, Recap: dailyRecap, Headline: dailyHeadline,
		Corrected: correctedPost, RunningOut: runningOutPost,
	}
}

// dailyPost gives the earlier puzzle's solution as a spoiler, since that can still repair a streak.
func dailyPost(today, earlier daily.Puzzle, solved bool) (chat.Reply, error) {
	reply, err := postedPuzzle(today)
	if err != nil {
		return chat.Reply{}, err
	}
	reply.Buttons[0] = append(reply.Buttons[0], leaderboard.Button("Leaderboard", dailyRanking, ""))
	reply.Below = &chat.Card{Title: "Yesterday's puzzle"}
	if earlier.Day != today.Day-1 {
		reply.Below.Title = "The puzzle of " + earlier.Day.Format("Monday 2 January")
	}
	switch {
	case !solved:
		return reply, nil
	case earlier.IsProblem():
		return withWorkedSolution(reply, earlier.Problem), nil
	}
	return withSolution(reply, earlier)
}

// postedPuzzle shows all of a problem, whose clock runs from the post. It shows only the top of a generated puzzle,
// so that nobody can solve that before their clock starts.
func postedPuzzle(p daily.Puzzle) (chat.Reply, error) {
	if p.IsProblem() {
		return problemQuestion(p), nil
	}
	asked, err := p.Task()
	if err != nil {
		return chat.Reply{}, err
	}
	return chat.Reply{
		Files:   []chat.File{ui.PictureFile("today.png", render.Teaser(asked.Picture(), "Press Play to see it all"))},
		Buttons: [][]chat.Button{{dailyAction("Play", "daily-play", p.Day)}},
	}, nil
}

func withSolution(reply chat.Reply, p daily.Puzzle) (chat.Reply, error) {
	solved, err := p.Task()
	if err != nil {
		return chat.Reply{}, err
	}
	reply.Below.Text = "**Solution**: under the covered picture"
	solution := strings.ReplaceAll(strings.TrimSpace(solved.Solution), "\n", " / ")
	if len(solution) <= longestPostedSolution {
		reply.Below.Text = "**Solution** ||" + chat.Code(solution) + "||"
	}
	if p.IsGame() {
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

func dailyRecap(earlier daily.Puzzle, recap daily.Recap) string {
	if recap.Solved == 0 {
		return ""
	}
	best := recap.Best
	return fmt.Sprintf("%s\n👑 **%s**, in %s and %s\n🔥 This server's streak is %s.\n", tallyLine(recap.DailyTally),
		cmp.Or(chat.Escape(best.Name), "Someone"), english.Stopwatch(time.Duration(best.Millis)*time.Millisecond),
		tries(earlier, best.Tries), english.Count(recap.Streak, "day"))
}

func dailyHeadline(today daily.Puzzle, tally store.DailyTally) string {
	heading := "**Daily puzzle for " + today.Day.Format("Monday 2 January") + "**"
	if today.IsProblem() {
		return heading + "\n" + tallyLine(tally)
	}
	return heading + " · " + puzzle.Title(today.Spec.Puzzle) + "\n" + tallyLine(tally) + "\n" +
		chat.Small("Play starts your clock")
}

func tallyLine(tally store.DailyTally) string {
	switch tally.Solved {
	case 0:
		return "Nobody here has solved it yet."
	case 1:
		return "Solved by 1 member, in " + english.Stopwatch(tally.Median) + "."
	}
	return "Solved by " + english.Count(tally.Solved, "member") +
		", in a median of " + english.Stopwatch(tally.Median) + "."
}

// DailyRanking ranks a server's members by their daily puzzles.
func DailyRanking(service daily.Service) leaderboard.Source {
	rank := func(ctx context.Context, req *chat.Request) (leaderboard.Ranking, error) {
		standings, err := service.Standings(ctx, req.GuildID)
		rows := make([]leaderboard.Row, len(standings))
		for i, s := range standings {
			rows[i] = leaderboard.Row{
				Rank: s.Rank, Member: s.User, Name: s.Name, Score: s.Points,
				Figures: []string{strconv.Itoa(s.Solved), english.Stopwatch(s.Average())},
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
