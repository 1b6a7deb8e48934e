// Package record writes, reads and verifies a finished contest's record: its terms, its events and who is who.
package record

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"iter"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
)

// A File is one part of a contest's record. Most records are a single file.
type File struct {
	Format     int                 `json:"format"`
	Part       int                 `json:"part"`
	Terms      history.Terms       `json:"terms"`
	TermsSeal  history.Fingerprint `json:"terms_seal"`
	Commitment history.Hash        `json:"commitment"`
	Digest     history.Hash        `json:"digest"`

	Problems  history.Problems `json:"problems,omitzero"`
	Members   []SealedMember   `json:"members,omitzero"`
	Standings []Placing        `json:"standings,omitzero"`
	// Continued is set in every part but the last.
	Continued bool `json:"continued,omitzero"`

	// events stay compressed, since the answers in them may fill the memory. See [File.Events].
	events []byte
}

// A Placing is a row of the standings.
type Placing struct {
	Rank   int            `json:"rank"`
	Player history.Player `json:"player"`
	Solved int            `json:"solved"`
	Score  string         `json:"score"`
}

// A SealedMember is a member with a checksum. Such seals show where a record was changed. Only the posted digest proves
// that it was not, since a forger can make new seals.
type SealedMember struct {
	history.Member
	// Salt ties the ID and the name to the events. It is left out of an old contest's record.
	Salt history.Salt        `json:"salt,omitzero"`
	Seal history.Fingerprint `json:"seal"`
}

// A SealedEvent is an event with its checksum, and its content unless that was forgotten.
type SealedEvent struct {
	history.Event
	history.Content
	Seal history.Fingerprint `json:"seal"`
}

func memberSeal(m history.Member) history.Fingerprint {
	return history.FingerprintOf(m.Player.String() + "/" + m.User + "/" + m.Name)
}

// Seal prepares an event for the record, without a source that its author has not agreed to show.
func Seal(e history.Event, content history.Content) SealedEvent {
	if !content.Consent {
		content.Source, content.SourceType = nil, ""
	}
	return SealedEvent{e, content, eventSeal(e, extentOf(content))}
}

// An extent is how much of an event's content a record holds.
type extent byte

const (
	noContent extent = iota
	textOnly
	textAndSource
)

func extentOf(c history.Content) extent {
	switch {
	case c.Text == "":
		return noContent
	case len(c.Source) == 0:
		return textOnly
	}
	return textAndSource
}

func eventSeal(e history.Event, held extent) history.Fingerprint {
	sum := e.Hash()
	if held != noContent {
		sum = history.HashOf(append(sum[:], byte(held)))
	}
	return sum.Fingerprint()
}

// sealedWith tells how much content the event was exported with, unless its seal is broken.
func (e SealedEvent) sealedWith() (held extent, intact bool) {
	for held := range textAndSource + 1 {
		if eventSeal(e.Event, held) == e.Seal {
			return held, true
		}
	}
	return noContent, false
}

func placingsOf(c contest.Contest) []Placing {
	var placings []Placing
	for _, row := range c.Standings(c.Ends()) {
		placings = append(placings, Placing{row.Rank, row.Player, row.Solved, c.Format.Score(row)})
	}
	return placings
}

// FileName is the file name of a part of a record, counting from 1.
func FileName(part int) string {
	if part == 1 {
		return "record.json.gz"
	}
	return fmt.Sprintf("record-%d.json.gz", part)
}

// A Place says how much of a record comes before a part. The zero Place is the start.
type Place struct {
	Parts int
	Rows  int // of problems, members and standings
	Seq   int // of the last event
}

// A Part is a gzipped [File].
type Part struct {
	Data []byte
	// End is where the next part starts, if the record is Continued.
	End       Place
	Continued bool
}

