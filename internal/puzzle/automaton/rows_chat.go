package automaton

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/table"
	"github.com/gridbot/gridbot/internal/text"
)

// MaxChatRows bounds the rows of one request in chat.
const MaxChatRows = 250_000

// maxMessageCells keeps many patterns in RLE, each within its limit, from adding up.
const maxMessageCells = 2 * maxRLECells

// lostLineEnd finds the space after a rule or after RLE's comments, in a file that was pasted into a slash command.
var lostLineEnd = lazy.MustCompile(`(?i)^(rule ?[=:]? ?\S*\d\S*) +([#.01⬛⬜])|^(#[CNO] .*?) (x ?= ?\d)`)

// RowsFromOption reads rows typed into a chat box, where spaces, commas and slashes separate
// them as line ends do. Single cells with separators between them, as in "1,0,1,1,1", are still one row.
func RowsFromOption(typed string, chosen Choices) (Rows, error) {
	typed = lostLineEnd().ReplaceAllString(typed, "$1$3\n$2$4")
	return newRowReader(strings.NewReader(typed), chosen, true).readAll(MaxChatRows)
}

// Add appends the rows of another part of a message, under the message's rule if it names none.
// All parts must have the same rule.
func (r *Rows) Add(more Rows, rule RuleLine) error {
	more.Rule = cmp.Or(more.Rule, rule)
	if r.Rows != nil && !strings.EqualFold(r.Rule.spelling, more.Rule.spelling) {
		return mistake.New("the parts of that message do not name the same rule; give them to /classify one at a time")
	}
	r.Rows, r.Rule, r.Notes = append(r.Rows, more.Rows...), more.Rule, append(r.Notes, more.Notes...)
	r.Squares = r.Squares || more.Squares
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

// A Message is the text of a posted message, sorted without any attempt to understand its prose.
type Message struct {
	// Rule is what a line such as "rule = W110" names outside the code blocks.
	Rule RuleLine
	// Parts are the code blocks that have rows, or the whole message if it holds nothing but rows.
	// Each keeps its lines and columns.
	Parts []string
	// Offer is set instead if rows stand among prose. It has a line for each run that looks like a row.
	Offer string
}

var (
	codeBlock = lazy.MustCompile("(?s)```.+?```")
	codeSpan  = lazy.MustCompile("`[^`]+`")
	// markup finds links, mentions, scripts without spaces, and emphasis or a sentence's end at the edge of a word.
	markup = lazy.MustCompile(`(\w+://\S+|<[#@]\S+>)|(?:^|[\s(])([*_~]+)\S|[⬛⬜](\.+)|` +
		`[^\s*_~?!]([*_~?!]+[.…]*)(?:[\s,;:)]|$)|([\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}ー。、？！]+)`)
	rleInProse = lazy.MustCompile(`(?:#[CNO] .*\s*)*\bx ?= ?\d+, ?y[^!]*!?|\b[\dbo$]*\d[\dbo$]*[bo]!`)
	innerList  = lazy.MustCompile(`\[[^\[\]]*\]`)
	allButEnds = lazy.MustCompile(`[^\n]`)
)

// SortMessage finds where a message has its rows.
func SortMessage(message string) (m Message) {
	message = strings.ReplaceAll(clean(message), `\`, "") // Markdown makes people write \#.
	blankOut := func(s string) string { return allButEnds().ReplaceAllString(s, " ") }
	var found []string
	done := 0
	for _, at := range codeBlock().FindAllStringIndex(message, -1) {
		block := message[at[0]:at[1]]
		if runsIn(block) != nil {
			m.Parts = append(m.Parts, blankOut(message[:at[0]])+block)
		}
		found, done = slices.Concat(found, runsIn(message[done:at[0]]), runsIn(block)), at[1]
	}
	found = append(found, runsIn(message[done:])...)

	outside := codeBlock().ReplaceAllStringFunc(message, blankOut)
	hasProse, mentionsRule := false, false
	for _, line := range table.Lines(rleInProse().ReplaceAllStringFunc(outside, blankOut)) {
		if rule := ruleIn(line.Text); rule != "" {
			m.Rule = RuleLine{line.Number, rule}
			continue
		}
		isHeader := line.Number == 1 && namesSeries(line)
		hasProse = hasProse || !isHeader && split(line).has(prose) || markup().MatchString(line.Text)
		mentionsRule = mentionsRule || ruleMention().MatchString(line.Text)
	}
	switch rowsOutside := runsIn(outside) != nil; {
	case m.Parts != nil && !rowsOutside && !mentionsRule:
		return m
	case m.Parts == nil && rowsOutside && !hasProse && !mentionsRule:
		return Message{Rule: m.Rule, Parts: []string{outside}}
	case found == nil: // A short run such as `11` may be the row after all.
		for _, span := range codeSpan().FindAllString(outside, -1) {
			found = append(found, runsIn(span)...)
		}
	}
	if found != nil && m.Rule.line > 0 {
		found = slices.Insert(found, 0, "rule = "+m.Rule.spelling)
	}
	return Message{Rule: m.Rule, Offer: strings.Join(found, "\n")}
}

// runsIn returns whatever looks like a row, mistyped or not. Among prose, a run such as "#" or "100" does not,
// unless it starts a line, and another line is a row with a remark.
func runsIn(s string) []string {
	runs := rleInProse().FindAllString(strings.Trim(s, "`"), -1)
	s = innerList().ReplaceAllStringFunc(rleInProse().ReplaceAllString(s, ""), func(list string) string {
		return strings.Join(strings.Fields(list), " ")
	})
	var lines []wordList
	remarked := map[alphabet]bool{}
	for _, line := range table.Lines(s) {
		line.Text = text.Blank(text.Blank(line.Text, markup()), markup()) // Two marks may share a character.
		ws := split(line).join(false).withNumbers()
		if lines = append(lines, ws); ws[0].kind == cells && ws.has(prose) && !ws.isWeak(ws[0]) {
			remarked[ws[0].alphabet] = true
		}
	}
	for _, ws := range lines {
		hasProse := ws.has(prose)
		for i, w := range ws {
			isWeak := w.kind == cells && ws.isWeak(w) && (w.alphabet != digits || len(w.cells) != 4 || w.text == "1000")
			switch {
			case isWeak && hasProse && (i > 0 || !remarked[w.alphabet]):
			case w.kind == typo, w.kind == cells && w.alphabet == squares: // Squares may be read either way.
				runs = append(runs, w.text)
			case w.kind == cells:
				runs = append(runs, w.cells)
			}
		}
	}
	return runs
}
