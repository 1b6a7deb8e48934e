// Package text reads files as people really save them, for every puzzle.
//
// [Decode] settles the encoding and the line ends, a [Filter] drops what
// surrounds the data, and a [Scanner] does both, line by line.
package text

import (
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gridbot/gridbot/internal/mistake"
)

// Decode streams r with "\n" for every kind of line end. A byte-order mark decides the encoding, and all
// else is taken for UTF-8. A workbook becomes CSV. Any other file that is not text is a mistake that says what it is.
func Decode(r io.Reader) (io.Reader, error) {
	head, err := readHead(r)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if err != nil {
		r = bytes.NewReader(nil) // A terminal would wait for a second end of input.
	}
	if kind := foreignKind(head); kind != "" {
		return nil, mistake.New("this is %s", kind)
	}
	whole := io.MultiReader(bytes.NewReader(head), r)
	if bytes.HasPrefix(head, []byte("PK\x03\x04")) {
		if whole, err = workbookAsCSV(whole); err != nil {
			return nil, err
		}
	}
	// No mark starts with ASCII, and the decoder's buffer of 4 KiB would slow down large plain files.
	if len(head) > 0 && head[0] >= utf8.RuneSelf {
		whole = transform.NewReader(whole, unicode.BOMOverride(transform.Nop))
	}
	return &lineEnds{source: whole}, nil
}

// ReadAll returns all that [Decode] streams, with U+FFFD for each byte that is not UTF-8.
func ReadAll(r io.Reader) (string, error) {
	decoded, err := Decode(r)
	if err != nil {
		return "", err
	}
	all, err := io.ReadAll(decoded)
	return string(bytes.Runes(all)), err
}

// readHead reads enough to tell what a file is, but never waits beyond a typed line.
func readHead(r io.Reader) ([]byte, error) {
	const enough = 16
	head := make([]byte, 0, 512)
	for len(head) < enough && !bytes.HasSuffix(head, []byte("\n")) {
		n, err := r.Read(head[len(head):cap(head)])
		head = head[:len(head)+n]
		if err != nil {
			return head, err
		}
	}
	return head, nil
}

// lineEnds turns CRLF and CR into LF in place, so a clean file costs one search per read.
type lineEnds struct {
	source  io.Reader
	afterCR bool
}

func (l *lineEnds) Read(p []byte) (int, error) {
	for {
		n, err := l.source.Read(p)
		if kept := l.convert(p[:n]); kept > 0 || n == 0 || err != nil {
			return kept, err
		}
	}
}

func (l *lineEnds) convert(p []byte) (kept int) {
	for rest := p; len(rest) > 0; {
		if l.afterCR && rest[0] == '\n' {
			rest = rest[1:]
		}
		var line []byte
		line, rest, l.afterCR = bytes.Cut(rest, []byte("\r"))
		if len(line) == len(p) {
			return len(p)
		}
		kept += copy(p[kept:], line)
		if l.afterCR {
			p[kept] = '\n'
			kept++
		}
	}
	return kept
}
