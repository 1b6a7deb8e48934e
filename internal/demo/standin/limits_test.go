package standin

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// A limit is a body with a hole, which takes up to most characters or items.
type limit struct {
	names string // in the refusal
	body  string
	most  int
	item  string // characters, if empty
}

func (l limit) with(n int) string {
	if l.item == "" {
		return fmt.Sprintf(l.body, letters(n))
	}
	return fmt.Sprintf(l.body, several(n, l.item))
}

// holdLimits checks that each limit can be reached and not passed.
func (r rig) holdLimits(send func(string) reply, success int, limits []limit) {
	r.Helper()
	for _, l := range limits {
		send(l.with(l.most)).is(success, 0)
		send(l.with(l.most+1)).is(400, errInvalidBody.Code)
		r.lastRefusalNames(l.names)
	}
}

func (r rig) refuseAll(send func(string) reply, bodies map[string]string) {
	r.Helper()
	for names, body := range bodies {
		send(body).is(400, errInvalidBody.Code)
		r.lastRefusalNames(names)
	}
}

func row(components ...string) string {
	return `{"components": [{"type": 1, "components": [` + strings.Join(components, ",") + `]}]}`
}

const (
	aButton = `{"type": 2, "style": 1, "label": "Go", "custom_id": "b$"}`
	aSelect = `{"type": 3, "custom_id": "s", "options": [{"label": "One", "value": "1"}]}`
)

func TestMessageLimits(t *testing.T) {
	r := newRig(t, Config{})
	send := func(body string) reply { return r.post(body) }
	r.holdLimits(send, 200, []limit{
		{"content", `{"content": %s}`, 2000, ""},
		{"nonce", `{"content": "x", "nonce": %s}`, 25, ""},
		{"roles", `{"content": "x", "allowed_mentions": {"roles": %s}}`, 100, `"$"`},
		{"embeds", `{"embeds": %s}`, 10, `{"title": "t"}`},
		{"embeds.0.title", `{"embeds": [{"title": %s}]}`, 256, ""},
		{"embeds.0.description", `{"embeds": [{"description": %s}]}`, 4096, ""},
		{"footer.text", `{"embeds": [{"footer": {"text": %s}}]}`, 2048, ""},
		{"embeds.characters", `{"embeds": [{"description": ` + letters(4000) + `}, {"description": %s}]}`, 2000, ""},
		{"components", `{"components": %s}`, 5, `{"type": 1, "components": [` + aButton + `]}`},
		{"components.0.components", `{"components": [{"type": 1, "components": %s}]}`, 5, aButton},
		{"custom_id", row(`{"type": 2, "style": 1, "label": "l", "custom_id": %s}`), 100, ""},
		{"label", row(`{"type": 2, "style": 1, "label": %s, "custom_id": "c"}`), 80, ""},
		{"options", row(`{"type": 3, "custom_id": "c", "options": %s}`), 25, `{"label": "l", "value": "$"}`},
		{"options.0.label", row(`{"type": 3, "custom_id": "c", "options": [{"label": %s, "value": "v"}]}`), 100, ""},
		{"placeholder", row(`{"type": 3, "custom_id": "c", "placeholder": %s, "options": [{"label": "l", "value": "v"}]}`), 150, ""},
	})
	r.refuseAll(send, map[string]string{
		"is used twice":   row(aButton, aButton),
		"custom_id":       row(`{"type": 2, "style": 1, "label": "l"}`),
		"label":           row(`{"type": 2, "style": 1, "custom_id": "c"}`),
		"a row to itself": row(aButton, aSelect),
		"fields":          `{"embeds": [{"fields": []}]}`,
		"contnet":         `{"contnet": "x"}`,
		"titel":           `{"embeds": [{"titel": "x"}]}`,
		"image.url":       `{"embeds": [{"image": {"url": "attachment://absent.png"}}]}`,
		"style":           row(`{"type": 2, "style": 5, "label": "l", "custom_id": "c"}`),
		"and listed":      `{"content": "x", "allowed_mentions": {"parse": ["roles"], "roles": ["1"]}}`,
		"not uploaded":    `{"content": "x", "attachments": [{"id": 0, "filename": "a"}]}`,
	})
	send(`{"content": " "}`).is(400, errEmptyMessage.Code)
	send(`{"content": `).is(400, errInvalidJSON.Code)
	tooLong := send(`{"embeds": [{"title": ` + letters(257) + `}]}`).body
	expect(r, "the answer names the place", strings.Contains(at(tooLong, "errors"), "embeds.0.title"), true)
}

