package render

import (
	"bytes"
	"fmt"

	"github.com/gridbot/gridbot/internal/puzzle/words"
)

// SVG draws the bare square, in the diagram's own coordinates and the picture's colours.
func (v Voronoi) SVG() []byte {
	d, side := v.Diagram, voronoiSide(v.Diagram)
	pixel := float64(d.Size) / float64(side)
	border, radius := voronoiPens(d)

	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%[1]d" `, side)
	fmt.Fprintf(&svg, `viewBox="0 0 %d %[1]d" role="img">`+"\n", d.Size)
	fmt.Fprintf(&svg, "<title>%s</title>\n", v.alt(words.VoronoiTitle(d)))
	fmt.Fprintf(&svg, `<g stroke="#%06X" stroke-linejoin="round">`+"\n", ink)
	for i, colour := range voronoiColours(d, v.Seed) {
		if v.Outline {
			colour = white
		}
		fmt.Fprintf(&svg, `<polygon fill="#%06X" stroke-width="%.3g" points="`, colour,
			voronoiBorder(d.Cells[i], border*pixel))
		gap := ""
		for _, corner := range d.Cells[i].Polygon {
			fmt.Fprintf(&svg, "%s%.9g,%.9g", gap, corner.X, corner.Y)
			gap = " "
		}
		svg.WriteString(`"/>` + "\n")
	}
	fmt.Fprintf(&svg, "</g>\n"+`<g fill="#%06X" stroke="#%06X" stroke-width="%.4g" paint-order="stroke">`+"\n",
		ink, white, 0.7*radius*pixel)
	for _, cell := range d.Cells {
		fmt.Fprintf(&svg, `<circle cx="%.9g" cy="%.9g" r="%.4g"/>`+"\n", cell.Site.X, cell.Site.Y, radius*pixel)
	}
	svg.WriteString("</g>\n</svg>\n")
	return svg.Bytes()
}
