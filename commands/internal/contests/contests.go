// Package contests holds /contest, /submit, /team, /jury and /host, and the posts of contests.
package contests

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/cups"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/club/hosting"
	"github.com/gridbot/gridbot/internal/club/inbox"
	"github.com/gridbot/gridbot/internal/club/jury"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/club/servers"
	"github.com/gridbot/gridbot/internal/club/teams"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/queue"
	"github.com/gridbot/gridbot/internal/store"
)

// Handlers answer the commands of contests.
type Handlers struct {
	Posts
	Referee *referee.Referee
	Hosting hosting.Service
	Inbox   inbox.Service
	Jury    jury.Service
	Teams   teams.Service
	Servers servers.Service
	Dailies daily.Service
	Cups    cups.Service
	Boards  *boards.Boards
	Log     *slog.Logger
	// Pictures has hosts' pictures decoded one at a time, which bounds the memory that it takes.
	Pictures *queue.Queue
}

// Commands declares the commands, with some further subcommands for /host.
func (h *Handlers) Commands(forHosts []chat.Command) []chat.Command {
	return []chat.Command{
		h.contestCommand(), h.submitCommand(), h.teamCommand(), h.juryCommand(), h.hostCommand(forHosts),
	}
}

func (h *Handlers) contestCommand() chat.Command {
	return chat.Command{
		Name:        "contest",
		Description: "Take part in this server's contests",
		ServerOnly:  true,
		Subcommands: []chat.Command{
			{
				Name: "task", Description: "Get a task, with your own input",
				Options: []chat.Option{taskOption("Which task (default: list them)"), h.contestOption()},
				Private: true, Lane: chat.Play, Run: h.on(toSeeTask, h.showTask),
			},
			{
				Name: "board", Description: "See the standings",
				Options: []chat.Option{{Name: "page", Description: "Which page (default: the first)",
					Type: chat.IntOption, Min: 1, Max: 100_000}, h.contestOption()},
				Private: true, Lane: chat.Play, Run: h.on(toRead, h.showStandings),
			},
			{
				Name: "results", Description: "Show how a contest ended",
				Options: []chat.Option{h.contestOption()},
				Lane:    chat.Play, Run: h.on(toSeeResults, h.showResults),
			},
			{Name: "list", Description: "List this server's contests", Private: true, Run: h.list},
			{
				Name: "ask", Description: "Ask the hosts a question",
				Options: []chat.Option{
					{Name: "question", Description: "What you want to know", Required: true, Max: contest.MaxMessage},
					taskOption("Which task it is about (default: the whole contest)"), h.contestOption(),
				},
				Private: true, Lane: chat.Play, Run: h.on(toAsk, h.ask),
			},
		},
		Actions: []chat.Action{
			{Name: "contest-task", NewMessage: true, Lane: chat.Play, Run: h.on(toSeeTask, h.showTask)},
			{Name: "contest-hint", NewMessage: true, Run: h.on(toSeeTask, h.showHint)},
			{Name: "contest-board", NewMessage: true, Lane: chat.Play, Run: h.on(toRead, h.showStandings)},
			{Name: "contest-page", Lane: chat.Play, Run: ui.InPlace(h.on(toRead, h.showStandings))},
			{Name: "contest-ask-form", Run: h.on(toAsk, questionForm)},
			{Name: "contest-ask", NewMessage: true, Lane: chat.Play, Run: h.on(toAsk, h.ask)},
			{Name: "contest-solution", NewMessage: true, Lane: chat.Play, Run: h.on(toSeeResults, h.showSolution)},
			{Name: "contest-comments", NewMessage: true, Run: h.on(toSeeResults, h.showComments)},
		},
	}
}

func contestTitle(terms history.Terms) string { return chat.Bold(terms.Title) }

func taskOption(description string) chat.Option {
	return chat.Option{Name: "task", Description: description, Type: chat.IntOption, Min: 1, Max: contest.MaxTasks}
}

// contestCall carries the contest's number, which means nothing in another server.
func contestCall(action string, terms history.Terms, numbers ...int) chat.Call {
	args := []string{strconv.Itoa(terms.Number)}
	for _, n := range numbers {
		args = append(args, strconv.Itoa(n))
	}
	return chat.Do(action, args...).Privately()
}

// numberIn reads an option of a command, the first number of a [contestCall], or a pick from a menu.
func numberIn(req *chat.Request, option string) int {
	picked, _ := strconv.Atoi(req.Picked)
	return req.Int(option, cmp.Or(req.IntArg(1), picked))
}

func taskButton(terms history.Terms, number int) chat.Button {
	return chat.Button{Label: fmt.Sprintf("Task %d", number), Call: contestCall("contest-task", terms, number)}
}

func standingsButton(terms history.Terms) chat.Button {
	return chat.Button{Label: "Standings", Call: contestCall("contest-board", terms)}
}

// offeringTasks makes a message with a button for each task that may be shown or, if they are many, a menu.
func offeringTasks(c contest.Contest, now time.Time, text string) chat.Reply {
	const mostButtons = 9
	reply := chat.Reply{Text: text}
	var tasks []chat.Button
	if shown := c.Shown(now); len(shown) > mostButtons {
		call := contestCall("contest-task", c.Terms)
		reply.Menu = &chat.Menu{Placeholder: "Pick a task", Call: call, Choices: taskChoices(c, now)}
	} else {
		for _, number := range shown {
			button := taskButton(c.Terms, number)
			button.Disabled = c.Void(number)
			tasks = append(tasks, button)
		}
	}
	last := append([]chat.Button{submitButton("Submit", c.Terms, 0)}, commonButtons(c, 0)...)
	reply.Buttons = append(slices.Collect(slices.Chunk(tasks, 3)), last)
	return reply
}

// commonButtons end a post about one task or, if its number is 0, about all.
func commonButtons(c contest.Contest, number int) []chat.Button {
	buttons := []chat.Button{standingsButton(c.Terms), askButton(c.Terms, number)}
	if c.TeamSize > 0 {
		buttons = append(buttons, chat.Button{Label: "Team", Call: contestCall("team-list", c.Terms)})
	}
	return buttons
}

// listedContests is as many as fit a card, whatever their titles.
const listedContests = 12

func (h *Handlers) list(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	listings, err := h.visibleContests(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	if len(listings) == 0 {
		return chat.Reply{Text: english.Sentence(noContestYet)}, nil
	}
	var open, past []string
	for _, l := range listings {
		if l.Open(req.Time) {
			open = append(open, contestLine(l, req.Time))
		} else {
			past = append(past, contestLine(l, req.Time))
		}
	}
	card := &chat.Card{
		Title: "Contests", Text: strings.Join(append(open, past...)[:min(len(listings), listedContests)], "\n"),
	}
	if len(listings) > listedContests {
		card.Footer = "The contest option of any command finds the others."
	}
	reply := chat.Reply{Card: card}
	if req.User.Manager {
		reply.Text = h.deliveryNote(ctx, req)
	}
	return reply, nil
}

func contestLine(l store.Listing, now time.Time) string {
	line := fmt.Sprintf("**%d** · %s · %s in <#%s> · ", l.Number, chat.Escape(l.Title), l.Preset, l.Channel)
	if l.Repeats {
		line += string(l.Series.Repeat) + " · "
	}
	switch l.Phase(now) {
	case history.CalledOff:
		return line + "cancelled"
	case history.Running:
		return line + "**running**, ends " + chat.FromNow(l.Ends)
	case history.Upcoming:
		return line + "starts " + chat.When(l.Start)
	default:
		return line + "ended " + chat.FromNow(l.Ends)
	}
}
