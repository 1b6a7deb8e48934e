package task

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/notation"
	"github.com/gridbot/gridbot/internal/words"
	"github.com/gridbot/gridbot/render"
)

// mastermindGame draws a secret against which the alphabetical player takes so many guesses.
func mastermindGame(random *rand.Rand, rules mastermind.Rules, guesses span) []mastermind.Turn {
	for {
		turns, err := mastermind.First.Play(context.Background(), rules, mastermindDraw(random, rules))
		if err != nil {
			panic("task: " + err.Error())
		}
		if guesses.holds(len(turns)) {
			return turns
		}
	}
}

// mastermindScoring shows the alphabetical player's guesses and asks for their answers.
// Games whose guesses can be found by eye are too few to give every player their own.
func mastermindScoring(random *rand.Rand) Task {
	rules := mastermind.Rules{Length: 6, Colors: 6}
	want := mastermindGame(random, rules, span{6, 6})
	asked := len(want) - 1
	board := render.MastermindBoard{
		Title: "Answer each guess", Detail: "How many are in place, and how many misplaced?",
		Length: rules.Length, Secret: want[asked].Guess,
	}
	var guesses []mastermind.Code
	for _, turn := range want[:asked] {
		guesses = append(guesses, turn.Guess)
		board.Rows = append(board.Rows, render.MastermindRow{Turn: mastermind.Turn{Guess: turn.Guess}, Unanswered: true})
	}
	read := func(answer []byte) ([]mastermind.Answer, error) {
		given, err := notation.ReadMastermindAnswers(bytes.NewReader(answer), rules)
		wholeGame := len(given) == len(want) && given[asked] == want[asked].Answer // It ends with the winning guess.
		if err == nil && len(given) != asked && !wholeGame {
			err = newSlip("found %s, but there are %d guesses", words.Count(len(given), "answer"), asked)
		}
		return given, err
	}
	return Task{
		Title: "Answer the guesses",
		Statement: mastermindRule(rules) + fmt.Sprintf("Your secret is **%s**. What do you answer to each of these %d guesses?\n```\n%s\n```\n", board.Secret, asked, mastermindJoin(guesses, "\n")) +
			"Each letter of the secret counts once at most. Give two numbers for each guess, in order, as in `1 0, 2 1, …`.",
		Input:    string(board.Secret) + "\n",
		Hint:     fmt.Sprintf("%d pairs of numbers, such as 1 0, 2 1, …", asked),
		Solution: notation.FormatMastermind(want),
		Picture:  func() render.Picture { return render.Mastermind(board) },
		Judge: func(answer []byte) (Verdict, error) {
			given, err := read(answer)
			if err != nil {
				return Verdict{}, err
			}
			for i := range given {
				if given[i] != want[i].Answer {
					return Verdict{Remark: fmt.Sprintf("Answer %d is off. A letter that is in the right place is not misplaced too.", i+1)}, nil
				}
			}
			return Verdict{Accepted: true}, nil
		},
		Show: func(answer []byte) (render.Picture, error) {
			if _, err := read(answer); err != nil {
				return render.Picture{}, err
			}
			return render.MastermindGame(mastermind.First, rules, want), nil
		},
	}
}

// mastermindForward asks for the alphabetical player's game, of a set number of guesses.
func mastermindForward(random *rand.Rand, level Level) Task {
	if level == Easy {
		return mastermindScoring(random)
	}
	rules, guesses := mastermind.Rules{Length: 5, Colors: 6}, span{6, 6}
	if level == Hard {
		rules.Length, guesses = 6, span{7, 10}
	}
	want := mastermindGame(random, rules, guesses)
	secret, opening := want[len(want)-1].Guess, want[0].Guess

	return Task{
		Title: "Play by the alphabet",
		Statement: mastermindRule(rules) +
			"The alphabetical player always guesses the first code, in dictionary order, that could still be the secret: one that would have given every answer so far. " +
			fmt.Sprintf("So the first guess is `%s`.\n\nThe secret is **%s**. Which %d guesses does this player make?\n\n", opening, secret, len(want)) +
			"Answer with the guesses in order; their answers may be left out. Against `AABA` they would be `AAAA AAAB AABA`.",
		Input:    string(secret) + "\n",
		Hint:     fmt.Sprintf("%s … %s", opening, secret),
		Solution: notation.FormatMastermind(want),
		Picture: func() render.Picture {
			rows := make([]render.MastermindRow, len(want))
			rows[0].Turn, rows[len(want)-1].Turn = want[0], want[len(want)-1]
			return render.Mastermind(render.MastermindBoard{
				Title: "Which guesses are missing?", Detail: "Each is the first code that fits the answers above it",
				Length: rules.Length, Secret: secret, Rows: rows,
			})
		},
		Judge: func(answer []byte) (Verdict, error) {
			guesses, err := notation.ReadGuesses(bytes.NewReader(answer), rules)
			if err != nil {
				return Verdict{}, err
			}
			if len(guesses) != len(want) {
				return Verdict{}, mistake.New("give all %d guesses, from %s to %s, not %d", len(want), opening, secret, len(guesses))
			}
			for i, guess := range guesses {
				if guess.Guess != want[i].Guess {
					return Verdict{Remark: fmt.Sprintf("Guess %d is off: %s.", i+1, words.MastermindDeparture(want[:i], guess.Guess))}, nil
				}
				if guess.Answered && guess.Answer != want[i].Answer {
					return Verdict{Remark: fmt.Sprintf("Guess %d is right, but not the answer to it.", i+1)}, nil
				}
			}
			return Verdict{Accepted: true}, nil
		},
		Show: func(answer []byte) (render.Picture, error) {
			guesses, err := notation.ReadGuesses(bytes.NewReader(answer), rules)
			if err != nil {
				return render.Picture{}, err
			}
			return render.MastermindCheck(rules, mastermind.Try(secret, notation.Codes(guesses)...), want), nil
		},
	}
}
