package contests

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gridbot/gridbot/commands/internal/leaderboard"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/render"
)

// standings are a contest's rows as the public sees them at one moment.
type standings struct {
	contest.Contest
	now   time.Time
	rows  []contest.Row
	names map[history.Player]string // of those who are shown
}

// lookUp fetches the names for some rows, and for the leaders and their members.
func (p Posts) lookUp(ctx context.Context, s *standings, rows []contest.Row) (err error) {
	var players []history.Player
	for _, row := range slices.Concat(s.top(render.MaxLeaders), rows) {
		players = append(players, row.Player)
	}
	for _, row := range s.top(podiumRows) {
		team, _ := s.Team(row.Player)
		players = append(players, team.Members...)
	}
	s.names, err = p.Catalog.Names(ctx, s.Contest, players...)
	return err
}

// field counts the rows.
func (s standings) field() string {
	if s.TeamSize > 0 {
		return english.Count(len(s.rows), "entrant")
	}
	return english.Count(len(s.rows), "player")
}

func (s standings) top(n int) []contest.Row { return s.rows[:min(n, len(s.rows))] }

func (s standings) name(player history.Player) string { return nameIn(s.names, player) }

func nameIn(names map[history.Player]string, player history.Player) string {
	return ui.KnownAs(names[player])
}

func (h *Handlers) showStandings(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	s := standings{Contest: c, now: req.Time, rows: c.Standings(req.Time)}
	pages := max(1, (len(s.rows)+leaderboard.PerPage-1)/leaderboard.PerPage)
	page := min(max(1, numberIn(req, "page")), pages)
	first, asker := (page-1)*leaderboard.PerPage, c.Entrant(c.Player(req.User.ID))
	own := slices.IndexFunc(s.rows, func(row contest.Row) bool { return row.Player == asker })
	shown := leaderboard.PageRows(s.rows, first, own)
	if err := h.lookUp(ctx, &s, shown); err != nil {
		return chat.Reply{}, err
	}

	reply := chat.Reply{Card: &chat.Card{
		Title: "Standings",
		Text:  contestTitle(c.Terms) + "\n" + s.status() + "\n" + s.table(shown, asker),
	}}
	if len(s.rows) > 0 {
		reply.Card.Footer = fmt.Sprintf("Page %d of %d · %s", page, pages, s.field())
	}
	if (c.FrozenAt(req.Time) || own < 0) && slices.ContainsFunc(c.Progress(asker), func(cell contest.Cell) bool {
		return cell.Tries > 0
	}) {
		reply.Card.Text += "\n**Your own results, which only you see**\n" + progress(c, asker, req.Time)
	}
	s.addChart(&reply)

	// The second number keeps apart buttons that lead to the same page.
	turn := func(label string, to, place int, disabled bool) chat.Button {
		return chat.Button{Label: label, Call: contestCall("contest-page", c.Terms, to, place), Disabled: disabled}
	}
	buttons := []chat.Button{turn("Refresh", page, 0, false)}
	if pages > 1 {
		buttons = append(buttons, turn("Previous", page-1, 1, page == 1), turn("Next", page+1, 2, page == pages))
	}
	if own >= 0 && own/leaderboard.PerPage+1 != page {
		buttons = append(buttons, turn("My page", own/leaderboard.PerPage+1, 3, false))
	}
	reply.Buttons = [][]chat.Button{buttons}
	return reply, nil
}

func (s standings) status() string {
	switch s.Phase(s.now) {
	case history.Upcoming:
		return "Starts " + chat.FromNow(s.Start) + "."
	case history.Running:
		if freeze, _ := s.Freeze(); s.FrozenAt(s.now) {
			return "Frozen since " + chat.When(freeze) + ". All is revealed " + chat.FromNow(s.Ends()) + "."
		}
		return "Ends " + chat.FromNow(s.Ends()) + "."
	case history.Judging:
		return "The jury is at work."
	case history.CalledOff:
		return "This contest was cancelled."
	default:
		return "Ended " + chat.When(s.Ends()) + "."
	}
}

