package commands

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/referee"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/task"
	"github.com/gridbot/gridbot/internal/text"
	"github.com/gridbot/gridbot/internal/when"
	"github.com/gridbot/gridbot/internal/words"
)

// longestKeptAnswer is what a form's field can hold.
const longestKeptAnswer = 4000

type contestAnswerKey struct {
	player contest.Player
	task   int
}

func (cs *contests) submitCommand() chat.Command {
	return chat.Command{
		Name:        "submit",
		Description: "Answer a task of a contest",
		ServerOnly:  true,
		Private:     true,
		Options: []chat.Option{
			contestTaskOption("Which task"),
			{Name: "answer", Description: "Your answer (leave it out for a form with more room)"},
			{Name: "file", Description: "Your answer, as a text file", Type: chat.FileOption, Max: task.MaxAnswerBytes},
			{Name: "source", Type: chat.FileOption, Max: contest.MaxSourceBytes,
				Description: fmt.Sprintf("For a wundernut: your program, up to %d KiB, which you agree to show to the jury", contest.MaxSourceBytes>>10)},
			{Name: "consent", Description: "Everyone may see your source after the end (default: only the jury)", Type: chat.BoolOption},
			cs.contestOption(),
		},
		Run: cs.on(toPlay, cs.submit),
		Actions: []chat.Action{
			{Name: "submit", NewMessage: true, Run: cs.on(toPlay, cs.submit)},
			{Name: "submit-consent", NewMessage: true, Run: cs.on(toPlay, cs.changeConsent)},
		},
	}
}

// submitButton opens the form, which asks for the task if its number is 0.
func submitButton(label string, terms contest.Terms, number int) chat.Button {
	return chat.Button{Label: label, Call: contestCall("submit", terms, number), Primary: true}
}

func submitWithSource(number int) string {
	return fmt.Sprintf("An entry needs its source, which a form cannot carry. Use `/submit task:%d` with `answer` or `file`, and `source`.", max(1, number))
}

func (cs *contests) submit(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	number, player := submittedTask(req, c), c.Player(req.User.ID)
	switch answered := req.Has("answer") || req.Has("file"); {
	case c.Preset != contest.Wundernut && req.Has("source"):
		return chat.Reply{}, mistake.New("a %s contest takes no source; send your answer as answer or file", c.Preset)
	case c.Preset == contest.Wundernut && c.Phase(req.Time) == contest.Running && (!answered || !req.Has("source")):
		return chat.Reply{Text: submitWithSource(number)}, nil
	case !answered:
		return cs.answerForm(req, c, number)
	case number == 0:
		return chat.Reply{}, mistake.New("which task is that for? Give its number, from 1 to %d, as task", len(c.Puzzles))
	}
	if err := c.MaySee(req.Time, number); err != nil {
		return chat.Reply{}, err
	}
	if answer := req.Text("answer"); len(answer) <= longestKeptAnswer {
		cs.lastAnswers.Put(contestAnswerKey{player, number}, answer, len(answer))
	}

	content, err := submittedContent(req)
	var e contest.Event
	var verdict task.Verdict
	if err == nil {
		e, verdict, err = c.Judge(player, req.Time, number, content.Text)
	}
	if err != nil {
		if refusal := c.MayAnswer(player, req.Time, number); refusal != nil {
			return chat.Reply{}, refusal
		}
		return unreadAnswer(err, submitButton("Try again", c.Terms, number))
	}
	if !verdict.Accepted {
		content = contest.Content{Text: content.Text} // no juror will read this source
	}

	if _, err := cs.seatJuror(ctx, req, c); err != nil {
		return chat.Reply{}, err
	}
	c, e, err = cs.referee.Record(ctx, c.Terms, referee.Act{
		Interaction: req.ID,
		Members:     []contest.Member{c.Member(req.User.ID, req.User.Name)},
		Content:     content,
		Event:       func(contest.Contest) contest.Event { return e },
	})
	if err != nil {
		return chat.Reply{}, err
	}
	if e.Right {
		return acceptance(c, e, content.Consent), nil
	}
	return rejection(c, e, verdict), nil
}

var typedTaskNumber = regexp.MustCompile(`(?i)^\s*(?:task\s*)?#?(\d)\.?\s*$`)

// submittedTask returns 0 if the request does not say.
func submittedTask(req *chat.Request, c contest.Contest) int {
	if match := typedTaskNumber.FindStringSubmatch(req.Text("task")); match != nil {
		number, _ := strconv.Atoi(match[1])
		return number
	}
	if len(c.Puzzles) == 1 {
		return 1
	}
	return req.IntArg(1)
}

func (cs *contests) answerForm(req *chat.Request, c contest.Contest, number int) (chat.Reply, error) {
	answer := chat.Field{Name: "answer", Label: "Your answer", Multiline: true}
	form := &chat.Form{Title: "Submit an answer", Call: contestCall("submit", c.Terms, number)}
	if number == 0 {
		form.Fields = []chat.Field{{Name: "task", Label: "Task", Placeholder: fmt.Sprintf("1 to %d", len(c.Puzzles))}, answer}
		return chat.Reply{Form: form}, c.TakesAnswers(req.Time)
	}
	player := c.Player(req.User.ID)
	if err := c.MayAnswer(player, req.Time, number); err != nil {
		return chat.Reply{}, err
	}
	instance, err := c.Task(number, player)
	answer.Placeholder = instance.Hint
	answer.Value, _ = cs.lastAnswers.Get(contestAnswerKey{player, number})
	form.Title, form.Fields = words.Shorten(fmt.Sprintf("Task %d: %s", number, instance.Title), 45), []chat.Field{answer}
	return chat.Reply{Form: form}, err
}

