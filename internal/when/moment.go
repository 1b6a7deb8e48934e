package when

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
)

// ErrNoZone means that a moment is a clock time and no time zone was given.
var ErrNoZone = errors.New("a clock time needs a time zone")

var (
	clockTime   = lazy.MustCompile(`^(\d\d?)(?:[:.](\d\d))? ?(?:([ap])\.?m\.?)?$`)
	dayAndClock = lazy.MustCompile(`^(?:(today|tomorrow|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|\d{4}-\d\d-\d\d)` +
		`(?:,? |t))?(?:at )?(.*)$`)
	clockThenDay = lazy.MustCompile(`^(.+?) (?:on )?(today|tomorrow|[a-z]+day)$`)
	discordStamp = lazy.MustCompile(`^<t:(\d{1,11})(?::[a-z])?>$`)
)

// Clock reads a time of day, such as "18:00", "9am" or "noon", as minutes after midnight.
func Clock(typed string) (int, error) {
	minutes, ok := clock(tidy(typed))
	if !ok {
		return 0, mistake.New("cannot read %s as a time of day; try 18:00 or 9am", quote(typed))
	}
	return minutes, nil
}

func clock(text string) (minutes int, ok bool) {
	if text == "noon" {
		return 12 * 60, true
	}
	match := clockTime().FindStringSubmatch(text)
	if match == nil || match[2]+match[3] == "" { // a bare 9 could be morning or evening
		return 0, false
	}
	hour, _ := strconv.Atoi(match[1])
	minute, _ := strconv.Atoi("0" + match[2])
	if half := match[3]; half != "" {
		if hour < 1 || hour > 12 {
			return 0, false
		}
		hour %= 12
		if half == "p" {
			hour += 12
		}
	}
	return hour*60 + minute, hour < 24 && minute < 60
}

// Moment reads a moment that is not past: "now", "in 2h", "18:00", "tomorrow 9am",
// "friday 20:00", "2030-01-31 18:00", RFC 3339, or a Discord timestamp. A clock
// time without a date is the next such time, and may end in a zone of its own. zone may be nil; see [ErrNoZone].
func Moment(typed string, now time.Time, zone *time.Location) (time.Time, error) {
	moment, err := moment(typed, now, zone)
	switch {
	case err != nil:
		return time.Time{}, err
	case moment.Before(now):
		return time.Time{}, mistake.New("%s has already passed", quote(typed))
	case moment.Sub(now) > Horizon:
		return time.Time{}, mistake.New("%s is more than a year away", quote(typed))
	}
	return moment, nil
}

func moment(typed string, now time.Time, zone *time.Location) (time.Time, error) {
	text := tidy(typed)
	if text == "now" {
		return now, nil
	}
	wait, relative := strings.CutPrefix(text, "in ")
	if d, err := Duration(wait); relative || err == nil {
		return now.Add(d), err
	}
	if match := discordStamp().FindStringSubmatch(text); match != nil {
		seconds, _ := strconv.ParseInt(match[1], 10, 64)
		return time.Unix(seconds, 0), nil
	}
	if exact, err := time.Parse(time.RFC3339, strings.ToUpper(text)); err == nil {
		return exact, nil
	}

	text, zone, err := cutZone(text, zone)
	if err != nil {
		return time.Time{}, err
	}
	unreadable := mistake.New("cannot read %s as a time; try now, in 2h, 18:00, tomorrow 9am, "+
		"friday 20:00 or %s 18:00",
		quote(typed), now.AddDate(0, 1, 0).Format(time.DateOnly))
	match := dayAndClock().FindStringSubmatch(clockThenDay().ReplaceAllString(text, "$2 $1"))
	day := match[1]
	minutes, ok := clock(match[2])
	if !ok {
		return time.Time{}, unreadable
	}
	if zone == nil {
		return time.Time{}, ErrNoZone
	}
	date, ok := nextDate(day, minutes, now.In(zone))
	if !ok {
		return time.Time{}, unreadable
	}
	return onTheClock(date, minutes, zone)
}

// cutZone takes a zone from the end of a text such as "18:00 utc+2", or else returns the usual one.
// A city that names no zone is a mistake, which suggests its zone.
func cutZone(text string, usual *time.Location) (rest string, zone *time.Location, err error) {
	const longestName = 3 // words
	words := strings.Fields(text)
	for i := max(1, len(words)-longestName); i < len(words); i++ {
		name := strings.Join(words[i:], " ")
		zone, err := Zone(name)
		if err == nil || zoneOfCity(tidyZone(name)) != "" {
			return strings.Join(words[:i], " "), zone, err
		}
	}
	return text, usual, nil
}

// ZoneOf returns the zone in which [Moment] reads a text: the one that it ends in, or else the usual one.
func ZoneOf(typed string, usual *time.Location) *time.Location {
	_, zone, _ := cutZone(tidy(typed), usual) // Moment reports the mistake.
	return cmp.Or(zone, usual)
}

// Reading says how [Moment] reads a text such as "20h", which some write for 20:00. For any other it returns "".
func Reading(typed string) string {
	wait, err := Duration(typed)
	if err != nil {
		return ""
	}
	return fmt.Sprintf(`%s was read as "in %s"; for a time of day, write it as in 20:00`, quote(typed), Spell(wait))
}

// nextDate finds the date that day names, as midnight UTC.
func nextDate(day string, minutes int, now time.Time) (time.Time, bool) {
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC)
	switch day {
	case "today":
		return today, true
	case "tomorrow":
		return today.Add(Day), true
	}
	if date, err := time.Parse(time.DateOnly, day); err == nil {
		return date, true
	}
	date := today
	if minutes <= now.Hour()*60+now.Minute() {
		date = date.Add(Day)
	}
	for range 7 {
		if strings.HasPrefix(strings.ToLower(date.Weekday().String()), day) {
			return date, true
		}
		date = date.Add(Day)
	}
	return time.Time{}, false
}

// onTheClock refuses a time that a clock change skips or repeats.
func onTheClock(date time.Time, minutes int, zone *time.Location) (time.Time, error) {
	const face = "15:04 on 2 January"
	want := date.Add(time.Duration(minutes) * time.Minute).Format(face)
	moment := time.Date(date.Year(), date.Month(), date.Day(), 0, minutes, 0, 0, zone)
	if moment.Format(face) != want {
		return time.Time{}, mistake.New("the clocks in %s skip %s; pick another time", zone, want)
	}
	for _, shift := range []time.Duration{-time.Hour, -time.Hour / 2, time.Hour / 2, time.Hour} {
		if moment.Add(shift).Format(face) == want {
			return time.Time{}, mistake.New("the clocks in %s show %s twice; pick another time", zone, want)
		}
	}
	return moment, nil
}
