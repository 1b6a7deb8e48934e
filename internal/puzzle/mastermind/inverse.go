package mastermind

import (
	"bytes"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/render"
)

// inverse asks for the secret behind answers that have lost their
// second number. Our commands need both numbers, so they cannot find it.
func inverse(random *rand.Rand, level task.Level) task.Task {
	rules := task.ByLevel(level, engine.Rules{Length: 4, Colors: 5}, engine.Rules{Length: 5, Colors: 6},
		engine.Rules{Length: 6, Colors: 10})
	secret, clues := plant(random, rules, level)
	input := slice.Lines(slice.Map(clues, func(t engine.Turn) string { return fmt.Sprint(t.Guess, " ", t.Exact) }))
	return task.Task{
		Statement: fmt.Sprintf("The secret is %s, repeats allowed. ", words.MastermindRules(rules)) +
			"The number beside each guess is how many of its letters are **in the right place**. " +
			"A right letter in the wrong place counts for nothing.\n" +
			"```\n" + input + "```\nFind a secret that fits every guess." +
			task.ByLevel(level, " Start from the guesses with 0: they rule out a letter in each place.", "", ""),
		Input:       input,
		Placeholder: words.MastermindRules(rules) + ", such as " + "ABCDAB"[:rules.Length],
		Solution:    string(secret),
		Picture: func() render.Picture {
			detail := words.MastermindRules(rules) + ", repeats allowed"
			return render.Mastermind(clues.board("What is the secret?",
				detail, engine.Code(strings.Repeat("?", rules.Length))))
		},
		Judge: func(answer []byte) (task.Verdict, error) {
			given, err := scanSecret(newScanner(bytes.NewReader(answer)), rules)
			if err != nil {
				return task.Verdict{}, err
			}
			fits := clues.fitting(given)
			return task.Right(string(given), func() render.Picture { return clues.check(given) }).
				Unless(fits < len(clues), "That secret fits %d of the %d guesses.", fits, len(clues)), nil
		},
		Goal:  "Find the secret. Each guess tells only how many of its letters are **in the right place**.",
		Board: func() task.Board { return secretBoard{newCodeSlots(rules, 1, secret), clues} },
	}
}

// board sets the clues under a secret.
func (clues clueList) board(title, detail string, secret engine.Code) render.MastermindBoard {
	board := render.MastermindBoard{Title: title, Detail: detail, Length: len(secret), Secret: secret, ExactOnly: true}
	for _, clue := range clues {
		board.Rows = append(board.Rows, render.MastermindRow{Turn: clue, Note: fmt.Sprint(clue.Exact, " in place")})
	}
	return board
}

// check draws the clues, and marks those that a secret breaks.
func (clues clueList) check(secret engine.Code) render.Picture {
	title := fmt.Sprintf("%s fits %d of the %d guesses", secret, clues.fitting(secret), len(clues))
	board := clues.board(title, "Any that it does not fit is shaded", secret)
	for i, clue := range clues {
		if exact := engine.Score(secret, clue.Guess).Exact; exact != clue.Exact {
			board.Rows[i].Note, board.Rows[i].Marked = fmt.Sprint("yours gives ", exact), true
		}
	}
	return render.Mastermind(board)
}

// A clueList is guesses of which only the exact count is known.
type clueList []engine.Turn

// plant draws a secret and its clues. The counts are the same for
// every player. Easy clues need only deduction, and the others need trial and error.
func plant(random *rand.Rand, rules engine.Rules, level task.Level) (engine.Code, clueList) {
	counts := task.ByLevel(level, []int{0, 0, 1, 2, 2}, []int{0, 0, 1, 1, 1, 2, 2, 2},
		[]int{0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2})
	for {
		secret := randomCode(random, rules)
		clues := clueList(slice.Map(random.Perm(len(counts)), func(i int) engine.Turn {
			return randomClue(random, rules, secret, counts[i])
		}))
		// If the lost numbers were all 0, writing 0 for them would let our commands help.
		if !slices.ContainsFunc(clues, func(clue engine.Turn) bool {
			return engine.Score(secret, clue.Guess).Misplaced > 0
		}) {
			continue
		}
		open := allCandidates(rules)
		open.deduce(clues)
		if open.settled() != (level == task.Easy) {
			continue
		}
		if clues.fitting(clues.mostVoted(rules)) < len(clues) && (level != task.Medium || open.solutions(clues) == 1) {
			return secret, clues
		}
	}
}

// randomClue draws a guess with so many letters in place.
func randomClue(random *rand.Rand, rules engine.Rules, secret engine.Code, exact int) engine.Turn {
	guess := []byte(secret)
	for _, place := range random.Perm(rules.Length)[exact:] {
		guess[place] = 'A' + byte((int(guess[place]-'A')+1+random.IntN(rules.Colors-1))%rules.Colors)
	}
	return engine.Turn{Guess: engine.Code(guess), Answer: engine.Answer{Exact: exact}}
}

