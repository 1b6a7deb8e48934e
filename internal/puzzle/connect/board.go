package connect

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	engine "github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/render"
)

// A lineBoard draws lines with arrows. A line is drawn from each of its capitals, and is whole when the two
// parts meet or, with one capital, when it is long enough. It runs on by itself while it has only one way to go.
type lineBoard struct {
	question
	solution drawing
	// parts holds the cells of each part, from its capital on. The parts of a letter are neighbours here.
	parts [][]engine.Cell
	at    int // the part that the arrows draw
}

// A direction is an arrow, which is also its move.
type direction struct {
	name, arrow string
	step        engine.Cell
}

func directions() []direction {
	return []direction{
		{"left", "←", engine.Cell{Col: -1}}, {"up", "↑", engine.Cell{Row: -1}},
		{"down", "↓", engine.Cell{Row: 1}}, {"right", "→", engine.Cell{Col: 1}},
	}
}

func (d direction) from(c engine.Cell) engine.Cell {
	return engine.Cell{Row: c.Row + d.step.Row, Col: c.Col + d.step.Col}
}

func touches(a, b engine.Cell) bool {
	return max(a.Row-b.Row, b.Row-a.Row)+max(a.Col-b.Col, b.Col-a.Col) == 1
}

func (q question) newBoard(solution []string) *lineBoard {
	b := &lineBoard{question: q, solution: solution}
	given := drawing(q.sketch.Rows)
	b.sketch.Rows, b.sketch.Short = slices.Clone(given), true
	for letter := 'A'; len(given.capitals(letter)) > 0; letter++ {
		for _, capital := range given.capitals(letter) {
			b.parts = append(b.parts, []engine.Cell{capital})
		}
	}
	b.moveOn()
	return b
}

func (b *lineBoard) cell(c engine.Cell) rune { return drawing(b.sketch.Rows).at(c) }

func (b *lineBoard) isEmpty(c engine.Cell) bool { return b.cell(c) == ' ' }

func (b *lineBoard) letter(part int) rune { return b.cell(b.parts[part][0]) }

func (b *lineBoard) head(part int) engine.Cell { return b.parts[part][len(b.parts[part])-1] }

// partner returns the other part of a line, or the part itself if its line has one capital.
func (b *lineBoard) partner(part int) int {
	if b.sketch.Lengths != nil {
		return part
	}
	return part ^ 1
}

func (b *lineBoard) isWhole(part int) bool {
	if b.sketch.Lengths != nil {
		return len(b.parts[part]) == b.sketch.Lengths[b.letter(part)]
	}
	return touches(b.head(part), b.head(b.partner(part)))
}

// ways returns the directions in which a part can go on, without running alongside its own line.
func (b *lineBoard) ways(part int) []direction {
	own, other := b.parts[part], b.parts[b.partner(part)]
	behind := slices.Concat(own[:len(own)-1], other[:len(other)-1])
	return slices.DeleteFunc(directions(), func(d direction) bool {
		next := d.from(b.head(part))
		return b.isWhole(part) || !b.isEmpty(next) || slices.ContainsFunc(behind, func(c engine.Cell) bool {
			return touches(c, next)
		})
	})
}

func (b *lineBoard) Keys() [][]task.Key {
	var letters, arrows []task.Key
	for part := range b.parts {
		if letter := string(b.letter(part)); part <= b.partner(part) {
			key := task.Key{
				Label: render.Emoji(b.letter(part)) + letter, Move: letter, Chosen: b.letter(part) == b.letter(b.at),
			}
			if b.isWhole(part) {
				key.Label += "✓"
			}
			letters = append(letters, key)
		}
	}
	for _, d := range directions() {
		arrows = append(arrows, task.Key{Label: d.arrow, Move: d.name, Disabled: !slices.Contains(b.ways(b.at), d)})
	}
	return append(task.KeyRows(letters), append(arrows, task.Key{Label: "Erase", Move: "erase"}))
}

func (b *lineBoard) Move(move string) {
	way := slices.IndexFunc(directions(), func(d direction) bool { return d.name == move })
	switch {
	case way >= 0:
		b.draw(b.at, directions()[way])
		b.moveOn()
	case move == "erase":
		b.erase(b.at)
	case move == string(b.letter(b.at)):
		b.at = b.partner(b.at)
	default:
		b.at = b.firstPart(move)
	}
}

