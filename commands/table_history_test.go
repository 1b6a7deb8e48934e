//go:build unix

package commands_test

import (
	"database/sql"
	"fmt"
	"time"

	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/club/duels"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// userID numbers the members of a scene's history. The first is the one who acts in it.
func (s *scene) userID(n int) string {
	if n == 0 {
		return s.Member.User.ID
	}
	return fmt.Sprint(n)
}

// yearOfDailies stores results in bulk, since so many solves would take an hour.
func (s *scene) yearOfDailies(members int, last daily.Day) {
	driver := "sqlite"
	if *onPostgres {
		driver = "pgx"
	}
	db, err := sql.Open(driver, s.Config.DatabaseURL)
	s.check(err)
	defer db.Close()
	const numbers = `WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < %d) `
	s.Stop() // The bot would wait for the database's lock.
	_, err = db.ExecContext(s.t.Context(), fmt.Sprintf(numbers+`INSERT INTO daily_members
			SELECT '%s', CAST(%s + 1 - n AS TEXT), 'Member ' || n, 365 + n * 7919 %% 1460, 365, n * 9973, '%s' FROM numbers;`+
		numbers+`INSERT INTO daily_results
			SELECT user_id, %d - n, '%[2]s', 1 + (points + n) %% 5, millis / 365 + n FROM daily_members CROSS JOIN numbers
			WHERE n <= 31 OR user_id = '%[3]s';
		ANALYZE`, members, s.Guild.ID, s.userID(0), last.Month(), 365, last+1))
	s.check(err)
	s.Start()
}

// yearOfDuels stores duels with outcomes drawn by lot, and the ratings that follow. Of their events it has only the last.
func (s *scene) yearOfDuels(members, perDay int) {
	start, duellists := s.now().AddDate(-1, 0, -1), make([]history.Duellist, members)
	add := func(tx *store.Tx, turn int, at time.Time) {
		terms, problems := contest.Publish(contest.DraftDuel(s.Guild.ID, s.Channel.ID, at), at)
		p := history.Pairing{Turn: int64(turn + 1), Began: at, Rated: true}
		p.Result = []history.DuelResult{history.Won, history.Drew, history.Lost}[s.random.IntN(3)]
		players := [2]int{turn % members, (turn + 1 + s.random.IntN(members-1)) % members}
		for side, i := range players {
			if duellists[i].ID == 0 {
				duellists[i] = tx.SaveDuellist(s.Guild.ID, s.userID(i), fmt.Sprintf("%032d", i))
			}
			p.Sides[side] = duellists[i]
		}
		for side, rating := range duels.RatingsAfter(p) {
			duellists[players[side]].Rating = rating
			tx.SaveRating(p.Sides[side].ID, rating)
		}
		terms = tx.AddDuel(terms)
		c, err := contest.New(terms, problems...)
		s.check(err)
		s.check(storetest.AddEvent(tx, &c, store.Addition{Event: history.Event{Kind: history.Results, At: terms.End}}))
		p.Contest = terms.ID()
		tx.SavePairing(p)
	}
	for day := range 365 {
		storetest.Write(s.t, s.store, func(tx *store.Tx) {
			for i := range perDay {
				add(tx, day*perDay+i, start.AddDate(0, 0, day))
			}
		})
	}
}

// pastContests stores a sprint for each of so many days, which nobody played.
func (s *scene) pastContests(count int) (past []history.Terms) {
	storetest.Write(s.t, s.store, func(tx *store.Tx) {
		for day := range count {
			start := s.now().AddDate(0, 0, day-count)
			terms := tx.AddContest(history.Terms{
				Server: s.Guild.ID, Channel: s.Channel.ID, Title: fmt.Sprint("Sprint ", day), Preset: contest.Sprint,
				Puzzles: []string{"rotate"}, Level: "easy", Start: start, End: start.Add(time.Hour),
			}.Publish(start))
			c, err := contest.New(terms)
			s.check(err)
			for _, e := range []history.Event{{Kind: history.Started, At: start}, {Kind: history.Results, At: terms.End}} {
				s.check(storetest.AddEvent(tx, &c, store.Addition{Event: e}))
			}
			past = append(past, terms)
		}
	})
	return past
}

// drawPlaces counts past contests in the season of the latest, with places drawn by lot for all its players.
func (s *scene) drawPlaces(latest history.Terms, past []history.Terms, players int) {
	storetest.Write(s.t, s.store, func(tx *store.Tx) {
		season := tx.SeasonOf(latest)
		for _, terms := range past {
			places := make([]byte, players)
			for i := range places {
				places[i] = byte(1 + s.random.IntN(255))
			}
			tx.SavePlaces(season, terms, places, true)
		}
	})
}
