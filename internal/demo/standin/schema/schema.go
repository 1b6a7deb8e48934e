// Package schema holds the bodies that the stand-in receives to Discord's own
// description of its REST API, specs/openapi.json of discord/discord-api-spec.
package schema

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/gridbot/gridbot/internal/demo/standin"
)

// Spec validates requests. It is safe for concurrent use.
type Spec struct {
	routes    map[standin.Route]*jsonschema.Schema
	callbacks map[json.Number]*jsonschema.Schema // by type, since their union's errors are unreadable
}

// Load compiles the description at path. That takes a tenth of a second, so
// share the result among tests.
func Load(path string) (*Spec, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", path, err)
	}
	const resource = "mem:///openapi.json"
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	err = compiler.AddResource(resource, document)
	at := func(pointer string) (schema *jsonschema.Schema) {
		if err == nil {
			schema, err = compiler.Compile(resource + "#" + pointer)
		}
		return schema
	}
	named := func(name string) *jsonschema.Schema { return at("/components/schemas/" + name) }
	const commandsPath = "/paths/~1applications~1%7Bapplication_id%7D~1commands"
	spec := &Spec{
		routes: map[standin.Route]*jsonschema.Schema{
			standin.PutCommands:   at(commandsPath + "/put/requestBody/content/application~1json/schema"),
			standin.EditReply:     named("IncomingWebhookUpdateRequestPartial"),
			standin.FollowUp:      named("IncomingWebhookRequestPartial"),
			standin.CreateMessage: named("MessageCreateRequest"),
			standin.StartThread:   named("CreateTextThreadWithMessageRequest"),
			standin.CreateEvent:   named("ExternalScheduledEventCreateRequest"),
			standin.EditEvent:     named("ExternalScheduledEventPatchRequestPartial"),
			standin.EditMessage:   named("MessageEditRequestPartial"),
		},
		callbacks: map[json.Number]*jsonschema.Schema{
			"4": named("CreateMessageInteractionCallbackRequest"),
			"5": named("CreateMessageInteractionCallbackRequest"),
			"6": named("UpdateMessageInteractionCallbackRequest"),
			"7": named("UpdateMessageInteractionCallbackRequest"),
			"8": named("ApplicationCommandAutocompleteCallbackRequest"),
			"9": named("ModalInteractionCallbackRequest"),
		},
	}
	if err != nil {
		return nil, fmt.Errorf("compile %s: %w", path, err)
	}
	return spec, nil
}

// Validate checks a request's body, if its route has one.
func (s *Spec) Validate(request standin.Request) error {
	schema := s.routes[request.Route]
	if schema == nil && request.Route != standin.Callback {
		return nil
	}
	body, err := jsonschema.UnmarshalJSON(bytes.NewReader(request.Body))
	if err != nil {
		return fmt.Errorf("%s: %w", request.Route, err)
	}
	switch request.Route {
	case standin.PutCommands:
		permissionsAsNumbers(body)
	case standin.Callback:
		response, _ := body.(map[string]any)
		kind, _ := response["type"].(json.Number)
		schema = s.callbacks[kind]
		if schema == nil {
			return fmt.Errorf("%s: unknown type %q", request.Route, kind)
		}
	}
	if err := schema.Validate(body); err != nil {
		return fmt.Errorf("%s: %w", request.Route, err)
	}
	return nil
}

// permissionsAsNumbers bridges a disagreement: Discord's documentation asks for
// a string, and its description for an integer.
func permissionsAsNumbers(body any) {
	const key = "default_member_permissions"
	commands, _ := body.([]any)
	for _, command := range commands {
		fields, _ := command.(map[string]any)
		if text, ok := fields[key].(string); ok {
			fields[key] = json.Number(text)
		}
	}
}
