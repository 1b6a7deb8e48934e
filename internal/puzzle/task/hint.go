package task

import (
	"github.com/gridbot/gridbot/internal/english"
)

// A Hinter is a board that can be solved step by step.
type Hinter interface {
	// Wrong names the entries that differ from the solution, as the player knows them. A name has no space or "+".
	Wrong() []string
	// Erase takes out an entry that Wrong named.
	Erase(name string)
	// Hint returns the next step on a board with no wrong entry. It has no moves once the board is solved.
	Hint() Hint
}

// A Hint is a deduction, and the moves that enter it.
type Hint struct {
	Moves []string
	Why   string
}

// HasHints reports whether the game may be given to [Task.Hint].
func (g *Game) HasHints() bool {
	_, ok := g.Board.(Hinter)
	return ok
}

// Hint erases any wrong entries of a game, makes the next deduction, and says why. All of that is one step.
// It leaves alone any answer that the judge accepts, since a task may have several.
func (t Task) Hint(g *Game) string {
	verdict, _ := t.Judge([]byte(g.Answer())) // An unfinished answer is a mistake, and so not accepted.
	if verdict.Accepted {
		return "That is all of it: press Check."
	}
	board := g.Board.(Hinter)
	wrong := board.Wrong()
	var moves []string
	for _, name := range wrong {
		moves = append(moves, erase+name)
	}
	g.apply(moves)
	hint := board.Hint()
	g.apply(hint.Moves)
	g.record(append(moves, hint.Moves...))
	if len(wrong) > 0 {
		return "I erased " + english.List(wrong, "and") + ", where my solution differs. " + hint.Why
	}
	return hint.Why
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
