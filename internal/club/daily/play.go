package daily

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/mastermind"
	"github.com/gridbot/gridbot/internal/store"
)

// A Play is a player with one puzzle of the place where they act, and how far they have got with it.
type Play struct {
	Player
	Puzzle
	Progress store.DailyPlay
}

// Counts reports whether an answer still counts for a streak.
// Yesterday's puzzle does, since an evening's post may be answered next morning.
func (p Play) Counts() bool { return p.Day >= p.Today-1 && p.hasCome(p.Day) }

// ClosesAt returns when the puzzle's date no longer counts in any time zone. Only then does it get hints and
// a solution, since a host may move the server further west, and a shared puzzle is played there.
func (p Play) ClosesAt() time.Time {
	const furthestWest = 12 * 60
	return (p.Day + 2).At(furthestWest, time.UTC)
}

// Closed reports whether [Play.ClosesAt] has come.
func (p Play) Closed() bool { return !p.Counts() && !p.At.Before(p.ClosesAt()) }

// OthersMayRank reports whether anyone could still get a result with this puzzle's solution.
func (p Play) OthersMayRank() bool {
	return !p.Closed() && (p.Shared() || p.Server != "" && p.Day >= p.posted)
}

// Ranks reports whether solving the puzzle is a result in the server. It is not once the next post has shown the
// solution, nor if the member began under release 1, when all play was private. It is not for a member who was
// lately forgotten, and no puzzle ranks for longer than that is known.
func (p Play) Ranks() bool {
	return p.Server != "" && p.Day >= p.posted && !p.Progress.Opened.IsZero() &&
		!p.LatelyForgotten() && p.At.Before(p.shown.Add(store.ForgottenPeriod))
}

// Time returns how long the puzzle took, unless it has not ended or was begun under release 1.
func (p Play) Time() (took time.Duration, known bool) {
	opened, ended := p.Progress.Opened, p.Progress.Ended
	return max(0, ended.Sub(opened)), !opened.IsZero() && !ended.IsZero()
}

// Open returns a player's play of a day, and starts their clock unless it runs already or the puzzle is closed.
// A day that has not come is a mistake.
func (s Service) Open(ctx context.Context, player Player, day Day) (Play, error) {
	p, err := s.find(ctx, player, day)
	if err != nil || p.Progress.Day != "" || p.Closed() {
		return p, err
	}
	return s.change(ctx, p, func(_ *store.Tx, p *Play) error {
		if p.Progress.Day == "" {
			p.Progress.Opened = p.At
		}
		return nil
	})
}

func (s Service) find(ctx context.Context, player Player, day Day) (Play, error) {
	if !player.hasCome(day) {
		return Play{}, mistake.New("the puzzle for %s is not out yet; today's is for %s", day, player.Today)
	}
	puzzle, err := s.Puzzle(ctx, player.Server, day)
	return player.playOf(puzzle), err
}

func (p Player) playOf(puzzle Puzzle) Play {
	date := puzzle.Day.String()
	for _, progress := range p.plays {
		if progress.Puzzle == puzzle.ID && progress.Day == date {
			return Play{p, puzzle, progress}
		}
	}
	return Play{Player: p, Puzzle: puzzle}
}

// change lets edit change a play's progress as it is stored now, and saves that.
func (s Service) change(ctx context.Context, p Play, edit func(*store.Tx, *Play) error) (Play, error) {
	err := s.Store.Update(ctx, func(tx *store.Tx) error {
		player, err := p.loadPlayer(tx)
		if err != nil {
			return err
		}
		p = player.playOf(p.Puzzle)
		before := p.Progress
		if err := edit(tx, &p); err != nil || p.Progress == before {
			return err
		}
		p.Progress.Day, p.Progress.Puzzle = p.Day.String(), p.ID
		p.keepBest(p.Progress)
		return tx.SaveDailyPlay(p.User, p.Progress)
	})
	return p, err
}

// rememberedAnswers is how many of a play's latest wrong answers are known again.
const rememberedAnswers = 100

// Count records a judged answer, as it was read. A wrong one that was sent before costs nothing, and is repeated.
func (s Service) Count(ctx context.Context, p Play, answer string, right bool) (_ Play, repeated bool, err error) {
	hash := fmt.Sprintf("%.4x", sha256.Sum256([]byte(answer)))
	p, err = s.count(ctx, p, func(progress *store.DailyPlay) {
		wrong := strings.Fields(progress.WrongAnswers)
		if repeated = !right && slices.Contains(wrong, hash); repeated {
			return
		}
		progress.Tries++
		progress.Solved = right
		progress.Picture = withTry(*progress, p.At)
		if right {
			progress.Ended, progress.WrongAnswers = p.At, ""
			return
		}
		wrong = append(wrong, hash)
		progress.WrongAnswers = strings.Join(wrong[max(0, len(wrong)-rememberedAnswers):], " ")
	})
	return p, repeated, err
}

// CountGame records a game of Mastermind that is over, in which each guess is a try.
func (s Service) CountGame(ctx context.Context, p Play, game *mastermind.GameBoard) (Play, error) {
	return s.count(ctx, p, func(progress *store.DailyPlay) {
		progress.Tries, progress.Solved = len(game.Guesses), game.Won()
		progress.Ended, progress.Picture = p.At, pegs(game)
	})
}

// count changes nothing if the day does not count, or the play has ended.
func (s Service) count(ctx context.Context, p Play, try func(*store.DailyPlay)) (Play, error) {
	return s.change(ctx, p, func(tx *store.Tx, p *Play) error {
		if !p.Counts() || p.Progress.Finished() {
			return nil
		}
		try(&p.Progress)
		if !p.Progress.Solved || !p.Ranks() {
			return nil
		}
		return s.addResult(tx, *p)
	})
}

// Share returns a player's play of a day, and whether this visit is the one that may post it.
// Before the play has ended, that is a mistake.
func (s Service) Share(ctx context.Context, player Player, day Day) (_ Play, first bool, err error) {
	p, err := s.find(ctx, player, day)
	if err != nil {
		return p, false, err
	}
	p, err = s.change(ctx, p, func(_ *store.Tx, p *Play) error {
		if !p.Progress.Finished() {
			return mistake.New("solve that day's puzzle first, and then share it")
		}
		if p.Progress.SharedBy == "" {
			p.Progress.SharedBy = p.Interaction
		}
		return nil
	})
	return p, p.Progress.SharedBy == p.Interaction, err
}

// The most minutes and wrong tries in a picture, which keep it on one line of a phone.
const (
	mostMinutes = 8
	mostWrong   = 4
)

// withTry adds to a play's picture a square for each minute begun, and then the mark of its latest try.
func withTry(play store.DailyPlay, now time.Time) string {
	if play.Opened.IsZero() {
		return "" // [Play.Picture] draws the tries alone.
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
func (p Play) Picture() string {
	if p.Progress.Picture != "" {
		return p.Progress.Picture
	}
	return strings.Repeat("❌", min(p.Progress.Tries-1, mostWrong)) + "✅"
}
