package automaton

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// workload returns random rows, 10 to 60 squares wide and half filled.
func workload(n int) []Row {
	random := rand.New(rand.NewPCG(3, 3))
	rows := make([]Row, n)
	for i := range rows {
		rows[i] = randomRow(random, 10, 60)
	}
	return rows
}

// awkwardRows puts rows that settle at the limit, or have long periods, at
// every distance from one another and from the ends of a lane.
func awkwardRows() (rows []Row) {
	shapes := []string{"############", "###......####......###", "##......#####.###", "#.#.#.##.##.##.##", "#####"}
	for shape := range knownRows() {
		shapes = append(shapes, shape)
	}
	slices.Sort(shapes)
	for gap := range 64*maxWords + 2 {
		blanks := strings.Repeat(".", gap)
		for i, shape := range shapes {
			rows = append(rows, MustParseRow(blanks+shape), MustParseRow("#"+blanks+shape),
				MustParseRow(shape+blanks+shape), MustParseRow(shape+blanks+shapes[(i+gap)%len(shapes)]))
		}
	}
	return rows
}

func TestVerdictsMatchThePlainVersion(t *testing.T) {
	rows := workload(2000)
	for text := range knownRows() {
		rows = append(rows, MustParseRow(text))
	}
	for _, lines := range []int{99, 100, 101} {
		verdicts, err := Game{Lines: lines}.Verdicts(t.Context(), rows)
		if err != nil {
			t.Fatal(err)
		}
		for i, row := range rows {
			if want := classifyPlainly(row.String(), millen, 2, lines).Verdict; verdicts[i] != want {
				t.Fatalf("%v to line %d: got %v, want %v", row, lines, verdicts[i], want)
			}
		}
	}
}

// The follower is held to the plain version, and is quick enough to check many more rows.
func TestVerdictsMatchTheFollower(t *testing.T) {
	rows := append(workload(100_000), awkwardRows()...)
	random := rand.New(rand.NewPCG(4, 4))
	for range 5000 {
		rows = append(rows, randomRow(random, 0, 300))
	}
	verdicts, err := Game{}.Verdicts(t.Context(), rows)
	if err != nil {
		t.Fatal(err)
	}
	results, _ := Game{}.Results(t.Context(), rows)
	for i, row := range rows {
		if verdicts[i] != results[i].Verdict {
			t.Fatalf("%v: got %v, want %v", row, verdicts[i], results[i])
		}
	}
}

func TestQuickPassMatchesThePortableVersion(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for words := 1; words <= maxWords; words++ {
		var everRepeated, everOverflowed laneSet
		for range 100 {
			var before, got, want quickLines
			for lane := range quickLanes {
				row := randomRow(random, 0, 64*words>>random.IntN(4))
				for w := range words {
					before.words[w][lane] = row.word(w)
				}
				before.tops[lane] = random.Uint64() >> random.IntN(256)
			}
			repeated, stayed, overflowed := before.round(words, &got)
			if r, s, o := before.roundGo(words, &want); got != want || r != repeated || s != stayed || o != overflowed {
				t.Fatalf("%d words: got %x, %x, %x, %x, want %x, %x, %x, %x",
					words, got, repeated, stayed, overflowed, want, r, s, o)
			}
			everRepeated, everOverflowed = everRepeated|repeated, everOverflowed|overflowed
		}
		if everRepeated == 0 || everOverflowed == 0 {
			t.Errorf("%d words: no lane repeated, or none overflowed", words)
		}
	}
}

func TestTrialMatchesThePortableVersion(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	awkward := awkwardRows()
	for words := 1; words <= maxWords; words++ {
		var ever [3]laneSet
		for range 200 {
			var got trial
			for lane := 0; lane < trialLanes; lane += 2 {
				row := randomRow(random, 0, 64*words)
				got.enter(lane, words, &row)
				got.enter(lane+1, words, &awkward[random.IntN(len(awkward))])
			}
			want := got
			var gotSets, wantSets [3]laneSet
			gotSets[0], gotSets[1], gotSets[2] = got.run(words)
			wantSets[0], wantSets[1], wantSets[2] = want.runGo(words)
			gotSets[1], wantSets[1] = gotSets[1]&^gotSets[2], wantSets[1]&^wantSets[2] // An unfit lane has no place.
			if got != want || gotSets != wantSets {
				t.Fatalf("%d words: got %x, %x, want %x, %x", words, got, gotSets, want, wantSets)
			}
			for i := range ever {
				ever[i] |= gotSets[i]
			}
		}
		if slices.Contains(ever[:], 0) {
			t.Errorf("%d words: an outcome never came up: %x", words, ever)
		}
	}
}
