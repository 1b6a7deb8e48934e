package history

import (
	"fmt"
	"time"
)

// A Problem is a task as the host set it: generated, read from a puzzle's file, or written.
type Problem struct {
	// Puzzle is empty in a written problem. Kind and Level are set in a generated one.
	Puzzle string `json:"puzzle,omitzero"`
	Kind   string `json:"kind,omitzero"`
	Level  string `json:"level,omitzero"`

	Title     string `json:"title,omitzero"`
	Statement string `json:"statement,omitzero"`
	Input     File   `json:"input,omitzero"`
	Picture   File   `json:"picture,omitzero"`
	// Answers holds those that a written problem accepts, or else the engine's solution to Input.
	Answers string `json:"answers,omitzero"`
	// Match says how a written problem compares answers. It is empty in those of release 2, which keep
	// that release's comparison, and separate their answers by "|" instead of [AnswerSeparator].
	Match Match `json:"match,omitzero"`
	// UnclearBars is set in a draft until its host has said whether the bars in Answers separate them.
	UnclearBars bool `json:"unclear_bars,omitzero"`

	Points int    `json:"points,omitzero"` // where 0 counts as 1
	Hint   string `json:"hint,omitzero"`
	// Solution and Source are shown after the end: how a written problem is solved, and where it comes from.
	Solution string `json:"solution,omitzero"`
	Source   string `json:"source,omitzero"`

	Opens Opening `json:"opens,omitzero"`

	// Apart is set in a draft whose problem was read without its large parts.
	Apart Apart `json:"apart,omitzero"`
}

// An Opening says when a task opens. One with neither a time nor a delay is at the start.
type Opening struct {
	// At is the time. If the host gave a delay, it is set on publishing.
	At time.Time `json:"at,omitzero"`
	// After is the delay from the start. Its whole days keep the time of day in Zone, through a change of clocks.
	After time.Duration `json:"after_ns,omitzero"`
	Zone  string        `json:"zone,omitzero"`
}

// Apart refers to the parts of a draft's problem that are stored separately: its files, and a long answer.
type Apart struct {
	ID    string `json:"id"`
	Bytes int    `json:"bytes"`
	// Answer is set if the long answer is what the problem accepts while it has no other.
	Answer bool `json:"answer,omitzero"`
}

// HasAnswer reports whether a problem accepts any answer.
func (p Problem) HasAnswer() bool { return p.Answers != "" || p.Apart.Answer }

// A Match is a way to compare answers.
type Match string

// The ways to compare answers.
const (
	Fairly  Match = "fair"
	Exactly Match = "exact"
)

// AnswerSeparator stands between the accepted answers. It is a control character, which none of them can hold.
const AnswerSeparator = "\x1e"

// A File is a host's upload.
type File struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// Generated reports whether the problem's instances follow from the contest's secret.
func (p Problem) Generated() bool { return p.Kind != "" }

// Written reports whether the problem is judged by the host's own answers.
func (p Problem) Written() bool { return p.Puzzle == "" }

// Problems are those of task 1, 2 and so on.
type Problems []Problem

// Size is how much of a budget the problems take.
func (problems Problems) Size() (size int) {
	for _, p := range problems {
		size += len(p.Title) + len(p.Statement) + len(p.Input.Data) + len(p.Picture.Data) + len(p.Answers) + len(p.Hint)
		size += len(p.Solution) + len(p.Source) + p.Apart.Bytes
	}
	return size
}

// Hash covers every field. Records of past contests depend on it.
func (problems Problems) Hash() Hash {
	var data []byte
	for _, p := range problems {
		data = fmt.Appendf(data, "%x/%x/%x/%x/%x/%x/%s/%x/%s/%x/%d/%x\n",
			p.Puzzle, p.Kind, p.Level, p.Title, p.Statement,
			p.Input.Name, HashOf(p.Input.Data), p.Picture.Name, HashOf(p.Picture.Data), p.Answers, p.Points, p.Hint)
		if p.Match != "" {
			data = fmt.Appendf(data, "match/%x\n", p.Match)
		}
		if p.Solution != "" || p.Source != "" {
			data = fmt.Appendf(data, "solution/%x/%x\n", p.Solution, p.Source)
		}
		if o := p.Opens; o != (Opening{}) {
			data = fmt.Appendf(data, "opens/%s/%d/%x\n", o.At.UTC().Format(time.RFC3339Nano), o.After, o.Zone)
		}
	}
	return HashOf(data)
}
