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
	"github.com/gridbot/gridbot/internal/store"
)

// Practice declares /practice, and with it the buttons of all boards.
func Practice(b *boards.Boards) chat.Command {
	var puzzles []chat.Choice
	for _, p := range puzzle.All() {
		puzzles = append(puzzles, chat.Choice{Label: p.Title, Value: p.Name})
	}
	p := practice{b}
	b.Add(play.Practice, boards.View{More: practiceButtons, Verdict: practiceVerdict})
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
	reply, err := p.show(ctx, req, s)
	heading := fmt.Sprintf("**%s: %s** · %s · %s · unranked\n",
		puzzle.Title(spec.Puzzle), s.Task.Title, spec.Kind, spec.Level)
	if spec.Kind == task.Golf {
		heading += s.Task.Par().String() + "\n"
	}
	reply.Text = heading + reply.Text
	return reply, err
}

// show opens a task's board. If it has none, or none can be stored just now, the answer is to be typed.
func (p practice) show(ctx context.Context, req *chat.Request, s play.State) (chat.Reply, error) {
	if s.Task.Board != nil {
		reply, err := p.boards.Start(ctx, req, s.Ref)
		if !store.Unavailable(err) {
			return reply, err
		}
	}
	reply := question(s.Task, play.PracticeSpec(s.Ref))
	reply.Buttons = [][]chat.Button{practiceButtons(s)}
	reply.Buttons[0][0].Primary = true
	return reply, nil
}

// question shows a task without its board. Only a hard one cannot do without its file.
func question(asked task.Task, spec task.Spec) chat.Reply {
	reply := chat.Reply{
		Card:  &chat.Card{Text: asked.Statement, Picture: "task.png"},
		Files: []chat.File{ui.PictureFile("task.png", asked.Picture())},
	}
	if spec.Level == task.Hard {
		reply.Files = append(reply.Files, boards.InputFile(asked))
	}
	return reply
}

// practiceButtons are the other ways to deal with a task than its board.
func practiceButtons(s play.State) []chat.Button {
	spec := play.PracticeSpec(s.Ref)
	buttons := []chat.Button{
		{Label: "Answer", Call: practiceCall("practice-form", s.Ref)},
		practiceSolutionButton(s.Ref), anotherButton(spec),
	}
	if spec.Level != task.Hard {
		buttons = append(buttons, boards.InputButton(s.Ref))
	}
	return buttons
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

// nextButtons offers another task of the same kind, one of the next level if there is one, and one of any puzzle.
func nextButtons(spec task.Spec) []chat.Button {
	buttons := []chat.Button{anotherButton(spec)}
	surprise := chat.Button{Label: "Any puzzle", Call: anotherButton(task.Spec{Level: spec.Level}).Call}
	levels := task.Levels()
	if next := slices.Index(levels, spec.Level) + 1; next < len(levels) {
		spec.Level = levels[next]
		buttons = append(buttons, chat.Button{Label: "Harder", Call: anotherButton(spec).Call})
	}
	return append(buttons, surprise)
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

func practiceVerdict(_ context.Context, req *chat.Request, s play.State) (chat.Reply, error) {
	verdict, spec := s.Result.Verdict, play.PracticeSpec(s.Ref)
	reply := chat.Reply{Buttons: [][]chat.Button{nextButtons(spec)}}
	switch {
	case !verdict.Accepted:
		reply.Text = verdictLine("Not yet.", verdict)
		reply.Buttons[0] = []chat.Button{
			practiceAnswerButton("Try again", s.Ref), practiceSolutionButton(s.Ref), anotherButton(spec),
		}
	case spec.Kind == task.Golf:
		better, improve := "Lower is better.", practiceAnswerButton("Improve it", s.Ref)
		if s.Task.HigherWins {
			better = "Higher is better."
		}
		if s.Game != nil {
			improve = boards.ResumeButton(improve.Label, req, s)
		}
		reply.Text = verdictLine("Valid, with a score of "+english.Count(verdict.Score, s.Task.Unit)+".", verdict) +
			"\n" + better + " " + s.Task.Par().Against(verdict.Score) + boards.Effort(s)
		reply.Buttons = slices.Insert(reply.Buttons, 0, []chat.Button{improve, practiceSolutionButton(s.Ref)})
	default:
		reply.Text = verdictLine("Right!", verdict) + boards.Effort(s)
		reply.Buttons[0][0].Primary = true
	}
	return boards.WithPicture(verdict, reply), nil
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
