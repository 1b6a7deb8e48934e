package mastermind

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/render"
)

// randomGame draws a secret against which the alphabetical player takes so many guesses.
func randomGame(random *rand.Rand, rules engine.Rules, guesses task.Span) []engine.Turn {
	for {
		turns, err := engine.First.Play(context.Background(), rules, randomCode(random, rules))
		if err != nil {
			panic("task: " + err.Error())
		}
		if guesses.Holds(len(turns)) {
			return turns
		}
	}
}

// easyForward shows the alphabetical player's guesses and asks for their answers.
// Games whose guesses can be found by eye are too few to give every player their own.
func easyForward(random *rand.Rand) task.Task {
	rules := engine.Rules{Length: 6, Colors: 6}
	want := randomGame(random, rules, task.Between(6, 6))
	asked := len(want) - 1
	board := render.MastermindBoard{
		Title: "Answer each guess", Detail: "How many are in place, and how many misplaced?",
		Length: rules.Length, Secret: want[asked].Guess,
	}
	guesses := slice.Map(want[:asked], func(turn engine.Turn) engine.Code { return turn.Guess })
	board.Rows = slice.Map(guesses, func(guess engine.Code) render.MastermindRow {
		return render.MastermindRow{Turn: engine.Turn{Guess: guess}, Unanswered: true}
	})
	return task.Task{
		Goal:  "For each guess, count its letters **in the right place**, and then those that are **misplaced**.",
		Board: func() task.Board { return newScoringBoard(board.Secret, want[:asked]) },
		Statement: rule(rules) + fmt.Sprintf("Your secret is **%s**. "+
			"What do you answer to each of these %d guesses?\n```\n%s\n```\n",
			board.Secret, asked, slice.Join(guesses, "\n")) +
			"Each letter of the secret counts once at most. Give two numbers for each guess, in order, as in `1 0, " +
			"2 1, …`.",
		Input:       string(board.Secret) + "\n",
		Placeholder: fmt.Sprintf("%d pairs of numbers, such as 1 0, 2 1, …", asked),
		Solution:    Format(want),
		Picture:     func() render.Picture { return render.Mastermind(board) },
		Judge: func(answer []byte) (task.Verdict, error) {
			given, err := readAnswers(bytes.NewReader(answer), rules)
			if err == nil {
				err = sortAnswers(given, want)
			}
			if err != nil {
				return task.Verdict{}, err
			}
			return judgeAnswers(board, given, want)
		},
		// Releases 1 and 2 took the answers in the order written, whichever guesses stood beside them.
		OldJudges: []task.Judge{func(answer []byte) (task.Verdict, error) {
			given, err := readAnswers(bytes.NewReader(answer), rules)
			if err != nil {
				return task.Verdict{}, err
			}
			return judgeAnswers(board, given, want)
		}},
	}
}

// sortAnswers puts answers that name their guesses in the game's order. Each guess must be named once.
func sortAnswers(given []Guess, game []engine.Turn) error {
	if len(given) == 0 || given[0].Guess == "" {
		return nil
	}
	place := func(g Guess) int {
		return slices.IndexFunc(game, func(turn engine.Turn) bool { return turn.Guess == g.Guess })
	}
	slices.SortFunc(given, func(a, b Guess) int { return place(a) - place(b) })
	for i, g := range given {
		switch {
		case place(g) < 0:
			return mistake.New("%s is not one of the guesses", g.Guess)
		case place(g) < i:
			return mistake.New("%s is answered twice", g.Guess)
		case place(g) > i:
			return mistake.New("%s has no answer; give its two numbers", game[i].Guess)
		}
	}
	return nil
}

// judgeAnswers takes the answers to a game's guesses in order. That to the winning guess may be left out.
func judgeAnswers(board render.MastermindBoard, given []Guess, want []engine.Turn) (task.Verdict, error) {
	asked, read := len(want)-1, ""
	wholeGame := len(given) == len(want) && given[asked].Answer == want[asked].Answer
	if len(given) != asked && !wholeGame {
		return task.Verdict{},
			task.NewNonAttempt("found %s, but there are %d guesses", english.Count(len(given), "answer"), asked)
	}
	board.Title, board.Detail, board.Rows = "Your answers", "Any that is off is shaded", nil
	for i, g := range given[:asked] {
		turn := engine.Turn{Guess: want[i].Guess, Answer: g.Answer}
		board.Rows = append(board.Rows, render.MastermindRow{Turn: turn, Marked: turn != want[i]})
		read += fmt.Sprintln(g.Exact, g.Misplaced)
	}
	wrong := slices.IndexFunc(board.Rows, func(row render.MastermindRow) bool { return row.Marked })
	return task.Right(read, func() render.Picture { return render.Mastermind(board) }).Unless(wrong >= 0,
		"Answer %d is wrong. A letter that is in the right place is not misplaced too.", wrong+1), nil
}

// forward asks for the alphabetical player's game, of a set number of guesses.
func forward(random *rand.Rand, level task.Level) task.Task {
	if level == task.Easy {
		return easyForward(random)
	}
	rules, guesses := engine.Rules{Length: 5, Colors: 6}, task.Between(6, 6)
	if level == task.Hard {
		rules.Length, guesses = 6, task.Between(7, 10)
	}
	return gameTask(rules, randomGame(random, rules, guesses))
}

const gameTitle = "Play by the alphabet"

