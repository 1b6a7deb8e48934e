// Package text reads files as people really save them, for every puzzle.
//
// [Decode] settles the encoding and the line ends, a [Sieve] drops what
// surrounds the data, and a [Scanner] does both, line by line.
package text

import (
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/gridbot/gridbot/internal/mistake"
)

// Decode streams r with "\n" for every kind of line end, without a byte-order
// mark, and with UTF-16 or UTF-32 turned into UTF-8. Bytes in older encodings
// pass through for the [Sieve]. A file that is not text is a mistake that says what it is.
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
	whole := io.MultiReader(bytes.NewReader(bytes.TrimPrefix(head, []byte("\uFEFF"))), r)
	if wide := wideEncoding(head); wide != nil {
		whole = wide.NewDecoder().Reader(whole)
	} else if bytes.IndexByte(head, 0) >= 0 {
		return nil, mistake.New("this is a binary file, or text in more than one encoding")
	}
	return &lineEnds{source: whole}, nil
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

// wideEncoding knows UTF-32 by its mark, and UTF-16 by its mark or by the zero bytes of ASCII.
func wideEncoding(head []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) }
	switch {
	case starts("\xFF\xFE\x00\x00"), starts("\x00\x00\xFE\xFF"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xFF\xFE"), starts("\xFE\xFF"):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	}
	var zeros [2]int
	for i, b := range head {
		switch {
		case b == 0:
			zeros[i%2]++
		case b == '\n' && i > 0 && i < len(head)-1 && head[i-1] != 0 && head[i+1] != 0:
			return nil // A line end of one byte: PowerShell's >> may have added UTF-16 to other text.
		}
	}
	switch {
	case zeros[0] == 0 && zeros[1] > 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case zeros[1] == 0 && zeros[0] > 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// lineEnds turns CRLF and CR into LF in place, so a clean file costs one search per read.
type lineEnds struct {
	source  io.Reader
	afterCR bool
}

func (l *lineEnds) Read(p []byte) (int, error) {
	for {
		n, err := l.source.Read(p)
		if kept := l.mend(p[:n]); kept > 0 || n == 0 || err != nil {
			return kept, err
		}
	}
}

func (l *lineEnds) mend(p []byte) (kept int) {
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
