package automaton

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func takeCensus(t testing.TB, game Game, width int) Census {
	t.Helper()
	census, err := game.Census(t.Context(), width, 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	return census
}

func TestCensusOfWidth12(t *testing.T) {
	want := [4]int{Blinking: 818, Gliding: 88, Vanishing: 86, Other: 32}
	if got := takeCensus(t, Game{}, 12); got.Counts != want || got.Rows != 1024 {
		t.Errorf("got %v of %d rows, want %v", got.Counts, got.Rows, want)
	}
}

func TestCensusRediscoversKnownObjects(t *testing.T) {
	census := takeCensus(t, Game{}, 17)
	for _, text := range []string{
		"#.###", "###.#", "#.#.#.##", "#.#.#.##.##.##.##", "##", "############", "##.##", "##......#####.###",
	} {
		var f follower
		want, _ := f.follow(t.Context(), &Game{}, MustParseRow(text))
		shape := Rule{}.identify(f.line.Shape).Shape
		if !slices.ContainsFunc(census.Objects, func(o Object) bool {
			return o.Shape.equal(shape) && o.Period == want.Period && o.Shift == want.Shift
		}) {
			t.Errorf("%s is missing", text)
		}
	}
}

func TestCensusMatchesThePlainVersion(t *testing.T) {
	code20 := func(squares string) bool { return total(squares) == 2 || total(squares) == 4 }
	for name, fills := range map[string]func(string) bool{"millen": millen, "C20K2R2": code20} {
		for width := 1; width <= 10; width++ {
			var want [4]int
			for inner := range CensusRows(width) {
				row := strings.NewReplacer("0", ".", "1", "#").Replace(fmt.Sprintf("%b", 1|inner<<1|1<<(width-1)))
				want[classifyPlainly(row, fills, 2, 150).Verdict]++
			}
			if got := takeCensus(t, Game{mustParseRule(t, name), 150}, width).Counts; got != want {
				t.Errorf("%s at width %d: got %v, want %v", name, width, got, want)
			}
		}
	}
}

func TestCensusObjectsAreWhatTheySay(t *testing.T) {
	for _, o := range takeCensus(t, Game{}, 18).Objects {
		want := Result{repeating(o.Shift), o.Period + 1, o.Period, o.Shift}
		if got := classifyPlainly(o.Shape.String(), millen, 2, 100); got != want {
			t.Errorf("%v: got %v, want %v", o.Shape, got, want)
		}
		found := false
		for n, line := range (Rule{}).Lines(o.Example) {
			if found = strings.Contains("."+line.Shape.String()+".", "."+o.Shape.String()+"."); found || n == 2000 {
				break
			}
		}
		if !found || o.Example.Width() != 18 {
			t.Errorf("%v does not come from %v", o.Shape, o.Example)
		}
	}
}

// W204 leaves every row as it is, so its objects are the unbroken runs.
func TestCensusCountsPartsOncePerRow(t *testing.T) {
	got := fmt.Sprint(takeCensus(t, Game{Rule: mustParseRule(t, "W204")}, 4).Objects)
	if want := "[{# 1 0 3 #..#} {## 1 0 2 ##.#} {#### 1 0 1 ####}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCensusIsTheSameOnAnyCores(t *testing.T) {
	// Under this rule only lonely squares die, so there are too many objects to list.
	crowded := newRule("crowded", 3, func(squares string) bool { return squares[3] == '#' && total(squares) > 2 })
	for width, game := range map[int]Game{17: {}, 21: {Rule: crowded}} {
		want, _ := game.Census(t.Context(), width, 1, nil)
		if got, err := game.Census(t.Context(), width, 3, nil); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%v: one core and three disagree", game.Rule)
		}
		if full := len(want.Objects) == MaxObjects; full != want.Partial || full == game.Rule.IsMillen() {
			t.Errorf("%v: %d objects, and Partial is %v", game.Rule, len(want.Objects), want.Partial)
		}
	}
}

