package standin

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"runtime"
	"testing"
	"time"
)

const (
	hello    = `{"type": 4, "data": {"content": "Hello"}}`
	thinking = `{"type": 5}`
)

func TestFirstResponseIsDueOnceAndInTime(t *testing.T) {
	r := newRig(t, Config{})
	i := r.seat.Run("go")
	r.followUp(i, `{"content": "Early"}`).is(404, errUnknownWebhook.Code)
	r.respond(i, `{"type": 7, "data": {"content": "No button"}}`).is(400, errInvalidBody.Code)
	r.respond(i, hello).is(204, 0)
	r.respond(i, hello).is(400, errAcknowledged.Code)
	expect(r, "text", r.answer(i).Text(), "Hello")
	expect(r, "refusals", len(r.answer(i).Refusals), 3)

	r.elapsed.Add(int64(tokenLifetime + time.Second))
	r.original("PATCH", i, `{"content": "Late"}`).is(401, errExpiredToken.Code)

	r = newRig(t, Config{AckDeadline: time.Millisecond})
	i = r.seat.Run("go")
	if _, err := i.Wait(t.Context()); !errors.Is(err, ErrNoResponse) {
		t.Errorf("got %v, want ErrNoResponse", err)
	}
	r.respond(i, hello).is(404, errUnknownInteraction.Code)
}

func TestPrivacyIsFixedByTheFirstResponse(t *testing.T) {
	r := newRig(t, Config{})
	other := r.channel.As(r.AddUser("Member 2"))
	const private = `{"content": "Psst", "flags": 64}`

	i := r.seat.Run("go")
	r.respond(i, thinking).is(204, 0)
	expect(r, "settled while thinking", r.answer(i).Settled(), false)
	expect(r, "a follow-up that fills the placeholder is private", r.followUp(i, private).message().Private(), false)
	expect(r, "a later follow-up is private", r.followUp(i, private).message().Private(), true)
	expect(r, "messages of the asker", len(r.seat.Messages()), 2)
	expect(r, "messages of another", len(other.Messages()), 1)

	i = r.seat.Run("go")
	r.respond(i, `{"type": 5, "data": {"flags": 64}}`).is(204, 0)
	expect(r, "an edit stays private", r.original("PATCH", i, `{"content": "x", "flags": 0}`).message().Private(), true)

	i = r.seat.Run("go")
	r.respond(i, thinking).is(204, 0)
	r.original("DELETE", i, "").is(204, 0)
	r.original("PATCH", i, `{"content": "x"}`).is(404, errUnknownMessage.Code)
	expect(r, "settled with nothing to read", r.answer(i).Settled(), false)
	r.followUp(i, private).is(200, 0)
	expect(r, "a follow-up after deleting is the private answer", r.answer(i).Settled() && r.answer(i).Private(), true)
	expect(r, "messages of another", len(other.Messages()), 1)
}

func TestUserInstallsGetFiveFollowUps(t *testing.T) {
	r := newRig(t, Config{})
	i := r.seat.User.GroupDM().Run("go")
	r.respond(i, hello).is(204, 0)
	for range 5 {
		r.followUp(i, `{"content": "More"}`).is(200, 0)
	}
	r.followUp(i, `{"content": "More"}`).is(400, errTooManyFollowUps.Code)
}

func TestEditsAppendFilesUnlessTheyListThem(t *testing.T) {
	r := newRig(t, Config{})
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 3, 2)))
	i := r.seat.Run("go")
	r.respond(i, hello, File{"old.txt", []byte("old")}).is(204, 0)
	m := r.original("PATCH", i, `{}`, File{"more.txt", []byte("more")}).message()
	expect(r, "files after appending", len(m.Attachments), 2)
	old := m.Attachments[0]

	m = r.original("PATCH", i, `{"embeds": [{"image": {"url": "attachment://new.png"}}],
		"attachments": [{"id": 0, "description": "Grey"}]}`, File{"new.png", picture.Bytes()}).message()
	added, _ := m.File("new.png")
	expect(r, "files after listing", len(m.Attachments), 1)
	expect(r, "picture", fmt.Sprint(added.Description, added.Width, added.Height), "Grey3 2")
	expect(r, "embedded picture", m.Embeds[0].Image.URL, added.URL)
	expect(r, "content", m.Content, "Hello")
	expect(r, "download", string(r.get(added.URL).body), picture.String())
	r.get(old.URL).is(404, 0)
	r.get(added.URL+"x").is(404, 0)
	r.elapsed.Add(int64(linkLifetime + time.Second))
	r.get(added.URL).is(404, 0)
}

