package commands_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store/storetest"
	"github.com/gridbot/gridbot/internal/testenv"
)

// Golf records every right answer, so one that was stored twice would show.
func TestContestSurvivesBeingKilled(t *testing.T) {
	t.Parallel()
	kills, perRound := testenv.Rounds(20, 100), 6
	binary := testenv.Build(t, ".")
	a := &arena{t: t, Rig: bottest.New(t, bottest.Options{Faulty: true})}
	a.store = storetest.Open(t, a.Config.DatabaseURL)
	process := a.Launch(binary).Ready()
	a.host("golf", "voronoi")
	entry := a.right(a.Member, 1)

	type sent struct {
		*standin.Interaction
		player history.Player
	}
	var all, unsure []sent
	accepted := func(s sent) bool {
		over, cancel := context.WithCancel(t.Context())
		cancel()
		answer, _ := s.Wait(over)
		return strings.HasPrefix(answer.Text(), "Accepted")
	}
	random := rand.New(rand.NewPCG(6, 100))
	for range kills {
		for _, s := range unsure {
			s.Redeliver()
		}
		var round []sent
		for range perRound {
			seat := a.Join(fmt.Sprint("Member ", len(all)+len(round)+2))
			round = append(round, sent{seat.Run("submit", standin.Opt("answer", entry)), a.terms.Player(seat.User.ID)})
		}
		a.Until("an acceptance", func() bool { return slices.ContainsFunc(round, accepted) })
		time.Sleep(time.Duration(random.IntN(3000)) * time.Microsecond)
		a.kill(process)
		all, unsure = append(all, round...), slices.DeleteFunc(round, accepted)
		process = a.Launch(binary).Ready()
	}

	stored := map[history.Player]int{}
	for _, row := range storetest.Load(t, a.store, a.terms).Standings(a.terms.Start) {
		stored[row.Player] = row.Cells[0].Tries
	}
	cutShort := 0
	for _, s := range all {
		if stored[s.player] > 1 || accepted(s) && stored[s.player] == 0 {
			t.Errorf("an answer is stored %d times, and its acceptance is %v", stored[s.player], accepted(s))
		}
		if !accepted(s) {
			cutShort++
		}
	}
	t.Logf("%d answers were sent, %d stored, and %d never acknowledged", len(all), len(stored), cutShort)
	if posts := a.Channel.Posts(); len(posts) > 2 || len(posts) == 2 && posts[0].Content == posts[1].Content {
		t.Errorf("there are %d posts, want the start and the first solve at most once each", len(posts))
	}
	if cutShort == 0 {
		t.Error("no kill came during a submission")
	}
}
