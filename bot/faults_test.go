package bot_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/bot"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

func passingFaults() []standin.Fault {
	return []standin.Fault{
		{Status: 429}, {Status: 429, HTML: true}, {Status: 500}, {Status: 502, HTML: true},
		{Status: 503}, {Status: 504, AfterEffect: true},
	}
}

func TestPassingFaultsAreRetriedWithFilesIntact(t *testing.T) {
	r := start(t, true, try(chat.Solve, echo))
	for _, route := range []standin.Route{standin.Download, standin.Callback, standin.EditReply} {
		content := []byte("small enough for the first response")
		if route == standin.EditReply {
			content = bytes.Repeat([]byte("large"), 100_000)
		}
		for _, fault := range passingFaults() {
			before := r.Discord.Counts().Requests[route]
			r.Discord.Fail(route, 1, fault)
			asked := r.Member.Run("try", standin.Attach("file", "a.txt", content))
			r.Until("the request is repeated", func() bool { return r.Discord.Counts().Requests[route] >= before+2 })
			answer := r.Wait(asked)
			if file, _ := answer.File("a.txt"); !isOneFile(answer) || !bytes.Equal(file.Data, content) {
				t.Errorf("%s with %+v: got %d messages, the last %q", route, fault, len(answer.Messages), answer.Text())
			}
		}
	}
	r.Stop()
	if strings.Contains(r.Log.String(), "level=ERROR") {
		t.Errorf("a fault that passed was logged as an error:\n%s", r.Log)
	}
}

func TestAnswersLostOnTheWayBackAreAskedForAgain(t *testing.T) {
	r := start(t, true, try(chat.Solve, echo))
	r.Discord.Fail(standin.Callback, 1, standin.Fault{Stall: true, AfterEffect: true})
	r.Discord.Fail(standin.Callback, 1, standin.Fault{Cut: true})
	r.Discord.Fail(standin.EditReply, 1, standin.Fault{Cut: true, AfterEffect: true})
	asked := r.Member.Run("try", standin.Attach("file", "a.txt", make([]byte, 1<<20)))
	r.Until("the edit is repeated", func() bool { return r.Discord.Counts().Requests[standin.EditReply] == 2 })
	r.Stop()
	answer := r.Wait(asked)
	if answer.Private() || !isOneFile(answer) {
		t.Errorf("got %d messages, the last %q", len(answer.Messages), answer.Text())
	}
}

func TestPublicFollowUpIsNeverDoubled(t *testing.T) {
	gate := make(chan struct{})
	r := start(t, true, try(chat.Quick, say(chat.Reply{Text: "first", Buttons: oneButton("More", "more")}),
		chat.Action{Name: "more", Run: gated(gate, echo)}))
	pressed := r.Member.Press(r.Wait(r.Member.Run("try")).Message, "More")
	r.WaitFor(pressed, acknowledged)
	r.Discord.Fail(standin.FollowUp, 1, standin.Fault{Status: 429})
	r.Discord.Fail(standin.FollowUp, 1, standin.Fault{Status: 502, AfterEffect: true})
	close(gate)
	r.Stop()
	if len(r.Moderator.Messages()) != 2 {
		t.Errorf("want two public messages, got %+v", r.Moderator.Messages())
	}
}

func TestBadDownloadsFailCleanly(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("the bot went to another origin")
	}))
	defer elsewhere.Close()
	r := start(t, true, try(chat.Solve, echo), chat.Command{Name: "Read it", OnMessage: true, Run: echo})
	for _, c := range []struct {
		fault standin.Fault
		want  string
	}{
		{standin.Fault{Stall: true}, "it stalled"},
		{standin.Fault{Cut: true}, "it was cut short"},
		{standin.Fault{Oversize: 50 << 20}, "its size is not what Discord declared"},
		{standin.Fault{Oversize: 2}, "its size is not what Discord declared"},
		{standin.Fault{Redirect: elsewhere.URL}, "status 30"},
		{standin.Fault{Status: 404}, "status 404"},
	} {
		r.Discord.Fail(standin.Download, 1, c.fault)
		asked := r.Member.Run("try", standin.Attach("file", "a.txt", []byte("content")))
		r.Refuses(asked, "could not download a.txt", c.want)
	}
	posted := r.Member.Post("", standin.File{Name: "a.txt", Data: []byte("content")})
	posted.Attachments[0].URL = elsewhere.URL + "/attachments/a.txt"
	r.Refuses(r.Member.RunOn("Read it", posted), "not on Discord's own servers")
}

