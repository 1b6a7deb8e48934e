package render

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/words"
)

// The measures of a sheet.
const (
	sheetColumns  = 2
	panelWidth    = (pageWidth - margin) / sheetColumns
	panelDiagram  = 230
	panelMaxSide  = 20
	panelSpacing  = 24
	panelMinLines = 8
	// panelOtherLines is the depth for the verdict "other": few lines, so that the cells stay large.
	panelOtherLines = 38
)

// A panel is a small diagram under a caption of two lines.
type panel struct {
	title, detail string
	diagram       *diagram
	draw          func(*canvas, *diagram)
}

func newPanelDiagram(rule automaton.Rule, row automaton.Row, depth int) *diagram {
	size := image.Pt(panelWidth-margin-numberWidth(max(depth, 10)), panelDiagram)
	return newDiagram(rule, row, depth, size, panelMaxSide)
}

func (p panel) captionHeight() int {
	if p.detail == "" {
		return 48
	}
	return 76
}

// panelSheet sets panels side by side, with room left above and below.
func panelSheet(panels []panel, top, below int) *canvas {
	corners := make([]image.Point, 0, len(panels))
	for line := range slices.Chunk(panels, sheetColumns) {
		tallest := 0
		for column, p := range line {
			corners = append(corners, image.Pt(margin+column*panelWidth, top))
			tallest = max(tallest, p.captionHeight()+p.diagram.grid.bounds().Dy()+footnoteHeight*len(p.diagram.notes))
		}
		top += tallest + panelSpacing
	}

	c := newCanvas(pageWidth, top+below)
	for i, p := range panels {
		const width = panelWidth - margin
		corner, d := corners[i], p.diagram
		x, y := float64(corner.X), float64(corner.Y)
		big, small := style{face: bold}, style{size: smallText, colour: faintInk}
		c.fill(image.Rect(0, 0, width, 2).Add(corner), ruling)
		c.text(c.shorten(p.title, width, big), x, y+24, big)
		c.text(c.shorten(p.detail, width, small), x, y+52, small)
		d.grid.origin = corner.Add(image.Pt(width-d.grid.bounds().Dx(), p.captionHeight()))
		p.draw(c, d)
		for j, note := range d.notes {
			c.text(c.shorten(english.Capital(note), width, small), x,
				float64(d.grid.bounds().Max.Y+footnoteHeight*j+22), small)
		}
	}
	return c
}

func (run AutomatonRun) panelDiagram(rule automaton.Rule) *diagram {
	depth := run.depth(panelMinLines)
	if run.Result.Verdict != automaton.Other || run.Explanation != nil || depth <= panelOtherLines {
		return newPanelDiagram(rule, run.Row, depth)
	}
	d := newPanelDiagram(rule, run.Row, panelOtherLines)
	d.notes = append(d.notes, "cropped to "+english.Count(panelOtherLines, "line"))
	return d
}

func automatonSheet(rule automaton.Rule, runs []AutomatonRun, total int) Picture {
	var (
		panels   []panel
		captions []string
		counts   [4]int
	)
	for _, run := range runs {
		detail := words.AutomatonGist(run.Result)
		if run.Explanation != nil {
			detail = words.AutomatonOutcome(*run.Explanation)
		}
		title := english.Number(run.Number) + ". " + english.Capital(run.Result.Verdict.String())
		panels = append(panels, panel{title, english.Capital(detail), run.panelDiagram(rule), run.draw})
		captions = append(captions, title+", "+detail+".")
		counts[run.Result.Verdict]++
	}
	title := english.Count(total, "row")
	if last := len(runs) - 1; 0 <= last && len(runs) < total {
		title = fmt.Sprintf("%d of %s", len(runs), title)
		if from, to := runs[0].Number, runs[last].Number; to-from == last {
			title = fmt.Sprintf("Rows %s to %s of %s", english.Number(from), english.Number(to), english.Number(total))
		}
	}
	detail := strings.Join(append([]string{words.AutomatonTotals(counts)}, ruleNote(rule)...), " · ")
	alt := title + ", each running down squared paper. " + strings.Join(captions, " ")
	c := panelSheet(panels, headingHeight, 0)
	c.heading(title, detail)
	return c.picture(english.Shorten(alt, maxAutomatonAlt))
}
