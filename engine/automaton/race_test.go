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

func TestRoundMatchesThePortableVersion(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for words := 1; words <= maxWords; words++ {
		var everRepeated, everOverflowed laneSet
		for range 100 {
			now := make([]stripe, words)
			for lane := range lanes {
				for w, word := range randomRow(random, 0, 64*words>>random.IntN(4)).words {
					now[w][lane] = word
				}
			}
			type outcome struct {
				trail                [roundLines * maxWords]stripe
				tops, shifts         stripe
				repeated, overflowed laneSet
			}
			var got, want outcome
			portable := slices.Clone(now)
			got.repeated, got.overflowed = runRound(now, got.trail[:], &got.tops, &got.shifts)
			want.repeated, want.overflowed = runRoundGo(portable, want.trail[:], &want.tops, &want.shifts)
			if got != want || !slices.Equal(now, portable) {
				t.Fatalf("lanes of %d words differ after starting from %x", words, want.trail[:words])
			}
			everRepeated |= got.repeated
			everOverflowed |= got.overflowed
		}
		if everRepeated == 0 || everOverflowed == 0 {
			t.Errorf("lanes of %d words never repeated, or never overflowed", words)
		}
	}
}

func BenchmarkVerdicts(b *testing.B) {
	rows := workload(1 << 17)
	for b.Loop() {
		for chunk := range slices.Chunk(rows, 1<<13) {
			if _, err := (Game{}).Verdicts(b.Context(), chunk); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(rows)), "ns/row")
}
