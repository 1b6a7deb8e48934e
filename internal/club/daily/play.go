package daily

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/mastermind"
	"github.com/gridbot/gridbot/internal/puzzle/task"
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
func (p Play) Counts() bool { return p.Day >= p.Today-1 && p.isOut(p.Day) }

// ClosesAt returns when the puzzle's date no longer counts in any time zone. Only then does it get hints and
// a solution, since a host may change the server's zone, and a shared puzzle is played in every zone.
func (p Play) ClosesAt() time.Time {
	const furthestWest = 12 * 60
	return (p.Day + 2).At(furthestWest, time.UTC)
}

// Closed reports whether [Play.ClosesAt] has come.
func (p Play) Closed() bool { return !p.Counts() && !p.At.Before(p.ClosesAt()) }

// othersMayRank reports whether anyone could still get a result with this puzzle's solution.
func (p Play) othersMayRank() bool {
	return !p.Closed() && (p.Shared() || p.Server != "" && p.Day >= p.posted)
}

// Ranks reports whether solving the puzzle is a result in the server. It is not once the next post has shown the
// solution, nor if the member began under release 1, when all play was private. Nor is it for a member who was
// recently forgotten, or who set the problem. Being forgotten is remembered only for [store.ForgottenPeriod],
// so no puzzle ranks for longer.
func (p Play) Ranks() bool {
	return p.Server != "" && p.Day >= p.posted && !p.Progress.Opened.IsZero() && !p.Progress.Setter &&
		!p.RecentlyForgotten() && p.At.Before(p.shown.Add(store.ForgottenPeriod))
}

// Time returns how long the puzzle took, unless it has not ended or was begun under release 1.
// The clock of a problem that was posted runs from the post.
func (p Play) Time() (took time.Duration, known bool) {
	opened, ended := p.Progress.Opened, p.Progress.Ended
	if p.Problem.Channel != "" {
		opened = p.shown
	}
	return max(0, ended.Sub(opened)), !opened.IsZero() && !ended.IsZero()
}

// Next returns when the next puzzle comes: at midnight, or after a posted problem with the next post.
func (p Play) Next() time.Time {
	if p.Problem.Channel == "" || p.schedule.Channel == "" {
		return (p.Today + 1).At(0, p.schedule.Zone)
	}
	return NextPost(p.schedule, p.At)
}

// The modes of play. A puzzle that is closed has a second board, which gives hints.
const (
	Current = "daily"
	Past    = "daily-past"
)

var errOnlyOnBoard = mistake.New("this day's game is played on its board, which /daily opens")

// A Turn is a [play.Turn] at a day's puzzle.
type Turn struct {
	Play
	// FinishedBefore is set if the player had solved or lost the puzzle before this request.
	FinishedBefore bool
	// Early is set if the player asked for today's problem before its post, and has yesterday's puzzle instead.
	Early bool

	service Service
	mode    string
}

// Read is the [play.Mode] of both [Current] and [Past]. A task is named by its date, and is today's without one.
// A day that has not come is a mistake.
func (s Service) Read(tx *store.Tx, by play.Actor, ref play.Ref) (play.Turn, error) {
	return s.turn(tx, by, ref)
}

func (s Service) turn(tx *store.Tx, by play.Actor, ref play.Ref) (*Turn, error) {
	player := loadPlayer(tx, by)
	day, ok := Parse(cmp.Or(ref.Part(0), player.Today.String()))
	if !ok {
		return nil, mistake.New("that button names no day; use /daily for today's puzzle")
	}
	if !player.isOut(day) {
		return nil, mistake.New("the puzzle for %s is not out yet; today's is for %s", day, player.Today)
	}
	t := &Turn{Play: Play{Player: player}, service: s, mode: ref.Mode}
	t.Puzzle = loadPuzzle(tx, by.Server, day)
	awaitsProblem := !t.stored() && ref.Part(0) == "" && beforePost(player.schedule, day, by.At) &&
		nextProblem(tx, player.schedule, day, by.At).ID != 0
	if awaitsProblem {
		if yesterday := loadPuzzle(tx, by.Server, day-1); yesterday.stored() {
			t.Puzzle, t.Early = yesterday, true
		}
	}
	return t, nil
}

