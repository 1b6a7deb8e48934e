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

const resultRows = 10

func (h *Handlers) showResults(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	c, err := h.Referee.Advance(ctx, c.Terms)
	switch {
	case err != nil:
		return chat.Reply{}, err
	case c.Settled():
		return h.results(ctx, c)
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
func (h *Handlers) results(ctx context.Context, c contest.Contest) (chat.Reply, error) {
	s := standings{Contest: c, now: c.Ends(), rows: c.Standings(c.Ends())}
	best := make([][]contest.Row, len(c.Tasks))
	for i := range best {
		best[i] = c.Best(s.rows, i+1, render.MaxExhibits)
	}
	if err := h.lookUp(ctx, &s, slices.Concat(s.top(resultRows), slices.Concat(best...))); err != nil {
		return chat.Reply{}, err
	}

	reply := notice(c, contestTitle(c.Terms)+" is over. "+s.winners())
	reply.Card = &chat.Card{
		Title: "Results", Footer: fmt.Sprintf("Contest %d · %s", c.Number, english.Count(len(s.rows), "player")),
	}
	s.addChart(&reply)
	lines := []string{s.table(s.top(resultRows), 0), ""}
	for i, rows := range best {
		lines = append(lines, fmt.Sprintf("%d. %s: %s", i+1, taskName(c, i+1), s.bestAt(i+1, rows)))
		files, err := viewOf(c.Preset).showcase(s, i+1, rows, func(row contest.Row) (history.Content, error) {
			return h.Referee.Content(ctx, c.Terms, row.Cells[i].Seq)
		})
		if err != nil {
			return chat.Reply{}, err
		}
		reply.Files = append(reply.Files, files...)
	}
	reply.Card.Text = strings.Join(append(lines, "", secretLine(c),
		chat.Small("The record's digest is "+chat.Code(c.Digest.String())),
		chat.Small("A host can share the record from /host export, and `gridbot verify` checks it.")), "\n")
	return reply, nil
}

func (s standings) winners() string {
	shared := len(s.Winners(s.rows))
	var names []string
	for _, row := range s.top(min(shared, 3)) {
		names = append(names, "**"+chat.Escape(s.name(row.Player))+"**")
	}
	switch {
	case contest.PlayedAlone(s.rows):
		return "**" + chat.Escape(s.name(s.rows[0].Player)) + "** played alone, so there is no winner."
	case shared == 0:
		return "There is no winner."
	case shared == 1:
		return names[0] + " wins!"
	case shared > len(names):
		names = append(names, english.Count(shared-len(names), "other"))
	}
	return english.List(names, "and") + " share first place!"
}

// bestAt names who did best at a task.
func (s standings) bestAt(task int, best []contest.Row) string {
	switch {
	case s.Void(task):
		return "void"
	case len(best) == 0:
		return "unsolved"
	}
	return viewOf(s.Preset).best(chat.Escape(s.name(best[0].Player)), s.Scale(task), best[0].Cells[task-1])
}
