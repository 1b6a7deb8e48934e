package render

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/internal/english"
)

// SolitaireTable draws the sizes of the heaps, a step to a line. A heap is its size, or "?" if it is smudged,
// or a smudge's letter and any size that the player gave it. The smudge with the chosen letter is framed.
func SolitaireTable(title, detail string, steps [][]string, chosen string) Picture {
	const labelWidth, maxSide = 84, 104
	widest := slices.MaxFunc(steps, func(a, b []string) int { return len(a) - len(b) })
	side := min(maxSide, (pageWidth-2*margin-labelWidth)/len(widest))
	g := grid{image.Pt(margin+labelWidth, headingHeight), len(widest), len(steps), side}
	c := newCanvas(pageWidth, g.bounds().Max.Y+margin)
	c.heading(title, detail)

	alt := []string{english.Sentence(title)}
	for row, heaps := range steps {
		label := "step " + strconv.Itoa(row)
		alt = append(alt, english.Sentence(label+": "+strings.Join(heaps, " ")))
		_, y := g.centre(0, row)
		c.text(label, margin, y, style{size: smallText + 2, colour: faintInk})
		for column, heap := range heaps {
			tile := g.cell(column, row).Inset(side / 20)
			size := strings.TrimLeft(heap, "abcdefghijklmnopqrstuvwxyz?")
			name := strings.TrimSuffix(heap, size)
			ground, look := white, style{face: bold, size: float64(side / 2), align: alignCentre}
			if name != "" {
				ground, look.colour = highlight(), blue
			}
			if size == "" {
				look.colour = vermilion
			}
			c.fill(tile, ground)
			c.frame(tile, 2, ruling)
			if name != "" && name == chosen {
				c.frame(tile, 5, blue)
			}
			x, _ := g.centre(column, row)
			c.text(cmp.Or(size, name), x, y, look)
			if size != "" {
				c.text(name, float64(tile.Min.X+9), float64(tile.Min.Y+18), style{size: smallText, colour: faintInk})
			}
		}
	}
	return c.picture(strings.Join(alt, " "))
}
