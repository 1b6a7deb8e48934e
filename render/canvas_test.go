package render

import (
	"math/rand/v2"
	"testing"
)

func TestALineLooksLikeAStrokedPath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	place := func() float64 { return float64(random.IntN(48))*1.25 - 10 } // also level, upright and off the canvas
	for range 500 {
		x, y, toX, toY, width := place(), place(), place(), place(), 0.5+4*random.Float64()
		if x == toX && y == toY {
			continue // A path of no length draws nothing.
		}
		quick, plain := newCanvas(40, 40), newCanvas(80, 80)
		quick.line(x, y, toX, toY, width, ink)
		plain.SetColor(ink)
		plain.SetLineWidth(width)
		plain.DrawLine(x+20, y+20, toX+20, toY+20)
		plain.Stroke()
		for i := range 40 * 40 {
			got, want := quick.pixels.RGBAAt(i%40, i/40).G, plain.pixels.RGBAAt(i%40+20, i/40+20).G
			if max(got, want)-min(got, want) > 80 {
				t.Fatalf("from %v,%v to %v,%v at width %v: pixel %d is %d, want %d", x, y, toX, toY, width, i, got, want)
			}
		}
	}
}
