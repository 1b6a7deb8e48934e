package solve

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/ui"
	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/automaton"
	"github.com/gridbot/gridbot/render"
)

// What one request in chat may ask for.
const (
	classifyMaxLines = automaton.MaxChatRows * engine.DefaultLines // of all rows together
	classifyTimeout  = 10 * time.Second
)

// A classifier answers /classify, and keeps the rows a while for its buttons.
type classifier struct {
	batches keeper[*rowBatch]
	offers  keeper[string] // the rows that were found among a message's prose
}

func classifyCommands(b *boards.Boards, kept *cache.Group) []chat.Command {
	c := classifier{
		batches: newKeeper[*rowBatch](kept, "classify", 32<<20, 6*time.Hour),
		offers:  keeper[string]{cache.NewIn[string, string](kept, 4<<20, 15*time.Minute), errOfferExpired},
	}
	return []chat.Command{{
		Name:        "classify",
		Description: "Tell whether rows of # and . blink, glide or vanish, with a picture",
		Options: []chat.Option{
			{
				Name: "rows", Description: "Rows of # and . with spaces, commas or slashes between them, " +
					"such as #.### ##",
			},
			ui.FileOption("A text file with a row on each line, such as patterns.txt, or Golly's RLE"),
			ruleOption(),
			intOption("lines", 1, engine.MaxLines, "The last line examined (default 100)"),
			{
				Name: "ring", Description: "Join the two ends of each row, so that its blank cells count",
				Type: chat.BoolOption,
			},
			intOption("random", 1, engine.MaxWidth, "Classify a random row of so many cells"),
			intOption("seed", 0, maxSeed, "Make the random row that had this seed"),
			chat.PrivateOption(),
		},
		Examples: []chat.Example{
			{"rows": "##.#.##.###..#"},
			{"rows": "###..######..### ###...#...##.# #.###.......#.## #.#.#.####.###..#..##.###"},
			{"rows": "#", "rule": "W30"},
			{"random": "120", "ring": "true", "rule": "W110"},
		},
		Lane: chat.Solve,
		Ask:  askForRows,
		Run:  c.fromOptions,
		Actions: []chat.Action{
			{Name: "classify-form", Lane: chat.Solve, Run: c.fromForm, NewMessage: true},
			{Name: "classify-page", Lane: chat.Solve, Run: c.showing(rowView{})},
			{Name: "classify-row", Lane: chat.Solve, Run: c.showing(rowView{alone: true}), NewMessage: true},
			{Name: "classify-explain-page", Lane: chat.Search, Run: c.showing(rowView{explained: true})},
			{Name: "classify-explain-row", Lane: chat.Solve, Run: c.showing(rowView{alone: true, explained: true})},
			{Name: "classify-full", Lane: chat.Solve, Run: c.batches.with(fullSize), NewMessage: true},
			{Name: "classify-another", Lane: chat.Solve, Run: ui.InPlace(c.batches.with(c.another))},
			{Name: "classify-post", Lane: chat.Solve, Run: c.post, NewMessage: true, Public: true},
			{Name: "classify-where", Lane: chat.Quick, Run: c.batches.with(askWhere)},
			{Name: "classify-jump", Lane: chat.Solve, Run: c.batches.with(jump)},
			{Name: "classify-reverse", Lane: chat.Solve, Run: ui.InPlace(c.batches.with(c.reverse))},
			{Name: "classify-offered", Lane: chat.Solve, Run: c.fromOffer, NewMessage: true, Public: true},
			{Name: "classify-edit-offer", Lane: chat.Quick, Run: c.offers.with(editOffer)},
			{Name: "classify-tinker", Lane: chat.Play, Run: startTinker(b), NewMessage: true},
		},
	}, {
		Name:        "Classify rows",
		Description: "Classify the rows or the file in a posted message",
		OnMessage:   true,
		Lane:        chat.Solve,
		Run:         c.fromMessage,
	}, findCommand(c, kept)}
}

// askForRows opens a form when no rows were given. The other options become its fields.
func askForRows(_ context.Context, req *chat.Request) *chat.Form {
	if req.Has("rows") || req.Has("file") || req.Has("random") || req.Has("seed") {
		return nil
	}
	form := rowsForm("classify-form", "")
	for _, name := range []string{"rule", "lines"} {
		if req.Has(name) {
			form.Fields = append(form.Fields, chat.Field{
				Name: name, Label: english.Capital(name), Value: req.Text(name), Optional: true,
			})
		}
	}
	if req.Bool("ring") {
		form.Fields = append(form.Fields, chat.Field{
			Name: "ring", Kind: chat.CheckField, Label: "On a ring", Value: "true",
		})
	}
	return form
}

