package contest

import (
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
)

// Budgets for stored answers and sources.
const (
	MemberBudget = 4 << 20 // in one contest
	ServerBudget = 1 << 30 // in all of its contests
	// ShortAnswerBytes is what a server past its budget still takes, so that no member can stop its contests.
	ShortAnswerBytes = 1 << 10
)

// CheckMemberBudget says, as a mistake, why a member who has stored so many bytes in a contest may not add more.
func CheckMemberBudget(stored int64, more int) error {
	if stored+int64(more) <= MemberBudget {
		return nil
	}
	return mistake.New("that is %s, and you have %s left of the %s that a member may send to a contest; it cost no try",
		english.Bytes(more), english.Bytes(max(0, MemberBudget-stored)), english.Bytes(MemberBudget))
}

// CheckServerBudget says, as a mistake, why a server that has stored so many bytes may not add more.
func CheckServerBudget(stored int64, more int) error {
	if stored+int64(more) <= ServerBudget {
		return nil
	}
	return mistake.New("this server has used its %s of storage, so I take only answers of up to %s; please tell a host",
		english.Bytes(ServerBudget), english.Bytes(ShortAnswerBytes))
}
