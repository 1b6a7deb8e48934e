package connect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	engine "github.com/gridbot/gridbot/engine/connect"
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

// nextStep returns the solution's next step for a part, and whether every other is plainly wrong.
func (b *lineBoard) nextStep(part int) (hint task.Hint, proven bool) {
	letter := b.letter(part)
	if letter != b.letter(b.at) {
		hint.Moves = []string{string(letter)}
	}
	if hint.Moves == nil && part != b.at || hint.Moves != nil && part > b.partner(part) {
		hint.Moves = append(hint.Moves, string(letter))
	}
	var right direction
	var reasons []string
	for _, d := range b.ways(part) {
		if b.solved(d.from(b.head(part))) == letter {
			right = d
			continue
		}
		tried := *b
		tried.sketch.Rows, tried.parts = slices.Clone(b.sketch.Rows), slices.Clone(b.parts)
		tried.parts[part] = slices.Clip(b.parts[part])
		tried.draw(part, d)
		if conflict := tried.conflict(); conflict != "" {
			reasons = append(reasons, fmt.Sprintf("if it goes %s, %s", d.name, conflict))
		}
	}
	hint.Moves, proven = append(hint.Moves, right.name), len(reasons) == len(b.ways(part))-1
	hint.Why = fmt.Sprintf("%c goes %s: %s.",
		letter, right.name, cmp.Or(strings.Join(reasons, "; "), "it has no other way"))
	if !proven {
		hint.Why = fmt.Sprintf("No one step is forced here, so try %c %s.", letter, right.name)
	}
	return hint, proven
}
