package commands

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/referee"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/words"
)

// contests is what /host, /contest, /submit and /jury share.
type contests struct {
	Env
	referee *referee.Referee
	// lastAnswers lets a second try be an edit, rather than typing it all again on a phone.
	lastAnswers *cache.Cache[contestAnswerKey, string]
}

func newContests(env Env) *contests {
	cs := &contests{Env: env, lastAnswers: cache.New[contestAnswerKey, string](2<<20, time.Hour)}
	cs.referee = referee.New(env.Store, env.Now, env.Log, cs.announce)
	return cs
}

func contestApp(env Env) chat.App {
	cs := newContests(env)
	return chat.App{
		Commands: []chat.Command{cs.contestCommand(), cs.submitCommand(), cs.juryCommand(), cs.hostCommand()},
		Jobs:     []chat.Job{cs.referee.Run},
	}
}

func (cs *contests) contestCommand() chat.Command {
	return chat.Command{
		Name:        "contest",
		Description: "Take part in this server's contests",
		ServerOnly:  true,
		Subcommands: []chat.Command{
			{
				Name: "task", Description: "Get a task, with your own input",
				Options: []chat.Option{contestTaskOption("Which task (default: list them)"), cs.contestOption()},
				Private: true, Lane: chat.Solve, Run: cs.on(toPlay, cs.showTask),
			},
			{
				Name: "board", Description: "See the standings",
				Options: []chat.Option{{Name: "page", Description: "Which page (default: the first)", Type: chat.IntOption, Min: 1, Max: 100_000}, cs.contestOption()},
				Private: true, Lane: chat.Solve, Run: cs.on(toRead, cs.showBoard),
			},
			{
				Name: "results", Description: "Show how a contest ended",
				Options: []chat.Option{cs.contestOption()},
				Lane:    chat.Solve, Run: cs.on(toRead, cs.showResults),
			},
			{Name: "list", Description: "List this server's contests", Private: true, Run: cs.list},
		},
		Actions: []chat.Action{
			{Name: "contest-task", NewMessage: true, Lane: chat.Solve, Run: cs.on(toPlay, cs.showTask)},
			{Name: "contest-board", NewMessage: true, Lane: chat.Solve, Run: cs.on(toRead, cs.showBoard)},
			{Name: "contest-page", Lane: chat.Solve, Run: cs.on(toRead, cs.turnPage)},
		},
	}
}

func contestTitle(terms contest.Terms) string { return "**" + chat.Escape(terms.Title) + "**" }

func contestTaskOption(description string) chat.Option {
	return chat.Option{Name: "task", Description: description, Type: chat.IntOption, Min: 1, Max: contest.MaxTasks}
}

// contestCall carries the contest's number, which means nothing in another server.
func contestCall(action string, terms contest.Terms, numbers ...int) chat.Call {
	args := []string{strconv.Itoa(terms.Number)}
	for _, n := range numbers {
		args = append(args, strconv.Itoa(n))
	}
	return chat.Do(action, args...).Privately()
}

// contestNumber reads an option of a command, or the first number of a [contestCall].
func contestNumber(req *chat.Request, option string) int { return req.Int(option, req.IntArg(1)) }

func contestTaskButton(terms contest.Terms, number int) chat.Button {
	return chat.Button{Label: fmt.Sprintf("Task %d", number), Call: contestCall("contest-task", terms, number)}
}

func contestBoardButton(terms contest.Terms) chat.Button {
	return chat.Button{Label: "Standings", Call: contestCall("contest-board", terms)}
}

// contestButtons is all that a player needs.
func contestButtons(c contest.Contest) [][]chat.Button {
	var rows [][]chat.Button
	for i := range c.Puzzles {
		if i%3 == 0 {
			rows = append(rows, nil)
		}
		button := contestTaskButton(c.Terms, i+1)
		button.Disabled = c.Void(i + 1)
		rows[i/3] = append(rows[i/3], button)
	}
	return append(rows, []chat.Button{submitButton("Submit", c.Terms, 0), contestBoardButton(c.Terms)})
}

