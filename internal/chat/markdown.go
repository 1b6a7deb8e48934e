package chat

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/lazy"
)

// Escape makes a user's text show as itself, on one line: no formatting, mention, emoji code, link or invite.
func Escape(text string) string {
	var out strings.Builder
	previous, onlyDigits := ' ', true
	for _, r := range strings.TrimSpace(strings.Map(english.Plain, text)) {
		startsList := onlyDigits && strings.ContainsRune("#-+.", r)
		if startsList || strings.ContainsRune("\\*_~`|<>[]", r) || previous == ':' && r == '/' {
			out.WriteByte('\\')
		}
		if (previous == '@' || previous == ':') && unicode.IsLetter(r) {
			out.WriteRune(zeroWidthSpace)
		}
		out.WriteRune(r)
		previous, onlyDigits = r, onlyDigits && unicode.IsDigit(r)
	}
	return withoutInvites(out.String())
}

const zeroWidthSpace = '\u200B'

// discordHost matches the start of Discord's own addresses, which need no "https://" to become an invite.
var discordHost = lazy.MustCompile(`(?i)(discord(?:app)?)\.`)

func withoutInvites(text string) string {
	return discordHost().ReplaceAllString(text, "${1}"+string(zeroWidthSpace)+".")
}

// Code sets any text in a code span.
func Code(text string) string {
	if text == "" {
		text = " "
	}
	return "`" + inertInCode(strings.Map(english.Plain, text)) + "`"
}

// Block sets any text, such as a grid, in a code block.
func Block(text string) string {
	return "```\n" + inertInCode(strings.TrimSuffix(text, "\n")) + "\n```"
}

// inertInCode swaps backticks for a look-alike, since nothing can be escaped inside code.
func inertInCode(text string) string { return withoutInvites(strings.ReplaceAll(text, "`", "ˋ")) }

// Small sets a line of markdown as a footnote.
func Small(line string) string { return "-# " + line }

// Bold is [Escape] in bold type.
func Bold(text string) string { return "**" + Escape(text) + "**" }

// Mention shows a member's name. It notifies them only if they are in [Reply.Ping].
func Mention(userID string) string { return "<@" + userID + ">" }

// When shows a date and time in each reader's own zone.
func When(t time.Time) string { return fmt.Sprintf("<t:%d:f>", t.Unix()) }

// FromNow shows a time as "in 5 minutes" or "2 days ago", and stays true.
func FromNow(t time.Time) string { return fmt.Sprintf("<t:%d:R>", t.Unix()) }
