package contests

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/entries"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/when"
)

func (h *Handlers) submitCommand() chat.Command {
	h.Boards.Add(entries.Mode, h.boardView())
	return chat.Command{
		Name:        "submit",
		Description: "Answer a task of a contest",
		ServerOnly:  true,
		Private:     true,
		Options: []chat.Option{
			taskOption("Which task"),
			{Name: "answer", Description: "Your answer (leave it out for a form with more room)"},
			{Name: "file", Description: "Your answer, as a text file", Type: chat.FileOption, Max: task.MaxAnswerBytes},
			{Name: "source", Type: chat.FileOption, Max: contest.MaxSourceBytes,
				Description: fmt.Sprintf("For a wundernut: your program, up to %d KiB, "+
					"which you agree to show to the jury", contest.MaxSourceBytes>>10)},
			{
				Name: "consent", Description: "Everyone may see your source after the end (default: only the jury)",
				Type: chat.BoolOption,
			},
			h.contestOption(),
		},
		Run: h.on(toPlay, h.submit),
		Actions: []chat.Action{
			{Name: "submit", NewMessage: true, Run: h.on(toPlay, h.submit)},
			{Name: "submit-consent", NewMessage: true, Run: h.on(toPlay, h.changeConsent)},
		},
	}
}

// submitButton opens the form, which asks for the task if its number is 0.
func submitButton(label string, terms history.Terms, number int) chat.Button {
	return chat.Button{Label: label, Call: contestCall("submit", terms, number), Primary: true}
}

func (h *Handlers) submit(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	number, filled := numberIn(req, "task"), req.Arg(2) == filledForm
	if number == 0 && len(c.Tasks) == 1 {
		number = 1
	}
	switch {
	case !filled && !req.Has("answer") && !req.Has("file"):
		return h.answerForm(ctx, req, c, number)
	case !filled && req.Has("answer") && req.Has("file"):
		return chat.Reply{}, mistake.New("give either answer or file, not both")
	case number == 0:
		return chat.Reply{}, mistake.New("which task is that for? Give its number, from 1 to %d, as task", len(c.Tasks))
	}
	s, err := h.Boards.Answer(ctx, req, entries.Ref(c.Terms, number))
	if errors.Is(err, entries.ErrNeedsSource) {
		again := tryAgainButton("Answer", req, c.Terms, number)
		text := "An entry needs its source too. Press Answer to send both."
		return chat.Reply{Text: text, Buttons: [][]chat.Button{{again}}}, nil
	}
	if err != nil {
		return chat.Reply{}, err
	}
	return verdict(req, s), nil
}

// tryAgainButton opens the form again, with consent ticked if it was.
func tryAgainButton(label string, req *chat.Request, terms history.Terms, number int) chat.Button {
	button := submitButton(label, terms, number)
	if req.Bool("consent") {
		button.Call.Args = append(button.Call.Args, withConsent)
	}
	return button
}

// boardView describes a contest's boards, whose Check is a submission.
func (h *Handlers) boardView() boards.View {
	return boards.View{
		Goal: func(_ *chat.Request, s play.State) string {
			turn := s.Turn.(*entries.Turn)
			return fmt.Sprintf("%s, task %d. %s", contestTitle(turn.Contest.Terms), turn.Number, s.Task.Goal)
		},
		Buttons: func(_ *chat.Request, s play.State) []chat.Button {
			return []chat.Button{{Label: "Answer", Call: chat.Do("submit", s.Ref.Parts()...).Privately()}}
		},
		Verdict: func(ctx context.Context, req *chat.Request, s play.State) (chat.Reply, error) {
			reply, terms := verdict(req, s), s.Turn.(*entries.Turn).Contest.Terms
			if s.Result.Accepted {
				reply.Text += boards.Effort(s)
			}
			h.tellReplies(ctx, req, terms, &reply)
			reply.Text += "\n" + chat.Small(chat.Escape(contestName(terms)))
			return boards.WithPicture(s.Result.Verdict, reply), nil
		},
	}
}

func verdict(req *chat.Request, s play.State) chat.Reply {
	turn := s.Turn.(*entries.Turn)
	c, e, remark := turn.Contest, turn.Event, chat.Escape(english.Sentence(s.Result.Remark))
	again := [][]chat.Button{{tryAgainButton("Try again", req, c.Terms, turn.Number)}}
	switch {
	case s.Result.Repeated:
		sender := "You have"
		if e.Team != 0 {
			sender = "Your team has"
		}
		text := "Rejected again. " + sender + " already sent that answer, so it costs nothing. " + remark
		return chat.Reply{Text: text, Buttons: again}
	case turn.Unranked:
		return unrankedVerdict(c, e, remark)
	case s.Result.Accepted:
		return acceptance(c, e, req.Bool("consent"))
	}
	text := "Rejected. " + remark
	if c.Format.SolvesOnce {
		text += ui.Footnotes("if you solve this task, the try adds " + when.Spell(contest.Penalty) + " to your time")
	}
	if left := contest.MaxTries - c.Progress(e.By)[e.Task-1].Tries; left <= 10 {
		text += ui.Footnotes(fmt.Sprintf("tries left at this task: %d", left))
	}
	return chat.Reply{Text: text, Buttons: again}
}

