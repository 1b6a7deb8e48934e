package mastermind_test

import (
	"fmt"
	"math"
	"slices"

	"github.com/gridbot/gridbot/engine/mastermind"
)

// plain is the five strategies as they are defined: every guess is tried, by [mastermind.Score].
type plain struct {
	codes  []mastermind.Code
	totals map[string]float64
}

func newPlain(rules mastermind.Rules) plain {
	codes := []mastermind.Code{""}
	for range rules.Length {
		var longer []mastermind.Code
		for _, code := range codes {
			for _, letter := range rules.Letters() {
				longer = append(longer, code+mastermind.Code(letter))
			}
		}
		codes = longer
	}
	return plain{codes, map[string]float64{}}
}

func (p plain) fitting(turns []mastermind.Turn) []mastermind.Code {
	return slices.DeleteFunc(slices.Clone(p.codes), func(secret mastermind.Code) bool {
		return slices.ContainsFunc(turns, func(t mastermind.Turn) bool { return mastermind.Score(secret, t.Guess) != t.Answer })
	})
}

func (p plain) choose(strategy mastermind.Strategy, secrets []mastermind.Code) (best mastermind.Code, least float64) {
	least = math.Inf(1)
	for _, guess := range slices.Concat(secrets, p.codes) {
		if cost := p.cost(strategy, secrets, guess); cost < least-1e-9 {
			best, least = guess, cost
		}
	}
	return best, least
}

func (p plain) cost(strategy mastermind.Strategy, secrets []mastermind.Code, guess mastermind.Code) (cost float64) {
	parts := map[mastermind.Answer][]mastermind.Code{}
	for _, secret := range secrets {
		answer := mastermind.Score(secret, guess)
		parts[answer] = append(parts[answer], secret)
	}
	for _, part := range parts {
		size := float64(len(part))
		switch {
		case strategy == mastermind.Knuth:
			cost = max(cost, size)
		case strategy == mastermind.Parts:
			cost--
		case strategy == mastermind.Entropy:
			cost += size * math.Log(size)
		case strategy == mastermind.First:
		case part[0] == guess:
			cost++
		case len(parts) == 1:
			return math.Inf(1)
		default:
			cost += size + p.leastTotal(part)
		}
	}
	return cost
}

func (p plain) leastTotal(secrets []mastermind.Code) float64 {
	key := fmt.Sprint(secrets)
	if p.totals[key] == 0 {
		_, p.totals[key] = p.choose(mastermind.Optimal, secrets)
	}
	return p.totals[key]
}
