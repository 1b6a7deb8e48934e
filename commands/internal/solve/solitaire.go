package solve

import (
	"context"
	"fmt"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/ui"
	engine "github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/puzzle/solitaire"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/workbook"
	"github.com/gridbot/gridbot/render"
)

func solitaireCommand() chat.Command {
	return chat.Command{
		Name:        "solitaire",
		Description: "Play Bulgarian solitaire: take a stone from every heap to make a new one, until it repeats",
		Options: []chat.Option{
			{
				Name: "heaps", Description: "The size of each heap, such as 4 3; up to 10,000 stones in all",
				Required: true,
			},
			chat.PrivateOption(),
		},
		Examples: []chat.Example{{"heaps": "4 3"}, {"heaps": "5 5 4 3 2 1 1"}},
		Lane:     chat.Solve,
		Run:      playSolitaire,
	}
}

func playSolitaire(_ context.Context, req *chat.Request) (chat.Reply, error) {
	heaps, err := solitaire.ParseHeaps(req.Text("heaps"))
	if err != nil {
		return chat.Reply{}, err
	}
	game, err := engine.Play(heaps...)
	if err != nil {
		return chat.Reply{}, err
	}
	listing, shortened := solitaireListing(game)
	reply := chat.Reply{
		Text: fmt.Sprintf("From %s, **%s**.\n%s",
			words.SolitaireSize(game.Start), words.SolitaireCycle(game), chat.Block(listing)),
		Files: []chat.File{ui.PictureFile("solitaire.png", render.Solitaire(game))},
	}

	if shortened {
		if steps := solitaire.FormatGame(game); len(steps) <= min(req.MaxFileBytes, solitaireMaxListingBytes) {
			reply.Files = append(reply.Files, textFile("steps.txt", steps))
		} else {
			reply.Text += ui.Footnotes("the whole listing is too long to attach; the command line prints it")
		}
	}
	if game.Start.Stones() > workbook.MaxStones {
		reply.Text += ui.Footnotes(fmt.Sprintf("games of up to %d stones come with a workbook", workbook.MaxStones))
		return reply, nil
	}
	book, err := workbook.Solitaire(game)
	reply.Files = append(reply.Files, chat.File{Name: "solitaire.xlsx", Data: book})
	return reply, err
}

// solitaireMaxListingBytes keeps an attachment that few will open from slowing the reply.
const solitaireMaxListingBytes = 1 << 20

// solitaireListing lists a game for a phone: a long one by its start, the step
// at which it enters the cycle, and its end.
func solitaireListing(game engine.Game) (listing string, shortened bool) {
	const wholeUpTo, around, width = 16, 3, 48
	begins, last := game.RepetitionBegins, game.LastStep()
	var lines []string
	for step, position := range game.Steps() {
		if last > wholeUpTo && step > around && (step < begins-around || step > begins+around) && step < last-around {
			shortened = true
			if lines[len(lines)-1] != "…" {
				lines = append(lines, "…")
			}
			continue
		}
		line := solitaire.FormatStep(game, step, position)
		if len(line) > width {
			line, shortened = line[:strings.LastIndex(line[:width], " ")]+" …", true
		}
		switch step {
		case begins:
			line += "  ← the cycle"
		case last:
			line += "  ← again"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n"), shortened
}
