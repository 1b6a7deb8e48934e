package render

import (
	"bytes"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"image"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"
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
	compressor *flate.Writer
	compressed bytes.Buffer
}

var pngEncoders = sync.Pool{New: func() any {
	compressor, _ := flate.NewWriter(nil, flate.BestSpeed) // Only an unknown level is an error.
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

// compress writes each row after its filter. Under the filter Up, whatever repeats the row above is zeros.
func (e *pngEncoder) compress() {
	const zlibHeader, filterNone, filterUp = "\x78\x01", 0, 2
	width := e.indexed.width
	above, line := make([]byte, width), make([]byte, 1+width)
	var sum checksum
	write := func(filter byte, used int) {
		line[0] = filter
		clear(line[1+used:])
		sum.add(line[:1+used], width-used)
		_, _ = e.compressor.Write(line) // Writing to memory cannot fail.
	}

	e.compressed.Reset()
	e.compressed.WriteString(zlibHeader)
	e.compressor.Reset(&e.compressed)
	for row, band := range e.indexed.rows {
		if band.changed > width/4 {
			write(filterNone, copy(line[1:], row))
		} else {
			for x, index := range row[:band.changed] {
				line[1+x] = index - above[x]
			}
			write(filterUp, band.changed)
		}
		for range band.height - 1 {
			write(filterUp, 0)
		}
		copy(above, row)
	}
	_ = e.compressor.Close()
	e.compressed.Write(binary.BigEndian.AppendUint32(nil, uint32(sum.weighted<<16|(sum.total+1)%adlerPrime)))
}

// A checksum is Adler-32, taken in pieces so that zeros need not be read. They are most of a picture.
type checksum struct{ total, weighted uint64 }

const adlerPrime = 65521

// add takes in some data, and so many zeros after it.
func (c *checksum) add(data []byte, zeros int) {
	piece := uint64(adler32.Checksum(data))
	c.weighted += piece>>16 + uint64(len(data))*c.total
	c.total = (c.total + piece&0xFFFF + adlerPrime - 1) % adlerPrime
	c.weighted = (c.weighted + uint64(zeros)*(c.total+1)) % adlerPrime
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