func rowsForm(action, rows string) *chat.Form {
	return &chat.Form{Title: "Classify rows", Call: chat.Do(action), Fields: []chat.Field{{
		Name: "rows", Label: "Rows of # and . (one on each line)", Placeholder: "#.###\n##.##\n########",
		Value: rows, Multiline: true,
	}}}
}

func (c classifier) fromOptions(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	if req.Has("random") || req.Has("seed") {
		return c.fromRandom(ctx, req)
	}
	return c.answer(ctx, req, req.Has("file"), func(chosen automaton.Choices) (automaton.Rows, error) {
		if !req.Has("file") {
			return automaton.RowsFromOption(req.Text("rows"), chosen)
		}
		return readUpload(req, "rows", func(r io.Reader) (automaton.Rows, error) {
			return automaton.ReadRows(r, automaton.MaxChatRows, chosen)
		})
	})
}

func (c classifier) fromRandom(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	width := req.Int("random", 0)
	if width < 1 || width > engine.MaxWidth || req.Has("rows") || req.Has("file") {
		return chat.Reply{}, mistake.New("for a random row, give `random` a width of 1 to %s, and no rows or file",
			english.Number(engine.MaxWidth))
	}
	seed, err := strconv.ParseUint(req.Text("seed"), 10, 64)
	if !req.Has("seed") {
		seed = automaton.NewSeed()
	} else if err != nil {
		return chat.Reply{}, mistake.New("the seed must be a whole number, 0 or more")
	}
	game, err := gameOf(req)
	if err != nil {
		return chat.Reply{}, err
	}
	return c.show(ctx, randomBatch(req, game, width, seed))
}

func randomBatch(req *chat.Request, game engine.Game, width int, seed uint64) rowBatch {
	rows := []engine.Row{engine.RandomRow(width, seed)}
	return rowBatch{key: req.ID, asker: req.User.ID, game: game, rows: rows, seed: &seed}
}

// another answers with the random row of the next seed.
func (c classifier) another(ctx context.Context, req *chat.Request, batch *rowBatch) (chat.Reply, error) {
	if batch.seed == nil {
		return chat.Reply{}, ui.Expired("classify")
	}
	return c.show(ctx, randomBatch(req, batch.game, batch.rows[0].Width(), (*batch.seed+1)&maxSeed))
}

func (c classifier) fromForm(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	return c.answer(ctx, req, false, func(chosen automaton.Choices) (automaton.Rows, error) {
		return automaton.ReadRows(strings.NewReader(req.Text("rows")), automaton.MaxChatRows, chosen)
	})
}

// A rowSource reads a request's rows in the way chosen.
type rowSource func(automaton.Choices) (automaton.Rows, error)

// answer classifies a request's rows. Rows of squares are also read the other way round, for a button.
func (c classifier) answer(ctx context.Context, req *chat.Request, fromFile bool, read rowSource) (chat.Reply, error) {
	batch, err := newBatch(req, req.Values, read)
	if err != nil {
		return chat.Reply{}, err
	}
	batch.key, batch.fromFile = req.ID, fromFile
	if batch.squares {
		light := automaton.Choices{"filled": "light"}
		maps.Copy(light, req.Values)
		other, err := newBatch(req, light, read)
		if err != nil {
			return chat.Reply{}, err
		}
		other.key, other.fromFile = req.ID+lightKey, fromFile
		c.batches.PutFor(other.asker, other.key, other, other.bytes())
	}
	return c.show(ctx, *batch)
}

// show classifies a batch, and keeps it for its buttons.
func (c classifier) show(ctx context.Context, batch rowBatch) (chat.Reply, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, classifyTimeout, tooMuchWork("fewer rows or lines"))
	defer cancel()
	if err := batch.classify(ctx); err != nil {
		return chat.Reply{}, causeOf(ctx, mistake.From(err))
	}
	c.batches.PutFor(batch.asker, batch.key, &batch, batch.bytes())
	reply, err := batch.reply(ctx, rowView{alone: len(batch.rows) == 1})
	return reply, causeOf(ctx, err)
}

