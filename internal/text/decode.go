// Package text reads files as people really save them, for every puzzle.
//
// [Decode] settles the encoding and the line ends, a [Filter] drops what
// surrounds the data, and a [Scanner] does both, line by line.
package text

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gridbot/gridbot/internal/mistake"
)

// Decode streams r with "\n" for every kind of line end. A byte-order mark decides the encoding, and all
// else is taken for UTF-8. A workbook becomes CSV. Any other file that is not text is a mistake that says what it is.
func Decode(r io.Reader) (io.Reader, error) {
	size := 256 << 10
	if inMemory, ok := r.(interface{ Len() int }); ok {
		size = min(size, inMemory.Len()) // A full buffer would cost a short answer more than judging it does.
	}
	source := bufio.NewReaderSize(r, size)
	head, err := source.Peek(1) // It takes one read, so it never waits beyond a typed line.
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if len(head) == 0 {
		return bytes.NewReader(nil), nil
	}
	head, _ = source.Peek(min(source.Buffered(), 512))
	if kind := foreignKind(head); kind != "" {
		return nil, mistake.New("this is %s", kind)
	}
	if bytes.HasPrefix(head, []byte("PK\x03\x04")) {
		return workbookAsCSV(source)
	}
	return &lineEnds{decoded: transform.NewReader(source, unicode.BOMOverride(transform.Nop)), source: source}, nil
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

// lineEnds turns CRLF and CR into LF in place, so a clean file costs one search per read.
type lineEnds struct {
	decoded io.Reader
	source  *bufio.Reader // what decoded reads
	afterCR bool
}

// Read gathers the decoder's small pieces for as long as it need not wait for them.
func (l *lineEnds) Read(p []byte) (kept int, err error) {
	for err == nil && kept < len(p) && (kept == 0 || l.source.Buffered() > 0) {
		var n int
		n, err = l.decoded.Read(p[kept:])
		kept += l.convert(p[kept : kept+n])
	}
	return kept, err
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
