package store

import (
	"cmp"
	"encoding/json"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
)

// AddContest stores the published terms of a hosted contest, and returns them with their number.
func (tx *Tx) AddContest(t history.Terms) history.Terms {
	t.Number = one(tx, column[int],
		`SELECT COALESCE(MAX(number), 0) + 1 FROM contests WHERE hosted_in = $1`, t.Server)
	tx.insertContest(t, t.Server)
	return t
}

func (tx *Tx) insertContest(t history.Terms, hostedIn string) {
	var series []byte
	if t.Series.Repeat != "" {
		series, _ = json.Marshal(t.Series) // never fails
	}
	tx.insert("contests", `id, server_id, number, channel_id, title, preset, puzzles, level, published_at, start_at,
		end_at, secret, ends_at, due_at, team_size, problems_hash, author, series, repeats, record_format, member_key,
		copy_of, hosted_in`,
		int64(t.ID()), t.Server, t.Number, t.Channel, t.Title, string(t.Preset), strings.Join(t.Puzzles, ","), t.Level,
		t.Published, t.Start, t.End, t.Secret, t.End, t.Published, t.TeamSize, optionalHash{&t.ProblemsHash}.bytes(),
		int64(t.Author), series, series != nil, t.RecordFormat, t.Key, t.CopyOf, hostedIn)
}

// StopRepeating reports whether a contest was to be followed by another, which it no longer is.
func (tx *Tx) StopRepeating(t history.Terms) (repeated bool) {
	return tx.changes(`UPDATE contests SET repeats = FALSE WHERE id = $1 AND repeats`, int64(t.ID()))
}

// A Listing is what can be said of a contest without reading its events.
type Listing struct {
	history.Terms
	history.State
	// Repeats is set for the latest contest of a series that goes on.
	Repeats bool
	// Seq is that of its latest event.
	Seq int
	// Hosted is set unless it is a duel.
	Hosted bool

	puzzles string
}

// Open reports whether the contest is running or yet to start.
func (l Listing) Open(now time.Time) bool { return !l.Cancelled && now.Before(l.Ends) }

// Running reports whether the contest takes answers.
func (l Listing) Running(now time.Time) bool { return l.Open(now) && !now.Before(l.Start) }

// Phase is the contest's stage at a time.
func (l Listing) Phase(now time.Time) history.Phase {
	switch {
	case l.Cancelled:
		return history.CalledOff
	case now.Before(l.Start):
		return history.Upcoming
	case now.Before(l.Ends):
		return history.Running
	case l.AwaitsJury:
		return history.Judging
	default:
		return history.Finished
	}
}

func (tx *Tx) listings(condition string, args ...any) []Listing {
	listings := all(tx, func(l *Listing) []any {
		return []any{&l.Server, &l.Number, &l.Channel, &l.Title, &l.Preset, &l.puzzles, &l.Level,
			&l.Published, &l.Start, &l.End, &l.Secret, &l.Ends,
			&l.Cancelled, &l.AwaitsJury, &l.TeamSize, optionalHash{&l.ProblemsHash}, (*int64)(&l.Author),
			asJSON[history.Series]{&l.Series}, &l.Repeats, &l.RecordFormat, &l.Key, &l.CopyOf, &l.Hosted, &l.Seq}
	}, `SELECT server_id, number, channel_id, title, preset, puzzles, level, published_at, start_at, end_at, secret,
			ends_at, cancelled, awaits_jury, team_size, problems_hash, author, series, repeats,
			record_format, member_key, copy_of, hosted_in <> '', seq
		FROM contests WHERE `+condition, args...)
	for i := range listings {
		listings[i].Puzzles = strings.Split(listings[i].puzzles, ",")
	}
	return listings
}

// Contests lists a server's open contests and its latest 50, newest first.
func (tx *Tx) Contests(server string, now time.Time) []Listing {
	return tx.listings(`hosted_in = $1 AND (ends_at > $2 AND NOT cancelled
		OR number + 50 > (SELECT MAX(number) FROM contests WHERE hosted_in = $1))
		ORDER BY number DESC`, server, now)
}

// Contest finds one of a server's hosted contests, or returns ErrNotFound.
func (tx *Tx) Contest(server string, number int) (Listing, error) {
	return tx.listing(`hosted_in = $1 AND number = $2`, server, number)
}

