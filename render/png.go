package render

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"slices"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// PNG encodes the picture, in at most 256 colours.
func (p Picture) PNG() []byte {
	if p.Image.Rect.Empty() {
		panic("render: a picture has no pixels")
	}
	encoder := pngEncoders.Get().(*pngEncoder)
	defer pngEncoders.Put(encoder)
	return encoder.encode(p.Image)
}

// A pngEncoder writes paletted PNG files. Unlike image/png it takes the rows
// as they are indexed, marks those that repeat, and has a quicker compressor.
type pngEncoder struct {
	indexed    indexedImage
	compressor *zlib.Writer
	compressed bytes.Buffer
}

var pngEncoders = sync.Pool{New: func() any {
	compressor, _ := zlib.NewWriterLevel(nil, zlib.BestSpeed) // Only an unknown level is an error.
	return &pngEncoder{compressor: compressor}
}}

func (e *pngEncoder) encode(source *image.RGBA) []byte {
	const (
		signature       = "\x89PNG\r\n\x1a\n"
		eightBitPalette = "\x08\x03\x00\x00\x00"
		framing         = 80 // bytes, at most, outside the palette and the pixels
	)
	e.indexed.read(source)
	e.compress()

	header := binary.BigEndian.AppendUint32(nil, uint32(source.Rect.Dx()))
	header = binary.BigEndian.AppendUint32(header, uint32(source.Rect.Dy()))
	palette := make([]byte, 0, 3*maxColours)
	for _, colour := range e.indexed.palette {
		r, g, b := colour.channels()
		palette = append(palette, r, g, b)
	}
	file := slices.Grow([]byte(signature), framing+len(palette)+e.compressed.Len())
	file = appendChunk(file, "IHDR", append(header, eightBitPalette...))
	file = appendChunk(file, "PLTE", palette)
	file = appendChunk(file, "IDAT", e.compressed.Bytes())
	return appendChunk(file, "IEND", nil)
}

// compress writes each row after its filter. A repeated row is all zeros under the filter Up.
func (e *pngEncoder) compress() {
	const filterNone, filterUp = 0, 2
	plain, repeat := []byte{filterNone}, make([]byte, 1+e.indexed.width)
	repeat[0] = filterUp
	write := func(data []byte) { _, _ = e.compressor.Write(data) } // Writing to memory cannot fail.

	e.compressed.Reset()
	e.compressor.Reset(&e.compressed)
	for row, height := range e.indexed.rows {
		write(plain)
		write(row)
		for range height - 1 {
			write(repeat)
		}
	}
	_ = e.compressor.Close()
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
