package rank_test

import (
	"slices"
	"testing"

	"github.com/gridbot/gridbot/internal/rank"
)

func TestTiesShareARankAndTheNextRowSkips(t *testing.T) {
	type row struct{ score, rank int }
	rows := []row{{score: 9}, {score: 7}, {score: 7}, {score: 7}, {score: 1}}
	rank.Assign(rows, func(r *row) *int { return &r.rank }, func(a, b row) bool { return a.score == b.score })
	if want := []row{{9, 1}, {7, 2}, {7, 2}, {7, 2}, {1, 5}}; !slices.Equal(rows, want) {
		t.Errorf("got %v, want %v", rows, want)
	}
}
