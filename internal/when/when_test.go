package when_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/when"
)

// friday is 14:00 in Berlin, two days before its clocks go forward.
func friday(t testing.TB) (time.Time, *time.Location) {
	berlin, err := when.Zone("Berlin")
	if err != nil {
		t.Fatal(err)
	}
	return time.Date(2027, 3, 26, 14, 0, 0, 0, berlin), berlin
}

func TestDuration(t *testing.T) {
	for typed, want := range map[string]string{
		"45m": "45 minutes", "7d": "7 days", "1h30m": "1 hour 30 minutes", " 1.5 H ": "1 hour 30 minutes",
		"1,5h": "1 hour 30 minutes", "an hour": "1 hour", "2 weeks, 1 day and 5 s": "15 days 5 seconds", "90\u00a0min": "1 hour 30 minutes",
	} {
		if d, err := when.Duration(typed); err != nil || when.Spell(d) != want {
			t.Errorf("%q is %s, %v; want %s", typed, when.Spell(d), err, want)
		}
	}
	for _, typed := range []string{"", "30", "1h30", "-1h", "0m", "1 month", "1,000m", "5ms", "367d", strings.Repeat("9", 400) + "h"} {
		if d, err := when.Duration(typed); err == nil {
			t.Errorf("%q was read as %v", typed, d)
		}
	}
}

func TestMoment(t *testing.T) {
	now, berlin := friday(t)
	for typed, want := range map[string]string{
		"now": "Mar 26 14:00", "in 2h": "Mar 26 16:00", "10m": "Mar 26 14:10", "18:00": "Mar 26 18:00",
		"9:30": "Mar 27 09:30", "at 6.30 P.M.": "Mar 26 18:30", "12am": "Mar 27 00:00", "12pm": "Mar 27 12:00",
		"Tomorrow 9am": "Mar 27 09:00", "9am tomorrow": "Mar 27 09:00", "tomorrow at noon": "Mar 27 12:00",
		"friday 20:00": "Mar 26 20:00", "fri 13:00": "Apr 2 13:00", "sunday 9am": "Mar 28 09:00", "8pm on Monday": "Mar 29 20:00",
		"2027-05-01 18:00": "May 1 18:00", "2027-05-01T18:00": "May 1 18:00", "2027-05-01T18:00:00Z": "May 1 20:00",
		"<t:1809187200:F>": "May 1 18:00", "20h": "Mar 27 10:00", "20:00 UTC+5:30": "Mar 26 15:30",
		"9am tomorrow São Paulo": "Mar 27 13:00",
	} {
		got, err := when.Moment(typed, now, berlin)
		if err != nil || got.In(berlin).Format("Jan 2 15:04") != want {
			t.Errorf("%q is %v, %v; want %s", typed, got, err, want)
		}
	}
	for typed, want := range map[string]string{
		"": "cannot read", "9": "cannot read", "tomorrow": "cannot read", "25:00": "cannot read", "13pm": "cannot read",
		"3/4 18:00": "cannot read", "2027-02-30 18:00": "cannot read", "sunny 9am": "cannot read", "18:00 EST": "cannot read",
		"in 5": "unit", "today 9am": "passed", "2029-01-01 9am": "a year away",
		"sunday 02:30": "skip", "2027-10-31 02:30": "twice",
	} {
		if got, err := when.Moment(typed, now, berlin); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q is %v, %v; want an error with %q", typed, got, err, want)
		}
	}
}

func TestOnlyClockTimesNeedAZone(t *testing.T) {
	now, _ := friday(t)
	for typed, want := range map[string]error{"in 2h": nil, "2027-05-01T18:00:00+02:00": nil, "18:00": when.ErrNoZone, "tomorrow 9am": when.ErrNoZone} {
		if _, err := when.Moment(typed, now, nil); !errors.Is(err, want) {
			t.Errorf("%q gives %v, want %v", typed, err, want)
		}
	}
}

func TestZone(t *testing.T) {
	for typed, want := range map[string]string{
		"Europe/Berlin": "Europe/Berlin", "new york": "America/New_York", " HELSINKI ": "Europe/Helsinki", "utc": "UTC",
		"America/Port-au-Prince": "America/Port-au-Prince", "UTC+2": "Etc/GMT-2", "gmt-05:00": "Etc/GMT+5",
		"UTC+5:30": "UTC+5:30", "−0330": "UTC-3:30", "São Paulo": "America/Sao_Paulo", "dar es salaam": "Africa/Dar_es_Salaam",
		"Etc/GMT-2": "Etc/GMT-2",
	} {
		if zone, err := when.Zone(typed); err != nil || zone.String() != want {
			t.Errorf("%q is %v, %v; want %s", typed, zone, err, want)
		}
	}
	for _, typed := range []string{"", "Local", "EST", "Europe", "../zoneinfo/UTC", "Mars/Olympus", "UTC+99"} {
		if zone, err := when.Zone(typed); err == nil {
			t.Errorf("%q was read as %v", typed, zone)
		}
	}
	for _, name := range when.Zones("") {
		if _, err := when.Zone(name); err != nil {
			t.Error(err)
		}
	}
	if got := when.Zones("new y"); !slices.Equal(got, []string{"America/New_York"}) {
		t.Errorf("suggested %v", got)
	}
}

func FuzzTyped(f *testing.F) {
	for _, typed := range []string{"in 1h30m", "tomorrow 9am", "2027-10-31t02:30", "<t:1809187200>", "utc+2", "new york", "9am -3:30"} {
		f.Add(typed)
	}
	now, berlin := friday(f)
	f.Fuzz(func(t *testing.T, typed string) {
		if d, err := when.Duration(typed); err == nil {
			if again, err := when.Duration(when.Spell(d)); again != d || err != nil {
				t.Errorf("%v is spelled %q, which reads as %v, %v", d, when.Spell(d), again, err)
			}
		}
		if moment, err := when.Moment(typed, now, berlin); err == nil && (moment.Before(now) || moment.Sub(now) > when.Horizon) {
			t.Errorf("%v is out of range", moment)
		}
		if minutes, err := when.Clock(typed); err == nil && (minutes < 0 || minutes >= 24*60) {
			t.Errorf("minute %d is in no day", minutes)
		}
		if zone, err := when.Zone(typed); err == nil && zone == time.Local {
			t.Error("the machine's own zone was chosen")
		}
	})
}

func TestAZoneIsNamedAsItWasGiven(t *testing.T) {
	for _, name := range []string{"UTC+2", "UTC-11", "UTC+5:45", "UTC", "Europe/Berlin"} {
		zone, err := when.Zone(name)
		if got := when.ZoneName(zone); err != nil || got != name {
			t.Errorf("%s is called %s, %v", name, got, err)
		}
	}
}
