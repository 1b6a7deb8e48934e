package contest_test

import (
	"fmt"
	"regexp"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

func publishAt(t *testing.T, d history.Draft, now time.Time) contest.Contest {
	t.Helper()
	terms, problems := contest.Publish(d, now)
	c, err := contest.New(terms, problems...)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func firstOfSeries(t *testing.T, preset history.Preset, repeat history.Repeat, start time.Time, length time.Duration) contest.Contest {
	puzzles, _ := contest.ChoosePuzzles("all", preset, task.Easy)
	terms := history.Terms{
		Preset: preset, Puzzles: puzzles, Level: "easy", Start: start, End: start.Add(length),
		Series: history.Series{Repeat: repeat, Zone: start.Location().String()},
	}
	return publishAt(t, history.Draft{Terms: terms, Problems: contest.PresetProblems(terms)}, start)
}

func TestSeriesKeepsItsClockTime(t *testing.T) {
	const day, face = 24 * time.Hour, "2006-01-02 15:04"
	berlin, _ := time.LoadLocation("Europe/Berlin")
	for name, test := range map[string]struct {
		repeat       history.Repeat
		length, late time.Duration // late is how long after each end the next is planned
		starts       []string
	}{
		"into summer":     {history.Weekly, time.Hour, 0, []string{"2027-03-21 20:00", "2027-03-28 20:00", "2027-04-04 20:00"}},
		"a skipped time":  {history.Daily, time.Hour, 0, []string{"2027-03-27 02:30", "2027-03-28 03:30", "2027-03-29 02:30"}},
		"a repeated time": {history.Daily, time.Minute, 0, []string{"2027-10-30 02:30", "2027-10-31 02:30", "2027-11-01 02:30"}},
		"the 31st": {history.Monthly, time.Hour, 0,
			[]string{"2027-12-31 18:00", "2028-01-31 18:00", "2028-02-29 18:00", "2028-03-31 18:00", "2028-04-30 18:00"}},
		"back to back":        {history.Daily, day, 2 * time.Second, []string{"2027-03-26 09:00", "2027-03-27 09:00", "2027-03-28 09:00", "2027-03-29 09:00"}},
		"whole months":        {history.Monthly, 31 * day, 2 * time.Second, []string{"2027-01-01 00:00", "2027-02-01 00:00", "2027-03-01 00:00"}},
		"an outage":           {history.Weekly, time.Hour, 21 * day, []string{"2027-03-12 20:00", "2027-04-09 20:00"}},
		"back in time for it": {history.Daily, time.Hour, day - 40*time.Minute, []string{"2027-01-01 20:00", "2027-01-02 20:20"}},
		"back too late":       {history.Daily, time.Hour, day - 20*time.Minute, []string{"2027-01-01 20:00", "2027-01-03 20:00"}},
	} {
		start, _ := time.ParseInLocation(face, test.starts[0], berlin)
		c := firstOfSeries(t, contest.CodeJam, test.repeat, start, test.length)
		for _, want := range test.starts[1:] {
			now := c.End.Add(test.late)
			c = publishAt(t, c.Successor(now), now)
			if got := c.Start.In(berlin).Format(face); got != want || c.End.Sub(c.Start) > test.length {
				t.Errorf("%s: the next runs from %s for %s, want from %s", name, got, c.End.Sub(c.Start), want)
			}
		}
	}
}

func TestSeriesVariesItsKinds(t *testing.T) {
	for _, preset := range contest.Presets() {
		c := firstOfSeries(t, preset, history.Daily, time.Unix(1e9, 0).UTC(), time.Hour)
		for range 8 {
			next := publishAt(t, c.Successor(c.End), c.End)
			for i, p := range next.Problems {
				_, err := next.Task(i+1, 1)
				onlyPick := p.Puzzle == "connect" && (preset == contest.Sprint || preset == contest.Custom)
				isGolf, repeats := p.Kind == "golf", p.Kind == c.Problems[i].Kind && !onlyPick
				unwanted := p.Kind == "forward" && (p.Puzzle != "connect" || onlyPick)
				if err != nil || isGolf != (preset == contest.Golf) || repeats != isGolf || unwanted ||
					next.Secret == c.Secret || next.Author != 0 {
					t.Fatalf("%s: %+v follows %+v: %v", preset, p, c.Problems[i], err)
				}
			}
			c = next
		}
	}
}

// Records are verified by these scores, so they may never change.
func TestGolfInARaceTakesMoreThanThePlainAnswer(t *testing.T) {
	want := map[string]string{
		"classify": "[18 81 230]", "rotate": "[14 33 86]", "voronoi": "[100 267 477]",
		"solitaire": "[13 31 187]", "mastermind": "[7 35 299]", "connect": "[30 67 177]",
	}
	for _, p := range puzzle.All() {
		var scores []string
		for _, level := range task.Levels() {
			problems := history.Problems{{Puzzle: p.Name, Kind: string(task.Golf), Level: string(level)}}
			draft := history.Draft{ID: "secret", Terms: history.Terms{Preset: contest.Sprint, Level: "easy"}, Problems: problems}
			c, err := contest.Preview(draft, time.Time{})
			if err != nil {
				t.Fatal(err)
			}
			targeted, _ := c.Task(1, 1)
			plain, _ := p.New(task.Golf, level, "secret/1/"+history.Player(1).String())
			solved, _ := targeted.Judge([]byte(targeted.Solution))
			unaided, _ := targeted.Judge([]byte(plain.Solution))
			if !solved.Accepted || plain.Input != targeted.Input || unaided.Accepted && targeted.Solution != plain.Solution {
				t.Errorf("%s, %s: its solution gets %+v, and the plain answer %+v", p.Name, level, solved, unaided)
			}
			for _, judge := range append([]task.Judge{targeted.JudgeLiterally}, targeted.OldJudges...) {
				if got, _ := judge([]byte(plain.Solution)); got.Accepted != unaided.Accepted {
					t.Errorf("%s, %s: a record would verify with %+v for the plain answer", p.Name, level, got)
				}
			}
			scores = append(scores, regexp.MustCompile(`\*\*Score ([\d,]+)`).FindStringSubmatch(targeted.Goal)[1])
		}
		if got := fmt.Sprint(scores); got != want[p.Name] {
			t.Errorf("%s takes %s, want %s", p.Name, got, want[p.Name])
		}
	}
}
