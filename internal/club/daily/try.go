package daily

import (
	"context"
	"strings"
	"time"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/puzzle/mastermind"
	"github.com/gridbot/gridbot/internal/store"
)

// Count records a judged answer to a day's puzzle, and returns the player after it.
func (s Service) Count(ctx context.Context, p Player, day Day, right bool) (Player, error) {
	return s.count(ctx, p, day, func(play *store.DailyPlay) {
		play.Tries++
		play.Solved = right
		play.Picture = withTry(*play, p.At)
		if right {
			play.Ended = p.At
		}
	})
}

// CountGame records a game of Mastermind that is over, in which each guess is a try.
func (s Service) CountGame(ctx context.Context, p Player, day Day, game *mastermind.GameBoard) (Player, error) {
	return s.count(ctx, p, day, func(play *store.DailyPlay) {
		play.Tries, play.Solved, play.Ended, play.Picture = len(game.Guesses), game.Won(), p.At, pegs(game)
	})
}

// count changes nothing if the day does not count, the play has ended, or the interaction was just counted.
func (s Service) count(ctx context.Context, p Player, day Day, try func(*store.DailyPlay)) (Player, error) {
	return s.change(ctx, p, day, func(tx *store.Tx, p Player, play *store.DailyPlay) error {
		if !p.Counts(day) || p.Ended(day) || play.Interaction == p.Interaction {
			return nil
		}
		play.Interaction = p.Interaction
		try(play)
		if !play.Solved || !p.Ranks(day) {
			return nil
		}
		return s.addResult(tx, p, day, *play)
	})
}

// The most minutes and wrong tries in a picture, which keep it on one line of a phone.
const (
	mostMinutes = 8
	mostWrong   = 4
)

// withTry adds to a play's picture a square for each minute begun, and then the mark of its latest try.
func withTry(play store.DailyPlay, now time.Time) string {
	if play.Opened.IsZero() {
		return "" // [Record.Picture] draws the tries alone.
	}
	const square = "🟦"
	minutes := min(int(now.Sub(play.Opened).Minutes())+1, mostMinutes)
	picture := play.Picture + strings.Repeat(square, max(0, minutes-strings.Count(play.Picture, square)))
	switch {
	case play.Solved:
		return picture + "✅"
	case play.Tries <= mostWrong:
		return picture + "❌"
	}
	return picture
}

// pegs draws the answer to each guess. Without the guesses, that tells nothing of the code.
func pegs(game *mastermind.GameBoard) string {
	var rows []string
	for _, turn := range engine.Try(game.Secret, game.Guesses...) {
		rows = append(rows, strings.Repeat("🟩", turn.Exact)+strings.Repeat("🟡", turn.Misplaced)+
			strings.Repeat("➖", len(game.Secret)-turn.Exact-turn.Misplaced))
	}
	if !game.Won() {
		rows = append(rows, "❌")
	}
	return strings.Join(rows, "\n")
}

// Picture tells in emoji how a play that has ended went, and nothing of the answer.
func (r Record) Picture(day Day) string {
	if r[day].Picture != "" {
		return r[day].Picture
	}
	return strings.Repeat("❌", min(r[day].Tries-1, mostWrong)) + "✅"
}
