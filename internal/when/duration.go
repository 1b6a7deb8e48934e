// Package when reads durations, moments and time zones as people type them.
// Every error it returns is worded for the person who typed the text.
package when

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
)

// Day is 24 hours, whatever the clocks do.
const Day = 24 * time.Hour

// Horizon is the longest duration, and how far ahead a moment may lie.
const Horizon = 366 * Day

var durationPart = lazy.MustCompile(`^(\d+(?:\.\d+|,\d\d?)?|an? ) ?([a-z]+),? ?(?:and )?`)

// Duration reads a positive length of time such as "45m", "1h30m" or "2 days".
func Duration(typed string) (time.Duration, error) {
	var seconds float64
	for rest := tidy(typed); ; {
		part := durationPart().FindStringSubmatch(rest)
		if part == nil || unit(part[2]) == 0 {
			return 0, mistake.New("cannot read %s as a length of time; give each number a unit, as in 45m, 1h30m or 7d",
				quote(typed))
		}
		count := 1.0
		if part[1][0] != 'a' {
			count, _ = strconv.ParseFloat(strings.Replace(part[1], ",", ".", 1), 64) // too many digits give +Inf
		}
		seconds += count * unit(part[2]).Seconds()
		rest = rest[len(part[0]):]
		if rest == "" {
			break
		}
	}
	if seconds < 1 || seconds > Horizon.Seconds() {
		return 0, mistake.New("a length of time is between 1 second and %s", Spell(Horizon))
	}
	return time.Duration(seconds * float64(time.Second)).Round(time.Second), nil
}

func unit(word string) time.Duration {
	switch word {
	case "s", "sec", "secs", "second", "seconds":
		return time.Second
	case "m", "min", "mins", "minute", "minutes":
		return time.Minute
	case "h", "hr", "hrs", "hour", "hours":
		return time.Hour
	case "d", "day", "days":
		return Day
	case "w", "wk", "week", "weeks":
		return 7 * Day
	}
	return 0
}

// Spell writes a duration in words, to the second: "1 hour 30 minutes".
func Spell(d time.Duration) string {
	var parts []string
	for _, name := range []string{"day", "hour", "minute", "second"} {
		if n := d / unit(name); n > 0 {
			parts = append(parts, english.Count(n, name))
		}
		d %= unit(name)
	}
	return cmp.Or(strings.Join(parts, " "), "0 seconds")
}

// tidy lowers the case and leaves single plain spaces between words.
func tidy(typed string) string {
	return strings.Join(strings.Fields(strings.ToLower(typed)), " ")
}

func quote(typed string) string { return fmt.Sprintf("%.40q", strings.TrimSpace(typed)) }
