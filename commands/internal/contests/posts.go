package contests

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/catalog"
	"github.com/gridbot/gridbot/internal/club/seasons"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/when"
	"github.com/gridbot/gridbot/render"
)

// Posts makes the messages that contests post by themselves.
type Posts struct {
	Catalog catalog.Service
	Seasons seasons.Service
}

// Announce is the [referee.Announcer] of hosted contests.
func (p Posts) Announce(ctx context.Context, c contest.Contest, e history.Event) (chat.Reply, error) {
	title := contestTitle(c.Terms)
	if c.Phase(e.At) == history.CalledOff { // Nothing new is posted then, so this replaces a poster.
		return notice(c, title+" was cancelled."), nil
	}
	before := "Nobody has to join."
	if c.TeamSize > 0 {
		before = "Press Team to play with others."
	}
	switch e.Kind {
	case history.Announced:
		reply, err := poster(c, e.At, title+" starts "+chat.FromNow(c.Start)+". "+before)
		if err != nil {
			return reply, err
		}
		return p.addSeason(ctx, c.Terms, reply)
	case history.Started:
		reply, err := startPost(c, e.At)
		if err != nil {
			return reply, err
		}
		reply.Card.Text += "\n\n" + chat.Small("Hash of the tasks: "+chat.Code(c.Commitment().String()))
		return p.addSeason(ctx, c.Terms, reply)
	case history.Released:
		return taskPost(c, e.Task, fmt.Sprintf("Task %d of %s is open!", e.Task, title))
	case history.FirstSolved:
		names, err := p.Catalog.Names(ctx, c, e.Player)
		name, cell := chat.Escape(nameIn(names, e.Player)), c.Progress(e.Player)[e.Task-1]
		return taskNotice(c, e.Task, viewOf(c.Preset).firstSolve(c, e.Task, name, cell)), err
	case history.LeadChanged:
		names, err := p.Catalog.Names(ctx, c, e.Player)
		par, _ := c.Par(e.Task)
		text := fmt.Sprintf("**%s** takes the lead at task %d (%s) in %s, with %s. %s",
			chat.Escape(nameIn(names, e.Player)), e.Task, taskName(c, e.Task), title,
			english.Count(e.Score, par.Unit), par.Against(e.Score))
		return taskNotice(c, e.Task, text), err
	case history.Frozen:
		return notice(c, "The standings of "+title+" are frozen. Answers still count until "+chat.When(c.Ends())+
			", and then all is revealed."), nil
	case history.Closed:
		return notice(c, title+" is over, and the jury has the entries. Jurors begin with /jury next.\n"+
			chat.Small("Secret: "+chat.Code(c.Secret))), nil
	}
	reply, err := p.results(ctx, c.With(e))
	if c.ResultsStale() {
		reply.Text = "The results of " + title + " have been corrected.\n" + reply.Text
	}
	return reply, err
}

// notice makes a plain post. Like every post, it has a button.
func notice(c contest.Contest, text string) chat.Reply {
	return chat.Reply{Text: text, Buttons: [][]chat.Button{{standingsButton(c.Terms)}}}
}

func taskNotice(c contest.Contest, number int, text string) chat.Reply {
	return chat.Reply{Text: text, Buttons: [][]chat.Button{{taskButton(c.Terms, number), standingsButton(c.Terms)}}}
}

// startPost shows a contest's only task if that is a written one in a race, and otherwise its poster.
func startPost(c contest.Contest, now time.Time) (chat.Reply, error) {
	lead := contestTitle(c.Terms) + " has started!"
	if c.TeamSize > 0 {
		lead += " Press Team first to play with others."
	}
	if len(c.Tasks) == 1 && c.Problems[0].Written() && c.Format.SolvesOnce && !c.Unfolds() && !c.Void(1) {
		return taskPost(c, 1, fmt.Sprintf("%s The quickest answer wins, and each wrong try adds %s. It runs until %s.",
			lead, when.Spell(contest.Penalty), chat.When(c.Ends())))
	}
	if c.TeamSize == 0 && len(c.Shown(now)) > 0 {
		lead += " Pick a task: there is nothing to join."
	}
	return poster(c, now, lead)
}

