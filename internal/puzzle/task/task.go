// Package task says what a puzzle gives to contests, dailies and practice.
//
// A task follows from its [Spec] alone. Records of past contests are verified by
// making their tasks again, so what a spec gives may never change.
package task

import (
	"errors"
	"fmt"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/render"
)

// A Kind is a way to ask about a puzzle.
type Kind string

// The kinds of task.
const (
	Forward Kind = "forward" // The puzzle as it stands, which our commands solve, so players are trusted.
	Inverse Kind = "inverse" // Our commands can check an answer, but do not find one.
	Golf    Kind = "golf"    // Every valid answer has a score.
	Logic   Kind = "logic"   // A deduction, built for the board. Our commands help with some.
)

// A Level says how hard a task is.
type Level string

// The levels of task.
const (
	Easy   Level = "easy"   // By eye, on a phone.
	Medium Level = "medium" // With pencil and paper.
	Hard   Level = "hard"   // With a program.
)

// Kinds lists every kind.
func Kinds() []Kind { return []Kind{Forward, Inverse, Golf, Logic} }

// Levels lists every level, easiest first.
func Levels() []Level { return []Level{Easy, Medium, Hard} }

// MaxAnswerBytes bounds an answer to any task.
const MaxAnswerBytes = 256 << 10

// A Task is one instance, ready to be shown and judged. It is safe for concurrent use.
type Task struct {
	// Title is a few plain words, the same for every instance of a kind and level.
	Title string
	// Statement is markdown of at most 1,500 characters. It gives the rule, the
	// question and the form of the answer, and on the easy level the instance too.
	Statement string
	// Goal is the question in a sentence or two, for those who know the rule and play on the board.
	Goal string
	// Input is input.txt, in the puzzle's own format.
	Input string
	// Placeholder shows the form of an answer in an empty field, in at most 100 characters.
	Placeholder string
	// Template is what the answer's field starts with, such as a board to fill in. It may be empty.
	Template string
	// Solution is the answer that the task was built from.
	Solution string
	// Notes say how a host's file was read.
	Notes []string
	// Unit is what a golf score counts, in the singular, such as "cell".
	Unit string
	// HigherWins is set for golf in which the greater score is the better.
	HigherWins bool

	// Picture draws the question.
	Picture func() render.Picture
	// Board returns a fresh board. It is nil for a task too large for one, as every hard task is.
	Board func() Board
	// Search, set in golf, finds a good entry in a bounded number of steps, and says whether none is better.
	// That entry's score is the target of a race, so it too must never change.
	Search func() (entry string, proven bool)
	// Judge checks an answer as people write it.
	Judge Judge
	// Word, if set, replaces the puzzle's [Syntax.Word].
	Word lazy.Regexp
	// JudgeLiterally is the generator's own Judge, before [Puzzle.New] teaches it the puzzle's [Syntax].
	// Records are verified by it: see [Verdict.Read]. Release 1 judged by it alone, so it must also keep
	// its verdict on whatever it could read then, or leave that to OldJudges.
	JudgeLiterally Judge
	// OldJudges give the verdicts of releases 1 and 2 where those were mistaken, and serve only to verify records.
	// A generator gives the literal one, and [Puzzle.New] adds that with the puzzle's [Syntax].
	OldJudges []Judge
}

// A Judge checks an answer. A malformed one is a mistake, and costs no attempt.
type Judge func(answer []byte) (Verdict, error)

// A Verdict is the judgement of a well-formed answer.
type Verdict struct {
	Accepted bool
	// Score is set for an accepted golf entry.
	Score int
	// Read is the answer as it was understood, and is the same however that was typed. A puzzle's task writes it in
	// its plainest form, on which [Task.JudgeLiterally] must give this verdict for ever, since records hold it.
	Read string
	// Remark is a plain sentence that helps without giving the answer away.
	Remark string
	// Picture draws what the answer does and where it goes wrong, which a running contest must not show.
	Picture func() render.Picture
}

// Right returns the verdict on an answer that is right [Verdict.Unless] a fault is found in it.
func Right(read string, picture func() render.Picture) Verdict {
	return Verdict{Accepted: true, Read: read, Picture: picture}
}

// Scoring gives a right golf entry its score, and a remark that may be empty.
func (v Verdict) Scoring(score int, remark string) Verdict {
	v.Score, v.Remark = score, remark
	return v
}

// Unless rejects an answer if it has a fault, with a formatted remark. Only its first fault is told.
func (v Verdict) Unless(fault bool, format string, args ...any) Verdict {
	if fault && v.Accepted {
		return Verdict{Read: v.Read, Remark: fmt.Sprintf(format, args...), Picture: v.Picture}
	}
	return v
}

// LookAgain names the parts of an answer that are wrong, given their indices, and not what is right.
func LookAgain(part string, wrong []int) string {
	numbers := slice.Map(wrong, Number)
	if len(wrong) > 1 {
		part += "s"
	}
	return "Look again at " + part + " " + english.List(numbers, "and")
}

// A Spec names one instance of a task.
type Spec struct {
	Puzzle string
	Kind   Kind
	Level  Level
	// Seed is any text. It is hashed, so an instance does not reveal it.
	Seed string
}

// A Par is the best entry to a golf task that a quick search finds. See [Task.Search].
type Par struct {
	Entry string
	Score int
	// Proven is set if no entry scores better.
	Proven     bool
	Unit       string
	HigherWins bool
}

// Par searches for a golf task's par, which is the same each time. Its score is the judge's.
func (t Task) Par() Par {
	entry, proven := t.Search()
	verdict, _ := t.Judge([]byte(entry)) // A search yields only valid entries.
	return Par{entry, verdict.Score, proven, t.Unit, t.HigherWins}
}

// String is a sentence that states the par.
func (p Par) String() string {
	if p.Proven {
		return fmt.Sprintf("Par is %s, which is proven best.", english.Count(p.Score, p.Unit))
	}
	return fmt.Sprintf("Par is %s, and better may be possible.", english.Count(p.Score, p.Unit))
}

// Against is a sentence that compares a score with the par.
func (p Par) Against(score int) string {
	switch {
	case score == p.Score && p.Proven:
		return "That is par, which is proven best."
	case score == p.Score:
		return "That is par, and better may be possible."
	case score > p.Score == p.HigherWins:
		return fmt.Sprintf("That beats the par of %s.", english.Number(p.Score))
	}
	return p.String()
}

// A nonAttempt is the mistake of an answer that can be read but is not an attempt, such as too few cells or
// the question sent back. It must not depend on how close the answer is, or players could guess for free.
type nonAttempt struct{ error }

// NewNonAttempt formats the mistake of an answer that is not an attempt.
func NewNonAttempt(format string, args ...any) error {
	return mistake.From(nonAttempt{mistake.New(format, args...)})
}

// IsNonAttempt reports whether an answer is not an attempt. Records of release 1 hold such answers as wrong.
func IsNonAttempt(err error) bool {
	_, ok := errors.AsType[nonAttempt](err)
	return ok
}
