package solve

import (
	"cmp"
	"context"
	"math/big"
	"strconv"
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

// A row has no Tinker button beyond these limits.
const (
	maxTinkerLines = 10_000 // since each tap classifies the row
	maxTinkerRule  = 40     // characters, to fit a button
)

// rowArgs writes a row as a number in base 62, with its rule and its last line, so that all fit a button and never
// expire.
func rowArgs(row, rule, lines string) []string {
	number, _ := new(big.Int).SetString("0"+strings.NewReplacer("#", "1", ".", "0").Replace(row), 2)
	return []string{number.Text(62), rule, lines}
}

// rowOfArgs reads what [rowArgs] wrote. Release 2's buttons have no last line.
func rowOfArgs(ref play.Ref) (engine.Row, engine.Game, error) {
	number, ok := new(big.Int).SetString(ref.Part(0), 62)
	if !ok {
		return engine.Row{}, engine.Game{}, ui.Expired("classify")
	}
	row, rowErr := engine.ParseRow(strings.NewReplacer("1", "#", "0", ".").Replace(number.Text(2)))
	rule, ruleErr := engine.ParseRule(ref.Part(1))
	return row, engine.Game{Rule: rule, Lines: ref.Number(2)}, mistake.From(cmp.Or(rowErr, ruleErr))
}

func tinkerButton(row engine.Row, game engine.Game) []chat.Button {
	shape, rule := row.Line().Shape, game.Rule.String()
	if shape.Width() > automaton.MaxTinkerWidth || game.LastLine() > maxTinkerLines || len(rule) > maxTinkerRule {
		return nil
	}
	args := rowArgs(shape.String(), rule, strconv.Itoa(game.LastLine()))
	return []chat.Button{{Label: "Tinker", Call: chat.Do("classify-tinker", args...).Privately()}}
}

// startTinker opens a board on the button's row. Undo brings back what the member made of that row last time.
func startTinker(b *boards.Boards) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		s, err := b.OpenBoard(ctx, boards.Actor(req), play.NewRef(Tinker, req.Args...))
		if err == nil && s.Game.Steps() > 0 {
			s, err = b.Reset(ctx, boards.Actor(req), s.Board)
		}
		if err != nil {
			return chat.Reply{}, err
		}
		return b.Show(ctx, req, s)
	}
}

// TinkerMode is the [play.Mode] of [Tinker].
func TinkerMode(_ *store.Tx, _ play.Actor, ref play.Ref) (play.Turn, error) {
	return play.Free{Ref: ref, Make: func() (task.Task, error) { return tinkerTask(ref) }, Assisted: true}, nil
}

func tinkerTask(ref play.Ref) (task.Task, error) {
	row, game, err := rowOfArgs(ref)
	statement := words.AutomatonRule
	if !game.Rule.IsMillen() {
		statement = "Each line follows from the one above, by the rule " + chat.Code(game.Rule.String()) + "."
	}
	return task.Task{
		Title:     "Tinker",
		Statement: statement,
		Goal:      "Tap a number to fill or empty that cell, and see what becomes of the row.",
		Board:     func() task.Board { return automaton.Tinker(game, row) },
	}, err
}

func postButton(_ *chat.Request, s play.State) []chat.Button {
	return []chat.Button{{Label: "Post it",
		Call: chat.Do("classify-post", rowArgs(s.Game.Answer(), s.Ref.Part(1), s.Ref.Part(2))...), Primary: true}}
}

// post classifies, for all to see, the row that a board showed.
func (c classifier) post(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	row, game, err := rowOfArgs(play.NewRef(Tinker, req.Args...))
	if err != nil {
		return chat.Reply{}, err
	}
	reply, err := c.show(ctx, rowBatch{key: req.ID, asker: req.User.ID, rows: []engine.Row{row}, game: game})
	reply.Text = chat.Bold(req.User.Name) + " found this.\n" + reply.Text
	return reply, err
}
