package automaton

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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

// lookalikes are typed for cells by mistake.
const lookalikes = "oOxXlI"

var spellings = strings.NewReplacer(
	"＃", "#", "．", ".", "１", "1", "０", "0", "，", ",", "：", ":", "->", " →",
	"◼", "⬛", "◾", "⬛", "▪", "⬛", "■", "⬛", ":black_large_square:", "⬛",
	"◻", "⬜", "◽", "⬜", "▫", "⬜", "□", "⬜", ":white_large_square:", "⬜")

// clean leaves each symbol one spelling.
func clean(line string) string { return spellings.Replace(text.Clean(line)) }

// A kind is what a word is.
type kind int

const (
	other   kind = iota // such as a bullet
	cells               // one cell or more, in one alphabet
	typo                // cells and something else
	number              // any that is not written in ones and zeros
	label               // a list's number, such as "2." or "1)"
	verdict             // such as "gliding"
	prose
)

type word struct {
	text     string
	gap      string // the punctuation before it
	offset   int
	kind     kind
	cells    string // as # and .
	alphabet alphabet
}

// typoPattern tells "#o##" from "#general", "##Title", "C#" and "#10".
var typoPattern = regexp.MustCompile(`#[.…]|[.…]#|[⬛⬜]|#[^#]+#|[^#]##|^##+[^#]{1,2}$|` +
	`^[oOxXlI]+#|^#[oOxXlI]+$|^[01]*[^01][01]{4,}$|^[01]{2,}[^01][01]{2,}$|^[01]{4,}[^01][01]*$`)

func newWord(s, gap string, offset int) word {
	w := word{text: s, gap: gap, offset: offset, kind: cells, alphabet: digits}
	switch whole := (table.Cell{Text: s}).Whole(); {
	case whole == "1", strings.EqualFold(s, "true"):
		w.cells = "#"
	case whole == "0", strings.EqualFold(s, "false"):
		w.cells = "."
	case strings.Trim(s, "#.…") == "":
		w.cells, w.alphabet = strings.ReplaceAll(s, "…", "..."), marks
	case strings.Trim(s, string(squares)) == "":
		w.cells, w.alphabet = respell(s, "⬛", "⬜"), squares
	case strings.Trim(s, string(digits)) == "":
		w.cells = respell(s, "1", "0")
	case typoPattern.MatchString(s):
		w.kind = typo
	case isNumber(strings.TrimSuffix(s, ".")):
		w.kind = number
	case slices.Contains([]string{"blinking", "gliding", "vanishing", "other"}, strings.ToLower(strings.Trim(s, "."))):
		w.kind = verdict
	case strings.ContainsFunc(s, isTelling) && strings.Count(s, "0")+strings.Count(s, "1") <= len(s)/2+1:
		w.kind = prose
	default:
		w.kind = other
	}
	return w
}

func respell(s, filled, blank string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, filled, "#"), blank, ".")
}

// isTelling reports whether r is a letter, perhaps in another encoding, that nobody would type for a cell.
func isTelling(r rune) bool {
	return r == utf8.RuneError || unicode.IsLetter(r) && !strings.ContainsRune(lookalikes, r)
}

