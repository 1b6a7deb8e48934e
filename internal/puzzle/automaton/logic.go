package automaton

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// A countingRule has a cell (# or . or ?) for each case: a blank with 1 to 4 filled neighbours,
// then a filled cell with 0 to 4. A blank with none stays blank.
type countingRule string

const (
	blankCases = 4
	allCases   = 9
)

// caseOf returns the case of the middle one of five known cells, or -1 if all are blank.
func caseOf(five string) int {
	if five[2] == '#' {
		return blankCases + strings.Count(five, "#") - 1
	}
	return strings.Count(five, "#") - 1
}

// below returns the cell under the middle of five, or ? if that is not known.
func (r countingRule) below(five string) byte {
	switch {
	case strings.Contains(five, "?"):
		return '?'
	case caseOf(five) < 0:
		return '.'
	}
	return r[caseOf(five)]
}

// restore fills in each ? of a sheet that follows from the line above it.
func (r countingRule) restore(s sheet) sheet {
	s = slices.Clone(s)
	for y := 1; y < len(s); y++ {
		cells := []byte(s[y])
		for x, cell := range cells {
			if cell == '?' {
				cells[x] = r.below(fiveAround(s[y-1], x))
			}
		}
		s[y] = string(cells)
	}
	return s
}

// run returns a line with those that follow it.
func (r countingRule) run(first string, lines int) sheet {
	return r.restore(append(sheet{first}, slices.Repeat(sheet{strings.Repeat("?", len(first))}, lines-1)...))
}

// spelling writes the rule as /classify takes it.
func (r countingRule) spelling() string {
	var stays, fills string
	for c, below := range r {
		if cell, neighbours := splitCase(c); below == '#' && cell == '#' {
			stays += fmt.Sprint(",S", neighbours)
		} else if below == '#' {
			fills += fmt.Sprint(",B", neighbours)
		}
	}
	return "R2,C0,M0" + stays + fills
}

// A sheet is equally long lines, each following from the one above, with ? for a smudge.
type sheet []string

// examples returns, for each case that the sheet shows, a cell that is in it, with a known cell below.
func (s sheet) examples() map[int]image.Point {
	examples := map[int]image.Point{}
	for y := len(s) - 2; y >= 0; y-- {
		for x := range s[y] {
			five := fiveAround(s[y], x)
			if !strings.Contains(five, "?") && s[y+1][x] != '?' && caseOf(five) >= 0 {
				examples[caseOf(five)] = image.Pt(x, y)
			}
		}
	}
	return examples
}

// isDeducible plays as a person would: it reads off cases, restores smudges with them, and looks again.
func (s sheet) isDeducible() bool {
	rule := []byte(strings.Repeat("?", allCases))
	for known := -1; known < len(s.examples()); s = countingRule(rule).restore(s) {
		known = len(s.examples())
		for c, at := range s.examples() {
			rule[c] = s[at.Y+1][at.X]
		}
	}
	return !slices.Contains(rule, '?')
}

// smudged hides some cells of the inner lines, away from the edges.
func (s sheet) smudged(random *rand.Rand, count int) sheet {
	const edge = 4
	s = slices.Clone(s)
	width := len(s[0]) - 2*edge
	for _, i := range random.Perm(width * (len(s) - 2))[:count] {
		x, y := edge+i%width, 1+i/width
		s[y] = s[y][:x] + "?" + s[y][x+1:]
	}
	return s
}

// secretRule draws a rule and a sheet of it on which every case occurs. Some show only once a smudge is restored.
func secretRule(random *rand.Rand, level task.Level) (countingRule, sheet) {
	width, lines := task.ByLevel(level, 7, 9, 20), task.ByLevel(level, 4, 4, 8)
	blank := strings.Repeat(".", 2*(lines-1))
	for {
		rule := countingRule(randomRow(random, allCases+2).String()[1 : allCases+1])
		for range 40 { // Many tries for each rule keep the rules evenly spread.
			whole := rule.run(blank+randomRow(random, width).String()+blank, lines)
			if len(whole.examples()) < allCases || !strings.Contains(whole[lines-1], "#") {
				continue
			}
			if level == task.Hard {
				copy(whole[1:], slices.Repeat(sheet{strings.Repeat("?", len(whole[0]))}, lines-2))
				return rule, whole
			}
			clue := whole.smudged(random, task.ByLevel(level, 3, 6, 0))
			if len(clue.examples()) <= task.ByLevel(level, 7, 5, 0) && clue.isDeducible() {
				return rule, clue
			}
		}
	}
}

func logic(random *rand.Rand, level task.Level) task.Task {
	rule, clue := secretRule(random, level)
	input := strings.Join(clue, "\n") + "\n"
	return task.Task{
		Statement: "Each line follows from the one above by a secret rule. What lies below a cell depends only on " +
			"whether it is filled, and on how many of its four neighbours are, two on each side. " +
			"A blank with no filled neighbour stays blank. A `?` is a smudge.\n" + chat.Block(input) +
			"\nAnswer with nine cells, in `#` and `.`: what lies below a blank with 1, 2, 3 and 4 filled " +
			"neighbours, then below a filled cell with 0, 1, 2, 3 and 4.",
		Input:       input,
		Placeholder: "Nine cells, such as .##...#.#, which is the usual rule",
		Solution:    string(rule) + "\n",
		Picture:     func() render.Picture { return clue.draw(crackTitle, crackDetail, nil) },
		Word:        rowWord,
		Judge:       clue.judge,
		Goal: "A secret rule made each line from the one above. Tap `_2 #` if a blank with 2 filled neighbours " +
			"becomes filled, and `#2 _` if a filled one becomes blank. Some cases hide behind a smudge.",
		Board: func() task.Board { return newRuleBoard(clue, rule) },
	}
}

