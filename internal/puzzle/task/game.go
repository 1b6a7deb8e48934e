package task

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/internal/english"
)

// A Game is a board and the steps that were taken on it. A step is one tap, or all the moves of a hint.
type Game struct {
	Board
	start func() Board
	steps []string
}

// MaxSteps bounds a game, and so the time that it takes to replay.
const MaxSteps = 1000

// erase, before the name of an entry, is the move with which a hint takes it out.
const erase = "-"

// Resume replays what [Game.String] wrote on a fresh board.
func Resume(start func() Board, saved string) *Game {
	g := &Game{start: start}
	g.replay(strings.Fields(saved))
	return g
}

// String writes the steps.
func (g *Game) String() string { return strings.Join(g.steps, " ") }

// Steps counts the steps that have not been undone.
func (g *Game) Steps() int { return len(g.steps) }

func (g *Game) replay(steps []string) {
	g.Board, g.steps = g.start(), nil
	for _, step := range steps {
		g.Step(strings.Split(step, "+")...)
	}
}

// Step makes moves that are known to be legal.
func (g *Game) Step(moves ...string) {
	for _, move := range moves {
		name, erases := strings.CutPrefix(move, erase)
		if erases {
			g.Board.(Hinter).Erase(name)
		} else {
			g.Move(move)
		}
	}
	g.steps = append(g.steps, strings.Join(moves, "+"))
}

// Tap makes a move if a key offers it now. A tap from an outdated message may find that none does.
func (g *Game) Tap(move string) bool {
	offered := slices.ContainsFunc(slices.Concat(g.Keys()...), func(k Key) bool {
		return k.Move == move && !k.Disabled
	})
	if offered {
		g.Step(move)
	}
	return offered
}

// Undo takes back the last step.
func (g *Game) Undo() { g.replay(g.steps[:max(0, len(g.steps)-1)]) }

// Reset takes back every step.
func (g *Game) Reset() { g.replay(nil) }

// Responds reports whether the board is a [Responder], and then whether it is over.
func (g *Game) Responds() (responds, over bool) {
	responder, ok := g.Board.(Responder)
	return ok, ok && responder.Over()
}

// HasHints reports whether [Game.Hint] may be called.
func (g *Game) HasHints() bool {
	_, ok := g.Board.(Hinter)
	return ok
}

// Hint erases any wrong entries, makes the next deduction, and says why. All of that is one step.
func (g *Game) Hint() string {
	board, erased := g.Board.(Hinter), ""
	wrong := board.Wrong()
	var moves []string
	for _, name := range wrong {
		moves = append(moves, erase+name)
		board.Erase(name)
	}
	if len(wrong) > 0 {
		erased = "I erased " + english.List(wrong, "and") + ", where my solution differs. "
	}
	hint := board.Hint()
	for _, move := range hint.Moves {
		g.Move(move)
	}
	moves = append(moves, hint.Moves...)
	if len(moves) > 0 {
		g.steps = append(g.steps, strings.Join(moves, "+"))
	}
	return erased + cmp.Or(hint.Why, "That is all of it: press Check.")
}

// LookAgain is a sentence that names the wrong entries, or "" if none is known.
func (g *Game) LookAgain() string {
	board, ok := g.Board.(Hinter)
	if !ok || len(board.Wrong()) == 0 {
		return ""
	}
	return "Look again at " + english.List(board.Wrong(), "and") + "."
}

// Reasoning solves a task by hints, and returns each one's reason and the answer.
// A task without hints has no reasons, and the answer that it was built from.
func (t Task) Reasoning() (reasons []string, answer string) {
	if t.Board == nil {
		return nil, t.Solution
	}
	g := Resume(t.Board, "")
	if !g.HasHints() {
		return nil, t.Solution
	}
	board := g.Board.(Hinter)
	for hint := board.Hint(); len(hint.Moves) > 0; hint = board.Hint() {
		g.Step(hint.Moves...)
		reasons = append(reasons, hint.Why)
	}
	return reasons, g.Answer()
}
