package task

import "testing"

// A pairBoard has two slots, and hints at "a b".
type pairBoard struct{ *Slots }

func (pairBoard) View(bool) View { return View{} }

func (b pairBoard) Hint() Hint { return b.FillNext(func(int) string { return "Because." }) }

// pairTask accepts any two letters that differ.
func pairTask() Task {
	letters := []string{"a", "b"}
	return Task{
		Board: func() Board { return pairBoard{NewSlots(Numbers(1, 2), letters, letters)} },
		Judge: func(answer []byte) (Verdict, error) {
			return Verdict{Accepted: len(answer) > 0 && answer[0] != answer[2]}, nil
		},
	}
}

func TestAHintErasesOnlyWhatItMust(t *testing.T) {
	for _, c := range []struct{ steps, why, answer string }{
		{"a", "Because.", "a b"},
		{"b b", "I erased 1, where my solution differs. Because.", "a b"},
		{"b a", "The board is solved. Press Check.", "b a"},
	} {
		game := Resume(pairTask().Board, c.steps)
		if why := pairTask().Hint(game); why != c.why || game.Answer() != c.answer {
			t.Errorf("after %q the hint is %q, and the answer %q", c.steps, why, game.Answer())
		}
	}
}

func TestResetCanBeUndoneUntilTheNextStep(t *testing.T) {
	game := Resume(pairTask().Board, "a b")
	game.Reset()
	game.Reset() // A double tap.
	if game.Answer() != "" || game.Steps() != 0 {
		t.Errorf("Reset leaves %q", game.Answer())
	}
	restored := Resume(pairTask().Board, game.String())
	restored.Undo()
	game.Tap("b")
	if restored.Answer() != "a b" || game.String() != "b" {
		t.Errorf("Undo restores %q, and a tap leaves the steps %q", restored.Answer(), game)
	}
}
