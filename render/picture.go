// Package render draws the puzzles, in one theme with a file per kind of picture.
// Its fonts are embedded, and its functions are safe for concurrent use.
package render

import (
	"bytes"
	"image"
	"image/png"
)

// A Picture is a drawing, with words for those who cannot see it.
type Picture struct {
	Image *image.RGBA
	Alt   string
}

// PNG encodes the picture, in at most 256 colours.
func (p Picture) PNG() []byte {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&file, paletted(p.Image)); err != nil {
		panic("render: " + err.Error()) // Only an image with no pixels cannot be written to memory.
	}
	return file.Bytes()
}
