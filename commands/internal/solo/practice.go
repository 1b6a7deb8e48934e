// Package solo holds the commands with which a member plays alone: the daily puzzle, practice and Mastermind.
package solo

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// Practice declares /practice, and with it the buttons of all boards.
func Practice(b *boards.Boards) chat.Command {
	var puzzles []chat.Choice
	for _, p := range puzzle.All() {
		puzzles = append(puzzles, chat.Choice{Label: p.Title, Value: p.Name})
	}
	p := practice{b}
	b.Add(play.Practice, boards.View{Verdict: practiceVerdict})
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
		Run:      p.start,
		Actions: append(b.Actions(), []chat.Action{
			{Name: "practice-new", Lane: chat.Play, NewMessage: true, Run: p.start},
			{Name: "practice-form", Run: p.form},
			{Name: "practice-answer", Lane: chat.Play, NewMessage: true, Run: p.answer},
			{Name: "practice-solution", Lane: chat.Play, NewMessage: true, Run: p.solution},
		}...),
	}
}

// practice stores nothing but boards: each button names its task.
type practice struct{ boards *boards.Boards }

func practiceCall(action string, ref play.Ref) chat.Call {
	return chat.Do(action, ref.Parts()...).Privately()
}

func calledPractice(req *chat.Request) play.Ref { return play.NewRef(play.Practice, req.Args...) }

// start shows a fresh task, for the command or for an [anotherButton].
func (p practice) start(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	chosen := func(option string, arg int) string { return cmp.Or(req.Text(option), req.Arg(arg)) }
	ref, err := play.NewPractice(chosen("puzzle", 0), task.Kind(chosen("kind", 1)), task.Level(chosen("level", 2)))
	if err != nil {
		return chat.Reply{}, err
	}
	s, err := p.boards.Open(ctx, boards.Actor(req), ref)
	if err != nil {
		return chat.Reply{}, err
	}
	spec := play.PracticeSpec(ref)
	reply := question(s, spec, practiceAnswerButton("Answer", ref))
	reply.Card.Footer = fmt.Sprintf("Practice · %s · %s · unranked", spec.Kind, spec.Level)
	if spec.Kind == task.Golf {
		reply.Text = s.Task.Par().String()
	}
	reply.Buttons = append(reply.Buttons, []chat.Button{practiceSolutionButton(ref), anotherButton(spec)})
	return reply, nil
}

// question shows a task. An easy one is all in its statement, and needs no file.
func question(s play.State, spec task.Spec, answer chat.Button) chat.Reply {
	text, buttons := boards.Question(s, answer)
	files := []chat.File{ui.PictureFile("task.png", s.Task.Picture())}
	if spec.Level != task.Easy {
		files = append(files, chat.File{Name: "input.txt", Data: []byte(s.Task.Input)})
	}
	return chat.Reply{
		Card:    &chat.Card{Title: puzzle.Title(spec.Puzzle) + ": " + s.Task.Title, Text: text, Picture: "task.png"},
		Files:   files,
		Buttons: [][]chat.Button{buttons},
	}
}

func practiceAnswerButton(label string, ref play.Ref) chat.Button {
	return chat.Button{Label: label, Call: practiceCall("practice-form", ref), Primary: true}
}

func practiceSolutionButton(ref play.Ref) chat.Button {
	return chat.Button{Label: "Show a solution", Call: practiceCall("practice-solution", ref)}
}

func anotherButton(spec task.Spec) chat.Button {
	return chat.Button{
		Label: "Another", Call: chat.Do("practice-new", spec.Puzzle, string(spec.Kind), string(spec.Level)).Privately(),
	}
}

// moreButtons offers another task of the same kind, and one of the next level if there is one.
func moreButtons(spec task.Spec) []chat.Button {
	buttons := []chat.Button{anotherButton(spec)}
	levels := task.Levels()
	if next := slices.Index(levels, spec.Level) + 1; next < len(levels) {
		spec.Level = levels[next]
		buttons = append(buttons, chat.Button{Label: "Harder", Call: anotherButton(spec).Call})
	}
	return buttons
}

func (p practice) form(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	ref := calledPractice(req)
	return p.boards.Form(ctx, req, ref, practiceCall("practice-answer", ref))
}

func (p practice) answer(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	s, err := p.boards.Answer(ctx, req, calledPractice(req))
	if err != nil {
		return chat.Reply{}, err
	}
	return practiceVerdict(ctx, req, s)
}

func practiceVerdict(_ context.Context, _ *chat.Request, s play.State) (chat.Reply, error) {
	verdict, spec := s.Result.Verdict, play.PracticeSpec(s.Ref)
	text, buttons := verdictLine("Right!", verdict), moreButtons(spec)
	switch {
	case !verdict.Accepted:
		text = verdictLine("Not yet.", verdict)
		buttons = []chat.Button{
			practiceAnswerButton("Try again", s.Ref), practiceSolutionButton(s.Ref), anotherButton(spec),
		}
	case spec.Kind == task.Golf:
		better := "Lower is better."
		if s.Task.HigherWins {
			better = "Higher is better."
		}
		text = verdictLine("Valid, with a score of "+english.Count(verdict.Score, s.Task.Unit)+".", verdict) + "\n" +
			better + " " + s.Task.Par().Against(verdict.Score)
		buttons = append([]chat.Button{practiceAnswerButton("Improve it", s.Ref)}, buttons...)
	}
	return boards.WithPicture(verdict, chat.Reply{Text: text, Buttons: [][]chat.Button{buttons}}), nil
}

// verdictLine puts a bold heading before a verdict's remark.
func verdictLine(heading string, verdict task.Verdict) string {
	return "**" + heading + "** " + chat.Escape(english.Sentence(verdict.Remark))
}

func (p practice) solution(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	s, err := p.boards.Open(ctx, boards.Actor(req), calledPractice(req))
	if err != nil {
		return chat.Reply{}, err
	}
	reply, err := boards.Solution(s.Task)
	reply.Buttons = [][]chat.Button{{anotherButton(play.PracticeSpec(s.Ref))}}
	return reply, err
}
