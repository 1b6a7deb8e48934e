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