// Open stores the puzzle if it is new, and starts the player's clock unless it runs already or the puzzle is closed.
func (t *Turn) Open(ctx context.Context, _ bool) (_ play.Access, err error) {
	if t.mode == Past && !t.Closed() {
		return play.Access{}, mistake.New("that puzzle still counts, so it has no hints or solution yet")
	}
	if !t.stored() {
		if t.Puzzle, err = t.service.Puzzle(ctx, t.Server, t.Day); err != nil {
			return play.Access{}, err
		}
	}
	if t.IsProblem() {
		if err := t.openProblem(ctx); err != nil {
			return play.Access{}, err
		}
	}
	t.Play = t.playOf(t.Puzzle)
	t.FinishedBefore = t.Progress.Finished()
	if t.Progress.Day == "" && !t.Closed() {
		err = t.change(ctx, func(tx *store.Tx) error {
			if t.Progress.Day == "" { // Another request may have been first.
				t.Progress.Opened, t.Progress.Setter = t.At, t.IsProblem() && tx.RestoreSetter(t.Problem.ID, t.User.ID)
			}
			return nil
		})
	}
	access := play.Access{Ref: t.ref(t.mode), Make: t.Task, Key: t.seed(), Assisted: t.mode == Past}
	if t.IsGame() {
		access.Refusal = errOnlyOnBoard
	}
	if t.IsProblem() {
		access.Key, access.Refusal = "", t.outOfTries() // A correction changes the task, so none is kept.
	}
	return access, err
}

// Board names the puzzle in the mode in which its board is played now.
func (p Play) Board() play.Ref {
	if p.Closed() {
		return p.ref(Past)
	}
	return p.ref(Current)
}

// ref includes the puzzle's ID, since a member has a board in each of their servers.
func (p Puzzle) ref(mode string) play.Ref {
	if p.Shared() {
		return play.NewRef(mode, p.Day.String())
	}
	return play.NewRef(mode, p.Day.String(), strconv.FormatInt(p.ID, 10))
}

// Submit counts a try. The result has no picture while that could give the solution away.
func (t *Turn) Submit(ctx context.Context, asked task.Task, answer play.Answer) (play.Result, error) {
	if t.IsGame() {
		return t.endGame(ctx, answer.Game)
	}
	if t.IsProblem() {
		return t.answerProblem(ctx, asked, answer.Text)
	}
	verdict, err := asked.Judge([]byte(answer.Text))
	if err != nil {
		return play.Result{}, play.Unreadable(err)
	}
	if !verdict.Accepted && !t.Closed() {
		verdict.Picture = nil
	}
	repeated, err := t.countTry(ctx, verdict)
	return play.Result{Verdict: verdict, Repeated: repeated, Done: verdict.Accepted}, err
}

// endGame counts a game of Mastermind, in which each guess is a try. It takes the guesses only from the board,
// where none can be taken back.
func (t *Turn) endGame(ctx context.Context, played *task.Game) (play.Result, error) {
	if played == nil || !played.IsOver() {
		return play.Result{}, errOnlyOnBoard
	}
	game := played.Board.(*mastermind.GameBoard)
	err := t.count(ctx, func(progress *store.DailyPlay) {
		progress.Tries, progress.Solved = len(game.Guesses), game.Won()
		progress.Ended, progress.Picture = t.At, pegs(game)
	})
	verdict := task.Verdict{Accepted: game.Won(), Score: len(game.Guesses)}
	if game.Won() || !t.othersMayRank() { // The picture shows the secret.
		verdict.Picture = played.Snapshot
	}
	return play.Result{Verdict: verdict, Done: true}, err
}

func (p Player) playOf(played Puzzle) Play {
	date := played.Day.String()
	for _, progress := range p.plays {
		if progress.Puzzle == played.ID && progress.Day == date {
			return Play{p, played, progress}
		}
	}
	return Play{Player: p, Puzzle: played}
}

