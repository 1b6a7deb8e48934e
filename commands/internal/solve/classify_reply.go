package solve

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gridbot/gridbot/commands/internal/ui"
	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/automaton"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

// How many cells of a row a message quotes.
const (
	quotedAlone  = 100
	quotedInList = 64
)

// longestRLE keeps a long row from filling the message.
const longestRLE = 200

func (b *rowBatch) reply(ctx context.Context, view rowView) (chat.Reply, error) {
	runs, err := b.runs(ctx, view)
	if err != nil {
		return chat.Reply{}, err
	}
	reply := chat.Reply{
		Files:   []chat.File{ui.PictureFile("rows.png", render.Automaton(b.game.Rule, runs, len(b.rows)))},
		Buttons: append(b.buttons(view), b.reverseButton(view)...),
	}
	attach := b.fromFile
	if view.alone {
		if reply.Text, err = b.describeRow(ctx, runs[0]); err != nil {
			return chat.Reply{}, err
		}
		attach = attach && len(b.rows) == 1
	} else {
		var fits bool
		reply.Text, fits = b.listAll()
		if !fits || view.explained {
			reply.Text = b.listPage(runs)
		}
		attach = attach || !fits
	}
	if attach {
		reply.Files = append(reply.Files, chat.File{
			Name: "verdicts.txt", Data: automaton.AppendVerdicts(nil, b.verdicts),
		})
	}
	return reply, nil
}

// runs works out the evidence for the rows in view.
func (b *rowBatch) runs(ctx context.Context, view rowView) ([]render.AutomatonRun, error) {
	if b.listed != nil && !view.explained {
		return b.listed[view.first:view.end(b)], nil
	}
	return automaton.Runs(ctx, b.game, b.rows[view.first:view.end(b)], view.first+1, view.explained)
}

func (b *rowBatch) describeRow(ctx context.Context, run render.AutomatonRun) (string, error) {
	text := fmt.Sprintf("%s is **%s**: %s.",
		quoteRow(run.Row, quotedAlone), run.Result.Verdict, words.AutomatonEvidence(run.Result))
	switch {
	case len(b.rows) > 1:
		text = "Row " + english.Number(run.Number) + ": " + text
	case b.fromFile:
		text = b.totals() + "\n" + text
	}
	if run.Explanation != nil {
		text += "\n" + words.AutomatonExplanation(*run.Explanation)
	} else if run.Result.Verdict != engine.Vanishing && !b.game.Rule.IsRing() {
		brief, err := b.game.Rule.ExplainBriefly(ctx, run.Row)
		if err != nil {
			return "", err
		}
		text += "\n" + words.AutomatonEnding(brief)
	}
	if rle := automaton.FormatRLE(run.Row); len(rle) <= longestRLE {
		text += "\n" + chat.Small("RLE: "+chat.Code(rle))
	}
	return text + b.footnotes(), nil
}

// listAll lists every row, and reports whether that fits a message.
func (b *rowBatch) listAll() (text string, fits bool) {
	if b.listed == nil {
		return "", false
	}
	lines := []string{b.totals()}
	for _, run := range b.listed {
		lines = append(lines, listRow(run))
	}
	text = strings.Join(lines, "\n") + b.footnotes()
	return text, utf8.RuneCountInString(text) <= chat.MaxText
}

// listPage lists the rows of one sheet. An explanation too long for its share of the message is shortened.
func (b *rowBatch) listPage(runs []render.AutomatonRun) string {
	totals, footnotes := b.totals(), b.footnotes()
	room := chat.MaxText - len(totals) - len(footnotes)
	lines := []string{totals}
	for i, run := range runs {
		line := listRow(run)
		if e := run.Explanation; e != nil {
			line = fmt.Sprintf("%d. **%s** %s ", run.Number, run.Result.Verdict, quoteRow(run.Row, quotedInList))
			explanation := words.AutomatonExplanation(*e)
			if len(line)+len(explanation) >= room/(len(runs)-i) {
				explanation = english.Sentence(words.AutomatonSummary(*e) + "; open the row for more")
			}
			line += explanation
		}
		lines, room = append(lines, line), room-len(line)-len("\n")
	}
	return strings.Join(lines, "\n") + footnotes
}

func (b *rowBatch) totals() string {
	var counts [4]int
	for _, verdict := range b.verdicts {
		counts[verdict]++
	}
	return fmt.Sprintf("**%s**: %s.", english.Count(len(b.rows), "row"), words.AutomatonTotals(counts))
}

// footnotes names any game but the puzzle's own, and what was skipped.
func (b *rowBatch) footnotes() string {
	var notes []string
	if !b.game.Rule.IsMillen() || b.game.LastLine() != engine.DefaultLines {
		notes = append(notes, fmt.Sprintf("rule %s, up to line %s", b.game.Rule, english.Number(b.game.LastLine())))
	}
	notes = append(notes, b.notes...)
	if b.game.Rule.IsRing() {
		notes = append(notes, "the two ends are joined into a ring")
	}
	if b.seed != nil {
		notes = append(notes, fmt.Sprintf("the row is random, from seed %d", *b.seed))
	}
	return ui.Footnotes(notes...)
}

func listRow(run render.AutomatonRun) string {
	return fmt.Sprintf("%d. **%s** %s %s",
		run.Number, run.Result.Verdict, quoteRow(run.Row, quotedInList), words.AutomatonGist(run.Result))
}

// quoteRow shows a row as it was read, or as much of it as is allowed.
func quoteRow(row engine.Row, most int) string {
	if row.Width() <= most {
		return chat.Code(row.String())
	}
	return fmt.Sprintf("%s… (%s)", chat.Code(row.Slice(0, most*3/4).String()), english.Count(row.Width(), "cell"))
}