// Write yields the parts of a finished contest's record from a place on, given the events after
// its Seq. Each has at most limit bytes, and only one is in memory at a time.
func Write(
	c contest.Contest, from Place, members []history.Member, events iter.Seq2[history.FullEvent, error], limit int,
) iter.Seq2[Part, error] {
	return func(yield func(Part, error) bool) {
		w := &writer{limit: limit, yield: yield, place: from, head: File{
			Format: formatOf(c.Terms), Terms: c.Terms, TermsSeal: c.Terms.Hash().Fingerprint(),
			Commitment: c.Commitment(), Digest: c.Digest,
		}}
		w.open()
		sealed := make([]SealedMember, len(members))
		for i, member := range members {
			sealed[i] = SealedMember{Member: member, Seal: memberSeal(member)}
			if !c.Old() {
				sealed[i].Salt = c.Salt(member.User)
			}
		}
		addRows(w, "problems", c.PublishedProblems(), 0)
		addRows(w, "members", sealed, len(c.PublishedProblems()))
		addRows(w, "standings", placingsOf(c), len(c.PublishedProblems())+len(members))
		for event, err := range events {
			w.fail(err)
			addItem(w, "events", Seal(event.Event, event.Content))
			if w.stopped {
				return
			}
			w.place.Seq = event.Seq
		}
		w.close(false)
	}
}

// A writer writes JSON an item to a line, so that it can end a file before any of them.
type writer struct {
	head    File
	limit   int
	yield   func(Part, error) bool
	place   Place
	stopped bool

	file    *bytes.Buffer
	zip     *gzip.Writer
	written int    // to this file, before compression
	pending int    // of those, how many zip may still hold
	list    string // the one that is open
}

func (w *writer) open() {
	w.place.Parts++
	w.head.Part = w.place.Parts
	w.file, w.written, w.pending, w.list = new(bytes.Buffer), 0, 0, ""
	// Much of a record is hashes, which no harder search would shorten. Only an unknown level is an error.
	w.zip, _ = gzip.NewWriterLevel(w.file, gzip.BestSpeed)
	head, err := json.Marshal(w.head)
	w.fail(err)
	w.write(string(bytes.TrimSuffix(head, []byte("}"))))
}

// An item is a line of a record.
type item interface {
	history.Problem | SealedMember | Placing | SealedEvent
}

// addRows adds what earlier parts do not hold of a list, before which the record has so many rows.
func addRows[T item](w *writer, list string, rows []T, before int) {
	for _, row := range rows[min(w.place.Rows-before, len(rows)):] {
		addItem(w, list, row)
		w.place.Rows++
	}
}

func addItem[T item](w *writer, list string, item T) {
	line, err := json.Marshal(item)
	w.fail(err)
	if w.stopped {
		return
	}
	if w.list != "" && !w.fits(len(line)) {
		w.close(true)
		w.open()
	}
	switch w.list {
	case list:
		w.write(",\n")
	case "":
		w.write(",\n\"" + list + "\":[\n")
	default:
		w.write("],\n\"" + list + "\":[\n")
	}
	w.list = list
	w.write(string(line))
}

// fits assumes that what is not yet compressed will not shrink.
func (w *writer) fits(size int) bool {
	const framing = 256
	if w.file.Len()+w.pending+size+framing > w.limit {
		w.fail(w.zip.Flush())
		w.pending = 0
	}
	return w.file.Len()+w.pending+size+framing <= w.limit && w.written+size+framing <= MaxBytes
}

func (w *writer) write(text string) {
	_, err := w.zip.Write([]byte(text))
	w.fail(err)
	w.written += len(text)
	w.pending += len(text)
}

func (w *writer) close(continued bool) {
	if w.list != "" {
		w.write("]")
	}
	if continued {
		w.write(`,"continued":true`)
	}
	w.write("}\n")
	w.fail(w.zip.Close())
	w.stopped = w.stopped || !w.yield(Part{w.file.Bytes(), w.place, continued}, nil)
}

func (w *writer) fail(err error) {
	if err != nil && !w.stopped {
		w.stopped = true
		w.yield(Part{}, err)
	}
}
