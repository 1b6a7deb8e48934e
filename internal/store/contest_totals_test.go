package store_test

import (
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/club/members"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// runningContest returns a function that records a wrong answer to a new contest.
func runningContest(t *testing.T, s *store.Store, server string) func(interaction, text string) (history.Event, error) {
	terms := history.Terms{
		Server: server, Preset: contest.Sprint, Puzzles: []string{"rotate"}, Level: "easy",
		Start: noon, End: noon.Add(time.Hour),
	}.Publish(noon)
	storetest.Write(t, s, func(tx *store.Tx) { terms = tx.AddContest(terms) })
	r := referee.New(referee.Config{Store: s, Now: func() time.Time { return noon }})
	return func(interaction, text string) (history.Event, error) {
		_, e, err := r.Record(t.Context(), terms, referee.Act{
			Interaction: interaction,
			Members:     []history.Member{terms.Member("1", "Member 1")},
			Content:     history.Content{Text: text},
			Event: func(contest.Contest) history.Event {
				return history.Event{Kind: history.Answered, At: noon, Task: 1}
			},
		})
		return e, err
	}
}

func TestAFullServerTakesOnlyShortAnswers(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		if _, err := runningContest(t, s, "1")("", "first"); err != nil {
			t.Fatal(err)
		}
		execute(t, s, fmt.Sprint(`UPDATE contest_members SET content_bytes = `, store.ServerBudget))
		full, other := runningContest(t, s, "1"), runningContest(t, s, "2")
		long := strings.Repeat("x", contest.ShortAnswerBytes+1)
		if _, err := full("", long); err == nil || !strings.Contains(err.Error(), "used its 1,024 MiB") {
			t.Errorf("a long answer gives %v", err)
		}
		_, short := full("", long[1:])
		_, elsewhere := other("", long)
		if short != nil || elsewhere != nil {
			t.Errorf("a short answer gives %v, and a long one in another server %v", short, elsewhere)
		}
	})
}

func TestRelease1sContestsCountInTotals(t *testing.T) {
	s := storetest.Open(t, scratchCopy(t, "testdata/1.db"))
	text := func(query string) string {
		return storetest.Get(t, s, func(tx *store.Tx) (string, error) { return tx.Text(query) })
	}
	counted := text(`SELECT SUM(content_bytes) FROM contest_members`)
	stored := text(`SELECT SUM(LENGTH(body)) + SUM(LENGTH(source)) FROM contest_contents`)
	if counted != stored {
		t.Errorf("%s bytes are counted, and %s stored", counted, stored)
	}

	r := members.Service{Store: s, Log: slog.New(slog.DiscardHandler), Referee: referee.New(referee.Config{Store: s})}
	user := text(`SELECT user_id FROM contest_members WHERE name = 'Member 1'`)
	for range 2 { // worked out, and then as saved
		results, _, err := r.Results(t.Context(), user, "")
		var got []string
		for _, result := range results {
			got = append(got, fmt.Sprint(result.Number, result.Result))
		}
		const want = "6 {true 1 0 0 false}, 4 {true 1 1 2 true}, 3 {true 6 1 2 true}, 1 {true 5 1 3 true}"
		if err != nil || strings.Join(got, ", ") != want {
			t.Errorf("got %s and %v, want %s", strings.Join(got, ", "), err, want)
		}
	}
}

func TestRelease1sWithdrawnConsentCoversEarlierSources(t *testing.T) {
	for laterTask, want := range map[string]string{"task": "0", "task + 1": "1"} {
		path := scratchCopy(t, "testdata/1.db")
		db, err := sql.Open("sqlite", path)
		if err != nil {
			t.Fatal(err)
		}
		// The one shared source gets a successor that is kept to the jury.
		_, err = db.ExecContext(t.Context(), `
			INSERT INTO contest_events
			SELECT contest_id, 99, '', kind, happened_at, actor, `+laterTask+`, input, is_right, score,
				text_hash, source_hash, until_at, player, entry, elegance, performance
			FROM contest_events JOIN contest_contents USING (contest_id, seq) WHERE consent;
			INSERT INTO contest_contents
			SELECT contest_id, 99, owner, FALSE, source_type, body, source FROM contest_contents WHERE consent`)
		if err := errors.Join(err, db.Close()); err != nil {
			t.Fatal(err)
		}
		shared := storetest.Get(t, storetest.Open(t, path), func(tx *store.Tx) (string, error) {
			return tx.Text(`SELECT COUNT(*) FROM contest_contents WHERE consent`)
		})
		if shared != want {
			t.Errorf("with a later source at %s, %s are shared, want %s", laterTask, shared, want)
		}
	}
}
