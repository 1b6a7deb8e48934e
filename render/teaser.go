package render

import (
	"image"
	"image/draw"

	"github.com/gridbot/gridbot/internal/pixels"
)

// Teaser shows a puzzle's heading and too little of the rest to solve it, above a caption. The picture is used up.
func Teaser(puzzle Picture, caption string) Picture {
	const captionHeight = 72
	defer pixels.Recycle(puzzle.Image)
	width := puzzle.Image.Rect.Dx()
	cut := headingHeight + (puzzle.Image.Rect.Dy()-headingHeight)/3
	c := newCanvas(width, cut+captionHeight)
	draw.Draw(c.pixels, c.pixels.Rect, puzzle.Image, image.Point{}, draw.Src)
	c.fill(image.Rect(0, cut, width, c.Height()), ink)
	c.text(caption, float64(width)/2, float64(cut+captionHeight/2),
		style{face: bold, size: titleText, colour: white, align: alignCentre})
	return c.picture("The top of a puzzle. " + caption)
}
