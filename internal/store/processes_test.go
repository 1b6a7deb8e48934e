package store_test

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"testing"

	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func countStart(tx *store.Tx) {
	tx.NextID("starts")
}

func TestProcessesThatStartTogetherMigrateOnce(t *testing.T) {
	if url := os.Getenv("GRIDBOT_TEST_CHILD"); url != "" {
		_, _ = io.Copy(io.Discard, os.Stdin) // the starting gun
		storetest.Write(t, storetest.Open(t, url), countStart)
		return
	}
	const processes = 4
	name := t.Name()
	storetest.EachURL(t, func(t *testing.T, url string) {
		gun, trigger, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = gun.Close() }()
		var children [processes]*exec.Cmd
		for i := range children {
			child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+name+"$")
			child.Env = append(os.Environ(), "GRIDBOT_TEST_CHILD="+url)
			child.Stdin, child.Stdout = gun, new(bytes.Buffer)
			if err := child.Start(); err != nil {
				t.Fatal(err)
			}
			children[i] = child
		}
		_ = trigger.Close()
		for _, child := range children {
			if err := child.Wait(); err != nil {
				t.Errorf("%v\n%s", err, child.Stdout)
			}
		}
		starts := storetest.Get(t, storetest.Open(t, url), func(tx *store.Tx) (string, error) {
			return tx.Text(`SELECT value FROM counters WHERE name = 'starts'`)
		})
		if starts != "4" {
			t.Errorf("%s of %d processes could write", starts, processes)
		}
	})
}
