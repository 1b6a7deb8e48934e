package render

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
)

// maxFullSize is the most pixels across or down a picture at full size.
const maxFullSize = 4096

// AutomatonFullSize draws nothing but a run's cells, each a pixel or larger. It
// returns a PNG file, and sentences that say what it shows. It makes no
// [Picture], which would need four times the memory.
func AutomatonFullSize(rule automaton.Rule, run AutomatonRun) (file []byte, caption string, err error) {
	const maxSide, enlargedSize = 16, 2048
	depth := run.depth(1)
	rows := min(depth, maxFullSize)
	start := rule.FirstLine(run.Row)
	left, right := fullExtent(rule, run.Row, rows)
	columns := min(right-left, maxFullSize)
	// Of a run that is too wide, show the middle of line 1, or its left end if it is too wide itself.
	first := min(start.Left, (start.Left+start.Right()-columns)/2)
	first = max(left, min(first, right-columns))

	side := max(1, min(maxSide, enlargedSize/max(columns, rows)))
	sheet := image.NewPaletted(image.Rect(0, 0, columns*side, rows*side), color.Palette{white, ink})
	for n, line := range rule.Lines(run.Row) {
		band := sheet.Pix[(n-1)*side*sheet.Stride:][:side*sheet.Stride]
		for x := range sheet.Stride {
			if line.Filled(first + x/side) {
				band[x] = 1
			}
		}
		for y := 1; y < side; y++ {
			copy(band[y*sheet.Stride:], band[:sheet.Stride])
		}
		if n == rows {
			break
		}
	}

	caption = fmt.Sprintf("The picture has %s of %s, and a cell is %s wide.",
		english.Count(rows, "line"), english.Count(columns, "cell"), english.Count(side, "pixel"))
	if rows < depth || columns < right-left {
		caption += " The run is larger, and is cropped to fit."
	}
	var out bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, sheet)
	return out.Bytes(), caption, err
}

// fullExtent returns the places that a picture of so many lines must span.
func fullExtent(rule automaton.Rule, row automaton.Row, depth int) (left, right int) {
	if rule.IsRing() {
		return 0, rule.RingFor(row)
	}
	for n, line := range rule.Lines(row) {
		if n == 1 {
			left, right = line.Left, line.Right()
		} else if line.Shape.Width() > 0 {
			left, right = min(left, line.Left), max(right, line.Right())
		}
		if n == depth {
			break
		}
	}
	return left - diagramBorder, right + diagramBorder
}
