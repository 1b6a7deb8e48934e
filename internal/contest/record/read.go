package record

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/flate"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
)

// Limits on one part of a record.
const (
	MaxBytes      = 128 << 20 // unpacked
	maxValueBytes = 4 << 20   // of one event, or any other value outside a list
	maxPlayers    = 200_000
	maxNameBytes  = 240 // with the member's ID and salt
	maxScoreBytes = 24
)

// MaxChanges is how many changes to a record are looked into.
const MaxChanges = 1000

var errNotRecord = mistake.New("this is no contest record; /host export attaches one as %s after the end",
	FileName(1))

// Read reads one part of a record, gzipped or not. Whatever is wrong with it is a mistake.
// It reads an item at a time, so that a small file cannot unpack into all of the memory.
func Read(file io.Reader) (File, error) {
	input, err := unpack(file)
	if err != nil {
		return File{}, err
	}
	r := reader{input: input, json: json.NewDecoder(input)}
	r.json.DisallowUnknownFields()
	err = r.readObject()
	_, malformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case r.record.Format > history.RecordFormat:
		return File{}, mistake.New("this record comes from a newer release; upgrade Gridbot")
	case mistake.Is(err):
		return File{}, err
	case malformed:
		return File{}, mistake.At(input.faultyLine(r.json.Buffered()), 0, "%w", err)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return File{}, mistake.New("cannot be read to its end: it stops in the middle")
	case err != nil:
		return File{}, mistake.New("this record was changed: %.200s", strings.TrimPrefix(err.Error(), "json: "))
	case r.record.Format < 1:
		return File{}, errNotRecord
	}
	return r.record, nil
}

// Events yields the events of a part that [Read] has read.
func (r File) Events() iter.Seq[SealedEvent] {
	return func(yield func(SealedEvent) bool) {
		decoder := json.NewDecoder(flate.NewReader(bytes.NewReader(r.events)))
		for {
			var e SealedEvent
			// Read has decoded each before, so only their end is an error.
			if decoder.Decode(&e) != nil || !yield(e) {
				return
			}
		}
	}
}

type reader struct {
	input   *textInput
	json    *json.Decoder
	record  File
	damaged int // items
}

func (r *reader) readObject() error {
	opening, err := r.json.Token()
	if mistake.Is(err) {
		return err
	}
	if opening != json.Delim('{') {
		return errNotRecord
	}
	value := func(into any) func() error { return func() error { return r.json.Decode(into) } }
	unread := map[json.Token]func() error{
		"format": value(&r.record.Format), "part": value(&r.record.Part), "continued": value(&r.record.Continued),
		"terms": value(&r.record.Terms), "terms_seal": value(&r.record.TermsSeal),
		"commitment": value(&r.record.Commitment), "digest": value(&r.record.Digest),
		"problems": r.readProblems, "members": r.readMembers, "standings": r.readStandings, "events": r.readEvents,
	}
	for first := true; r.json.More(); first = false {
		r.input.startValue()
		key, err := r.json.Token()
		read, known := unread[key]
		switch {
		case err != nil:
			return err
		case !known && first:
			return errNotRecord
		case !known:
			return fmt.Errorf("repeated or unknown field %.40q", key)
		}
		delete(unread, key)
		if err := read(); err != nil {
			return err
		}
	}
	if _, err := r.json.Token(); err != nil {
		return err
	}
	if _, err := r.json.Token(); !errors.Is(err, io.EOF) {
		return cmp.Or(err, errors.New("something follows its end"))
	}
	if len(r.record.Terms.Puzzles) > contest.MaxTasks {
		return fmt.Errorf("it has more than %d tasks", contest.MaxTasks)
	}
	return nil
}

// readList gives each item of a list to take, and gives up when too many are not intact.
func readList[Item any](r *reader, take func(Item) (intact bool, err error)) error {
	opening, err := r.json.Token()
	if opening != json.Delim('[') {
		return cmp.Or(err, errors.New("its problems, members, standings or events are no list"))
	}
	for r.json.More() {
		r.input.startValue()
		var item Item
		if err := r.json.Decode(&item); err != nil {
			return err
		}
		intact, err := take(item)
		if err != nil {
			return err
		}
		if !intact {
			r.damaged++
		}
		switch {
		case r.damaged > MaxChanges:
			return fmt.Errorf("more than %s of its items are damaged or repeated", english.Number(MaxChanges))
		case max(len(r.record.Members), len(r.record.Standings)) > maxPlayers:
			return fmt.Errorf("it lists more than %s players", english.Number(maxPlayers))
		}
	}
	_, err = r.json.Token()
	return err
}

