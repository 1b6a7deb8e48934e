package automaton

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/table"
	"github.com/gridbot/gridbot/internal/text"
)

// An alphabet is a pair of symbols for a filled and a blank cell. A row is written in one.
type alphabet string

const (
	marks   alphabet = "#."
	digits  alphabet = "10"
	squares alphabet = "⬛⬜"
)

var spellings = strings.NewReplacer(
	"＃", "#", "．", ".", "１", "1", "０", "0", "，", ",", "：", ":", "->", " →", "<-", "→ ",
	"◼", "⬛", "◾", "⬛", "▪", "⬛", "■", "⬛", ":black_large_square:", "⬛",
	"◻", "⬜", "◽", "⬜", "▫", "⬜", "□", "⬜", ":white_large_square:", "⬜")

// clean gives each symbol one spelling.
func clean(line string) string { return spellings.Replace(text.Clean(line)) }

// A kind says what a word is.
type kind uint8

const (
	unknown kind = iota
	cells        // one cell or more, in one alphabet
	typo         // cells mixed with something else
	number       // any that is not written in ones and zeros
	label        // a list's number, such as "2." or "1)"
	ignored      // a bullet, or a name or setting in a list
	verdict      // such as "gliding"
	prose
	lineEnd // its text is that of a comment, if the line has one
)

// A word is what stands between punctuation, or else several single cells with one separator between them.
type word struct {
	kind      kind
	text      string
	gap       string // the punctuation before it
	line      *text.Line
	offset    int
	depth     int    // how many more brackets open than close before it on its line
	cells     string // as # and .
	alphabet  alphabet
	separator string // between its cells
}

// A wordList has the words of a line, or of a list over several lines. The last one is a lineEnd.
type wordList []word

var (
	// typoPattern tells "#o##" from "#general", "##Title", "C#" and "#10".
	typoPattern = lazy.MustCompile(`#[.…]|[.…]#|[⬛⬜]|#[^#]+#|[^#]##|^##+[^#]{1,2}$|` +
		`^[oOxXlI]+#|^#[oOxXlI]+$|^[01]*[^01][01]{4,}$|^[01]{2,}[^01][01]{2,}$|^[01]{4,}[^01][01]*$`)
	// tightNumber finds the number in "1.#.###" and "1.10111", but not in "1.000".
	tightNumber = lazy.MustCompile(`^\d+\.(?:[#.…⬛⬜]|(?i:true|false)|0*1[01]*\s*$|0*1[01]{2,}\b)`)
)

func identify(s string) (k kind, row string, a alphabet) {
	switch whole := (table.Cell{Text: s}).Whole(); {
	case s == "":
		return lineEnd, "", ""
	case whole == "1", strings.EqualFold(s, "true"):
		return cells, "#", digits
	case whole == "0", strings.EqualFold(s, "false"):
		return cells, ".", digits
	case strings.Trim(s, "#.…") == "":
		return cells, strings.ReplaceAll(s, "…", "..."), marks
	case strings.Trim(s, string(digits)) == "":
		return cells, respell(s, "1", "0"), digits
	case strings.Trim(s, string(squares)) == "":
		return cells, respell(s, "⬛", "⬜"), squares
	case isOneOf(strings.Trim(s, "."), "blinking", "gliding", "vanishing", "other"):
		return verdict, "", ""
	case typoPattern().MatchString(s):
		return typo, "", ""
	case text.IsDigits(strings.TrimSuffix(s, ".")):
		return number, "", ""
	case strings.ContainsFunc(s, isLetter) && strings.Count(s, "0")+strings.Count(s, "1") <= len(s)/2+1:
		return prose, "", ""
	}
	return unknown, "", ""
}

func isOneOf(s string, list ...string) bool { return slices.Contains(list, strings.ToLower(s)) }

func respell(s, filled, blank string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, filled, "#"), blank, ".")
}

// isLetter reports whether r is a letter, perhaps in another encoding, that nobody would type for a cell.
func isLetter(r rune) bool {
	return r == utf8.RuneError || unicode.IsLetter(r) && !strings.ContainsRune("oOxXlI", r)
}

func isPunctuation(r rune) bool {
	return strings.ContainsRune(" \t,;|/:=>→•()[]{}\"'`“”‘’„«»「」", r)
}

