// Package boards shows what package play decides: a task's board with its buttons, the form for an answer,
// and a solution.
package boards

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// A View words one mode of play.
type View struct {
	// Status, if set, always ends the board's text, where a phone still shows it above a tall board.
	Status func(*chat.Request, play.State) string
	// Goal, if set, replaces the task's goal above the board.
	Goal func(*chat.Request, play.State) string
	// Buttons, if set, adds to the row of Undo and Check.
	Buttons func(*chat.Request, play.State) []chat.Button
	// More, if set, returns a row of buttons for under the rule. A board with a row to spare has the first few.
	More func(play.State) []chat.Button
	// Stake says what giving up costs. A mode needs it if it has boards that respond, as Mastermind's does.
	Stake func(play.State) string
	// Verdict words the state's Result, or else that its board is closed. If the task is not done, the board stays
	// and shows only the reply's text. Without a Verdict, a board has no Check.
	Verdict func(context.Context, *chat.Request, play.State) (chat.Reply, error)
}

// Boards plays any task on one message, which changes with each tap.
type Boards struct {
	*play.Service
	views map[string]View
}

// New returns boards that have no views yet.
func New(service *play.Service) *Boards { return &Boards{service, map[string]View{}} }

// Add declares the view of a mode. It is called only while the commands are declared.
func (b *Boards) Add(mode string, view View) { b.views[mode] = view }

// Actor returns the member who makes a request.
func Actor(req *chat.Request) play.Actor {
	return play.Actor{
		User: req.User, Server: req.GuildID, Channel: req.ChannelID, Interaction: req.ID, At: req.Time,
		Readers: req.Readers,
	}
}

// Actions answer the buttons of every board.
func (b *Boards) Actions() []chat.Action {
	control := func(name string, do func(context.Context, play.Actor, string) (play.State, error)) chat.Action {
		return chat.Action{Name: name, Lane: chat.Play, Run: b.Updating(
			func(ctx context.Context, req *chat.Request) (play.State, error) {
				return do(ctx, Actor(req), req.Arg(0))
			})}
	}
	tap := func(ctx context.Context, req *chat.Request) (play.State, error) {
		return b.Tap(ctx, Actor(req), req.Arg(0), req.Arg(1))
	}
	open := func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		return b.Start(ctx, req, calledRef(req))
	}
	return []chat.Action{
		{Name: "board-open", Lane: chat.Play, NewMessage: true, Run: open},
		{Name: "board-rule", Lane: chat.Play, NewMessage: true, Run: b.showRule},
		{Name: "board-input", Lane: chat.Play, NewMessage: true, Run: b.sendInput},
		{Name: "board-give-up", Lane: chat.Play, Run: ui.InPlace(b.askToGiveUp)},
		{Name: "board-key", Lane: chat.Play, Run: b.Updating(tap)},
		control("board-undo", b.Undo), control("board-reset", b.Reset),
		control("board-hint", b.Hint), control("board-check", b.Check),
		control("board-resume", b.Resume), control("board-resign", b.GiveUp),
	}
}

// OpenButton opens a private board for a task.
func OpenButton(ref play.Ref) chat.Button {
	return chat.Button{Label: "Play", Call: refCall("board-open", ref), Primary: true}
}

// RuleButton shows a task's whole statement.
func RuleButton(ref play.Ref) chat.Button {
	return chat.Button{Label: "Rule", Call: refCall("board-rule", ref)}
}

// InputButton sends a task's [InputFile], with the statement that says how to answer it.
func InputButton(ref play.Ref) chat.Button {
	return chat.Button{Label: "Input", Call: refCall("board-input", ref)}
}

// InputFile is a task as a program reads it.
func InputFile(asked task.Task) chat.File {
	return chat.File{Name: "input.txt", Data: []byte(asked.Input)}
}

// ResumeButton turns its message back into a state's board.
func ResumeButton(label string, req *chat.Request, s play.State) chat.Button {
	return chat.Button{Label: label, Call: boardCall("board-resume", req, s), Primary: true}
}