// taskPost shows a written task whole. It only names a puzzle, whose input a member gets in private.
func taskPost(c contest.Contest, number int, lead string) (chat.Reply, error) {
	if !c.Problems[number-1].Written() {
		line, err := taskLine(c, number, c.Opens(number))
		return chat.Reply{Text: lead + "\n" + line, Buttons: [][]chat.Button{
			{taskButton(c.Terms, number)}, commonButtons(c, number),
		}}, err
	}
	instance, err := c.Task(number, 0)
	if err != nil {
		return chat.Reply{}, err
	}
	reply := taskCard(c, number, instance)
	reply.Text, reply.Card.Footer = lead, fmt.Sprintf("Contest %d · %s", c.Number, reply.Card.Footer)
	reply.Buttons = [][]chat.Button{
		{submitButton("Answer", c.Terms, number), taskButton(c.Terms, number)}, commonButtons(c, number),
	}
	return reply, nil
}

// poster shows a contest's times and rules, and its tasks as far as they may be shown now.
func poster(c contest.Contest, now time.Time, lead string) (chat.Reply, error) {
	lines := []string{fmt.Sprintf("%s to %s (%s)\n",
		chat.When(c.Start), chat.When(c.Ends()), when.Spell(c.Ends().Sub(c.Start)))}
	var shown history.Problems
	for i, p := range c.Problems {
		if !c.Hidden(i+1, now) {
			shown = append(shown, p)
		}
		line, err := taskLine(c, i+1, now)
		if err != nil {
			return chat.Reply{}, err
		}
		if c.Void(i + 1) {
			line += " (void)"
		}
		lines = append(lines, line)
	}
	heading := english.Capital(string(c.Preset))
	if !c.HasOwnProblems() {
		heading += " · " + c.Level
	}
	if c.Series.Repeat != "" {
		heading += " · " + string(c.Series.Repeat)
	}
	if c.Number != 0 { // A preview has none.
		heading = fmt.Sprintf("Contest %d · %s", c.Number, heading)
	}
	rules := viewOf(c.Preset).rules(c, shown) + teamRules(c.Terms)
	return chat.Reply{
		Text:    lead,
		Card:    &chat.Card{Title: heading, Text: strings.Join(lines, "\n") + "\n\n" + rules},
		Buttons: contestButtons(c, now),
		Menu:    taskMenu(c, now),
	}, nil
}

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
		history.Upcoming:  "there are no results, as it has not started",
		history.Running:   "there are no results, as it is still running, and /contest board has the standings",
		history.Judging:   "there are no results, as its jury is at work",
		history.Finished:  "the results come in a moment",
		history.CalledOff: "there are no results, as it was cancelled",
	}[c.Phase(req.Time)]
	return chat.Reply{}, mistake.New("%s", why)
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
	hashes := "For `gridbot verify`: secret " + chat.Code(c.Secret) + " · digest " + chat.Code(c.Digest.String())
	reply.Card.Text = strings.Join(append(lines, s.table(s.top(resultRows), 0),
		"The tasks stay open, unranked, and each now has a solution.", chat.Small(hashes)), "\n")
	return p.addSeason(ctx, c.Terms, reply)
}

// podium lists the first three who have solved a task, followed by a blank line.
func (s standings) podium() (lines []string) {
	medals := [podiumRows]string{"🥇", "🥈", "🥉"}
	for _, row := range s.top(podiumRows) {
		if row.Rank == 0 || row.Solved == 0 || s.PlayedAlone(s.rows) {
			break
		}
		team, _ := s.Team(row.Player)
		line := chat.Bold(s.name(row.Player))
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
		names = append(names, chat.Bold(s.name(row.Player)))
	}
	if s.PlayedAlone(s.rows) {
		return chat.Bold(s.name(s.rows[0].Player)) + " played alone, so there is no winner."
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
	name, cell := chat.Escape(s.name(best[0].Player)), best[0].Cells[task-1]
	line := viewOf(s.Preset).best(english.Number(solvers), name, s.Scale(task), cell)
	if par, isGolf := s.Par(task); isGolf {
		line += ". " + par.Against(cell.Score)
	}
	return line
}
