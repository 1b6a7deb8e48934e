package solve

import (
	"cmp"
	"context"
	"math/big"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/play"
	"github.com/gridbot/gridbot/commands/internal/ui"
	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/automaton"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/store"
)

// tinker is the mode of a board on which a row is changed. Its arguments are those of [rowArgs].
const tinker = "tinker"

func tinkerMode() play.Mode {
	return play.Mode{Name: tinker, Assisted: true, Open: openTinker, Buttons: postButton}
}

// rowArgs writes a row as a number in base 62, and its rule, so that both fit a button and never expire.
func rowArgs(row, rule string) []string {
	number, _ := new(big.Int).SetString("0"+strings.NewReplacer("#", "1", ".", "0").Replace(row), 2)
	return []string{number.Text(62), rule}
}

func rowOfArgs(req *chat.Request) (engine.Row, engine.Rule, error) {
	number, ok := new(big.Int).SetString(req.Arg(0), 62)
	if !ok {
		return engine.Row{}, engine.Rule{}, ui.Expired("classify")
	}
	row, rowErr := engine.ParseRow(strings.NewReplacer("1", "#", "0", ".").Replace(number.Text(2)))
	rule, ruleErr := engine.ParseRule(req.Arg(1))
	return row, rule, mistake.From(cmp.Or(rowErr, ruleErr))
}

// tinkerButton is nothing for a row too wide to tap through.
func tinkerButton(row engine.Row, rule engine.Rule) []chat.Button {
	shape := row.Line().Shape
	if shape.Width() > automaton.MaxTinkerWidth {
		return nil
	}
	button := play.OpenButton(tinker, rowArgs(shape.String(), rule.String())...)
	button.Label, button.Primary = "Tinker", false
	return []chat.Button{button}
}

func openTinker(_ context.Context, req *chat.Request, _ store.Game) (task.Task, error) {
	row, rule, err := rowOfArgs(req)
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

func postButton(req *chat.Request, _ store.Game, game *task.Game) []chat.Button {
	return []chat.Button{{Label: "Post it",
		Call: chat.Do("classify-post", rowArgs(game.Answer(), req.Arg(1))...), Primary: true}}
}

// post classifies, for all to see, the row that a board showed.
func (c classifier) post(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	row, rule, err := rowOfArgs(req)
	if err != nil {
		return chat.Reply{}, err
	}
	if !rule.IsMillen() {
		req.Values = map[string]string{"rule": req.Arg(1)}
	}
	reply, err := c.answer(ctx, req, false, func(automaton.Choices) (automaton.Rows, error) {
		return automaton.Rows{Rows: []engine.Row{row}}, nil
	})
	reply.Text = "**" + chat.Escape(req.User.Name) + "** found this.\n" + reply.Text
	return reply, err
}
