package connect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	engine "github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// conflict says why the lines drawn so far can be no part of a solution, if that is plain to see.
func (b *lineBoard) conflict() string {
	reachable := map[engine.Cell]bool{}
	for part := range b.parts {
		if b.isWhole(part) {
			continue
		}
		missing := b.sketch.Lengths[b.letter(part)] - len(b.parts[part])
		room := b.room(part, missing)
		for _, c := range room {
			reachable[c] = true
		}
		meets := slices.ContainsFunc(room, func(c engine.Cell) bool { return touches(c, b.head(b.partner(part))) })
		if !meets || len(room) < missing {
			return fmt.Sprintf("%c has no way left", b.letter(part))
		}
	}
	for _, c := range drawing(b.sketch.Rows).find(unicode.IsSpace) {
		if !reachable[c] && !b.scored {
			return fmt.Sprintf("no line can fill row %d, column %d", c.Row+1, c.Col+1)
		}
	}
	return ""
}

// room returns the empty cells that a part can reach: in so many steps, or in any number if that is negative.
func (b *lineBoard) room(part, steps int) (cells []engine.Cell) {
	for _, d := range b.ways(part) {
		cells = append(cells, d.from(b.head(part)))
	}
	for done := 0; done < len(cells) && steps != 1; steps-- {
		for _, c := range cells[done:] {
			done++
			for _, d := range directions() {
				if next := d.from(c); b.cell(next) == ' ' && !slices.Contains(cells, next) {
					cells = append(cells, next)
				}
			}
		}
	}
	return cells
}

// solved returns the letter that the solution has in a cell.
func (b *lineBoard) solved(c engine.Cell) rune {
	return unicode.ToUpper(rune(b.solution[c.Row][c.Col]))
}

// A hintedBoard is one with a solution to lead to, which golf lacks.
type hintedBoard struct{ *lineBoard }

func (b hintedBoard) Wrong() (letters []string) {
	for part, cells := range b.parts {
		if slices.ContainsFunc(cells, func(c engine.Cell) bool { return b.solved(c) != b.letter(part) }) {
			letters = append(letters, string(b.letter(part)))
		}
	}
	return slices.Compact(letters)
}

func (b hintedBoard) Erase(letter string) { b.erase(b.firstPart(letter)) }

// Hint prefers a step to which every other leads to a conflict, and among those the line in hand.
func (b hintedBoard) Hint() task.Hint {
	var trial task.Hint
	for i := range b.parts {
		part := (b.at + i) % len(b.parts)
		if b.isWhole(part) {
			continue
		}
		hint, proven := b.nextStep(part)
		if proven {
			return hint
		}
		if trial.Moves == nil {
			trial = hint
		}
	}
	return trial
}

// movesTo returns the taps that give the arrows to a part.
func (b *lineBoard) movesTo(part int) []string {
	letter := string(b.letter(part))
	switch {
	case part == b.at:
		return nil
	case part > b.partner(part) && b.partner(part) != b.at:
		return []string{letter, letter}
	}
	return []string{letter}
}

// conflictAfter returns the conflict that a step would lead to, if any.
func (b *lineBoard) conflictAfter(part int, d direction) string {
	tried := *b
	tried.sketch.Rows, tried.parts = slices.Clone(b.sketch.Rows), slices.Clone(b.parts)
	tried.parts[part] = slices.Clip(b.parts[part])
	tried.draw(part, d)
	return tried.conflict()
}

// nextStep returns the solution's next step for a part, and whether every other is plainly wrong.
func (b *lineBoard) nextStep(part int) (hint task.Hint, proven bool) {
	var (
		letter    = b.letter(part)
		right     string
		conflicts []string
		waysInto  = map[string][]string{} // by conflict
	)
	for _, d := range b.ways(part) {
		if b.solved(d.from(b.head(part))) == letter {
			right = d.name
			continue
		}
		conflict := b.conflictAfter(part, d)
		if waysInto[conflict] == nil {
			conflicts = append(conflicts, conflict)
		}
		waysInto[conflict] = append(waysInto[conflict], d.name)
	}
	moves := append(b.movesTo(part), right)
	if slices.Contains(conflicts, "") {
		why := fmt.Sprintf("No one step is forced here, so try %c %s.", letter, right)
		return task.Hint{Moves: moves, Why: why}, false
	}
	var reasons []string
	for _, conflict := range conflicts {
		reasons = append(reasons, fmt.Sprintf("if it goes %s, %s", english.List(waysInto[conflict], "or"), conflict))
	}
	why := cmp.Or(strings.Join(reasons, "; "), "it has no other way")
	return task.Hint{Moves: moves, Why: fmt.Sprintf("%c goes %s: %s.", letter, right, why)}, true
}
