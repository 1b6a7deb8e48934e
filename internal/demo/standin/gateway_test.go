package standin

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// A client is a bot's end of the gateway.
type client struct {
	rig
	conn *websocket.Conn
	last []byte
}

func (r rig) dial() *client {
	r.Helper()
	url, _ := strconv.Unquote(at(r.request("GET", "/gateway/bot", "").body, "url"))
	conn, _, err := websocket.DefaultDialer.Dial(url+"/?v=9&encoding=json", nil) //nolint:bodyclose // The connection owns it.
	if err != nil {
		r.Fatal(err)
	}
	r.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetReadDeadline(time.Now().Add(time.Minute))
	return (&client{rig: r, conn: conn}).hears("op 10")
}

func (c *client) says(op int, data string) *client {
	_ = c.conn.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, `{"op": %d, "d": %s}`, op, data))
	return c
}

func (c *client) identifies(more string) *client {
	return c.says(opIdentify, `{"token": "Bot `+c.Token+`"`+more+`}`)
}

func (c *client) resumes(session string, sequence int) *client {
	return c.says(opResume, fmt.Sprintf(`{"token": %q, "session_id": %s, "seq": %d}`, c.Token, session, sequence))
}

// hears checks the next frames, each an event's name, "op N" or "close N".
func (c *client) hears(frames ...string) *client {
	c.Helper()
	for _, want := range frames {
		_, data, err := c.conn.ReadMessage()
		got := "op " + at(data, "op")
		if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
			got = fmt.Sprint("close ", closed.Code)
		} else if got == "op 0" {
			got = strings.Trim(at(data, "t"), `"`)
		}
		if got != want {
			c.Fatalf("heard %s (%v), want %s", got, err, want)
		}
		c.last = data
	}
	return c
}

// ready connects a bot, and returns its session's ID as JSON.
func (r rig) ready() (*client, string) {
	c := r.dial().identifies("").hears("READY")
	return c, at(c.last, "d.session_id")
}

func TestIdentifying(t *testing.T) {
	r := newRig(t, Config{})
	r.dial().says(opIdentify, `{"token": "wrong"}`).hears("close 4004")
	r.dial().identifies(`, "shard": [2, 2]`).hears("close 4010")
	r.dial().identifies(`, "intents": 32768`).hears("close 4014")
	r.dial().says(opPresence, `{}`).hears("close 4003")
	r.dial().identifies("").identifies("").hears("READY", "close 4005")

	c := r.dial().identifies(`, "intents": 1`).hears("READY")
	expect(r, "application", at(c.last, "d.application.id"), quoted(r.Bot.ID))
	expect(r, "guild", at(c.last, "d.guilds.0.id"), quoted(r.guild.ID))
	c.says(opHeartbeat, "1").hears("GUILD_CREATE", "op 11")
	r.guild.Outage()
	expect(r, "an outage", at(c.hears("GUILD_DELETE").last, "d.unavailable"), "true")
	r.guild.RemoveBot()
	expect(r, "a removal", at(c.hears("GUILD_DELETE").last, "d.unavailable"), "")
}

func TestShardsHearTheirOwnGuilds(t *testing.T) {
	r := newRig(t, Config{})
	second := r.AddGuild("Second")
	expect(r, "shard by Discord's formula", number(second.ID)>>22%2, 1)
	even := r.dial().identifies(`, "shard": [0, 2]`).hears("READY")
	odd := r.dial().identifies(`, "shard": [1, 2]`).hears("READY")
	inSecond, inFirst, inDM := second.AddChannel("c").As(r.seat.User).Run("go"), r.seat.Run("go"), r.seat.User.DM().Run("go")
	inSecond.Redeliver()
	for c, want := range map[*client][]*Interaction{even: {inFirst, inDM}, odd: {inSecond, inSecond}} {
		for _, i := range want {
			expect(r, "interaction", at(c.hears("INTERACTION_CREATE").last, "d.id"), quoted(i.ID))
		}
	}
}

func TestResumingReplaysWhatWasMissed(t *testing.T) {
	for name, test := range map[string]struct {
		fault     GatewayFault
		heard     []string
		resumable bool
	}{
		"drop":                {Drop(), []string{"close 1006"}, true},
		"silence":             {Silence(), nil, true},
		"reconnect":           {Reconnect(), []string{"op 7"}, true},
		"invalid, resumable":  {InvalidSession(true), []string{"op 9"}, true},
		"invalid, for good":   {InvalidSession(false), []string{"op 9"}, false},
		"closed for a moment": {CloseWith(4000), []string{"close 4000"}, true},
		"timed out":           {CloseWith(4009), []string{"close 4009"}, false},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, Config{})
			c, session := r.ready()
			r.FailGateway(test.fault)
			missed := r.seat.Run("go")
			c.hears(test.heard...)
			expect(r, "connected", r.Counts().Connected, 0)
			c = r.dial().resumes(session, 1)
			if !test.resumable {
				c.hears("op 9").identifies("").hears("READY")
				expect(r, "identifies", r.Counts().Identifies, 2)
				return
			}
			expect(r, "replayed", at(c.hears("INTERACTION_CREATE").last, "d.id"), quoted(missed.ID))
			c.hears("RESUMED")
			expect(r, "resumes", r.Counts().Resumes, 1)
		})
	}
}

func TestSayingGoodbyeForfeitsTheSession(t *testing.T) {
	r := newRig(t, Config{})
	c, session := r.ready()
	_ = c.conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, ""))
	if err := r.WaitUntil(t.Context(), func() bool { return r.Counts().Connected == 0 }); err != nil {
		t.Fatal(err)
	}
	r.dial().resumes(session, 1).hears("op 9")
}

func TestFaultsBeforeReady(t *testing.T) {
	r := newRig(t, Config{})
	r.FailLogins(2, Reconnect())
	r.FailLogins(1, StrayAck())
	r.dial().identifies("").hears("op 7")
	r.dial().identifies("").hears("op 7")
	r.dial().identifies("").hears("op 11", "READY")
	r.ready()
}
