package cli

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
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

// Whatever a package computes before main, every run of the command line waits for.
func TestLittleIsComputedBeforeMain(t *testing.T) {
	const mostBytes = 6 << 10 // A compiled regular expression takes about as much.
	cmd := exec.CommandContext(t.Context(), testenv.Build(t, "."), "--version")
	cmd.Env = append(os.Environ(), "GODEBUG=inittrace=1")
	trace, err := cmd.CombinedOutput()
	ours := regexp.MustCompile(`(?m)^init \S+/gridbot/(\S+) .* (\d+) bytes`).FindAllStringSubmatch(string(trace), -1)
	if err != nil || len(ours) == 0 {
		t.Fatalf("no trace of our packages (%v):\n%s", err, trace)
	}
	for _, match := range ours {
		if size, _ := strconv.Atoi(match[2]); size > mostBytes {
			t.Errorf("%s allocates %d bytes before main: use lazy.MustCompile or sync.OnceValue", match[1], size)
		}
	}
}