func TestFileLimits(t *testing.T) {
	r := newRig(t, Config{UploadLimit: 4})
	file := File{"a.txt", []byte("1234")}
	r.post(`{}`, slices.Repeat([]File{file}, 10)...).is(200, 0)
	r.post(`{}`, slices.Repeat([]File{file}, 11)...).is(400, errInvalidBody.Code)
	r.post(`{}`, File{"a.txt", []byte("12345")}).is(413, errTooLarge.Code)
	r.holdLimits(func(body string) reply { return r.post(body, file) }, 200, []limit{
		{"description", `{"attachments": [{"id": "0", "description": %s}]}`, 1024, ""},
	})
}

func TestCommandRules(t *testing.T) {
	r := newRig(t, Config{})
	options := func(list string) string { return `[{"name": "c", "description": "d", "options": ` + list + `}]` }
	const (
		text   = `"type": 3, "name": "o", "description": "d"`
		nth    = `"type": 3, "name": "o$", "description": "d"`
		sub    = `"type": 1, "name": "s", "description": "d"`
		choice = `{"name": "n", "value": "$"}`
	)
	long := `{` + nth + `, "choices": ` + several(5, `{"name": `+letters(100)+`, "value": `+letters(99)+`}`) + `}`
	r.holdLimits(r.register, 200, []limit{
		{"slash_commands", `%s`, 100, `{"name": "c$", "description": "d"}`},
		{"message_commands", `%s`, 15, `{"type": 3, "name": "Command $"}`},
		{"0.name", `[{"name": %s, "description": "d"}]`, 32, ""},
		{"0.description", `[{"name": "c", "description": %s}]`, 100, ""},
		{"0.options", options(`%s`), 25, `{` + nth + `}`},
		{"choices", options(`[{` + text + `, "choices": %s}]`), 25, choice},
		{"characters", options(`%s`), 8, long},
	})
	r.refuseAll(r.register, map[string]string{
		"lowercase":        `[{"name": "Go", "description": "d"}]`,
		"0.name":           `[{"name": "go on", "description": "d"}]`,
		"0.description":    `[{"name": "go"}]`,
		"1.name":           several(2, `{"name": "go", "description": "d"}`),
		"context menu":     `[{"type": 3, "name": "Go", "description": "d"}]`,
		"only subcommands": options(`[{` + text + `, "options": [{` + text + `}]}]`),
		"be required":      options(`[{` + sub + `, "required": true}]`),
		"only numbers":     options(`[{` + text + `, "max_value": 1}]`),
		"only strings":     options(`[{"type": 4, "name": "n", "description": "d", "max_length": 1}]`),
		"come first":       options(`[{` + text + `}, {"type": 3, "name": "r", "description": "d", "required": true}]`),
		"is used twice":    options(`[{` + text + `}, {` + text + `}]`),
		"exclude":          options(`[{` + text + `, "autocomplete": true, "choices": [` + choice + `]}]`),
		"option's type":    options(`[{"type": 4, "name": "n", "description": "d", "choices": [` + choice + `]}]`),
		"cannot be mixed":  options(`[{` + text + `}, {` + sub + `}]`),
		"only options":     options(`[{` + sub + `, "options": [{` + sub + `}]}]`),
	})
	r.request("PUT", "/applications/"+r.Bot.ID+"/guilds/1/commands", `[]`).is(403, errNoAccess.Code)
}

