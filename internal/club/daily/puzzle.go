package daily

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	mathrand "math/rand/v2"
	"sync"
	"time"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/mastermind"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
)

// A Puzzle is a day's puzzle in one server, or in DMs. It is stored when it is first shown, and is never replaced.
type Puzzle struct {
	ID  int64
	Day Day
	// Spec has no seed, so it may be shown.
	Spec task.Spec
	// Problem is set instead of Spec if the puzzle is the server's own. Only [Service.WithFiles] reads its files.
	Problem store.DailyProblem
	salt    string
	shown   time.Time
	opened  bool
}

// game is the kind of the day that has a game of Mastermind. No puzzle has tasks of it.
const game task.Kind = "game"

// IsGame reports whether it is a game of Mastermind, which is played only on its board, and can be lost.
func (p Puzzle) IsGame() bool { return p.Spec.Kind == game }

// IsProblem reports whether it is the server's own problem, and not a generated one.
func (p Puzzle) IsProblem() bool { return p.Problem.ID != 0 }

// Shared reports whether it is from before the upgrade, when all servers and DMs had the same puzzle.
func (p Puzzle) Shared() bool { return p.ID == 0 }

func (p Puzzle) seed() string { return p.Day.String() + p.salt }

// Task makes the puzzle's task.
func (p Puzzle) Task() (task.Task, error) {
	if p.IsProblem() {
		return contest.WrittenTask(p.Problem.Written())
	}
	spec := p.Spec
	spec.Seed = p.seed()
	if p.IsGame() {
		random := mathrand.New(mathrand.NewChaCha8(sha256.Sum256([]byte(spec.Seed))))
		return mastermind.Game(mastermind.RandomSecret(random)), nil
	}
	return puzzle.NewTask(spec)
}

// rotaWeeks is how long the rota takes to repeat.
const rotaWeeks = 13

// A rota has the task of each day that has none stored, from a Monday on. It may change freely.
type rota [7 * rotaWeeks]task.Spec

func (r *rota) on(day Day) task.Spec {
	weekday, week := day.weekday()
	return r[7*(week%rotaWeeks)+weekday]
}

var currentRota = sync.OnceValue(newRota)

// newRota gives Wednesday the game. On other days each of the bot's picks gains credit by its weight, and the one with
// the most pays for the day, unless it is from yesterday's puzzle or tomorrow's. So each comes evenly, by its weight.
func newRota() *rota {
	const wednesday, friday = 2, 4
	picks := puzzle.Picks(task.Spec{Level: task.Easy})
	credit := make([]int, len(picks))
	var days rota
	today := task.Spec{Puzzle: "mastermind"} // The rota ends on this puzzle, so it must not begin with it.
	for n := range days {
		if n%7 == wednesday {
			today = task.Spec{Puzzle: "mastermind", Kind: game, Level: task.Easy}
			days[n] = today
			continue
		}
		best, total := -1, 0
		for i := range picks {
			pick := &picks[i]
			pick.Level = task.Easy
			if n%7 >= friday {
				pick.Level = task.Medium
			}
			credit[i] += pick.Weight
			total += pick.Weight
			repeats := pick.Puzzle == today.Puzzle || pick.Puzzle == "mastermind" && n%7 == wednesday-1
			if pick.HasBoard() && !repeats && (best < 0 || credit[i] > credit[best]) {
				best = i
			}
		}
		credit[best] -= total
		today = picks[best].Spec
		days[n] = today
	}
	return &days
}

// Puzzle returns a server's puzzle of a day, and stores one if it has none. The empty server stands for DMs.
// It does so for any day: [Service.Read] checks whether a member may see it.
// A problem that still waits for its post is a mistake.
func (s Service) Puzzle(ctx context.Context, server string, day Day) (Puzzle, error) {
	p, err := store.Read(ctx, s.Store, func(tx *store.Tx) Puzzle { return loadPuzzle(tx, server, day) })
	if err != nil || p.stored() {
		return p, err
	}
	if err := s.upgrade(ctx); err != nil {
		return p, err
	}
	err = s.Store.Update(ctx, func(tx *store.Tx) (err error) {
		if !loadPuzzle(tx, server, day).stored() {
			err = s.addPuzzle(tx, server, day)
		}
		p = loadPuzzle(tx, server, day)
		return err
	})
	return p, err
}

func (p Puzzle) stored() bool { return !p.shown.IsZero() }

// loadPuzzle returns a server's puzzle of a day, which has only its day if none is stored.
func loadPuzzle(tx *store.Tx, server string, day Day) Puzzle {
	rows := tx.DailyPuzzles(server, int(day), int(day))
	if len(rows) == 0 {
		return Puzzle{Day: day}
	}
	row := rows[0]
	p := Puzzle{ID: row.ID, Day: day, salt: row.Salt, shown: row.Shown, opened: row.Opened}
	p.Spec = task.Spec{Puzzle: row.Puzzle, Kind: task.Kind(row.Kind), Level: task.Level(row.Level)}
	if row.Problem != 0 {
		p.Problem = tx.DailyProblem(server, row.Problem)
	}
	return p
}

// addPuzzle gives a day the server's next problem, or else a generated puzzle.
// A problem before the day's post is a mistake, since everyone's clock starts there.
func (s Service) addPuzzle(tx *store.Tx, server string, day Day) error {
	schedule, now := tx.DailyPost(server), s.Now()
	if last := tx.LastDailyDay(server); Day(last) < day {
		tx.RecallProblem(server, last, postName(Day(last)))
	}
	next := nextProblem(tx, schedule, day, now)
	if next.ID == 0 {
		spec := currentRota().on(day)
		tx.AddDailyPuzzle(server, store.DailyPuzzle{
			Day: int(day), Puzzle: spec.Puzzle, Kind: string(spec.Kind), Level: string(spec.Level),
			Salt: "/" + rand.Text(), Shown: now,
		})
		return nil
	}
	if beforePost(schedule, day, now) {
		return mistake.New("today's problem is not out yet; it comes at %02d:%02d on this server's clock",
			schedule.Minute/60, schedule.Minute%60)
	}
	next.Status, next.Day, next.Channel = store.ProblemShown, int(day), schedule.Channel
	tx.SaveProblemEntry(next)
	tx.AddDailyPuzzle(server, store.DailyPuzzle{Day: int(day), Problem: next.ID, Shown: now})
	tx.MarkSetters(next.ID)
	if schedule.Channel == "" { // Otherwise the warning follows the post.
		s.warnHosts(tx, schedule, day)
	}
	return nil
}

// Titles names the puzzles that a player's days up to today have, or would get if they were opened now.
// A problem that the player may not see has no title. It stores nothing.
func (s Service) Titles(ctx context.Context, p Player, first Day) (map[Day]string, error) {
	titles := map[Day]string{}
	for day := first; day <= p.Today; day++ {
		titles[day] = puzzle.Title(currentRota().on(day).Puzzle)
	}
	shown, err := store.Read(ctx, s.Store, func(tx *store.Tx) []store.ProblemEntry {
		for _, row := range tx.DailyPuzzles(p.Server, int(first), int(p.Today)) {
			titles[Day(row.Day)] = puzzle.Title(row.Puzzle)
		}
		if nextProblem(tx, p.schedule, p.Today, p.At).ID != 0 {
			titles[p.Today] = ""
		}
		return tx.ProblemEntries(p.Server, store.ProblemShown)
	})
	for _, problem := range p.Visible(ctx, shown) {
		titles[Day(problem.Day)] = problem.Title
	}
	return titles, err
}
