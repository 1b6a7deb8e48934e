package words

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
)

// automatonPartsNamed is the most groups of parts that an account names.
const automatonPartsNamed = 8

// AutomatonExplanation gives the account of a row, in a few sentences.
func AutomatonExplanation(e automaton.Explanation) string {
	line := english.Number(e.Result.Line)
	switch {
	case e.Undecided():
		return "It is undecided after " + english.Count(e.Result.Line, "line") +
			": it was not proven to come apart into oscillators and gliders."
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
	return fmt.Sprintf("From line %s it is %s. %s",
		english.Number(e.Apart), automatonParts(e.Parts), english.Sentence(ending))
}

// An automatonKind is all that an account tells of a part.
type automatonKind struct{ period, shift int }

type automatonGroup struct {
	automatonKind
	count int
}

// automatonParts names the parts from left to right, with like neighbours counted
// together. Too many for that are counted by kind, the commonest first.
func automatonParts(parts []automaton.Part) string {
	var groups []automatonGroup
	counts := map[automatonKind]int{}
	for _, part := range parts {
		kind := automatonKind{part.Period, part.Shift}
		if len(groups) == 0 || groups[len(groups)-1].automatonKind != kind {
			groups = append(groups, automatonGroup{automatonKind: kind})
		}
		groups[len(groups)-1].count++
		counts[kind]++
	}
	if len(groups) > automatonPartsNamed {
		groups = groups[:0]
		for kind, count := range counts {
			groups = append(groups, automatonGroup{kind, count})
		}
		slices.SortFunc(groups, func(a, b automatonGroup) int {
			return cmp.Or(b.count-a.count, a.period-b.period, a.shift-b.shift)
		})
	}

	var names []string
	rest := len(parts)
	for _, group := range groups[:min(len(groups), automatonPartsNamed)] {
		names = append(names, automatonObjects(group.count, group.period, group.shift))
		rest -= group.count
	}
	if rest > 0 {
		names = append(names, english.Number(rest)+" more")
	}
	if len(names) == 1 {
		return names[0]
	}
	return english.Count(len(parts), "object") + ": " + strings.Join(names, ", ")
}

// AutomatonOutcome is an explanation in a few words, for a caption.
func AutomatonOutcome(e automaton.Explanation) string {
	switch {
	case e.Undecided():
		return "undecided after " + english.Count(e.Result.Line, "line")
	case e.Spreads():
		return english.Count(len(e.Parts), "object") + " that never meet"
	case len(e.Parts) > 1:
		return english.Count(len(e.Parts), "object") + " side by side"
	case e.Result.Verdict == automaton.Blinking:
		return "blinks on line " + english.Number(e.Result.Line)
	case e.Result.Verdict == automaton.Gliding:
		return "glides on line " + english.Number(e.Result.Line)
	default:
		return "vanishes on line " + english.Number(e.Result.Line)
	}
}
