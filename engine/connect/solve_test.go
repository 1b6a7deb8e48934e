package connect_test

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/testenv"
)

type knownBoard struct {
	Name      string
	Optimum   int
	BestKnown int `json:"best_known"`
	Rows      []string
}

func knownBoards(t testing.TB, file string) (boards []knownBoard) {
	t.Helper()
	if err := json.Unmarshal(testenv.ReadShared(t, "data/connect/"+file), &boards); err != nil {
		t.Fatal(err)
	}
	return boards
}

func solveOnOneCore(t testing.TB, rows []string) connect.Solution {
	t.Helper()
	s := connect.Solve(t.Context(), mustBoard(t, rows), connect.Options{Cores: 1})
	check(t, rows, s)
	return s
}

func TestKnownOptima(t *testing.T) {
	for _, known := range knownBoards(t, "boards.json") {
		t.Run(known.Name, func(t *testing.T) {
			if s := solveOnOneCore(t, known.Rows); len(s.Lines) != known.Optimum || !s.Proven {
				t.Errorf("joined %d (proven: %v), want %d", len(s.Lines), s.Proven, known.Optimum)
			}
		})
	}
}

// smallRows gives boards of every shape and crowding that everyRouting can afford.
func smallRows(seed uint64) []string {
	width, height := 1+int(seed%6), 2+int(seed/6%5)
	fewest := max(1, width*height/8)
	return randomRows(seed, width, height, min(width*height/2, fewest+int(seed/30%4)))
}

func TestAgainstExhaustiveSearch(t *testing.T) {
	for seed := range uint64(testenv.Rounds(1000, 3000)) {
		rows := smallRows(seed)
		want, _ := everyRouting(rows)
		s := connect.Solve(t.Context(), mustBoard(t, rows), connect.Options{Cores: int(seed % 3)})
		check(t, rows, s)
		// The router alone finds most optima, and would hide a prover that refutes too much.
		alone := connect.ProveAlone(t.Context(), s.Board)
		check(t, rows, alone)
		if len(s.Lines) != want || len(alone.Lines) != want || !s.Proven || !alone.Proven {
			t.Fatalf("%q: joined %d, and %d with no router; want %d", rows, len(s.Lines), len(alone.Lines), want)
		}
	}
}

func TestCancellingKeepsTheBestSoFar(t *testing.T) {
	rows := randomRows(1, connect.MaxSide, connect.MaxSide, connect.MaxPairs)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var counts []int
	s := connect.Solve(ctx, mustBoard(t, rows), connect.Options{Progress: func(s connect.Solution) {
		if counts = append(counts, len(s.Lines)); len(counts) == 2 {
			cancel()
		}
	}})
	check(t, rows, s)
	if s.Proven || len(s.Lines) != counts[len(counts)-1] || counts[0] >= counts[1] {
		t.Errorf("joined %d (proven: %v) after reports of %v", len(s.Lines), s.Proven, counts)
	}
}

func TestOneCoreRepeatsItself(t *testing.T) {
	rows := randomRows(3, 11, 11, 10)
	if a, b := solveOnOneCore(t, rows), solveOnOneCore(t, rows); !reflect.DeepEqual(a, b) {
		t.Errorf("got %q, then %q", a.Rows(), b.Rows())
	}
}

func TestLinesAreStraight(t *testing.T) {
	s := solveOnOneCore(t, []string{"A    ", "     ", "     ", "    A"})
	if got := strings.Join(s.Rows(), "/"); got != "Aaaaa/    a/    a/    A" && got != "A    /a    /a    /aaaaA" {
		t.Errorf("got %q, want one bend", got)
	}
}

func TestZeroBoard(t *testing.T) {
	if s := connect.Solve(t.Context(), connect.Board{}, connect.Options{}); !s.Proven || len(s.Rows()) != 0 {
		t.Errorf("got %+v", s)
	}
}

func TestNewBoardRefuses(t *testing.T) {
	for _, rows := range [][]string{
		nil, {""}, {"AA", "."}, {"aa"}, {"A\tA"}, {"ÄÄ"}, {"ABC", "BAB"}, {"A."},
		{strings.Repeat(".", connect.MaxSide+1)}, slices.Repeat([]string{"."}, connect.MaxSide+1),
	} {
		if _, err := connect.NewBoard(rows...); err == nil {
			t.Errorf("%q was accepted", rows)
		}
	}
}

func turned(rows []string) []string {
	columns := make([]string, len(rows[0]))
	for _, row := range slices.Backward(rows) {
		for c := range columns {
			columns[c] += row[c : c+1]
		}
	}
	return columns
}

// Past the reach of exhaustive search, a faulty proof shows as an optimum that
// the router beats, or that changes when the board is turned.
func TestProofsAgreeOnLargerBoards(t *testing.T) {
	for seed := range uint64(testenv.Rounds(42, 120)) {
		rows := randomRows(seed, 7+int(seed%6), 7+int(seed/6%5), 6+int(seed%7))
		want := len(solveOnOneCore(t, rows).Lines)
		for range 2 {
			rows = turned(rows)
			s := connect.ProveAlone(t.Context(), mustBoard(t, rows))
			if check(t, rows, s); len(s.Lines) != want {
				t.Fatalf("%q: joined %d, but %d before turning", rows, len(s.Lines), want)
			}
		}
	}
}

// On a full board every gap is filled to the brim, so a bound that is one too
// tight refutes it.
func TestProverJoinsPlantedBoards(t *testing.T) {
	for seed := range uint64(150) {
		width, height := 7+int(seed%5), 7+int(seed/5%5)
		planted, err := connect.Plant(seed, width, height, min(width, height)+int(seed%3))
		if err != nil {
			t.Fatal(err)
		}
		if s := connect.ProveAlone(t.Context(), planted.Board); len(s.Unjoined()) > 0 {
			t.Fatalf("%q was refuted", planted.Rows())
		}
	}
}

func TestTwinsAgreeWithOneProver(t *testing.T) {
	for seed := range uint64(4) {
		rows := randomRows(seed, 14, 14, 20)
		twins := connect.Solve(t.Context(), mustBoard(t, rows), connect.Options{})
		check(t, rows, twins)
		if alone := solveOnOneCore(t, rows); len(twins.Lines) != len(alone.Lines) {
			t.Errorf("%q: twins joined %d, and one prover %d", rows, len(twins.Lines), len(alone.Lines))
		}
	}
}

// An unsound lesson seldom changes a count, since most boards have many best routings. It does rule some of them out.
func TestTwinsTeachOnlyWhatIsTrue(t *testing.T) {
	taught := 0
	for seed := range uint64(12) {
		rows := randomRows(seed, 12, 12, 16)
		admit, lessons := connect.TwinsAdmitTheBest(t.Context(), mustBoard(t, rows))
		if !admit {
			t.Fatalf("%q: the twins have ruled out a best routing", rows)
		}
		taught += lessons
	}
	if taught < 100 {
		t.Errorf("only %d lessons were seen to pass", taught)
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("the panic was lost")
		}
	}()
	reports := 0
	connect.Solve(t.Context(), mustBoard(t, randomRows(1, 40, 40, 26)), connect.Options{Progress: func(connect.Solution) {
		if reports++; reports == 2 {
			panic("from a worker")
		}
	}})
}
