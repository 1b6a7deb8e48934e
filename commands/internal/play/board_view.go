package play

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// show draws a game, or the outcome of one that has ended by itself.
func (s session) show(ctx context.Context, game *task.Game, note string) (chat.Reply, error) {
	if game.IsOver() {
		return s.judge(ctx, game)
	}
	return s.draw(game, note), nil
}

// judge gives a finished board's answer to the mode, as if it had been typed. A refusal leaves the board in place.
func (s session) judge(ctx context.Context, game *task.Game) (chat.Reply, error) {
	req, stored, answer := *s.req, s.stored, game.Answer()
	req.ID, req.Values = fmt.Sprintf("%s-%.8x", stored.ID, sha256.Sum256([]byte(answer))),
		map[string]string{"answer": answer}
	stored.Steps = game.String()
	outcome, err := s.Check(ctx, &req, stored)
	refusal, refused := mistake.Message(err)
	if refused {
		return s.draw(game, chat.Escape(english.Sentence(refusal))), nil
	}
	if err != nil || outcome.Done {
		return outcome.Reply, err
	}
	if s.Assisted && game.LookAgain() != "" {
		// A contradiction says more than a list, which on a board of toggles would be the whole solution.
		outcome.Text += " " + chat.Escape(cmp.Or(game.View(true).Note, game.LookAgain()))
	}
	return s.draw(game, outcome.Text), nil
}

// draw sets the text above the picture, so that a longer note moves no button at the foot of a chat.
func (s session) draw(game *task.Game, note string) chat.Reply {
	view := game.View(s.Assisted)
	reply := chat.Reply{
		Text:  cmp.Or(note, chat.Escape(view.Note), s.task.Goal),
		Files: []chat.File{ui.PictureFile("board.png", view.Picture)},
	}
	for _, row := range game.Keys() {
		var buttons []chat.Button
		for _, key := range row {
			call := chat.Do("board-key", s.stored.ID, key.Move)
			if s.KeyCall != nil {
				call = s.KeyCall(s.stored.ID, key.Move)
			}
			buttons = append(buttons, chat.Button{
				Label: key.Label, Call: call.OnlyFor(s.stored.User), Primary: key.Chosen, Disabled: key.Disabled,
			})
		}
		reply.Buttons = append(reply.Buttons, buttons)
	}
	controls := s.controls(game)
	if len(controls) > 0 {
		reply.Buttons = append(reply.Buttons, controls)
	}
	return reply
}

// controls is the last row. None is ever disabled, since a quick tap may come before the redraw that would enable it.
func (s session) controls(game *task.Game) (row []chat.Button) {
	add := func(wanted bool, label, action string) {
		if wanted {
			call := chat.Do(action, s.stored.ID).OnlyFor(s.stored.User)
			row = append(row, chat.Button{
				Label: label, Call: call, Primary: action == "board-check" && game.Answer() != "",
			})
		}
	}
	responds := game.Responds()
	add(!responds, "Undo", "board-undo")
	add(!responds && s.Check != nil, "Check", "board-check")
	add(s.Assisted && game.HasHints(), "Hint", "board-hint")
	if s.Buttons != nil {
		row = append(row, s.Buttons(s.req, s.stored, game)...)
	}
	if s.stored.Secret == "" {
		row = append(row, RuleButton(s.Name, s.req.Args...))
	}
	add(!responds && len(row) < task.KeysPerRow, "Reset", "board-reset")
	return row
}
