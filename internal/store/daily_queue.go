package store

import "crypto/sha256"

// A ProblemText tells problems apart by their title and statement.
type ProblemText [sha256.Size]byte

// TextOf returns the [ProblemText] of a title, which is one line, and a statement.
func TextOf(title, statement string) ProblemText {
	return sha256.Sum256([]byte(title + "\n" + statement))
}

// ProblemsByText returns the IDs of a server's waiting and shown problems. Of two that are alike, it has the later.
func (tx *Tx) ProblemsByText(server string) map[ProblemText]int64 {
	ids := map[ProblemText]int64{}
	fields := func(p *DailyProblem) []any { return []any{&p.ID, &p.Title, &p.Statement} }
	scan(tx, fields, func(p DailyProblem) { ids[TextOf(p.Title, p.Statement)] = p.ID },
		`SELECT id, title, statement FROM daily_problems
		WHERE server_id = $1 AND status IN ('waiting', 'shown') ORDER BY id`, server)
	return ids
}

// RepeatsProblem reports whether another problem that is yet to be shown has the same author, title and statement.
func (tx *Tx) RepeatsProblem(p DailyProblem) bool {
	return one(tx, column[bool], `SELECT EXISTS (SELECT 1 FROM daily_problems WHERE server_id = $1 AND id <> $2
		AND status IN ('proposed', 'waiting') AND author_id = $3 AND title = $4 AND statement = $5)`,
		p.Server, p.ID, p.Author, p.Title, p.Statement)
}

// AddQueueSetter is [Tx.AddSetter] for all of a server's waiting problems.
func (tx *Tx) AddQueueSetter(server, user string) {
	tx.exec(`INSERT INTO daily_setters (problem_id, user_id)
		SELECT id, CAST($2 AS TEXT) FROM daily_problems WHERE server_id = $1 AND status = 'waiting'
		ON CONFLICT DO NOTHING`, server, user)
}

// UntoldProblems lists up to ten of an author's proposals in a server, whose decision they have yet to learn.
func (tx *Tx) UntoldProblems(server, author string) []ProblemEntry {
	return all(tx, entryFields, `SELECT `+entryColumns+` FROM daily_problems
		WHERE author_id = $1 AND untold = TRUE AND server_id = $2 ORDER BY id LIMIT 10`, author, server)
}

// MarkTold notes that an author has learnt the decision on a proposal. A declined one is deleted.
func (tx *Tx) MarkTold(id int64) {
	tx.exec(`DELETE FROM daily_problems WHERE id = $1 AND status = 'declined'`, id)
	tx.exec(`UPDATE daily_problems SET untold = FALSE WHERE id = $1`, id)
}

// problemsSet lists the problems on which a member is unranked, in every server. Those not yet shown have no title.
func (tx *Tx) problemsSet(user string) []ProblemEntry {
	hash := tx.forgettingHash(user)
	return all(tx, func(e *ProblemEntry) []any { return []any{&e.Server, &e.Status, &e.Title} },
		`SELECT server_id, status, CASE WHEN status = 'shown' THEN title ELSE '' END
		FROM daily_setters JOIN daily_problems ON id = problem_id WHERE user_id IN ($1, $2) ORDER BY id`, user, hash)
}

// Proposals returns all that a member has proposed, in every server, without the data of its files.
func (tx *Tx) Proposals(author string) []DailyProblem {
	return all(tx, problemFields, selectProblems+`author_id = $1 ORDER BY id`, author)
}
