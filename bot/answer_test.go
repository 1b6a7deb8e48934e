package bot_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gridbot/gridbot/bot"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/mistake"
)

// try declares the command "/try" around a handler.
func try(lane chat.Lane, run chat.Handler, actions ...chat.Action) chat.Command {
	return chat.Command{Name: "try", Description: "Try", Lane: lane, Run: run, Actions: actions, Options: []chat.Option{
		{Name: "text", Description: "Text"},
		{Name: "file", Description: "File", Type: chat.FileOption, Max: 1 << 20},
		chat.PrivateOption(),
	}}
}

func say(reply chat.Reply) chat.Handler {
	return func(context.Context, *chat.Request) (chat.Reply, error) { return reply, nil }
}

// echo answers with the request's text and file.
func echo(_ context.Context, req *chat.Request) (chat.Reply, error) {
	reply := chat.Reply{Text: "echo " + req.Text("text")}
	if upload, ok := req.Files["file"]; ok {
		reply.Files = []chat.File{{Name: upload.Name, Data: upload.Data}}
	}
	return reply, nil
}

// gated holds a handler back until the gate is closed.
func gated(gate <-chan struct{}, run chat.Handler) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		select {
		case <-gate:
			return run(ctx, req)
		case <-ctx.Done():
			return chat.Reply{}, ctx.Err()
		}
	}
}

func start(t *testing.T, faulty bool, commands ...chat.Command) *bottest.Rig {
	t.Parallel()
	return bottest.Start(t, bottest.Options{Faulty: faulty, Run: bot.Running(chat.App{Commands: commands})})
}

func oneFile(name string) []chat.File {
	return []chat.File{{Name: name, Data: []byte(name), Alt: name}}
}

func oneButton(label, action string) [][]chat.Button {
	return [][]chat.Button{{{Label: label, Call: chat.Do(action)}}}
}

// isOneFile reports whether an answer is one message with one file.
func isOneFile(a standin.Answer) bool { return len(a.Messages) == 1 && len(a.Attachments) == 1 }

func acknowledged(a standin.Answer) bool { return a.Acknowledged }

func TestAnswersEverywhereAndPingsNobody(t *testing.T) {
	r := start(t, false, try(chat.Solve, echo))
	for _, seat := range []standin.Seat{r.Member, r.Member.User.DM(), r.Member.User.GroupDM()} {
		for _, private := range []bool{false, true} {
			text := standin.Opt("text", "@everyone <@"+seat.User.ID+">")
			answer := r.Wait(seat.Run("try", text, standin.Opt("private", private)))
			r.Says(answer, "echo @everyone")
			if answer.Private() != private {
				t.Errorf("asked for private %v, got %v", private, answer.Private())
			}
		}
	}
}

func TestPingsOnlyTheNamedMembersAlsoWhenSlow(t *testing.T) {
	gate := make(chan struct{})
	r := start(t, false, try(chat.Solve, gated(gate, func(_ context.Context, req *chat.Request) (chat.Reply, error) {
		return chat.Reply{Text: "@everyone " + chat.Mention("1"), Ping: []string{req.User.ID}}, nil
	})))
	slow := r.Member.Run("try")
	r.WaitFor(slow, acknowledged)
	close(gate)
	r.WaitFor(slow, func(a standin.Answer) bool { return len(a.Messages) == 1 && len(a.Mentions) == 1 })
	r.Wait(r.Moderator.Run("try"))
	want := []standin.Ping{
		{Mention: chat.Mention(r.Member.User.ID), Listed: true}, {Mention: chat.Mention(r.Moderator.User.ID), Listed: true},
	}
	r.Until("both are pinged once", func() bool { return slices.Equal(r.Discord.Pings(), want) })
}

