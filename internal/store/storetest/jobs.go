package storetest

import (
	"sync"
	"testing"
	"testing/synctest"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/store"
)

// OnFakeTime runs test on an empty SQLite store under [synctest.Test]. The clock starts at midnight UTC on
// 1 January 2000, and moves only when every goroutine is waiting.
func OnFakeTime(t *testing.T, test func(*testing.T, *store.Store)) {
	t.Helper()
	url := SQLite(t)
	Prepare(t, url)
	synctest.Test(t, func(t *testing.T) { test(t, Open(t, url)) })
}

// RunJob runs a background job until the test ends.
func RunJob(t *testing.T, job chat.Job, channels chat.Channels) {
	var running sync.WaitGroup
	running.Go(func() { job(t.Context(), channels) })
	t.Cleanup(running.Wait)
}
