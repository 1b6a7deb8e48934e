package automaton

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestRowsBehaveAsTheirText(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	for range 2000 {
		row := randomRow(random, 0, 200)
		text := row.String()
		to := random.IntN(len(text) + 1)
		from := random.IntN(to + 1)
		if got := row.Slice(from, to); !got.equal(MustParseRow(text[from:to])) {
			t.Fatalf("%s[%d:%d] = %v", text, from, to, got)
		}
		line := row.Line()
		if line.Shape.String() != strings.Trim(text, ".") || line.Left != max(strings.Index(text, "#"), 0) {
			t.Fatalf("%s gives the line %v", text, line)
		}
		if row.Count() != total(text) || line.Filled(to-1) != strings.HasSuffix(text[:to], "#") {
			t.Fatalf("%s is miscounted, or wrong at %d", text, to-1)
		}
	}
}

func TestMarksMatchThePortableVersion(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	text := make([]byte, 64*200)
	for i := range text {
		text[i] = []byte{'#', '.', byte(random.Uint32())}[random.IntN(3)]
	}
	for _, markBlocks := range []func(filled, stops []uint64, text []byte){markBlocks, markBlocksGo} {
		var filled, stops [200]uint64
		markBlocks(filled[:], stops[:], text)
		for i, c := range text {
			if filled[i/64]>>(i%64)&1 == 1 != (c == '#') || stops[i/64]>>(i%64)&1 == 0 != (c == '#' || c == '.') {
				t.Fatalf("byte %d, %q, is marked wrongly", i, c)
			}
		}
	}
}

func checkParser(t *testing.T, parser *Parser, text string) {
	var want []Row
	wantUnread := 0
	for line := range strings.Lines(text) {
		if line, whole := strings.CutSuffix(line, "\n"); whole {
			row, _ := ParseRow(line)
			if want = append(want, row); row.Width() == 0 {
				wantUnread++
			}
		}
	}
	if got, unread := parser.Parse([]byte(text)); unread != wantUnread || !slices.EqualFunc(got, want, Row.equal) {
		t.Fatalf("%.200q: got %d rows with %d unread, want %d with %d", text, len(got), unread, len(want), wantUnread)
	}
}

func TestParserMatchesParseRow(t *testing.T) {
	var parser Parser
	random := rand.New(rand.NewPCG(8, 8))
	for range 20 {
		var text strings.Builder
		for range random.IntN(3000) {
			text.WriteString(randomRow(random, 0, 1<<random.IntN(9)).String())
			text.WriteByte("\n\n\n\n\n\n\n\n x"[random.IntN(10)])
		}
		checkParser(t, &parser, text.String())
	}
	widest := randomRow(random, MaxWidth, MaxWidth).String()
	checkParser(t, &parser, "#\n"+widest+"\n"+widest+"#\n#\n"+widest[1:]+"x\n##\n")
}

func FuzzParser(f *testing.F) {
	f.Add("#.#\n\n#x\n" + strings.Repeat("#.", 40) + "\n#")
	f.Fuzz(func(t *testing.T, text string) { checkParser(t, new(Parser), text) })
}
