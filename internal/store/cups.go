package store

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/knockout"
)

// A CupPhase is how far a cup has come.
type CupPhase string

// The phases of a cup.
const (
	CupDraft     CupPhase = "draft"
	CupJoining   CupPhase = "joining"
	CupRunning   CupPhase = "running"
	CupFinished  CupPhase = "finished"
	CupTooFew    CupPhase = "too few players"
	CupCancelled CupPhase = "cancelled"
)

// A Cup is a knock-out of duels.
type Cup struct {
	ID                     int64
	Server, Channel, Title string
	// Season is the name of the one in which it counts, or empty.
	Season string
	Start  time.Time
	// Round is how long a pair has to get ready.
	Round   time.Duration
	Phase   CupPhase
	Bracket knockout.Bracket
	// Players are in the order of their seeds or, before the start, of joining.
	Players []history.Duellist
	Acts    []CupAct
	// Due is when the cup next moves on by itself, and Ended when it ended. Either may be zero.
	Due, Ended time.Time
	// PostDue is set while its post is out of date.
	PostDue  bool
	revision int64
}

// Open reports whether the cup is published and has not ended.
func (c Cup) Open() bool { return c.Phase == CupJoining || c.Phase == CupRunning }

// SeedOf returns a user's place among the players, from 1, or 0 if they are not one.
func (c Cup) SeedOf(user string) int {
	return 1 + slices.IndexFunc(c.Players, func(p history.Duellist) bool { return p.User == user && user != "" })
}

// Player returns the player of a seed.
func (c Cup) Player(seed int) history.Duellist { return c.Players[seed-1] }

// A CupActKind is something that a host can do.
type CupActKind string

// The kinds of act.
const (
	PublishedCup CupActKind = "published"
	StartedCup   CupActKind = "started"
	AwardedMatch CupActKind = "awarded"
	CancelledCup CupActKind = "cancelled"
)

// A CupAct is an entry in the record of what hosts did. That of a forgotten host has no User, Name or Reason.
// An award also loses its Reason, which may name them, when either player is forgotten.
type CupAct struct {
	Kind   CupActKind `json:"kind"`
	At     time.Time  `json:"at"`
	User   string     `json:"-"`
	Name   string     `json:"name"`
	Reason string     `json:"reason,omitzero"`
	// Winner and Loser are the seeds of an awarded match.
	Winner int `json:"winner,omitzero"`
	Loser  int `json:"loser,omitzero"`
}

// Ruling reports whether the act decided a match or the cup.
func (a CupAct) Ruling() bool { return a.Kind == AwardedMatch || a.Kind == CancelledCup }

// AddCupDraft stores a cup that is yet to be published, and returns its ID. A server keeps its latest 25 drafts.
func (tx *Tx) AddCupDraft(c Cup) int64 {
	id := tx.nextID("cups")
	tx.insert("cups", `id, server_id, channel_id, title, season, start_at, round_ns, phase`,
		id, c.Server, c.Channel, c.Title, c.Season, c.Start, int64(c.Round), CupDraft)
	tx.exec(`DELETE FROM cups WHERE server_id = $1 AND phase = $2 AND id NOT IN
		(SELECT id FROM cups WHERE server_id = $1 AND phase = $2 ORDER BY id DESC LIMIT 25)`, c.Server, CupDraft)
	return id
}

// Cup returns one of a server's cups, or ErrNotFound.
func (tx *Tx) Cup(server string, id int64) (Cup, error) {
	c, err := find(tx, func(c *Cup) []any {
		return []any{&c.ID, &c.Server, &c.Channel, &c.Title, &c.Season, &c.Start, &c.Round, &c.Phase,
			asJSON[knockout.Bracket]{&c.Bracket}, &c.Due, &c.Ended, &c.PostDue, &c.revision}
	}, `SELECT id, server_id, channel_id, title, season, start_at, round_ns, phase, bracket, due_at, ended_at,
		post_due, revision FROM cups WHERE server_id = $1 AND id = $2`, server, id)
	if err != nil {
		return c, err
	}
	c.Players = all(tx, duellistFields,
		selectDuellists+`JOIN cup_players ON duellist = id WHERE cup_id = $1 ORDER BY seed`, id)
	c.Acts = all(tx, func(a *CupAct) []any {
		return []any{&a.Kind, &a.At, &a.User, &a.Name, &a.Reason, &a.Winner, &a.Loser}
	}, `SELECT kind, happened_at, user_id, name, reason, winner, loser FROM cup_acts
		WHERE cup_id = $1 ORDER BY seq`, id)
	return c, tx.err
}

