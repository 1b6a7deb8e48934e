package render

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"slices"
)

const maxColours = 256

// An indexedImage is an opaque image in its 256 commonest colours. The rest, which are the fringes of curves
// and letters, get the nearest of those. Pictures are mostly flat, so it works on runs and never on pixels.
type indexedImage struct {
	width   int
	bands   []band
	runs    []colourRun
	colours []colourUse
	palette []rgb // darkest first

	// places finds a colour in colours. recent does so several times quicker, for the last colour with each hash.
	places map[rgb]int32
	recent [1 << 12]int32
}

// A band is a row with the equal rows below it. Its runs end at runs[end].
type band struct {
	end, height int
	changed     int // from this many pixels on, the row equals the one above the band
}

// A colourRun is a stretch of a row in colours[place].
type colourRun struct{ place, length int32 }

type colourUse struct {
	colour rgb
	index  uint8 // in the palette
	area   int
}

// paletted returns an image as a GIF needs it.
func paletted(source *image.RGBA) *image.Paletted {
	var indexed indexedImage
	indexed.read(source)
	result := image.NewPaletted(source.Rect, make(color.Palette, len(indexed.palette)))
	for i, colour := range indexed.palette {
		result.Palette[i] = colour.pixel()
	}
	rest := result.Pix
	for row, band := range indexed.rows {
		for range band.height {
			rest = rest[copy(rest, row):]
		}
	}
	return result
}

// read replaces the image, and reuses its memory.
func (m *indexedImage) read(source *image.RGBA) {
	*m = indexedImage{
		width: source.Rect.Dx(), bands: m.bands[:0], runs: m.runs[:0], colours: m.colours[:0], places: m.places,
	}
	if m.places == nil {
		m.places = map[rgb]int32{}
	}
	clear(m.places)
	row := func(y int) []byte { return source.Pix[y*source.Stride:][:4*m.width] }
	top, changed := 0, m.width
	for y := 1; y < source.Rect.Dy(); y++ {
		if next := changedPixels(row(y), row(top)); next > 0 {
			m.addBand(row(top), y-top, changed)
			top, changed = y, next
		}
	}
	m.addBand(row(top), source.Rect.Dy()-top, changed)
	m.choosePalette()
}

// changedPixels returns roughly how many pixels a row has before the part that equals the row above.
// Beside the numbers of an axis, that part is nearly all of it.
func changedPixels(row, above []byte) int {
	const step = 4 * 80
	end := len(row)
	for start := (end - 1) / step * step; end > 0 && bytes.Equal(row[start:end], above[start:end]); start -= step {
		end = start
	}
	return end / 4
}

// addBand reads only the changed pixels of a row, and takes the other runs from the band above.
func (m *indexedImage) addBand(row []byte, height, changed int) {
	start, kept, unread := len(m.runs), len(m.runs), m.width
	for changed < m.width && unread-int(m.runs[kept-1].length) >= changed {
		kept--
		unread -= int(m.runs[kept].length)
	}
	for row = row[:4*unread]; len(row) > 0; {
		length := runLength(row)
		m.runs = append(m.runs, colourRun{m.place(rgb(binary.BigEndian.Uint32(row) >> 8)), int32(length)})
		row = row[4*length:]
	}
	m.runs = append(m.runs, m.runs[kept:start]...)
	for _, run := range m.runs[start:] {
		m.colours[run.place].area += int(run.length) * height
	}
	m.bands = append(m.bands, band{len(m.runs), height, changed})
}

// runLength counts the pixels at the start of a row that equal its first.
func runLength(row []byte) int {
	pixel, rest := binary.LittleEndian.Uint32(row), row[4:]
	two := uint64(pixel)<<32 | uint64(pixel)
	for len(rest) >= 16 && binary.LittleEndian.Uint64(rest) == two && binary.LittleEndian.Uint64(rest[8:]) == two {
		rest = rest[16:]
	}
	for len(rest) >= 4 && binary.LittleEndian.Uint32(rest) == pixel {
		rest = rest[4:]
	}
	return (len(row) - len(rest)) / 4
}

// place finds a colour in colours, or adds it.
func (m *indexedImage) place(colour rgb) int32 {
	recent := &m.recent[colour*0x9E3779B1>>20]
	if int(*recent) < len(m.colours) && m.colours[*recent].colour == colour {
		return *recent
	}
	place, known := m.places[colour]
	if !known {
		place = int32(len(m.colours))
		m.places[colour], m.colours = place, append(m.colours, colourUse{colour: colour})
	}
	*recent = place
	return place
}

func (m *indexedImage) choosePalette() {
	ranks := make([]int64, len(m.colours)) // Numbers sort far quicker than records.
	for i, use := range m.colours {
		ranks[i] = -int64(use.area)<<24 | int64(use.colour)
	}
	slices.Sort(ranks)
	m.palette = make([]rgb, min(len(ranks), maxColours))
	for i := range m.palette {
		m.palette[i] = rgb(ranks[i] & 0xFFFFFF)
	}
	slices.SortFunc(m.palette, byBrightness)
	for i, use := range m.colours {
		m.colours[i].index = nearest(m.palette, use.colour)
	}
}

// rows yields each band's row of indices, which lasts until the next, and the band.
func (m *indexedImage) rows(yield func(row []byte, band band) bool) {
	row, start := make([]byte, m.width+8), 0
	for _, band := range m.bands {
		unchanged := binary.LittleEndian.Uint64(row[band.changed:])
		for x, i := 0, start; x < band.changed; i++ {
			run := m.runs[i]
			eight, end := uint64(m.colours[run.place].index)*0x0101010101010101, min(x+int(run.length), band.changed)
			for ; x < end; x += 8 { // What goes past the end is overwritten afterwards.
				binary.LittleEndian.PutUint64(row[x:], eight)
			}
			x = end
		}
		binary.LittleEndian.PutUint64(row[band.changed:], unchanged)
		if !yield(row[:m.width], band) {
			return
		}
		start = band.end
	}
}

// nearest searches a palette, darkest first, outwards from a colour's own brightness.
// Colours that differ by d in brightness are at a distance of d²/3 or more, which ends the search.
func nearest(palette []rgb, colour rgb) (index uint8) {
	start, exact := slices.BinarySearchFunc(palette, colour, byBrightness)
	if exact {
		return uint8(start)
	}
	least := math.MaxInt32
	for _, way := range [...]struct{ from, step int }{{start, 1}, {start - 1, -1}} {
		for i := way.from; 0 <= i && i < len(palette); i += way.step {
			gap, distance := palette[i].brightness()-colour.brightness(), colour.distance(palette[i])
			if gap*gap/3 >= least {
				break
			}
			if distance < least {
				index, least = uint8(i), distance
			}
		}
	}
	return index
}

func byBrightness(a, b rgb) int {
	return cmp.Compare(int64(a.brightness())<<24|int64(a), int64(b.brightness())<<24|int64(b))
}

func (c rgb) brightness() int {
	r, g, b := c.channels()
	return int(r) + int(g) + int(b)
}

// distance is the sum of the squares of the channels' differences.
func (c rgb) distance(other rgb) int {
	r, g, b := int(c>>16)-int(other>>16), int(c>>8&0xFF)-int(other>>8&0xFF), int(c&0xFF)-int(other&0xFF)
	return r*r + g*g + b*b
}