func (cs *contests) showTask(_ context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	number, player := contestNumber(req, "task"), c.Player(req.User.ID)
	if number == 0 && len(c.Puzzles) > 1 {
		text := contestTitle(c.Terms) + "\n" + contestProgress(c, player)
		return chat.Reply{Text: text, Buttons: contestButtons(c)}, nil
	}
	number = cmp.Or(number, 1)
	if err := c.MaySee(req.Time, number); err != nil {
		return chat.Reply{}, err
	}
	instance, err := c.Task(number, player)
	if err != nil {
		return chat.Reply{}, err
	}

	status, whose := "The contest ends "+chat.FromNow(c.Ends())+".", "this input is yours alone"
	buttons := []chat.Button{submitButton("Answer", c.Terms, number), contestBoardButton(c.Terms)}
	switch err := c.MayAnswer(player, req.Time, number); {
	case err != nil:
		status, buttons = words.Sentence(err.Error()), buttons[1:]
	case c.Preset == contest.Wundernut:
		status, buttons = status+"\n"+submitWithSource(number), buttons[1:]
	case c.Preset == contest.Golf:
		status += " " + words.Sentence(golfDirection(c.Scale(number)))
	}
	if c.Preset == contest.Golf {
		whose = "everyone has this input"
	}
	return chat.Reply{
		Text: status,
		Card: &chat.Card{
			Title:   fmt.Sprintf("Task %d · %s: %s", number, puzzleTitle(c.Puzzles[number-1]), instance.Title),
			Text:    instance.Statement,
			Footer:  fmt.Sprintf("Contest %d · %s · %s", c.Number, c.Level, whose),
			Picture: "task.png",
		},
		Files:   []chat.File{pictureFile("task.png", instance.Picture()), {Name: "input.txt", Data: []byte(instance.Input)}},
		Buttons: [][]chat.Button{buttons},
	}, nil
}

func golfDirection(scale contest.Scale) string {
	if scale.HigherWins {
		return "the highest score wins"
	}
	return "the lowest score wins"
}

// contestProgress lists the tasks with how one player stands at each.
func contestProgress(c contest.Contest, player contest.Player) string {
	var lines []string
	for i, cell := range c.Progress(player) {
		state := "open"
		switch {
		case c.Void(i + 1):
			state = "void"
		case cell.Solved && c.Preset == contest.Golf:
			state = "**" + words.Count(cell.Score, c.Scale(i+1).Unit) + "**"
		case cell.Solved && c.Preset == contest.Wundernut:
			state = "**entered**"
		case cell.Solved:
			state = "**solved** at " + stopwatch(cell.After)
		}
		if cell.Wrong > 0 {
			state += fmt.Sprintf(", %d wrong", cell.Wrong)
		}
		lines = append(lines, fmt.Sprintf("%d. %s: %s", i+1, puzzleTitle(c.Puzzles[i]), state))
	}
	return strings.Join(lines, "\n")
}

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
	return chat.Reply{}, mistake.New("contest %d has no results: %s", c.Number, why)
}

// listedContests is as many as fit a card, whatever their titles.
const listedContests = 12

func (cs *contests) list(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	listings, err := cs.listings(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	if len(listings) == 0 {
		return chat.Reply{Text: words.Sentence(noContestYet)}, nil
	}
	var open, past []string
	for _, l := range listings {
		line := fmt.Sprintf("**%d** · %s · %s in <#%s> · ", l.Number, chat.Escape(l.Title), l.Preset, l.Channel)
		switch {
		case l.Cancelled:
			past = append(past, line+"cancelled")
		case l.Running(req.Time):
			open = append(open, line+"**running**, ends "+chat.FromNow(l.Ends))
		case l.Open(req.Time):
			open = append(open, line+"starts "+chat.When(l.Start))
		default:
			past = append(past, line+"ended "+chat.FromNow(l.Ends))
		}
	}
	card := &chat.Card{Title: "Contests", Text: strings.Join(append(open, past...)[:min(len(listings), listedContests)], "\n")}
	if len(listings) > listedContests {
		card.Footer = "The contest option of any command finds the others."
	}
	if req.User.Manager {
		return cs.withTroubles(ctx, req, chat.Reply{Card: card}), nil
	}
	return chat.Reply{Card: card}, nil
}

func (cs *contests) listings(ctx context.Context, req *chat.Request) ([]store.Listing, error) {
	return store.Get(ctx, cs.Store, func(tx *store.Tx) ([]store.Listing, error) { return tx.Contests(req.GuildID, req.Time) })
}