func TestAServerTakes200NewCommandsADay(t *testing.T) {
	r := newRig(t, Config{})
	put := func(prefix string) reply {
		commands := several(100, `{"name": "`+prefix+`$", "description": "d"}`)
		return r.request("PUT", "/applications/"+r.Bot.ID+"/guilds/"+r.guild.ID+"/commands", commands)
	}
	for _, prefix := range []string{"a", "a", "b", "b"} {
		put(prefix).is(200, 0)
	}
	put("c").is(400, errDailyCreations.Code)
	r.elapsed.Add(int64(24 * time.Hour))
	put("c").is(200, 0)
}

func TestFormAndSuggestionLimits(t *testing.T) {
	r := newRig(t, Config{})
	input := func(label, more string) string {
		return `{"type": 18, "label": ` + label + `, "component": {"type": 4, "custom_id": "i$", "style": 1` + more + `}}`
	}
	form := func(title, rows string) string {
		return `{"type": 9, "data": {"custom_id": "f", "title": ` + title + `, "components": ` + rows + `}}`
	}
	r.holdLimits(func(body string) reply { return r.respond(r.seat.Run("go"), body) }, 204, []limit{
		{"title", form(`%s`, several(1, input(`"l"`, ""))), 45, ""},
		{"components", form(`"t"`, `%s`), 5, input(`"l"`, "")},
		{"label", form(`"t"`, several(1, input(`%s`, ""))), 45, ""},
		{"content", form(`"t"`, `[{"type": 10, "content": %s}]`), 4000, ""},
		{"description", form(`"t"`, `[{"type": 18, "label": "l", "description": %s,
			"component": {"type": 23, "custom_id": "c"}}]`), 100, ""},
		{"placeholder", form(`"t"`, several(1, input(`"l"`, `, "placeholder": %s`))), 100, ""},
		{"value", form(`"t"`, several(1, input(`"l"`, `, "value": %s`))), 4000, ""},
	})
	r.refuseAll(func(body string) reply { return r.respond(r.seat.Run("go"), body) }, map[string]string{
		"disabled": form(`"t"`, several(1, input(`"l"`, `, "disabled": true`))),
		// The stand-in would not hold members to these, so it takes neither.
		"max_length": form(`"t"`, several(1, input(`"l"`, `, "max_length": 5`))),
		"max_values": form(`"t"`, several(1, input(`"l"`, `, "max_values": 5`))),
	})
	r.holdLimits(func(body string) reply { return r.respond(r.seat.Suggest("go", Opt("n", "")), body) }, 204, []limit{
		{"choices", `{"type": 8, "data": {"choices": %s}}`, 25, `{"name": "n", "value": $}`},
		{"name", `{"type": 8, "data": {"choices": [{"name": %s, "value": 1}]}}`, 100, ""},
	})
}

// Whatever a bot sends is accepted or refused, and a refusal can be sent back.
func FuzzBodies(f *testing.F) {
	f.Add(rigCommands)
	f.Add(row(aButton, aSelect))
	f.Add(`{"content": "<@1>", "embeds": [{"footer": {}}], "attachments": [{"id": 0}]}`)
	f.Add(`{"title": "t", "components": [{"type": 18, "component": {"type": 19}}]}`)
	s, err := Start(Config{Remember: 1})
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(s.Close)
	seat := s.AddUser("Member 1").DM()
	f.Fuzz(func(t *testing.T, body string) {
		refusals := []*Refusal{parse([]byte(body), new([]Command), check.commands)}
		for _, response := range []int{respondNow, respondChoices, respondForm} {
			i := &Interaction{seat: seat}
			refusals = append(refusals, i.respond(response, []byte(body), nil))
			i.forget()
		}
		for _, refusal := range refusals {
			if refusal != nil && at(encode(refusal.wire()), "code") != fmt.Sprint(refusal.Code) {
				t.Fatalf("%v loses its code", refusal)
			}
		}
	})
}
