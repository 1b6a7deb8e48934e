package contests

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/render"
)

const (
	resultRows = 10
	podiumRows = 3
)

func (h *Handlers) showResults(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	c, err := h.Referee.Advance(ctx, c.Terms)
	switch {
	case err != nil:
		return chat.Reply{}, err
	case c.Settled():
		reply, err := h.results(ctx, c)
		// A source must go when its author withdraws consent, and I cannot edit a reply later.
		reply.Private = slices.ContainsFunc(reply.Files, func(f chat.File) bool { return f.Alt == "" })
		return reply, err
	}
	why := map[history.Phase]string{
		history.Upcoming:  "it has not started",
		history.Running:   "it is still running, and /contest board has the standings",
		history.Judging:   "its jury is at work",
		history.Finished:  "they come in a moment",
		history.CalledOff: "it was cancelled",
	}[c.Phase(req.Time)]
	return chat.Reply{}, mistake.New("there are no results, as %s", why)
}

// results is the closing post, which /contest results shows again.
func (p Posts) results(ctx context.Context, c contest.Contest) (chat.Reply, error) {
	s := standings{Contest: c, now: c.Ends(), rows: c.Standings(c.Ends())}
	best := make([][]contest.Row, len(c.Tasks))
	for i := range best {
		best[i] = c.Best(s.rows, i+1, render.MaxExhibits)
	}
	if err := p.lookUp(ctx, &s, slices.Concat(s.top(resultRows), slices.Concat(best...))); err != nil {
		return chat.Reply{}, err
	}

	reply := notice(c, s.winners()+" "+contestTitle(c.Terms)+" is over.")
	reply.Buttons[0] = append(reply.Buttons[0], chat.Button{Label: "Tasks", Call: contestCall("contest-task", c.Terms)})
	if c.Format.HasJury {
		reply.Buttons[0] = append(reply.Buttons[0], commentsButton(c.Terms))
	}
	reply.Card = &chat.Card{
		Title: "Results", Footer: fmt.Sprintf("Contest %d · %s", c.Number, s.field()),
	}
	s.addChart(&reply)
	lines := s.podium()
	for i, rows := range best {
		lines = append(lines, fmt.Sprintf("%d. %s: %s", i+1, taskName(c, i+1), s.bestAt(i+1, rows)))
		files, err := viewOf(c.Preset).showcase(s, i+1, rows, func(row contest.Row) (history.Content, error) {
			return p.Catalog.Content(ctx, c.Terms, row.Cells[i].Seq)
		})
		if err != nil {
			return chat.Reply{}, err
		}
		reply.Files = append(reply.Files, files...)
	}
	reply.Card.Text = strings.Join(append(lines, s.table(s.top(resultRows), 0),
		"The tasks stay open, unranked, and each now has a solution.", secretLine(c),
		chat.Small("The record's digest is "+chat.Code(c.Digest.String())),
		chat.Small("A host can share the record from /host export, and `gridbot verify` checks it.")), "\n")
	return p.addSeason(ctx, c.Terms, reply)
}

// podium gives a line to each of the first few who have solved a task, and then a blank one.
func (s standings) podium() (lines []string) {
	medals := [podiumRows]string{"🥇", "🥈", "🥉"}
	for _, row := range s.top(podiumRows) {
		if row.Rank == 0 || row.Solved == 0 || s.PlayedAlone(s.rows) {
			break
		}
		team, _ := s.Team(row.Player)
		line := "**" + chat.Escape(s.name(row.Player)) + "**"
		if len(team.Members) > 0 {
			line = teamLine(team, s.names)
		}
		lines = append(lines, medals[row.Rank-1]+" "+line)
	}
	if lines == nil {
		return nil
	}
	return append(lines, "")
}

func (s standings) winners() string {
	shared := len(s.Winners(s.rows))
	var names []string
	for _, row := range s.top(min(shared, 3)) {
		names = append(names, "**"+chat.Escape(s.name(row.Player))+"**")
	}
	if s.PlayedAlone(s.rows) {
		return "**" + chat.Escape(s.name(s.rows[0].Player)) + "** played alone, so there is no winner."
	}
	return winnersLine(names, shared)
}

// winnersLine names the first few of those who share first place.
func winnersLine(names []string, shared int) string {
	switch {
	case shared == 0:
		return "There is no winner."
	case shared == 1:
		return names[0] + " wins!"
	case shared > len(names):
		names = append(names, english.Count(shared-len(names), "other"))
	}
	return english.List(names, "and") + " share first place!"
}

// bestAt says how many solved a task, and who did best.
func (s standings) bestAt(task int, best []contest.Row) string {
	switch {
	case s.Void(task):
		return "void"
	case len(best) == 0:
		return "unsolved"
	}
	solvers := 0
	for _, row := range s.rows {
		if row.Rank > 0 && row.Cells[task-1].Solved {
			solvers++
		}
	}
	line := fmt.Sprintf("solved by %s; %s", english.Number(solvers),
		viewOf(s.Preset).best(chat.Escape(s.name(best[0].Player)), s.Scale(task), best[0].Cells[task-1]))
	if par, isGolf := s.Par(task); isGolf {
		line += ". " + par.Against(best[0].Cells[task-1].Score)
	}
	return line
}
