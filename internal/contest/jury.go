package contest

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
)

// An Entry is a ranked player's latest right answer to a task, as the jury knows it.
type Entry struct {
	Seq, Task int
	Marks     int // how many jurors have marked it
}

// Entries lists what the jury has to mark. Those with the fewest marks come first, and otherwise the order is shuffled,
// so that it does not reveal who entered when.
func (c Contest) Entries() []Entry {
	marks, unranked := c.latestMarks(), c.unrankedEntrants()
	var entries []Entry
	lot := map[int]history.Fingerprint{}
	for _, row := range c.tally(c.Ends(), everyone) {
		for i, cell := range row.Cells {
			if cell.Solved && !slices.Contains(unranked, row.Player) {
				entries = append(entries, Entry{cell.Seq, i + 1, len(marks[cell.Seq])})
				lot[cell.Seq] = history.FingerprintOf(fmt.Sprint(c.Secret, "/entry/", cell.Seq))
			}
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Marks, b.Marks), cmp.Compare(lot[a.Seq], lot[b.Seq]))
	})
	return entries
}

// Queue lists the entries that a juror has yet to mark.
func (c Contest) Queue(juror history.Player) []Entry {
	marks := c.latestMarks()
	return slices.DeleteFunc(c.Entries(), func(entry Entry) bool { return marks[entry.Seq][juror] > 0 })
}

func (c Contest) unmarked() int {
	return len(slices.DeleteFunc(c.Entries(), func(entry Entry) bool { return entry.Marks > 0 }))
}

func markOf(e history.Event) mark {
	m := mark{by: e.By, entry: e.Entry, points: e.Elegance + e.Performance}
	if e.Text != (history.Hash{}) {
		m.comment = e.Seq
	}
	return m
}

// Comments gives the Seq of each juror's latest comment on a player's entry to a task, once the results are out.
func (c Contest) Comments(player history.Player, number int) (comments []int) {
	if !c.resultsPosted {
		return nil
	}
	entry := c.Progress(player)[number-1].Seq
	heard := map[history.Player]bool{}
	for _, m := range slices.Backward(c.marks) {
		if m.entry == entry && m.comment != 0 && !heard[m.by] {
			comments, heard[m.by] = append(comments, m.comment), true
		}
	}
	return comments
}

// latestMarks gives the points by entry and juror. A juror's later mark replaces their earlier one.
func (c Contest) latestMarks() map[int]map[history.Player]int {
	marks := map[int]map[history.Player]int{}
	for _, m := range c.marks {
		if marks[m.entry] == nil {
			marks[m.entry] = map[history.Player]int{}
		}
		marks[m.entry][m.by] = m.points
	}
	return marks
}

func (c Contest) admitJury(e history.Event, phase history.Phase) error {
	switch {
	case !c.Format.HasJury:
		return mistake.New("a %s contest has no jury", c.Preset)
	case c.finalized:
		return mistake.New("the marks of this contest are final")
	case e.Kind == history.Marked && (min(e.Elegance, e.Performance) < 1 || max(e.Elegance, e.Performance) > MaxMark):
		return mistake.New("a mark is a whole number from 1 to %d", MaxMark)
	case e.Kind == history.Marked && !slices.ContainsFunc(c.Entries(), func(entry Entry) bool {
		return entry.Seq == e.Entry
	}):
		return mistake.New("entry %d is not before the jury, or its author has replaced it; "+
			"/jury next shows one that is", e.Entry)
	case e.Kind == history.Finalized && phase != history.Judging:
		return mistake.New("marks can be made final only after the end")
	case e.Kind == history.Finalized && c.unmarked() > 0:
		return mistake.New("every entry needs a mark first, and %d of %d have none; /jury next shows them",
			c.unmarked(), len(c.Entries()))
	}
	return nil
}
