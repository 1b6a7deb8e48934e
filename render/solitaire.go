package render

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/words"
)

// solitaireMaxPanels holds the longest game of 25 stones. Longer games are sampled.
const solitaireMaxPanels = 35

const solitaireLargestStone = 48

// A solitairePanel is one position of a sheet.
type solitairePanel struct {
	label    string
	position solitaire.Position
	newHeap  int // the size of the heap that the last step made, or 0
	inCycle  bool
	framed   bool
}

// Solitaire draws a game step by step, with its cycle marked.
func Solitaire(game solitaire.Game) Picture {
	begins, last := game.RepetitionBegins, game.LastStep()
	cycleRoom := min(game.CycleLength+1, max(10, solitaireMaxPanels-begins))
	shown := append(spreadSteps(0, begins-1, solitaireMaxPanels-cycleRoom), spreadSteps(begins, last, cycleRoom)...)
	panels := solitairePanels(game.Start, shown, begins)
	detail := fmt.Sprintf("Shaded: the cycle. Step %s repeats step %s.", english.Number(last), english.Number(begins))
	if len(panels) <= last {
		detail = fmt.Sprintf("Shaded: the cycle. %d of the steps are shown.", len(panels))
	}
	title := fmt.Sprintf("A cycle of %d from step %s", game.CycleLength, english.Number(begins))
	start := english.Shorten(game.Start.String(), 200)
	alt := fmt.Sprintf("Bulgarian solitaire from %s, step by step: %s.", start, words.SolitaireCycle(game))
	return solitaireSheet(title, detail, panels).picture(alt)
}

// SolitaireSteps draws a position and so many steps after it, which may be none.
func SolitaireSteps(title, detail string, start solitaire.Position, steps int) Picture {
	alt := fmt.Sprintf("%s %s: %s.",
		english.Sentence(title), words.SolitaireSize(start), english.Shorten(start.String(), 300))
	if steps == 0 {
		return solitaireSheet(title, detail, []solitairePanel{{position: start}}).picture(alt)
	}
	panels := solitairePanels(start, spreadSteps(0, steps, solitaireMaxPanels), steps+1)
	end := english.Shorten(panels[len(panels)-1].position.String(), 300)
	alt += fmt.Sprintf(" After %s: %s.", english.Count(steps, "step"), end)
	return solitaireSheet(title, detail, panels).picture(alt)
}

// solitairePanels plays from a position, and returns a panel for each of the steps shown, which are in order.
// It frames the last, and the one on which the cycle begins.
func solitairePanels(position solitaire.Position, shown []int, cycleBegins int) (panels []solitairePanel) {
	last, heapsBefore := shown[len(shown)-1], 0
	for step := range last + 1 {
		if slices.Contains(shown, step) {
			panels = append(panels, solitairePanel{"step " + english.Number(step), position, heapsBefore,
				step >= cycleBegins, step == cycleBegins || step == last})
		}
		position, heapsBefore = position.Next(), len(position)
	}
	return panels
}

// spreadSteps picks at most room steps evenly, both ends included.
func spreadSteps(first, last, room int) []int {
	steps := make([]int, min(room, last-first+1))
	for i := range steps {
		steps[i] = first + i*(last-first)/max(1, len(steps)-1)
	}
	return steps
}

func solitaireSheet(title, detail string, panels []solitairePanel) *canvas {
	const gap, legendHeight = 8, 44
	columns, height := 5, 132
	switch n := len(panels); {
	case n == 1:
		columns, height = 1, 420
	case n <= 4:
		columns, height = 2, 270
	case n <= 12:
		columns, height = 3, 220
	case n <= 20:
		columns, height = 4, 176
	}
	width, rows := (pageWidth-2*margin+gap)/columns, (len(panels)+columns-1)/columns
	bottom := headingHeight + rows*height
	c := newPage(title, detail, bottom+min(len(panels)-1, 1)*(legendHeight-16)+16)

	frame := image.Rect(0, 0, width-gap, height-gap)
	stone := solitaireStoneSize(panels, solitaireHeapsArea(frame, panels[0]).Size())
	for i, panel := range panels {
		panel.draw(c, frame.Add(image.Pt(margin+i%columns*width, headingHeight+i/columns*height)), stone)
	}
	if len(panels) > 1 {
		c.disc(margin+9, float64(bottom+16), 9, orange)
		c.text("the new heap, made of one stone from each", margin+28, float64(bottom+16), faint(alignLeft))
	}
	return c
}

// solitaireStoneSize returns one scale for the sheet. One unusually large early position does not shrink the rest.
func solitaireStoneSize(panels []solitairePanel, room image.Point) float64 {
	sizes := make([]float64, len(panels))
	for i, panel := range panels {
		sizes[i] = min(solitaireLargestStone, float64(room.X)/float64(len(panel.position)),
			float64(room.Y)/float64(panel.position[0]))
	}
	return max(slices.Min(sizes), 0.7*sizes[len(sizes)-1])
}