func TestSlowAnswerShowsProgressThenReplacesIt(t *testing.T) {
	gate := make(chan struct{})
	r := start(t, false, try(chat.Search, func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		req.Progress(chat.Reply{Text: "so far", Files: oneFile("a.txt"), Buttons: oneButton("Stop", "stop")})
		return gated(gate, say(chat.Reply{Text: "done", Files: oneFile("B")}))(ctx, req)
	}))
	asked := r.Member.Run("try")
	r.Says(r.Wait(asked), "so far")
	close(gate)
	answer := r.WaitFor(asked, func(a standin.Answer) bool { return a.Text() == "done" })
	if !isOneFile(answer) || answer.Attachments[0].Description != "B" || len(answer.Buttons()) != 0 {
		t.Errorf("the progress lingers: %+v", answer)
	}
}

func TestLateMistakeIsPrivateAndThePlaceholderGoes(t *testing.T) {
	gate := make(chan struct{})
	r := start(t, false, try(chat.Solve, gated(gate, func(context.Context, *chat.Request) (chat.Reply, error) {
		return chat.Reply{}, mistake.New("found **stars**")
	})))
	asked := r.Member.Run("try")
	answer := r.WaitFor(asked, acknowledged)
	if !answer.Thinking() || answer.Private() {
		t.Fatalf("want a public placeholder, got %+v", answer)
	}
	close(gate)
	r.Refuses(asked, `Found \*\*stars\*\*.`)
	r.Until("others see nothing", func() bool { return len(r.Moderator.Messages()) == 0 })
	if strings.Contains(r.Log.String(), "stars") {
		t.Error("the member's text was logged")
	}
}

func TestPanicOrErrorCostsOneReply(t *testing.T) {
	r := start(t, true, try(chat.Solve, func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		switch req.Text("text") {
		case "panic":
			panic("a member's secret")
		case "error":
			return chat.Reply{}, errors.New("an internal detail")
		case "empty":
			return chat.Reply{}, nil
		}
		return echo(ctx, req)
	}))
	for _, text := range []string{"panic", "panic", "panic", "panic", "panic", "error", "empty"} {
		r.Refuses(r.Member.Run("try", standin.Opt("text", text)), "Sorry, something went wrong")
	}
	r.Says(r.Wait(r.Member.Run("try")), "echo")
	r.Stop()
	if !strings.Contains(r.Log.String(), "answer_test.go") || strings.Contains(r.Log.String(), "secret") {
		t.Errorf("want the panic's stack, but not its value:\n%s", r.Log)
	}
}

func TestButtons(t *testing.T) {
	gate := make(chan struct{})
	buttons := func(req *chat.Request) [][]chat.Button {
		return [][]chat.Button{{
			{Label: "Mine", Call: chat.Do("change", "a:b").OnlyFor(req.User.ID)},
			{Label: "Slow", Call: chat.Do("slow")},
			{Label: "New", Call: chat.Do("new").Privately()},
			{Label: "Quit", Call: chat.Do("quit")},
			{Label: "Retired", Call: chat.Do("retired")},
		}}
	}
	change := func(_ context.Context, req *chat.Request) (chat.Reply, error) {
		text := "changed " + req.Arg(0)
		return chat.Reply{Text: text, Update: true, Buttons: buttons(req), Files: oneFile("a.txt")}, nil
	}
	r := start(t, false, try(chat.Quick, change,
		chat.Action{Name: "change", Run: change},
		chat.Action{Name: "slow", Lane: chat.Solve, Run: gated(gate, change)},
		chat.Action{Name: "new", Lane: chat.Solve, NewMessage: true, Run: gated(gate, echo)},
		chat.Action{Name: "quit", Run: say(chat.Reply{Update: true, ButtonsOnly: true})}))
	first := r.Wait(r.Member.Run("try")).Message

	r.Refuses(r.Moderator.Press(first, "Mine"), "Only the member who asked")
	r.Refuses(r.Member.Press(first, "Retired"), "no longer know")
	slow, fresh := r.Member.Press(first, "Slow"), r.Member.Press(first, "New")
	r.WaitFor(slow, acknowledged)
	if !r.WaitFor(fresh, acknowledged).Thinking() {
		t.Error("a slow new message shows no placeholder")
	}
	close(gate)
	if !r.Wait(slow).Updated || !r.Wait(fresh).Private() {
		t.Error("want one update and one private message")
	}
	r.Says(r.Wait(r.Member.Press(first, "Mine")), "changed a:b")
	quit := r.Wait(r.Member.Press(first, "Quit"))
	if len(quit.Buttons()) != 0 || len(quit.Attachments) != 1 || quit.Text() != "changed a:b" {
		t.Errorf("want the same message without buttons, got %+v", quit.Message)
	}
}

