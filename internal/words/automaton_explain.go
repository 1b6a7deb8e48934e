package words

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/engine/automaton"
)

// automatonPartsNamed is the most parts, or kinds of part, that an account names.
const automatonPartsNamed = 8

// AutomatonExplanation gives the account of a row, in a few sentences.
func AutomatonExplanation(e automaton.Explanation) string {
	line := Number(e.Result.Line)
	switch {
	case e.Undecided():
		return "It is undecided after " + Count(e.Result.Line, "line") + ": it was not proven to come apart into oscillators and gliders."
	case e.Result.Verdict == automaton.Vanishing:
		return "It vanishes on line " + line + "."
	}

	ending := "They never meet again, so it never repeats."
	switch {
	case e.Result.Verdict == automaton.Blinking:
		ending = "It blinks on line " + line
	case e.Result.Verdict == automaton.Gliding:
		ending = "It glides on line " + line
	case !e.Spreads():
		ending = "They keep their distance, but take over a billion lines to repeat together."
	}
	if len(e.Parts) > 1 && e.Result.Period > 0 {
		ending += ", when they repeat together"
	}
	return fmt.Sprintf("From line %s it is %s. %s", Number(e.Apart), automatonParts(e.Parts), Sentence(ending))
}

// automatonParts names a few parts from left to right, and counts many by kind.
func automatonParts(parts []automaton.Part) string {
	var names []string
	if len(parts) <= automatonPartsNamed {
		for _, part := range parts {
			names = append(names, AutomatonObject(part.Period, part.Shift))
		}
		if len(parts) == 1 {
			return names[0]
		}
		return Count(len(parts), "object") + ": " + strings.Join(names, ", ")
	}

	type kind struct{ period, shift int }
	var kinds []kind
	counts := map[kind]int{}
	for _, part := range parts {
		k := kind{part.Period, part.Shift}
		if counts[k]++; counts[k] == 1 {
			kinds = append(kinds, k)
		}
	}
	slices.SortStableFunc(kinds, func(a, b kind) int { return cmp.Compare(counts[b], counts[a]) })
	rest := len(parts)
	for _, k := range kinds[:min(len(kinds), automatonPartsNamed)] {
		names = append(names, automatonObjects(counts[k], k.period, k.shift))
		rest -= counts[k]
	}
	if rest > 0 {
		names = append(names, Number(rest)+" more")
	}
	return Count(len(parts), "object") + ": " + List(names, "and")
}

// AutomatonOutcome is an explanation in a few words, for a caption.
func AutomatonOutcome(e automaton.Explanation) string {
	switch {
	case e.Undecided():
		return "undecided after " + Count(e.Result.Line, "line")
	case e.Spreads():
		return Count(len(e.Parts), "object") + " that never meet"
	case len(e.Parts) > 1:
		return Count(len(e.Parts), "object") + " side by side"
	case e.Result.Verdict == automaton.Blinking:
		return "blinks on line " + Number(e.Result.Line)
	case e.Result.Verdict == automaton.Gliding:
		return "glides on line " + Number(e.Result.Line)
	default:
		return "vanishes on line " + Number(e.Result.Line)
	}
}
