package contest

import (
	"unicode/utf8"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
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

// Budgets for stored answers and sources.
const (
	MemberBudget = 4 << 20 // in one contest
	// ShortAnswerBytes is what a server past its budget still takes, so that no member can stop its contests.
	ShortAnswerBytes = 1 << 10
)

// CheckMemberBudget returns a mistake if more bytes would take a member past their budget in a contest.
func CheckMemberBudget(stored int64, more int) error {
	if stored+int64(more) <= MemberBudget {
		return nil
	}
	return mistake.New("that is %s, and you have %s left of the %s that a member may send to a contest; it cost no try",
		english.Bytes(more), english.Bytes(max(0, MemberBudget-stored)), english.Bytes(MemberBudget))
}

// TypedLine returns what a member typed as one line. It is a mistake if that is empty or longer than the limit.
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
