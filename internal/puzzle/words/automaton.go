// Package words holds each puzzle's phrases, which the terminal, the chat and the pictures share.
// It stands apart from the puzzles' own packages because they import render, and render imports it.
package words

import (
	"fmt"
	"strings"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
)

// AutomatonRule states the puzzle's rule.
const AutomatonRule = "Each line follows from the one above. Count the filled cells among a cell's four neighbours, " +
	"two on each side: a blank cell fills on 2 or 3, a filled one stays on 2 or 4, and all others are blank."

// AutomatonVerdicts lists the verdicts in the order in which they are told.
func AutomatonVerdicts() []automaton.Verdict {
	return []automaton.Verdict{automaton.Blinking, automaton.Gliding, automaton.Vanishing, automaton.Other}
}

// AutomatonEvidence backs a verdict, as in "period 2: line 3 repeats line 1".
func AutomatonEvidence(r automaton.Result) string {
	if r.Period == 0 {
		return AutomatonGist(r)
	}
	gist := AutomatonGist(r)
	if r.Verdict == automaton.Gliding {
		gist = fmt.Sprintf("period %s, %s", english.Number(r.Period), gist)
	}
	return fmt.Sprintf("%s; line %s repeats line %s", gist, english.Number(r.Line), english.Number(r.Line-r.Period))
}

// AutomatonGist is the heart of the evidence, for where there is little room.
func AutomatonGist(r automaton.Result) string {
	switch r.Verdict {
	case automaton.Vanishing:
		return "line " + english.Number(r.Line) + " is blank"
	case automaton.Blinking:
		return "period " + english.Number(r.Period)
	case automaton.Gliding:
		return AutomatonSpeed(r.Period, r.Shift)
	default:
		return "no repeat by line " + english.Number(r.Line)
	}
}

// AutomatonSpeed writes "right a cell per 3 lines", or "" for what stays in place.
func AutomatonSpeed(period, shift int) string {
	if shift == 0 {
		return ""
	}
	direction, cells, lines := "right", "a cell", "line"
	if shift < 0 {
		direction, shift = "left", -shift
	}
	if shift > 1 {
		cells = english.Count(shift, "cell")
	}
	if period > 1 {
		lines = english.Count(period, "line")
	}
	return direction + " " + cells + " per " + lines
}

// AutomatonObject writes "an oscillator of period 6" or "a glider going left a cell per line".
func AutomatonObject(period, shift int) string { return automatonObjects(1, period, shift) }

func automatonObjects(count, period, shift int) string {
	one, noun, detail := "a glider", "glider", " going "+AutomatonSpeed(period, shift)
	if shift == 0 {
		one, noun, detail = "an oscillator", "oscillator", " of period "+english.Number(period)
	}
	if count == 1 {
		return one + detail
	}
	return english.Count(count, noun) + detail
}

// AutomatonTotals writes counts by verdict, as in "11 blinking, 4 gliding and 2 other".
func AutomatonTotals(counts [4]int) string {
	var totals []string
	for _, verdict := range AutomatonVerdicts() {
		if counts[verdict] > 0 {
			totals = append(totals, english.Number(counts[verdict])+" "+verdict.String())
		}
	}
	return english.List(totals, "and")
}

// AutomatonShare writes a frequency as "12.5%" or, when it is rare, as "1 in 4,000".
func AutomatonShare(count, total int) string {
	if count > 0 && total/count >= 100 {
		return "1 in " + english.Number((total+count/2)/count)
	}
	percent := fmt.Sprintf("%.1f", 100*float64(count)/float64(max(1, total)))
	if percent == "100.0" && count < total {
		return "over 99.9%"
	}
	return strings.TrimSuffix(percent, ".0") + "%"
}
