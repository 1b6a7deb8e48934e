package mastermind

import (
	"bytes"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/render"
)

// A lieGame is guesses with their answers, exactly one of which is a lie.
type lieGame struct {
	rules engine.Rules
	turns []engine.Turn
	// suspects are the lie and a turn that it contradicts at a glance, in their order.
	suspects [2]int
}

// logic asks for the secret of a game with a lie in it.
func logic(random *rand.Rand, level task.Level) task.Task {
	rules := task.ByLevel(level, engine.Rules{Length: 4, Colors: 5}, engine.Classic(),
		engine.Rules{Length: 6, Colors: 10})
	var (
		secret engine.Code
		game   lieGame
	)
	for isFair := false; !isFair; {
		secret = randomCode(random, rules)
		game = tellLie(random, rules, secret, task.ByLevel(level, 5, 6, 10))
		isFair = level == task.Hard || game.difficulty(secret) == task.ByLevel(level, 2, 3, 0)
	}
	input := slice.Lines(game.turns)
	return task.Task{
		Statement: rule(rules) + "Exactly one of these answers is false.\n" + chat.Block(input) +
			"\nFind a secret that fits all the others. Two of them cannot both be true: start there.",
		Input:       input,
		Placeholder: words.MastermindRules(rules),
		Solution:    string(secret),
		Picture:     func() render.Picture { return game.draw(lieTitle, lieDetail, "", nil) },
		Judge:       game.judge,
		Goal:        "Find the secret. Exactly **one answer is a lie**: look for two that cannot both be true.",
		Board:       func() task.Board { return lieBoard{newCodeSlots(rules, 1, secret), game} },
	}
}

const lieTitle, lieDetail = "One answer is a lie", "Which two clash? Trust the rest, and find the secret"

func matched(turn engine.Turn) int { return turn.Exact + turn.Misplaced }

// clash reports whether two guesses have the same letters but one, yet one is said to match two more.
func clash(a, b engine.Turn) bool {
	differ := len(a.Guess) - matched(engine.Try(a.Guess, b.Guess)[0])
	return differ == 1 && max(matched(a)-matched(b), matched(b)-matched(a)) > 1
}

// tellLie plays random guesses, and adds one whose answer clashes with just one of theirs.
func tellLie(random *rand.Rand, rules engine.Rules, secret engine.Code, count int) lieGame {
	for {
		var turns []engine.Turn
		for len(turns) < count-1 {
			turns = append(turns, engine.Try(secret, randomCode(random, rules))...)
		}
		honest := random.IntN(len(turns))
		guess := []byte(turns[honest].Guess)
		guess[random.IntN(len(guess))] = randomCode(random, rules)[0]
		random.Shuffle(len(guess), func(i, j int) { guess[i], guess[j] = guess[j], guess[i] })
		// The answer is a true one for another secret, so that it is not absurd by itself.
		lie := engine.Try(randomCode(random, rules), engine.Code(guess))[0]
		turns = slices.Insert(turns, random.IntN(count), lie)

		var clashes [][2]int
		for j := range turns {
			for i := range j {
				if clash(turns[i], turns[j]) {
					clashes = append(clashes, [2]int{i, j})
				}
			}
		}
		if len(clashes) == 1 && !slices.ContainsFunc(turns, engine.Turn.Won) {
			return lieGame{rules, turns, clashes[0]}
		}
	}
}

// lies returns the turns that a secret does not fit.
func (g lieGame) lies(secret engine.Code) []int {
	return slice.Indexes(g.turns, func(t engine.Turn) bool { return engine.Score(secret, t.Guess) != t.Answer })
}

func (g lieGame) judge(answer []byte) (task.Verdict, error) {
	given, _, err := ReadSecret(bytes.NewReader(answer), g.rules)
	if err != nil {
		return task.Verdict{}, err
	}
	lies := g.lies(given)
	picture := func() render.Picture {
		return g.draw(fmt.Sprintf("%s makes %s", given, english.Count(len(lies), "lie")), "Any lie is shaded",
			given, lies)
	}
	return task.Right(string(given), picture).
		Unless(len(lies) != 1, "That secret would make %d of the answers lies.", len(lies)), nil
}

