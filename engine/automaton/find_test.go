package automaton

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/testenv"
)

func ExampleSearch() {
	search := Search{Memory: 64 << 20}
	fmt.Println(search.Find(context.Background(), 5, 1))
	fmt.Println(search.Find(context.Background(), 7, 0))
	// Output:
	// {5 1 found #.#.#.##.##.##.##} <nil>
	// {7 0 none } <nil>
}

// findTable also checks each row found with the plain classifier.
func findTable(t *testing.T, search Search, upTo int) []Finding {
	t.Helper()
	table, err := search.Table(t.Context(), upTo)
	if want := upTo * (search.Rule.Radius()*(upTo+1) + 1); err != nil || len(table) != want {
		t.Fatalf("%v: got %d cases and %v, want %d", search.Rule, len(table), err, want)
	}
	fills := plainRule(search.Rule)
	for _, f := range table {
		if (f.Result == Found) != (f.Row.Width() > 0) {
			t.Errorf("%v: %v", search.Rule, f)
		}
		if f.Result != Found {
			continue
		}
		got := classifyPlainly(f.Row.String(), fills, search.Rule.Radius(), 100)
		if _, _, splits := search.Rule.split(f.Row); splits || got != (Result{repeating(f.Shift), f.Period + 1, f.Period, f.Shift}) {
			t.Errorf("%v: %v is %v, and splits: %t", search.Rule, f, got, splits)
		}
	}
	return table
}

func TestKnownTables(t *testing.T) {
	for _, test := range []struct {
		rule string
		upTo int
		want string
	}{
		{"millen", 13, "1/1 2/0 3/1 4/0 5/1 6/0 12/0 13/0"},
		{"C20K2R2", 10, "1/0 1/1 2/0 2/1 3/0 4/0 5/0 6/0 8/0 9/1 10/0"},
	} {
		var got []string
		for _, f := range findTable(t, Search{Rule: mustParseRule(t, test.rule), Memory: 16 << 20}, test.upTo) {
			if f.Result == Undecided || f.Result == Found && f.Shift >= 0 {
				got = append(got, fmt.Sprintf("%d/%d%s", f.Period, f.Shift, strings.TrimPrefix(string(f.Result), "found")))
			}
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s has %v, want %s", test.rule, got, test.want)
		}
	}
}

// quietRule is a random rule that fills few squares, as such rules have the most objects.
func quietRule(t *testing.T, random *rand.Rand, radius int) Rule {
	number := new(big.Int)
	for squares := 1; squares < 2<<(2*radius); squares++ {
		if random.IntN(3) == 0 {
			number.SetBit(number, squares, 1)
		}
	}
	return mustParseRule(t, fmt.Sprintf("W%dR%d", number, radius))
}

