package history

import (
	"cmp"
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"time"
)

// An EventKind says what happened.
type EventKind string

// What members do.
const (
	Answered     EventKind = "answered"
	Hinted       EventKind = "hinted" // opened a task's hint
	Corrected    EventKind = "mended" // replaced a written task's answers
	Extended     EventKind = "extended"
	Ended        EventKind = "ended"
	Cancelled    EventKind = "cancelled"
	Voided       EventKind = "voided"
	Disqualified EventKind = "disqualified"
	Seated       EventKind = "seated" // as a juror
	Marked       EventKind = "marked"
	Finalized    EventKind = "finalized"
)

// What players do before they answer.
const (
	Founded EventKind = "founded" // a team, whose name is the text
	Invited EventKind = "invited"
	Joined  EventKind = "joined"
	Left    EventKind = "left"
	Opened  EventKind = "opened" // a task, for the first time
)

// What the bot posts by itself.
const (
	Announced   EventKind = "announced"
	Started     EventKind = "started"
	Released    EventKind = "released" // a task, as it opens
	FirstSolved EventKind = "first-solved"
	LeadChanged EventKind = "lead-changed" // at a golf task
	Frozen      EventKind = "frozen"
	Closed      EventKind = "closed" // and handed to the jury
	Results     EventKind = "results"
)

// An Event is one line of a contest's history, and never changes. It holds only
// hashes of what a member wrote, so that the [Content] can be forgotten.
type Event struct {
	Seq  int       `json:"seq"` // counts from 1, in the order of recording
	Kind EventKind `json:"kind"`
	At   time.Time `json:"at"` // by Discord's clock for what members do, so not always in order
	By   Player    `json:"by,omitzero"`
	Team Player    `json:"team,omitzero"` // for which they act

	Task   int         `json:"task,omitzero"`
	Input  Fingerprint `json:"input,omitzero"`
	Right  bool        `json:"right,omitzero"`
	Score  int         `json:"score,omitzero"`
	Text   Hash        `json:"text_sha256,omitzero"`
	Source Hash        `json:"source_sha256,omitzero"`

	// ByName and PlayerName bind the names that By and Player had. See [Salt.Name].
	ByName     Fingerprint `json:"by_name,omitzero"`
	PlayerName Fingerprint `json:"player_name,omitzero"`

	// Answers is what a corrected task accepts. Changed has the Seq of each try whose verdict changes, in order.
	Answers string `json:"answers,omitzero"`
	Changed []int  `json:"changed,omitzero"`
	// Guess is set only in an old contest, where a correction uses it to judge the answer again.
	Guess Fingerprint `json:"guess,omitzero"`

	Until  time.Time `json:"until,omitzero"`  // the new end
	Player Player    `json:"player,omitzero"` // who is disqualified or invited, solved first or leads

	Entry       int `json:"entry,omitzero"` // the Seq of the answer that is marked
	Elegance    int `json:"elegance,omitzero"`
	Performance int `json:"performance,omitzero"`
}

// Content is what a member wrote for an event.
type Content struct {
	Text       string `json:"text,omitzero"` // an answer, a reason, a comment or a team's name
	Source     []byte `json:"source,omitzero"`
	SourceType string `json:"source_type,omitzero"` // the ending of the file's name, whose rest might name the author
	Consent    bool   `json:"consent,omitzero"`     // to show the source beyond the jury

	// Read is an answer to a puzzle as it was understood, on which the verdict rests.
	Read string `json:"read,omitzero"`
	// Likeness is the same for answers that differ only in how they were typed.
	Likeness Fingerprint `json:"-"`
	Salt     Salt        `json:"salt,omitzero"`
}

// Owner returns the player whose request to be forgotten deletes the content: the one whom the event names, or else its
// author.
func (e Event) Owner() Player { return cmp.Or(e.Player, e.By) }

// Entrant returns the team of the event's author or, if they have none, the author.
func (e Event) Entrant() Player { return cmp.Or(e.Team, e.By) }

// WithHashes returns the event with the hashes of its content.
func (e Event) WithHashes(content Content) Event {
	if content.Text != "" {
		e.Text = content.salted(HashOf([]byte(content.Text)))
	}
	if len(content.Source) > 0 {
		e.Source = content.salted(HashOf(content.Source))
	}
	return e
}

// salted adds the salt and the reading to a hash. The content of an old contest has neither.
func (c Content) salted(sum Hash) Hash {
	if c.Salt == "" && c.Read == "" {
		return sum
	}
	return HashOf(fmt.Appendf(nil, "%x/%x/%s", c.Salt, c.Read, sum))
}

// Bind prepares an event and its content for storing. It adds hashes of the content and the members' names.
func (t Terms) Bind(e Event, content Content, members ...Member) FullEvent {
	if t.Old() {
		content.Read = ""
		return FullEvent{e.WithHashes(content), content}
	}
	if content.Text != "" {
		content.Salt = Salt(rand.Text())
	}
	for _, m := range members {
		name := t.Salt(m.User).Name(m.Name)
		if m.Player == e.By && e.ByName == 0 {
			e.ByName = name
		} else {
			e.PlayerName = name
		}
	}
	return FullEvent{e.WithHashes(content), content}
}

// Hash covers every field. Records of past contests depend on it.
func (e Event) Hash() Hash {
	var right int64
	if e.Right {
		right = 1
	}
	data := make([]byte, 0, 192)
	for _, number := range [...]int64{
		int64(e.Seq), e.At.UnixMilli(), int64(e.By), int64(e.Task), int64(e.Input), right, int64(e.Score),
		e.Until.UnixMilli(), int64(e.Player), int64(e.Entry), int64(e.Elegance), int64(e.Performance),
	} {
		data = binary.BigEndian.AppendUint64(data, uint64(number))
	}
	data = append(append(data, e.Text[:]...), e.Source[:]...)
	if e.Team != 0 {
		data = binary.BigEndian.AppendUint64(append(data, "team"...), uint64(e.Team))
	}
	if e.Guess != 0 || e.Answers != "" {
		data = fmt.Appendf(data, "/guess/%s/%x/", e.Guess, e.Answers)
	}
	if e.ByName != 0 || e.PlayerName != 0 {
		data = binary.BigEndian.AppendUint64(append(data, "/names/"...), uint64(e.ByName))
		data = binary.BigEndian.AppendUint64(data, uint64(e.PlayerName))
	}
	if len(e.Changed) > 0 {
		data = fmt.Appendf(data, "/changed/%d/", e.Changed)
	}
	return HashOf(append(data, e.Kind...))
}

// Size is how much of a budget the content takes.
func (c Content) Size() int { return len(c.Text) + len(c.Source) }

// A FullEvent is an event with its content, unless that was forgotten.
type FullEvent struct {
	Event
	Content
}