// solitaireHeapsArea leaves room for a label above and the sizes below.
func solitaireHeapsArea(frame image.Rectangle, panel solitairePanel) image.Rectangle {
	area := frame.Inset(8)
	if panel.label == "" {
		return image.Rect(area.Min.X, area.Min.Y+8, area.Max.X, area.Max.Y-40)
	}
	return image.Rect(area.Min.X, area.Min.Y+23, area.Max.X, area.Max.Y-22)
}

func (p solitairePanel) draw(c *canvas, frame image.Rectangle, stone float64) {
	ground, label := white, faint(alignLeft)
	if p.inCycle {
		ground = white.towards(skyBlue, 0.28)
	}
	c.fill(frame, ground)
	c.frame(frame, 1, ruling)
	if p.framed {
		c.frame(frame, 3, blue)
		label = style{face: bold, size: smallText, colour: blue}
	}
	c.text(p.label, float64(frame.Min.X+8), float64(frame.Min.Y+16), label)

	const smallestStone = 5 // Below this, heaps are drawn as bars.
	area := solitaireHeapsArea(frame, p)
	width := min(stone, float64(area.Dx())/float64(len(p.position)))
	side := min(width, float64(area.Dy())/float64(p.position[0]))
	if side >= smallestStone {
		width = side
	}
	if p.label == "" { // A position alone has room to set its sizes well apart.
		width = max(width, min(solitaireLargestStone, float64(area.Dx())/float64(len(p.position))))
	}
	left := float64(area.Min.X) + (float64(area.Dx())-width*float64(len(p.position)))/2
	drawHeap := func(i int, colour rgb) {
		x := left + float64(i)*width
		if side >= smallestStone {
			for level := range p.position[i] {
				c.disc(x+width/2, float64(area.Max.Y)-(float64(level)+0.5)*side, 0.46*side, colour)
			}
			return
		}
		height := max(1, int(float64(p.position[i])*stone))
		bar := image.Rect(int(x), area.Max.Y-height, max(int(x)+2, int(x+width)), area.Max.Y)
		c.fill(bar.Intersect(area), colour)
		if bar.Min.Y < area.Min.Y { // A bar that is cut short ends in dashes.
			for _, gap := range []int{3, 9} {
				c.fill(image.Rect(bar.Min.X, area.Min.Y+gap, bar.Max.X, area.Min.Y+gap+3), ground)
			}
		}
	}
	for i := range p.position {
		drawHeap(i, ink.towards(faintInk, 0.5))
	}
	if newest := slices.Index(p.position, p.newHeap); newest >= 0 {
		drawHeap(newest, orange)
	}
	p.writeSizes(c, frame, left, width)
}

// writeSizes puts each heap's size under it or, where they are too narrow, in a line.
func (p solitairePanel) writeSizes(c *canvas, frame image.Rectangle, left, cellWidth float64) {
	sizes, y := style{size: smallText, align: alignCentre}, float64(frame.Max.Y-17)
	if p.label == "" {
		sizes.size, y = bodyText, y-10
	}
	if sizes.width(fmt.Sprint(p.position[0]))+4 > cellWidth {
		line := sizes.shorten(p.position.String(), float64(frame.Dx()-6))
		if cut, shortened := strings.CutSuffix(line, "…"); shortened {
			line = strings.TrimRight(cut, "0123456789") + "…" // Half a number would be a wrong one.
		}
		c.text(line, float64(frame.Min.X+frame.Dx()/2), y, sizes)
		return
	}
	for i, heap := range p.position {
		c.text(fmt.Sprint(heap), left+(float64(i)+0.5)*cellWidth, y, sizes)
	}
}

// SolitaireTable draws the sizes of the heaps, a step to a line. A heap is its size, or "?" if it is smudged,
// or a smudge's letter and any size that the player gave it.
func SolitaireTable(title, detail string, steps [][]string) Picture {
	const labelWidth, maxSide = 84, 104
	widest := slices.MaxFunc(steps, func(a, b []string) int { return len(a) - len(b) })
	side := min(maxSide, (pageWidth-2*margin-labelWidth)/len(widest))
	g := grid{image.Pt(margin+labelWidth, headingHeight), len(widest), len(steps), side}
	c := newPage(title, detail, g.bounds().Max.Y+margin)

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
			ground, look := white, centred(float64(side/2), ink)
			if name != "" {
				ground, look.colour = highlight(), blue
			}
			if size == "" {
				look.colour = vermilion
			}
			c.fill(tile, ground)
			c.frame(tile, 2, ruling)
			x, _ := g.centre(column, row)
			c.text(cmp.Or(size, name), x, y, look)
			if size != "" {
				c.text(name, float64(tile.Min.X+9), float64(tile.Min.Y+18), faint(alignLeft))
			}
		}
	}
	return c.picture(alt...)
}