func TestFormKeepsThePrivacyOfItsCommand(t *testing.T) {
	command := try(chat.Solve, nil, chat.Action{Name: "filled", Lane: chat.Solve, Run: echo})
	command.Ask = func(context.Context, *chat.Request) *chat.Form {
		fields := []chat.Field{{Name: "text", Label: "Text", Multiline: true}}
		return &chat.Form{Title: strings.Repeat("long ", 20), Call: chat.Do("filled"), Fields: fields}
	}
	r := start(t, false, command)
	for _, private := range []bool{false, true} {
		form := r.Wait(r.Member.Run("try", standin.Opt("private", private))).Form
		answer := r.Wait(r.Member.Submit(form, standin.Opt("Text", "a\nb")))
		r.Says(answer, "echo a\nb")
		if answer.Private() != private {
			t.Errorf("asked for private %v, got %v", private, answer.Private())
		}
	}
}

func TestAskKnowsOfAFileBeforeItsDownload(t *testing.T) {
	command := try(chat.Solve, echo)
	command.Ask = func(_ context.Context, req *chat.Request) *chat.Form {
		if !req.Has("file") {
			t.Error("Ask was not told of the file")
		}
		return nil
	}
	r := start(t, false, command)
	r.Says(r.Wait(r.Member.Run("try", standin.Attach("file", "a.txt", []byte("a")))), "echo")
}

func TestFormTakesEveryKindOfField(t *testing.T) {
	filled := func(_ context.Context, req *chat.Request) (chat.Reply, error) {
		file := req.Files["file"].Data
		text := fmt.Sprintf("%q %q %v %q", req.Text("text"), file, req.Bool("check"), req.Text("choice"))
		return chat.Reply{Text: text}, nil
	}
	command := try(chat.Quick, nil, chat.Action{Name: "filled", Run: filled})
	command.Ask = func(context.Context, *chat.Request) *chat.Form {
		long := strings.Repeat("long ", 900)
		return &chat.Form{Title: "Title", Text: long, Call: chat.Do("filled"), Fields: []chat.Field{
			{Name: "text", Label: "Text", Description: long, Optional: true},
			{Name: "file", Label: "File", Kind: chat.FileField, Max: 3, Optional: true},
			{Name: "check", Label: "Check", Kind: chat.CheckField, Value: "true"},
			{Name: "choice", Label: "Choice", Kind: chat.ChoiceField, Choices: chat.Choices("a", "b"), Value: "b"},
		}}
	}
	r := start(t, false, command)
	form := r.Wait(r.Member.Run("try")).Form
	if !strings.HasPrefix(form.Text(), "long long") {
		t.Errorf("the form says %q", form.Text())
	}
	r.Says(r.Wait(r.Member.Submit(form)), `"" "" true "b"`)
	r.Says(r.Wait(r.Member.Submit(form, standin.Opt("text", "t"), standin.Attach("file", "f.txt", []byte("abc")),
		standin.Opt("check", false), standin.Opt("choice", "a"))), `"t" "abc" false "a"`)
	tooLarge := standin.Attach("file", "f.txt", []byte("abcd"))
	r.Says(r.Wait(r.Member.Submit(form, tooLarge)), "has 4 bytes, and the limit is 3")
}

