package play

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	mathrand "math/rand/v2"
	"slices"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
)

// PracticeMode takes the arguments that [PracticeArgs] gives.
const PracticeMode = "practice"

// Practice declares /practice, and with it the buttons of all boards.
func Practice(boards *Boards, typed Typed) chat.Command {
	var puzzles []chat.Choice
	for _, p := range puzzle.All() {
		puzzles = append(puzzles, chat.Choice{Label: p.Title, Value: p.Name})
	}
	p := practice{typed}
	boards.Add(Mode{Name: PracticeMode, Assisted: true, Open: p.open, Check: p.check})
	return chat.Command{
		Name:        "practice",
		Description: "Play a fresh task of any puzzle, unranked and with hints",
		Options: []chat.Option{
			{Name: "puzzle", Description: "Which puzzle (default: any)", Choices: puzzles},
			{
				Name: "kind", Choices: chat.Choices(task.Kinds()...),
				Description: "Which kind of task (default: one that is solved, not scored)",
			},
			{
				Name: "level", Choices: chat.Choices(task.Levels()...),
				Description: "Easy is by eye, medium on paper, hard by program (default: easy)",
			},
		},
		Examples: []chat.Example{{}, {"puzzle": "rotate", "kind": "inverse"}},
		Private:  true,
		Lane:     chat.Play,
		Run: func(_ context.Context, req *chat.Request) (chat.Reply, error) {
			return newPractice(req.Text("puzzle"), task.Kind(req.Text("kind")), task.Level(req.Text("level")))
		},
		Actions: append(boards.Actions(), []chat.Action{
			{Name: "practice-new", Lane: chat.Play, NewMessage: true,
				Run: func(_ context.Context, req *chat.Request) (chat.Reply, error) {
					return newPractice(req.Arg(0), task.Kind(req.Arg(1)), task.Level(req.Arg(2)))
				}},
			{Name: "practice-form", Run: onExercise(p.form)},
			{Name: "practice-answer", Lane: chat.Play, NewMessage: true, Run: replyOf(p.check)},
			{Name: "practice-solution", Lane: chat.Play, NewMessage: true, Run: onExercise(p.solution)},
		}...),
	}
}

// practice stores nothing: each button carries its task's spec.
type practice struct{ typed Typed }

// PracticeArgs names a task in a button.
func PracticeArgs(spec task.Spec) []string {
	return []string{spec.Puzzle, string(spec.Kind), string(spec.Level), spec.Seed}
}

func practiceCall(action string, spec task.Spec) chat.Call {
	return chat.Do(action, PracticeArgs(spec)...).Privately()
}

// askedPractice makes again the task of a [practiceCall].
func askedPractice(req *chat.Request) (exercise, error) {
	return newExercise(task.Spec{
		Puzzle: req.Arg(0), Kind: task.Kind(req.Arg(1)), Level: task.Level(req.Arg(2)), Seed: req.Arg(3),
	})
}

func onExercise(run func(*chat.Request, exercise) (chat.Reply, error)) chat.Handler {
	return func(_ context.Context, req *chat.Request) (chat.Reply, error) {
		e, err := askedPractice(req)
		if err != nil {
			return chat.Reply{}, err
		}
		return run(req, e)
	}
}

func (practice) open(_ context.Context, req *chat.Request, _ store.Game) (task.Task, error) {
	e, err := askedPractice(req)
	return e.Task, err
}

// practiceChoices lists the tasks that fit what a member asked for. Golf and drills come only when they are named.
func practiceChoices(name string, kind task.Kind, level task.Level) (specs []task.Spec) {
	for _, p := range puzzle.All() {
		for _, k := range p.Kinds() {
			isDrill := p.HasDrill && k == task.Forward && level == task.Easy
			if (name == "" || name == p.Name) && (kind == k || kind == "" && k != task.Golf && !isDrill) {
				specs = append(specs, task.Spec{Puzzle: p.Name, Kind: k, Level: level})
			}
		}
	}
	return specs
}

