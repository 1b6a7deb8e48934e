// Package mastermind holds the file formats and the tasks of Mastermind.
package mastermind

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/render"
)

// Puzzle returns the puzzle with its tasks.
func Puzzle() task.Puzzle {
	return task.Puzzle{
		Name: "mastermind", Title: "Mastermind", Syntax: syntax(), FromFile: given, Labels: labels,
		Forward: forward, Inverse: inverse, Golf: golf, Logic: logic,
	}
}

func labels(level task.Level) map[task.Kind]task.Label {
	return map[task.Kind]task.Label{
		task.Forward: {Title: task.ByLevel(level, "Answer the guesses", gameTitle, gameTitle)},
		task.Inverse: {Title: "Crack the code"},
		task.Golf:    {Title: "Tell the suspects apart", Unit: "group", HigherWins: true},
		task.Logic:   {Title: "One answer is a lie"},
	}
}

func rule(rules engine.Rules) string {
	return fmt.Sprintf("In Mastermind, a code is %s, repeats allowed. ", words.MastermindRules(rules)) +
		"A guess is answered with two numbers: how many letters are in the right place, " +
		"and how many more are right but misplaced. " +
		"For example, against a short secret `ABCD`, the guess `AABB` scores `1 1`.\n\n"
}

func randomCode(random *rand.Rand, rules engine.Rules) engine.Code {
	letters := make([]byte, rules.Length)
	for i := range letters {
		letters[i] = rules.Letters()[random.IntN(rules.Colors)]
	}
	return engine.Code(letters)
}

// peg is the label of a letter's key.
func peg(letter string) string { return render.Emoji(rune(letter[0])) + letter }

// pegLine writes a code as pegs and as letters, between a label of one character and some more text.
// The columns of such lines match. A letter that is not known is a "?".
func pegLine(label string, code engine.Code, more string) string {
	pegs := slice.Map([]rune(code), func(letter rune) string {
		if letter == '?' {
			return "➖"
		}
		return render.Emoji(letter)
	})
	return strings.TrimSpace(fmt.Sprintf("`%s` %s `%s` %s", label, strings.Join(pegs, ""), code, more)) + "\n"
}

// turnLines writes guesses with their answers, a line each.
func turnLines(turns []engine.Turn) (lines string) {
	for i, turn := range turns {
		lines += pegLine(task.Number(i), turn.Guess, marks(turn.Answer))
	}
	return lines
}

func marks(answer engine.Answer) string {
	return cmp.Or(strings.Repeat("●", answer.Exact)+strings.Repeat("○", answer.Misplaced), "none")
}

const marksLegend = "-# ● in place, ○ misplaced"

// codeSlots have a slot for each letter of one or more codes.
type codeSlots struct {
	*task.Slots
	rules  engine.Rules
	secret engine.Code
}

// newCodeSlots takes no secret for a board without hints.
func newCodeSlots(rules engine.Rules, codes int, secret engine.Code) codeSlots {
	names, letters := task.Numbers(1, codes*rules.Length), strings.Split(rules.Letters(), "")
	slots := task.NewSlots(names, letters, strings.Split(string(secret), ""))
	slots.Labels = map[string]string{}
	for _, letter := range letters {
		slots.Labels[letter] = peg(letter)
	}
	slots.Short = slots.Labels
	return codeSlots{slots, rules, secret}
}

// entered returns the codes, with ? for an open slot.
func (s codeSlots) entered() (codes []engine.Code) {
	for letters := range slices.Chunk(s.Values, s.rules.Length) {
		known := slice.Map(letters, func(letter string) string { return cmp.Or(letter, "?") })
		codes = append(codes, engine.Code(strings.Join(known, "")))
	}
	return codes
}

func (s codeSlots) Answer() string {
	if !s.IsFull() {
		return ""
	}
	return slice.Join(s.entered(), " ")
}

func syntax() task.Syntax {
	return task.Syntax{
		Strip:  func(answer string) string { return task.StripList(withoutPegs(answer)) },
		Word:   task.Words(`[a-j\d]+`),
		IsData: codeInWords().MatchString,
	}
}
