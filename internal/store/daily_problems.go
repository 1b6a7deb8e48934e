package store

import (
	"crypto/sha256"

	"github.com/gridbot/gridbot/internal/contest/history"
)

// A ProblemStatus says how far a server's own problem has come.
type ProblemStatus string

// The statuses of a problem. A declined one is kept until its author has been told.
const (
	ProblemProposed ProblemStatus = "proposed"
	ProblemDeclined ProblemStatus = "declined"
	ProblemWaiting  ProblemStatus = "waiting"
	ProblemShown    ProblemStatus = "shown"
)

// A ProblemEntry is what a list has of a [DailyProblem].
type ProblemEntry struct {
	ID     int64         `json:"-"`
	Server string        `json:"server"`
	Status ProblemStatus `json:"status"`
	// Day is the date that the problem waits for, or on which it was shown. It is counted from 1 January 1970,
	// and is 0 for a problem that takes any free day.
	Day int `json:"-"`
	// Place orders a server's problems, the lowest first.
	Place int64  `json:"-"`
	Title string `json:"title"`
	// Author is the member who proposed the problem, and Credit the name that is posted with it.
	Author string `json:"-"`
	Credit string `json:"credit,omitempty"`
	// Untold is set until the author has learnt that the problem was approved or declined.
	Untold bool `json:"-"`
	// Channel is where a shown problem was posted, if anywhere.
	Channel string `json:"-"`
}

// A DailyProblem is a server's own problem for its daily.
type DailyProblem struct {
	ProblemEntry
	Statement string `json:"statement"`
	// Answers and Match are as in a [history.Problem].
	Answers  string        `json:"answers"`
	Match    history.Match `json:"match"`
	Solution string        `json:"solution,omitempty"`
	Source   string        `json:"source,omitempty"`
	// Picture and File have only their names, unless they are new or were read by [Tx.WithProblemFiles].
	Picture history.File `json:"picture,omitzero"`
	File    history.File `json:"file,omitzero"`
}

// Written returns the problem as a contest would have it.
func (p DailyProblem) Written() history.Problem {
	return history.Problem{
		Title: p.Title, Statement: p.Statement, Answers: p.Answers, Match: p.Match, Picture: p.Picture, Input: p.File,
	}
}

const entryColumns = `id, server_id, status, day, place, title, author_id, credit, untold, channel_id`

func entryFields(e *ProblemEntry) []any {
	return []any{&e.ID, &e.Server, &e.Status, &e.Day, &e.Place, &e.Title, &e.Author, &e.Credit, &e.Untold, &e.Channel}
}

// ProblemEntries lists a server's problems of one status, by their places.
func (tx *Tx) ProblemEntries(server string, status ProblemStatus) []ProblemEntry {
	return all(tx, entryFields, `SELECT `+entryColumns+` FROM daily_problems
		WHERE server_id = $1 AND status = $2 ORDER BY place, id`, server, string(status))
}

// DailyProblem returns one of a server's problems without the data of its files, or the zero value.
func (tx *Tx) DailyProblem(server string, id int64) DailyProblem {
	return one(tx, problemFields, selectProblems+`server_id = $1 AND id = $2`, server, id)
}

const selectProblems = `SELECT ` + entryColumns + `, statement, answers, matching, solution, source,
	COALESCE((SELECT name FROM daily_problem_files WHERE problem_id = id AND kind = 'picture'), ''),
	COALESCE((SELECT name FROM daily_problem_files WHERE problem_id = id AND kind = 'file'), '')
	FROM daily_problems WHERE `

func problemFields(p *DailyProblem) []any {
	return append(entryFields(&p.ProblemEntry),
		&p.Statement, &p.Answers, &p.Match, &p.Solution, &p.Source, &p.Picture.Name, &p.File.Name)
}

func (p *DailyProblem) files() map[string]*history.File {
	return map[string]*history.File{"picture": &p.Picture, "file": &p.File}
}

// WithProblemFiles returns a problem with the whole picture and file that it has now.
func (tx *Tx) WithProblemFiles(p DailyProblem) DailyProblem {
	for kind, file := range p.files() {
		*file = one(tx, func(f *history.File) []any { return []any{&f.Name, &f.Data} },
			`SELECT name, data FROM daily_problem_files WHERE problem_id = $1 AND kind = $2`, p.ID, kind)
	}
	return p
}

// SaveDailyProblem stores a problem. One without an ID gets one, and one without a place the last. A picture or file
// that has data replaces the stored one, and one without a name removes it.
func (tx *Tx) SaveDailyProblem(p *DailyProblem) {
	isNew := p.ID == 0
	if isNew {
		p.ID = tx.nextID("daily_problems")
		p.Place = p.ID
		tx.listServer(p.Server)
	} else if p.Place == 0 {
		p.Place = tx.nextID("daily_problems")
	}
	size := len(p.Title) + len(p.Statement) + len(p.Answers) + len(p.Solution) + len(p.Source)
	tx.upsert("daily_problems", `id`, `server_id, status, day, place, title, author_id, credit, untold, channel_id,
		statement, answers, matching, solution, source, text_bytes`,
		p.ID, p.Server, string(p.Status), p.Day, p.Place, p.Title, p.Author, p.Credit, p.Untold, p.Channel, p.Statement,
		p.Answers, string(p.Match), p.Solution, p.Source, size)
	for kind, file := range p.files() {
		switch {
		case file.Data != nil:
			tx.upsert("daily_problem_files", `problem_id, kind`, `name, data`, p.ID, kind, file.Name, file.Data)
		case file.Name == "" && !isNew:
			tx.exec(`DELETE FROM daily_problem_files WHERE problem_id = $1 AND kind = $2`, p.ID, kind)
		}
	}
}

// SaveProblemEntry changes what a list has of a stored problem, except its title.
func (tx *Tx) SaveProblemEntry(e ProblemEntry) {
	tx.exec(`UPDATE daily_problems
		SET status = $3, day = $4, place = $5, author_id = $6, credit = $7, untold = $8, channel_id = $9
		WHERE id = $1 AND server_id = $2`,
		e.ID, e.Server, string(e.Status), e.Day, e.Place, e.Author, e.Credit, e.Untold, e.Channel)
}

// DeleteDailyProblem deletes a problem unless it has been shown.
func (tx *Tx) DeleteDailyProblem(server string, id int64) {
	tx.exec(`DELETE FROM daily_problems WHERE server_id = $1 AND id = $2 AND status <> 'shown'`, server, id)
}

// forgetProblems deletes a member's proposals that were not approved, and their credit for the others.
func (tx *Tx) forgetProblems(user string) {
	tx.exec(`DELETE FROM daily_problems WHERE author_id = $1 AND status IN ('proposed', 'declined')`, user)
	tx.hashSetter(user)
	tx.exec(`UPDATE daily_problems SET author_id = '', credit = '', untold = FALSE WHERE author_id = $1`, user)
}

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