// newPractice shows a fresh task. What is left empty is chosen for the member.
func newPractice(name string, kind task.Kind, level task.Level) (chat.Reply, error) {
	specs := practiceChoices(name, kind, cmp.Or(level, task.Easy))
	if len(specs) == 0 {
		return chat.Reply{}, mistake.New("%s has no %s task", cmp.Or(puzzle.Title(name), "the bot"), kind)
	}
	spec := specs[mathrand.N(len(specs))]
	spec.Seed = rand.Text()[:10]
	e, err := newExercise(spec)
	if err != nil {
		return chat.Reply{}, err
	}
	footer := fmt.Sprintf("Practice · %s · %s · unranked", e.spec.Kind, e.spec.Level)
	reply := e.question(footer, practiceAnswerButton("Answer", e.spec), PracticeMode, PracticeArgs(e.spec)...)
	if kind == task.Golf {
		reply.Text = e.Par().String()
	}
	reply.Buttons = append(reply.Buttons, []chat.Button{practiceSolutionButton(e.spec), anotherButton(e.spec)})
	return reply, nil
}

func practiceAnswerButton(label string, spec task.Spec) chat.Button {
	return chat.Button{Label: label, Call: practiceCall("practice-form", spec), Primary: true}
}

func practiceSolutionButton(spec task.Spec) chat.Button {
	return chat.Button{Label: "Show a solution", Call: practiceCall("practice-solution", spec)}
}

func anotherButton(spec task.Spec) chat.Button {
	return chat.Button{
		Label: "Another", Call: chat.Do("practice-new", spec.Puzzle, string(spec.Kind), string(spec.Level)).Privately(),
	}
}

// onwardButtons offers more of the same, and the next level if there is one.
func onwardButtons(spec task.Spec) []chat.Button {
	buttons := []chat.Button{anotherButton(spec)}
	levels := task.Levels()
	if next := slices.Index(levels, spec.Level) + 1; next < len(levels) {
		spec.Level = levels[next]
		buttons = append(buttons, chat.Button{Label: "Harder", Call: anotherButton(spec).Call})
	}
	return buttons
}

func (p practice) form(req *chat.Request, e exercise) (chat.Reply, error) {
	return p.typed.Form(req, e.Task, practiceCall("practice-answer", e.spec)), nil
}

func (p practice) check(_ context.Context, req *chat.Request, _ store.Game) (Outcome, error) {
	e, err := askedPractice(req)
	if err != nil {
		return Outcome{}, err
	}
	again := practiceAnswerButton("Try again", e.spec)
	verdict, err := p.typed.judge(req, e)
	if err != nil {
		return Outcome{}, err
	}
	text, buttons := verdictLine("Right!", verdict), onwardButtons(e.spec)
	switch {
	case !verdict.Accepted:
		text = verdictLine("Not yet.", verdict)
		buttons = []chat.Button{again, practiceSolutionButton(e.spec), anotherButton(e.spec)}
	case e.spec.Kind == task.Golf:
		better := "Lower"
		if e.HigherWins {
			better = "Higher"
		}
		text = verdictLine("Valid, with a score of "+english.Count(verdict.Score, e.Unit)+".", verdict) + "\n" +
			better + " is better. " + e.Par().Against(verdict.Score)
		again.Label = "Improve it"
		buttons = append([]chat.Button{again}, buttons...)
	}
	reply := showing(verdict, chat.Reply{Text: text, Buttons: [][]chat.Button{buttons}})
	return Outcome{reply, verdict.Accepted && e.spec.Kind != task.Golf}, nil
}

func (practice) solution(_ *chat.Request, e exercise) (chat.Reply, error) {
	reply, err := Solution(e.Task)
	reply.Buttons = [][]chat.Button{{anotherButton(e.spec)}}
	return reply, err
}
