package play

import (
	"context"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
)

// A Mode is a setting in which tasks are played on boards, such as practice or a contest.
// Its functions get a request whose Args are those that were given to [OpenButton].
type Mode struct {
	// Name is in buttons and stored games, so it may never change.
	Name string
	// InServer makes a board belong to the server in which it was opened.
	InServer bool
	// Assisted boards point at contradictions and have hints.
	Assisted bool
	// Open returns the task, or a mistake if the member may not see it.
	Open func(ctx context.Context, req *chat.Request, game store.Game) (task.Task, error)
	// Check, if set, judges the request's "answer". The request's ID is the same for the same answer on one board,
	// so that a second tap can be told from a second try. The game has the steps that led to the answer.
	Check func(ctx context.Context, req *chat.Request, game store.Game) (Outcome, error)
	// Closed, if set, is asked before each tap. An outcome that is Done takes the board's place.
	Closed func(ctx context.Context, req *chat.Request) (Outcome, error)
	// Buttons, if set, adds to the row of Undo and Check.
	Buttons func(req *chat.Request, stored store.Game, game *task.Game) []chat.Button
	// KeyCall, if set, replaces the call that a key makes.
	KeyCall func(id, move string) chat.Call
}

// An Outcome is the reply to an answer. Unless it is Done, a board stays and shows only its text.
type Outcome struct {
	chat.Reply
	Done bool
}

// OpenButton opens a private board for the task that a mode's arguments name.
func OpenButton(mode string, args ...string) chat.Button {
	return chat.Button{Label: "Play", Call: modeCall("board-open", mode, args), Primary: true}
}

// RuleButton shows the whole statement of that task.
func RuleButton(mode string, args ...string) chat.Button {
	return chat.Button{Label: "Rule", Call: modeCall("board-rule", mode, args)}
}

func modeCall(action, mode string, args []string) chat.Call {
	return chat.Do(action, append([]string{mode}, args...)...).Privately()
}

// Ask returns what to say of a task, and its first buttons. One with a board is asked in short, and played first.
func Ask(asked task.Task, answer chat.Button, mode string, args ...string) (string, []chat.Button) {
	if asked.Board == nil {
		return asked.Statement, []chat.Button{answer}
	}
	answer.Primary = false
	return asked.Goal, []chat.Button{OpenButton(mode, args...), answer, RuleButton(mode, args...)}
}
