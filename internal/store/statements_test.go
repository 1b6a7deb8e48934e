package store

import (
	"path/filepath"
	"testing"
)

func TestAPreparedQueryReadsWhatAPlainOneDoes(t *testing.T) {
	s, err := Open(t.Context(), filepath.Join(t.TempDir(), "test.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	for round := range int64(3) {
		err := s.Write(t.Context(), func(tx *Tx) {
			id := tx.nextID("test")
			if prepared := len(tx.unprepared) == 0; id != round+1 || prepared != (round > 0) {
				t.Errorf("round %d got the ID %d, and left %v unprepared", round, id, tx.unprepared)
			}
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