func gameTask(rules engine.Rules, want []engine.Turn) task.Task {
	secret, opening := want[len(want)-1].Guess, want[0].Guess

	return task.Task{
		Title: gameTitle,
		Statement: rule(rules) +
			"The alphabetical player always guesses the first code, in dictionary order, " +
			"that could still be the secret: one that would have given every answer so far. " +
			fmt.Sprintf("So the first guess is `%s`.\n\nThe secret is **%s**. "+
				"Which %d guesses does this player make?\n\n", opening, secret, len(want)) +
			"Answer with the guesses in order; their answers may be left out. " +
			"Against `AABA` they would be `AAAA AAAB AABA`.",
		Input:       string(secret) + "\n",
		Placeholder: fmt.Sprintf("%s … %s", opening, secret),
		Solution:    Format(want),
		Picture: func() render.Picture {
			rows := make([]render.MastermindRow, len(want))
			rows[0].Turn, rows[len(want)-1].Turn = want[0], want[len(want)-1]
			return render.Mastermind(render.MastermindBoard{
				Title: "Which guesses are missing?", Detail: "Each is the first code that fits the answers above it",
				Length: rules.Length, Secret: secret, Rows: rows,
			})
		},
		Judge: func(answer []byte) (task.Verdict, error) {
			guesses, err := ReadGuesses(bytes.NewReader(answer), rules)
			if err != nil {
				return task.Verdict{}, err
			}
			if len(guesses) != len(want) {
				return task.Verdict{},
					mistake.New("give all %d guesses, from %s to %s, not %d", len(want), opening, secret, len(guesses))
			}
			verdict := task.Right(slice.Lines(guesses), func() render.Picture {
				return render.MastermindCheck(rules, engine.Try(secret, Codes(guesses)...), want)
			})
			for i, g := range guesses {
				mismatch := words.MastermindMismatch(want[:i], g.Guess)
				verdict = verdict.Unless(g.Guess != want[i].Guess, "Guess %d is wrong: %s.", i+1, mismatch).
					Unless(g.Answered && g.Turn != want[i], "Guess %d is right, but not the answer to it.", i+1)
			}
			return verdict, nil
		},
	}
}

// given asks for the alphabetical player's game against a host's secret, with the classic colours or all that it needs.
func given(ctx context.Context, file []byte, _ string) (task.Task, error) {
	secret, notes, err := ReadSecret(bytes.NewReader(file), engine.Rules{Colors: engine.MaxColors})
	if err != nil {
		return task.Task{}, err
	}
	needed := int(slices.Max([]byte(secret))-'A') + 1
	rules := engine.Rules{Length: len(secret), Colors: max(engine.Classic().Colors, needed)}
	turns, err := engine.First.Play(ctx, rules, secret)
	if err != nil {
		return task.Task{}, mistake.From(err)
	}
	t := gameTask(rules, turns)
	t.Notes = notes
	return t, nil
}

// A scoringBoard has two slots for each guess: its letters in place, and those misplaced.
type scoringBoard struct {
	*task.Slots
	secret engine.Code
	turns  []engine.Turn
}

func newScoringBoard(secret engine.Code, turns []engine.Turn) task.Board {
	var names, solution []string
	for i, number := range task.Numbers(1, len(turns)) {
		names = append(names, number+"●", number+"○")
		solution = append(solution, strconv.Itoa(turns[i].Exact), strconv.Itoa(turns[i].Misplaced))
	}
	return scoringBoard{task.NewSlots(names, task.Numbers(0, len(secret)), solution), secret, turns}
}

// Keys offers no count that would give a guess more marks than letters.
func (b scoringBoard) Keys() [][]task.Key {
	rows := b.Slots.Keys()
	other, _ := strconv.Atoi(b.Values[b.At^1])
	for _, row := range rows {
		for i, key := range row {
			count, err := strconv.Atoi(key.Move)
			row[i].Disabled = err == nil && count+other > len(b.secret)
		}
	}
	return rows
}

func (b scoringBoard) View(bool) task.View {
	question := fmt.Sprintf("Guess %d: how many %s?",
		b.At/2+1, [...]string{"are in place", "more are misplaced"}[b.At%2])
	board := render.MastermindBoard{Title: question, Length: len(b.secret), Secret: b.secret}
	lines := []string{pegLine("=", b.secret, "**secret**")}
	for i, turn := range b.turns {
		turn.Exact, _ = strconv.Atoi(b.Values[2*i])
		turn.Misplaced, _ = strconv.Atoi(b.Values[2*i+1])
		board.Rows = append(board.Rows, render.MastermindRow{Turn: turn, Unanswered: b.Values[2*i] == ""})
		pointer := ""
		if i == b.At/2 {
			pointer = "◂"
		}
		lines = append(lines, pegLine(task.Number(i), turn.Guess, pointer))
	}
	return task.View{
		Text:     strings.Join(lines, "") + "**" + question + "**",
		Snapshot: func() render.Picture { return render.Mastermind(board) },
	}
}

func (b scoringBoard) Hint() task.Hint {
	return b.FillNext(func(slot int) string {
		guess := b.turns[slot/2].Guess
		var exact, misplaced, spare []string
		for i := range guess {
			if guess[i] != b.secret[i] {
				spare = append(spare, string(b.secret[i]))
			}
		}
		for i, letter := range strings.Split(string(guess), "") {
			if guess[i] == b.secret[i] {
				exact = append(exact, letter)
			} else if at := slices.Index(spare, letter); at >= 0 {
				misplaced, spare = append(misplaced, letter), slices.Delete(spare, at, at+1)
			}
		}
		letters := cmp.Or(english.List([...][]string{exact, misplaced}[slot%2], "and"), "nothing")
		return fmt.Sprintf("Guess %d has %s %s.", slot/2+1, letters, [...]string{"in place", "misplaced"}[slot%2])
	})
}