func TestAPictureNeedNotHaveItsDeclaredSize(t *testing.T) {
	r := start(t, true, try(chat.Solve, echo))
	picture := standin.Attach("file", "a.gif", []byte("GIF89a and what the camera wrote"))
	for _, size := range []int{10, 100_000} {
		r.Discord.Fail(standin.Download, 1, standin.Fault{Oversize: size})
		if file, _ := r.Wait(r.Member.Run("try", picture)).File("a.gif"); len(file.Data) != size {
			t.Errorf("got %d bytes, want %d", len(file.Data), size)
		}
	}
	r.Discord.Fail(standin.Download, 1, standin.Fault{Oversize: chat.MaxUploadBytes + 1})
	r.Refuses(r.Member.Run("try", picture), "its size")
	r.Discord.Fail(standin.Download, 1, standin.Fault{Cut: true})
	r.Refuses(r.Member.Run("try", picture), "cut short")
}

// poster starts a bot that does nothing but lend its way of posting.
func poster(t *testing.T) (*bottest.Rig, chat.Channels) {
	t.Parallel()
	lent := make(chan chat.Channels, 1)
	app := chat.App{
		Commands: []chat.Command{try(chat.Quick, echo)},
		Jobs:     []chat.Job{func(_ context.Context, channels chat.Channels) { lent <- channels }},
	}
	return bottest.Start(t, bottest.Options{Faulty: true, Run: bot.Running(app)}), <-lent
}

func TestAJobKnowsSinceWhenTheBotIsConnected(t *testing.T) {
	r, channels := poster(t)
	since := func() time.Time { return channels.ConnectedSince(r.Guild.ID) }
	first := since()
	if r.Wait(r.Member.Run("try")); first.IsZero() || !since().Equal(first) {
		t.Errorf("it is connected since %v, and then since %v", first, since())
	}
	r.Discord.FailGateway(standin.Drop())
	r.Until("it is cut off, or back already", func() bool { return !since().Equal(first) })
	r.Until("it has resumed", func() bool { return since().After(first) })
}

func TestPostsAreMadeOnceAndFoundAgain(t *testing.T) {
	r, channels := poster(t)
	role, since := r.Guild.AddRole("Players"), time.Now()
	for range 150 {
		r.Member.Post("-# plain")
	}
	for key, reply := range map[string]chat.Reply{
		"plain":  {Text: "@everyone"},
		"long":   {Text: strings.Repeat("long ", 500)},
		"button": {Text: "@here", Buttons: [][]chat.Button{{{Label: "Tasks", Call: chat.Do("tasks")}}}},
	} {
		if found, err := channels.Posted(oneTry(t), r.Channel.ID, key, since); found != "" || err != nil {
			t.Errorf("%s: found before it was posted (%v)", key, err)
		}
		r.Discord.Fail(standin.CreateMessage, 2, standin.Fault{Status: 502, AfterEffect: true})
		post := chat.Post{Channel: r.Channel.ID, Key: key, Reply: reply, PingRole: role.ID}
		id, err := channels.Post(oneTry(t), post)
		if err != nil {
			t.Fatal(err)
		}
		if found, err := channels.Posted(oneTry(t), r.Channel.ID, key, since); found == "" || found != id || err != nil {
			t.Errorf("%s: not found (%v)", key, err)
		}
	}
	if posts, pings := r.Channel.Posts(), r.Discord.Pings(); len(posts) != 3 || len(pings) != 3 {
		t.Errorf("got %d posts and the pings %v", len(posts), pings)
	}
}