func newBatch(req *chat.Request, chosen automaton.Choices, read rowSource) (*rowBatch, error) {
	rows, err := read(chosen)
	if err != nil {
		return nil, err
	}
	batch := &rowBatch{asker: req.User.ID, rows: rows.Rows, squares: rows.Squares}
	if batch.game, err = gameOf(req); err != nil {
		return nil, err
	}
	if batch.game.Rule, batch.notes, err = rows.Rule.Choose(batch.game.Rule, req.Has("rule")); err != nil {
		return nil, err
	}
	batch.notes = append(batch.notes, rows.Notes...)
	if most := classifyMaxLines / batch.game.LastLine(); len(batch.rows) > most {
		return nil, mistake.New("at %s, chat takes at most %s, not %s; the command line has no such limit",
			english.Count(batch.game.LastLine(), "line"), english.Count(most, "row"), english.Number(len(batch.rows)))
	}
	return batch, nil
}

func gameOf(req *chat.Request) (game engine.Game, err error) {
	if req.Has("lines") {
		game.Lines, err = strconv.Atoi(strings.TrimSpace(req.Text("lines")))
		if err != nil || game.Lines < 1 || game.Lines > engine.MaxLines {
			return game, mistake.New("lines must be a whole number from 1 to %d", engine.MaxLines)
		}
	}
	game.Rule, err = automaton.ParseRule(cmp.Or(req.Text("rule"), game.Rule.String()), req.Bool("ring"))
	return game, mistake.From(err)
}

// A rowBatch is the rows of one request, with their verdicts. Once classified, it never changes.
type rowBatch struct {
	key      string // in the cache
	asker    string // owns it there, whoever presses its buttons
	game     engine.Game
	rows     []engine.Row
	notes    []string
	fromFile bool
	squares  bool    // some rows were drawn in squares
	seed     *uint64 // of the row, if it is random

	verdicts []engine.Verdict
	listed   []render.AutomatonRun // only if the rows are few enough to list
}

// classifyMaxListed is more rows than any message can list.
const classifyMaxListed = 60

func (b *rowBatch) classify(ctx context.Context) (err error) {
	if b.verdicts != nil {
		return nil
	}
	if len(b.rows) > classifyMaxListed {
		b.verdicts, err = b.game.Verdicts(ctx, b.rows)
		return err
	}
	b.listed, err = automaton.Runs(ctx, b.game, b.rows, 1, false)
	for _, run := range b.listed {
		b.verdicts = append(b.verdicts, run.Result.Verdict)
	}
	return err
}

// bytes is about how much memory the batch holds.
func (b *rowBatch) bytes() int {
	const perRow, perRun = 48, 80
	size := perRun * len(b.listed)
	if !b.game.Rule.IsMillen() {
		size += ruleTableBytes
	}
	for _, row := range b.rows {
		size += perRow + row.Width()/8
	}
	return size
}

// ruleOption is the option by which /classify, /census and /find take another rule.
func ruleOption() chat.Option {
	return chat.Option{
		Name:        "rule",
		Description: "Another rule, such as W30, C20K2R2 or R2,C0,M0,S2,S4,B2,B3 (default millen)",
		Suggest:     suggestRules,
	}
}

func ruleOf(req *chat.Request) (engine.Rule, error) {
	if !req.Has("rule") {
		return engine.Rule{}, nil
	}
	rule, err := engine.ParseRule(req.Text("rule"))
	return rule, mistake.From(err)
}

// suggestRules offers the known rules that match, after what was typed if that is a rule too.
// It must come first, as Enter takes the first suggestion.
func suggestRules(_ context.Context, _ *chat.Request, typed string) []chat.Choice {
	var choices []chat.Choice
	rule, err := engine.ParseRingRule(typed)
	isRule := err == nil && rule.RingWidth() == 0 // A suggestion would lose the ring's width.
	if isRule {
		choices = append(choices, chat.Choice{Label: rule.String(), Value: rule.String()})
	}
	for _, known := range engine.KnownRules() {
		choice := chat.Choice{
			Label: fmt.Sprintf("%s (%s): %s", known.Name, known.Spelling, known.About), Value: known.Spelling,
		}
		switch {
		case isRule && slices.Contains([]string{known.Name, known.Spelling}, rule.String()):
			choices[0] = choice
		case strings.Contains(strings.ToLower(choice.Label), strings.ToLower(strings.TrimSpace(typed))):
			choices = append(choices, choice)
		}
	}
	return choices
}
