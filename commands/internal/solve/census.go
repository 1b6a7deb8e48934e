package solve

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

const (
	censusMaxWidth = 24
	censusTimeout  = 2 * time.Minute
	censusPerPage  = 9
)

// A censusHandlers answers /census, and keeps each gallery a while for its buttons.
type censusHandlers struct {
	galleries keeper[*gallery]
	quiet     time.Duration // a census that is done sooner shows no progress
}

type gallery struct {
	key    string // in the cache
	rule   automaton.Rule
	census automaton.Census
}

func censusCommand(kept *cache.Group) chat.Command {
	t := censusHandlers{newKeeper[*gallery](kept, "census", 8<<20, 6*time.Hour), 300 * time.Millisecond}
	return chat.Command{
		Name:        "census",
		Description: "Classify every row of a width, and show the oscillators and gliders found",
		Options: []chat.Option{
			{
				Name: "width", Description: "Cells in a row, whose two ends are filled", Type: chat.IntOption,
				Required: true, Min: 1, Max: censusMaxWidth,
			},
			ruleOption(),
			chat.PrivateOption(),
		},
		Examples: []chat.Example{{"width": "18"}, {"width": "14", "rule": "C20K2R2"}},
		Lane:     chat.Search,
		Run:      t.run,
		Actions: []chat.Action{
			{Name: "census-page", Lane: chat.Solve, Run: ui.InPlace(t.galleries.with(turnGallery))},
		},
	}
}

func (t censusHandlers) run(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	width := req.Int("width", 0)
	if width < 1 || width > censusMaxWidth {
		return chat.Reply{}, mistake.New("in chat the width is 1 to %d; the command line goes to %d",
			censusMaxWidth, automaton.MaxCensusWidth)
	}
	rule, err := ruleOf(req)
	if err != nil {
		return chat.Reply{}, err
	}

	ctx, cancel := context.WithTimeoutCause(ctx, censusTimeout, tooMuchWork("a smaller width"))
	defer cancel()
	start := time.Now()
	cores := max(runtime.GOMAXPROCS(0)/2, 1) // The rest go on answering other members.
	census, err := automaton.Game{Rule: rule}.Census(ctx, width, cores, func(done, total int) {
		if done < total && time.Since(start) >= t.quiet {
			req.Progress(censusProgress(done, total))
		}
	})
	if err != nil {
		return chat.Reply{}, causeOf(ctx, err)
	}
	g := &gallery{req.ID, rule, census}
	const perObject = 160
	t.galleries.PutFor(req.User.ID, g.key, g, ruleTableBytes+perObject*len(census.Objects))
	return g.page(0), nil
}

func censusProgress(done, total int) chat.Reply {
	const length = 20
	filled := length * done / total
	bar := strings.Repeat("█", filled) + strings.Repeat("░", length-filled)
	return chat.Reply{
		Text: fmt.Sprintf("Classifying %s…\n%s %d%%", english.Count(total, "row"), chat.Code(bar), 100*done/total),
	}
}

func turnGallery(_ context.Context, req *chat.Request, g *gallery) (chat.Reply, error) {
	return g.page(indexArg(req, len(g.census.Objects))), nil
}

func (g *gallery) page(from int) chat.Reply {
	objects := g.census.Objects
	to := min(from+censusPerPage, len(objects))
	lines := []string{fmt.Sprintf("**%s**: %s. %s", words.CensusTitle(g.rule, g.census),
		words.AutomatonTotals(g.census.Counts), words.CensusUndecided(g.census)), g.found()}
	for i := from; i < to; i++ {
		object := objects[i]
		lines = append(lines, fmt.Sprintf("%d. %s %s: %s, such as %s", i+1, quoteRow(object.Shape, 48),
			words.AutomatonObject(object.Period, object.Shift), english.Count(object.Count, "row"),
			chat.Code(object.Example.String())))
	}

	reply := chat.Reply{
		Text:  strings.Join(lines, "\n"),
		Files: []chat.File{ui.PictureFile("census.png", render.Census(g.rule, g.census, from, to))},
	}
	if len(objects) > censusPerPage {
		turn := func(first int) chat.Call { return pageCall("census-page", g.key, first) }
		reply.Buttons = [][]chat.Button{ui.PageButtons(from, censusPerPage, len(objects), turn)}
		reply.Files = append(reply.Files, textFile("census.txt", words.CensusTable(g.rule, g.census)))
	}
	return reply
}

func (g *gallery) found() string {
	gliders := 0
	for _, object := range g.census.Objects {
		if object.Shift != 0 {
			gliders++
		}
	}
	both := english.Count(len(g.census.Objects)-gliders, "oscillator") + " and " + english.Count(gliders, "glider")
	switch {
	case len(g.census.Objects) == 0:
		return "No oscillator or glider was found."
	case g.census.Partial:
		return "The rows end as too many objects to list. The smallest are " + both + ":"
	default:
		return "The rows end as " + both + ":"
	}
}
