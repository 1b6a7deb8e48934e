package contests

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/text"
	"github.com/gridbot/gridbot/internal/when"
)

// hostAdd is in the lane for solving, since the engine solves a puzzle's file as it arrives.
func (h *Handlers) hostAdd() chat.Command {
	return chat.Command{
		Name:        "add",
		Description: "Add a task to your latest draft: generated, from a puzzle's file, or written by you",
		Options: []chat.Option{
			{Name: "puzzle", Description: "For a generated task, or one from a file", Choices: puzzleChoices()},
			{
				Name: "kind", Description: "Of a generated task (default: the preset's)",
				Choices: chat.Choices(task.Kinds()...),
			},
			{
				Name: "level", Description: "Of a generated task (default: the draft's)",
				Choices: chat.Choices(task.Levels()...),
			},
			inputOption("Everyone's input: in the puzzle's format, or anything for a task of your own"),
			{
				Name: "title", Description: "Of a task of your own (leave the texts out for a form)",
				Max: contest.MaxProblemTitle,
			},
			{Name: "statement", Description: "The question, in markdown", Max: contest.MaxStatement},
			answerOption(),
			answersOption(),
			{Name: "exact", Description: "Letter case, punctuation and spacing count too", Type: chat.BoolOption},
			{Name: "picture", Description: "Shown with the statement, without its metadata", Type: chat.FileOption},
			{
				Name: "points", Description: "What it is worth (default: 1)",
				Type: chat.IntOption, Min: 1, Max: contest.MaxPoints,
			},
			{Name: "hint", Description: "Costs " + when.Spell(contest.HintCost) + " to open", Max: contest.MaxHint},
			{Name: "opens", Description: "A time after the start, such as 2d, or a date and time", Max: 60},
			{Name: "solution", Description: "A worked solution, shown after the end", Max: contest.MaxSolution},
			{Name: "source", Description: "Where it is from, shown after the end", Max: contest.MaxProblemSource},
		},
		Examples: []chat.Example{{"puzzle": "rotate", "kind": "inverse", "level": "medium", "points": "3"}},
		Lane:     chat.Solve,
		Ask:      askForTexts,
		Run:      h.add,
	}
}

func puzzleChoices() (choices []chat.Choice) {
	for _, p := range puzzle.All() {
		choices = append(choices, chat.Choice{Label: p.Name, Value: p.Name})
	}
	return choices
}

func inputOption(description string) chat.Option {
	return chat.Option{Name: "file", Description: description, Type: chat.FileOption, Max: contest.MaxInputBytes}
}

func answerOption() chat.Option {
	return chat.Option{
		Name: "answer", Description: "The accepted answers, such as: piano | keyboard", Max: contest.MaxTypedAnswers,
	}
}

func answersOption() chat.Option {
	return chat.Option{
		Name: "answers", Description: "Or a file that holds one answer, of any number of lines",
		Type: chat.FileOption, Max: task.MaxAnswerBytes,
	}
}

// askForTexts opens the form if a text is missing. The form would lose the command's files and
// whatever else it has no field for, so such a task is added first, and gets its texts from the preview's Edit.
func askForTexts(_ context.Context, req *chat.Request) *chat.Form {
	complete := req.Has("title") && req.Has("statement") && req.Has("answer")
	notInForm := []string{"puzzle", "kind", "level", "file", "picture", "answers", "opens", "solution", "source"}
	if complete || slices.ContainsFunc(notInForm, req.Has) {
		return nil
	}
	call := chat.Do("host-add", "", req.Text("exact")).Privately() // The form has no room for that option.
	return writtenForm(call, req.Text("answer"), history.Problem{
		Title: req.Text("title"), Statement: req.Text("statement"),
		Points: req.Int("points", 0), Hint: req.Text("hint"),
	})
}

