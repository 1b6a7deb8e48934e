package commands_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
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
	cutShort := 0
	for kill := 0; kill < kills || cutShort == 0 && kill < 10*kills; kill++ {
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
		cutShort += len(unsure)
		process = a.Launch(binary).Ready()
	}

	stored := map[history.Player]int{}
	for _, row := range storetest.Load(t, a.store, a.terms).Standings(a.terms.Start) {
		stored[row.Player] = row.Cells[0].Tries
	}
	for _, s := range all {
		if stored[s.player] > 1 || accepted(s) && stored[s.player] == 0 {
			t.Errorf("an answer is stored %d times, and its acceptance is %v", stored[s.player], accepted(s))
		}
	}
	t.Logf("%d answers were sent, %d stored, and %d cut short", len(all), len(stored), cutShort)
	// The lead changes hands if an answer that was sent earlier is stored later, since the earlier of equals wins.
	seen := map[string]bool{}
	for _, post := range a.Channel.Posts() {
		kind := regexp.MustCompile("has started|First solve|takes the lead").FindString(post.Content)
		if kind == "" || seen[kind] {
			t.Errorf("this post is a repeat, or unexpected: %s", post.Content)
		}
		seen[kind] = true
	}
	if cutShort == 0 {
		t.Error("no kill came during a submission")
	}
}
