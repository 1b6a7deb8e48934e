package daily

import (
	"context"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/quiz"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
)

// MostTries is how many a member has at a server's own problem.
const MostTries = 20

// WithFiles returns a puzzle with the picture and the file of its problem, if it has any.
func (s Service) WithFiles(ctx context.Context, p Puzzle) (_ Puzzle, err error) {
	if p.Problem.Picture.Name == "" && p.Problem.File.Name == "" {
		return p, nil
	}
	p.Problem, err = store.Get(ctx, s.Store, func(tx *store.Tx) (store.DailyProblem, error) {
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

// answerProblem judges a try within the transaction that stores it, so that no correction can miss it.
func (t *Turn) answerProblem(ctx context.Context, answer string) (result play.Result, err error) {
	if utf8.RuneCountInString(answer) > contest.MaxTypedAnswers {
		return result, play.Unreadable(mistake.New("an answer has at most %d characters", contest.MaxTypedAnswers))
	}
	err = t.change(ctx, func(tx *store.Tx) (err error) {
		if err := t.outOfTries(); err != nil {
			return err
		}
		if t.Problem, err = tx.DailyProblem(t.Server, t.Problem.ID); err != nil {
			return err
		}
		asked, err := t.Task()
		if err != nil {
			return err
		}
		verdict, err := asked.Judge([]byte(answer))
		result = play.Result{Verdict: verdict, Done: verdict.Accepted}
		if err != nil || !t.Counts() || t.Progress.Finished() {
			return play.Unreadable(err)
		}
		tries, err := tx.DailyTries(t.Problem.ID, t.User.ID)
		result.Repeated = slices.ContainsFunc(tries, func(try store.DailyTry) bool {
			return quiz.Normal(try.Answer, t.Problem.Match == history.Exactly) == verdict.Read
		})
		if err != nil || result.Repeated {
			return err
		}
		try := store.DailyTry{
			Problem: t.Problem.ID, User: t.User.ID, Name: t.User.Name, Number: len(tries) + 1,
			Sent: t.At, Ranked: t.Ranks(), Answer: answer,
		}
		t.Progress = endingWith(t.Progress, try, verdict.Accepted)
		result.Done = t.Progress.Finished()
		if err := tx.AddDailyTry(try); err != nil || !verdict.Accepted || !try.Ranked {
			return err
		}
		return t.service.rank(tx, t.Play)
	})
	return result, err
}

// endingWith returns a play in which a try is the last that counts.
func endingWith(progress store.DailyPlay, last store.DailyTry, right bool) store.DailyPlay {
	progress.Tries, progress.Solved, progress.Ended = last.Number, right, time.Time{}
	if right || last.Number == MostTries {
		progress.Ended = last.Sent
	}
	return progress
}

// A Correction counts the members who have gained a solve by it, and those who have lost one.
type Correction struct {
	Gained, Lost int
	// TooLate is set if the problem's tries are no longer kept, so that its results stand.
	TooLate bool
}

// Correct lets a host edit a problem that has been shown, and judges every try at it again. The host is then unranked
// on it. Its channel is told if the question or anyone's verdict has changed. Edit runs within the transaction.
func (s Service) Correct(
	ctx context.Context, server, host string, id int64, edit func(*store.DailyProblem) error,
) (c Correction, err error) {
	err = s.Store.Update(ctx, func(tx *store.Tx) error {
		before, err := tx.DailyProblem(server, id)
		if err != nil {
			return err
		}
		p, err := loadPuzzle(tx, server, Day(before.Day))
		if err != nil {
			return err
		}
		if p.Problem.ID != id {
			return mistake.New("that problem has not been shown; edit it in /host queue")
		}
		if err := edit(&p.Problem); err != nil {
			return err
		}
		if p.Problem.Answers == "" {
			return mistake.New("the problem needs an answer")
		}
		p.Problem.Status, p.Problem.Day = before.Status, before.Day
		if err := tx.SaveDailyProblem(&p.Problem); err != nil {
			return err
		}
		if c.TooLate = s.Now().Sub(p.shown) >= store.DailyTriesKept; c.TooLate {
			return nil
		}
		if err := tx.AddSetter(id, host); err != nil {
			return err
		}
		if c, err = judgeAgain(tx, p, before, host); err != nil {
			return err
		}
		return s.announce(tx, p, c, p.Problem.Statement != before.Statement)
	})
	return c, err
}

// judgeAgain brings the plays and results of a corrected problem up to date. As in a contest, the result of a member
// who was forgotten stays only if every answer that was accepted still is.
func judgeAgain(tx *store.Tx, p Puzzle, before store.DailyProblem, host string) (c Correction, err error) {
	asked, err := p.Task()
	if err != nil {
		return c, err
	}
	players, err := tx.ProblemPlayers(before.ID)
	if err != nil {
		return c, err
	}
	for _, user := range players {
		was, is, err := judgePlayAgain(tx, p, asked, user, user == host)
		switch {
		case err != nil:
			return c, err
		case is && !was:
			c.Gained++
		case was && !is:
			c.Lost++
		}
	}
	if slices.ContainsFunc(contest.Answers(before.Written()), func(a string) bool { return !accepts(asked, a) }) {
		return c, tx.DeleteAnonymousResults(before.Server, before.Day)
	}
	return c, nil
}

func accepts(asked task.Task, answer string) bool {
	verdict, err := asked.Judge([]byte(answer))
	return err == nil && verdict.Accepted
}

// judgePlayAgain reports whether a member had solved a problem before its correction, and whether they have now.
func judgePlayAgain(tx *store.Tx, p Puzzle, asked task.Task, user string, isHost bool) (was, is bool, err error) {
	tries, err := tx.DailyTries(p.Problem.ID, user)
	if err != nil {
		return false, false, err
	}
	before, err := tx.DailyPlay(user, p.Day.String(), p.ID)
	if err != nil {
		return false, false, err
	}
	last := tries[len(tries)-1]
	right := slices.IndexFunc(tries, func(try store.DailyTry) bool { return accepts(asked, try.Answer) })
	if right >= 0 {
		last = tries[right]
	}
	was, is = before.Solved, right >= 0
	if was == is && before.Tries == last.Number && !isHost {
		return was, is, nil
	}
	after := Play{Puzzle: p, Progress: endingWith(before, last, is)}
	after.Server, after.User = p.Problem.Server, chat.User{ID: user, Name: last.Name}
	if err := tx.SaveDailyPlay(user, after.Progress); err != nil {
		return was, is, err
	}
	err = tx.RemoveDailyResult(after.Server, user, int(p.Day), p.Day.Month(), p.Points(before.Tries))
	if err != nil || !is || !last.Ranked || before.Setter {
		return was, is, err
	}
	return was, is, addResult(tx, after)
}

// announce updates the count in a corrected problem's post, and tells its channel of a change that members notice.
func (s Service) announce(tx *store.Tx, p Puzzle, c Correction, reworded bool) error {
	schedule, err := tx.DailyPost(p.Problem.Server)
	if err != nil {
		return err
	}
	if err := s.editPost(tx, schedule, p); err != nil || p.Problem.Channel == "" || c == (Correction{}) && !reworded {
		return err
	}
	return outbox.Enqueue(tx, s.Now(), chat.Post{
		Server: schedule.Server, Channel: p.Problem.Channel, Reply: s.Template.Corrected(p, c), Lifetime: postLifetime,
	})
}
