package daily

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/store"
)

const (
	// MostPoints is what a result is worth. Each try past the first costs one, and one is always left.
	MostPoints = 5
	// FreeGuesses take the place of the first try in a game of Mastermind.
	FreeGuesses = 4
	// LongestTime is the most that a result's time can be, so that one break for lunch does not spoil an average.
	LongestTime = time.Hour
)

// Points is what solving a day's puzzle in so many tries is worth.
func (c Calendar) Points(day Day, tries int) int {
	free := 1
	if c.IsGame(day) {
		free = FreeGuesses
	}
	return max(1, MostPoints-max(0, tries-free))
}

func (s Service) addResult(tx *store.Tx, p Player, day Day, play store.DailyPlay) error {
	took := min(max(0, play.Ended.Sub(play.Opened)), LongestTime)
	result := store.DailyResult{
		Server: p.Server, User: p.User, Name: p.Name, Day: int(day), Tries: play.Tries, Millis: took.Milliseconds(),
	}
	if err := tx.AddDailyResult(result, p.Points(day, play.Tries)); err != nil || day != p.posted {
		return err
	}
	return s.editPost(tx, p.Server, day)
}

// A Tally sums up a server's results of one day.
type Tally struct {
	Solved int
	Median time.Duration
}

// News is what a server's post of a day tells.
type News struct {
	Day              Day
	Today, Yesterday Tally
	// Best is yesterday's. It has no name if its member hides.
	Best store.DailyResult
	// Streak counts the days in a row, up to yesterday, with a result.
	Streak int
}

func loadNews(tx *store.Tx, server string, day Day) (news News, err error) {
	news.Day = day
	if news.Today.Solved, news.Today.Median, err = tx.DailyMedian(server, int(day)); err != nil {
		return news, err
	}
	yesterday := int(day - 1)
	if news.Yesterday.Solved, news.Yesterday.Median, err = tx.DailyMedian(server, yesterday); err != nil {
		return news, err
	}
	if news.Best, err = tx.BestDailyResult(server, yesterday); err != nil {
		return news, err
	}
	news.Streak, err = tx.DailyStreak(server, yesterday)
	return news, err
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

// Standings ranks a server's members who do not hide: by points, and then by average time.
func (s Service) Standings(ctx context.Context, server string) ([]Standing, error) {
	scores, err := store.Get(ctx, s.Store, func(tx *store.Tx) ([]store.DailyScore, error) {
		return tx.DailyScores(server)
	})
	standings := make([]Standing, len(scores))
	for i, score := range scores {
		standings[i].DailyScore = score
	}
	compare := func(a, b Standing) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(a.Average(), b.Average()))
	}
	slices.SortFunc(standings, func(a, b Standing) int { return cmp.Or(compare(a, b), cmp.Compare(a.User, b.User)) })
	for i := range standings {
		standings[i].Rank = i + 1
		if i > 0 && compare(standings[i-1], standings[i]) == 0 {
			standings[i].Rank = standings[i-1].Rank
		}
	}
	return standings, err
}
