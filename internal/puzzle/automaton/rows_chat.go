package automaton

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

// MaxChatRows bounds the rows of one request in chat.
const MaxChatRows = 250_000

// maxMessageCells keeps many patterns in RLE, each within its limit, from adding up.
const maxMessageCells = 2 * maxRLECells

// ErrNoRows is the mistake of a message in which nothing looks like a row.
var ErrNoRows = mistake.New("that message has no rows such as #.### in it")

// RowsFromOption reads rows typed into a chat box, where spaces, commas and slashes separate
// them as line ends do. Single cells with separators between them, as in "1,0,1,1,1", are still one row.
func RowsFromOption(typed string) (Rows, error) {
	isData := looksLikeRows
	if isOneLine(typed) {
		isData = func(string) bool { return true } // A line alone is no title.
		typed = restoreLines(typed)
	}
	return newRowReader(strings.NewReader(typed), isData, true).readAll(MaxChatRows)
}

// lostLineEnd finds the space after a rule, after RLE's comments, or after a row's verdict.
var lostLineEnd = regexp.MustCompile(`(?i)^(rule ?[=:]? ?\S*\d\S*) +([#.01])|^(#[CNO] .*?) (x ?= ?\d)|` +
	`([#.01][ ,;:=>-]+` + aVerdict + `)[ ,;]+([#.01]{2}|#)`)

// restoreLines undoes what a slash command does to a pasted file, where a space alone would not do for a line end.
func restoreLines(typed string) string {
	count, rest, _ := strings.Cut(typed, " ")
	rows := strings.Fields(rest)
	if count == strconv.Itoa(len(rows)) && len(rows) > 1 && len(rows[0]) > 1 && strings.Contains(rows[0], "#") {
		typed = count + "\n" + rest
	}
	hasWords := strings.ContainsFunc(typed, unicode.IsLetter) // Searching a long row would cost more than its picture.
	for hasWords && lostLineEnd.MatchString(typed) {
		typed = lostLineEnd.ReplaceAllString(typed, "$1$3$5\n$2$4$6")
	}
	return typed
}

func isOneLine(typed string) bool { return !strings.ContainsAny(strings.TrimSpace(typed), "\r\n") }

// Add appends the rows of another part of a message, which must not name another rule.
func (r *Rows) Add(more Rows) error {
	if r.Rows != nil && !strings.EqualFold(r.Rule.spelling, more.Rule.spelling) {
		return mistake.New("the parts of that message do not name the same rule; give them to /classify one at a time")
	}
	r.Rows, r.Rule, r.Notes = append(r.Rows, more.Rows...), more.Rule, append(r.Notes, more.Notes...)
	if len(r.Rows) > MaxChatRows {
		return tooManyRows(MaxChatRows)
	}
	cells := 0
	for _, row := range r.Rows {
		cells += row.Width()
	}
	if cells > maxMessageCells {
		return mistake.New("that message has more than the limit of %s", english.Count(maxMessageCells, "cell"))
	}
	return nil
}

var (
	codeSpan    = regexp.MustCompile("(?s)```.+?```|``.+?``|`[^`]+`")
	heading     = regexp.MustCompile(`^\s*(?:#{1,3}|-#) +[^#.…\s]`)
	numberSign  = regexp.MustCompile(`(?:^|\s)# ?\d+(?:\s|$)`)
	markup      = regexp.MustCompile(`(?m)^(>+ |[-*] |\d+[.)] )[#.]{2}|(\S+://\S+|<[#@]\S+>)`)
	spacedCells = regexp.MustCompile(`^\s*(?:\S[ ,;]+)*[#.][ ,;]+(?:\S[ ,;]+)*[#.](?:[ ,;]+\S)*\s*$`)
	// Three or more single cells between spaces are one word.
	proseWord = regexp.MustCompile(`(?:[#.] ){2,}[#.](?:[\s,;:!?]|$)|` + "[^\\s,;:/!?()\\[\\]\"'“”‘’*_~|`]+")
)

