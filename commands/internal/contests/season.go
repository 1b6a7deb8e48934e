package contests

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/leaderboard"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/seasons"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

// seasonOption suggests the open seasons or, if withClosed is set, all.
func (h *Handlers) seasonOption(name, description string, withClosed bool) chat.Option {
	return chat.Option{
		Name: name, Description: description, Max: seasons.MaxName,
		Suggest: func(ctx context.Context, req *chat.Request, typed string) (choices []chat.Choice) {
			visible, _ := h.visibleSeasons(ctx, req) // Without the database or Discord there are just no suggestions.
			for _, s := range visible.seasons {
				if fitsTyped(s.Name, typed) && (withClosed || !s.Closed) {
					choices = append(choices, chat.Choice{Label: s.Name, Value: s.Name})
				}
			}
			return choices
		},
	}
}

func (h *Handlers) countInOption() chat.Option {
	return h.seasonOption("season", "The season to count in, by name: a new name begins one", false)
}

func countsIn(season string) string { return " It counts in the season " + chat.Bold(season) + "." }

func seasonButton(s store.Season) chat.Button {
	return leaderboard.Button("Season", "season", strconv.FormatInt(s.ID, 10))
}

// addSeason makes a contest's poster or results lead to its season, if it has one.
func (p Posts) addSeason(ctx context.Context, terms history.Terms, reply chat.Reply) (chat.Reply, error) {
	season, err := p.Seasons.Of(ctx, terms)
	if season.ID != 0 {
		reply.Text += countsIn(season.Name)
		last := &reply.Buttons[len(reply.Buttons)-1]
		*last = append(*last, seasonButton(season))
	}
	return reply, err
}

// SeasonSource is the ranking "season" of /leaderboard.
func (h *Handlers) SeasonSource() leaderboard.Source {
	return leaderboard.Source{
		Of: "season", Rank: h.rankSeason,
		Options: []chat.Option{h.seasonOption("season", "Which season (default: that of the latest results)", true)},
	}
}

func (h *Handlers) rankSeason(ctx context.Context, req *chat.Request) (leaderboard.Ranking, error) {
	visible, err := h.visibleSeasons(ctx, req)
	if err != nil {
		return leaderboard.Ranking{}, err
	}
	all := visible.seasons
	season, err := seasons.Find(all, req.Text("season"))
	if err != nil {
		return leaderboard.Ranking{}, err
	}
	if len(all) == 0 {
		return leaderboard.Ranking{
			Title: "Seasons",
			Empty: "There is none yet. A moderator begins one with the season option of /host create.",
		}, nil
	}
	if season.ID == 0 {
		pressed := slices.IndexFunc(all, func(s store.Season) bool { return fmt.Sprint(s.ID) == leaderboard.ID(req) })
		season = all[max(0, pressed)]
	}
	table, err := h.Seasons.Table(ctx, season, visible.hidden...)
	ranking := seasonRanking(table)
	if !visible.whole(season) {
		ranking.Detail += ", without those that you cannot see"
	}
	return ranking, err
}

func seasonRanking(t seasons.Table) leaderboard.Ranking {
	r := leaderboard.Ranking{
		ID: strconv.FormatInt(t.ID, 10), Title: t.Name, Detail: "After " + english.Count(t.Contests, "contest"),
		Headings: []string{"Pts", "Pld", "1st"}, Rows: make([]leaderboard.Row, len(t.Rows)),
		Key: fmt.Sprintf("points, contests played and first places; places earn %d, %d, %d and so on down to 1",
			contest.SeasonPoints(1), contest.SeasonPoints(2), contest.SeasonPoints(3)),
		Empty: "No contest of this season has been played yet.",
	}
	if t.Closed {
		r.Detail, r.Empty = "Final, "+strings.ToLower(r.Detail), "This season closed with nobody ranked."
	}
	if dropped := contest.Dropped(t.Contests); dropped > 0 {
		r.Detail += fmt.Sprintf(": the best %d count", t.Contests-dropped)
	}
	for i, row := range t.Rows {
		r.Rows[i] = leaderboard.Row{
			Rank: row.Rank, Member: row.User, Name: row.Name, Score: row.Points,
			Figures: []string{strconv.Itoa(row.Played), strconv.Itoa(row.Firsts)},
		}
	}
	return r
}

// FinalPost is the post that closes a season.
func FinalPost(t seasons.Table) chat.Reply {
	reply := seasonRanking(t).Top()
	winners := winnersLine(t.Winners(), func(row seasons.Row) string { return row.Name })
	reply.Text = winners + " The season " + chat.Bold(t.Name) + " is over."
	reply.Buttons = [][]chat.Button{{seasonButton(t.Season)}}
	return reply
}

func (h *Handlers) hostClose() chat.Command {
	return chat.Command{
		Name: "close", Description: "Close a season for good, with a final post in this channel",
		Options: []chat.Option{
			h.seasonOption("season", "Which (default: the only open one)", false),
			h.seasonOption("next", "The season in which its series and planned contests count from now on", false),
		},
		Lane: chat.Play, Run: needingBot(h.closeSeason),
	}
}

func (h *Handlers) closeSeason(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	visible, err := h.visibleSeasons(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	season, err := seasons.ToClose(visible.seasons, req.Text("season"))
	if err != nil {
		return chat.Reply{}, err
	}
	if !visible.whole(season) {
		return chat.Reply{}, mistake.New("only a host who can see all of its contests may close %q", season.Name)
	}
	channel, err := h.finalChannel(ctx, req, visible.channels[season.ID])
	if err != nil {
		return chat.Reply{}, err
	}
	closed, err := h.Seasons.Close(ctx, season, channel, req.Text("next"))
	if err != nil {
		return chat.Reply{}, err
	}
	for _, l := range closed.Left {
		if err := h.Referee.UpdatePosters(ctx, l.Terms); err != nil {
			h.Log.Warn("a contest's posts still name its closed season", "server", l.Server, "error", err)
		}
	}
	reply := closedReply(closed, channel)
	reply.Text += "\n" + postingWarning(req, channel)
	return reply, nil
}

// finalChannel returns where a season's table may be posted, given the channels of its contests: here if everyone
// can see them, or else in the one that is private. If several are, it returns "".
func (h *Handlers) finalChannel(ctx context.Context, req *chat.Request, channels []string) (string, error) {
	private, err := h.restricted(ctx, req, channels)
	if err != nil || len(private) == 0 {
		return req.ChannelID, err
	}
	here, err := h.Servers.Readers(ctx, boards.Actor(req), req.ChannelID)
	if len(private) > 1 || !here.All && slices.Contains(channels, req.ChannelID) {
		return "", err
	}
	return private[0], err
}

func closedReply(closed seasons.Closed, channel string) chat.Reply {
	lines := []string{"The season " + chat.Bold(closed.Season.Name) + " is closed.",
		"Its final post is on its way to <#" + channel + ">."}
	if channel == "" {
		lines[1] = "It has no final post, since its contests are in several private channels. /leaderboard shows it."
	}
	next := "no season"
	if closed.Next.ID != 0 {
		next = chat.Bold(closed.Next.Name)
	}
	for _, l := range closed.Left[:min(len(closed.Left), listedContests)] {
		line := "Contest %d now counts in %s."
		if l.Repeats {
			line = "Contest %d, with the rest of its series, now counts in %s."
		}
		lines = append(lines, fmt.Sprintf(line, l.Number, next))
	}
	return chat.Reply{Text: strings.Join(lines, "\n")}
}
