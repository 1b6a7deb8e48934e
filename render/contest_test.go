package render

import (
	"bytes"
	"strings"
	"testing"
	"time"
)

func TestLeadersDrawsEveryLineAtAnyScale(t *testing.T) {
	for _, length := range []time.Duration{time.Second, time.Hour, 366 * 24 * time.Hour} {
		race := Race{Title: "Test", Detail: "Best scores", Length: length, Known: length, LowerWins: length == time.Hour}
		for i := range MaxLeaders + 1 {
			race.Leaders = append(race.Leaders, Leader{i + 1, strings.Repeat("W", 32), []Step{{length / 10, 0}, {length / 2, 40_000 * i}}})
		}
		picture, plot := Leaders(race), newRacePlot(race)
		seen := map[[4]uint8]bool{}
		for y := plot.area.Min.Y; y < plot.area.Max.Y; y++ {
			p := picture.Image.RGBAAt(int(plot.x(length/4*3)), y)
			seen[[4]uint8{p.R, p.G, p.B, p.A}] = true
		}
		for i := range MaxLeaders + 1 {
			if p := accent(i).pixel(); seen[[4]uint8{p.R, p.G, p.B, p.A}] != (i < MaxLeaders) {
				t.Errorf("over %v, line %d is drawn: %v", length, i+1, i >= MaxLeaders)
			}
		}
	}
}

func TestANameThatTheFontLacksIsNotDrawnAsBoxes(t *testing.T) {
	chart := func(name string) Picture {
		return Leaders(Race{Length: time.Hour, Leaders: []Leader{{1, "会長", []Step{{0, 1}}}, {1, name, []Step{{0, 1}}}}})
	}
	for name, drawn := range map[string]string{"会員": "Row 2 of the table", "会員_1": "Row 2 of the table", "🎲": "Row 2 of the table", "🎲 Jäsen 1": "Jäsen 1"} {
		if picture := chart(name); !bytes.Equal(picture.Image.Pix, chart(drawn).Image.Pix) || !strings.Contains(picture.Alt, name) {
			t.Errorf("%q is not drawn as %q, or is missing from %q", name, drawn, picture.Alt)
		}
	}
}

func TestGalleryHangsThreeEntries(t *testing.T) {
	var exhibits []Exhibit
	for i, height := range []int{2000, 100, 720, 720} {
		c := newCanvas(pageWidth, height)
		c.fill(c.pixels.Rect, accent(i+3))
		exhibits = append(exhibits, Exhibit{i + 1, "Member", "7 cells", c.picture("")})
	}
	gallery := Gallery("Task 1", exhibits)
	for i := range exhibits {
		p := accent(i + 3).pixel()
		if hung := bytes.Contains(gallery.Image.Pix, bytes.Repeat([]byte{p.R, p.G, p.B, p.A}, 100)); hung != (i < MaxExhibits) {
			t.Errorf("entry %d is hung: %v", i+1, hung)
		}
	}
}
