package commands

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/render"
)

const resultRows = 10

func (cs *contests) showResults(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	c, err := cs.referee.Advance(ctx, c.Terms)
	switch {
	case err != nil:
		return chat.Reply{}, err
	case c.Settled():
		return cs.results(ctx, c)
	}
	why := map[contest.Phase]string{
		contest.Upcoming:  "it has not started",
		contest.Running:   "it is still running, and /contest board has the standings",
		contest.Judging:   "its jury is at work",
		contest.Finished:  "they come in a moment",
		contest.CalledOff: "it was cancelled",
	}[c.Phase(req.Time)]
	return chat.Reply{}, mistake.New("there are no results, as %s", why)
}

// results is the closing post, which /contest results shows again.
func (cs *contests) results(ctx context.Context, c contest.Contest) (chat.Reply, error) {
	s := standings{Contest: c, now: c.Ends(), rows: c.Standings(c.Ends())}
	best := make([][]contest.Row, len(c.Puzzles))
	for i := range best {
		best[i] = c.Best(s.rows, i+1, render.MaxExhibits)
	}
	if err := cs.lookUp(ctx, &s, slices.Concat(s.top(resultRows), slices.Concat(best...))); err != nil {
		return chat.Reply{}, err
	}

	reply := contestNotice(c, contestTitle(c.Terms)+" is over. "+s.winners())
	reply.Card = &chat.Card{Title: "Results", Footer: fmt.Sprintf("Contest %d · %s", c.Number, english.Count(len(s.rows), "player"))}
	s.addChart(&reply)
	lines := []string{s.table(s.top(resultRows), 0), ""}
	for i, rows := range best {
		lines = append(lines, fmt.Sprintf("%d. %s: %s", i+1, puzzleTitle(c.Puzzles[i]), s.honour(i+1, rows)))
		files, err := cs.showcase(ctx, s, i+1, rows)
		if err != nil {
			return chat.Reply{}, err
		}
		reply.Files = append(reply.Files, files...)
	}
	reply.Card.Text = strings.Join(append(lines, "", contestSecret(c),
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

// honour names who did best at a task.
func (s standings) honour(task int, best []contest.Row) string {
	switch {
	case s.Void(task):
		return "void"
	case len(best) == 0:
		return "unsolved"
	}
	name, cell := chat.Escape(s.name(best[0].Player)), best[0].Cells[task-1]
	switch s.Preset {
	case contest.Golf:
		return fmt.Sprintf("%s, first reached by %s", english.Count(cell.Score, s.Scale(task).Unit), name)
	case contest.Wundernut:
		return fmt.Sprintf("%s, with %.4g of %d points", name, float64(cell.Score)/100, 2*contest.MaxMark)
	default:
		return fmt.Sprintf("first by %s, at %s", name, stopwatch(cell.After))
	}
}

// showcase attaches the best of a task: a gallery in golf, and the source that the jury liked most if its author agrees.
func (cs *contests) showcase(ctx context.Context, s standings, task int, best []contest.Row) ([]chat.File, error) {
	if s.Preset.Race() || len(best) == 0 {
		return nil, nil
	}
	contents := make([]contest.Content, len(best))
	err := cs.Store.View(ctx, func(tx *store.Tx) (err error) {
		for i := 0; err == nil && i < len(best); i++ {
			contents[i], err = tx.Content(s.Terms, best[i].Cells[task-1].Seq)
		}
		return err
	})
	switch {
	case err != nil:
		return nil, err
	case s.Preset == contest.Golf:
		return s.gallery(task, best, contents)
	case contents[0].Consent:
		return []chat.File{sourceFile(fmt.Sprintf("task-%d-winner", task), contents[0])}, nil
	}
	return nil, nil
}

func (s standings) gallery(task int, best []contest.Row, contents []contest.Content) ([]chat.File, error) {
	instance, err := s.Task(task, 0)
	if err != nil {
		return nil, err
	}
	var exhibits []render.Exhibit
	for i, row := range best {
		if contents[i].Text == "" {
			continue // forgotten
		}
		verdict, err := instance.Judge([]byte(contents[i].Text))
		if err != nil {
			return nil, err
		}
		score := row.Cells[task-1].Score
		rank := 1 + slices.IndexFunc(best, func(other contest.Row) bool { return other.Cells[task-1].Score == score })
		exhibits = append(exhibits, render.Exhibit{Rank: rank, Name: s.name(row.Player), Score: english.Count(score, instance.Unit), Picture: verdict.Picture()})
	}
	if exhibits == nil {
		return nil, nil
	}
	title := fmt.Sprintf("Task %d: %s", task, instance.Title)
	return []chat.File{pictureFile(fmt.Sprintf("gallery-%d.png", task), render.Gallery(title, exhibits))}, nil
}
