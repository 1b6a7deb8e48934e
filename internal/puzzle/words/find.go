package words

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/slice"
)

// Motion writes a period and a shift, as in "period 3, 1 right".
func Motion(period, shift int) string {
	switch {
	case shift < 0:
		return fmt.Sprintf("period %s, %d left", english.Number(period), -shift)
	case shift > 0:
		return fmt.Sprintf("period %s, %d right", english.Number(period), shift)
	}
	return "period " + english.Number(period)
}

// Finding says in a sentence how the search for one object ended.
func Finding(rule automaton.Rule, f automaton.Finding) string {
	object := fmt.Sprintf("object of period %d and shift %d", f.Period, f.Shift)
	switch f.Result {
	case automaton.Found:
		return fmt.Sprintf("Rule %s has an %s, %s wide.", rule, object, english.Count(f.Row.Width(), "cell"))
	case automaton.None:
		return fmt.Sprintf("Rule %s has no %s, at any width: every possibility was ruled out.", rule, object)
	}
	return fmt.Sprintf("It is undecided whether rule %s has an %s: the search reached its limit.", rule, object)
}

// FoundObjects returns the objects of a table. Of two mirror images it keeps the one that goes right.
func FoundObjects(rule automaton.Rule, table []automaton.Finding) (objects []automaton.Finding) {
	symmetric := rule.IsSymmetric()
	for _, f := range table {
		if f.Result == automaton.Found && (f.Shift >= 0 || !symmetric) {
			objects = append(objects, f)
		}
	}
	return objects
}

// FindSummary says in a few sentences what a table holds.
func FindSummary(rule automaton.Rule, table []automaton.Finding) string {
	objects := FoundObjects(rule, table)
	gliders := len(slice.Indexes(objects, func(f automaton.Finding) bool { return f.Shift != 0 }))
	undecided := len(slice.Indexes(table, func(f automaton.Finding) bool { return f.Result == automaton.Undecided }))
	last := table[len(table)-1].Period
	if len(objects)+undecided == 0 {
		return fmt.Sprintf("Rule %s has no oscillator or glider to period %d, at any width.", rule, last)
	}
	sentences := []string{fmt.Sprintf("To period %d, the search of rule %s found %s and %s.",
		last, rule, english.Count(len(objects)-gliders, "oscillator"), english.Count(gliders, "glider"))}
	if len(objects) > 0 {
		sentences = append(sentences, "Each is one example of its period and shift.")
	}
	if gliders > 0 && rule.IsSymmetric() {
		sentences = append(sentences, "Each glider's mirror image goes the other way.")
	}
	if undecided > 0 {
		sentences = append(sentences, fmt.Sprintf(
			"It left %s of %s undecided, and the rest have no object at any width.",
			english.Number(undecided), english.Count(len(table), "case")))
	} else {
		sentences = append(sentences, "The other periods and shifts have no object at any width.")
	}
	return strings.Join(sentences, " ")
}

// FindTable writes a table in columns, without the cases that have no object, and then its summary.
func FindTable(rule automaton.Rule, table []automaton.Finding) string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "period\tshift\tobject")
	for _, f := range table {
		switch f.Result {
		case automaton.Found:
			fmt.Fprintf(columns, "%6d\t%5d\t%s\n", f.Period, f.Shift, f.Row)
		case automaton.Undecided:
			fmt.Fprintf(columns, "%6d\t%5d\t%s\n", f.Period, f.Shift, f.Result)
		case automaton.None:
		}
	}
	_ = columns.Flush() // A strings.Builder never fails.
	return text.String() + "\n" + FindSummary(rule, table) + "\n"
}

// FindProgress says how far a search has come.
func FindProgress(settled, cases int, states int64) string {
	visited := english.Count(int(states), "state")
	if cases == 1 {
		return "Searching: " + visited + " visited"
	}
	return fmt.Sprintf("Searching: %d%% of the cases settled, %s visited", 100*settled/cases, visited)
}
