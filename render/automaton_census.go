package render

import (
	"fmt"
	"image"
	"strings"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/words"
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
	c := newCanvas(pageWidth, galleryTop+(len(objects)+galleryColumns-1)/galleryColumns*galleryHeight+footnoteHeight+margin/2)
	c.heading("Census", words.CensusTitle(rule, census))
	censusBars(c, census)

	note := "No oscillator or glider"
	if len(objects) > 0 {
		note = fmt.Sprintf("Objects %s to %s of %s, the commonest first", words.Number(from+1), words.Number(to), words.Number(len(census.Objects)))
	}
	var names []string
	reduced := false
	for i, object := range objects {
		corner := image.Pt(margin+i%galleryColumns*galleryWidth, galleryTop+i/galleryColumns*galleryHeight)
		reduced = galleryObject(c, rule, object, from+i+1, census.Rows, corner) || reduced
		names = append(names, words.AutomatonObject(object.Period, object.Shift))
	}
	if reduced {
		note += " · some scaled or cropped"
	}
	c.footnote(note)
	alt := fmt.Sprintf("A census of %s: %s. %s. %s",
		words.CensusTitle(rule, census), words.AutomatonTotals(census.Counts), note, words.Sentence(strings.Join(names, ", ")))
	return c.picture(words.Shorten(strings.TrimSpace(alt), maxAutomatonAlt))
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
		c.fill(image.Rect(left, top+6, left+length, top+censusBarPitch-6), [...]rgb{blue, orange, faintInk, faintInk}[i])
		label := fmt.Sprintf("%s (%s)", words.Number(count), words.AutomatonShare(count, census.Rows))
		c.text(label, float64(left+length+10), middle, style{size: smallText, colour: faintInk})
	}
}

// galleryObject draws an object for two periods, and reports whether it had to be scaled or cropped.
func galleryObject(c *canvas, rule automaton.Rule, object automaton.Object, number, rows int, corner image.Point) bool {
	const width, maxSide = galleryWidth - margin, 14
	size := image.Pt(width, galleryDiagram)
	d := newDiagram(rule, object.Shape, max(galleryDiagram/maxSide, object.Period+1), size, maxSide)
	if full := galleryDiagram / d.grid.side; full > len(d.lines) && len(d.notes) == 0 {
		// Run on to the foot of the paper, unless a glider would then shrink.
		if longer := newDiagram(rule, object.Shape, full, size, d.grid.side); object.Shift == 0 || longer.grid.side == d.grid.side {
			d = longer
		}
	}
	d.grid.origin = corner
	kind, colour, speed := "Oscillator", blue, "stays in place"
	if object.Shift != 0 {
		kind, colour = "Glider", orange
		speed = fmt.Sprintf("%s %d in %s", map[bool]string{true: "←", false: "→"}[object.Shift < 0], max(object.Shift, -object.Shift), words.Count(object.Period, "line"))
	}
	d.blank(c)
	d.paint(c, 1, d.lines, colour)
	d.paint(c, 1, d.lines[:1], ink)
	d.finish(c)

	x, y := float64(corner.X), float64(corner.Y+galleryDiagram)
	big, small := style{face: bold, size: smallText + 2}, style{size: smallText, colour: faintInk}
	c.text(c.shorten(words.Number(number)+". "+kind, width, big), x, y+22, big)
	if object.Shift == 0 {
		speed = "period " + words.Number(object.Period)
	}
	c.text(c.shorten(speed, width, small), x, y+48, small)
	c.text(c.shorten(words.AutomatonShare(object.Count, rows)+" of rows", width+margin/2, small), x, y+72, small)
	shape := style{face: mono, size: smallText}
	c.text(c.shorten(object.Example.String(), width, shape), x, y+96, shape)
	return len(d.notes) > 0
}
