package schema_test

import (
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/demo/standin/schema"
	"github.com/gridbot/gridbot/internal/testenv"
)

func TestEveryRouteWithABodyIsValidated(t *testing.T) {
	spec, err := schema.Load(testenv.Shared(t, "discord/openapi.json"))
	if err != nil {
		t.Fatal(err)
	}
	// Each body is valid until its "$" grows too long.
	for _, test := range []struct {
		route standin.Route
		body  string
	}{
		{standin.PutCommands, `[{"name": "go", "description": "$", "default_member_permissions": "32"}]`},
		{standin.Callback, `{"type": 4, "data": {"content": "$"}}`},
		{standin.Callback, `{"type": 7, "data": {"content": "$"}}`},
		{standin.Callback, `{"type": 8, "data": {"choices": [{"name": "$", "value": "v"}]}}`},
		{standin.Callback, `{"type": 9, "data": {"custom_id": "f", "title": "$", "components": [
			{"type": 1, "components": [{"type": 4, "custom_id": "i", "style": 1, "label": "l"}]}]}}`},
		{standin.EditReply, `{"content": "$"}`},
		{standin.FollowUp, `{"content": "$"}`},
		{standin.CreateMessage, `{"content": "$"}`},
		{standin.EditMessage, `{"content": "$"}`},
	} {
		if err := spec.Validate(standin.Request{Route: test.route, Body: []byte(test.body)}); err != nil {
			t.Errorf("%s: %v", test.body, err)
		}
		tooLong := strings.Replace(test.body, "$", strings.Repeat("x", 4001), 1)
		if spec.Validate(standin.Request{Route: test.route, Body: []byte(tooLong)}) == nil {
			t.Errorf("%s passes with 4,001 characters", test.body)
		}
	}
}

// The stand-in leaves these to the schema.
func TestValuesOutsideDiscordsListsAreRefused(t *testing.T) {
	spec, err := schema.Load(testenv.Shared(t, "discord/openapi.json"))
	if err != nil {
		t.Fatal(err)
	}
	const named, row = `"name": "n", "description": "d"`, `{"components": [{"type": 1, "components": [`
	for _, test := range []struct {
		route           standin.Route
		body, good, bad string
	}{
		{standin.PutCommands, `[{` + named + `, "type": $}]`, "1", "9"},
		{standin.PutCommands, `[{` + named + `, "options": [{` + named + `, "type": $}]}]`, "3", "0"},
		{standin.PutCommands, `[{` + named + `, "options": [{` + named + `, "type": $}]}]`, "11", "12"},
		{standin.PutCommands, `[{` + named + `, "contexts": [$]}]`, "2", "3"},
		{standin.PutCommands, `[{` + named + `, "integration_types": [$]}]`, "1", "2"},
		{standin.PutCommands, `[{` + named + `, "default_member_permissions": "$"}]`, "32", "-1"},
		{standin.CreateMessage, `{"embeds": [{"title": "t", "color": $}]}`, "16777215", "16777216"},
		{standin.CreateMessage, `{"content": "x", "allowed_mentions": {"parse": ["$"]}}`, "users", "all"},
		{standin.CreateMessage, row + `{"type": 2, "label": "l", "custom_id": "c", "style": $}]}]}`, "4", "0"},
		{standin.CreateMessage, row + `{"type": 3, "custom_id": "c",
			"options": [{"label": "l", "value": "v", "description": "$"}]}]}]}`, "d", strings.Repeat("d", 101)},
		{standin.Callback, `{"type": 9, "data": {"custom_id": "f", "title": "t", "components": [
			{"type": 18, "label": "l", "component": {"type": 4, "custom_id": "i", "style": $}}]}}`, "2", "0"},
	} {
		for value, valid := range map[string]bool{test.good: true, test.bad: false} {
			body := strings.Replace(test.body, "$", value, 1)
			if err := spec.Validate(standin.Request{Route: test.route, Body: []byte(body)}); (err == nil) != valid {
				t.Errorf("%s: %v", body, err)
			}
		}
	}
}
