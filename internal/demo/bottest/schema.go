package bottest

import (
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/demo/standin/schema"
	"github.com/gridbot/gridbot/internal/testenv"
)

// shared is the schema that all of a package's tests use, since compiling it takes longer than most of them.
var shared struct {
	once sync.Once
	spec *schema.Spec
	err  error
	// commands holds the lists of commands that were checked. Each start of the bot sends the same long one.
	commands sync.Map
}

// schemaCheck validates each request. Without the schema a test still has its
// own business to do, so it runs on; the tests of package schema say what is missing.
func schemaCheck(t testing.TB) func(standin.Request) {
	path := filepath.Join(testenv.Root(t), "..", "shared", "discord", "openapi.json")
	_, benchmark := t.(*testing.B)
	if _, err := os.Stat(path); err != nil || benchmark {
		return nil
	}
	shared.once.Do(func() { shared.spec, shared.err = schema.Load(path) })
	if shared.err != nil {
		t.Fatal(shared.err)
	}
	return func(request standin.Request) {
		if request.Route == standin.PutCommands {
			if _, checked := shared.commands.LoadOrStore(string(request.Body), nil); checked {
				return
			}
		}
		if err := shared.spec.Validate(request); err != nil {
			t.Errorf("%s does not fit Discord's schema: %v", request.Route, err)
		}
	}
}