// fitting counts the clues that a secret agrees with.
func (clues clueList) fitting(secret engine.Code) int {
	return len(slice.Indexes(clues, func(t engine.Turn) bool { return engine.Score(secret, t.Guess).Exact == t.Exact }))
}

// mostVoted is the naive answer: in each place, the letter that the clues score highest.
func (clues clueList) mostVoted(rules engine.Rules) engine.Code {
	letters := make([]byte, rules.Length)
	for place := range letters {
		votes := make([]int, rules.Colors)
		for _, clue := range clues {
			votes[clue.Guess[place]-'A'] += clue.Exact
		}
		letters[place] = 'A' + byte(slices.Index(votes, slices.Max(votes)))
	}
	return engine.Code(letters)
}

// candidates holds, for each place, a bit for each letter that it may still be.
type candidates []uint

func allCandidates(rules engine.Rules) candidates {
	return slices.Repeat(candidates{1<<rules.Colors - 1}, rules.Length)
}

func (p candidates) settled() bool { return slices.IndexFunc(p, isUndecided) < 0 }

func isUndecided(letters uint) bool { return bits.OnesCount(letters) > 1 }

// deduce reasons as a person does. A guess whose count is met has no other
// letter right, and one with just enough letters left has all of those right.
// It returns false on a contradiction.
func (p candidates) deduce(clues clueList) bool {
	for changed := true; changed; {
		changed = false
		for _, clue := range clues {
			sure, maybe := 0, make([]int, 0, engine.MaxLength)
			for place, letters := range p {
				if letter := uint(1) << (clue.Guess[place] - 'A'); letters == letter {
					sure++
				} else if letters&letter != 0 {
					maybe = append(maybe, place)
				}
			}
			if sure > clue.Exact || sure+len(maybe) < clue.Exact {
				return false
			}
			for _, place := range maybe {
				switch letter := uint(1) << (clue.Guess[place] - 'A'); clue.Exact {
				case sure:
					p[place], changed = p[place]&^letter, true
				case sure + len(maybe):
					p[place], changed = letter, true
				}
			}
		}
	}
	return true
}

// solutions counts the secrets that fit, by trying a letter and deducing.
func (p candidates) solutions(clues clueList) int {
	if !p.deduce(clues) {
		return 0
	}
	place := slices.IndexFunc(p, isUndecided)
	if place < 0 {
		return 1
	}
	with, without := slices.Clone(p), slices.Clone(p)
	with[place] &= -with[place]
	without[place] &^= with[place]
	return with.solutions(clues) + without.solutions(clues)
}

// A secretBoard has a slot for each letter of the secret.
type secretBoard struct {
	codeSlots
	clues clueList
}

func (b secretBoard) View(assisted bool) (view task.View) {
	entered := b.entered()[0]
	for i, clue := range b.clues {
		matches, answer := engine.Score(entered, clue.Guess).Exact, fmt.Sprint(clue.Exact, " in place")
		if assisted && (matches > clue.Exact || matches+strings.Count(string(entered), "?") < clue.Exact) {
			answer += " ❌"
			view.Note = "Your letters cannot fit a guess that is marked ❌."
		}
		view.Text += pegLine(task.Number(i), clue.Guess, answer)
	}
	view.Text += pegLine("=", entered, "**your secret**")
	view.Snapshot = func() render.Picture {
		return render.Mastermind(b.clues.board("What is the secret?", "", entered))
	}
	return view
}

// Hint applies one clue at a time until an open place is settled, and names the clues that affected it.
func (b secretBoard) Hint() task.Hint {
	open := allCandidates(b.rules)
	for place, letter := range b.Values {
		if letter != "" {
			open[place] = 1 << (letter[0] - 'A')
		}
	}
	reasons := make([][]string, len(open))
	for round := range len(b.clues) * len(open) * b.rules.Colors {
		number, clue := round%len(b.clues)+1, b.clues[round%len(b.clues)]
		before := slices.Clone(open)
		open.deduce(clueList{clue})
		for place := range open {
			switch {
			case open[place] == before[place]:
				continue
			case clue.Guess[place] == b.secret[place]:
				reasons[place] = []string{fmt.Sprintf("guess %d has no other way to get %d in place",
					number, clue.Exact)}
			default:
				reasons[place] = append(reasons[place], fmt.Sprintf("guess %d rules out %c", number, clue.Guess[place]))
			}
			if !isUndecided(open[place]) {
				why := fmt.Sprintf("Place %d is %c: %s.",
					place+1, b.secret[place], english.List(reasons[place], "and"))
				return b.Fill(place, why)
			}
		}
	}
	return b.FillNext(func(place int) string {
		return fmt.Sprintf("No single guess decides anything here, so try %c in place %d.", b.secret[place], place+1)
	})
}
