package render

import (
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/words"
)

// The measures of a table of objects.
const (
	chartLeft    = margin + 68
	chartTop     = headingHeight + 30
	chartPitch   = 30
	chartLegend  = 68
	objectHeight = galleryDiagram + 50
)

// Objects draws a chart of the periods and shifts for which a rule has an object, and some of them beneath it.
func Objects(rule automaton.Rule, table, shown []automaton.Finding) Picture {
	periods := table[len(table)-1].Period
	top := chartTop + periods*chartPitch + chartLegend
	rows := (len(shown) + galleryColumns - 1) / galleryColumns
	c := newPage(fmt.Sprintf("Objects to period %d", periods), "rule "+rule.String(),
		top+rows*objectHeight+footnoteHeight+margin/2)
	fastest := objectChart(c, rule, table)

	note := "Positive shifts go right"
	if fastest < rule.Radius()*periods {
		note += " · greater shifts have none"
	}
	var objects []automaton.Object
	for _, f := range shown {
		objects = append(objects, automaton.Object{Shape: f.Row, Period: f.Period, Shift: f.Shift})
	}
	reduced := drawGallery(c, rule, objects, top, objectHeight, func(i int, x, y float64) {
		c.text(words.Motion(shown[i].Period, shown[i].Shift), x, y+20, style{face: bold, size: smallText})
	})
	if reduced {
		note += " · some cropped"
	}
	c.footnote(note)
	var names []string
	for _, f := range words.FoundObjects(rule, table) {
		names = append(names, words.Motion(f.Period, f.Shift))
	}
	return c.picture("A chart of periods and shifts.", words.FindSummary(rule, table),
		english.Sentence(strings.Join(names, "; ")))
}

// objectChart has a line for each period and a column for each shift. It leaves
// out the outer shifts that have no object, and returns the greatest that it shows.
func objectChart(c *canvas, rule automaton.Rule, table []automaton.Finding) (fastest int) {
	periods := table[len(table)-1].Period
	fastest = min(4, rule.Radius()*periods)
	for _, f := range table {
		if f.Result != automaton.None {
			fastest = max(fastest, f.Shift, -f.Shift)
		}
	}
	width := (pageWidth - margin - chartLeft) / (2*fastest + 1)
	cell := func(period, shift int) image.Rectangle {
		return image.Rect(0, 0, width+1, chartPitch+1).Add(
			image.Pt(chartLeft+(shift+fastest)*width, chartTop+(period-1)*chartPitch))
	}
	for _, f := range table {
		if max(f.Shift, -f.Shift) <= fastest {
			chartCell(c, cell(f.Period, f.Shift), f)
		}
	}

	c.text("shift", chartLeft-24, chartTop-16, faint(alignRight))
	step := roundStep(func(step int) bool { return step*width >= 2*smallText })
	for shift := -fastest / step * step; shift <= fastest; shift += step {
		c.text(strconv.Itoa(shift), float64(cell(1, shift).Min.X+width/2), chartTop-16, faint(alignCentre))
	}
	for period := 1; period <= periods; period++ {
		c.text("p"+strconv.Itoa(period), chartLeft-24, float64(cell(period, 0).Min.Y+chartPitch/2), faint(alignRight))
	}
	key := image.Rect(0, 0, chartPitch, chartPitch).Add(image.Pt(chartLeft, chartTop+periods*chartPitch+12))
	explain := func(label string, f automaton.Finding) {
		chartCell(c, key, f)
		c.text(label, float64(key.Max.X+8), float64(key.Min.Y+chartPitch/2), faint(alignLeft))
		key = key.Add(image.Pt(chartPitch+36+int(faint(alignLeft).width(label)), 0))
	}
	explain("oscillator", automaton.Finding{Result: automaton.Found})
	explain("glider", automaton.Finding{Result: automaton.Found, Shift: 1})
	explain("none", automaton.Finding{Result: automaton.None})
	explain("undecided", automaton.Finding{Result: automaton.Undecided})
	return fastest
}

// chartCell is filled for an object, empty for none, and has a grey dash if it is undecided.
func chartCell(c *canvas, cell image.Rectangle, f automaton.Finding) {
	c.fill(cell, white)
	switch f.Result {
	case automaton.Found:
		c.fill(cell, objectColour(f.Shift))
	case automaton.Undecided:
		c.fill(cell.Inset(2).Intersect(image.Rect(0, cell.Min.Y+12, pageWidth, cell.Max.Y-12)), faintInk)
	case automaton.None:
	}
	c.frame(cell, 1, ruling)
}