// existsPlainly reports whether any pattern, be it one object or several, has exactly
// that period and shift. It tries every column after every state, square by square.
func existsPlainly(fills func(string) bool, radius, period, shift int) bool {
	type state struct {
		columns  [2*maxRadius + 1]int
		ruledOut int // the shorter periods that some column does not have
	}
	shorter := 0
	for p := 1; p < period; p++ {
		if period%p == 0 && shift*p%period == 0 {
			shorter |= 1 << p
		}
	}
	fits := func(columns []int) bool {
		for t := range period {
			var squares [2*maxRadius + 1]byte
			for i, column := range columns {
				squares[i] = ".#"[column>>t&1]
			}
			below := columns[radius-((t+1)*shift/period-t*shift/period)] >> ((t + 1) % period) & 1
			if fills(string(squares[:len(columns)])) != (below == 1) {
				return false
			}
		}
		return true
	}
	seen := map[state]bool{{}: true}
	for queue := []state{{}}; len(queue) > 0; queue = queue[1:] {
		for column := range 1 << period {
			next := queue[0]
			if next.columns[2*radius] = column; !fits(next.columns[:2*radius+1]) {
				continue
			}
			copy(next.columns[:], next.columns[1:])
			next.columns[2*radius] = 0
			for p := 1; p < period; p++ {
				if (column|column<<period)>>p%(1<<period) != column {
					next.ruledOut |= 1 << p & shorter
				}
			}
			switch ended := next.columns == (state{}).columns; {
			case ended && queue[0].columns != next.columns && next.ruledOut == shorter:
				return true
			case !ended && !seen[next]:
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return false
}

// Below period 6, several objects have a period only if one of them has it.
func TestFindMatchesThePlainSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	results := map[Answer]int{}
	for round := range testenv.Rounds(30, 600) {
		radius := 1 + round%3
		rule := quietRule(t, random, radius)
		fills := plainRule(rule)
		for _, f := range findTable(t, Search{Rule: rule, Memory: 4 << 20}, []int{5, 3, 2}[radius-1]) {
			results[f.Result]++
			if want := existsPlainly(fills, radius, f.Period, f.Shift); f.Result == Undecided || want != (f.Result == Found) {
				t.Errorf("%v: got %v, but the plain search says %t", rule, f, want)
			}
		}
	}
	if results[Found] < 20 || results[None] < 20 {
		t.Errorf("too few cases of a kind: %v", results)
	}
}

func TestFindNeverDeniesAnObjectOfTheCensus(t *testing.T) {
	random := rand.New(rand.NewPCG(10, 10))
	rules := []Rule{{}, mustParseRule(t, "C20K2R2"), mustParseRule(t, "C88K2R3")}
	for round := range testenv.Rounds(12, 300) {
		rules = append(rules, quietRule(t, random, 1+round%3))
	}
	checked := 0
	for _, rule := range rules {
		seen := map[[2]int]bool{}
		for _, object := range takeCensus(t, Game{Rule: rule}, 10).Objects {
			if key := [2]int{object.Period, object.Shift}; object.Period <= 12 && !seen[key] {
				seen[key] = true
				checked++
				f, err := Search{Rule: rule, Memory: MinMemory}.Find(t.Context(), object.Period, object.Shift)
				if err != nil || f.Result == None {
					t.Errorf("%v: got %v and %v, but the census has %v", rule, f, err, object)
				}
			}
		}
	}
	if checked < 20 {
		t.Errorf("only %d objects were checked", checked)
	}
}

func TestFindGivesUpWithinItsMemory(t *testing.T) {
	var before, after runtime.MemStats
	search := Search{Rule: mustParseRule(t, "C20K2R2"), Memory: MinMemory}
	runtime.ReadMemStats(&before)
	f, err := search.Find(t.Context(), 14, 1)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; err != nil || f.Result != Undecided || used > MinMemory*5/4 {
		t.Errorf("got %v and %v in %d bytes, want it undecided", f, err, used)
	}
}

func TestAStoppedTableKeepsWhatItSettled(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	search := Search{Memory: MinMemory, Cores: 1, Progress: func(settled, _ int, _ int64) {
		if settled == 2 {
			stop()
		}
	}}
	table, err := search.Table(ctx, 2)
	var got []Answer
	for _, f := range table[:6] {
		got = append(got, f.Result)
	}
	if want := []Answer{Undecided, Found, None, Found, Undecided, Undecided}; !errors.Is(err, context.Canceled) || !slices.Equal(got, want) {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
}

func TestFindLimits(t *testing.T) {
	wide := Search{Rule: mustParseRule(t, "C88K2R3"), Memory: MinMemory}
	for _, period := range []int{-1, 0, 22} {
		if f, err := wide.Find(t.Context(), period, 0); err == nil {
			t.Errorf("period %d gives %v", period, f)
		}
	}
	if f, err := wide.Find(t.Context(), 21, 64); err != nil || f.Result != None {
		t.Errorf("faster than the rule can see: got %v and %v", f, err)
	}
	ring, _ := ParseRingRule("W1")
	if f, err := (Search{Rule: ring, Memory: MinMemory}).Find(t.Context(), 1, 0); !errors.Is(err, errRing) {
		t.Errorf("a ring gives %v and %v", f, err)
	}
	if f, err := (Search{Memory: 1}).Find(t.Context(), 1, 0); err == nil {
		t.Errorf("one byte gives %v", f)
	}
}

// That the search also goes on past such a pair is shown by Millen's period 12, which is wider than a p4 beside a p6.
func TestTwoObjectsAreNotOne(t *testing.T) {
	rule := mustParseRule(t, "W827851952R2")
	if got := classifyPlainly("#.#..#......#.#...#", plainRule(rule), 2, 100); got != (Result{Blinking, 7, 6, 0}) {
		t.Fatalf("a p2 beside a p3 is %v", got)
	}
	if f, err := (Search{Rule: rule, Memory: MinMemory}).Find(t.Context(), 6, 0); err != nil || f.Result != None {
		t.Errorf("got %v and %v, want none", f, err)
	}
}
