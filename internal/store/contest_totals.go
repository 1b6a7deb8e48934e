package store

import "github.com/gridbot/gridbot/internal/contest/history"

// MemberBytes is the size of what a player has stored in a contest.
func (tx *Tx) MemberBytes(t history.Terms, player history.Player) (int64, error) {
	return oneOrZero(tx, column[int64], `
		SELECT content_bytes FROM contest_members WHERE contest_id = $1 AND player = $2`, int64(t.ID()), int64(player))
}

// ServerBytes is the size of all that counts against a server's budget.
func (tx *Tx) ServerBytes(server string) (int64, error) {
	return one(tx, column[int64], `
		SELECT CAST(COALESCE(SUM(size), 0) AS BIGINT) FROM (
			SELECT content_bytes AS size FROM contests JOIN contest_members ON contest_id = id
				WHERE hosted_in = $1
			UNION ALL SELECT problem_bytes FROM contests JOIN contest_problems ON contest_id = id
				WHERE hosted_in = $1
			UNION ALL SELECT problem_bytes FROM contest_drafts WHERE server_id = $1
		) AS sizes`, server)
}

// A SavedResult is a member's result in one contest, as it was last worked out.
type SavedResult struct {
	history.Result
	Server    string
	Number    int
	Title     string
	Cancelled bool
	// Seq is that of the event as of which the result holds, and ContestSeq that of the contest's latest.
	Seq, ContestSeq int
}

// SavedResults lists the contests that know a user, newest first, in one server or, for "", in all.
func (tx *Tx) SavedResults(user, server string) ([]SavedResult, error) {
	return all(tx, func(r *SavedResult) []any {
		return []any{&r.Server, &r.Number, &r.Title, &r.Cancelled, &r.Seq, &r.ContestSeq,
			&r.Played, &r.Solved, &r.Rank, &r.Players, &r.Won}
	}, `SELECT server_id, number, title, cancelled, result_seq, seq, played, solved, place, players, won
		FROM contest_members JOIN contests ON id = contest_id
		WHERE user_id = $1 AND $2 IN ('', server_id) AND hosted_in <> ''
		ORDER BY start_at DESC, number DESC, id`, user, server)
}

// SaveResult keeps a user's result, unless they were forgotten meanwhile.
func (tx *Tx) SaveResult(user string, r SavedResult) error {
	return tx.exec(`
		UPDATE contest_members SET result_seq = $4, played = $5, solved = $6, place = $7, players = $8, won = $9
		WHERE user_id = $1 AND contest_id = (SELECT id FROM contests WHERE server_id = $2 AND number = $3)`,
		user, r.Server, r.Number, r.Seq, r.Played, r.Solved, r.Rank, r.Players, r.Won)
}
