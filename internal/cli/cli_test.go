package cli

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gridbot/gridbot/internal/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"gridbot": func() {
		os.Exit(Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}})
}

// TestScripts runs the terminal sessions in testdata, where $EXAMPLES is the folder of examples.
func TestScripts(t *testing.T) {
	examples := filepath.Join(testenv.Root(t), "examples")
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", examples)
			return nil
		},
	})
}
