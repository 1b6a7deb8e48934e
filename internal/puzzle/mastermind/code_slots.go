package mastermind

import (
	"cmp"
	"slices"
	"strings"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// codeSlots have a slot for each letter of one or more codes.
type codeSlots struct {
	*task.Slots
	length int
}

// newCodeSlots takes no secret for a board without hints.
func newCodeSlots(rules engine.Rules, codes int, secret engine.Code) codeSlots {
	names, letters := task.Numbers(1, codes*rules.Length), strings.Split(rules.Letters(), "")
	return codeSlots{task.NewSlots(names, letters, strings.Split(string(secret), "")), rules.Length}
}

// entered returns the codes, with ? for an open slot.
func (s codeSlots) entered() (codes []engine.Code) {
	for letters := range slices.Chunk(s.Values, s.length) {
		var code strings.Builder
		for _, letter := range letters {
			code.WriteString(cmp.Or(letter, "?"))
		}
		codes = append(codes, engine.Code(code.String()))
	}
	return codes
}

func (s codeSlots) Answer() string {
	if !s.IsFull() {
		return ""
	}
	return join(s.entered(), " ")
}
