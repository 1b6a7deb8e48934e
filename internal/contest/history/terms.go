// Package history holds what is recorded of a contest: its terms and its events.
// It knows no rule and no puzzle, so the store can keep a contest without linking either.
package history

import (
	"crypto/rand"
	"fmt"
	"slices"
	"time"
)

// A Preset names a format of contest.
type Preset string

// Terms are what is fixed when a contest is published.
type Terms struct {
	Server    string    `json:"server"`
	Channel   string    `json:"channel"`
	Number    int       `json:"number"` // counts a server's contests from 1
	Title     string    `json:"title"`
	Preset    Preset    `json:"preset"`
	Puzzles   []string  `json:"puzzles"` // of task 1, 2 and so on
	Level     string    `json:"level"`
	Published time.Time `json:"published"`
	Start     time.Time `json:"start"`
	End       time.Time `json:"end"`
	Secret    string    `json:"secret"` // every input follows from it

	// TeamSize is the most members of a team, or 0 where everyone plays alone.
	TeamSize int `json:"team_size,omitzero"`
	// ProblemsHash names the [Problems], unless they follow from the preset, the puzzles and the level.
	ProblemsHash Hash `json:"problems_sha256,omitzero"`
	// Author is the host, if they wrote a task or a hint.
	Author Player `json:"author,omitzero"`
	// Series is set in a contest that repeats.
	Series Series `json:"series,omitzero"`
	// CopyOf is the number of the contest from which this one was copied, directly or through other copies.
	CopyOf int `json:"copy_of,omitzero"`

	// RecordFormat is 0 in a contest of release 1 or 2. See [Terms.Old].
	RecordFormat int `json:"record_format,omitzero"`
	// Key makes the members' pseudonyms. Unlike the secret, it is never posted or exported.
	Key string `json:"-"`
}

// RecordFormat is that of new contests. It is raised when an older release could not verify their records.
const RecordFormat = 3

// Old reports whether the contest was published before record format 3. It keeps the rules of its time:
// pseudonyms follow from the secret, hashes have no salt, and events hold nothing of names.
func (t Terms) Old() bool { return t.RecordFormat == 0 }

// Publish returns the terms as of now, with a fresh secret and key. A start that has
// passed moves to now, and the end moves with it.
func (t Terms) Publish(now time.Time) Terms {
	if late := now.Sub(t.Start); late > 0 {
		t.Start, t.End = now, t.End.Add(late)
	}
	t.Published, t.Start, t.End = Instant(now), Instant(t.Start), Instant(t.End)
	if t.Series.Repeat != "" && t.Series.First.IsZero() {
		t.Series.First, t.Series.Length = t.Start, t.End.Sub(t.Start)
	}
	var secret Hash
	_, _ = rand.Read(secret[:]) // never fails
	t.Secret, t.Key, t.RecordFormat = secret.String(), rand.Text(), RecordFormat
	return t
}

// Commitment returns the hash that is posted at the start. It binds the bot to the secret, which is posted at the end,
// and the host to their problems. The secret keeps anyone from guessing those problems' answers.
func (t Terms) Commitment() Hash {
	if !t.HasOwnProblems() {
		return HashOf([]byte(t.Secret))
	}
	return HashOf(fmt.Appendf(nil, "%s/%s/%s", t.Secret, t.ProblemsHash, t.Author))
}

// HasOwnProblems reports whether the host has set other tasks than the preset's.
func (t Terms) HasOwnProblems() bool { return t.ProblemsHash != Hash{} }

// HasWrittenTask reports whether a task is the host's own, and so of no puzzle.
func (t Terms) HasWrittenTask() bool { return slices.Contains(t.Puzzles, "") }

// ID tells this contest from all others, of any server.
func (t Terms) ID() Fingerprint { return FingerprintOf(t.Secret) }

// Member is a Discord user as this contest knows them.
func (t Terms) Member(user, name string) Member { return Member{t.Player(user), user, name} }

// Player is the name under which a Discord user appears in this contest's events.
func (t Terms) Player(user string) Player { return t.Salt(user).Player(user) }

// Salt returns a user's salt in this contest.
func (t Terms) Salt(user string) Salt {
	if t.Old() {
		return Salt(t.Secret)
	}
	return Salt(HashOf([]byte(t.Key + "/salt/" + user)).String()[:32])
}

// Hash covers every field. Records of past contests depend on it.
func (t Terms) Hash() Hash {
	data := fmt.Appendf(nil, "%x/%x/%d/%x/%s/%s/%s/%d/%d/%d/%s", t.Server, t.Channel, t.Number, t.Title,
		t.Preset, t.Puzzles, t.Level, t.Published.UnixMilli(), t.Start.UnixMilli(), t.End.UnixMilli(), t.Secret)
	if t.TeamSize != 0 {
		data = fmt.Appendf(data, "/teams/%d", t.TeamSize)
	}
	if t.HasOwnProblems() {
		data = fmt.Appendf(data, "/problems/%s/%s", t.ProblemsHash, t.Author)
	}
	if s := t.Series; s != (Series{}) {
		data = fmt.Appendf(data, "/series/%x/%x/%d/%d", s.Repeat, s.Zone, s.First.UnixMilli(), s.Length)
	}
	if !t.Old() || t.CopyOf != 0 {
		data = fmt.Appendf(data, "/format/%d/%d", t.RecordFormat, t.CopyOf)
	}
	return HashOf(data)
}

// A Member is the person behind a player.
type Member struct {
	Player Player `json:"player"`
	User   string `json:"user_id"`
	Name   string `json:"name"`
}

// Instant is a time as it is stored.
func Instant(t time.Time) time.Time { return t.UTC().Truncate(time.Millisecond) }

// A Repeat is how often a series has a contest.
type Repeat string

// The repeats.
const (
	Daily   Repeat = "daily"
	Weekly  Repeat = "weekly"
	Monthly Repeat = "monthly"
)

// A Series is the timetable of a contest that repeats. It is zero for a single contest.
type Series struct {
	Repeat Repeat `json:"repeat"`
	// Zone names the clock on which each contest starts at the same time as the first.
	Zone string `json:"zone"`
	// First and Length are the first contest's start and length, as published.
	First  time.Time     `json:"first,omitzero"`
	Length time.Duration `json:"length_ns,omitzero"`
}

// A Draft is a contest that its host may still change, and has yet to publish.
type Draft struct {
	ID   string
	Host string // a user ID
	// Revision is the interaction that last changed the draft.
	Revision string
	Expires  time.Time
	Terms    Terms
	Problems Problems
	// Season names the season in which it will count, if any.
	Season string
}

// A Phase is a stage in the life of a contest.
type Phase int

// The phases.
const (
	Upcoming Phase = iota
	Running
	Judging // over, and waiting for its jury
	Finished
	CalledOff
)

// A State is what lists and the timer need of a contest, kept so that they read no events.
type State struct {
	Ends      time.Time
	Cancelled bool
	// AwaitsJury is set until a jury's marks are final.
	AwaitsJury bool
	// Due is when the bot posts next, if it has anything to post.
	Due time.Time
}

// A Result is how one player has done in a contest.
type Result struct {
	// Played is false for one who only hosted or judged.
	Played bool `json:"played"`
	Solved int  `json:"solved"`
	// Rank, among so many Players, and Won are set once the results are out.
	Rank    int  `json:"rank,omitzero"`
	Players int  `json:"players,omitzero"`
	Won     bool `json:"won,omitzero"`
}
