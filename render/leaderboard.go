package render

import (
	"fmt"
	"image"
	"strconv"
	"strings"
)

// A Ranking is some rows of a leaderboard.
type Ranking struct {
	Title, Detail string
	Bars          []Bar
	// Best is the score that fills the width, so that every page has the same scale.
	Best int
}

// A Bar is one row of a [Ranking].
type Bar struct {
	Rank  int // 0 for none
	Name  string
	Score int
	// Own marks the row of whoever is looking.
	Own bool
}

// Leaderboard draws each row as a bar under its name, with medals for the first three ranks.
func Leaderboard(ranking Ranking) Picture {
	const rowHeight, left, right = 52, margin + 84, pageWidth - margin
	c := newCanvas(pageWidth, headingHeight+len(ranking.Bars)*rowHeight+margin)
	c.heading(c.drawable(ranking.Title, "Leaderboard"), ranking.Detail)
	alt := []string{ranking.Title + "."}
	for i, bar := range ranking.Bars {
		top := headingHeight + 8 + i*rowHeight
		name, colour, lettering := c.drawable(bar.Name, fmt.Sprintf("Row %d of the table", i+1)), skyBlue, style{}
		if bar.Own {
			colour, lettering.face = blue, bold
			c.fill(image.Rect(margin/2, top-4, pageWidth-margin/2, top+rowHeight-4), paper.towards(skyBlue, 0.2))
		}
		c.place(bar.Rank, margin+36, float64(top+22))
		name = c.shorten(name, right-left-180, lettering)
		if bar.Own {
			name += " (you)"
		}
		c.text(name, left, float64(top+14), lettering)
		c.text(strconv.Itoa(bar.Score), right, float64(top+14), style{face: bold, align: alignRight})
		length := (right - left) * min(max(0, bar.Score), ranking.Best) / max(1, ranking.Best)
		c.fill(image.Rect(left, top+32, right, top+42), paper.towards(ruling, 0.6))
		c.fill(image.Rect(left, top+32, left+length, top+42), colour)
		if i < 3 || bar.Own {
			alt = append(alt, fmt.Sprintf("%s has %d.", bar.Name, bar.Score))
		}
	}
	return c.picture(strings.Join(alt, " "))
}

// place writes a rank, on a medal if it earns one.
func (c *canvas) place(rank int, x, y float64) {
	medals := [...]rgb{yellow, ruling, orange}
	label := "–"
	if rank > 0 {
		label = strconv.Itoa(rank)
	}
	if rank > 0 && rank <= len(medals) {
		c.disc(x, y, 20, medals[rank-1])
	}
	c.text(label, x, y, style{face: bold, align: alignCentre})
}
