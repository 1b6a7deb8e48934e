package solve

import (
	"context"
	"fmt"
	"strconv"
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
	findMemory  = 24 << 20 // for each search, of which at most two run at once
	findTimeout = 30 * time.Second
	findQuiet   = 500 * time.Millisecond // a search that is done sooner shows no progress
	findUpTo    = 10
	findPerPage = 12
)

// A finder answers /find, and keeps each table a while for its menu and buttons.
type finder struct {
	classifier classifier
	tables     keeper[*objectTable]
}

type objectTable struct {
	key      string // in the cache
	rule     automaton.Rule
	findings []automaton.Finding
	objects  []automaton.Finding
}

func findCommand(c classifier, kept *cache.Group) chat.Command {
	f := finder{c, newKeeper[*objectTable](kept, "find", 4<<20, 6*time.Hour)}
	const fastest = 3 * automaton.MaxPeriod
	return chat.Command{
		Name:        "find",
		Description: "Find an oscillator or a glider, or prove that there is none",
		Options: []chat.Option{
			intOption("period", 1, automaton.MaxPeriod,
				"Lines until it repeats (without it, every object to period 10)"),
			intOption("shift", -fastest, fastest, "Cells that it moves in a period, positive to the right (default 0)"),
			ruleOption(),
			chat.PrivateOption(),
		},
		Examples: []chat.Example{{"period": "13"}, {"period": "5", "shift": "1"}, {"rule": "C20K2R2"}},
		Lane:     chat.Search,
		Workers:  1, // The lane has one more for a second server.
		Run:      f.run,
		Actions: []chat.Action{
			{Name: "find-page", Lane: chat.Solve, Run: ui.InPlace(f.tables.with(turnTable))},
			{Name: "find-open", Lane: chat.Solve, Run: f.tables.with(f.open), NewMessage: true},
		},
	}
}

func (f finder) run(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	if req.Has("shift") && !req.Has("period") {
		return chat.Reply{}, mistake.New("give a period with the shift, or neither for the whole table")
	}
	rule, err := ruleOf(req)
	if err != nil {
		return chat.Reply{}, err
	}
	start := time.Now()
	search := automaton.Search{Rule: rule, Memory: findMemory, Cores: 1}
	search.Progress = func(settled, cases int, states int64) {
		if settled < cases && time.Since(start) >= findQuiet {
			req.Progress(chat.Reply{Text: words.FindProgress(settled, cases, states) + "…"})
		}
	}
	limited, cancel := context.WithTimeout(ctx, findTimeout)
	defer cancel()

	if !req.Has("period") {
		findings, err := search.Table(limited, findUpTo)
		if err != nil && limited.Err() == nil { // A table that was cut short is still worth showing.
			return chat.Reply{}, err
		}
		table := &objectTable{req.ID, rule, findings, words.FoundObjects(rule, findings)}
		const perFinding = 160
		f.tables.PutFor(req.User.ID, table.key, table, ruleTableBytes+perFinding*len(findings))
		return table.page(0), nil
	}

	if err := search.Check(req.Int("period", 0)); err != nil {
		return chat.Reply{}, mistake.From(err)
	}
	finding, err := search.Find(limited, req.Int("period", 0), req.Int("shift", 0))
	switch {
	case err != nil && (ctx.Err() != nil || limited.Err() == nil):
		return chat.Reply{}, err
	case finding.Result == automaton.Found:
		return f.show(ctx, req, rule, finding)
	case finding.Result == automaton.Undecided:
		return chat.Reply{Text: words.Finding(rule, finding) + " The command line can search further."}, nil
	}
	return chat.Reply{Text: words.Finding(rule, finding)}, nil
}

// show answers as /classify does for an object's row.
func (f finder) show(
	ctx context.Context, req *chat.Request, rule automaton.Rule, object automaton.Finding,
) (chat.Reply, error) {
	batch := rowBatch{
		key: req.ID, asker: req.User.ID, game: automaton.Game{Rule: rule}, rows: []automaton.Row{object.Row},
	}
	reply, err := f.classifier.show(ctx, batch)
	reply.Text = words.Finding(rule, object) + "\n" + reply.Text
	return reply, err
}

func (f finder) open(ctx context.Context, req *chat.Request, table *objectTable) (chat.Reply, error) {
	i, err := strconv.Atoi(req.Picked)
	if err != nil || i < 0 || i >= len(table.objects) {
		return chat.Reply{}, ui.Expired("find")
	}
	return f.show(ctx, req, table.rule, table.objects[i])
}

func turnTable(_ context.Context, req *chat.Request, table *objectTable) (chat.Reply, error) {
	return table.page(indexArg(req, len(table.objects))), nil
}

// page shows the whole chart, with the objects from one on beneath it and in the menu.
func (t *objectTable) page(from int) chat.Reply {
	shown := t.objects[from:min(from+findPerPage, len(t.objects))]
	reply := chat.Reply{
		Text:  words.FindSummary(t.rule, t.findings),
		Files: []chat.File{ui.PictureFile("objects.png", render.Objects(t.rule, t.findings, shown))},
	}
	if len(shown) > 0 {
		reply.Menu = &chat.Menu{Placeholder: "Open an object", Call: chat.Do("find-open", t.key)}
	}
	for i, object := range shown {
		label := fmt.Sprintf("%s (%s wide)",
			english.Capital(words.Motion(object.Period, object.Shift)), english.Count(object.Row.Width(), "cell"))
		reply.Menu.Choices = append(reply.Menu.Choices, chat.Choice{Label: label, Value: strconv.Itoa(from + i)})
	}
	if len(t.objects) > findPerPage {
		turn := func(first int) chat.Call { return pageCall("find-page", t.key, first) }
		reply.Buttons = [][]chat.Button{ui.PageButtons(from, findPerPage, len(t.objects), turn)}
		reply.Text += fmt.Sprintf("\nThis page has objects %d to %d.", from+1, from+len(shown))
	}
	return reply
}
