package solve

import (
	"cmp"
	"context"
	"math/big"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/ui"
	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/automaton"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/store"
)

// Tinker is the mode of a board on which a row is changed. It names a task by [rowArgs].
const Tinker = "tinker"

// rowArgs writes a row as a number in base 62, and its rule, so that both fit a button and never expire.
func rowArgs(row, rule string) []string {
	number, _ := new(big.Int).SetString("0"+strings.NewReplacer("#", "1", ".", "0").Replace(row), 2)
	return []string{number.Text(62), rule}
}

func rowOfArgs(digits, spelling string) (engine.Row, engine.Rule, error) {
	number, ok := new(big.Int).SetString(digits, 62)
	if !ok {
		return engine.Row{}, engine.Rule{}, ui.Expired("classify")
	}
	row, rowErr := engine.ParseRow(strings.NewReplacer("1", "#", "0", ".").Replace(number.Text(2)))
	rule, ruleErr := engine.ParseRule(spelling)
	return row, rule, mistake.From(cmp.Or(rowErr, ruleErr))
}

// tinkerButton is nothing for a row too wide to tap through.
func tinkerButton(row engine.Row, rule engine.Rule) []chat.Button {
	shape := row.Line().Shape
	if shape.Width() > automaton.MaxTinkerWidth {
		return nil
	}
	button := boards.OpenButton(play.NewRef(Tinker, rowArgs(shape.String(), rule.String())...))
	button.Label, button.Primary = "Tinker", false
	return []chat.Button{button}
}

// TinkerMode is the [play.Mode] of [Tinker].
func TinkerMode(_ *store.Tx, _ play.Actor, ref play.Ref) (play.Turn, error) {
	return play.Free{Ref: ref, Make: func() (task.Task, error) { return tinkerTask(ref) }, Assisted: true}, nil
}

func tinkerTask(ref play.Ref) (task.Task, error) {
	row, rule, err := rowOfArgs(ref.Part(0), ref.Part(1))
	statement := words.AutomatonRule
	if !rule.IsMillen() {
		statement = "Each line follows from the one above, by the rule " + chat.Code(rule.String()) + "."
	}
	return task.Task{
		Title:     "Tinker",
		Statement: statement,
		Goal:      "Tap a number to fill or empty that cell, and see what becomes of the row.",
		Board:     func() task.Board { return automaton.Tinker(rule, row) },
	}, err
}

func postButton(_ *chat.Request, s play.State) []chat.Button {
	return []chat.Button{{Label: "Post it",
		Call: chat.Do("classify-post", rowArgs(s.Game.Answer(), s.Ref.Part(1))...), Primary: true}}
}

// post classifies, for all to see, the row that a board showed.
func (c classifier) post(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	row, rule, err := rowOfArgs(req.Arg(0), req.Arg(1))
	if err != nil {
		return chat.Reply{}, err
	}
	reply, err := c.show(ctx, rowBatch{key: req.ID, rows: []engine.Row{row}, game: engine.Game{Rule: rule}})
	reply.Text = "**" + chat.Escape(req.User.Name) + "** found this.\n" + reply.Text
	return reply, err
}
