package mastermind

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/render"
)

// golf asks for a few guesses that tell many suspects apart. Counting
// groups gives a finer score than counting guesses, on which everybody would tie.
func golf(random *rand.Rand, level task.Level) task.Task {
	rules := task.ByLevel(level, engine.Classic(), engine.Classic(), engine.Rules{Length: 6, Colors: 10})
	count, allowed := task.ByLevel(level, 12, 48, 400), task.ByLevel(level, 1, 2, 3)
	var suspects []engine.Code
	for len(suspects) < count {
		if code := randomCode(random, rules); !slices.Contains(suspects, code) {
			suspects = append(suspects, code)
		}
	}
	first := slices.Clone(suspects[:allowed])
	example := slice.Join(first, " ")
	slices.Sort(suspects)

	listed := "in `input.txt`"
	if level != task.Hard {
		listed = "`" + slice.Join(suspects, " ") + "`"
	}
	return task.Task{
		Statement: rule(rules) + fmt.Sprintf("The secret is one of %d suspects: %s.\n\n", count, listed) +
			fmt.Sprintf("Choose **%s**, before you hear any answer. Any code will do, a suspect or not. ",
				english.Count(allowed, "guess")) +
			"Suspects that would answer alike cannot be told apart, and form a group. " +
			"Your score is the number of groups, and more is better.\n\n" +
			fmt.Sprintf("Answer as in `%s`.", example),
		Input:       slice.Lines(suspects),
		Placeholder: example,
		Solution:    example,
		Picture: func() render.Picture {
			return render.MastermindCodes(fmt.Sprintf("Tell %d suspects apart", count),
				fmt.Sprintf("With %s, get as many different answers as you can", english.Count(allowed, "guess")),
				slices.Collect(slices.Chunk(suspects, 1)))
		},
		Search: func() (string, bool) { return searchGuesses(rules, suspects, first) },
		Judge: func(answer []byte) (task.Verdict, error) {
			guesses, err := ReadGuesses(bytes.NewReader(answer), rules)
			if err != nil {
				return task.Verdict{}, err
			}
			if len(guesses) > allowed {
				return task.Verdict{}, mistake.New("give %s, not %d", english.Count(allowed, "guess"), len(guesses))
			}
			read, groups := slice.Join(Codes(guesses), " "), groupByAnswers(suspects, Codes(guesses))
			title := english.Count(len(groups), "group") + " from " + read
			picture := func() render.Picture {
				return render.MastermindCodes(title, "Suspects in one box answer alike", groups)
			}
			remark := fmt.Sprintf("The largest group holds %s.", english.Count(len(groups[0]), "suspect"))
			return task.Right(read, picture).Scoring(len(groups), remark), nil
		},
		Goal: fmt.Sprintf("Choose **%s** that these suspects answer in as many different ways as can be.",
			english.Count(allowed, "guess")),
		Board: func() task.Board { return guessesBoard{newCodeSlots(rules, allowed, ""), suspects} },
	}
}

// groupByAnswers sorts suspects by their answers to the guesses, the largest group first.
func groupByAnswers(suspects, guesses []engine.Code) [][]engine.Code {
	var groups [][]engine.Code
	places := map[[MaxGuesses]engine.Answer]int{}
	for _, suspect := range suspects {
		var answers [MaxGuesses]engine.Answer
		for i, guess := range guesses {
			answers[i] = engine.Score(suspect, guess)
		}
		place, known := places[answers]
		if !known {
			place, places[answers], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[place] = append(groups[place], suspect)
	}
	slices.SortStableFunc(groups, func(a, b []engine.Code) int { return len(b) - len(a) })
	return groups
}

// A guessesBoard has a slot for each letter of the guesses that are to tell suspects apart.
type guessesBoard struct {
	codeSlots
	suspects []engine.Code
}

func (b guessesBoard) View(assisted bool) task.View {
	title, detail := "The suspects", "Get as many different answers from these as you can"
	groups, guesses := slices.Collect(slices.Chunk(b.suspects, 1)), "Your guess: "+slice.Join(b.entered(), " ")
	if assisted && b.IsFull() {
		groups = groupByAnswers(b.suspects, b.entered())
		title, detail = guesses, english.Count(len(groups), "group")+": suspects in one box answer alike"
	}
	return task.View{
		Picture: func() render.Picture { return render.MastermindCodes(title, detail, groups) }, Shows: title,
		Snapshot: func() render.Picture { return render.MastermindCodes(guesses, detail, groups) },
	}
}

// searchedPairs bounds the work of one pass over the candidates, in guesses scored against a suspect.
const searchedPairs = 100_000

// searchGuesses swaps one guess at a time for the best of the candidates, which are all codes where those are few.
func searchGuesses(rules engine.Rules, suspects, start []engine.Code) (entry string, proven bool) {
	var candidates []engine.Code
	exhaustive := rules.Codes()*len(suspects) <= searchedPairs
	if exhaustive {
		candidates, _ = rules.Fitting() // The rules of a task are valid.
	} else {
		random := rand.New(rand.NewPCG(1, 2))
		for range searchedPairs / len(suspects) {
			candidates = append(candidates, randomCode(random, rules))
		}
	}
	guesses := slices.Clone(start)
	best := len(groupByAnswers(suspects, guesses))
	for i := range guesses {
		groups := groupByAnswers(suspects, slices.Delete(slices.Clone(guesses), i, i+1))
		for _, candidate := range candidates {
			if count := countAfter(groups, candidate); count > best {
				best, guesses[i] = count, candidate
			}
		}
	}
	return slice.Join(guesses, " "), best == len(suspects) || exhaustive && len(guesses) == 1
}

// countAfter counts the groups into which one more guess splits some.
func countAfter(groups [][]engine.Code, guess engine.Code) (count int) {
	var answers []engine.Answer
	for _, group := range groups {
		answers = answers[:0]
		for _, suspect := range group {
			if answer := engine.Score(suspect, guess); !slices.Contains(answers, answer) {
				answers = append(answers, answer)
			}
		}
		count += len(answers)
	}
	return count
}
