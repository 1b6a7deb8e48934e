// Package render draws the puzzles, in one theme with a file per kind of picture.
// Its fonts are embedded, and its functions are safe for concurrent use.
package render

import "image"

// A Picture is a drawing, with words for those who cannot see it.
type Picture struct {
	Image *image.RGBA
	Alt   string
}

// PNG encodes the picture, in at most 256 colours.
func (p Picture) PNG() []byte {
	if p.Image.Rect.Empty() {
		panic("render: a picture has no pixels")
	}
	encoder := pngEncoders.Get().(*pngEncoder)
	defer pngEncoders.Put(encoder)
	return encoder.encode(p.Image)
}
