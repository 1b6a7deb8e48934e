package daily

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
)

// MostTries is how many a member has at a server's own problem.
const MostTries = 20

// WithFiles returns a puzzle with the picture and the file of its problem, if it has any.
func (s Service) WithFiles(ctx context.Context, p Puzzle) (_ Puzzle, err error) {
	if p.Problem.Picture.Name == "" && p.Problem.File.Name == "" {
		return p, nil
	}
	p.Problem, err = store.Read(ctx, s.Store, func(tx *store.Tx) store.DailyProblem {
		return tx.WithProblemFiles(p.Problem)
	})
	return p, err
}

// MaySee returns a mistake if the player cannot see the channel in which a problem was posted.
func (p Player) MaySee(ctx context.Context, channel string) error {
	if channel == "" || channel == p.Channel {
		return nil
	}
	readers, err := p.Readers(ctx, channel)
	if err != nil || readers.Asker || readers.Deleted && p.User.Manager {
		return err
	}
	return mistake.New("that day's problem is for a channel that you cannot see; " +
		"/daily in a DM with me has a puzzle that keeps your streak")
}

// Visible returns those of some shown problems that the player may see. It asks once about each channel.
func (p Player) Visible(ctx context.Context, shown []store.ProblemEntry) (visible []store.ProblemEntry) {
	sees := map[string]bool{}
	for _, problem := range shown {
		if _, known := sees[problem.Channel]; !known {
			sees[problem.Channel] = p.MaySee(ctx, problem.Channel) == nil
		}
		if sees[problem.Channel] {
			visible = append(visible, problem)
		}
	}
	return visible
}

// openProblem checks that the player may see a problem, which from then on keeps its day.
func (t *Turn) openProblem(ctx context.Context) error {
	if err := t.MaySee(ctx, t.Problem.Channel); err != nil || t.opened {
		return err
	}
	return t.service.Store.Update(ctx, func(tx *store.Tx) error { return tx.MarkOpened(t.ID) })
}

// outOfTries returns a mistake if the player may not answer a problem until it is practice.
func (p Play) outOfTries() error {
	if p.Counts() && !p.Progress.Solved && p.Progress.Tries >= MostTries {
		return mistake.New("you have used all %d tries at this problem", MostTries)
	}
	return nil
}

// errCorrected means that a verdict is out of date.
var errCorrected = errors.New("the problem was corrected meanwhile")

// answerProblem judges a try and stores it. If the problem is corrected between the two, it starts again.
func (t *Turn) answerProblem(ctx context.Context, asked task.Task, answer string) (play.Result, error) {
	if utf8.RuneCountInString(answer) > contest.MaxTypedAnswers {
		tooLong := mistake.New("an answer has at most %d characters", contest.MaxTypedAnswers)
		return play.Result{}, play.Unreadable(tooLong)
	}
	for {
		verdict, err := asked.Judge([]byte(answer))
		if err != nil {
			return play.Result{}, play.Unreadable(err)
		}
		result := play.Result{Verdict: verdict, Done: verdict.Accepted}
		err = t.change(ctx, func(tx *store.Tx) error { return t.addTry(tx, answer, &result) })
		if !errors.Is(err, errCorrected) {
			return result, err
		}
		if asked, err = t.Task(); err != nil {
			return play.Result{}, err
		}
	}
}

// addTry counts a judged answer to a problem, unless it is a wrong one that was sent before.
func (t *Turn) addTry(tx *store.Tx, answer string, result *play.Result) error {
	if err := t.outOfTries(); err != nil || !t.Counts() || t.Progress.Finished() {
		return err
	}
	current := tx.DailyProblem(t.Server, t.Problem.ID)
	if current.Answers != t.Problem.Answers || current.Match != t.Problem.Match {
		t.Problem = current
		return errCorrected
	}
	earlier := tx.DailyTryHashes(t.Problem.ID, t.User.ID)
	try := store.DailyTry{
		Problem: t.Problem.ID, User: t.User.ID, Name: t.User.Name, Number: len(earlier) + 1,
		Sent: t.At, Ranked: t.Ranks(), Answer: answer, Hash: fmt.Sprintf("%.8x", sha256.Sum256([]byte(result.Read))),
	}
	if result.Repeated = !result.Accepted && slices.Contains(earlier, try.Hash); result.Repeated {
		return nil
	}
	t.Progress = endingWith(t.Progress, try, result.Accepted)
	result.Done = t.Progress.Finished()
	tx.AddDailyTry(try)
	if result.Accepted && try.Ranked {
		t.service.rank(tx, t.Play)
	}
	return nil
}

// endingWith returns a play in which a try is the last that counts.
func endingWith(progress store.DailyPlay, last store.DailyTry, right bool) store.DailyPlay {
	progress.Tries, progress.Solved, progress.Ended = last.Number, right, time.Time{}
	if right || last.Number == MostTries {
		progress.Ended = last.Sent
	}
	return progress
}
