package commands

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/words"
	"github.com/gridbot/gridbot/render"
)

const (
	standingsPerPage = 15
	forgottenName    = "(forgotten)"
)

// standings are a contest's rows as the public sees them at one moment.
type standings struct {
	contest.Contest
	now   time.Time
	rows  []contest.Row
	names map[contest.Player]string // of those who are shown
}

// lookUp fetches the names for some rows, and for the leaders.
func (cs *contests) lookUp(ctx context.Context, s *standings, rows []contest.Row) (err error) {
	var players []contest.Player
	for _, row := range slices.Concat(s.top(render.MaxLeaders), rows) {
		players = append(players, row.Player)
	}
	s.names, err = store.Get(ctx, cs.Store, func(tx *store.Tx) (map[contest.Player]string, error) { return tx.Names(s.Terms, players) })
	return err
}

func (s standings) top(n int) []contest.Row { return s.rows[:min(n, len(s.rows))] }

func (s standings) name(player contest.Player) string {
	return cmp.Or(s.names[player], forgottenName)
}

func (cs *contests) turnPage(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	reply, err := cs.showBoard(ctx, req, c)
	reply.Update = true
	return reply, err
}

func (cs *contests) showBoard(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	s := standings{Contest: c, now: req.Time, rows: c.Standings(req.Time)}
	pages := max(1, (len(s.rows)+standingsPerPage-1)/standingsPerPage)
	page := min(max(1, contestNumber(req, "page")), pages)
	first, asker := (page-1)*standingsPerPage, c.Player(req.User.ID)
	shown := slices.Clone(s.rows[first:min(first+standingsPerPage, len(s.rows))])
	own := slices.IndexFunc(s.rows, func(row contest.Row) bool { return row.Player == asker })
	if own >= first+standingsPerPage {
		shown = append(shown, s.rows[own])
	} else if own >= 0 && own < first {
		shown = slices.Insert(shown, 0, s.rows[own])
	}
	if err := cs.lookUp(ctx, &s, shown); err != nil {
		return chat.Reply{}, err
	}

	reply := chat.Reply{Card: &chat.Card{
		Title: "Standings",
		Text:  contestTitle(c.Terms) + "\n" + s.status() + "\n" + s.table(shown, asker),
	}}
	if len(s.rows) > 0 {
		reply.Card.Footer = fmt.Sprintf("Page %d of %d · %s", page, pages, words.Count(len(s.rows), "player"))
	}
	if (c.FrozenAt(req.Time) || own < 0) && slices.ContainsFunc(c.Progress(asker), func(cell contest.Cell) bool { return cell.Tries > 0 }) {
		reply.Card.Text += "\n**Your own results, which only you see**\n" + contestProgress(c, asker)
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
	if own >= 0 && own/standingsPerPage+1 != page {
		buttons = append(buttons, turn("My page", own/standingsPerPage+1, 3, false))
	}
	reply.Buttons = [][]chat.Button{buttons}
	return reply, nil
}

func (s standings) status() string {
	switch s.Phase(s.now) {
	case contest.Upcoming:
		return "Starts " + chat.FromNow(s.Start) + "."
	case contest.Running:
		if freeze, _ := s.Freeze(); s.FrozenAt(s.now) {
			return "Frozen since " + chat.When(freeze) + ". All is revealed " + chat.FromNow(s.Ends()) + "."
		}
		return "Ends " + chat.FromNow(s.Ends()) + "."
	case contest.Judging:
		return "The jury is at work."
	case contest.CalledOff:
		return "This contest was cancelled."
	default:
		return "Ended " + chat.When(s.Ends()) + "."
	}
}

// table puts names last, so that no script or length of one can bend the columns.
func (s standings) table(rows []contest.Row, asker contest.Player) string {
	switch {
	case s.Preset == contest.Wundernut && s.Phase(s.now) != contest.Finished:
		return fmt.Sprintf("Entries so far: %s. Names and ranks come when the jury has finished.", words.Number(len(s.Entries())))
	case len(rows) == 0:
		return "No answers are in."
	}
	lines := [][]string{s.columns("#", strconv.Itoa, s.totalHeading())}
	for _, row := range rows {
		rank := "-"
		if row.Rank > 0 {
			rank = strconv.Itoa(row.Rank)
		}
		lines = append(lines, s.columns(rank, func(task int) string { return s.cell(row, task) }, s.total(row)))
	}
	widths := make([]int, len(lines[0]))
	for _, line := range lines {
		for i, field := range line {
			widths[i] = max(widths[i], len(field))
		}
	}
	var table strings.Builder
	for i, line := range lines {
		for column, field := range line {
			if widths[column] > 0 {
				fmt.Fprintf(&table, "%*s ", widths[column], field)
			}
		}
		if i > 0 {
			table.WriteString(s.label(rows[i-1].Player, asker))
		}
		table.WriteString("\n")
	}
	return chat.Block(table.String()) + "\n" + chat.Small(s.key())
}

// columns sets many one-letter cells close together, to fit a phone.
func (s standings) columns(rank string, cell func(task int) string, total string) []string {
	var cells []string
	for i := range s.Puzzles {
		cells = append(cells, cell(i+1))
	}
	if s.Preset != contest.Golf && len(cells) > 4 {
		cells = []string{strings.Join(cells, "")}
	}
	return slices.Concat([]string{rank + " "}, cells, []string{total})
}

func (s standings) label(player, asker contest.Player) string {
	// A code span is the one-line form of a member's text.
	label := " " + strings.Trim(chat.Code(words.Shorten(s.name(player), 32)), "`")
	if s.Juror(player) {
		label += " (juror)"
	}
	if player == asker {
		label = ">" + label[1:]
	}
	return label
}

func (s standings) cell(row contest.Row, task int) string {
	switch cell := row.Cells[task-1]; {
	case s.Void(task):
		return "/"
	case cell.Solved && s.Preset == contest.Golf:
		return strconv.Itoa(cell.Score)
	case cell.Solved:
		return "+"
	case cell.Wrong > 0:
		return "x"
	default:
		return "."
	}
}

func (s standings) totalHeading() string {
	switch {
	case s.Preset.Race():
		return "time"
	case s.Preset == contest.Golf && len(s.Puzzles) > 1:
		return "sum"
	case s.Preset == contest.Wundernut:
		return "points"
	}
	return ""
}

func (s standings) total(row contest.Row) string {
	switch {
	case s.totalHeading() == "" || row.Solved == 0:
		return ""
	case s.Preset.Race():
		return stopwatch(time.Duration(row.Total) * time.Millisecond)
	}
	return s.Score(row)
}

func (s standings) key() string {
	switch {
	case s.Preset.Race():
		return "By task: + solved, x tried. Times include penalties."
	case s.Preset == contest.Wundernut:
		return "By task: + entered, x tried."
	case len(s.Puzzles) == 1:
		return fmt.Sprintf("Scores count each %s, and %s.", s.Scale(1).Unit, golfDirection(s.Scale(1)))
	}
	return "Best scores by task. More tasks rank higher, and then a lower sum of places."
}

// stopwatch writes "4:05", or "1:04:05" from an hour on.
func stopwatch(d time.Duration) string {
	seconds := int(d / time.Second)
	if d < time.Hour {
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
}

// addChart draws the leaders over time, where time plays a part and anyone leads.
func (s standings) addChart(reply *chat.Reply) {
	if s.Preset == contest.Wundernut || len(s.rows) == 0 || s.rows[0].Solved == 0 {
		return
	}
	length := s.Ends().Sub(s.Start)
	race := render.Race{Title: s.Title, Detail: "Tasks solved by the leaders", Length: length, Known: length}
	if freeze, _ := s.Freeze(); s.FrozenAt(s.now) {
		race.Known, race.Detail = freeze.Sub(s.Start), race.Detail+", up to the freeze"
	} else if s.Phase(s.now) == contest.Running {
		race.Known = s.now.Sub(s.Start)
		race.Length = min(length, max(race.Known/4*5, time.Minute)) // early on, the whole would squeeze the lines flat
	}
	if s.Preset == contest.Golf && len(s.Puzzles) == 1 {
		race.Detail, race.LowerWins = "Best scores of the leaders", !s.Scale(1).HigherWins
	}
	for _, row := range s.top(render.MaxLeaders) {
		leader := render.Leader{Rank: row.Rank, Name: s.name(row.Player)}
		for _, step := range s.Trail(row.Player, s.now) {
			leader.Steps = append(leader.Steps, render.Step(step))
		}
		race.Leaders = append(race.Leaders, leader)
	}
	reply.Card.Picture = "leaders.png"
	reply.Files = append(reply.Files, pictureFile(reply.Card.Picture, render.Leaders(race)))
}
