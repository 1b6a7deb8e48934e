package store_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// textSizes lists the length of each event's text in a contest's history.
func textSizes(t *testing.T, s *store.Store, c contest.Contest, after int) (sizes []int) {
	t.Helper()
	for e, err := range s.History(t.Context(), c.Terms, after, c.Seq) {
		if err != nil || e.Seq != after+len(sizes)+1 || s.ConnectionsInUse() > 0 {
			t.Fatalf("event %d comes with %d connections held: %v", e.Seq, s.ConnectionsInUse(), err)
		}
		sizes = append(sizes, len(e.Content.Text))
	}
	return sizes
}

func countRows(t *testing.T, s *store.Store, table string) string {
	t.Helper()
	return storetest.Get(t, s, func(tx *store.Tx) (string, error) { return tx.Text(`SELECT COUNT(*) FROM ` + table) })
}

func TestHistoryIsWholeAcrossBatchesAndHoldsNoConnection(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		terms := storetest.Publish(t, s, "1", noon)
		storetest.Answer(t, s, terms, "7", strings.Repeat("x", 1<<20), 5)
		c := storetest.Answer(t, s, terms, "8", "y", 1001)
		want := append(slices.Repeat([]int{1 << 20}, 5), slices.Repeat([]int{1}, 1001)...)
		for _, after := range []int{0, 4, c.Seq} {
			if got := textSizes(t, s, c, after); !slices.Equal(got, want[after:]) {
				t.Errorf("after %d there are %d events, or their texts differ", after, len(got))
			}
		}
	})
}

func TestForgettingGoesOnInAnotherProcess(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, url string) {
		first := storetest.SQLite(t)
		s := storetest.Open(t, first)
		var terms history.Terms
		for _, server := range []string{"1", "2"} {
			terms = storetest.Publish(t, s, server, noon)
			storetest.Answer(t, s, terms, "7", strings.Repeat("x", 1<<20), 5)
			storetest.Answer(t, s, terms, "8", "kept", 1)
		}
		finished, err := s.Forget(t.Context(), "7", noon)
		if left := countRows(t, s, "contest_contents"); finished || err != nil || left != "8" {
			t.Fatalf("one transaction left %s of 12 answers: %v, %v", left, finished, err)
		}
		c := storetest.Answer(t, s, terms, "7", "again", 1)
		want := []int{0, 0, 0, 0, 0, len("kept"), len("again")}
		if got := textSizes(t, s, c, 0); !slices.Equal(got, want) {
			t.Errorf("meanwhile the history has texts of %v bytes", got)
		}

		if _, err := store.Copy(t.Context(), first, url); err != nil {
			t.Fatal(err)
		}
		s = storetest.Open(t, url)
		until := storetest.Read(t, s, func(tx *store.Tx) time.Time { return tx.ForgottenUntil("7") })
		if !until.Equal(noon.Add(store.ForgottenPeriod)) {
			t.Errorf("the copy keeps the member's hash until %s", until)
		}
		if err := s.FinishForgetting(t.Context()); err != nil {
			t.Fatal(err)
		}
		got, left := textSizes(t, s, c, 0), countRows(t, s, "contest_contents")
		if !slices.Equal(got, want) || left != "3" || countRows(t, s, "contest_erasures") != "0" {
			t.Errorf("%s answers are left, and the history has texts of %v bytes", left, got)
		}
	})
}

func TestEscapesCountAgainstAMembersExport(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		storetest.Answer(t, s, storetest.Publish(t, s, "1", noon), "7", strings.Repeat("\x01", 1<<20), 4)
		member := storetest.Read(t, s, func(tx *store.Tx) store.Member { return tx.Member("7") })
		if entries := member.Contests[0].Entries; entries[2].Omitted || !entries[3].Omitted {
			t.Error("want three answers that take 6 MiB each as JSON, and the fourth omitted")
		}
	})
}

// BenchmarkForget forgets 256 MiB of answers, and reports the longest that another write waits. Use -benchtime 1x.
func BenchmarkForget(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { benchmarkForget(b, storetest.Open(b, storetest.SQLite(b))) })
	b.Run("postgres", func(b *testing.B) { benchmarkForget(b, storetest.Open(b, storetest.Postgres(b))) })
}

func benchmarkForget(b *testing.B, s *store.Store) {
	noise := make([]byte, 256<<10) // PostgreSQL would compress anything else.
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	storetest.Answer(b, s, storetest.Publish(b, s, "1", noon), "7", string(noise), 1024)
	b.ResetTimer()
	done := make(chan error, 1)
	go func() {
		_, err := s.Forget(b.Context(), "7", noon)
		done <- errors.Join(err, s.FinishForgetting(b.Context()))
	}()
	var longest time.Duration
	for len(done) == 0 {
		began := time.Now()
		storetest.Update(b, s, saveRole("7"))
		longest = max(longest, time.Since(began))
		time.Sleep(5 * time.Millisecond)
	}
	if err := <-done; err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(longest.Seconds()*1000, "longest-wait-ms")
}

// A member who asks again, after a failure, must still have their source taken off the results.
func TestWithdrawnSourcesAreListedAgain(t *testing.T) {
	s := storetest.Open(t, scratchCopy(t, "testdata/1.db"))
	user := storetest.Get(t, s, func(tx *store.Tx) (string, error) {
		return tx.Text(`SELECT user_id FROM contest_members JOIN contest_contents USING (contest_id)
			WHERE consent AND owner = player`)
	})
	for try := range 2 {
		var listed []store.Listing
		storetest.Write(t, s, func(tx *store.Tx) { listed = tx.WithdrawSources(user) })
		if shared := countRows(t, s, "contest_contents WHERE consent"); len(listed) != 1 || shared != "0" {
			t.Errorf("try %d lists %d contests, and leaves %s sources shared", try, len(listed), shared)
		}
	}
}
