// Package contest holds the rules of contests.
//
// A contest is its [Terms] and a list of [Event]s. All else is a pure function
// of the two: what a member may do, what the bot posts next, the standings, and
// whether a record is true. Nothing here reads a clock or a database.
package contest

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// Limits and fixed rules.
const (
	MaxTasks       = 9
	MaxTitle       = 80  // characters
	MaxTries       = 100 // by one player at one task
	MaxSourceBytes = 256 << 10
	MaxMark        = 10
	Penalty        = 10 * time.Minute // for each wrong try at a task that is then solved
)

// A Preset is a format of contest.
type Preset string

// The presets.
const (
	Sprint    Preset = "sprint"    // inverse tasks against the clock, with a freeze
	CodeJam   Preset = "codejam"   // forward tasks against the clock
	Golf      Preset = "golf"      // one shared instance, and the best entry counts
	Wundernut Preset = "wundernut" // forward tasks, with source that a jury marks
)

// Presets lists every preset.
func Presets() []Preset { return []Preset{Sprint, CodeJam, Golf, Wundernut} }

// Kind is the kind of the preset's tasks.
func (p Preset) Kind() task.Kind {
	switch p {
	case Sprint:
		return task.Inverse
	case Golf:
		return task.Golf
	default:
		return task.Forward
	}
}

// Race reports whether time decides, so that a task is solved only once.
func (p Preset) Race() bool { return p == Sprint || p == CodeJam }

// Terms are what is fixed when a contest is published.
type Terms struct {
	Server    string     `json:"server"`
	Channel   string     `json:"channel"`
	Number    int        `json:"number"` // counts a server's contests from 1
	Title     string     `json:"title"`
	Preset    Preset     `json:"preset"`
	Puzzles   []string   `json:"puzzles"` // of task 1, 2 and so on
	Level     task.Level `json:"level"`
	Published time.Time  `json:"published"`
	Start     time.Time  `json:"start"`
	End       time.Time  `json:"end"`
	Secret    string     `json:"secret"` // every input follows from it
}

// Publish returns the terms as of now, with a fresh secret. A start that has
// passed moves to now, and the end moves with it.
func (t Terms) Publish(now time.Time) Terms {
	if late := now.Sub(t.Start); late > 0 {
		t.Start, t.End = now, t.End.Add(late)
	}
	t.Published, t.Start, t.End = instant(now), instant(t.Start), instant(t.End)
	var secret Hash
	_, _ = rand.Read(secret[:]) // never fails
	t.Secret = secret.String()
	return t
}

// Commitment is posted at the start, and binds the bot to the secret that it posts at the end.
func (t Terms) Commitment() Hash { return hashOf([]byte(t.Secret)) }

// ID tells this contest from all others, of any server.
func (t Terms) ID() Fingerprint { return t.Commitment().fingerprint() }

// Member is a Discord user as this contest knows them.
func (t Terms) Member(user, name string) Member { return Member{t.Player(user), user, name} }

// Player is the name under which a Discord user appears in this contest's events.
func (t Terms) Player(user string) Player { return fingerprint(t.Secret + "/player/" + user) }

// Task makes a player's own instance of a task. In golf all players get the same.
func (t Terms) Task(number int, player Player) (task.Task, error) {
	if err := t.hasTask(number); err != nil {
		return task.Task{}, err
	}
	return puzzle.NewTask(t.Spec(number, player))
}

// Spec names what [Terms.Task] makes. The task must exist.
func (t Terms) Spec(number int, player Player) task.Spec {
	if t.Preset == Golf {
		player = 0
	}
	return task.Spec{
		Puzzle: t.Puzzles[number-1],
		Kind:   t.Preset.Kind(),
		Level:  t.Level,
		Seed:   fmt.Sprintf("%s/%d/%s", t.Secret, number, player),
	}
}

func (t Terms) hasTask(number int) error {
	if number < 1 || number > len(t.Puzzles) {
		return mistake.New("there is no task %d; the last is task %d", number, len(t.Puzzles))
	}
	return nil
}

func (t Terms) check() error {
	switch {
	case !slices.Contains(Presets(), t.Preset):
		return mistake.New("there is no preset called %.40q", t.Preset)
	case !slices.Contains(task.Levels(), t.Level):
		return mistake.New("there is no level called %.40q", t.Level)
	case len(t.Puzzles) == 0 || len(t.Puzzles) > MaxTasks:
		return mistake.New("a contest has 1 to %d tasks, not %d", MaxTasks, len(t.Puzzles))
	}
	return nil
}

// ChoosePuzzles reads a list such as "classify, rotate", where nothing means all.
// It keeps the order and any repeats, and sets aside puzzles that lack the preset's kind of task.
func ChoosePuzzles(list string, preset Preset) (chosen, lacking []string, err error) {
	var all []string
	for _, puzzle := range puzzle.All() {
		all = append(all, puzzle.Name)
	}
	names := strings.FieldsFunc(strings.ToLower(list), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	names = slices.DeleteFunc(names, func(name string) bool { return name == "and" })
	if len(names) == 0 || slices.Equal(names, []string{"all"}) {
		names = all
	}
	for _, name := range names {
		if name == "automaton" {
			name = "classify"
		}
		switch puzzle, ok := puzzle.Find(name); {
		case !ok:
			return nil, nil, mistake.New("there is no puzzle called %.40q; choose from %s", name, strings.Join(all, ", "))
		case puzzle.Has(preset.Kind()):
			chosen = append(chosen, name)
		case !slices.Contains(lacking, name):
			lacking = append(lacking, name)
		}
	}
	if chosen == nil {
		return nil, nil, mistake.New("there is no %s task for %s", preset.Kind(), strings.Join(lacking, " or "))
	}
	return chosen, lacking, nil
}

// instant is a time as it is stored.
func instant(t time.Time) time.Time { return t.UTC().Truncate(time.Millisecond) }
