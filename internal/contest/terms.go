// Package contest holds the rules of contests.
//
// A contest is its terms and a list of events. All else is a pure function
// of the two: what a member may do, what the bot posts next, the standings, and
// whether a record is true. Nothing here reads a clock or a database.
package contest

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// Limits and fixed rules.
const (
	MaxTasks       = 25
	MaxTitle       = 80  // characters
	MaxMessage     = 500 // characters in a question, a reply, an announcement or a comment
	MaxTries       = 100 // by one player at one task
	MaxSourceBytes = 256 << 10
	MaxMark        = 10
)

func checkTerms(t history.Terms) error {
	switch {
	case FormatOf(t.Preset) == nil, t.Preset == Duel && len(t.Puzzles) != DuelTasks:
		return unknownPreset(t.Preset)
	case !slices.Contains(task.Levels(), task.Level(t.Level)):
		return mistake.New("there is no level called %.40q", t.Level)
	case t.TeamSize < 0 || t.TeamSize == 1 || t.TeamSize > MaxTeamSize:
		return mistake.New("teams are of up to 2 to %d members, not %d", MaxTeamSize, t.TeamSize)
	case len(t.Puzzles) == 0 || len(t.Puzzles) > MaxTasks:
		return mistake.New("a contest has 1 to %d tasks, not %d", MaxTasks, len(t.Puzzles))
	}
	return nil
}

func unknownPreset(preset history.Preset) error {
	return mistake.New("there is no preset called %.40q", preset)
}

// ChoosePuzzles reads a list such as "classify, rotate", where nothing means all, or in a custom contest none.
// It keeps the order and any repeats, and sets aside puzzles that lack the preset's kind of task.
func ChoosePuzzles(list string, preset history.Preset) (chosen, lacking []string, err error) {
	if !slices.Contains(Presets(), preset) {
		return nil, nil, unknownPreset(preset)
	}
	kind := FormatOf(preset).Kind()
	var all []string
	for _, p := range puzzle.All() {
		all = append(all, p.Name)
	}
	names := strings.FieldsFunc(strings.ToLower(list), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	names = slices.DeleteFunc(names, func(name string) bool { return name == "and" })
	if len(names) == 0 && preset == Custom {
		return nil, nil, nil
	}
	if len(names) == 0 || slices.Equal(names, []string{"all"}) {
		names = all
	}
	for _, name := range names {
		if name == "automaton" {
			name = "classify"
		}
		p, ok := puzzle.Find(name)
		switch {
		case !ok:
			return nil, nil, mistake.New("there is no puzzle called %.40q; choose from %s",
				name, strings.Join(all, ", "))
		case p.Has(kind):
			chosen = append(chosen, name)
		case !slices.Contains(lacking, name):
			lacking = append(lacking, name)
		}
	}
	if chosen == nil {
		return nil, nil, mistake.New("there is no %s task for %s", kind, strings.Join(lacking, " or "))
	}
	return chosen, lacking, nil
}

// TypedLine tidies what a member typed. It is a mistake if that is nothing, or more than so many characters.
func TypedLine(what, typed string, limit int) (string, error) {
	line := english.OneLine(typed)
	switch length := utf8.RuneCountInString(line); {
	case length == 0:
		return "", mistake.New("the %s is empty", what)
	case length > limit:
		return "", mistake.New("the %s has %d characters, and may have %d", what, length, limit)
	}
	return line, nil
}