const crackTitle, crackDetail = "Crack the rule", "What lies below a cell? Count two neighbours on each side"

func (s sheet) draw(title, detail string, crosses []image.Point) render.Picture {
	paper := render.AutomatonPaper{Lines: s, Crosses: crosses, Numbers: map[int]int{}}
	for column := 0; column < len(s[0]); column += 2 + len(s[0])/30*3 {
		paper.Numbers[column] = column + 1
	}
	return render.AutomatonPapers(title, detail, false, paper)
}

// violations returns the cells of a sheet that do not follow by a rule, as far as both are known.
func (s sheet) violations(rule countingRule) (cells []image.Point) {
	s = rule.restore(s)
	for y := 1; y < len(s); y++ {
		for x := range s[y] {
			below := rule.below(fiveAround(s[y-1], x))
			if below != '?' && below != s[y][x] {
				cells = append(cells, image.Pt(x, y))
			}
		}
	}
	return cells
}

func (s sheet) judge(answer []byte) (task.Verdict, error) {
	row, err := readAnswerRow(answer, maxAncestorWidth, allCases)
	if err != nil {
		return task.Verdict{}, err
	}
	if row.Width() != allCases {
		return task.Verdict{}, task.NewNonAttempt("found %s, expected one for each of the %d cases",
			english.Count(row.Width(), "cell"), allCases)
	}
	rule := countingRule(row.String())
	violations := s.violations(rule)
	verdict := task.Verdict{
		Accepted: len(violations) == 0, Read: row.String(),
		Remark: "/classify knows this rule as " + rule.spelling() + ".",
	}
	if !verdict.Accepted {
		verdict.Remark = fmt.Sprintf("Your rule gets %s wrong.", english.Count(len(violations), "cell"))
	}
	verdict.Picture = func() render.Picture {
		return s.markRestored(rule).draw("Your rule", verdict.Remark, violations)
	}
	return verdict, nil
}

// markRestored marks the smudges that a rule restores: + for filled and - for blank.
func (s sheet) markRestored(rule countingRule) sheet {
	restored := rule.restore(s)
	for y, line := range restored {
		cells := []byte(line)
		for x, cell := range cells {
			if s[y][x] != cell {
				cells[x] = "+-"[strings.IndexByte("#.", cell)]
			}
		}
		restored[y] = string(cells)
	}
	return restored
}

// A ruleBoard has a toggle for each case of a rule. The smudges fill in as the entries decide them.
type ruleBoard struct {
	*task.Toggles
	clue sheet
}

func newRuleBoard(clue sheet, solution countingRule) task.Board {
	names := make([]string, allCases)
	for c := range names {
		cell, neighbours := splitCase(c)
		names[c] = fmt.Sprint(map[byte]string{'#': filledLabel, '.': blankLabel}[cell], neighbours)
	}
	return ruleBoard{cellToggles(names, string(solution)), clue}
}

// splitCase returns the cell and the count of neighbours that make a case.
func splitCase(c int) (cell byte, neighbours int) {
	if c < blankCases {
		return '.', c + 1
	}
	return '#', c - blankCases
}

func (b ruleBoard) Keys() [][]task.Key {
	return append(b.PairKeys(0, blankCases), b.PairKeys(blankCases, allCases)...)
}

func (b ruleBoard) View(assisted bool) task.View {
	var (
		view       task.View
		violations []image.Point
	)
	if assisted {
		violations = b.clue.violations(countingRule(b.Values))
	}
	if len(violations) > 0 {
		view.Note = "A cell marked × does not follow by your rule."
	}
	restored := b.clue.markRestored(countingRule(b.Values))
	view.Picture = func() render.Picture { return restored.draw(crackTitle, crackDetail, violations) }
	view.Shows = fmt.Sprint(restored, violations)
	return view
}

func (b ruleBoard) Hint() task.Hint {
	for _, s := range []sheet{b.clue, countingRule(b.Values).restore(b.clue)} {
		examples := s.examples()
		for c, value := range b.Values {
			at, shown := examples[c]
			if shown && value == task.Open {
				return b.Set(c, b.reason(c, at))
			}
		}
	}
	return task.Hint{}
}

func (b ruleBoard) reason(c int, at image.Point) string {
	cell, neighbours := splitCase(c)
	why := fmt.Sprintf("cell %d of line %d is %s with %s, and the cell below it is %s.", at.X+1, at.Y+1,
		filledOrBlank(cell == '#'), english.Count(neighbours, "filled neighbour"), filledOrBlank(b.Solution[c] == '#'))
	if strings.Contains(fiveAround(b.clue[at.Y], at.X), "?") {
		return "The cases so far restore a smudge, and then " + why
	}
	return english.Capital(why)
}
