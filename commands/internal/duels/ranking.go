package duels

import (
	"context"
	"fmt"
	"strconv"

	"github.com/gridbot/gridbot/commands/internal/leaderboard"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/rank"
)

const ranking = "duels"

// Ranking is the table of a server's ratings.
func (h *Handlers) Ranking() leaderboard.Source { return leaderboard.Source{Of: ranking, Rank: h.rank} }

func (h *Handlers) rank(ctx context.Context, req *chat.Request) (leaderboard.Ranking, error) {
	duellists, err := h.duels.Ratings(ctx, req.GuildID)
	rows := make([]leaderboard.Row, len(duellists))
	ranked := 0 // Provisional ratings come last, and have no rank.
	for i, duellist := range duellists {
		r := duellist.Rating
		deviation := strconv.Itoa(round(contest.Strength(r, req.Time).Deviation))
		rows[i] = leaderboard.Row{
			Member: duellist.User, Name: duellist.Name, Score: round(r.Value),
			Figures: []string{deviation, fmt.Sprintf("%d-%d-%d", r.Wins, r.Draws, r.Losses)},
		}
		if !r.Provisional() {
			ranked++
		}
	}
	tied := func(a, b leaderboard.Row) bool { return a.Score == b.Score }
	rank.Assign(rows[:ranked], func(row *leaderboard.Row) *int { return &row.Rank }, tied)
	return leaderboard.Ranking{
		Title: "Duels", Detail: "Ratings in this server", Headings: []string{"Rating", "+/-", "W-D-L"}, Rows: rows,
		Key: fmt.Sprintf("+/- is how unsure a rating is, and W-D-L counts rated wins, draws and losses; "+
			"a rating is provisional, and has no rank, until %d rated duels", history.ProvisionalDuels),
		Empty: "Nobody has a rating yet. /duel starts a duel.",
	}, err
}
