package store_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func TestProblemsAreCopiedAndCountAgainstTheBudget(t *testing.T) {
	from, now := filepath.Join(t.TempDir(), "from.db"), time.Now()
	problems := history.Problems{{Title: "Keys", Answers: "piano", Input: history.File{Name: "a", Data: []byte{0, 255}}}}
	terms := history.Terms{Server: "1", Start: now, End: now, ProblemsHash: problems.Hash()}.Publish(now)
	draft := history.Draft{ID: "2", Host: "3", Expires: now.Add(time.Hour), Terms: terms, Problems: problems}
	err := storetest.Open(t, from).Write(t.Context(), func(tx *store.Tx) {
		tx.AddContest(terms)
		tx.AddProblems(terms, store.EncodeProblems(problems))
		tx.SaveDraft(&draft)
		tx.SaveDraft(&draft)
	})
	if err != nil {
		t.Fatal(err)
	}
	for name, url := range map[string]func(testing.TB) string{
		"sqlite":   func(t testing.TB) string { return filepath.Join(t.TempDir(), "to.db") },
		"postgres": storetest.Postgres,
	} {
		t.Run(name, func(t *testing.T) {
			to := url(t)
			if _, err := store.Copy(t.Context(), from, to); err != nil {
				t.Fatal(err)
			}
			s := storetest.Open(t, to)
			stored := func(tx *store.Tx) int64 { return tx.ServerBytes("1") }
			copied := storetest.Get(t, s, func(tx *store.Tx) (history.Problems, error) { return tx.Problems(terms) })
			kept := storetest.Get(t, s, func(tx *store.Tx) (history.Problems, error) {
				whole, err := tx.WholeProblem("2", draft.Problems[0])
				return history.Problems{whole}, err
			})
			member := storetest.Read(t, s, func(tx *store.Tx) store.Member { return tx.Member("3") })
			if copied.Hash() != terms.ProblemsHash || kept.Hash() != terms.ProblemsHash || len(member.Drafts) != 1 {
				t.Errorf("the copy has %v, %v and %v", copied, kept, member)
			}
			before := storetest.Read(t, s, stored)
			if _, err := s.Forget(t.Context(), "3", noon); err != nil {
				t.Fatal(err)
			}
			want := int64(len(store.EncodeProblems(problems)))
			if after := storetest.Read(t, s, stored); before <= 2*want || after != want {
				t.Errorf("the server holds %d bytes, and %d once the host is forgotten; want %d then", before, after, want)
			}
		})
	}
}

func TestALongAnswerWithUnclearBarsStaysInItsDraft(t *testing.T) {
	answers := strings.Repeat("語|", 5000)
	draft := history.Draft{ID: "2", Host: "3", Expires: noon, Problems: history.Problems{{Answers: answers, UnclearBars: true}}}
	storetest.Write(t, storetest.Open(t, storetest.SQLite(t)), func(tx *store.Tx) { tx.SaveDraft(&draft) })
	if draft.Problems[0].Answers != answers {
		t.Error("the answer was moved out, so the host's choice cannot split it")
	}
}