var sourceEnding = regexp.MustCompile(`^\.[a-z0-9+]{1,8}$`)

// submittedContent makes the answer valid UTF-8, so that the record holds exactly what was judged.
func submittedContent(req *chat.Request) (content contest.Content, err error) {
	answer := []byte(req.Text("answer"))
	if req.Has("file") {
		err = readUpload(req, func(file io.Reader) (err error) {
			if file, err = text.Decode(file); err == nil {
				answer, err = io.ReadAll(file)
			}
			return err
		}, "answer")
	}
	if err != nil {
		return content, err
	}
	var clean strings.Builder
	for line := range strings.Lines(string(answer)) {
		if !utf8.ValidString(line) {
			line = text.Clean(strings.TrimSuffix(line, "\n")) + "\n"
		}
		clean.WriteString(line)
	}
	if content.Text = clean.String(); strings.TrimSpace(content.Text) == "" {
		return content, mistake.New("the answer is empty")
	}

	if source, ok := req.Files["source"]; ok {
		if len(bytes.TrimSpace(source.Data)) == 0 {
			return content, mistake.New("the source file is empty")
		}
		content.Source, content.Consent = source.Data, req.Bool("consent")
		content.SourceType = cmp.Or(sourceEnding.FindString(strings.ToLower(path.Ext(source.Name))), ".txt")
	}
	return content, nil
}

func sourceFile(name string, content contest.Content) chat.File {
	return chat.File{Name: name + content.SourceType, Data: content.Source}
}

func acceptance(c contest.Contest, e contest.Event, consent bool) chat.Reply {
	cells := c.Progress(e.By)
	cell := cells[e.Task-1]
	var line string
	var buttons []chat.Button
	switch c.Preset {
	case contest.Golf:
		line = fmt.Sprintf("Your entry to task %d scores **%s**", e.Task, words.Count(e.Score, c.Scale(e.Task).Unit))
		if cell.Seq == e.Seq {
			line += ", your best so far."
		} else {
			line += fmt.Sprintf(". Your earlier %s still counts.", words.Number(cell.Score))
		}
		buttons = append(buttons, submitButton("Improve it", c.Terms, e.Task))
	case contest.Wundernut:
		line = fmt.Sprintf("Your entry to task %d goes to the jury without your name. A later right one replaces it.", e.Task)
		if c.Juror(e.By) {
			line = fmt.Sprintf("Task %d is right. As a juror, you play unranked.", e.Task)
		}
		buttons = append(buttons, consentButton(c.Terms, e.Seq, consent))
	default:
		line = fmt.Sprintf("You solved task %d at **%s**", e.Task, stopwatch(cell.After))
		if cell.Wrong > 0 {
			line += fmt.Sprintf(", plus %d minutes of penalty", cell.Wrong*int(contest.Penalty.Minutes()))
		}
		if line += "."; c.FrozenAt(e.At) {
			line += " The standings are frozen, so nobody else knows yet."
		}
	}
	for i := range cells {
		if next := (e.Task+i)%len(cells) + 1; !cells[next-1].Solved && !c.Void(next) {
			buttons = append(buttons, contestTaskButton(c.Terms, next))
			break
		}
	}
	return chat.Reply{Text: "Accepted! " + line, Buttons: [][]chat.Button{append(buttons, contestBoardButton(c.Terms))}}
}

func rejection(c contest.Contest, e contest.Event, verdict task.Verdict) chat.Reply {
	reply := chat.Reply{Text: "Rejected. " + chat.Escape(words.Sentence(verdict.Remark))}
	if c.Preset.Race() {
		reply.Text += footnotes("if you solve this task, the try adds " + when.Spell(contest.Penalty) + " to your time")
	}
	if left := contest.MaxTries - c.Progress(e.By)[e.Task-1].Tries; left <= 10 {
		reply.Text += footnotes(fmt.Sprintf("tries left at this task: %d", left))
	}
	if c.Preset != contest.Wundernut {
		reply.Buttons = [][]chat.Button{{submitButton("Try again", c.Terms, e.Task)}}
	}
	return reply
}

// consentButton offers the opposite of what holds.
func consentButton(terms contest.Terms, seq int, consent bool) chat.Button {
	if consent {
		return chat.Button{Label: "Keep my source to the jury", Call: contestCall("submit-consent", terms, seq, 0)}
	}
	return chat.Button{Label: "Share my source at the end", Call: contestCall("submit-consent", terms, seq, 1)}
}

func (cs *contests) changeConsent(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	seq, consent := req.IntArg(1), req.IntArg(2) == 1
	err := cs.Store.Update(ctx, func(tx *store.Tx) error { return tx.SetConsent(c.Terms, seq, c.Player(req.User.ID), consent) })
	if errors.Is(err, store.ErrNotFound) {
		return chat.Reply{}, mistake.New("I no longer hold that entry of yours")
	}
	reply := chat.Reply{Text: "Only the jury sees this source.", Buttons: [][]chat.Button{{consentButton(c.Terms, seq, consent)}}}
	if consent {
		reply.Text = "Thank you. After the end this source is in the record, and in the results if it wins."
	}
	return reply, err
}