// SaveCup stores what has changed in a cup since it was read as before.
func (tx *Tx) SaveCup(before, c Cup) {
	bracket, _ := json.Marshal(c.Bracket) // never fails
	tx.exec(`UPDATE cups SET season = $2, start_at = $3, phase = $4, bracket = $5, due_at = $6, ended_at = $7,
		post_due = $8, revision = revision + 1 WHERE id = $1`,
		c.ID, c.Season, c.Start, c.Phase, bracket, c.Due, c.Ended, c.PostDue)
	for i, a := range c.Acts[len(before.Acts):] {
		tx.insert("cup_acts", `cup_id, seq, kind, happened_at, user_id, name, reason, winner, loser`,
			c.ID, len(before.Acts)+i, a.Kind, a.At, a.User, a.Name, a.Reason, a.Winner, a.Loser)
	}
	for i, player := range c.Players {
		if i < len(before.Players) && before.Players[i].ID == player.ID {
			continue
		}
		tx.upsert("cup_players", `cup_id, seed`, `duellist`, c.ID, i+1, player.ID)
	}
	tx.exec(`DELETE FROM cup_players WHERE cup_id = $1 AND seed > $2`, c.ID, len(c.Players))
}

// A CupKey names a cup.
type CupKey struct {
	Server string
	ID     int64
}

func (tx *Tx) cupKeys(query string, args ...any) []CupKey {
	return all(tx, func(k *CupKey) []any { return []any{&k.Server, &k.ID} }, query, args...)
}

// isOpenCup is the condition for [Cup.Open].
const isOpenCup = `phase IN ('` + string(CupJoining) + `', '` + string(CupRunning) + `')`

// OpenCups lists a server's open cups, and any that finished after a time, unless that is zero.
func (tx *Tx) OpenCups(server string, finishedAfter time.Time) []CupKey {
	return tx.cupKeys(`SELECT server_id, id FROM cups
		WHERE server_id = $1 AND (`+isOpenCup+` OR phase = $2 AND ended_at > $3) ORDER BY id`,
		server, CupFinished, finishedAfter)
}

// DueCups lists the cups, of all servers, that must move on or whose post is out of date.
func (tx *Tx) DueCups(now time.Time) []CupKey {
	return tx.cupKeys(`SELECT server_id, id FROM cups WHERE due_at <= $1
		UNION SELECT server_id, id FROM cups WHERE post_due`, now)
}

// MarkCupPosted reports whether a cup's post is still due, with no change since the cup was read. If so, it is due no
// more.
func (tx *Tx) MarkCupPosted(c Cup) bool {
	return tx.changes(`UPDATE cups SET post_due = FALSE WHERE id = $1 AND post_due AND revision = $2`,
		c.ID, c.revision)
}

// MoveOpenCups makes the open cups of one season count in another, or in none. It returns their titles and phases.
func (tx *Tx) MoveOpenCups(from, to Season) []Cup {
	return all(tx, func(c *Cup) []any { return []any{&c.Title, &c.Phase} },
		`UPDATE cups SET season = $3, post_due = TRUE, revision = revision + 1
		WHERE server_id = $1 AND season = $2 AND `+isOpenCup+` RETURNING title, phase`, from.Server, from.Name, to.Name)
}

// cupsOfUser is the condition for the cups that the user $1 has joined or hosted.
const cupsOfUser = `id IN (SELECT cup_id FROM cup_players JOIN duellists d ON d.id = duellist WHERE user_id = $1
	UNION SELECT cup_id FROM cup_acts WHERE user_id = $1)`

// forgetInCups erases a user from the record, and makes their cups due, so that these drop them.
// It must come before their duellists are forgotten.
func (tx *Tx) forgetInCups(user string, now time.Time) {
	tx.exec(`UPDATE cups SET due_at = $2, post_due = TRUE, revision = revision + 1 WHERE `+cupsOfUser, user, now)
	tx.exec(`UPDATE cup_acts SET reason = '' WHERE (cup_id, seq) IN (SELECT cup_id, seq FROM cup_acts
		JOIN cup_players USING (cup_id) JOIN duellists d ON d.id = duellist
		WHERE d.user_id = $1 AND seed IN (winner, loser))`, user)
	tx.exec(`UPDATE cup_acts SET user_id = '', name = '', reason = '' WHERE user_id = $1`, user)
}

// A CupNote is a member's part in a cup, for their export.
type CupNote struct {
	Server string   `json:"server"`
	Title  string   `json:"title"`
	Phase  CupPhase `json:"phase"`
	// Seed is their place in the order of joining until the cup starts.
	Seed    int              `json:"seed,omitzero"`
	Matches []knockout.Match `json:"matches,omitzero"`
	// Acts are their own as a host, and the awards of their matches.
	Acts []CupAct `json:"acts,omitzero"`
}

func (tx *Tx) cupNotes(user string) (notes []CupNote) {
	for _, key := range tx.cupKeys(`SELECT server_id, id FROM cups WHERE `+cupsOfUser+` ORDER BY id`, user) {
		c, _ := tx.Cup(key.Server, key.ID) // It was just listed.
		note := CupNote{Server: c.Server, Title: c.Title, Phase: c.Phase, Seed: c.SeedOf(user)}
		for _, m := range c.Bracket.Matches {
			if note.Seed != 0 && slices.Contains(m.Seeds[:], note.Seed) {
				note.Matches = append(note.Matches, m)
			}
		}
		for _, a := range c.Acts {
			if a.User == user || a.Kind == AwardedMatch && (a.Winner == note.Seed || a.Loser == note.Seed) {
				note.Acts = append(note.Acts, a)
			}
		}
		notes = append(notes, note)
	}
	return notes
}