// change lets edit change the turn's progress as it is stored now, and saves that.
func (t *Turn) change(ctx context.Context, edit func(*store.Tx) error) error {
	return t.service.Store.Update(ctx, func(tx *store.Tx) error {
		t.Play = loadPlayer(tx, t.Actor).playOf(t.Puzzle)
		before := t.Progress
		if err := edit(tx); err != nil || t.Progress == before {
			return err
		}
		t.Progress.Day, t.Progress.Puzzle = t.Day.String(), t.ID
		t.keepBest(t.Progress)
		tx.SaveDailyPlay(t.User.ID, t.Progress)
		return nil
	})
}

// rememberedAnswers is how many of a play's latest wrong answers are recognised when they are sent again.
const rememberedAnswers = 100

// countTry counts a judged answer, unless it is a wrong one that was sent before.
func (t *Turn) countTry(ctx context.Context, verdict task.Verdict) (repeated bool, err error) {
	hash := fmt.Sprintf("%.4x", sha256.Sum256([]byte(verdict.Read)))
	err = t.count(ctx, func(progress *store.DailyPlay) {
		wrong := strings.Fields(progress.WrongAnswers)
		if repeated = !verdict.Accepted && slices.Contains(wrong, hash); repeated {
			return
		}
		progress.Tries++
		progress.Solved = verdict.Accepted
		progress.Picture = withTry(*progress, t.At)
		if verdict.Accepted {
			progress.Ended, progress.WrongAnswers = t.At, ""
			return
		}
		wrong = append(wrong, hash)
		progress.WrongAnswers = strings.Join(wrong[max(0, len(wrong)-rememberedAnswers):], " ")
	})
	return repeated, err
}

// count changes nothing if the day does not count, or the play has ended.
func (t *Turn) count(ctx context.Context, try func(*store.DailyPlay)) error {
	return t.change(ctx, func(tx *store.Tx) error {
		if !t.Counts() || t.Progress.Finished() {
			return nil
		}
		try(&t.Progress)
		if t.Progress.Solved && t.Ranks() {
			t.service.rank(tx, t.Play)
		}
		return nil
	})
}

// Share returns a member's play of a date, and whether this request is the one that may post it.
// It is a mistake if the play has not ended.
func (s Service) Share(ctx context.Context, by play.Actor, date string) (_ Play, first bool, err error) {
	t, err := store.Get(ctx, s.Store, func(tx *store.Tx) (*Turn, error) {
		return s.turn(tx, by, play.NewRef(Current, date))
	})
	if err != nil {
		return Play{}, false, err
	}
	err = t.change(ctx, func(*store.Tx) error {
		if !t.stored() || !t.Progress.Finished() {
			return mistake.New("solve that day's puzzle first, and then share it")
		}
		t.Progress.SharedBy = cmp.Or(t.Progress.SharedBy, by.Interaction)
		return nil
	})
	return t.Play, t.Progress.SharedBy == by.Interaction, err
}

// The most minutes and wrong tries in a picture, which keep it on one line of a phone.
const (
	mostMinutes = 8
	mostWrong   = 4
)

// withTry adds to a play's picture a square for each minute begun, and then the mark of its latest try.
func withTry(progress store.DailyPlay, now time.Time) string {
	if progress.Opened.IsZero() {
		return "" // [Play.Picture] draws the tries alone.
	}
	const square = "🟦"
	minutes := min(int(now.Sub(progress.Opened).Minutes())+1, mostMinutes)
	picture := progress.Picture + strings.Repeat(square, max(0, minutes-strings.Count(progress.Picture, square)))
	switch {
	case progress.Solved:
		return picture + "✅"
	case progress.Tries <= mostWrong:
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

// Picture shows in emoji how a finished play went, without giving the answer away.
func (p Play) Picture() string {
	if p.Progress.Picture != "" {
		return p.Progress.Picture
	}
	if !p.Progress.Solved {
		return strings.Repeat("❌", mostWrong)
	}
	return strings.Repeat("❌", min(p.Progress.Tries-1, mostWrong)) + "✅"
}