// What may end a call to submit.
const (
	filledForm  = "filled"  // It comes from the form, which may have nothing in it.
	withConsent = "consent" // It opens the form with consent ticked.
)

func (h *Handlers) answerForm(
	ctx context.Context, req *chat.Request, c contest.Contest, number int,
) (chat.Reply, error) {
	call := contestCall("submit", c.Terms, number)
	call.Args = append(call.Args, filledForm)
	if number == 0 {
		if err := c.TakesAnswers(req.Time); err != nil && !c.Over(req.Time) {
			return chat.Reply{}, err
		}
		if len(c.Shown(req.Time)) == 0 {
			return chat.Reply{}, mistake.New("no task has opened yet; /contest task shows when they do")
		}
		fields := slices.Concat([]chat.Field{taskField(c, req.Time)}, boards.AnswerFields(), sourceFields(c, req))
		return chat.Reply{Form: &chat.Form{Title: "Submit an answer", Call: call, Fields: fields}}, nil
	}
	reply, err := h.Boards.Form(ctx, req, entries.Ref(c.Terms, number), call)
	if err != nil {
		return reply, err
	}
	reply.Form.Title = fmt.Sprintf("Task %d: %s", number, reply.Form.Title)
	reply.Form.Fields = append(reply.Form.Fields, sourceFields(c, req)...)
	return reply, nil
}

func taskField(c contest.Contest, now time.Time) chat.Field {
	return chat.Field{Name: "task", Label: "Task", Kind: chat.ChoiceField, Choices: taskChoices(c, now)}
}

func sourceFields(c contest.Contest, req *chat.Request) []chat.Field {
	if !c.Format.HasJury || c.Over(req.Time) {
		return nil
	}
	consent := chat.Field{Name: "consent", Label: "Everyone may see my source after the end", Kind: chat.CheckField}
	if req.Bool("consent") || req.Arg(2) == withConsent {
		consent.Value = "true"
	}
	return []chat.Field{
		{
			Name: "source", Label: "Your program", Kind: chat.FileField, Max: contest.MaxSourceBytes,
			Description: "Up to " + english.Bytes(contest.MaxSourceBytes) + ". The jury reads it, and I never run it",
		},
		consent,
	}
}

func sourceFile(name string, content history.Content) chat.File {
	return chat.File{Name: name + content.SourceType, Data: content.Source}
}

// unrankedVerdict replies to an answer that came after the end.
func unrankedVerdict(c contest.Contest, e history.Event, remark string) chat.Reply {
	text, buttons := "Not yet. ", []chat.Button{submitButton("Try again", c.Terms, e.Task)}
	if par, isGolf := c.Par(e.Task); e.Right && isGolf {
		text = fmt.Sprintf("Valid, with **%s**. %s ", english.Count(e.Score, par.Unit), par.Against(e.Score))
		buttons[0].Label = "Improve it"
	} else if e.Right {
		text, buttons = "Right! ", nil
	}
	return chat.Reply{
		Text:    text + remark + ui.Footnotes("this contest has ended, so the answer is unranked and not recorded"),
		Buttons: [][]chat.Button{append(buttons, solutionButton(c.Terms, e.Task))},
	}
}

func acceptance(c contest.Contest, e history.Event, consent bool) chat.Reply {
	cells := c.Progress(e.By)
	line, buttons := viewOf(c).accepted(e, cells[e.Task-1], consent)
	for i := range cells {
		if next := (e.Task+i)%len(cells) + 1; !cells[next-1].Solved && c.MaySee(e.At, next) == nil {
			buttons = append(buttons, taskButton(c.Terms, next))
			break
		}
	}
	return chat.Reply{Text: "Accepted! " + line, Buttons: [][]chat.Button{append(buttons, standingsButton(c.Terms))}}
}

func whyUnranked(c contest.Contest, player history.Player) string {
	switch wrote, inTeam := c.Wrote(c.Entrant(player)), c.TeamOf(player) != 0; {
	case wrote && inTeam:
		return "Your team has a host who wrote a task, and so plays unranked."
	case wrote:
		return "As a host who wrote a task, you play unranked."
	case inTeam:
		return "Your team has a juror, and so plays unranked."
	}
	return "As a juror, you play unranked."
}

// consentButton offers to give consent or, if it is given, to withdraw it.
func consentButton(terms history.Terms, seq int, consent bool) chat.Button {
	if consent {
		return chat.Button{Label: "Keep my source to the jury", Call: contestCall("submit-consent", terms, seq, 0)}
	}
	return chat.Button{Label: "Share my source at the end", Call: contestCall("submit-consent", terms, seq, 1)}
}

func (h *Handlers) changeConsent(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	seq, consent := req.IntArg(1), req.IntArg(2) == 1
	err := h.Jury.SetConsent(ctx, c.Terms, req.User.ID, seq, consent)
	reply := chat.Reply{
		Text:    "Only the jury sees the sources that you sent for this task.",
		Buttons: [][]chat.Button{{consentButton(c.Terms, seq, consent)}},
	}
	if consent {
		reply.Text = "Thank you. After the end this source is in the record, and in the results if it wins."
	}
	return reply, err
}
