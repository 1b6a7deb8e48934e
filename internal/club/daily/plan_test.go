package daily_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/store"
)

func TestPlan(t *testing.T) {
	for name, c := range map[string]struct {
		dates []int // of the problems a, b, c and so on
		want  string
	}{
		"empty":                    {nil, ""},
		"in order":                 {[]int{0, 0, 0}, "10a 11b 12c"},
		"round a date":             {[]int{0, 0, 11}, "10a 11c 12b"},
		"a gap":                    {[]int{500, 0}, "10b 500a"},
		"missed dates come first":  {[]int{0, 9, 8}, "10c 11b 12a"},
		"but take no other's date": {[]int{9, 10, 0}, "10b 11a 12c"},
		"one date twice":           {[]int{12, 12, 0, 13}, "10c 12a 13d 14b"},
	} {
		var waiting []store.ProblemEntry
		for i, date := range c.dates {
			waiting = append(waiting, store.ProblemEntry{Title: string(rune('a' + i)), Day: date})
		}
		var got []string
		for _, slot := range daily.Plan(waiting, 10) {
			got = append(got, fmt.Sprint(int(slot.Day), slot.Problem.Title))
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