func TestAFormShowsItsLatestContents(t *testing.T) {
	longest := chat.Do("filled", strings.Repeat("a", 63))
	command := try(chat.Quick, nil, chat.Action{Name: "filled", Run: echo})
	command.Ask = func(_ context.Context, req *chat.Request) *chat.Form {
		fields := []chat.Field{{Name: "text", Label: "Text", Value: req.Text("text")}}
		return &chat.Form{Title: "Title", Call: longest, Fields: fields}
	}
	r := start(t, false, command)
	for _, text := range []string{"first", "second", "first"} {
		form := r.Wait(r.Member.Run("try", standin.Opt("text", text))).Form
		r.Says(r.Wait(r.Member.Submit(form)), "echo "+text)
	}
}

func TestOversizeReplyIsFittedAndNothingLost(t *testing.T) {
	long := chat.Block(strings.Repeat("⬛😀\n", 900))
	reply := chat.Reply{Text: long, Card: &chat.Card{Title: long, Text: long + long, Footer: long}}
	for i := range 11 {
		reply.Files = append(reply.Files, chat.File{Name: fmt.Sprintf("%d.txt", i), Data: []byte("x"), Alt: long})
	}
	r := start(t, false, try(chat.Solve, say(reply)))
	answer := r.WaitFor(r.Member.Run("try"), func(a standin.Answer) bool { return len(a.Messages) == 2 })
	if whole, _ := answer.File("reply.txt"); string(whole.Data) != long {
		t.Error("the whole text is not attached")
	}
	first := answer.Messages[0]
	if !strings.HasSuffix(first.Content, "…\n```\n-# All of this is in reply.txt.") || len(first.Attachments) != 10 {
		t.Errorf("got %d files and the text %q", len(first.Attachments), first.Content)
	}
}

func TestLargeUploadIsRefusedUnread(t *testing.T) {
	r := start(t, false, try(chat.Solve, echo))
	big := standin.Attach("file", "big.txt", make([]byte, 1<<20+1))
	r.Refuses(r.Member.Run("try", big), "big.txt has 1,048,577 bytes, and the limit is 1 MiB")
	if n := r.Discord.Counts().Requests[standin.Download]; n != 0 {
		t.Errorf("%d downloads", n)
	}
	answer := r.Wait(r.Member.Run("try", standin.Attach("file", "most.txt", make([]byte, 1<<20))))
	if file, _ := answer.File("most.txt"); len(file.Data) != 1<<20 || !answer.Deferred {
		t.Errorf("got %d bytes, deferred %v", len(file.Data), answer.Deferred)
	}
}

func TestMessageCommandReadsWhatDiscordgoCannot(t *testing.T) {
	read := func(_ context.Context, req *chat.Request) (chat.Reply, error) {
		return chat.Reply{Text: req.Target.Text + " " + string(req.Target.Files[0].Data)}, nil
	}
	r := start(t, false, chat.Command{Name: "Read it", OnMessage: true, Run: read})
	picture := standin.File{Name: "a.png", Data: []byte("\x89PNG\r\n\x1a\n")}
	posted := r.Member.Post("words", picture, standin.File{Name: "a.txt", Data: []byte("file")})
	r.Says(r.Wait(r.Member.RunOn("Read it", r.Member.Forward(posted))), "words file")
	const container = 17
	posted.Components = []standin.Component{{Type: container}}
	r.Says(r.Wait(r.Member.RunOn("Read it", posted)), "words file")
}

func TestSuggestionsAreCutToFit(t *testing.T) {
	r := start(t, false, chat.Command{Name: "try", Description: "Try", Options: []chat.Option{{
		Name: "n", Description: "N", Type: chat.IntOption,
		Suggest: func(_ context.Context, _ *chat.Request, typed string) []chat.Choice {
			return slices.Repeat(chat.Choices(typed+"0"), 30)
		},
	}}})
	choices := r.Wait(r.Member.Suggest("try", standin.Opt("n", 4))).Choices
	if len(choices) != 25 || string(choices[0].Value) != "40" {
		t.Errorf("got %+v", choices)
	}
}

