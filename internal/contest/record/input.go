package record

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
)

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
