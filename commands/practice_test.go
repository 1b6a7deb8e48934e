package commands_test

import (
	"slices"
	"testing"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// practiceSpec reads from a task's buttons which task it is.
func practiceSpec(question standin.Answer) task.Spec {
	var args []string
	for _, row := range question.Components {
		for _, button := range row.Components {
			if call := chat.ParseCall(button.CustomID); button.Label == "Rule" || button.Label == "Answer" {
				args = call.Args[len(call.Args)-4:]
			}
		}
	}
	return task.Spec{Puzzle: args[0], Kind: task.Kind(args[1]), Level: task.Level(args[2]), Seed: args[3]}
}

func TestPracticeDrawsWhatAWrongAnswerDoes(t *testing.T) {
	t.Parallel()
	r := startDailyRig(t, "2026-01-01 12:00", bottest.Options{})
	question := r.Wait(r.Member.Run("practice", standin.Opt("puzzle", "classify"), standin.Opt("kind", "inverse")))
	right, wrong := answersTo(t, practiceSpec(question))
	r.Restart()

	rejected := r.answer(r.Member, question.Message, "Answer", wrong)
	accepted := r.answer(r.Member, rejected.Message, "Try again", right)
	r.Says(rejected, "Not yet")
	r.Says(accepted, "Right!")
	ofWrong, _ := rejected.File("answer.png")
	ofRight, _ := accepted.File("answer.png")
	if ofWrong.Size == 0 || slices.Equal(ofWrong.Data, ofRight.Data) {
		t.Error("the wrong answer has no picture of its own")
	}
	r.Says(r.Wait(r.Member.Press(accepted.Message, "Harder")), "inverse · medium")
	if another := r.Wait(r.Member.Press(accepted.Message, "Another")); practiceSpec(another) == practiceSpec(question) {
		t.Error("another is the same")
	}
}

func TestPracticeNeedsNoOptionAndNoServer(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	r.Says(r.Wait(r.Member.User.DM().Run("practice")), "easy · unranked")
	r.Says(r.Wait(r.Member.User.DM().Run("practice", standin.Opt("kind", "golf"))), "golf · easy")
}

func TestPracticeOfEveryTaskCanBeWon(t *testing.T) {
	t.Parallel()
	r := startDailyRig(t, "2026-01-01 12:00", bottest.Options{})
	for _, p := range puzzle.All() {
		for _, kind := range task.Kinds() {
			for _, level := range task.Levels() {
				asked := r.Member.Run("practice", standin.Opt("puzzle", p.Name), standin.Opt("kind", kind), standin.Opt("level", level))
				if !p.Has(kind) {
					r.Refuses(asked, "has no")
					continue
				}
				question := r.Wait(asked)
				made, err := puzzle.NewTask(practiceSpec(question))
				if err != nil {
					t.Fatal(err)
				}
				input, attached := question.File("input.txt")
				if !attached {
					input, _ = pressMore(r.Rig, r.Member, question.Message, "Input").File("input.txt")
				}
				onBoard := slices.Contains(question.Buttons(), "Check")
				if attached != (level == task.Hard) || string(input.Data) != made.Input || onBoard != (made.Board != nil) {
					t.Errorf("%s %s %s opens as %+v", p.Name, kind, level, question.Message)
				}
				want := map[bool]string{false: "Right!", true: "Valid, with a score of"}[kind == task.Golf]
				r.Says(r.answer(r.Member, question.Message, "Answer", made.Solution), want)
				if level == task.Easy {
					_, answer := made.Reasoning()
					if kind == task.Golf {
						answer = made.Par().Entry
					}
					r.Says(pressMore(r.Rig, r.Member, question.Message, "Show a solution"), chat.Block(answer))
				}
			}
		}
	}
}