// RowsFromMessage reads what someone posted as [RowsFromOption] would, but among prose: the rows
// in code spans and blocks or, if there are none, those in the text. The notes quote what is left out.
func RowsFromMessage(message string) (Rows, error) {
	message = strings.ReplaceAll(text.Clean(message), `\`, "") // Markdown makes people write \#.
	rows, rest, err := rowsInCode(message)
	if err == nil && rows.Rows == nil {
		rows, rest, err = rowsInProse(message)
	}
	if left := strings.Join(strings.Fields(rest), " "); proseWord.MatchString(left) {
		rows.Notes = append(rows.Notes, fmt.Sprintf("left out %q", english.Shorten(left, 200)))
	}
	return rows, err
}

func rowsInCode(message string) (rows Rows, rest string, err error) {
	// Beside a drawn row, `100` is only a number.
	drawn := strings.ContainsAny(strings.Join(codeSpan.FindAllString(message, -1), ""), "#"+squares)
	done := 0
	for _, at := range codeSpan.FindAllStringIndex(message, -1) {
		span, above := message[at[0]:at[1]], message[:at[0]]
		place := strings.Repeat("\n", strings.Count(above, "\n")) +
			text.Spaces(above[strings.LastIndex(above, "\n")+1:])
		found, err := RowsFromOption(place + span)
		switch {
		case err != nil && hasMistypedRow(span):
			return rows, "", err
		case err != nil, drawn && strings.Trim(span, "`01") == "":
			continue
		}
		if err := rows.Add(found); err != nil {
			return rows, "", err
		}
		rest, done = rest+message[done:at[0]]+" ", at[1]
	}
	return rows, rest + message[done:], nil
}

// rowsInProse blanks what is no row, so that a mistake in what is left has its place in the message.
func rowsInProse(message string) (rows Rows, rest string, err error) {
	var kept strings.Builder
	inRLE := false
	for line := range strings.SplitSeq(text.Blank(message, markup), "\n") {
		if inRLE || startsRLE(line) {
			inRLE = !strings.Contains(line, "!")
			kept.WriteString(line + "\n")
			continue
		}
		alone, err := RowsFromOption(line)
		isRows := err == nil && alone.Notes == nil && strings.ContainsAny(line, "#01:"+squares) &&
			!numberSign.MatchString(line)
		switch {
		case isRows, isHeader(line), countHeader.MatchString(line):
		case heading.MatchString(line) && (err != nil || numberSign.MatchString(line)):
			line, rest = "", rest+" "+line
		case !spacedCells.MatchString(line):
			var others string
			line, others = splitProse(line)
			rest += " " + others
		}
		kept.WriteString(line + "\n")
	}
	if strings.Trim(kept.String(), "/ \n") == "" || countHeader.MatchString(kept.String()) {
		return rows, "", ErrNoRows
	}
	rows, err = RowsFromOption(kept.String())
	return rows, rest, err
}

// splitProse keeps a line's rows in their columns, with slashes between them, and returns its other words too.
func splitProse(line string) (rows, others string) {
	done := 0
	for _, at := range proseWord.FindAllStringIndex(line, -1) {
		word := strings.TrimRight(line[at[0]:at[1]], " \t,;:!?")
		if isMeantAsRow(strings.ReplaceAll(word, " ", "")) {
			rows += strings.Repeat("/", utf8.RuneCountInString(line[done:at[0]])) + word
			others, done = others+line[done:at[0]], at[0]+len(word)
		}
	}
	return rows, others + line[done:]
}

var meantAsRow = regexp.MustCompile(`^[.…]*#[#.…]*$|^[` + squares + `]+$|^[#.]\S*#\S*$|^#\S*[#.]{2}|##|#\.+#`)

// isMeantAsRow tells a row, even one with a typo, from words such as "C#" and "#general".
func isMeantAsRow(word string) bool {
	return meantAsRow.MatchString(word) && !wordAfterMarks.MatchString(word)
}

var wordAfterMarks = regexp.MustCompile(`^#+[\pL\d-]{3,}\.*$|^#\d+\.*$`)

// hasMistypedRow tells code that is meant as rows, and must not be passed over, from other code.
func hasMistypedRow(span string) bool {
	for line := range strings.Lines(span) {
		line = strings.Trim(line, "` \r\n")
		words := strings.Fields(line)
		if startsRLE(line) || spacedCells.MatchString(line) ||
			len(words) > 0 && words[0] != "#" && isMeantAsRow(words[0]) {
			return true
		}
	}
	return false
}
