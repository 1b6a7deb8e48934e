package me

import (
	"context"
	"fmt"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/solo"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/store"
)

// How much of the past the statistics spell out.
const (
	statsDays     = 12
	statsContests = 10
)

func (m me) stats(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	player, err := m.dailies.Player(ctx, boards.Actor(req))
	if err != nil {
		return chat.Reply{}, err
	}
	results, left, err := m.members.Results(ctx, req.User.ID, req.GuildID)
	if err != nil {
		return chat.Reply{}, err
	}
	rating, err := m.members.Duels.Rating(ctx, req.GuildID, req.User.ID)
	if err != nil {
		return chat.Reply{}, err
	}
	heading := "**Contests**"
	if req.GuildID != "" {
		heading = "**Contests in this server**"
	}
	text := "**Daily puzzles**\n" + dailyStats(player) + duelStats(rating) +
		"\n\n" + heading + "\n" + contestStats(results)
	if left > 0 {
		text += ui.Footnotes("ask again to count " + english.Count(left, "older contest") + " too")
	}
	return chat.Reply{
		Card:    &chat.Card{Title: "Your results", Text: text},
		Buttons: [][]chat.Button{{solo.DailyButton("Today's puzzle")}},
	}, nil
}

func dailyStats(p daily.Player) string {
	totals := p.Totals()
	if totals.Played == 0 {
		return "None yet. Today's would start your streak."
	}
	var marks strings.Builder
	for day := p.Today - statsDays + 1; day <= p.Today; day++ {
		marks.WriteString(dailyMark(p.Calendar, day))
	}
	return fmt.Sprintf("%s\nSolved %s of %s, %s on the first try.\n%s\n%s",
		solo.StreakLine(p), english.Number(totals.Solved), english.Number(totals.Played),
		english.Number(totals.FirstTry), &marks, chat.Small(fmt.Sprintf("The last %d days, ending today", statsDays)))
}

func dailyMark(calendar daily.Calendar, day daily.Day) string {
	switch {
	case calendar[day].Solved:
		return "✅"
	case calendar[day].Tries > 0 || calendar[day].Finished():
		return "❌"
	}
	return "▫️"
}

func duelStats(r history.Rating) string {
	if r.Duels() == 0 {
		return ""
	}
	text := fmt.Sprintf("\n\n**Duels in this server**\nYour rating is %.0f: won %d, drawn %d and lost %d.",
		r.Value, r.Wins, r.Draws, r.Losses)
	if r.Provisional() {
		text += fmt.Sprintf(" It is provisional until %d rated duels.", history.ProvisionalDuels)
	}
	return text
}

func contestStats(contests []store.SavedResult) string {
	if len(contests) == 0 {
		return "None yet."
	}
	var lines []string
	solved, won := 0, 0
	for _, c := range contests {
		solved += c.Solved
		if c.Won {
			won++
		}
		line := fmt.Sprintf("- %s: %d solved", chat.Escape(c.Title), c.Solved)
		if c.Rank > 0 {
			line += fmt.Sprintf(", place %s of %s", english.Number(c.Rank), english.Number(c.Players))
		}
		if c.Cancelled {
			line += ", cancelled"
		}
		lines = append(lines, line)
	}
	return fmt.Sprintf("Played %s and won %s, with %s solved.\n%s", english.Number(len(contests)), english.Number(won),
		english.Count(solved, "task"), strings.Join(lines[:min(len(lines), statsContests)], "\n"))
}
