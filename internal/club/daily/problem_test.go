package daily

import (
	"reflect"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func TestAProblemThatDoesNotExistIsNotCorrected(t *testing.T) {
	s := Service{Store: storetest.Open(t, storetest.SQLite(t)), Now: time.Now}
	for id := range int64(2) {
		_, err := s.Correct(t.Context(), "1", "host", id, func(p *store.DailyProblem) error {
			p.Answers = "42"
			return nil
		})
		if !mistake.Is(err) {
			t.Errorf("correcting problem %d gives %v, want a mistake", id, err)
		}
	}
}

func TestFilesThatAreCorrectedMeanwhileAreShownAsTheyAreNow(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		stale := store.DailyProblem{
			ProblemEntry: store.ProblemEntry{Server: "1", Status: store.ProblemShown},
			Picture:      history.File{Name: "a.png", Data: []byte("a")},
			File:         history.File{Name: "a.txt", Data: []byte("a")},
		}
		want := history.File{Name: "b.csv", Data: []byte("b")}
		storetest.Write(t, db, func(tx *store.Tx) {
			tx.SaveDailyProblem(&stale)
			tx.SaveDailyProblem(&store.DailyProblem{ProblemEntry: stale.ProblemEntry, File: want})
		})
		p, err := Service{Store: db}.WithFiles(t.Context(), Puzzle{Problem: stale})
		if err != nil || p.Problem.Picture.Name != "" || !reflect.DeepEqual(p.Problem.File, want) {
			t.Errorf("got the picture %q, the file %q and %v", p.Problem.Picture, p.Problem.File, err)
		}
	})
}
