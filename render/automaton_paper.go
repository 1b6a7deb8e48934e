package render

import (
	"image"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/internal/english"
)

// An AutomatonPaper is equally long lines of cells, in # and . and ? for a cell not known.
// Such a cell that has been worked out is + if filled and - if blank.
type AutomatonPaper struct {
	Caption string
	Lines   []string
	// Numbers are written above columns.
	Numbers map[int]int
	// Crosses mark cells, each by its column and its line, both from 0.
	Crosses []image.Point
	// Shaded, if set, is the number of a line whose blank cells are highlighted.
	Shaded int
}

// AutomatonPapers draws papers one below the other, each as large as fits, and perhaps the rule under them.
func AutomatonPapers(title, detail string, withRule bool, papers ...AutomatonPaper) Picture {
	const maxSide, captionHeight, numbersHeight = 48, 40, 30
	grids, top := make([]grid, len(papers)), headingHeight
	for i, paper := range papers {
		if paper.Caption != "" {
			top += captionHeight
		}
		if paper.Numbers != nil {
			top += numbersHeight
		}
		columns := len(paper.Lines[0])
		side := max(1, min(maxSide, (pageWidth-2*margin)/columns))
		grids[i] = grid{image.Pt((pageWidth-side*columns)/2, top), columns, len(paper.Lines), side}
		top = grids[i].bounds().Max.Y + margin
	}
	if withRule {
		top += ruleKeyHeight
	}
	c := newCanvas(pageWidth, top)
	c.heading(title, detail)

	alt := []string{english.Sentence(title), english.Sentence(detail)}
	for i, paper := range papers {
		g := grids[i]
		for row, cells := range paper.Lines {
			if row+1 == paper.Shaded {
				c.fill(g.cell(0, row).Union(g.cell(len(cells)-1, row)), highlight())
				cells = strings.ReplaceAll(cells, ".", " ")
			}
			paintCells(c, g, row, cells)
		}
		c.rule(g)
		above := float64(g.origin.Y - numbersHeight/2)
		for column, number := range paper.Numbers {
			x, _ := g.centre(column, 0)
			c.text(strconv.Itoa(number), x, above, style{
				face: bold, size: smallText + 2, colour: blue, align: alignCentre,
			})
		}
		c.text(paper.Caption, float64(g.origin.X), above-4, style{face: bold, size: smallText + 2})
		for _, at := range paper.Crosses {
			cross(c, g.cell(at.X, at.Y))
		}
		alt = append(alt, paper.Caption, strings.Join(paper.Lines, " / "))
	}
	if withRule {
		ruleKeyAtFoot(c)
	}
	return c.picture(english.Shorten(strings.Join(alt, " "), maxAutomatonAlt))
}
