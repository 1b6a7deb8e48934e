package render

import (
	"bytes"
	"image"
	"image/gif"
)

// An animation is a canvas whose states become the frames of a GIF.
type animation struct {
	*canvas
	movie gif.GIF
	// shown is the canvas as of the last frame.
	shown []byte
}

// addFrame shows the canvas for so many hundredths of a second. It encodes only the area that has changed, and
// lengthens the last frame if none has.
func (a *animation) addFrame(delay int) {
	area := a.pixels.Rect
	if a.shown != nil {
		area = changedArea(a.pixels, a.shown)
	}
	if area.Empty() {
		a.movie.Delay[len(a.movie.Delay)-1] += delay
		return
	}
	a.shown = append(a.shown[:0], a.pixels.Pix...)
	a.movie.Image = append(a.movie.Image, paletted(a.pixels.SubImage(area).(*image.RGBA)))
	a.movie.Delay, a.movie.Disposal = append(a.movie.Delay, delay), append(a.movie.Disposal, gif.DisposalNone)
}

func (a *animation) encode() ([]byte, error) {
	var out bytes.Buffer
	err := gif.EncodeAll(&out, &a.movie)
	return out.Bytes(), err
}

func changedArea(now *image.RGBA, before []byte) (area image.Rectangle) {
	for y := range now.Rect.Dy() {
		row, old := now.Pix[y*now.Stride:][:now.Stride], before[y*now.Stride:][:now.Stride]
		if bytes.Equal(row, old) {
			continue
		}
		first, last := 0, len(row)-1
		for row[first] == old[first] {
			first++
		}
		for row[last] == old[last] {
			last--
		}
		area = area.Union(image.Rect(first/4, y, last/4+1, y+1))
	}
	return area
}
