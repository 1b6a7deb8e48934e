//go:build unix

package render

import (
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/engine/voronoi"
)

// BenchmarkPicture draws and encodes a picture of each kind.
func BenchmarkPicture(b *testing.B) {
	for _, kind := range pictureKinds() {
		b.Run(kind.name, func(b *testing.B) {
			b.ReportAllocs()
			file, start := attach(kind.draw()), cpuTime()
			for b.Loop() {
				attach(kind.draw())
			}
			b.ReportMetric((cpuTime()-start).Seconds()*1000/float64(b.N), "CPU-ms/op")
			b.ReportMetric(float64(len(file))/1024, "KiB/picture")
		})
	}
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

type pictureKind struct {
	name string
	draw func() Picture
}

func pictureKinds() []pictureKind {
	const title, detail = "A title of some length", "And a line of detail, which says a little more"
	row := automaton.MustParseRow("###.#....#.###")
	runs := []AutomatonRun{{Number: 1, Row: row, Result: automaton.Classify(row)}}
	strips := []AutomatonStrip{{Label: "1", Cells: "..#.??#.##..#?.."}, {Label: "2", Cells: ".##.#..###.#..#."}}
	board, _ := rotate.NewBoard(".......", ".......", "...R...", "...BB..", "..BRB..", ".RRBRB.", "RBBRRBR")
	sketch := ConnectSketch{Title: title, Detail: detail, Rows: strings.Fields(
		"AaaaBbbb CccaaaAb DdcccC.b .ddddD.B EeeeFfff GgGeeeEf HhhhhH.f IiiiiI.F")}
	turns := mastermind.Try("FCEB", "AABB", "ABCD", "CEAF", "FBEC", "FCEB")
	rows := MastermindRows(mastermind.Classic(), turns)
	game, _ := solitaire.Play(9, 4, 2)
	diagram := func(points int) Voronoi {
		sites, _ := voronoi.Scatter(20, points, 1)
		cells, _ := voronoi.New(20, sites)
		return Voronoi{Diagram: cells, Squared: points < 20}
	}
	few, many := diagram(12), diagram(150)
	race := Race{Title: title, Detail: detail, Length: time.Hour, Known: time.Hour}
	for i, name := range []string{"Ada", "Brian", "Carol", "Dennis", "Edsger"} {
		steps := []Step{{time.Duration(i+1) * time.Minute, 100}, {time.Duration(20+5*i) * time.Minute, 900 - 150*i}}
		race.Leaders = append(race.Leaders, Leader{Rank: i + 1, Name: name, Steps: steps})
	}
	return []pictureKind{
		{"automaton", func() Picture { return Automaton(automaton.Rule{}, runs, 1) }},
		{"strips", func() Picture { return AutomatonStrips(title, detail, strips) }},
		{"rotate", func() Picture { return RotateTurn(board, 3) }},
		{"connect", sketch.Draw},
		{"mastermind", func() Picture { return Mastermind(MastermindBoard{Title: title, Length: 4, Rows: rows}) }},
		{"heaps", func() Picture { return SolitaireSteps(title, detail, game.Start, 0) }},
		{"solitaire", func() Picture { return Solitaire(game) }},
		{"voronoi12", few.Picture},
		{"voronoi150", many.Picture},
		{"leaders", func() Picture { return Leaders(race) }},
	}
}