// split cuts a line at its punctuation.
func split(line text.Line) wordList {
	ws := make(wordList, 0, min(len(line.Text)/2+2, 64))
	for end, depth := 0, 0; len(ws) == 0 || ws[len(ws)-1].kind != lineEnd; {
		rest := strings.TrimLeftFunc(line.Text[end:], isPunctuation)
		start := len(line.Text) - len(rest)
		if size := strings.IndexFunc(rest, isPunctuation); size >= 0 {
			rest = rest[:size]
		}
		n, _, dotted := strings.Cut(rest, ".")
		if dotted && text.IsDigits(n) && tightNumber().MatchString(line.Text[start:]) {
			rest = n + "."
		}
		w := word{text: rest, gap: line.Text[end:start], line: &line, offset: start}
		w.kind, w.cells, w.alphabet = identify(rest)
		for _, char := range w.gap {
			switch char {
			case '(', '[', '{':
				depth++
			case ')', ']', '}':
				depth--
			}
		}
		w.depth = depth
		if len(ws) > 0 {
			ws[len(ws)-1].markBefore(w)
		}
		ws, end = append(ws, w), start+len(rest)
	}
	return ws
}

// markBefore turns w into a bullet or a list's number if the next word shows that it is one.
func (w *word) markBefore(next word) {
	n, dotted := strings.CutSuffix(w.text, ".")
	// Numpy writes "1. 0." for two cells.
	isDecimal := next.alphabet == digits && strings.Contains(next.text, ".") && next.depth <= w.depth
	inBrackets := w.depth == 1 && strings.ContainsAny(w.gap, "([")
	closed := inBrackets && (next.depth == 0 || w.offset == 1 && strings.IndexAny(next.gap, ")]") == 0) ||
		w.depth <= 0 && strings.HasPrefix(next.gap, ")")
	switch {
	case next.kind != lineEnd && strings.HasPrefix(next.gap, " ") && strings.Trim(w.text, "-*+–—") == "":
		w.kind = ignored
	case next.kind != cells && next.kind != typo, !text.IsDigits(n), next.gap == ",":
	case dotted && !isDecimal && !strings.ContainsAny(next.gap, ",;]"),
		!dotted && (closed || strings.Contains(next.gap, ":")):
		w.kind, w.cells = label, ""
	}
}

// withoutComment ends a line at the words that follow "//", or a "#" that cannot be one of the cells before it.
func (ws wordList) withoutComment() wordList {
	for i, w := range ws {
		if w.kind != prose || i == 0 {
			continue
		}
		if gap, _, found := strings.Cut(w.gap, "//"); found {
			ws[i].kind, ws[i].gap = lineEnd, gap
			return ws[:i+1]
		}
		row := ws[max(i-2, 0)]
		mayBeCell := row.alphabet == marks && len(row.cells) == 1 &&
			isOneOf(separatorIn(row.gap), "", " ", separatorIn(ws[i-1].gap))
		if i > 1 && ws[i-1].text == "#" && w.gap == " " && row.kind == cells && !mayBeCell {
			ws[i-1].kind, ws[i-1].cells = lineEnd, ""
			return ws[:i]
		}
	}
	return ws
}

func (ws wordList) hasComment() bool { return ws[len(ws)-1].text != "" }

// join makes one word of single cells that have the same separator between them.
// Several spaces between cells are padding if padded is set or the row shows it. If they may as well be blank cells,
// the word is a typo.
func (ws wordList) join(padded bool) wordList {
	joined := ws[:0]
	for i := 0; i < len(ws); {
		w, n := ws[i], 1
		for ; len(w.cells) == 1 && len(ws[i+n].cells) == 1 && ws[i+n].alphabet == w.alphabet; n++ {
			separator := separatorIn(ws[i+n].gap)
			if separator == "" || n > 1 && separator != w.separator {
				break
			}
			w.separator = separator
		}
		if n > 1 {
			w.addCells(ws[i+1:i+n], padded)
		}
		joined, i = append(joined, w), i+n
	}
	return joined
}

// addCells appends single cells to w. An empty field between them is a blank cell.
func (w *word) addCells(more wordList, padded bool) {
	written, row := []byte(w.text), []byte(w.cells)
	narrow := slices.ContainsFunc(more, func(c word) bool { return strings.Count(c.gap, " ") == 1 })
	padded = w.separator == " " && (padded || !narrow && w.alphabet == digits ||
		w.cells == "." || slices.ContainsFunc(more, func(c word) bool { return c.cells == "." }))
	for _, cell := range more {
		if !padded {
			row = append(row, strings.Repeat(".", strings.Count(cell.gap, w.separator)-1)...)
		}
		written, row = append(append(written, cell.gap...), cell.text...), append(row, cell.cells...)
	}
	w.text, w.cells = string(written), string(row)
	if w.separator == " " && !padded && !narrow {
		w.kind = typo
	}
}

// separatorIn returns the separator of cells that a gap has, with nothing else but padding and quotes, or "".
func separatorIn(gap string) string {
	for _, separator := range []string{",", ";", "|", "\t", " "} {
		if gap == separator || strings.Contains(gap, separator) && strings.Trim(gap, separator+" \t\"'") == "" {
			return separator
		}
	}
	return ""
}

// find returns the index of the first word that has one of the kinds, or -1.
func (ws wordList) find(kinds ...kind) int {
	for i := range ws {
		if slices.Contains(kinds, ws[i].kind) {
			return i
		}
	}
	return -1
}