func TestAPostIsEditedAndGetsAThreadWhereItMay(t *testing.T) {
	r, channels := poster(t)
	closed, thread := r.Guild.AddChannel("closed"), r.Guild.AddThread("talk", standin.Thread{})
	closed.SetBotPermissions(standin.Everyday &^ standin.CreateThreads)
	for _, channel := range []*standin.Channel{r.Channel, closed, thread} {
		post := chat.Post{Channel: channel.ID, Key: channel.Name, Thread: "Spoilers", Reply: chat.Reply{
			Text: "Kept", Card: &chat.Card{Title: "before"}, Files: []chat.File{{Name: "a.txt", Data: []byte("a")}},
		}}
		id, err := channels.Post(oneTry(t), post)
		edit := chat.Post{Channel: channel.ID, Partial: true, Reply: chat.Reply{
			Card: &chat.Card{Text: "after @everyone", Picture: "a.txt"},
		}}
		if err := errors.Join(err, channels.OpenThread(oneTry(t), id, post), channels.OpenThread(oneTry(t), id, post),
			channels.Edit(oneTry(t), id, edit), channels.Edit(oneTry(t), "404", edit)); err != nil {
			t.Fatal(err)
		}
		got := channel.Posts()[0]
		r.Says(got, "after", "Kept")
		if len(got.Attachments) != 1 || (got.Thread != nil) != (channel == r.Channel) || len(r.Discord.Pings()) > 0 {
			t.Errorf("in %s: got %+v", channel.Name, got)
		}
	}
}

func TestRefusingChannelIsAskedOnce(t *testing.T) {
	r, channels := poster(t)
	post := chat.Post{Channel: r.Channel.ID, Key: "key", Reply: chat.Reply{Text: "text"}}
	r.Channel.SetBotPermissions(standin.ViewChannel)
	_, forbidden := channels.Post(oneTry(t), post)
	r.Channel.Delete()
	_, gone := channels.Post(oneTry(t), post)
	n := r.Discord.Counts().Requests[standin.CreateMessage]
	if n != 2 || !errors.Is(forbidden, chat.ErrChannelForbidden) || !errors.Is(gone, chat.ErrChannelGone) {
		t.Errorf("%d requests gave %v and %v", n, forbidden, gone)
	}
}

func TestARefusalIsReadByItsCode(t *testing.T) {
	r, channels := poster(t)
	post := chat.Post{Channel: r.Channel.ID, Key: "key", Reply: chat.Reply{Text: "text"}}
	id, err := channels.Post(oneTry(t), post)
	if err != nil {
		t.Fatal(err)
	}
	for fault, want := range map[standin.Fault]string{
		{Status: 403, Code: 400001}: "uploads are limited",
		{Status: 400, Code: 400001}: "uploads are limited",
		{Status: 403, Code: 200000}: "AutoMod",
		{Status: 400, Code: 240000}: "harmful",
		{Status: 403, Code: 50013}:  "lacks a permission",
		{Status: 413, Code: 40005}:  "too large",
		{Status: 400, Code: 50035}:  "error code 50035",
	} {
		r.Discord.Fail(standin.CreateMessage, 1, fault)
		r.Discord.Fail(standin.EditMessage, 1, fault)
		_, err := channels.Post(oneTry(t), post)
		for _, err := range []error{err, channels.Edit(oneTry(t), id, post)} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%+v gave %v, want %q", fault, err, want)
			}
		}
	}
}

func TestSlowUploadIsOvertakenAndTheNextDeferred(t *testing.T) {
	r := start(t, false, try(chat.Solve, echo))
	r.Discord.Fail(standin.Callback, 1, standin.Fault{Delay: time.Hour})
	for _, private := range []bool{true, false} {
		answer := r.Wait(r.Member.Run("try", standin.Opt("private", private), standin.Attach("file", "a", []byte("a"))))
		if !answer.Deferred || answer.Private() != private || !isOneFile(answer) {
			t.Errorf("private %v: got %+v", private, answer)
		}
	}
}

func TestSlowFirstResponseIsNotAbandoned(t *testing.T) {
	r := start(t, false, try(chat.Solve, echo))
	r.Discord.Fail(standin.Callback, 1, standin.Fault{Delay: 2200 * time.Millisecond})
	r.Discord.Fail(standin.Callback, 9, standin.Fault{Delay: time.Hour})
	r.Says(r.Wait(r.Member.Run("try", standin.Attach("file", "a", []byte("a")))), "echo")
}

func TestEmptyBucketIsWaitedFor(t *testing.T) {
	r, channels := poster(t)
	r.Discord.SetRateLimit(standin.CreateMessage, 2, 300*time.Millisecond)
	for key := range strings.FieldsSeq("a b c d e") {
		if _, err := channels.Post(oneTry(t), chat.Post{Channel: r.Channel.ID, Key: key}); err != nil {
			t.Fatal(err)
		}
	}
	if posts, refusals := r.Channel.Posts(), r.Discord.Refusals(); len(posts) != 5 || len(refusals) != 0 {
		t.Errorf("got %d posts and the refusals %v", len(posts), refusals)
	}
}

