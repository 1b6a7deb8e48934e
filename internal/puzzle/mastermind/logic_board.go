package mastermind

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// A rival is a code with a bit for each turn that it fits. Fitting either suspect counts as fitting the first.
type rival struct {
	code engine.Code
	fits uint
}

func (g falseGame) rivals() []rival {
	codes, _ := g.rules.Fitting() // The rules of a task are valid.
	rivals := make([]rival, len(codes))
	for r, code := range codes {
		rivals[r].code = code
		for i, turn := range g.turns {
			if i == g.suspects[1] {
				i = g.suspects[0]
			}
			if engine.Score(code, turn.Guess) == turn.Answer {
				rivals[r].fits |= 1 << i
			}
		}
	}
	return rivals
}

// easiest returns the open place that the fewest turns settle, and those turns. It returns none if no place is settled.
func (g falseGame) easiest(rivals []rival, secret engine.Code, entered []string) (place int, turns uint) {
	rivals = slices.DeleteFunc(slices.Clone(rivals), func(r rival) bool {
		return !slices.EqualFunc(entered, []byte(r.code), func(e string, c byte) bool { return e == "" || e[0] == c })
	})
	for set := uint(1); set < 1<<len(g.turns); set++ {
		if set>>g.suspects[1]&1 == 1 || turns != 0 && bits.OnesCount(set) >= bits.OnesCount(turns) {
			continue
		}
		for p := range entered {
			isOther := func(r rival) bool { return r.fits&set == set && r.code[p] != secret[p] }
			if entered[p] == "" && !slices.ContainsFunc(rivals, isOther) {
				place, turns = p, set
				break
			}
		}
	}
	return place, turns
}

// difficulty is the most turns that must be weighed at once to find the secret, or 0 if it is not the only one.
func (g falseGame) difficulty(secret engine.Code) (most int) {
	if len(g.lies(secret)) != 1 {
		return 0
	}
	rivals, entered := g.rivals(), make([]string, len(secret))
	for range secret {
		place, turns := g.easiest(rivals, secret, entered)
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
	falseGame
	secret engine.Code
}

func (b lieBoard) View(bool) task.View {
	return task.View{Picture: b.draw(lieTitle, lieDetail, b.entered()[0], nil)}
}

func (b lieBoard) Hint() task.Hint {
	if b.IsFull() {
		return task.Hint{}
	}
	place, turns := b.easiest(b.rivals(), b.secret, b.Values)
	first, second := b.suspects[0], b.suspects[1]
	var clues []string
	for i := range b.turns {
		switch {
		case turns>>i&1 == 0:
		case i == first:
			clues = append(clues, fmt.Sprintf("either of %d and %d", first+1, second+1))
		default:
			clues = append(clues, "guess "+strconv.Itoa(i+1))
		}
	}
	opening := "With the letters so far,"
	if strings.Join(b.Values, "") == "" {
		opening = fmt.Sprintf("Guesses %d and %d have the same letters but one, yet they find %d and %d. "+
			"So one of them lies, and the rest are true. Then", first+1, second+1,
			found(b.turns[first]), found(b.turns[second]))
	}
	return b.Fill(place, fmt.Sprintf("%s only %s in place %d fits %s.",
		opening, b.Solution[place], place+1, english.List(clues, "and")))
}
