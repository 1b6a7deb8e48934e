package daily

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/rank"
	"github.com/gridbot/gridbot/internal/store"
)

const (
	// MostPoints is what a result is worth. Each try past the first costs one, and one is always left.
	MostPoints = 5
	// FreeGuesses take the place of the first try in a game of Mastermind.
	FreeGuesses = 4
)

// Points is what solving the puzzle in so many tries is worth.
func (p Puzzle) Points(tries int) int {
	free := 1
	if p.IsGame() {
		free = FreeGuesses
	}
	return max(1, MostPoints-max(0, tries-free))
}

// rank makes a solve a result, and counts it in the post.
func (s Service) rank(tx *store.Tx, p Play) {
	addResult(tx, p)
	if p.Day == p.posted {
		s.editPost(tx, p.schedule, p.Puzzle)
	}
}

// addResult scores a solve in the month of its puzzle. The time of a problem has no limit, since it runs from the post.
func addResult(tx *store.Tx, p Play) {
	took, _ := p.Time()
	if !p.IsProblem() {
		took = min(took, store.LongestDailyTime)
	}
	result := store.DailyResult{
		Server: p.Server, User: p.User.ID, Name: p.User.Name, Day: int(p.Day),
		Tries: p.Progress.Tries, Millis: took.Milliseconds(),
	}
	tx.AddDailyResult(result, p.Day.Month(), p.Points(result.Tries))
}

// A Recap is how a day went in a server.
type Recap struct {
	store.DailyTally
	// Best has no name if its member hides or was forgotten.
	Best store.DailyResult
	// Streak counts the days in a row, up to this one, with a result.
	Streak int
}

func loadRecap(tx *store.Tx, server string, day int) Recap {
	return Recap{tx.DailyTally(server, day), tx.BestDailyResult(server, day), tx.DailyStreak(server, day)}
}

// A Standing is a member's place in a server.
type Standing struct {
	Rank int
	store.DailyScore
}

// Average is the mean time of the member's results.
func (s Standing) Average() time.Duration {
	return time.Duration(s.Millis) * time.Millisecond / time.Duration(s.Solved)
}

// Standings ranks a server's members who do not hide: by this month's points, and then by average time.
func (s Service) Standings(ctx context.Context, server string) ([]Standing, error) {
	scores, err := store.Read(ctx, s.Store, func(tx *store.Tx) []store.DailyScore {
		return tx.DailyScores(server, On(s.Now(), tx.DailyPost(server).Zone).Month())
	})
	standings := make([]Standing, len(scores))
	for i, score := range scores {
		standings[i].DailyScore = score
	}
	compare := func(a, b Standing) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(a.Average(), b.Average()))
	}
	slices.SortFunc(standings, func(a, b Standing) int { return cmp.Or(compare(a, b), cmp.Compare(a.User, b.User)) })
	rank.Assign(standings, func(s *Standing) *int { return &s.Rank },
		func(a, b Standing) bool { return compare(a, b) == 0 })
	return standings, err
}