func boardCall(action string, req *chat.Request, s play.State) chat.Call {
	return chat.Do(action, s.Board).OnlyFor(req.User.ID)
}

func refCall(action string, ref play.Ref) chat.Call {
	return chat.Do(action, append([]string{ref.Mode}, ref.Parts()...)...).Privately()
}

func calledRef(req *chat.Request) play.Ref {
	return play.NewRef(req.Arg(0), req.Args[min(1, len(req.Args)):]...)
}

// Question returns the text and the first buttons of a task. One with a board is asked in short, and played first.
func Question(s play.State, answer chat.Button) (string, []chat.Button) {
	if s.Task.Board == nil {
		return s.Task.Statement, []chat.Button{answer}
	}
	answer.Primary = false
	return s.Task.Goal, []chat.Button{OpenButton(s.Ref), answer, RuleButton(s.Ref)}
}

// Start shows the member's board for a task.
func (b *Boards) Start(ctx context.Context, req *chat.Request, ref play.Ref) (chat.Reply, error) {
	s, err := b.OpenBoard(ctx, Actor(req), ref)
	if err != nil {
		return chat.Reply{}, err
	}
	return b.Show(ctx, req, s)
}

// showRule offers the board again, since the rule pushes it off the screen.
func (b *Boards) showRule(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	s, err := b.Open(ctx, Actor(req), calledRef(req))
	return chat.Reply{
		Card:    &chat.Card{Title: s.Task.Title, Text: s.Task.Statement},
		Buttons: [][]chat.Button{{OpenButton(s.Ref)}, b.views[s.Ref.Mode].more(s)},
	}, err
}

func (b *Boards) sendInput(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	s, err := b.Open(ctx, Actor(req), calledRef(req))
	return chat.Reply{
		Card: &chat.Card{Title: s.Task.Title, Text: s.Task.Statement}, Files: []chat.File{InputFile(s.Task)},
	}, err
}

// AskToGiveUp says what is at stake. Going back comes first, where a second tap on Give up would land.
func AskToGiveUp(stake string, back, confirm chat.Call) chat.Reply {
	return chat.Reply{Text: "**Give up?** " + stake, Buttons: [][]chat.Button{{
		{Label: "Keep playing", Call: back, Primary: true}, {Label: "Yes, give up", Call: confirm, Danger: true},
	}}}
}

func (b *Boards) askToGiveUp(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	s, err := b.Resume(ctx, Actor(req), req.Arg(0))
	if err != nil {
		return chat.Reply{}, err
	}
	if !s.Game.Responds() || s.Game.IsOver() {
		return b.Show(ctx, req, s)
	}
	stake := b.views[s.Ref.Mode].Stake(s)
	return AskToGiveUp(stake, boardCall("board-resume", req, s), boardCall("board-resign", req, s)), nil
}

// Updating returns the handler of a button that acts on a board, and then shows it in place.
func (b *Boards) Updating(act func(context.Context, *chat.Request) (play.State, error)) chat.Handler {
	return ui.InPlace(func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		s, err := act(ctx, req)
		if err != nil {
			return chat.Reply{}, err
		}
		return b.Show(ctx, req, s)
	})
}

// Show draws a board, or words how it has ended.
func (b *Boards) Show(ctx context.Context, req *chat.Request, s play.State) (chat.Reply, error) {
	view := b.views[s.Ref.Mode]
	if view.Verdict == nil || s.Result == nil && !s.Closed {
		return view.draw(req, s, chat.Escape(s.Note)), nil
	}
	if s.Result != nil {
		req.Memory.Keep(answerKey(s.Task), s.Game.Answer())
	}
	verdict, err := view.Verdict(ctx, req, s)
	if err != nil || s.Closed || s.Result.Done {
		return verdict, err
	}
	if s.Assisted && s.Game.LookAgain() != "" {
		// A contradiction says more than a list, which on a board of toggles would be the whole solution.
		verdict.Text += " " + chat.Escape(cmp.Or(s.Game.View(true).Note, s.Game.LookAgain()))
	}
	return view.draw(req, s, verdict.Text), nil
}

