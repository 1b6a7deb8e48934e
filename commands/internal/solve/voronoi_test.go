package solve_test

import (
	"bytes"
	"regexp"
	"slices"
	"testing"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

func sameVoronoi(a, b standin.Answer) bool {
	first, _ := a.File("voronoi.png")
	second, _ := b.File("voronoi.png")
	return len(first.Data) > 0 && bytes.Equal(first.Data, second.Data)
}

func TestVoronoiButtonsRedrawTheSamePoints(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	coloured := r.Wait(r.Member.Run("voronoi"))
	if !slices.Equal(coloured.Buttons(), []string{"With colors", "Polygons", "Quit"}) {
		t.Fatalf("the buttons are %q", coloured.Buttons())
	}
	seed := regexp.MustCompile(`Seed (\d+)`).FindStringSubmatch(coloured.Text())[1]
	if !sameVoronoi(coloured, r.Wait(r.Moderator.Run("voronoi", standin.Opt("seed", seed)))) {
		t.Errorf("seed %s gave another picture", seed)
	}
	for _, label := range coloured.Buttons() {
		r.Refuses(r.Moderator.Press(coloured.Message, label))
	}

	r.Restart()
	net := r.Wait(r.Member.Press(coloured.Message, "Polygons"))
	if !net.Updated || net.Text() != coloured.Text() || sameVoronoi(net, coloured) {
		t.Errorf("Polygons gave %q", net.Text())
	}
	again := r.Wait(r.Member.Press(net.Message, "With colors"))
	quit := r.Wait(r.Member.Press(again.Message, "Quit"))
	if !sameVoronoi(quit, coloured) || quit.Text() != coloured.Text() || len(quit.Components) > 0 {
		t.Errorf("Quit left %q, with the buttons %q", quit.Text(), quit.Buttons())
	}
}

func TestVoronoiFile(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	file := standin.Attach("file", "sites.csv", []byte("x,y\r\n2,5\r\n6,5\r\n"))
	drawn := r.Wait(r.Member.Run("voronoi", file, standin.Opt("seed", int64(1<<53-1))))
	r.Says(drawn, "2 points in a 10×10 square", "from 40 to 60", "fitted")
	net := r.Wait(r.Member.Press(drawn.Message, "Polygons"))
	r.Says(net, "from 40 to 60")

	r.Refuses(r.Member.Run("voronoi", file, standin.Opt("points", 5)), "not both")
	outside := standin.Attach("file", "sites.txt", []byte("2 5\n11 5"))
	r.Refuses(r.Member.Run("voronoi", outside, standin.Opt("size", 10)), "line 2", "(11, 5) is outside")

	r.Restart()
	r.Refuses(r.Member.Press(net.Message, "With colors"), "expired")
}