func (b *lineBoard) firstPart(letter string) int {
	return slices.IndexFunc(b.parts, func(cells []engine.Cell) bool { return string(b.cell(cells[0])) == letter })
}

// erase leaves only the capitals of a part's line.
func (b *lineBoard) erase(part int) {
	for _, part := range []int{part, b.partner(part)} {
		for _, c := range b.parts[part][1:] {
			drawing(b.sketch.Rows).set(c, ' ')
		}
		b.parts[part] = b.parts[part][:1]
	}
}

// draw takes a step, and then every step that leaves no choice.
func (b *lineBoard) draw(part int, d direction) {
	for ways := []direction{d}; len(ways) == 1; ways = b.ways(part) {
		next := ways[0].from(b.head(part))
		drawing(b.sketch.Rows).set(next, unicode.ToLower(b.letter(part)))
		b.parts[part] = append(b.parts[part], next)
	}
}

// moveOn gives the arrows to the next line that is not whole, if theirs is.
func (b *lineBoard) moveOn() {
	for range b.parts {
		if b.isWhole(b.at) {
			b.at = (b.at + 1) % len(b.parts)
		}
	}
}

func (b *lineBoard) Answer() string {
	for part := range b.parts {
		if !b.isWhole(part) {
			return ""
		}
	}
	return Format(b.sketch.Rows, '.')
}

func (b *lineBoard) View(assisted bool) task.View {
	sketch, letter := b.sketch, b.letter(b.at)
	if !b.isWhole(b.at) {
		sketch.Head = new(b.head(b.at))
	}
	switch {
	case b.Answer() != "":
		sketch.Detail = "Every line is drawn"
	case b.isWhole(b.at):
		sketch.Detail = fmt.Sprintf("%c is drawn. Erase it, or tap another letter", letter)
	case len(b.ways(b.at)) == 0:
		sketch.Detail = fmt.Sprintf("%c is stuck. Undo, or erase a line", letter)
	case sketch.Lengths != nil:
		sketch.Detail = fmt.Sprintf("Draw %c with the arrows: %s to go",
			letter, english.Count(sketch.Lengths[letter]-len(b.parts[b.at]), "cell"))
	default:
		sketch.Detail = fmt.Sprintf("Draw %c with the arrows. Tap %[1]c for its other end", letter)
	}
	view := task.View{Picture: sketch.Draw, Shows: fmt.Sprint(sketch.Rows, sketch.Head, sketch.Detail)}
	if assisted {
		view.Note = english.Sentence(b.conflict())
	}
	return view
}

// conflict says why the lines drawn so far cannot be part of a solution, if that is easy to see.
func (b *lineBoard) conflict() string {
	reachable := map[engine.Cell]bool{}
	for part := range b.parts {
		if b.isWhole(part) {
			continue
		}
		missing := b.sketch.Lengths[b.letter(part)] - len(b.parts[part]) // Below 0 if any length will do.
		firstSteps := slice.Map(b.ways(part), func(d direction) engine.Cell { return d.from(b.head(part)) })
		room := flood(firstSteps, missing-1, b.isEmpty)
		maps.Copy(reachable, room)
		meets := slices.ContainsFunc(neighbours(b.head(b.partner(part))), func(c engine.Cell) bool { return room[c] })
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

// A hintedBoard is one with a solution to lead to, which golf lacks.
type hintedBoard struct{ *lineBoard }

func (b hintedBoard) Wrong() (letters []string) {
	for part, cells := range b.parts {
		if slices.ContainsFunc(cells, func(c engine.Cell) bool { return b.solution.letter(c) != b.letter(part) }) {
			letters = append(letters, string(b.letter(part)))
		}
	}
	return slices.Compact(letters)
}

func (b hintedBoard) Erase(letter string) { b.erase(b.firstPart(letter)) }

// Hint prefers a step whose alternatives all lead to a conflict, and among those the selected line.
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
		if b.solution.letter(d.from(b.head(part))) == letter {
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
		why := fmt.Sprintf("No step is forced here, so try %c %s.", letter, right)
		return task.Hint{Moves: moves, Why: why}, false
	}
	reasons := slice.Map(conflicts, func(conflict string) string {
		return fmt.Sprintf("if it goes %s, %s", english.List(waysInto[conflict], "or"), conflict)
	})
	why := cmp.Or(strings.Join(reasons, "; "), "it has no other way")
	return task.Hint{Moves: moves, Why: fmt.Sprintf("%c goes %s: %s.", letter, right, why)}, true
}
