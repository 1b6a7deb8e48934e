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
		return notice(c.Terms, title+" was cancelled."), nil
	}
	switch e.Kind {
	case history.Announced:
		meanwhile := "Nobody has to join."
		if c.TeamSize > 0 {
			meanwhile = "Press Team to play with others."
		}
		reply, err := poster(c, e.At, title+" starts "+chat.FromNow(c.Start)+". "+meanwhile)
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
	case history.FirstSolved, history.LeadChanged:
		names, err := p.Catalog.Names(ctx, c, e.Player)
		return taskNotice(c.Terms, e.Task, leadNews(c, e, chat.Bold(nameIn(names, e.Player)))), err
	case history.Frozen:
		return notice(c.Terms, "The standings of "+title+" are frozen. Answers still count until "+chat.When(c.Ends())+
			", and then all is revealed."), nil
	case history.Closed:
		return notice(c.Terms, title+" is over, and the jury has the entries. Jurors begin with /jury next.\n"+
			chat.Small("Secret: "+chat.Code(c.Secret))), nil
	}
	reply, err := p.results(ctx, c.With(e))
	if c.ResultsStale() {
		reply.Text = "The results of " + title + " have been corrected.\n" + reply.Text
	}
	if room := chat.MaxFiles - 1; len(reply.Files) > room { // One file more may hold the rest of a long card.
		reply.Files = reply.Files[:room]
		reply.Text += "\n" + chat.Small("A post cannot hold all of its files, but /contest results has them.")
	}
	return reply, err
}

// leadNews tells who was first at a task or, in golf, who has taken the lead there.
func leadNews(c contest.Contest, e history.Event, name string) string {
	where := fmt.Sprintf("task %d (%s) in %s", e.Task, taskName(c, e.Task), contestTitle(c.Terms))
	cell := c.Progress(e.Player)[e.Task-1]
	switch par, isGolf := c.Par(e.Task); {
	case e.Kind == history.LeadChanged:
		return fmt.Sprintf("%s takes the lead at %s, with %s. %s",
			name, where, english.Count(e.Score, par.Unit), par.Against(e.Score))
	case isGolf:
		return fmt.Sprintf("First solve of %s: %s, with %s to beat.", where, name, english.Count(cell.Score, par.Unit))
	}
	return fmt.Sprintf("First solve of %s: %s, at %s.", where, name, english.Stopwatch(cell.Took))
}

// notice makes a plain post. Like every post, it has a button.
func notice(terms history.Terms, text string) chat.Reply {
	return chat.Reply{Text: text, Buttons: [][]chat.Button{{standingsButton(terms)}}}
}

func taskNotice(terms history.Terms, number int, text string) chat.Reply {
	return chat.Reply{Text: text, Buttons: [][]chat.Button{{taskButton(terms, number), standingsButton(terms)}}}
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
	reply, err := taskCardFor(c, number, 0)
	reply.Text, reply.Buttons = lead, [][]chat.Button{
		{submitButton("Answer", c.Terms, number), taskButton(c.Terms, number)}, commonButtons(c, number),
	}
	return reply, err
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
	lines = append(lines, "", viewOf(c).rules(shown))
	if c.TeamSize > 0 {
		lines = append(lines, "", fmt.Sprintf("Play alone, or in a team of up to %d with one input, shared tries "+
			"and one row. **Press Team before you open a task**, which fixes whom you play with.", c.TeamSize))
	}
	reply := offeringTasks(c, now, lead)
	reply.Card = &chat.Card{Title: heading, Text: strings.Join(lines, "\n")}
	return reply, nil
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

	reply := notice(c.Terms, s.winners()+" "+contestTitle(c.Terms)+" is over.")
	reply.Buttons[0] = append(reply.Buttons[0], chat.Button{Label: "Tasks", Call: contestCall("contest-task", c.Terms)})
	if c.Format.HasJury {
		reply.Buttons[0] = append(reply.Buttons[0],
			chat.Button{Label: "My comments", Call: contestCall("contest-comments", c.Terms)})
	}
	reply.Card = &chat.Card{Title: "Results", Footer: fmt.Sprintf("Contest %d · %s", c.Number, s.field())}
	s.addChart(&reply)
	lines := s.podium()
	for i, rows := range best {
		lines = append(lines, fmt.Sprintf("%d. %s: %s", i+1, taskName(c, i+1), s.bestAt(i+1, rows)))
		files, err := viewOf(c).showcase(s, i+1, rows, func(row contest.Row) (history.Content, error) {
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
	if s.PlayedAlone(s.rows) {
		return chat.Bold(s.name(s.rows[0].Player)) + " played alone, so there is no winner."
	}
	return winnersLine(s.top(len(s.Winners(s.rows))), func(row contest.Row) string { return s.name(row.Player) })
}

func winnersLine[Row any](winners []Row, nameOf func(Row) string) string {
	switch names := someNames(winners, podiumRows, nameOf); len(winners) {
	case 0:
		return "There is no winner."
	case 1:
		return names + " wins!"
	default:
		return names + " share first place!"
	}
}

// someNames lists the first few of some people, and counts the others.
func someNames[Person any](people []Person, most int, nameOf func(Person) string) string {
	var names []string
	for _, person := range people[:min(len(people), most)] {
		names = append(names, chat.Bold(nameOf(person)))
	}
	if len(people) > most {
		names = append(names, english.Count(len(people)-most, "other"))
	}
	return english.List(names, "and")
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
	return "solved by " + english.Number(solvers) + "; " + viewOf(s.Contest).best(task, name, cell)
}
