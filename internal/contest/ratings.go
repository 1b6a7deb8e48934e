package contest

import (
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/glicko"
)

const (
	// RatedPerDay is how many duels of the same two members are rated within 24 hours.
	RatedPerDay = 3
	// idlePeriod is the time without a duel that counts as one of Glicko's periods. So does each duel.
	idlePeriod = 7 * 24 * time.Hour
)

// Strength is a rating as a duel at a time finds it.
func Strength(r history.Rating, at time.Time) glicko.Rating {
	if r.Duels() == 0 {
		return glicko.Initial()
	}
	return r.Idle(float64(max(0, at.Unix()-r.Latest)) / idlePeriod.Seconds())
}

// RatingsAfter returns the ratings of a duel's two sides after it.
func RatingsAfter(p history.Pairing) [2]history.Rating {
	ratings := [2]history.Rating{p.Sides[0].Rating, p.Sides[1].Rating}
	if !p.Rated || p.Outcome == "" {
		return ratings
	}
	for side, outcome := range [...]history.Outcome{p.Outcome, p.Outcome.Opposite()} {
		r, game := &ratings[side], glicko.Game{Opponent: Strength(p.Sides[1-side].Rating, p.Began)}
		before := Strength(*r, p.Began)
		switch outcome {
		case history.Won:
			r.Wins, game.Score = r.Wins+1, 1
		case history.Drew:
			r.Draws, game.Score = r.Draws+1, 0.5
		case history.Lost:
			r.Losses++
		}
		r.Rating, r.Latest = before.After(game), p.Began.Unix()
	}
	return ratings
}

// Rate works through a server's duels, in order from any one to the latest, and returns their duellists' ratings.
// It reads a duellist's rating from their first duel alone, and rewrites it in their later ones.
func Rate(pairings []history.Pairing) map[int64]history.Rating {
	ratings := map[int64]history.Rating{}
	for i := range pairings {
		sides := &pairings[i].Sides
		for side := range sides {
			if rating, known := ratings[sides[side].ID]; known {
				sides[side].Rating = rating
			}
		}
		for side, rating := range RatingsAfter(pairings[i]) {
			ratings[sides[side].ID] = rating
		}
	}
	return ratings
}