func TestCensusReportsProgress(t *testing.T) {
	var reports []int
	_, err := Game{}.Census(t.Context(), 17, 0, func(done, total int) { reports = append(reports, 100*done/total) })
	if err != nil || !slices.Equal(reports, []int{25, 50, 75, 100}) {
		t.Errorf("got %v, %v", reports, err)
	}
}

func TestCensusTurnsAPanicIntoAnError(t *testing.T) {
	_, err := Game{}.Census(t.Context(), 17, 3, func(int, int) { panic("no progress") })
	if err == nil || !strings.HasPrefix(err.Error(), "panic") {
		t.Errorf("got %v", err)
	}
}

func TestCensusRefusesOtherWidths(t *testing.T) {
	for _, width := range []int{0, MaxCensusWidth + 1} {
		if _, err := (Game{}).Census(t.Context(), width, 0, nil); err == nil {
			t.Errorf("width %d was taken", width)
		}
	}
}

// explainedCensus counts objects plainly: it takes every row apart with Explain.
func explainedCensus(t *testing.T, rule Rule, width int) (counts map[string]int, undecided int) {
	t.Helper()
	counts, objects := map[string]int{}, newTally(Game{Rule: rule}, 1)
	for inner := range uint64(CensusRows(width)) {
		e, err := rule.ExplainBriefly(t.Context(), Row{[]uint64{1 | inner<<1 | 1<<(width-1)}, width})
		if err != nil {
			t.Fatal(err)
		}
		undecided += int(bit(e.Undecided()))
		var found []*counter
		for _, part := range e.Parts {
			found = union(found, objects.countersIn(part.Shape))
		}
		for _, object := range found {
			counts[object.Shape.String()]++
		}
	}
	return counts, undecided
}

func TestCensusCountsWhatExplainFinds(t *testing.T) {
	for _, c := range []struct {
		rule         string
		width, lines int
	}{
		{"millen", 16, 100}, {"millen", 13, 20}, {"millen", 12, 3000},
		{"C20K2R2", 13, 100}, {"W30", 8, 100}, {"W90", 8, 100}, {"W184", 9, 5},
	} {
		rule := mustParseRule(t, c.rule)
		census, got := takeCensus(t, Game{rule, c.lines}, c.width), map[string]int{}
		for _, object := range census.Objects {
			got[object.Shape.String()] = object.Count
		}
		if want, undecided := explainedCensus(t, rule, c.width); !maps.Equal(got, want) || census.Undecided != undecided {
			t.Errorf("%v: got %v and %d undecided, want %v and %d", c, got, census.Undecided, want, undecided)
		}
	}
}

func TestCensusCountsGlidersThatLeaveOthersBehind(t *testing.T) {
	census := takeCensus(t, Game{}, 20)
	i := slices.IndexFunc(census.Objects, func(o Object) bool { return o.Period == 1 && o.Shift == 1 })
	if got := census.Objects[i]; got.Count != 1054+4288 || census.Undecided != 0 {
		t.Errorf("got %v, and %d rows undecided", got, census.Undecided)
	}
}

func TestRecognisedLinesNeverMeetAgain(t *testing.T) {
	random, recognised := rand.New(rand.NewPCG(5, 5)), 0
	objects := []string{"##", "##.##", "#.###", "###.#", "#.#.#.##", "##.#.#.#", "############", "##......#####.###"}
	counts := newTally(Game{}, 1)
	for range 2000 {
		var text strings.Builder
		for range 2 + random.IntN(2) {
			line := MustParseRow(objects[random.IntN(len(objects))]).Line()
			for range random.IntN(22) {
				line = Rule{}.Next(line)
			}
			text.WriteString(line.Shape.String() + strings.Repeat(".", 7+random.IntN(6)))
		}
		if row := MustParseRow(text.String()); counts.recognise(row.Line().Shape) {
			recognised++
			if e, err := (Rule{}).Explain(t.Context(), row); err != nil || e.Apart != 1 {
				t.Fatalf("%s comes apart on line %d: %v", row, e.Apart, err)
			}
		}
	}
	if recognised < 200 {
		t.Errorf("only %d lines were recognised", recognised)
	}
}
