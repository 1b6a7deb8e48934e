package standin

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// A rig is a stand-in with one member, on which the test plays the bot in raw HTTP.
type rig struct {
	*testing.T
	*Server
	guild   *Guild
	channel *Channel
	seat    Seat
	elapsed *atomic.Int64 // on the stand-in's clock
}

const rigCommands = `[
	{"name": "go", "description": "d", "integration_types": [0, 1], "options": [
		{"type": 3, "name": "text", "description": "d", "max_length": 5},
		{"type": 4, "name": "n", "description": "d", "min_value": 0, "max_value": 9, "autocomplete": true},
		{"type": 4, "name": "level", "description": "d", "choices": [{"name": "Easy", "value": 1}]},
		{"type": 5, "name": "on", "description": "d"},
		{"type": 6, "name": "who", "description": "d"},
		{"type": 7, "name": "where", "description": "d"},
		{"type": 8, "name": "role", "description": "d"},
		{"type": 11, "name": "file", "description": "d"}]},
	{"name": "host", "description": "d", "default_member_permissions": "32", "contexts": [0], "options": [
		{"type": 1, "name": "end", "description": "d", "options": [
			{"type": 3, "name": "reason", "description": "d", "required": true}]}]},
	{"type": 3, "name": "Read this"}]`

var rigStart = time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)

func newRig(t *testing.T, config Config) rig {
	t.Helper()
	elapsed := new(atomic.Int64)
	config.Now = func() time.Time { return rigStart.Add(time.Duration(elapsed.Load())) }
	config.AckDeadline = cmp.Or(config.AckDeadline, time.Minute)
	s, err := Start(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	guild := s.AddGuild("Club")
	channel := guild.AddChannel("general")
	r := rig{t, s, guild, channel, channel.As(s.AddUser("Member 1")), elapsed}
	r.register(rigCommands).is(200, 0)
	return r
}

type reply struct {
	t      *testing.T
	status int
	body   []byte
}

func (r rig) request(method, path, body string, files ...File) reply {
	r.Helper()
	kind, content := "application/json", bytes.NewBufferString(body)
	if len(files) > 0 {
		content.Reset()
		parts := multipart.NewWriter(content)
		_ = parts.WriteField("payload_json", body)
		for i, file := range files {
			part, _ := parts.CreateFormFile(fmt.Sprintf("files[%d]", i), file.Name)
			_, _ = part.Write(file.Data)
		}
		_ = parts.Close()
		kind = parts.FormDataContentType()
	}
	request, _ := http.NewRequest(method, r.URL+"/api/v10"+path, content)
	request.Header.Set("Content-Type", kind)
	request.Header.Set("Authorization", "Bot "+r.Token)
	return r.do(request)
}

func (r rig) do(request *http.Request) reply {
	r.Helper()
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		r.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return reply{r.T, response.StatusCode, body}
}

func (r rig) get(url string) reply {
	r.Helper()
	request, _ := http.NewRequest(http.MethodGet, url, nil)
	return r.do(request)
}

// is checks the status and Discord's error code.
func (r reply) is(status, code int) reply {
	r.t.Helper()
	var body struct{ Code int }
	_ = json.Unmarshal(r.body, &body)
	if r.status != status || body.Code != code {
		r.t.Fatalf("got %d %.300s, want status %d and code %d", r.status, r.body, status, code)
	}
	return r
}

func (r reply) message() (m Message) {
	r.t.Helper()
	if err := json.Unmarshal(r.is(200, 0).body, &m); err != nil {
		r.t.Fatal(err)
	}
	return m
}

func (r rig) register(commands string) reply {
	return r.request("PUT", "/applications/"+r.Bot.ID+"/commands", commands)
}

func (r rig) respond(i *Interaction, body string, files ...File) reply {
	r.Helper()
	if i.Err() != nil {
		r.Fatal(i.Err())
	}
	return r.request("POST", "/interactions/"+i.ID+"/"+i.Token+"/callback", body, files...)
}

func (r rig) original(method string, i *Interaction, body string, files ...File) reply {
	return r.request(method, "/webhooks/"+r.Bot.ID+"/"+i.Token+"/messages/@original", body, files...)
}

func (r rig) followUp(i *Interaction, body string) reply {
	return r.request("POST", "/webhooks/"+r.Bot.ID+"/"+i.Token, body)
}

func (r rig) post(body string, files ...File) reply {
	return r.request("POST", "/channels/"+r.channel.ID+"/messages", body, files...)
}

// answer is the answer as it stands.
func (r rig) answer(i *Interaction) Answer {
	r.Helper()
	answer, err := i.WaitAck(r.Context())
	if err != nil {
		r.Fatal(err)
	}
	return answer
}

// lastRefusalNames checks that the latest refusal is about this part of the body.
func (r rig) lastRefusalNames(part string) {
	r.Helper()
	refusals := r.Refusals()
	if last := refusals[len(refusals)-1].String(); !strings.Contains(last, part) {
		r.Errorf("the refusal %q does not name %q", last, part)
	}
}

// at follows a path such as "data.options.0.value" into JSON, and gives what is there as JSON.
func at(data []byte, path string) string {
	for key := range strings.SplitSeq(path, ".") {
		var fields map[string]json.RawMessage
		var items []json.RawMessage
		if json.Unmarshal(data, &items) == nil && int(number(key)) < len(items) {
			data = items[number(key)]
		} else {
			_ = json.Unmarshal(data, &fields)
			data = fields[key]
		}
	}
	return string(data)
}

func expect[T comparable](r rig, what string, got, want T) {
	r.Helper()
	if got != want {
		r.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func quoted(text string) string { return `"` + text + `"` }

// letters is a JSON string of n characters, each of two bytes.
func letters(n int) string { return quoted(strings.Repeat("é", n)) }

// several is a JSON array of n items, with "$" in each replaced by its number.
func several(n int, item string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = strings.ReplaceAll(item, "$", fmt.Sprint(i))
	}
	return "[" + strings.Join(items, ",") + "]"
}
