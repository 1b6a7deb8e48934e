// Package leaderboard holds /leaderboard, which shows any ranking of a server's members as a table and a picture.
package leaderboard

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
)

// A Source makes one kind of ranking.
type Source struct {
	// Of is its value of the option "of".
	Of string
	// Options are any that it adds to the command. Giving one chooses this source.
	Options []chat.Option
	// Rank ranks the members of the request's server.
	Rank func(ctx context.Context, req *chat.Request) (Ranking, error)
}

type sources []Source

// Command declares /leaderboard. Asked for none in particular, it shows the first ranking that has anyone in it.
func Command(all ...Source) chat.Command {
	options := []chat.Option{{Name: "of", Description: "Which ranking (default: the first that has players)"}}
	for _, source := range all {
		options[0].Choices = append(options[0].Choices, chat.Choices(source.Of)...)
		options = append(options, source.Options...)
	}
	return chat.Command{
		Name: "leaderboard", Description: "See who leads in this server, and where you stand",
		Options: options, Examples: []chat.Example{{}},
		ServerOnly: true, Private: true, Lane: chat.Play, Run: sources(all).show,
		Actions: []chat.Action{
			{Name: "leaderboard", NewMessage: true, Lane: chat.Play, Run: sources(all).show},
			{Name: "leaderboard-page", Lane: chat.Play, Run: ui.InPlace(sources(all).show)},
		},
	}
}

// Button opens a ranking for whoever presses it. The id is the [Ranking]'s, if it has one.
func Button(label, of, id string) chat.Button {
	return chat.Button{Label: label, Call: chat.Do("leaderboard", of, id).Privately()}
}

// ID returns the [Ranking.ID] that a pressed button holds, or "" for the command.
func ID(req *chat.Request) string { return req.Arg(1) }

func (all sources) show(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	of := cmp.Or(req.Text("of"), req.Arg(0))
	for _, source := range all {
		if slices.ContainsFunc(source.Options, func(o chat.Option) bool { return req.Has(o.Name) }) {
			of = cmp.Or(of, source.Of)
		}
	}
	for _, source := range all {
		if of != "" && of != source.Of {
			continue
		}
		ranking, err := source.Rank(ctx, req)
		if err != nil {
			return chat.Reply{}, err
		}
		if of != "" || len(ranking.Rows) > 0 {
			return ranking.page(source.Of, req.IntArg(2), req.User.ID), nil
		}
	}
	return chat.Reply{Text: "Nobody is ranked in this server yet."}, nil
}

// page shows one page with its buttons.
func (r Ranking) page(of string, page int, asker string) chat.Reply {
	pages := max(1, (len(r.Rows)+PerPage-1)/PerPage)
	page = min(max(1, page), pages)
	reply := r.show((page-1)*PerPage, asker)
	if pages == 1 {
		return reply
	}
	reply.Card.Footer = fmt.Sprintf("Page %d of %d · %s", page, pages, english.Count(len(r.Rows), "player"))
	// The label keeps apart buttons that lead to the same page.
	turn := func(label string, to int) chat.Button {
		return chat.Button{Label: label, Call: chat.Do("leaderboard-page", of, r.ID, strconv.Itoa(to), label[:1]),
			Disabled: to < 1 || to > pages}
	}
	buttons := []chat.Button{turn("Previous", page-1), turn("Next", page+1)}
	if own := r.find(asker); own >= 0 && own/PerPage+1 != page {
		buttons = append(buttons, turn("My page", own/PerPage+1))
	}
	reply.Buttons = [][]chat.Button{buttons}
	return reply
}