// addChart draws the leaders over time, where time plays a part and anyone leads.
func (s standings) addChart(reply *chat.Reply) {
	race := viewOf(s.Contest).layout().chart
	if race.Detail == "" || len(s.rows) == 0 || s.rows[0].Solved == 0 || s.rows[0].Rank == 0 {
		return
	}
	length := s.Ends().Sub(s.Start)
	race.Title, race.Length, race.Known = s.Title, length, length
	if freeze, _ := s.Freeze(); s.FrozenAt(s.now) {
		race.Known, race.Detail = freeze.Sub(s.Start), race.Detail+", up to the freeze"
	} else if s.Phase(s.now) == history.Running {
		race.Known = s.now.Sub(s.Start)
		race.Length = min(length, max(race.Known/4*5, time.Minute)) // early on, the whole would squeeze the lines flat
	}
	for _, row := range s.top(render.MaxLeaders) {
		if row.Rank == 0 {
			break
		}
		leader := render.Leader{Rank: row.Rank, Name: s.name(row.Player)}
		for _, step := range s.Trail(row.Player, s.now) {
			leader.Steps = append(leader.Steps, render.Step(step))
		}
		race.Leaders = append(race.Leaders, leader)
	}
	reply.Card.Picture = "leaders.png"
	reply.Files = append(reply.Files, ui.PictureFile(reply.Card.Picture, render.Leaders(race)))
}

// A layout is what a format's standings show.
type layout struct {
	// showsScores puts a solved task's score in its cell, in the place of a mark.
	showsScores bool
	// showsPoints adds a column of points before the totals.
	showsPoints bool
	// Without a heading, there is no column of totals.
	totalHeading string
	total        func(contest.Row) string
	key          string
	// chart says in its Detail what a chart of the leaders follows, if there is one.
	chart render.Race
}

func (s standings) table(rows []contest.Row, asker history.Player) string {
	columns := s.Shown(s.now)
	switch {
	case s.Format.HasJury && s.Phase(s.now) != history.Finished:
		return fmt.Sprintf("Entries so far: %s. Names and ranks come when the jury has finished.",
			english.Number(len(s.Entries())))
	case len(rows) == 0 || len(columns) == 0:
		return "No answers are in."
	}
	layout := viewOf(s.Contest).layout()
	var lines []leaderboard.Line
	for _, row := range rows {
		line := leaderboard.Line{Rank: row.Rank, Name: s.name(row.Player), Own: row.Player == asker}
		for _, number := range columns {
			line.Fields = append(line.Fields, layout.cell(row.Cells[number-1], s.Void(number)))
		}
		total := ""
		if layout.totalHeading != "" && row.Solved > 0 {
			total = layout.total(row)
		}
		line.Fields = layout.fields(line.Fields, strconv.Itoa(row.Worth), total)
		if s.Wrote(row.Player) {
			line.Note = " (host)"
		} else if s.Unranked(row.Player) {
			line.Note = " (juror)"
		}
		lines = append(lines, line)
	}
	var headings []string
	for _, number := range columns {
		headings = append(headings, layout.heading(number, len(s.Tasks)))
	}
	headings = layout.fields(headings, "pts", layout.totalHeading)
	return leaderboard.Table(headings, lines) + "\n" + chat.Small(layout.key)
}

// fields returns what follows a line's rank. Many one-letter cells are joined, to fit a phone.
func (l layout) fields(cells []string, points, total string) []string {
	if !l.showsPoints {
		points = ""
	}
	if !l.showsScores && len(cells) > 4 {
		cells = []string{strings.Join(cells, "")}
	}
	return slices.Concat([]string{" " + cells[0]}, cells[1:], []string{points, total})
}

// heading stands above the column of one of so many tasks.
func (l layout) heading(number, tasks int) string {
	switch {
	case !l.showsScores:
		return strconv.Itoa(number % 10) // A cell has one letter.
	case tasks == 1:
		return "score"
	}
	return strconv.Itoa(number)
}

func (l layout) cell(cell contest.Cell, void bool) string {
	switch {
	case void:
		return "/"
	case cell.Solved && l.showsScores:
		return strconv.Itoa(cell.Score)
	case cell.Solved:
		return "+"
	case cell.Wrong > 0:
		return "x"
	default:
		return "."
	}
}