func TestPingsFollowAllowedMentions(t *testing.T) {
	r := newRig(t, Config{})
	const content = `"content": "<@1> <@&2> <@&3> @everyone"`
	pinged := func(send func()) (mentions string) {
		before := len(r.Pings())
		send()
		for _, ping := range r.Pings()[before:] {
			mentions += ping.Mention
		}
		return mentions
	}
	for allowed, want := range map[string]string{
		`null`:             "<@1><@&2><@&3>@everyone",
		`{"parse": []}`:    "",
		`{"roles": ["3"]}`: "<@&3>",
	} {
		expect(r, allowed, pinged(func() { r.post(`{` + content + `, "allowed_mentions": ` + allowed + `}`) }), want)
	}
	expect(r, "a reply", pinged(func() { r.respond(r.seat.Run("go"), `{"type": 4, "data": {`+content+`}}`) }), "<@1>")
}

func TestNoncesGuardOnlyForAWhile(t *testing.T) {
	r := newRig(t, Config{})
	const post = `{"content": "Start", "nonce": "n", "enforce_nonce": true}`
	first := r.post(post).message()
	expect(r, "the same post", r.post(post).message().ID, first.ID)
	r.elapsed.Add(int64(nonceLifetime))
	r.post(post)
	r.post(`{"content": "Start", "nonce": "n"}`)
	expect(r, "posts", len(r.channel.Posts()), 3)
}

func TestListingMessages(t *testing.T) {
	r := newRig(t, Config{})
	first := r.post(`{"content": "1"}`).message()
	r.post(`{"content": "2", "nonce": "n"}`)
	r.respond(r.seat.Run("go"), `{"type": 4, "data": {"content": "private", "flags": 64}}`)
	r.seat.Post("a member's words")
	r.post(`{"content": "3"}`)
	list := func(query string) []byte {
		return r.request("GET", "/channels/"+r.channel.ID+"/messages?"+query, "").is(200, 0).body
	}
	after := list("limit=2&after=" + first.ID)
	expect(r, "after", at(after, "0.content")+at(after, "1.content")+at(after, "1.nonce")+at(after, "2"), `"""2"`)
	r.channel.SetBotPermissions(Everyday &^ ReadHistory)
	expect(r, "without the permission", string(list("limit=2&after=0")), "[]")
}

func TestChannelsRefuse(t *testing.T) {
	r := newRig(t, Config{})
	const post = `{"content": "x"}`
	r.channel.SetBotPermissions(ViewChannel | SendMessages)
	r.post(post).is(200, 0)
	r.post(post, File{"a.txt", nil}).is(403, errNoPermission.Code)
	r.post(`{"embeds": [{"title": "t"}]}`).is(403, errNoPermission.Code)
	r.guild.RemoveBot()
	r.post(post).is(403, errNoAccess.Code)
	r.channel.Delete()
	r.post(post).is(404, errUnknownChannel.Code)
	r.get(r.URL+"/api/v9/gateway/bot").is(401, errUnauthorized.Code)
}

func TestOldInteractionsAreForgotten(t *testing.T) {
	r := newRig(t, Config{Remember: 3})
	r.post(`{"content": "An announcement outlasts them"}`)
	for range 20 {
		r.respond(r.seat.Run("go", Attach("file", "in.txt", nil)), hello, File{"out.txt", nil}).is(204, 0)
	}
	expect(r, "interactions, messages, messages in the channel, files",
		fmt.Sprint(len(r.interactions), len(r.messages), len(r.seat.Messages()), len(r.files)), "3 4 4 6")
}

// BenchmarkMemory shows that the heap does not grow with the interactions seen.
func BenchmarkMemory(b *testing.B) {
	s, err := Start(Config{})
	if err != nil {
		b.Fatal(err)
	}
	defer s.Close()
	s.commands[""] = []Command{{ID: "1", Type: commandSlash, Name: "go"}}
	seat := s.AddUser("Member 1").DM()
	heapAfter := func(interactions int) float64 {
		for range interactions {
			picture := []upload{{"0", File{"a.bin", make([]byte, 10<<10)}}}
			if refusal := seat.Run("go").respond(respondNow, []byte(`{}`), picture); refusal != nil {
				b.Fatal(refusal)
			}
		}
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return float64(memory.HeapAlloc) / (1 << 20)
	}
	for b.Loop() {
		b.ReportMetric(heapAfter(10_000), "MiB-at-10k")
		b.ReportMetric(heapAfter(90_000), "MiB-at-100k")
	}
}
