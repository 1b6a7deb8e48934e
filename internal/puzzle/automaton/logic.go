package automaton

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// A counting rule has a cell (# or . or ?) for each case: a blank with 1 to 4 filled neighbours,
// then a filled cell with 0 to 4. A blank with none stays blank.
type counting string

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
func (r counting) below(five string) byte {
	switch {
	case strings.Contains(five, "?"):
		return '?'
	case caseOf(five) < 0:
		return '.'
	}
	return r[caseOf(five)]
}

// restore fills in each ? of a sheet that follows from the line above it.
func (r counting) restore(s sheet) sheet {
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
func (r counting) run(first string, lines int) sheet {
	return r.restore(append(sheet{first}, slices.Repeat(sheet{strings.Repeat("?", len(first))}, lines-1)...))
}

// spelling writes the rule as /classify takes it.
func (r counting) spelling() string {
	parts := []string{"R2,C0,M0"}
	for i := range allCases {
		switch c := (i + blankCases) % allCases; {
		case r[c] != '#':
		case c < blankCases:
			parts = append(parts, "B"+strconv.Itoa(c+1))
		default:
			parts = append(parts, "S"+strconv.Itoa(c-blankCases))
		}
	}
	return strings.Join(parts, ",")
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

// cracks plays as a person would: it reads off cases, restores smudges with them, and looks again.
func (s sheet) cracks() bool {
	rule := []byte(strings.Repeat("?", allCases))
	for known := -1; known < len(s.examples()); s = counting(rule).restore(s) {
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
func secretRule(random *rand.Rand, level task.Level) (counting, sheet) {
	width, lines := task.ByLevel(level, 7, 9, 20), task.ByLevel(level, 4, 4, 8)
	blank := strings.Repeat(".", 2*(lines-1))
	for {
		rule := counting(randomRow(random, allCases+2).String()[1 : allCases+1])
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
			if len(clue.examples()) <= task.ByLevel(level, 7, 5, 0) && clue.cracks() {
				return rule, clue
			}
		}
	}
}

func logic(random *rand.Rand, level task.Level) task.Task {
	rule, clue := secretRule(random, level)
	input := strings.Join(clue, "\n") + "\n"
	t := task.Task{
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
	}
	if level != task.Hard {
		t.Goal = "A secret rule made each line from the one above. Key `_2` sets what lies below a blank with " +
			"2 filled neighbours, and `#2` below a filled cell. Some cases hide behind a smudge."
		t.Board = func() task.Board { return newRuleBoard(clue, rule) }
	}
	return t
}

const crackTitle, crackDetail = "Crack the rule", "What lies below a cell? Count two neighbours on each side"

func (s sheet) draw(title, detail string, crosses []image.Point) render.Picture {
	paper := render.AutomatonPaper{Lines: s, Crosses: crosses, Numbers: map[int]int{}}
	for column := 0; column < len(s[0]); column += 2 + len(s[0])/30*3 {
		paper.Numbers[column] = column + 1
	}
	return render.AutomatonPapers(title, detail, false, paper)
}

// breaches returns the cells of a sheet that do not follow by a rule, as far as both are known.
func (s sheet) breaches(rule counting) (cells []image.Point) {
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
		return task.Verdict{}, task.NewSlip("found %s, expected one for each of the %d cases",
			english.Count(row.Width(), "cell"), allCases)
	}
	rule := counting(row.String())
	breaches := s.breaches(rule)
	verdict := task.Verdict{
		Accepted: len(breaches) == 0, Remark: "/classify knows this rule as " + rule.spelling() + ".",
	}
	if !verdict.Accepted {
		verdict.Remark = fmt.Sprintf("Your rule gets %s wrong.", english.Count(len(breaches), "cell"))
	}
	verdict.Picture = func() render.Picture { return s.pencilled(rule).draw("Your rule", verdict.Remark, breaches) }
	return verdict.For(row.String()), nil
}

// pencilled marks the smudges that a rule restores, with + for filled and - for blank.
func (s sheet) pencilled(rule counting) sheet {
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
