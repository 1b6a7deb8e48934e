package words

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
)

// CensusTitle writes "1,024 rows of width 12", and names any rule but the puzzle's own.
func CensusTitle(rule automaton.Rule, census automaton.Census) string {
	title := fmt.Sprintf("%s of width %d", english.Count(census.Rows, "row"), census.Width)
	if !rule.IsMillen() {
		title += " under " + rule.String()
	}
	return title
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
	if len(census.Objects) > 0 {
		fmt.Fprintf(table, "\nobject\tperiod\tspeed\t%*s\tshare\tsmallest example\n", digits, "rows")
	}
	for _, o := range census.Objects {
		speed := cmp.Or(AutomatonSpeed(o.Period, o.Shift), "in place")
		fmt.Fprintf(table, "%s\t%6d\t%s\t%s\t%s\n", o.Shape, o.Period, speed, frequency(o.Count), o.Example)
	}
	_ = table.Flush() // A Builder takes all that it is given.
	return text.String()
}
