package commands_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// crowd stores answers from the first half of a contest, by players with the longest names.
// Their verdicts are drawn by lot: two in five are right.
func crowd(t testing.TB, s *store.Store, terms history.Terms, players, answers int) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	var c contest.Contest
	add := func(tx *store.Tx, i int) error {
		member := terms.Member(fmt.Sprint(i%players), fmt.Sprintf("%s%06d", strings.Repeat("W", 26), i%players))
		content := history.Content{Text: fmt.Sprintf("%064d", i)}
		e := history.Event{
			Kind: history.Answered, At: terms.Start.Add(terms.End.Sub(terms.Start) / time.Duration(2*answers) * time.Duration(i)),
			By: member.Player, Task: 1 + random.IntN(len(terms.Puzzles)), Right: random.IntN(5) < 2,
		}.WithHashes(content)
		return storetest.AddEvent(tx, &c, store.Addition{Event: e, Content: content, Interaction: fmt.Sprint("crowd", i), Members: []history.Member{member}})
	}
	const batch = 250 // PostgreSQL slows down when one transaction updates a row very often
	for first := 0; first < answers; first += batch {
		storetest.Update(t, s, func(tx *store.Tx) (err error) {
			if c.Secret == "" {
				c, err = contest.New(terms)
			}
			tx.Events(terms, c.Seq, func(e history.Event) { c = c.With(e) })
			for i := first; err == nil && i < min(first+batch, answers); i++ {
				err = add(tx, i)
			}
			return err
		})
	}
}