func (r *reader) readProblems() error {
	return readList(r, func(p history.Problem) (bool, error) {
		r.record.Problems = append(r.record.Problems, p)
		if len(r.record.Problems) > contest.MaxTasks || r.record.Problems.Size() > contest.MaxProblemsBytes {
			return false, errors.New("its problems are more, or larger, than a contest may have")
		}
		return true, nil
	})
}

func (r *reader) readMembers() error {
	seen := map[history.Player]int{}
	return readList(r, func(m SealedMember) (bool, error) {
		if len(m.User)+len(m.Name)+len(m.Salt) > maxNameBytes {
			return false, errors.New("a member's name is too long")
		}
		r.record.Members = append(r.record.Members, m)
		seen[m.Player]++
		return seen[m.Player] == 1 && memberSeal(m.Member) == m.Seal, nil
	})
}

func (r *reader) readStandings() error {
	seen := map[history.Player]int{}
	return readList(r, func(p Placing) (bool, error) {
		if len(p.Score) > maxScoreBytes {
			return false, errors.New("a score is too long")
		}
		r.record.Standings = append(r.record.Standings, p)
		seen[p.Player]++
		return seen[p.Player] == 1, nil
	})
}

func (r *reader) readEvents() error {
	var packed bytes.Buffer
	zip, _ := flate.NewWriter(&packed, flate.BestSpeed) // Only an unknown level is an error.
	encoder := json.NewEncoder(zip)
	encoder.SetEscapeHTML(false)
	last := 0
	err := readList(r, func(e SealedEvent) (bool, error) {
		_, intact := e.sealedWith()
		intact = intact && e.Seq > last
		if intact {
			last = e.Seq
		}
		return intact, encoder.Encode(e)
	})
	err = cmp.Or(err, zip.Close())
	r.record.events = packed.Bytes()
	return err
}

// A textInput is the text of a record. It fails with a mistake, also past the limit for the whole or for one value.
type textInput struct {
	text       io.Reader
	err        error
	read       int // bytes
	valueStart int // what read was when the current value began
	newlines   int
}

// unpack undoes gzip, and the byte order mark or UTF-16 that an editor or a shell may have added.
func unpack(r io.Reader) (*textInput, error) {
	file := bufio.NewReader(r)
	r = file
	if magic, _ := file.Peek(2); string(magic) == "\x1f\x8b" {
		zip, err := gzip.NewReader(file)
		if err != nil {
			return nil, unreadable(err)
		}
		r = zip
	}
	return &textInput{text: transform.NewReader(r, unicode.BOMOverride(transform.Nop))}, nil
}

func unreadable(err error) error { return mistake.New("cannot be read to its end: %w", err) }

func (in *textInput) startValue() { in.valueStart = in.read }

// Read fills all of p, because the JSON decoder scans a run of spaces anew after each read.
func (in *textInput) Read(p []byte) (int, error) {
	switch {
	case in.read > MaxBytes:
		return 0, mistake.New("unpacks to more than %s, which no part of a record does", english.Bytes(MaxBytes))
	case in.read-in.valueStart > maxValueBytes:
		return 0, mistake.New("holds an item of more than %s, which no record does", english.Bytes(maxValueBytes))
	case errors.Is(in.err, io.EOF):
		return 0, io.EOF
	case in.err != nil:
		return 0, unreadable(in.err)
	}
	p = p[:min(len(p), maxValueBytes/4)]
	filled := 0
	for filled < len(p) && in.err == nil {
		var n int
		n, in.err = in.text.Read(p[filled:])
		filled += n
	}
	in.read += filled
	in.newlines += bytes.Count(p[:filled], []byte("\n"))
	return filled, nil
}

// faultyLine finds the line of a syntax error, given the text that was read and not yet decoded.
func (in *textInput) faultyLine(undecoded io.Reader) int {
	rest, _ := io.ReadAll(undecoded) // from memory
	err := json.Unmarshal(rest, new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		rest = rest[max(syntax.Offset-1, 0):]
	}
	return 1 + in.newlines - bytes.Count(rest, []byte("\n"))
}