// isPunctuation reports whether r stands between words.
func isPunctuation(r rune) bool {
	return strings.ContainsRune(" \t,;|/:=>→•()[]{}\"'`“”‘’", r)
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// A run is one word of cells, or several words of one cell each with the same separator between them.
type run struct {
	first, last int    // in the line's words
	separator   string // between those
}

// maxRuns bounds the runs that are weighed against each other on a line with one row.
const maxRuns = 20

// A rowLine is a line, cut into words.
type rowLine struct {
	text.Line
	words      []word
	runs       []run
	hasComment bool // its last word stands for a comment
}

// tightNumber finds the number in "1.#.###" and "1.10111", but not in "1.000".
var tightNumber = regexp.MustCompile(`^(\d+\.)(?:[#.…⬛⬜]|[01]*(?:1[01]{2}|[01]1[01]|[01]{2}1)[01]*$)`)

func parseLine(line text.Line) rowLine {
	l := rowLine{Line: line, words: make([]word, 0, min(len(line.Text)/2+1, 256))}
	for end := 0; ; {
		rest := strings.TrimLeftFunc(line.Text[end:], isPunctuation)
		if rest == "" {
			break
		}
		start := len(line.Text) - len(rest)
		if size := strings.IndexFunc(rest, isPunctuation); size >= 0 {
			rest = rest[:size]
		}
		if len(rest) > 2 && isNumber(rest[:1]) {
			if match := tightNumber.FindStringSubmatch(rest); match != nil {
				rest = match[1]
			}
		}
		l.words, end = append(l.words, newWord(rest, line.Text[end:start], start)), start+len(rest)
		if n := len(l.words); n > 1 && l.words[n-2].labels(l.words[n-1]) {
			l.words[n-2].kind, l.words[n-2].cells = label, ""
		}
	}
	l.findRuns()
	return l
}

// labels reports whether w is a list's number. Numpy writes "1. 0." for two cells.
func (w word) labels(next word) bool {
	if next.kind != cells && next.kind != typo || next.gap == "," {
		return false
	}
	if n, dotted := strings.CutSuffix(w.text, "."); dotted {
		isDecimal := next.alphabet == digits && strings.Contains(next.text, ".")
		return isNumber(n) && !isDecimal && !strings.ContainsAny(next.gap, ",;]")
	}
	closed := strings.ContainsAny(next.gap, ")]") && !strings.ContainsAny(next.gap, "([")
	return (closed || strings.Contains(next.gap, ":")) && isNumber(w.text)
}

func (l *rowLine) findRuns() {
	l.runs = nil
	for i, w := range l.words {
		if w.kind != cells {
			continue
		}
		if n := len(l.runs) - 1; n >= 0 && l.runs[n].last == i-1 && len(w.cells)+len(l.words[i-1].cells) == 2 {
			last, separator := &l.runs[n], separatorIn(w.gap)
			if separator != "" && w.alphabet == l.words[i-1].alphabet &&
				(last.separator == "" || last.separator == separator) {
				last.last, last.separator = i, separator
				continue
			}
		}
		l.runs = append(l.runs, run{first: i, last: i})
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

// cellsOf returns a run as # and . An empty field is a blank cell.
func (l rowLine) cellsOf(r run, padded bool) (string, error) {
	words := l.words[r.first : r.last+1]
	if len(words) == 1 {
		return words[0].cells, nil
	}
	if r.separator == " " {
		narrow := slices.ContainsFunc(words[1:], func(w word) bool { return strings.Count(w.gap, " ") == 1 })
		padded = padded || slices.ContainsFunc(words, word.isBlank) || !narrow && words[0].alphabet == digits
		if !padded && !narrow {
			return "", mistake.At(l.Number, l.Column(words[1].offset-len(words[1].gap)),
				`found several spaces, which may or may not be blank cells: write each blank as "."`)
		}
	}
	var row strings.Builder
	blanks := func(gap string, less int) {
		row.WriteString(strings.Repeat(".", max(strings.Count(gap, r.separator)-less, 0)))
	}
	hasEdges := len(words) == len(l.words) && strings.ContainsAny(r.separator, ",;")
	for i, w := range words {
		if i == 0 && hasEdges {
			blanks(w.gap, 0)
		} else if i > 0 && (r.separator != " " || !padded) {
			blanks(w.gap, 1)
		}
		row.WriteString(w.cells)
	}
	if hasEdges {
		blanks(l.tail(), 0)
	}
	return row.String(), nil
}

func (w word) isBullet() bool { return slices.Contains([]string{"-", "*", "+", "–"}, w.text) }

func (w word) isBlank() bool { return w.cells == "." }

// tail returns the punctuation that ends the line.
func (l rowLine) tail() string { return l.Text[len(strings.TrimRightFunc(l.Text, isPunctuation)):] }

// find returns the index of the first word of a kind, or -1.
func (l rowLine) find(k kind) int {
	return slices.IndexFunc(l.words, func(w word) bool { return w.kind == k })
}

func (l rowLine) has(k kind) bool { return l.find(k) >= 0 }

// isTitle reports whether the line has words, and nothing that may be a row.
func (l rowLine) isTitle() bool {
	return (l.has(prose) || l.has(verdict)) && !l.has(cells) && !l.has(typo)
}

// isSlight reports whether a run is as likely a part of a sentence as a row: "10", "#", "...", or a heading's "##".
func (l rowLine) isSlight(r run) bool {
	w := l.words[r.first]
	switch {
	case r.last > r.first:
		return r.last-r.first < 2
	case w.alphabet == digits:
		return len(w.cells) < 5 || strings.TrimRight(w.text, "0") == "1"
	case w.alphabet == squares:
		return len(w.cells) == 1
	}
	isHeading := len(l.words) > 1 && strings.Trim(l.words[0].text, "#") == "" && strings.HasPrefix(l.words[1].gap, " ")
	return len(w.cells) == 1 || !strings.Contains(w.cells, "#") ||
		isHeading && len(w.cells) < 7 && !strings.Contains(w.cells, ".")
}

// mayBeTitle reports whether the line may be a row with a remark as well as a title, as "## blinker" may.
func (l rowLine) mayBeTitle() bool {
	return l.has(prose) && l.runs != nil && len(l.runs) <= maxRuns && !l.has(typo) && !l.has(label) &&
		!l.hasComment && !slices.ContainsFunc(l.runs, func(r run) bool { return !l.isSlight(r) })
}

// cutComment drops words that follow "//", or a "#" that stands after a row.
func (l *rowLine) cutComment() {
	for i := 1; i < len(l.words); i++ {
		afterMark := i > 1 && l.words[i-1].text == "#" && l.words[i].gap == " " && l.words[i-2].kind == cells &&
			(l.words[i-2].alphabet != marks || len(l.words[i-2].cells) > 1)
		if l.words[i].kind != prose || !afterMark && !strings.Contains(l.words[i].gap, "//") {
			continue
		}
		if l.words, l.hasComment = l.words[:i+1], true; afterMark {
			l.words[i-1].kind = other
		}
		l.findRuns()
	}
}

// onlyRun returns the run that is the line's row. Beside a drawn row, ones and zeros are numbers.
func (l rowLine) onlyRun() (run, error) {
	if len(l.runs) > maxRuns {
		return run{}, l.unexpected(l.runs[1].first, l.runs[0])
	}
	rank := func(r run) int {
		switch w := l.words[r.first]; {
		case w.alphabet != digits && (strings.Contains(w.cells, "#") || r.last > r.first || !l.has(prose)):
			return 2
		case !l.isSlight(r):
			return 1
		}
		return 0
	}
	row := slices.MaxFunc(l.runs, func(a, b run) int { return rank(a) - rank(b) })
	for _, r := range l.runs {
		isNumber := rank(row) == 2 && r.first == r.last && l.words[r.first].alphabet == digits
		apart := r.last+1 < row.first || r.first > row.last+1
		switch {
		case r == row, isNumber && r.first < row.first:
		case rank(r) == 0 && rank(row) > 0 && (apart || isNumber && len(l.words[row.last].cells) > 1):
		default:
			return row, l.unexpected(max(r.first, row.first), row)
		}
	}
	// What stands next to a single cell, or to ones and zeros, may be a mistyped cell.
	for _, i := range []int{row.first - 1, row.last + 1} {
		if i >= 0 && i < len(l.words) && l.mayBeCell(i, row) {
			return row, l.unexpected(i, row)
		}
	}
	return row, nil
}

// mayBeCell reports whether a word next to a row is more likely a slip in it than a remark.
func (l rowLine) mayBeCell(i int, row run) bool {
	w, end := l.words[i], l.words[row.last]
	isMissing := slices.Contains(strings.Fields("nan na null none inf infinity"), strings.ToLower(w.text)) ||
		w.gap == "/" // as in "n/a"
	switch {
	case w.kind == number:
		return end.alphabet == digits || i > row.last && len(end.cells) == 1
	case len(end.cells) > 1 || w.kind == label || w.kind == cells:
		return false
	case i < row.first:
		return isMissing || w.kind == other && !w.isBullet()
	case w.kind == other:
		return !slices.ContainsFunc(l.words[i:], func(w word) bool { return w.kind >= verdict })
	}
	return isMissing || len(w.text) == 1 && i == len(l.words)-1
}

// unexpected returns the mistake of a word that has no place in or beside a row.
func (l rowLine) unexpected(i int, row run) error {
	w := l.words[i]
	if i > 0 && w.kind == cells && l.words[i-1].kind != cells && l.words[i-1].kind != label && i > row.last {
		w = l.words[row.last+1]
	}
	if w.kind == cells {
		gap, _ := utf8.DecodeRuneInString(w.gap)
		return mistake.At(l.Number, l.Column(w.offset-len(w.gap)),
			`found %s inside a row: write each row on a line of its own, all in "#" and "." or all in 1 and 0`,
			text.Describe(gap))
	}
	expected := marks
	for _, a := range []alphabet{digits, squares} {
		if first, _ := utf8.DecodeRuneInString(w.text); strings.ContainsRune(string(a), first) {
			expected = a
		}
	}
	symbols, rest := []rune(expected), strings.TrimLeft(w.text, strings.Replace(string(expected), ".", ".…", 1))
	if strings.HasPrefix(rest, "\uFFFD") || strings.Contains(l.Text, "\x00") {
		return mistake.At(l.Number, 0, "%w", text.ErrNotUTF8)
	}
	if rest == "" {
		rest = w.text
	}
	return l.Unexpected(w.offset+len(w.text)-len(rest), `"`+string(symbols[0])+`" or "`+string(symbols[1])+`"`)
}

// looksLikeRows keeps a row with a remark or a typo from passing for a title.
func looksLikeRows(line string) bool {
	l := parseLine(text.Line{Text: clean(line)})
	return l.has(typo) || l.has(cells) && !l.mayBeTitle()
}
