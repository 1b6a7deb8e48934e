package text

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/gridbot/gridbot/internal/mistake"
)

func scanAll(r io.Reader, layout Layout) (lines, notes []string, err error) {
	s := NewScanner(r, layout)
	for s.Scan() {
		lines = append(lines, s.Line().Text)
	}
	return lines, s.Notes(), s.Err()
}

func encoded(t *testing.T, e encoding.Encoding, s string) string {
	out, err := e.NewEncoder().String(s)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const windows = "#.#\r\n##\r\n"
	for name, file := range map[string]string{
		"CRLF":            windows,
		"CR":              "#.#\r##\r",
		"BOM":             "\uFEFF#.#\n##",
		"joined files":    "\uFEFF#.#\n\uFEFF##",
		"UTF-16LE":        encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), windows),
		"UTF-16BE":        encoded(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), windows),
		"spaces":          "\n \t#.#\u00A0\u200B\n\n ##\n \n",
		"fence":           "```text\n#.#\n##\n```\n",
		"tight fence":     "```#.#\n##```",
		"code spans":      "`#.#`\n```##```",
		"title":           "# My rows\n\n#.#\n##\n",
		"Latin-1 title":   "P\xE4\xE4\n#.#\n##\n",
		"Shift JIS title": encoded(t, japanese.ShiftJIS, "パターン\n#.#\n##\n"),
		"Hindi title":     "पहेली\n#.#\n##\n",
	} {
		lines, notes, err := scanAll(iotest.OneByteReader(strings.NewReader(file)), Layout{})
		for i := range lines {
			lines[i] = strings.TrimSpace(lines[i])
		}
		if err != nil || !slices.Equal(lines, []string{"#.#", "##"}) {
			t.Errorf("%s: read %q, %v", name, lines, err)
		}
		if titled := strings.HasSuffix(name, "title"); titled != slices.Equal(notes, []string{"skipped line 1 as a title"}) {
			t.Errorf("%s: notes %q", name, notes)
		}
	}
}

func TestDataIsNeverSkipped(t *testing.T) {
	capitals := func(line string) bool { return line == strings.ToUpper(line) }
	for _, c := range []struct {
		file   string
		layout Layout
		want   []string
	}{
		{"##o#\n", Layout{}, []string{"##o#"}},
		{"##\nlate words\n", Layout{}, []string{"##", "late words"}},
		{"Board\nRRB\n", Layout{IsData: capitals}, []string{"RRB"}},
		{"Title;\n;\nleft;right\n1;0\n", Layout{}, []string{";", "1;0"}},
		{"BM\nBM\n", Layout{}, []string{"BM", "BM"}},
		{"```\n A\n\n A```\n", Layout{KeepBlank: true}, []string{" A", "", " A"}},
		{"  \n  \n", Layout{KeepBlank: true}, []string{"  ", "  "}},
	} {
		if got, _, err := scanAll(strings.NewReader(c.file), c.layout); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%q: read %q, %v; want %q", c.file, got, err, c.want)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for file, want := range map[string]string{
		"":                                 "empty",
		"\uFEFF \n\n":                      "empty",
		"only words\n":                     "line 1: this reads as a title",
		"\x89PNG\r\n\x1A\n\x00\x00":        "a picture",
		"BM\x36\x00\x00\x00":               "a picture",
		"PK\x03\x04\x14\x00xl/theme":       "a workbook",
		"Title\r\n##\r\n#\x00\r\x00\n\x00": "line 3: this is not UTF-8",
		"%PDF-1.7":                         "PDF",
		`{\rtf1\ansi`:                      "rich text",
		"\x7FELF\x00\x00\x00":              "line 1: this is not UTF-8",
		"#\x85\x85\x85#\n##\n":             "line 1: this is not UTF-8",
		"\n\xA0##\n##\n":                   "line 2: this is not UTF-8",
		"#\x00.\x00#\x00\n\x00":            "line 1: this is not UTF-8",
		"\xFF\xFE\x00\x00#\x00\x00\x00":    "line 1: this is not UTF-8",
		"#\n" + strings.Repeat("#", 101):   "line 2: this line is longer than the limit of 100 bytes",
	} {
		_, _, err := scanAll(strings.NewReader(file), Layout{MaxLineBytes: 100})
		if got, _ := mistake.Message(err); !strings.Contains(got, want) {
			t.Errorf("%q: got %v, want a mistake with %q", file, err, want)
		}
	}
}

func TestUnexpectedCountsCharacters(t *testing.T) {
	err := Line{Number: 4, Text: "⬛⬜é"}.Unexpected(len("⬛⬜"), "a cell")
	if want := `line 4, column 3: found "é" (U+00E9), expected a cell`; err.Error() != want {
		t.Errorf("got %q, want %q", err, want)
	}
}

func TestLineEndsMatchPlainReplacement(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		chunks := rapid.SliceOf(rapid.StringMatching("[#\r\n]{0,5}")).Draw(t, "chunks")
		var readers []io.Reader
		for _, chunk := range chunks {
			readers = append(readers, strings.NewReader(chunk))
		}
		got, err := ReadAll(io.MultiReader(readers...))
		want := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.Join(chunks, ""))
		if err != nil || got != want {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
	})
}

func FuzzScanner(f *testing.F) {
	f.Add([]byte("Title\r\n```go\n#.#```"), true)
	f.Add([]byte("\xFF\xFE#\x00\n\x00"), false)
	f.Fuzz(func(t *testing.T, file []byte, keepBlank bool) {
		lines, _, err := scanAll(bytes.NewReader(file), Layout{KeepBlank: keepBlank})
		if err != nil && !mistake.Is(err) {
			t.Fatalf("not a mistake: %v", err)
		}
		for _, line := range lines {
			if !utf8.ValidString(line) || strings.ContainsAny(line, "\r\n") {
				t.Fatalf("line %q is not one line of UTF-8", line)
			}
		}
	})
}