// Effort says, on a new line, what a solve took. It is empty if that is not known, as for most typed answers.
func Effort(s play.State) string {
	switch took := english.Stopwatch(s.Took); {
	case s.Taps > 0:
		return fmt.Sprintf("\nThat took **%s** and **%s**.", took, english.Count(s.Taps, "tap"))
	case s.Took > 0:
		return fmt.Sprintf("\nThat took **%s**.", took)
	}
	return ""
}

// draw sets a note above the buttons, so that a long one moves none of them at the foot of a chat. It goes in a card
// under any picture, since a phone may have no room for the text above that.
func (v View) draw(req *chat.Request, s play.State, note string) chat.Reply {
	shown, goal := s.Game.View(s.Assisted), s.Task.Goal
	if v.Goal != nil {
		goal = v.Goal(req, s)
	}
	reply := chat.Reply{Picture: picture(s, shown)}
	if note != "" && reply.Picture != nil {
		reply.Card, note = &chat.Card{Text: note}, goal
	}
	reply.Text = strings.TrimSpace(cmp.Or(note, chat.Escape(shown.Note), goal) + "\n" + shown.Text)
	for _, row := range s.Game.Keys() {
		var buttons []chat.Button
		for _, key := range row {
			call := chat.Do("board-key", s.Board, key.Move).OnlyFor(req.User.ID)
			buttons = append(buttons, chat.Button{
				Label: key.Label, Call: call, Primary: key.Chosen, Disabled: key.Disabled,
			})
		}
		reply.Buttons = append(reply.Buttons, buttons)
	}
	if controls := v.controls(req, s); len(controls) > 0 {
		reply.Buttons = append(reply.Buttons, controls)
	}
	if more := v.more(s); len(more) > 0 && len(reply.Buttons) < chat.MaxRows {
		const fitOneLine = 3 // A second line would push the top of the picture off a phone's screen.
		reply.Buttons = append(reply.Buttons, more[:min(fitOneLine, len(more))])
	}
	if s.Game.Responds() {
		giveUp := chat.Button{Label: "Give up", Call: boardCall("board-give-up", req, s)}
		reply.Buttons = append(reply.Buttons, []chat.Button{giveUp})
	}
	if v.Status != nil {
		reply.Text += "\n" + v.Status(req, s)
	}
	return reply
}

func (v View) more(s play.State) []chat.Button {
	if v.More == nil {
		return nil
	}
	return v.More(s)
}

// picture names a board's picture after all that it depends on, so a message that has that name has that picture.
func picture(s play.State, shown task.View) *chat.Picture {
	if shown.Picture == nil {
		return nil
	}
	name := fmt.Sprintf("board-%.8x.png", sha256.Sum256(fmt.Appendln(nil, s.Board, s.Assisted, shown.Shows)))
	return &chat.Picture{Name: name, Draw: func() chat.File { return ui.PictureFile(name, shown.Picture()) }}
}

// controls is the row under the keys. None is ever disabled, since a quick tap may come before the redraw that would
// enable it.
func (v View) controls(req *chat.Request, s play.State) (row []chat.Button) {
	add := func(wanted bool, label, action string) {
		if wanted {
			row = append(row, chat.Button{
				Label: label, Call: boardCall(action, req, s),
				Primary: action == "board-check" && s.Game.Answer() != "",
			})
		}
	}
	responds := s.Game.Responds()
	add(!responds, "Undo", "board-undo")
	add(!responds && v.Verdict != nil, "Check", "board-check")
	add(s.Assisted && s.Game.HasHints(), "Hint", "board-hint")
	if v.Buttons != nil {
		row = append(row, v.Buttons(req, s)...)
	}
	if s.Ref.Secret == "" {
		row = append(row, RuleButton(s.Ref))
	}
	add(!responds && len(row) < task.KeysPerRow, "Reset", "board-reset")
	return row
}