// writtenForm asks for the texts of a problem, and starts from those that it has.
func writtenForm(call chat.Call, answers string, p history.Problem) *chat.Form {
	answer := chat.Field{
		Name: "answer", Label: "Accepted answers", Placeholder: "piano | keyboard", Value: answers, Multiline: true,
	}
	if utf8.RuneCountInString(answers) > contest.MaxTypedAnswers || answers == "" && p.HasAnswer() {
		answer.Value, answer.Optional, answer.Placeholder = "", true, "Leave this empty to keep the answer of your file"
	}
	return &chat.Form{Title: "Your own task", Call: call, Fields: append([]chat.Field{
		{Name: "title", Label: "Title", Value: p.Title},
		{Name: "statement", Label: "Statement", Value: p.Statement, Multiline: true},
		answer,
	}, pointsAndHintFields(p)...)}
}

func editForm(p history.Problem) *chat.Form {
	if p.Written() {
		return writtenForm(chat.Call{}, typedAnswers(p), p)
	}
	return &chat.Form{Fields: pointsAndHintFields(p)}
}

func pointsAndHintFields(p history.Problem) []chat.Field {
	points := chat.Field{Name: "points", Label: "Points", Placeholder: "1", Optional: true}
	if p.Points > 0 {
		points.Value = strconv.Itoa(p.Points)
	}
	label := "Hint, which costs " + when.Spell(contest.HintCost)
	return []chat.Field{points, {Name: "hint", Label: label, Value: p.Hint, Multiline: true, Optional: true}}
}

func openWrittenForm(_ context.Context, req *chat.Request) (chat.Reply, error) {
	return chat.Reply{Form: writtenForm(chat.Do("host-add", req.Arg(0)).Privately(), "", history.Problem{})}, nil
}

func openPuzzleForm(_ context.Context, req *chat.Request) (chat.Reply, error) {
	choice := func(name string, choices []chat.Choice) chat.Field {
		return chat.Field{
			Name: name, Kind: chat.ChoiceField, Label: english.Capital(name), Choices: choices,
			Optional: name != "puzzle",
		}
	}
	return chat.Reply{Form: &chat.Form{
		Title: "Add a puzzle", Call: chat.Do("host-add", req.Arg(0)).Privately(),
		Fields: []chat.Field{
			choice("puzzle", puzzleChoices()),
			choice("kind", chat.Choices(task.Kinds()...)),
			choice("level", chat.Choices(task.Levels()...)),
			{
				Name: "file", Kind: chat.FileField, Label: "Or your own input", Max: contest.MaxInputBytes,
				Optional: true,
			},
			pointsAndHintFields(history.Problem{})[0], // A form has five fields.
		},
	}}, nil
}

// add adds a task to the draft of a preview's form, or else to the host's latest.
func (h *Handlers) add(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	reply, err := h.editing(func(ctx context.Context, req *chat.Request, p *preview) error {
		problem, err := h.newProblem(ctx, req, p)
		if err != nil {
			return err
		}
		p.Problems = append(p.Problems, problem)
		p.picked = len(p.Problems)
		if err := readTexts(req, p.problem()); err != nil {
			return err
		}
		return readOpeningAndSolution(req, p.settings, p.problem())
	})(ctx, req)
	reply.Update = req.Arg(0) != ""
	return reply, err
}

// newProblem begins whichever of the three sorts of task a request asks for.
func (h *Handlers) newProblem(ctx context.Context, req *chat.Request, draft *preview) (p history.Problem, err error) {
	ofWritten := []string{"title", "statement", "answer", "answers", "exact", "picture", "solution", "source"}
	generated := req.Has("kind") || req.Has("level")
	switch {
	case !req.Has("puzzle") && generated:
		return p, mistake.New("kind and level go with a puzzle; name one")
	case !req.Has("puzzle"):
		p.Input, p.Match = history.File(req.Files["file"]), history.Fairly
		if req.Bool("exact") || req.Arg(1) == "true" {
			p.Match = history.Exactly
		}
		if req.Has("picture") {
			p.Picture, err = h.Picture(ctx, req)
		}
		return p, err
	case slices.ContainsFunc(ofWritten, req.Has):
		return p, mistake.New("a puzzle brings its own texts, picture and judge; leave puzzle out to write your own")
	case req.Has("file") && generated:
		return p, mistake.New("give either kind and level or a file, not both")
	case req.Has("file"):
		return draft.readFile(ctx, req, req.Text("puzzle"))
	}
	return contest.GeneratedProblem(draft.Terms, req.Text("puzzle"), req.Text("kind"), req.Text("level"))
}

