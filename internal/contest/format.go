package contest

import (
	"fmt"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// A Format is a way to hold a contest. Each is a type in a file of its own.
type Format interface {
	// Kind is the kind of its tasks.
	Kind() task.Kind
	// SharesInput reports whether all entrants get the same instance of a task.
	SharesInput() bool
	// SolvesOnce reports whether a right answer closes the task for its entrant.
	SolvesOnce() bool
	// Freezes reports whether the public standings stand still towards the end.
	Freezes() bool
	// HasJury reports whether right answers come with a source, for a jury to mark blind.
	HasJury() bool
	// Score writes what a row is ranked by as a plain number, or "" if it has none.
	Score(row Row) string

	// replaces reports whether a right answer counts instead of the one in a cell.
	replaces(scale Scale, a *attempt, cell *Cell) bool
	// addTotals sets what rows are ranked by, and merit puts the better of two first.
	addTotals(c Contest, rows []Row)
	merit(a, b Row) int
	// compareScores puts first the better of two scores at one task.
	compareScores(scale Scale, a, b int) int
	// trail turns an entrant's right answers, in order, into the steps of a chart.
	trail(c Contest, right []*attempt) []Step
}

// The names of the formats.
const (
	Sprint    history.Preset = "sprint"
	CodeJam   history.Preset = "codejam"
	Golf      history.Preset = "golf"
	Wundernut history.Preset = "wundernut"
	Custom    history.Preset = "custom"
)

// Presets lists the name of every format that a host can choose.
func Presets() []history.Preset { return []history.Preset{Sprint, CodeJam, Golf, Wundernut, Custom} }

// ByPreset picks what belongs to a format. A new format adds a parameter, so no caller compiles without its part.
func ByPreset[T any](preset history.Preset, sprint, codeJam, golf, wundernut, custom T) T {
	return map[history.Preset]T{
		Sprint: sprint, CodeJam: codeJam, Golf: golf, Wundernut: wundernut, Custom: custom,
	}[preset]
}

// FormatOf returns the format of a name, or nil.
func FormatOf(preset history.Preset) Format {
	if preset == Duel {
		return duel{}
	}
	return ByPreset[Format](preset, sprint{}, codeJam{}, golf{}, wundernut{}, custom{})
}

func hundredths(n int) string { return fmt.Sprintf("%d.%02d", n/100, n%100) }
