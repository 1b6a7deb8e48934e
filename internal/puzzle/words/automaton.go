package words

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/slice"
)

// AutomatonRule states the puzzle's rule.
const AutomatonRule = "Each line follows from the one above. Count the filled cells among a cell's four neighbours, " +
	"two on each side: a blank cell fills on 2 or 3, a filled one stays on 2 or 4, and all others are blank."

// AutomatonVerdicts lists the verdicts in the order in which they are shown.
func AutomatonVerdicts() []automaton.Verdict {
	return []automaton.Verdict{automaton.Blinking, automaton.Gliding, automaton.Vanishing, automaton.Other}
}

// AutomatonEvidence gives the reason for a verdict, as in "period 2; line 3 repeats line 1".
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

// AutomatonGist is a short form of the evidence.
func AutomatonGist(r automaton.Result) string {
	switch r.Verdict {
	case automaton.Vanishing:
		return "line " + english.Number(r.Line) + " is blank"
	case automaton.Blinking:
		return "period " + english.Number(r.Period)
	case automaton.Gliding:
		return automatonSpeed(r.Period, r.Shift)
	default:
		return "no repeat by line " + english.Number(r.Line)
	}
}

// automatonSpeed writes "right a cell per 3 lines", or "" for what stays in place.
func automatonSpeed(period, shift int) string {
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
func AutomatonObject(period, shift int) string { return automatonGroup{period, shift, 1}.phrase() }

func (g automatonGroup) phrase() string {
	one, noun, detail := "a glider", "glider", " going "+automatonSpeed(g.period, g.shift)
	if g.shift == 0 {
		one, noun, detail = "an oscillator", "oscillator", " of period "+english.Number(g.period)
	}
	if g.count == 1 {
		return one + detail
	}
	return english.Count(g.count, noun) + detail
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

// automatonPartsNamed is the most groups of parts that an explanation names.
const automatonPartsNamed = 8

// AutomatonExplanation says what becomes of a row, in a few sentences.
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

// An automatonGroup is some parts that are alike in all that an explanation says about them.
type automatonGroup struct{ period, shift, count int }

// automatonGroups counts equal neighbours together.
func automatonGroups(parts []automaton.Part) (groups []automatonGroup) {
	for i, part := range parts {
		if i == 0 || compareParts(parts[i-1], part) != 0 {
			groups = append(groups, automatonGroup{period: part.Period, shift: part.Shift})
		}
		groups[len(groups)-1].count++
	}
	return groups
}

func compareParts(a, b automaton.Part) int { return cmp.Or(a.Period-b.Period, a.Shift-b.Shift) }

// nameGroups names the first few groups, and counts the parts in the rest.
func nameGroups(groups []automatonGroup, name func(automatonGroup) string) []string {
	if len(groups) <= automatonPartsNamed {
		return slice.Map(groups, name)
	}
	rest := 0
	for _, group := range groups[automatonPartsNamed:] {
		rest += group.count
	}
	return append(slice.Map(groups[:automatonPartsNamed], name), english.Number(rest)+" more")
}

// automatonParts names the parts from left to right. Too many for that are counted by kind, the commonest first.
func automatonParts(parts []automaton.Part) string {
	groups := automatonGroups(parts)
	if len(groups) > automatonPartsNamed {
		groups = automatonGroups(slices.SortedFunc(slices.Values(parts), compareParts))
		slices.SortStableFunc(groups, func(a, b automatonGroup) int { return b.count - a.count })
	}
	names := nameGroups(groups, automatonGroup.phrase)
	if len(names) == 1 {
		return names[0]
	}
	return english.Count(len(parts), "object") + ": " + strings.Join(names, ", ")
}

// AutomatonEnding says in the field's notation what a row ends as: "It ends as 2 × p2, p6 and a c/3 glider."
func AutomatonEnding(e automaton.Explanation) string {
	switch {
	case e.Undecided():
		return "A quick look does not show it coming apart into oscillators and gliders."
	case len(e.Parts) == 0:
		return AutomatonExplanation(e)
	}
	parts := slice.Map(e.Parts, func(p automaton.Part) automaton.Part {
		return automaton.Part{Period: p.Period, Shift: max(p.Shift, -p.Shift)}
	})
	slices.SortFunc(parts, func(a, b automaton.Part) int { return cmp.Or(a.Shift-b.Shift, a.Period-b.Period) })
	return "It ends as " + english.List(nameGroups(automatonGroups(parts), automatonGroup.notation), "and") + "."
}

// notation writes oscillators by their period and gliders by their speed, where c is a cell per line.
func (g automatonGroup) notation() string {
	speed := "c"
	if g.shift > 1 {
		speed = fmt.Sprintf("%dc", g.shift)
	}
	if g.period > 1 {
		speed += fmt.Sprintf("/%d", g.period)
	}
	switch {
	case g.shift == 0 && g.count == 1:
		return fmt.Sprintf("p%d", g.period)
	case g.shift == 0:
		return fmt.Sprintf("%s × p%d", english.Number(g.count), g.period)
	case g.count == 1:
		return "a " + speed + " glider"
	}
	return english.Number(g.count) + " × " + speed + " gliders"
}

// AutomatonSummary is an explanation in a few words, for a caption.
func AutomatonSummary(e automaton.Explanation) string {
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

// CensusTitle writes "1,024 rows of width 12", and names any rule but the puzzle's own.
func CensusTitle(rule automaton.Rule, census automaton.Census) string {
	title := fmt.Sprintf("%s of width %d", english.Count(census.Rows, "row"), census.Width)
	if !rule.IsMillen() {
		title += " under " + rule.String()
	}
	return title
}

// CensusUndecided says for how many rows a census could count no objects.
func CensusUndecided(census automaton.Census) string {
	switch census.Undecided {
	case 0:
		return "No row stays undecided."
	case 1:
		return "1 row stays undecided, so its objects are not counted."
	}
	return english.Count(census.Undecided, "row") + " stay undecided, so their objects are not counted."
}

// CensusTable writes a whole census in columns: the counts, then every object.
func CensusTable(rule automaton.Rule, census automaton.Census) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	digits := max(len(english.Number(census.Rows)), len("rows"))
	frequency := func(count int) string {
		return fmt.Sprintf("%*s\t%s", digits, english.Number(count), AutomatonShare(count, census.Rows))
	}

	fmt.Fprintf(table, "%s\n\n", CensusTitle(rule, census))
	for _, verdict := range AutomatonVerdicts() {
		fmt.Fprintf(table, "%s\t%s\n", verdict, frequency(census.Counts[verdict]))
	}
	fmt.Fprintf(table, "\n%s\n", CensusUndecided(census))
	if len(census.Objects) > 0 {
		fmt.Fprintf(table, "\nobject\tperiod\tspeed\t%*s\tshare\tsmallest example\n", digits, "rows")
	}
	for _, o := range census.Objects {
		speed := cmp.Or(automatonSpeed(o.Period, o.Shift), "in place")
		fmt.Fprintf(table, "%s\t%6d\t%s\t%s\t%s\n", o.Shape, o.Period, speed, frequency(o.Count), o.Example)
	}
	_ = table.Flush() // A Builder takes all that it is given.
	return text.String()
}