func TestRedeliveryRunsOnce(t *testing.T) {
	var runs atomic.Int32
	r := start(t, false, try(chat.Quick, func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		runs.Add(1)
		return echo(ctx, req)
	}))
	asked := r.Member.Run("try")
	asked.Redeliver()
	r.Wait(asked)
	r.Wait(r.Member.Run("try"))
	r.Stop()
	if runs.Load() != 2 {
		t.Errorf("two interactions ran %d times", runs.Load())
	}
}

func TestBusySolversNeverCrowdOutQuickWork(t *testing.T) {
	gate := make(chan struct{})
	r := start(t, false, try(chat.Search, gated(gate, echo)),
		chat.Command{Name: "quick", Description: "Quick", Run: echo})
	var waiting []*standin.Interaction
	for _, seat := range []standin.Seat{r.Member, r.Member, r.Member, r.Moderator} {
		waiting = append(waiting, seat.Run("try"))
		r.WaitFor(waiting[len(waiting)-1], acknowledged)
	}
	r.Refuses(r.Member.Run("try"), "You already have 3 requests like this under way")
	r.Says(r.Wait(r.Member.Run("quick")), "echo")
	close(gate)
	for _, asked := range waiting {
		r.WaitFor(asked, saying("echo"))
	}
}

func TestABurstIsAcknowledgedWhileNoWorkerIsFree(t *testing.T) {
	gate := make(chan struct{})
	r := start(t, true, try(chat.Solve, gated(gate, echo))) // On a slow machine, a response may be sent twice.
	var asked []*standin.Interaction
	for range 11 {
		channel := r.Discord.AddGuild("Club").AddChannel("general")
		for range 100 {
			asked = append(asked, channel.As(r.Discord.AddUser("Member")).Run("try"))
		}
	}
	for _, interaction := range asked {
		r.WaitFor(interaction, acknowledged)
	}
	close(gate)
	for _, interaction := range asked {
		r.Says(r.Wait(interaction), "echo")
	}
}

func saying(phrase string) func(standin.Answer) bool {
	return func(a standin.Answer) bool { return strings.Contains(a.Text(), phrase) }
}

func TestASearchCanBeStoppedWaitingOrRunning(t *testing.T) {
	r := start(t, false, try(chat.Search, func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		req.Progress(chat.Reply{Text: "Searching"})
		return gated(nil, echo)(ctx, req)
	}))
	first := r.Member.Run("try")
	running := r.WaitFor(first, saying("Searching"))
	second := r.Member.Run("try")
	waiting := r.WaitFor(second, saying("Waiting for an earlier search"))
	r.Refuses(r.Moderator.Press(waiting.Message, "Stop"), "Only the member who asked")

	r.WaitFor(r.Member.Press(waiting.Message, "Stop"), acknowledged)
	if left := r.WaitFor(second, saying("Stopped.")).Buttons(); len(left) > 0 {
		t.Errorf("the buttons %q are left", left)
	}
	r.Says(r.Wait(first), "Searching")
	r.WaitFor(r.Member.Press(running.Message, "Stop"), acknowledged)
	r.WaitFor(first, saying("Stopped."))
	r.Restart()
	r.Refuses(r.Member.Press(running.Message, "Stop"), "already ended")
}

func TestStoppingFinishesOrApologises(t *testing.T) {
	stuck := make(chan struct{})
	defer close(stuck)
	r := start(t, false, try(chat.Solve, func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		if req.Text("text") == "deaf" {
			<-stuck
		}
		<-ctx.Done()
		if req.Text("text") == "best" {
			return chat.Reply{Text: "best so far"}, nil
		}
		return chat.Reply{}, ctx.Err()
	}))
	asked := map[string]*standin.Interaction{}
	for _, text := range []string{"deaf", "best", "cancelled"} {
		asked[text] = r.Join(text).Run("try", standin.Opt("text", text))
		r.WaitFor(asked[text], acknowledged)
	}
	r.Stop()
	r.Says(r.Wait(asked["best"]), "best so far")
	r.Refuses(asked["deaf"], "restarting")
	r.Refuses(asked["cancelled"], "restarting")
}
