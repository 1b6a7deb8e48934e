package commands_test

import (
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/commands"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
	"github.com/gridbot/gridbot/render"
)

// BenchmarkDuelLeaderboard times the whole handler, with its picture, for 10,000 members and 100 duels a day for a year.
func BenchmarkDuelLeaderboard(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { benchmarkDuelLeaderboard(b, storetest.SQLite(b)) })
	b.Run("postgres", func(b *testing.B) { benchmarkDuelLeaderboard(b, storetest.Postgres(b)) })
}

func benchmarkDuelLeaderboard(b *testing.B, url string) {
	s, now := storetest.Open(b, url), time.Now()
	yearOfDuels(b, s, now.AddDate(-1, 0, 0))
	app := commands.New(commands.Env{Store: s, Now: time.Now, Log: slog.New(slog.DiscardHandler)})
	show := app.Commands[slices.IndexFunc(app.Commands, func(c chat.Command) bool { return c.Name == "leaderboard" })].Run
	req := &chat.Request{Time: now, User: chat.User{ID: "7"}, GuildID: "1", Values: map[string]string{"of": "duels"}}
	for b.Loop() {
		reply, err := show(b.Context(), req)
		if err != nil || !strings.Contains(reply.Card.Footer, "10,000 players") {
			b.Fatal(reply.Card, err)
		}
	}
}

// yearOfDuels stores duels with outcomes drawn by lot, and the ratings that follow. It leaves out their events.
func yearOfDuels(b *testing.B, s *store.Store, start time.Time) {
	const members, perDay = 10_000, 100
	random, duellists := rand.New(rand.NewPCG(1, 2)), make([]history.Duellist, members)
	add := func(tx *store.Tx, turn int, at time.Time) (err error) {
		terms, _ := contest.Publish(contest.DraftDuel("1", "2", at), at)
		p := history.Pairing{Turn: int64(turn + 1), Began: at, Rated: true}
		p.Result = []history.DuelResult{history.Won, history.Drew, history.Lost}[random.IntN(3)]
		players := [2]int{turn % members, (turn + 1 + random.IntN(members-1)) % members}
		for side, i := range players {
			if duellists[i].ID == 0 && err == nil {
				duellists[i], err = tx.SaveDuellist("1", fmt.Sprint(i), fmt.Sprintf("%032d", i))
			}
			p.Sides[side] = duellists[i]
		}
		for side, rating := range contest.RatingsAfter(p) {
			duellists[players[side]].Rating = rating
			err = errors.Join(err, tx.SaveRating(p.Sides[side].ID, rating))
		}
		terms, addErr := tx.AddDuel(terms)
		p.Contest = terms.ID()
		return errors.Join(err, addErr, tx.SavePairing(p))
	}
	for day := range 365 {
		storetest.Update(b, s, func(tx *store.Tx) (err error) {
			for i := 0; err == nil && i < perDay; i++ {
				err = add(tx, day*perDay+i, start.AddDate(0, 0, day))
			}
			return err
		})
	}
}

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