func (ws wordList) has(kinds ...kind) bool { return ws.find(kinds...) >= 0 }

// isTitle reports whether the line has words, and nothing that may be a row.
func (ws wordList) isTitle() bool { return ws.has(prose, verdict) && !ws.has(cells, typo) }

// isWeak reports whether cells may as well be part of a sentence: "10", "#", "...", or a heading's "##".
func (ws wordList) isWeak(w word) bool {
	switch {
	case w.separator != "":
		return len(w.cells) < 3
	case w.alphabet == digits:
		return len(w.cells) < 5 || strings.TrimRight(w.text, "0") == "1"
	case w.alphabet == squares:
		return len(w.cells) == 1
	}
	isHeading := len(ws) > 2 && strings.Trim(ws[0].text, "#") == "" && strings.HasPrefix(ws[1].gap, " ")
	return len(w.cells) == 1 || !strings.Contains(w.cells, "#") ||
		isHeading && len(w.cells) < 7 && !strings.Contains(w.cells, ".")
}

// mayBeTitle reports whether the line may be a row with a remark as well as a title, as "## blinker" may.
func (ws wordList) mayBeTitle() bool {
	return ws.has(prose) && ws.has(cells) && !ws.has(typo, label) && !ws.hasComment() &&
		!slices.ContainsFunc(ws, func(w word) bool { return w.kind == cells && !ws.isWeak(w) })
}

// onlyRow returns the index of the line's one row. Other cells must be weak and stand apart, or be its number.
func (ws wordList) onlyRow() (int, error) {
	const weak, inDigits, drawn = 1, 2, 3
	ranks, hasProse := make([]int, len(ws)), ws.has(prose)
	for i, w := range ws {
		switch {
		case w.kind != cells:
		case w.alphabet != digits && (strings.Contains(w.cells, "#") || w.separator != "" || !hasProse):
			ranks[i] = drawn
		case ws.isWeak(w):
			ranks[i] = weak
		default:
			ranks[i] = inDigits
		}
	}
	at := slices.Index(ranks, slices.Max(ranks))
	row := ws[at]
	isSolid := len(row.cells) > 1 && row.separator == ""
	for i, w := range ws {
		beside := i == at-1 || i == at+1
		isNumber := ranks[at] == drawn && w.alphabet == digits && w.separator == "" && (i < at || isSolid)
		isMissing := isOneOf(w.text, "nan", "na", "null", "none", "inf") || w.gap == "/" || // as in "n/a"
			len(w.text) == 1 && i > at && i == len(ws)-2
		switch {
		case i == at, ranks[i] == weak && ranks[at] > weak && (!beside || isNumber):
		case w.kind == cells && i > at && ws[at+1].kind != label && ws[at+1].kind != cells:
			return at, ws[at+1].unexpected()
		case w.kind == cells:
			return at, ws[max(i, at)].unexpected()
		case beside && w.kind == number && (row.alphabet == digits || i > at && !isSolid),
			beside && !isSolid && (w.kind == unknown || w.kind == prose && isMissing):
			return at, w.unexpected() // It is more likely a mistyped cell than a remark.
		}
	}
	return at, nil
}

// unexpected returns the mistake of a word that has no place in or beside a row.
func (w word) unexpected() error {
	switch {
	case w.kind == cells:
		gap, _ := utf8.DecodeRuneInString(w.gap)
		return mistake.At(w.line.Number, w.line.Column(max(w.offset-len(w.gap), 0)),
			`found %s inside a row: write each row on a line of its own, all in "#" and "." or all in 1 and 0`,
			text.Describe(gap))
	case w.separator != "":
		return mistake.At(w.line.Number, w.line.Column(w.offset)+1,
			`found several spaces, which may or may not be blank cells: write each blank as "."`)
	}
	expected := marks
	for _, a := range []alphabet{digits, squares} {
		if strings.IndexAny(w.text, string(a)) == 0 {
			expected = a
		}
	}
	symbols, rest := []rune(expected), strings.TrimLeft(w.text, strings.Replace(string(expected), ".", ".…", 1))
	if strings.HasPrefix(rest, "\uFFFD") || strings.Contains(w.line.Text, "\x00") {
		return mistake.At(w.line.Number, 0, "%w", text.ErrNotUTF8)
	}
	if rest == "" {
		rest = w.text
	}
	return w.line.Unexpected(w.offset+len(w.text)-len(rest), `"`+string(symbols[0])+`" or "`+string(symbols[1])+`"`)
}

// looksLikeRows keeps a row with a remark or a typo from passing for a title.
func looksLikeRows(line string) bool {
	ws := split(text.Line{Text: clean(line)}).join(false)
	return ws.has(cells, typo) && !ws.mayBeTitle()
}
