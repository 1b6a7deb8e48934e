package task

import (
	"slices"
	"strings"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/render"
)

// A Game is a board and the steps that were taken on it. A step is one tap, or all the moves of a hint.
type Game struct {
	Board
	start func() Board
	steps []string
}

// MaxSteps bounds a game, and so the time that it takes to replay.
const MaxSteps = 1000

// The moves that no board's key makes.
const (
	// erase, before the name of an entry, is how a hint takes it out.
	erase = "-"
	// reset follows the steps that it took back, so that Undo can restore them until the next step.
	reset = "!"
)

// GiveUp is the move that ends a [Responder] as a loss. No key makes it, so that no stray tap can.
const GiveUp = "resigned"

// Resume replays what [Game.String] wrote on a fresh board.
func Resume(start func() Board, saved string) *Game {
	g := &Game{start: start}
	g.replay(strings.Fields(saved))
	return g
}

// String writes the steps.
func (g *Game) String() string { return strings.Join(g.steps, " ") }

// Steps counts the steps that have not been taken back.
func (g *Game) Steps() int { return len(g.activeSteps()) }

// activeSteps returns the steps that a Reset has not taken back.
func (g *Game) activeSteps() []string {
	if len(g.steps) > 0 && g.steps[len(g.steps)-1] == reset {
		return nil
	}
	return g.steps
}

func (g *Game) replay(steps []string) {
	g.Board, g.steps = g.start(), steps
	for _, step := range g.activeSteps() {
		g.apply(strings.Split(step, "+"))
	}
}

// Step makes moves that are known to be legal.
func (g *Game) Step(moves ...string) {
	g.apply(moves)
	g.addStep(moves)
}

func (g *Game) apply(moves []string) {
	for _, move := range moves {
		name, erases := strings.CutPrefix(move, erase)
		if erases {
			g.Board.(Hinter).Erase(name)
		} else {
			g.Move(move)
		}
	}
}

func (g *Game) addStep(moves []string) {
	if len(moves) > 0 {
		g.steps = append(g.activeSteps(), strings.Join(moves, "+"))
	}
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

// Undo takes back the last step, or a Reset.
func (g *Game) Undo() { g.replay(g.steps[:max(0, len(g.steps)-1)]) }

// Reset takes back every step.
func (g *Game) Reset() {
	if g.Steps() > 0 {
		g.replay(append(g.steps, reset))
	}
}

// Snapshot draws the board with all its entries, for where no keys and no text go with it.
func (g *Game) Snapshot() render.Picture {
	view := g.View(false)
	if view.Snapshot != nil {
		return view.Snapshot()
	}
	return view.Picture()
}

// Responds reports whether the board is a [Responder].
func (g *Game) Responds() bool {
	_, ok := g.Board.(Responder)
	return ok
}

// IsOver reports whether the game has ended by itself, as only a [Responder] does.
func (g *Game) IsOver() bool { return g.Responds() && g.Board.(Responder).Over() }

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
		return "The board is solved. Press Check."
	}
	board := g.Board.(Hinter)
	wrong := board.Wrong()
	moves := slice.Map(wrong, func(name string) string { return erase + name })
	g.apply(moves)
	hint := board.Hint()
	g.apply(hint.Moves)
	g.addStep(append(moves, hint.Moves...))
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