func (tx *Tx) listing(condition string, args ...any) (Listing, error) {
	listings := tx.listings(condition, args...)
	if len(listings) == 0 {
		return Listing{}, ErrNotFound
	}
	return listings[0], nil
}

// OpenCopies lists the other contests, running or planned, that may have some of a contest's own tasks:
// those that were copied from it or from its original, and those that have the very same tasks.
func (tx *Tx) OpenCopies(t history.Terms, now time.Time) []Listing {
	return tx.listings(`server_id = $1 AND id <> $2 AND ends_at > $3 AND NOT cancelled AND author <> 0
		AND (copy_of = $4 OR problems_hash = $5) ORDER BY number`,
		t.Server, int64(t.ID()), now, cmp.Or(t.CopyOf, t.Number), t.ProblemsHash[:])
}

// DueContests lists the hosted contests, of all servers, that have a post to make.
func (tx *Tx) DueContests(now time.Time) []Listing {
	return tx.listings(`due_at <= $1 AND hosted_in <> '' ORDER BY due_at`, now)
}

// LargeContests lists the running contests, of all servers, that take a noticeable time to read.
func (tx *Tx) LargeContests(now time.Time) []Listing {
	return tx.listings(`due_at IS NOT NULL AND ends_at > $1 AND seq > 5000 ORDER BY seq DESC LIMIT 10`, now)
}

// PostponeContest keeps the timer away from a contest whose post fails.
func (tx *Tx) PostponeContest(t history.Terms, until time.Time) {
	tx.exec(`UPDATE contests SET due_at = $2 WHERE id = $1 AND due_at < $2`, int64(t.ID()), until)
}

// HasContestIn reports whether a server has had a contest or a cup in a channel.
func (tx *Tx) HasContestIn(server, channel string) bool {
	return one(tx, column[bool],
		`SELECT EXISTS (SELECT 1 FROM contests WHERE hosted_in = $1 AND channel_id = $2
		UNION ALL SELECT 1 FROM cups WHERE server_id = $1 AND channel_id = $2)`,
		server, channel)
}

// SaveFormerReaders keeps the roles that could see a deleted channel, with its contests and cups.
func (tx *Tx) SaveFormerReaders(server, channel string, roles []string) {
	args := []any{server, channel, strings.Join(roles, " ")}
	tx.exec(`UPDATE contests SET former_readers = $3 WHERE hosted_in = $1 AND channel_id = $2`, args...)
	tx.exec(`UPDATE cups SET former_readers = $3 WHERE server_id = $1 AND channel_id = $2`, args...)
}

// FormerReaders lists the roles that are known to have been able to see a deleted channel.
func (tx *Tx) FormerReaders(server, channel string) []string {
	roles := one(tx, column[string], `SELECT former_readers FROM contests
		WHERE hosted_in = $1 AND channel_id = $2 AND former_readers <> ''
		UNION ALL SELECT former_readers FROM cups WHERE server_id = $1 AND channel_id = $2 AND former_readers <> ''
		LIMIT 1`, server, channel)
	return strings.Fields(roles)
}

// ServerBudget is how many bytes a server may store: answers, sources, problems and drafts.
const ServerBudget = 1 << 30

// CheckBudget returns a mistake that ends with some advice if more bytes would take a server past its budget.
func (tx *Tx) CheckBudget(server string, more int, advice string) error {
	if tx.ServerBytes(server)+int64(more) > ServerBudget {
		return mistake.New("this server has used its %s of storage; %s", english.Bytes(ServerBudget), advice)
	}
	return nil
}

// ServerBytes is the size of all that counts against a server's budget.
func (tx *Tx) ServerBytes(server string) int64 {
	return one(tx, column[int64], `
		SELECT CAST(COALESCE(SUM(size), 0) AS BIGINT) FROM (
			SELECT content_bytes AS size FROM contests JOIN contest_members ON contest_id = id
				WHERE hosted_in = $1
			UNION ALL SELECT problem_bytes FROM contests JOIN contest_problems ON contest_id = id
				WHERE hosted_in = $1
			UNION ALL SELECT problem_bytes FROM contest_drafts WHERE server_id = $1
			UNION ALL SELECT text_bytes FROM daily_problems WHERE server_id = $1
			UNION ALL SELECT LENGTH(data) FROM daily_problems JOIN daily_problem_files ON problem_id = id
				WHERE server_id = $1
		) AS sizes`, server)
}
