package demo

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/gorilla/websocket"

	"github.com/gridbot/gridbot/internal/demo/standin"
)

// A stranger is a bot that the page has never heard of, played step by step by a test.
type stranger struct {
	*testing.T
	discord *standin.Server
	gateway *websocket.Conn
	latest  struct {
		ID, Token string
		ChannelID string `json:"channel_id"`
	}
}

func joinAsStranger(t *testing.T, discord *standin.Server, commands string) *stranger {
	t.Helper()
	gateway, _, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(discord.URL, "http")+"/ws", nil) //nolint:bodyclose // The connection owns it.
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = gateway.Close() })
	_ = gateway.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, `{"op": 2, "d": {"token": %q}}`, discord.Token))
	s := &stranger{T: t, discord: discord, gateway: gateway}
	s.hears("READY")
	s.sends("PUT", "/applications/"+discord.Bot.ID+"/commands", commands)
	return s
}

// hears skips to the first frame that holds the first part, and checks that it holds the rest.
func (s *stranger) hears(parts ...string) {
	s.Helper()
	_ = s.gateway.SetReadDeadline(time.Now().Add(patience))
	var frame []byte
	for !strings.Contains(string(frame), parts[0]) {
		var err error
		if _, frame, err = s.gateway.ReadMessage(); err != nil {
			s.Fatalf("waiting for %s: %v", parts[0], err)
		}
	}
	for _, part := range parts {
		if !strings.Contains(string(frame), part) {
			s.Errorf("%s is not in %s", part, frame)
		}
	}
	var event struct{ D json.RawMessage }
	_ = json.Unmarshal(frame, &event)
	_ = json.Unmarshal(event.D, &s.latest)
}

func (s *stranger) sends(method, path, body string) {
	s.Helper()
	request, _ := http.NewRequest(method, s.discord.URL+"/api/v10"+path, strings.NewReader(body))
	request.Header.Set("Authorization", "Bot "+s.discord.Token)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.Fatal(err)
	}
	defer response.Body.Close()
	if answer, _ := io.ReadAll(response.Body); response.StatusCode >= http.StatusBadRequest {
		s.Fatalf("%s was refused: %s", body, answer)
	}
}

func (s *stranger) responds(body string) {
	s.Helper()
	s.sends("POST", "/interactions/"+s.latest.ID+"/"+s.latest.Token+"/callback", body)
}

func TestThePageServesABotThatItDoesNotKnow(t *testing.T) {
	page := servePage(t)
	bot := joinAsStranger(t, page.discord, `[
		{"name": "bake", "description": "Moderators only", "default_member_permissions": "32"},
		{"name": "brew", "description": "d", "options": [{"type": 1, "name": "tea", "description": "A pot", "options": [
			{"type": 3, "name": "leaf", "description": "d", "autocomplete": true},
			{"type": 4, "name": "cups", "description": "d", "min_value": 1, "max_value": 6},
			{"type": 4, "name": "heat", "description": "d", "choices": [{"name": "Very hot", "value": 95}]},
			{"type": 5, "name": "milk", "description": "d"},
			{"type": 8, "name": "for", "description": "d"},
			{"type": 11, "name": "recipe", "description": "d"}]}]}]`)
	b := openBrowser(t, page.URL)
	b.do(chromedp.EmulateViewport(360, 640), chromedp.Focus(chromedp.CSS("#text")))

	b.types("/b")
	b.sees("#popup", "Moderators only")
	b.types(kb.ArrowDown, kb.Enter)
	bot.hears(`"focused":true`)
	bot.responds(`{"type": 8, "data": {"choices": [{"name": "Oolong, rolled", "value": "oolong"}]}}`)
	b.sees("#popup", "Oolong, rolled")
	b.types(kb.ArrowDown, kb.Enter, kb.Tab, "2")
	b.chooses(`[name="heat"]`, "Very hot")
	b.chooses(`[name="for"]`, "@Jury")
	b.drops("recipe.txt", "steep")
	b.presses("Send")
	bot.hears(`"filename":"recipe.txt"`, `"value":"oolong"`, `"value":2}`, `"value":95`, `"name":"Jury"`)
	bot.responds(`{"type": 5}`)
	b.sees(".thinking", "is thinking…")
	bot.sends("PATCH", "/webhooks/"+page.discord.Bot.ID+"/"+bot.latest.Token+"/messages/@original", `{
		"embeds": [{"title": "Ready", "description": "`+strings.Repeat("long", 99)+`", "image": {"url": "`+page.discord.URL+`/elsewhere.png"}}],
		"components": [{"type": 1, "components": [{"type": 3, "custom_id": "cup", "options": [{"label": "Mug", "value": "mug"}]}]}]}`)
	b.sees(".embed", "Ready")
	b.seesNo(".thinking", "")
	b.until(`[document.documentElement, document.querySelector("main")].every((e) => e.scrollWidth <= 360)`)

	b.chooses("article select", "Mug")
	bot.hears(`"values":["mug"]`)
	bot.responds(`{"type": 7, "data": {"content": "Poured"}}`)
	b.sees("article", "(edited)")
	bot.sends("POST", "/channels/"+bot.latest.ChannelID+"/messages", `{"content": "Tea is at <t:0:D>"}`)
	b.sees("article time", "19")

	b.runs("/brew tea heat:very hot milk:true")
	bot.hears(`"value":true`, `"value":95`)
	bot.responds(`{"type": 4, "data": {"content": "Yours alone", "flags": 64}}`)
	b.sees("article.private", "Only you can see this")
	b.runs("/brew tea heat:cold")
	b.sees("#problem", "heat cannot be “cold”")
	b.types(kb.Escape)

	b.chooses("#person", "Member 2")
	b.seesNo("article", "Yours alone")
	b.sees("article", "Poured")
	b.runs("/bake")
	b.sees("#problem", "no command /bake")
}
