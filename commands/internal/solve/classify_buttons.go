package solve

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
)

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

func (b *rowBatch) call(action string, row int) chat.Call {
	return chat.Do(action, b.key, strconv.Itoa(row))
}

func (b *rowBatch) buttons(v rowView) [][]chat.Button {
	if v.alone {
		buttons := tinkerButton(b.rows[v.first], b.game.Rule)
		if !v.explained {
			explain := chat.Button{Label: "Explain", Call: b.call("classify-explain-row", v.first), Primary: true}
			buttons = slices.Insert(buttons, 0, explain)
		}
		return slices.Collect(slices.Chunk(buttons, 2))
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
	controls = append(controls, chat.Button{
		Label: "Explain", Call: b.call("classify-explain-page", v.first), Primary: true, Disabled: v.explained,
	})
	perLine := len(rows)
	if perLine > 4 {
		perLine = rowsPerSheet / 2
	}
	return append(slices.Collect(slices.Chunk(rows, perLine)), controls)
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

func (c classifier) reverse(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	batch, err := c.batchOf(req)
	if err != nil {
		return chat.Reply{}, err
	}
	return c.show(ctx, *batch)
}

func (c classifier) batchOf(req *chat.Request) (*rowBatch, error) {
	batch, ok := c.batches.Get(req.Arg(0))
	if !ok {
		return nil, ui.Expired("classify")
	}
	return batch, nil
}

// showing answers a button with a view, from the row that the button names.
func (c classifier) showing(view rowView) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		batch, err := c.batchOf(req)
		if err != nil {
			return chat.Reply{}, err
		}
		return batch.turnTo(ctx, view, req.IntArg(1))
	}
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

func (c classifier) askWhere(_ context.Context, req *chat.Request) (chat.Reply, error) {
	batch, err := c.batchOf(req)
	if err != nil {
		return chat.Reply{}, err
	}
	return chat.Reply{Form: &chat.Form{
		Title:  "Go to a row",
		Call:   chat.Do("classify-jump", batch.key),
		Fields: []chat.Field{{Name: "row", Label: "Row", Placeholder: "1 to " + english.Number(len(batch.rows))}},
	}}, nil
}

func (c classifier) jump(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	batch, err := c.batchOf(req)
	if err != nil {
		return chat.Reply{}, err
	}
	// Text that is not a number gives 0, which turnTo refuses.
	number, _ := strconv.Atoi(strings.NewReplacer(",", "", " ", "").Replace(req.Text("row")))
	return batch.turnTo(ctx, rowView{}, number-1)
}
