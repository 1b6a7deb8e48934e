package mastermind

import "github.com/gridbot/gridbot/internal/puzzle/task"

func wording() task.Wording {
	return task.Wording{
		Bare:   func(answer string) string { return task.BareList(withoutPegs(answer)) },
		Word:   task.Words(`[a-j\d]+`),
		IsData: codeInWords.MatchString,
	}
}
