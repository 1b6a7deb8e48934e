// Package text reads files as people really save them, for every puzzle.
//
// [Decode] handles the encoding and the line ends. A [Scanner] also drops what surrounds the data, line by line.
package text

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net/http"
	"strings"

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
	if kind := otherFormat(head); kind != "" {
		return nil, mistake.New("this is %s", kind)
	}
	if IsWorkbook(head) {
		return workbookAsCSV(source, true)
	}
	// Large reads bypass the small buffer, which only gives the decoder room for a whole character.
	return bufio.NewReaderSize(&decoder{source: source, encoding: unicode.BOMOverride(transform.Nop)}, 16), nil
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

// A decoder writes straight into the caller's buffer. A [transform.Reader] would copy a file twice more.
type decoder struct {
	source   *bufio.Reader
	encoding transform.Transformer
	afterCR  bool
}

func (d *decoder) Read(p []byte) (kept int, err error) {
	for need := 1; kept == 0 && err == nil; need = d.source.Buffered() + 1 {
		_, err = d.source.Peek(need)
		encoded, _ := d.source.Peek(d.source.Buffered())
		n, used, _ := d.encoding.Transform(p, encoded, err != nil) // It fails only for lack of room or of bytes.
		_, _ = d.source.Discard(used)
		kept = d.convertLineEnds(p[:n])
	}
	return kept, err
}

// convertLineEnds turns CRLF and CR into LF in place, so a clean file costs one search per read.
func (d *decoder) convertLineEnds(p []byte) (kept int) {
	for rest := p; len(rest) > 0; {
		if d.afterCR && rest[0] == '\n' {
			rest = rest[1:]
		}
		var line []byte
		line, rest, d.afterCR = bytes.Cut(rest, []byte("\r"))
		if len(line) == len(p) {
			return len(p)
		}
		kept += copy(p[kept:], line)
		if d.afterCR {
			p[kept] = '\n'
			kept++
		}
	}
	return kept
}

// otherFormat names a file that people mistake for text, with what to do instead, or returns "".
func otherFormat(head []byte) string {
	const saveAsText = ", not text: save it as plain text or CSV"
	starts := func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) }
	holds := func(part string) bool { return bytes.Contains(head, []byte(part)) }
	// Some signatures, such as "BM", are also the start of a board, so they count only among control bytes.
	binary := bytes.ContainsAny(head, "\x00\x01\x02\x03\x04\x1A")
	picture := strings.HasPrefix(http.DetectContentType(head), "image/") ||
		holds("ftyphei") || holds("ftypavif") || starts("II*\x00") || starts("MM\x00*")
	switch {
	case starts("\x89PNG"), starts("\xFF\xD8\xFF"), starts("GIF87a"), starts("GIF89a"), binary && picture:
		return "a picture, not text: type or paste what it shows"
	case starts("\xD0\xCF\x11\xE0"):
		return "an older Office workbook or document" + saveAsText
	case starts("%PDF-"):
		return "a PDF document" + saveAsText
	case starts(`{\rtf`):
		return "a rich text (RTF) document: save it as plain text"
	case starts("\x1F\x8B"):
		return "a gzip archive, not text: unpack it first"
	}
	return ""
}
