package render

import (
	"fmt"
	"image"
	"strings"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/words"
)

// The measures of a census.
const (
	censusBarPitch = 36
	galleryColumns = 3
	galleryWidth   = (pageWidth - margin) / galleryColumns
	galleryDiagram = 140
	galleryHeight  = galleryDiagram + 124
	galleryTop     = headingHeight + 4*censusBarPitch + 20
)

// Census draws the counts of the verdicts, and a gallery of census.Objects[from:to].
func Census(rule automaton.Rule, census automaton.Census, from, to int) Picture {
	objects := census.Objects[from:to]
	rows := (len(objects) + galleryColumns - 1) / galleryColumns
	title := words.CensusTitle(rule, census)
	c := newPage("Census", title, galleryTop+rows*galleryHeight+footnoteHeight+margin/2)
	censusBars(c, census)

	note := "No oscillator or glider"
	if len(objects) > 0 {
		note = fmt.Sprintf("Objects %s to %s of %s, the commonest first",
			english.Number(from+1), english.Number(to), english.Number(len(census.Objects)))
	}
	var names []string
	reduced := drawGallery(c, rule, objects, galleryTop, galleryHeight, func(i int, x, y float64) {
		object, kind := objects[i], "Oscillator"
		if object.Shift != 0 {
			kind = "Glider"
		}
		caption := func(below float64, text string, s style) {
			c.textWithin(galleryWidth-margin/2, text, x, y+below, s)
		}
		caption(22, english.Number(from+i+1)+". "+kind, style{face: bold, size: smallText + 2})
		caption(48, words.Motion(object.Period, object.Shift), faint(alignLeft))
		caption(72, words.AutomatonShare(object.Count, census.Rows), faint(alignLeft))
		caption(96, object.Shape.String(), style{face: mono, size: smallText})
		names = append(names, words.AutomatonObject(object.Period, object.Shift))
	})
	if reduced {
		note += " · some scaled or cropped"
	}
	c.footnote(note)
	return c.picture(fmt.Sprintf("A census of %s: %s. %s.", title, words.AutomatonTotals(census.Counts), note),
		english.Sentence(strings.Join(names, ", ")))
}

func censusBars(c *canvas, census automaton.Census) {
	const left, longest = margin + 128, 300
	for i, verdict := range words.AutomatonVerdicts() {
		count, top := census.Counts[verdict], headingHeight+i*censusBarPitch
		length, middle := int(longest*float64(count)/float64(max(1, census.Rows))), float64(top+censusBarPitch/2)
		if count > 0 {
			length = max(2, length)
		}
		c.text(verdict.String(), margin, middle, style{})
		c.fill(image.Rect(left, top+6, left+length, top+censusBarPitch-6),
			[...]rgb{blue, orange, faintInk, faintInk}[i])
		label := fmt.Sprintf("%s (%s)", english.Number(count), words.AutomatonShare(count, census.Rows))
		c.text(label, float64(left+length+10), middle, faint(alignLeft))
	}
}

// galleryDiagramOf runs an object for a period at least, and on to the foot of the paper if it still fits.
func galleryDiagramOf(rule automaton.Rule, object automaton.Object) *diagram {
	const maxSide = 14
	size := image.Pt(galleryWidth-margin, galleryDiagram)
	d := newDiagram(rule, object.Shape, object.Period+1, size, maxSide)
	for side := d.grid.side; side > 0 && len(d.notes) == 0; side-- {
		full := newDiagram(rule, object.Shape, galleryDiagram/side, size, side)
		if full.grid.side == side && len(full.notes) == 0 {
			return full
		}
	}
	return d
}

// drawGallery draws objects in rows of a height, from top down, and reports whether any had to be scaled or cropped.
// It calls caption with the lower left corner of each.
func drawGallery(
	c *canvas, rule automaton.Rule, objects []automaton.Object, top, height int, caption func(i int, x, y float64),
) (reduced bool) {
	for i, object := range objects {
		d := galleryDiagramOf(rule, object)
		d.grid.origin = image.Pt(margin+i%galleryColumns*galleryWidth, top+i/galleryColumns*height)
		d.blank(c)
		d.paint(c, 1, d.lines, objectColour(object.Shift))
		d.paint(c, 1, d.lines[:1], ink)
		d.finish(c)
		caption(i, float64(d.grid.origin.X), float64(d.grid.origin.Y+galleryDiagram))
		reduced = reduced || len(d.notes) > 0
	}
	return reduced
}

func objectColour(shift int) rgb {
	if shift == 0 {
		return blue
	}
	return orange
}
