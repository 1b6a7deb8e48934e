package mastermind

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

// A falseGame is guesses with their answers, exactly one of which is a lie.
type falseGame struct {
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
		game   falseGame
	)
	for isFair := false; !isFair; {
		secret = randomCode(random, rules)
		game = tellLie(random, rules, secret, task.ByLevel(level, 5, 6, 10))
		isFair = level == task.Hard || game.difficulty(secret) == task.ByLevel(level, 2, 3, 0)
	}
	var input strings.Builder
	for _, turn := range game.turns {
		fmt.Fprintln(&input, turn)
	}
	t := task.Task{
		Statement: rule(rules) + "Exactly one of these answers is false.\n" + chat.Block(input.String()) +
			"\nFind a secret that fits all the others. Two of them cannot both be true: start there.",
		Input:       input.String(),
		Placeholder: words.MastermindRules(rules),
		Solution:    string(secret),
		Picture:     func() render.Picture { return game.draw(lieTitle, lieDetail, "", nil) },
		Judge:       game.judge,
	}
	if level != task.Hard {
		t.Goal = "Find the secret. Exactly **one answer is a lie**: look for two that cannot both be true."
		t.Board = func() task.Board { return lieBoard{newCodeSlots(rules, 1, secret), game, secret} }
	}
	return t
}

const lieTitle, lieDetail = "One answer is a lie", "Which two clash? Trust the rest, and find the secret"

func found(turn engine.Turn) int { return turn.Exact + turn.Misplaced }

// clash reports whether two guesses have the same letters but one, yet one is said to find two more.
func clash(a, b engine.Turn) bool {
	differ := len(a.Guess) - found(engine.Try(a.Guess, b.Guess)[0])
	return differ == 1 && max(found(a)-found(b), found(b)-found(a)) > 1
}

// tellLie plays random guesses, and adds one whose answer clashes with just one of theirs.
func tellLie(random *rand.Rand, rules engine.Rules, secret engine.Code, count int) falseGame {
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
			return falseGame{rules, turns, clashes[0]}
		}
	}
}

// lies returns the turns that a secret does not fit.
func (g falseGame) lies(secret engine.Code) (lies []int) {
	for i, turn := range g.turns {
		if engine.Score(secret, turn.Guess) != turn.Answer {
			lies = append(lies, i)
		}
	}
	return lies
}

func (g falseGame) judge(answer []byte) (task.Verdict, error) {
	given, _, err := ReadSecret(bytes.NewReader(answer), g.rules)
	if err != nil {
		return task.Verdict{}, err
	}
	lies := g.lies(given)
	picture := func() render.Picture {
		return g.draw(fmt.Sprintf("%s makes %s", given, english.Count(len(lies), "lie")), "Any lie is shaded",
			given, lies)
	}
	if len(lies) != 1 {
		return task.Wrong(picture, "That secret would make %d of the answers lies.", len(lies)).For(string(given)), nil
	}
	return task.Right(picture).For(string(given)), nil
}

func (g falseGame) draw(title, detail string, secret engine.Code, lies []int) render.Picture {
	board := render.MastermindBoard{Title: title, Detail: detail, Length: g.rules.Length, Secret: secret}
	for i, turn := range g.turns {
		board.Rows = append(board.Rows, render.MastermindRow{Turn: turn, Marked: slices.Contains(lies, i)})
	}
	return render.Mastermind(board)
}
