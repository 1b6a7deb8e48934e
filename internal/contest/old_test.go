package contest_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
)

func TestUpgradeAsksAboutBarsOnlyInAnswersThatWereTyped(t *testing.T) {
	long := strings.Repeat("a|b\n", contest.MaxTypedAnswers)
	for answers, unclear := range map[string]bool{"a|b": true, long: false} {
		p := contest.UpgradeProblems(history.Problems{{Answers: answers}})[0]
		if p.UnclearBars != unclear || !slices.Equal(contest.Answers(p), []string{answers}) {
			t.Errorf("%.10q has unclear bars: %t, and %d answers", answers, p.UnclearBars, len(contest.Answers(p)))
		}
	}
}
