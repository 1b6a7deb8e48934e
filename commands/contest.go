package commands

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/referee"
	"github.com/gridbot/gridbot/internal/store"
)

// contests is what /host, /contest, /submit and /jury share.
type contests struct {
	Env
	referee *referee.Referee
	drafts  drafts
}

func newContests(env Env, drafts drafts) *contests {
	cs := &contests{Env: env, drafts: drafts}
	cs.referee = referee.New(env.Store, env.Now, env.Log, cs.announce)
	return cs
}

func (cs *contests) app() chat.App {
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
				Private: true, Lane: chat.Play, Run: cs.on(toSeeTask, cs.showTask),
			},
			{
				Name: "board", Description: "See the standings",
				Options: []chat.Option{{Name: "page", Description: "Which page (default: the first)", Type: chat.IntOption, Min: 1, Max: 100_000}, cs.contestOption()},
				Private: true, Lane: chat.Play, Run: cs.on(toRead, cs.showBoard),
			},
			{
				Name: "results", Description: "Show how a contest ended",
				Options: []chat.Option{cs.contestOption()},
				Lane:    chat.Play, Run: cs.on(toSeeResults, cs.showResults),
			},
			{Name: "list", Description: "List this server's contests", Private: true, Run: cs.list},
		},
		Actions: []chat.Action{
			{Name: "contest-task", NewMessage: true, Lane: chat.Play, Run: cs.on(toSeeTask, cs.showTask)},
			{Name: "contest-board", NewMessage: true, Lane: chat.Play, Run: cs.on(toRead, cs.showBoard)},
			{Name: "contest-page", Lane: chat.Play, Run: cs.on(toRead, cs.turnPage)},
			{Name: "contest-choose", Run: cs.resume},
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

// listedContests is as many as fit a card, whatever their titles.
const listedContests = 12

func (cs *contests) list(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	listings, err := cs.listings(ctx, req)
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
	card := &chat.Card{Title: "Contests", Text: strings.Join(append(open, past...)[:min(len(listings), listedContests)], "\n")}
	if len(listings) > listedContests {
		card.Footer = "The contest option of any command finds the others."
	}
	if req.User.Manager {
		return cs.withTroubles(ctx, req, chat.Reply{Card: card}), nil
	}
	return chat.Reply{Card: card}, nil
}

func contestLine(l store.Listing, now time.Time) string {
	line := fmt.Sprintf("**%d** · %s · %s in <#%s> · ", l.Number, chat.Escape(l.Title), l.Preset, l.Channel)
	switch l.Phase(now) {
	case contest.CalledOff:
		return line + "cancelled"
	case contest.Running:
		return line + "**running**, ends " + chat.FromNow(l.Ends)
	case contest.Upcoming:
		return line + "starts " + chat.When(l.Start)
	default:
		return line + "ended " + chat.FromNow(l.Ends)
	}
}

func (cs *contests) listings(ctx context.Context, req *chat.Request) ([]store.Listing, error) {
	return store.Get(ctx, cs.Store, func(tx *store.Tx) ([]store.Listing, error) { return tx.Contests(req.GuildID, req.Time) })
}