// readFile returns a puzzle's task on the file of a request, and notes how that was read.
func (p *preview) readFile(ctx context.Context, req *chat.Request, name string) (history.Problem, error) {
	problem, notes, err := contest.GivenProblem(ctx, name, history.File(req.Files["file"]))
	for _, note := range notes {
		p.notes = append(p.notes, chat.Escape(english.Sentence("your file: "+note)))
	}
	return problem, err
}

// readTexts gives a problem the texts and points of a request. Answers that it does not change stay as they are,
// even if a form has trimmed them.
func readTexts(req *chat.Request, p *history.Problem) (err error) {
	p.Title = english.OneLine(req.Text("title"))
	p.Statement, p.Hint = strings.TrimSpace(req.Text("statement")), strings.TrimSpace(req.Text("hint"))
	p.Points, err = strconv.Atoi(cmp.Or(strings.TrimSpace(req.Text("points")), "0"))
	switch {
	case err != nil || req.Has("points") && p.Points < 1:
		return mistake.New("points are a whole number from 1 to %s", english.Number(contest.MaxPoints))
	case req.Has("answers"):
		var answers []string
		if answers, err = answerInFile(req); err == nil {
			*p, err = contest.WithAnswers(*p, answers)
		}
	case req.Has("answer") && strings.TrimSpace(req.Text("answer")) != strings.TrimSpace(typedAnswers(*p)):
		*p, err = contest.WithTypedAnswers(*p, req.Text("answer"))
	}
	return err
}

// typedAnswers is what the host would type for a problem's answers.
func typedAnswers(p history.Problem) string { return strings.Join(contest.Answers(p), " | ") }

// answerInFile reads the file of the option answers, which is one answer whatever it holds.
func answerInFile(req *chat.Request) ([]string, error) {
	if req.Has("answer") {
		return nil, mistake.New("give either answer or answers, not both")
	}
	file := req.Files["answers"]
	answer, err := text.ReadAll(bytes.NewReader(file.Data))
	if strings.Contains(answer, "\uFFFD") { // Nobody could type such an answer.
		err = mistake.From(text.ErrNotUTF8)
	}
	return []string{answer}, mistake.In("in "+file.Name, err)
}

// Accepts tells a host what a written problem accepts, in the room that a message has for it.
func Accepts(subject string, p history.Problem) string {
	answers := contest.Answers(p)
	var shown []string
	room := 600
	for i, answer := range answers {
		first, _, several := strings.Cut(strings.TrimSpace(answer), "\n")
		item := chat.Code(english.Shorten(first, 60))
		if several {
			item += " (the first of " + english.Count(strings.Count(strings.TrimSpace(answer), "\n")+1, "line") + ")"
		}
		if room -= utf8.RuneCountInString(item) + 2; room < 0 {
			shown = append(shown, english.Count(len(answers)-i, "more answer"))
			break
		}
		shown = append(shown, item)
	}
	list := cmp.Or(english.List(shown, "or"), "the long answer in your file")
	if p.Match == history.Exactly {
		return subject + " accepts exactly " + list + "."
	}
	return subject + " accepts " + list + ", whatever the case, accents or punctuation."
}

// Picture cleans the picture in a request.
func (h *Handlers) Picture(ctx context.Context, req *chat.Request) (picture history.File, err error) {
	err = h.Pictures.Do(ctx, req.GuildID, func() (err error) {
		picture, err = contest.PictureOf(req.Files["picture"].Data)
		return err
	})
	return picture, err
}
