package text

import (
	"bytes"
	"net/http"
	"strings"
)

// foreignKind names a file that people mistake for text, with what to do instead, or returns "".
func foreignKind(head []byte) string {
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