// rowsPerSheet is as many panels as a phone shows at once.
const rowsPerSheet = 6

// A rowView says which rows of a batch a reply shows, and how.
type rowView struct {
	first     int  // an index into the rows
	alone     bool // that row large, rather than a sheet
	explained bool
}

// end returns the index just past the last row shown.
func (v rowView) end(b *rowBatch) int {
	if v.alone {
		return v.first + 1
	}
	return min(v.first+rowsPerSheet, len(b.rows))
}

func (b *rowBatch) call(action string, row int) chat.Call { return pageCall(action, b.key, row) }

func (b *rowBatch) buttons(v rowView) [][]chat.Button {
	if v.alone {
		return slices.Collect(slices.Chunk(b.rowButtons(v), 2))
	}

	var rows []chat.Button
	for i := v.first; i < v.end(b); i++ {
		open := b.call("classify-row", i).Privately()
		rows = append(rows, chat.Button{Label: "Row " + english.Number(i+1), Call: open})
	}
	controls := ui.PageButtons(v.first, rowsPerSheet, len(b.rows), func(first int) chat.Call {
		return b.call("classify-page", first)
	})
	if len(b.rows) > 5*rowsPerSheet {
		controls = append(controls, chat.Button{Label: "Go to…", Call: b.call("classify-where", 0)})
	}
	if !b.game.Rule.IsRing() {
		controls = append(controls, chat.Button{
			Label: "Explain", Call: b.call("classify-explain-page", v.first), Primary: true, Disabled: v.explained,
		})
	}
	perLine := len(rows)
	if perLine > 4 {
		perLine = rowsPerSheet / 2
	}
	return slices.AppendSeq(slices.Collect(slices.Chunk(rows, perLine)), slices.Chunk(controls, 5))
}

// rowButtons are those of a row that is shown alone. Explain and Tinker need the endless line.
func (b *rowBatch) rowButtons(v rowView) (buttons []chat.Button) {
	if !b.game.Rule.IsRing() {
		if !v.explained {
			buttons = []chat.Button{{Label: "Explain", Call: b.call("classify-explain-row", v.first), Primary: true}}
		}
		buttons = append(buttons, tinkerButton(b.rows[v.first], b.game)...)
	}
	buttons = append(buttons, chat.Button{Label: "Full size", Call: b.call("classify-full", v.first).Privately()})
	if b.seed != nil {
		buttons = append(buttons, chat.Button{Label: "Another", Call: b.call("classify-another", 0)})
	}
	return buttons
}

// fullSize sends the run of one row with a pixel or more for each cell.
func fullSize(ctx context.Context, req *chat.Request, batch *rowBatch) (chat.Reply, error) {
	runs, err := batch.runs(ctx, rowView{first: indexArg(req, len(batch.rows)), alone: true})
	if err != nil {
		return chat.Reply{}, err
	}
	file, caption, err := render.AutomatonFullSize(batch.game.Rule, runs[0])
	return chat.Reply{
		Text:  caption,
		Files: []chat.File{{Name: "full-size.png", Data: file, Alt: "The row's lines, running down. " + caption}},
	}, err
}

// lightKey ends the key of a batch whose light squares were read as filled.
const lightKey = "-light"

// reverseButton offers the other reading of squares, since a dark theme shows them reversed.
func (b *rowBatch) reverseButton(v rowView) [][]chat.Button {
	if !b.squares || v.alone && len(b.rows) > 1 {
		return nil
	}
	if dark, isLight := strings.CutSuffix(b.key, lightKey); isLight {
		return [][]chat.Button{{{Label: "Read ⬛ as filled", Call: chat.Do("classify-reverse", dark)}}}
	}
	return [][]chat.Button{{{Label: "Read ⬜ as filled", Call: chat.Do("classify-reverse", b.key+lightKey)}}}
}

func (c classifier) reverse(ctx context.Context, _ *chat.Request, batch *rowBatch) (chat.Reply, error) {
	return c.show(ctx, *batch)
}

// showing answers a button with a view, from the row that the button names.
func (c classifier) showing(view rowView) chat.Handler {
	return c.batches.with(func(ctx context.Context, req *chat.Request, batch *rowBatch) (chat.Reply, error) {
		return batch.turnTo(ctx, view, req.IntArg(1))
	})
}

// turnTo replaces the message with another view. Only a row that is opened gets a message of its own.
func (b *rowBatch) turnTo(ctx context.Context, view rowView, row int) (chat.Reply, error) {
	if row < 0 || row >= len(b.rows) {
		return chat.Reply{}, mistake.New("the rows are numbered from 1 to %s", english.Number(len(b.rows)))
	}
	view.first = row
	if !view.alone {
		view.first -= row % rowsPerSheet
	}
	ctx, cancel := context.WithTimeoutCause(ctx, classifyTimeout, tooMuchWork("one row at a time"))
	defer cancel()
	reply, err := b.reply(ctx, view)
	reply.Update = view.explained || !view.alone
	return reply, causeOf(ctx, err)
}

func askWhere(_ context.Context, _ *chat.Request, batch *rowBatch) (chat.Reply, error) {
	return chat.Reply{Form: &chat.Form{
		Title:  "Go to a row",
		Call:   chat.Do("classify-jump", batch.key),
		Fields: []chat.Field{{Name: "row", Label: "Row", Placeholder: "1 to " + english.Number(len(batch.rows))}},
	}}, nil
}

func jump(ctx context.Context, req *chat.Request, batch *rowBatch) (chat.Reply, error) {
	// Text that is not a number gives 0, which turnTo refuses.
	number, _ := strconv.Atoi(strings.NewReplacer(",", "", " ", "").Replace(req.Text("row")))
	return batch.turnTo(ctx, rowView{}, number-1)
}
