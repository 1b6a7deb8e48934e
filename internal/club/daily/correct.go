package daily

import (
	"context"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/job"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
)

// A Correction counts the members who have gained a solve by it, and those who have lost one.
type Correction struct {
	Gained, Lost int
	// TooLate is set if the problem's tries are no longer kept, so that its results stand.
	TooLate bool
}

// Correct lets a host edit a problem that has been shown, and judges every try at it again. The host is then unranked
// on it. Its channel is told if the question or anyone's verdict has changed. Edit runs within a transaction.
// If the judging is cut short, [Service.ResumeCorrections] finishes it.
func (s Service) Correct(
	ctx context.Context, server, host string, id int64, edit func(*store.DailyProblem) error,
) (Correction, error) {
	var tooLate bool
	err := s.Store.Update(ctx, func(tx *store.Tx) error {
		before := tx.DailyProblem(server, id)
		p := loadPuzzle(tx, server, Day(before.Day))
		if !p.IsProblem() || p.Problem.ID != id {
			return mistake.New("that problem has not been shown; edit it in /host queue")
		}
		if err := edit(&p.Problem); err != nil {
			return err
		}
		if p.Problem.Answers == "" {
			return mistake.New("the problem needs an answer")
		}
		p.Problem.Status, p.Problem.Day = before.Status, before.Day
		tooLate = s.Now().Sub(p.shown) >= store.DailyTriesKept
		tx.SaveDailyProblem(&p.Problem)
		if tooLate {
			return nil
		}
		tx.AddSetter(id, host)
		return s.beginCorrection(tx, p, before)
	})
	if err != nil || tooLate {
		return Correction{TooLate: tooLate}, err
	}
	return s.finishCorrection(ctx, id)
}

// beginCorrection notes that every player is to be judged again, also those that an unfinished correction has done.
func (s Service) beginCorrection(tx *store.Tx, p Puzzle, before store.DailyProblem) error {
	asked, err := p.Task()
	if err != nil {
		return err
	}
	c := tx.DailyCorrection(before.ID)
	c.Problem, c.Judged = before.ID, 0
	c.Reworded = c.Reworded || p.Problem.Statement != before.Statement
	c.DropsAnswer = c.DropsAnswer ||
		slices.ContainsFunc(contest.Answers(before.Written()), func(a string) bool { return !accepts(asked, a) })
	tx.SaveDailyCorrection(c, s.Now())
	return nil
}

func accepts(asked task.Task, answer string) bool {
	verdict, err := asked.Judge([]byte(answer))
	return err == nil && verdict.Accepted
}

// ResumeCorrections finishes the corrections that any process has left, until ctx ends. It is a [chat.Job].
func (s Service) ResumeCorrections(ctx context.Context, _ chat.Channels) {
	job.Repeat(ctx, time.Minute, s.Log, "cannot finish correcting a problem", func(ctx context.Context) error {
		stalled, err := store.Read(ctx, s.Store, func(tx *store.Tx) []store.DailyCorrection {
			return tx.StalledCorrections(s.Now().Add(-time.Minute))
		})
		for i := 0; err == nil && i < len(stalled); i++ {
			_, err = s.finishCorrection(ctx, stalled[i].Problem)
		}
		return err
	})
}

// playersAtOnce keeps each transaction of a correction short.
const playersAtOnce = 25

// finishCorrection judges a few players at a time outside any transaction, and then stores what has changed.
func (s Service) finishCorrection(ctx context.Context, problem int64) (total Correction, err error) {
	for {
		var c store.DailyCorrection
		var p Puzzle
		var players [][]store.DailyTry
		err := s.Store.View(ctx, func(tx *store.Tx) error {
			c = tx.DailyCorrection(problem)
			p = loadPuzzle(tx, c.Server, Day(c.Day))
			players = tx.TriesByPlayer(problem, c.Judged, playersAtOnce)
			return nil
		})
		if err != nil || c.Problem == 0 {
			return total, err
		}
		total = Correction{Gained: c.Gained, Lost: c.Lost}
		firstRight, err := judgeAll(p, players)
		if err != nil {
			return total, err
		}
		err = s.Store.Write(ctx, func(tx *store.Tx) {
			if tx.DailyCorrection(problem).Step != c.Step {
				return // Another host or process has come between.
			}
			if len(players) == 0 {
				s.endCorrection(tx, p, c)
				return
			}
			for i, tries := range players {
				if len(tx.DailyTryHashes(problem, tries[0].User)) != len(tries) {
					break // They have tried again or been forgotten, so the next round reads them anew.
				}
				correctPlay(tx, p, tries, firstRight[i], &c)
			}
			tx.SaveDailyCorrection(c, s.Now())
		})
		if err != nil {
			return total, err
		}
	}
}

// judgeAll returns the index of each player's first right try, or -1.
func judgeAll(p Puzzle, players [][]store.DailyTry) (firstRight []int, err error) {
	asked, err := p.Task()
	if err != nil {
		return nil, err
	}
	for _, tries := range players {
		firstRight = append(firstRight,
			slices.IndexFunc(tries, func(try store.DailyTry) bool { return accepts(asked, try.Answer) }))
	}
	return firstRight, nil
}

// correctPlay brings a member's play and result up to date, and counts them in the correction.
func correctPlay(tx *store.Tx, p Puzzle, tries []store.DailyTry, firstRight int, c *store.DailyCorrection) {
	last, solved := tries[len(tries)-1], firstRight >= 0
	if solved {
		last = tries[firstRight]
	}
	before := tx.DailyPlay(last.User, p.Day.String(), p.ID)
	c.Judged = tries[0].ID
	switch {
	case solved && !before.Solved:
		c.Gained++
	case !solved && before.Solved:
		c.Lost++
	case before.Tries == last.Number && !before.Setter:
		return
	}
	after := Play{Puzzle: p, Progress: endingWith(before, last, solved)}
	after.Server, after.User = c.Server, chat.User{ID: last.User, Name: last.Name}
	tx.SaveDailyPlay(last.User, after.Progress)
	tx.RemoveDailyResult(c.Server, last.User, c.Day, p.Day.Month(), p.Points(before.Tries))
	if solved && last.Ranked && !before.Setter {
		addResult(tx, after)
	}
}

// endCorrection updates the count in the problem's post, and tells its channel of a change that members notice.
// As in a contest, a forgotten member's result stays only if every answer that was accepted still is.
func (s Service) endCorrection(tx *store.Tx, p Puzzle, c store.DailyCorrection) {
	tx.DeleteDailyCorrection(c.Problem)
	if c.DropsAnswer {
		tx.DeleteAnonymousResults(c.Server, c.Day)
	}
	s.editPost(tx, tx.DailyPost(c.Server), p)
	noticeable := c.Gained+c.Lost > 0 || c.Reworded
	if p.Problem.Channel == "" || !noticeable {
		return
	}
	outbox.Enqueue(tx, s.Now(), chat.Post{
		Server: c.Server, Channel: p.Problem.Channel, Lifetime: postLifetime,
		Reply: s.Template.Corrected(p, Correction{Gained: c.Gained, Lost: c.Lost}),
	})
}
