package task

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/words"
)

func mastermindTasks() generators {
	return generators{Forward: mastermindForward, Inverse: mastermindInverse, Golf: mastermindGolf}
}

func mastermindRule(rules mastermind.Rules) string {
	return fmt.Sprintf("In Mastermind, a code is %s, repeats allowed. ", words.MastermindRules(rules)) +
		"A guess is answered with two numbers: how many letters are in the right place, and how many more are right but misplaced. " +
		"For example, against a short secret `ABCD`, the guess `AABB` scores `1 1`.\n\n"
}

func mastermindDraw(random *rand.Rand, rules mastermind.Rules) mastermind.Code {
	letters := make([]byte, rules.Length)
	for i := range letters {
		letters[i] = rules.Letters()[random.IntN(rules.Colors)]
	}
	return mastermind.Code(letters)
}

func mastermindJoin(codes []mastermind.Code, separator string) string {
	texts := make([]string, len(codes))
	for i, code := range codes {
		texts[i] = string(code)
	}
	return strings.Join(texts, separator)
}