func (g lieGame) draw(title, detail string, secret engine.Code, lies []int) render.Picture {
	board := render.MastermindBoard{Title: title, Detail: detail, Length: g.rules.Length, Secret: secret}
	for i, turn := range g.turns {
		board.Rows = append(board.Rows, render.MastermindRow{Turn: turn, Marked: slices.Contains(lies, i)})
	}
	return render.Mastermind(board)
}

// A candidateCode is a code with a bit for each turn that it fits. Fitting either suspect counts as fitting the first.
type candidateCode struct {
	code engine.Code
	fits uint
}

func (g lieGame) codes() []candidateCode {
	all, _ := g.rules.Fitting() // The rules of a task are valid.
	codes := make([]candidateCode, len(all))
	for r, code := range all {
		codes[r].code = code
		for i, turn := range g.turns {
			if i == g.suspects[1] {
				i = g.suspects[0]
			}
			if engine.Score(code, turn.Guess) == turn.Answer {
				codes[r].fits |= 1 << i
			}
		}
	}
	return codes
}

// easiest returns the open place that the fewest turns settle, and those turns. It returns none if no place is settled.
func (g lieGame) easiest(codes []candidateCode, secret engine.Code, entered []string) (place int, turns uint) {
	codes = slices.DeleteFunc(slices.Clone(codes), func(r candidateCode) bool {
		return !slices.EqualFunc(entered, []byte(r.code), func(e string, c byte) bool { return e == "" || e[0] == c })
	})
	for set := uint(1); set < 1<<len(g.turns); set++ {
		if set>>g.suspects[1]&1 == 1 || turns != 0 && bits.OnesCount(set) >= bits.OnesCount(turns) {
			continue
		}
		for p := range entered {
			isOther := func(r candidateCode) bool { return r.fits&set == set && r.code[p] != secret[p] }
			if entered[p] == "" && !slices.ContainsFunc(codes, isOther) {
				place, turns = p, set
				break
			}
		}
	}
	return place, turns
}

// difficulty is the most turns that must be considered together to find the secret, or 0 if it is not the only one.
func (g lieGame) difficulty(secret engine.Code) (most int) {
	if len(g.lies(secret)) != 1 {
		return 0
	}
	codes, entered := g.codes(), make([]string, len(secret))
	for range secret {
		place, turns := g.easiest(codes, secret, entered)
		if turns == 0 {
			return 0
		}
		entered[place], most = string(secret[place]), max(most, bits.OnesCount(turns))
	}
	return most
}

// A lieBoard has a slot for each letter of the secret.
type lieBoard struct {
	codeSlots
	lieGame
}

func (b lieBoard) View(bool) task.View {
	entered := b.entered()[0]
	return task.View{
		Text:     turnLines(b.turns) + pegLine("=", entered, "**your secret**") + marksLegend,
		Snapshot: func() render.Picture { return b.draw(lieTitle, lieDetail, entered, nil) },
	}
}

func (b lieBoard) Hint() task.Hint {
	if b.IsFull() {
		return task.Hint{}
	}
	place, turns := b.easiest(b.codes(), b.secret, b.Values)
	first, second := b.suspects[0], b.suspects[1]
	var clues []string
	for i := range b.turns {
		switch {
		case turns>>i&1 == 0:
		case i == first:
			clues = append(clues, fmt.Sprintf("either of %d and %d", first+1, second+1))
		default:
			clues = append(clues, "guess "+task.Number(i))
		}
	}
	opening := "With the letters so far,"
	if strings.Join(b.Values, "") == "" {
		opening = fmt.Sprintf("Guesses %d and %d have the same letters but one, yet they match %d and %d. "+
			"So one of them lies, and the rest are true. Then", first+1, second+1,
			matched(b.turns[first]), matched(b.turns[second]))
	}
	return b.Fill(place, fmt.Sprintf("%s only %s in place %d fits %s.",
		opening, b.Solution[place], place+1, english.List(clues, "and")))
}