func TestRoutesShareALimitOnlyIfDiscordSaysSo(t *testing.T) {
	r, channels := poster(t)
	r.Discord.SetRateLimit(standin.CreateMessage, 2, time.Hour, standin.EditMessage)
	post := chat.Post{Channel: r.Channel.ID, Key: "a", Reply: chat.Reply{Text: "text"}}
	id, err := channels.Post(oneTry(t), post)
	if err := errors.Join(err, channels.Edit(oneTry(t), id, post)); err != nil {
		t.Fatal(err)
	}
	if _, err := channels.Post(oneTry(t), post); err == nil || len(r.Discord.Refusals()) > 0 {
		t.Errorf("the edit used up the posts' bucket, yet a post gave %v and %v", err, r.Discord.Refusals())
	}
	if _, err := channels.Posted(oneTry(t), r.Channel.ID, "a", time.Now()); err != nil {
		t.Errorf("another route of the channel: %v", err)
	}
	post.Channel = r.Guild.AddChannel("other").ID
	if _, err := channels.Post(oneTry(t), post); err != nil {
		t.Errorf("the same route in another channel: %v", err)
	}

	r.Discord.SetRateLimit(standin.ListEvents, 1, time.Hour)
	_, first := channels.AddedEvent(oneTry(t), r.Guild.ID, "a")
	_, second := channels.AddedEvent(oneTry(t), r.Guild.ID, "a")
	role := channels.ChangeRole(oneTry(t), chat.RoleChange{Server: r.Guild.ID, Role: "1", User: r.Member.User.ID})
	if first != nil || second == nil || r.Discord.Counts().Requests[standin.ChangeRole] != 1 {
		t.Errorf("the events gave %v and %v, and then a role gave %v", first, second, role)
	}
}

func TestLongWaitsAreObeyed(t *testing.T) {
	for name, c := range map[string]struct {
		fault          standin.Fault
		postsElsewhere int
	}{
		"channel": {standin.Fault{Status: 429, RetryAfter: time.Hour}, 1},
		"global":  {standin.Fault{Status: 429, RetryAfter: time.Hour, Global: true}, 0},
		"proxy":   {standin.Fault{Status: 429, RetryAfter: time.Hour, HTML: true}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			r, channels := poster(t)
			r.Discord.Fail(standin.CreateMessage, 1, c.fault)
			for range 3 {
				if _, err := channels.Post(oneTry(t), chat.Post{Channel: r.Channel.ID, Key: "a"}); err == nil {
					t.Error("a post went out during the wait")
				}
			}
			_, err := channels.Post(oneTry(t), chat.Post{Channel: r.Guild.AddChannel("other").ID, Key: "b"})
			if n := r.Discord.Counts().Requests[standin.CreateMessage]; n != 1+c.postsElsewhere {
				t.Errorf("%d requests, and the other channel gave %v", n, err)
			}
			r.Says(r.Wait(r.Member.Run("try")), "echo")
		})
	}
}

func TestHealthTellsOfAFailedJob(t *testing.T) {
	t.Parallel()
	app := chat.App{
		Commands: []chat.Command{try(chat.Quick, echo)},
		Jobs:     []chat.Job{func(context.Context, chat.Channels) { panic("a bug") }},
	}
	r := bottest.New(t, bottest.Options{Faulty: true, Run: bot.Running(app)})
	r.Config.MetricsAddr = "127.0.0.1:0"
	r.Start()
	r.Until("the job fails", func() bool { return strings.Contains(r.Log.String(), "a job failed") })
	_, rest, _ := strings.Cut(r.Log.String(), " address=")
	res, err := http.Get("http://" + strings.Fields(rest)[0] + "/healthz")
	if err != nil {
		t.Fatal(err)
	}
	defer res.Body.Close()
	page, _ := io.ReadAll(res.Body)
	if res.StatusCode != http.StatusServiceUnavailable || string(page) != "a background job has failed\n" {
		t.Errorf("got %d %q", res.StatusCode, page)
	}
}

// oneTry returns a context with the deadline that the outbox gives a try.
func oneTry(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	t.Cleanup(cancel)
	return ctx
}
