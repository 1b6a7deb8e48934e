package task

import (
	"slices"
	"strings"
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

// Resume replays what [Game.String] wrote on a fresh board.
func Resume(start func() Board, saved string) *Game {
	g := &Game{start: start}
	g.replay(strings.Fields(saved))
	return g
}

// String writes the steps.
func (g *Game) String() string { return strings.Join(g.steps, " ") }

// Steps counts the steps that have not been taken back.
func (g *Game) Steps() int { return len(g.standing()) }

// standing returns the steps that make the board what it is.
func (g *Game) standing() []string {
	if len(g.steps) > 0 && g.steps[len(g.steps)-1] == reset {
		return nil
	}
	return g.steps
}

func (g *Game) replay(steps []string) {
	g.Board, g.steps = g.start(), steps
	for _, step := range g.standing() {
		g.apply(strings.Split(step, "+"))
	}
}

// Step makes moves that are known to be legal.
func (g *Game) Step(moves ...string) {
	g.apply(moves)
	g.record(moves)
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

func (g *Game) record(moves []string) {
	if len(moves) > 0 {
		g.steps = append(g.standing(), strings.Join(moves, "+"))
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

// Responds reports whether the board is a [Responder].
func (g *Game) Responds() bool {
	_, ok := g.Board.(Responder)
	return ok
}

// IsOver reports whether the game has ended by itself, as only a [Responder] does.
func (g *Game) IsOver() bool { return g.Responds() && g.Board.(Responder).Over() }
