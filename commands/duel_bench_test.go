package commands_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// duelOnBoards returns five tasks that both sides solve by the shortest way, or else tap at random so many times.
func duelOnBoards(t testing.TB, taps int) (tasks []render.DuelTask) {
	now, random := time.Now(), rand.New(rand.NewPCG(1, 2))
	terms, problems := contest.Publish(contest.DraftDuel("1", "2", now), now)
	c, err := contest.New(terms, problems...)
	for number := 1; err == nil && number <= contest.DuelTasks; number++ {
		var asked task.Task
		asked, err = c.Task(number, 0)
		game := task.Resume(asked.Board, "")
		for taps == 0 && game.Answer() == "" {
			asked.Hint(game)
		}
		for range taps {
			keys := slices.Concat(game.Keys()...)
			game.Tap(keys[random.IntN(len(keys))].Move)
		}
		moves := strings.Fields(strings.ReplaceAll(game.String(), "+", " "))
		tasks = append(tasks, render.DuelTask{
			Number: number, Taker: number % 2, Moves: [2]int{len(moves), len(moves)},
			Board: func(_, made int) render.Picture {
				return task.Resume(asked.Board, strings.Join(moves[:made], " ")).Snapshot()
			},
		})
	}
	if err != nil {
		t.Fatal(err)
	}
	return tasks
}

func TestLongestReplayFitsAnUpload(t *testing.T) {
	t.Parallel()
	file, _, err := render.DuelGIF([2]string{"Ada", "Bob"}, duelOnBoards(t, task.MaxSteps))
	if err != nil || len(file) > chat.MaxUploadBytes/2 {
		t.Errorf("%d bytes, %v", len(file), err)
	}
}

func BenchmarkDuelReplay(b *testing.B) {
	for name, taps := range map[string]int{"solved": 0, "longest": task.MaxSteps} {
		b.Run(name, func(b *testing.B) {
			tasks := duelOnBoards(b, taps)
			var file []byte
			for b.Loop() {
				file, _, _ = render.DuelGIF([2]string{"Ada", "Bob"}, tasks)
			}
			b.ReportMetric(float64(len(file))/1024, "KiB")
		})
	}
}
