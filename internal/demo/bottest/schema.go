package bottest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/demo/standin/schema"
	"github.com/gridbot/gridbot/internal/testenv"
)

// schemaCheck validates each request. Without the schema a test still has its
// own business to do, so it runs on; the tests of package schema say what is missing.
func schemaCheck(t testing.TB) func(standin.Request) {
	path := filepath.Join(testenv.Root(t), "..", "shared", "discord", "openapi.json")
	_, benchmark := t.(*testing.B)
	if _, err := os.Stat(path); err != nil || benchmark {
		return nil
	}
	spec, err := schema.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return func(request standin.Request) {
		if err := spec.Validate(request); err != nil {
			t.Errorf("%s does not fit Discord's schema: %v", request.Route, err)
		}
	}
}
