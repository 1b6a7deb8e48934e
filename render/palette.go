package render

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"iter"
	"maps"
	"slices"
)

// paletted keeps an opaque image's 256 commonest colours, and gives the rest,
// which are the fringes of curves and letters, the nearest of those. The result
// encodes several times faster than full colour, and is what a GIF needs.
func paletted(source *image.RGBA) *image.Paletted {
	area := map[rgb]int{}
	for row, height := range bands(source) {
		for colour, length := range colourRuns(row) {
			area[colour] += length * height
		}
	}
	colours := slices.SortedFunc(maps.Keys(area), func(a, b rgb) int {
		return cmp.Or(area[b]-area[a], cmp.Compare(a, b))
	})
	kept := colours[:min(len(colours), 256)]
	palette := make(color.Palette, len(kept))
	index := make(map[rgb]uint8, len(colours))
	for i, colour := range colours {
		if i < len(kept) {
			palette[i], index[colour] = colour.pixel(), uint8(i)
		} else {
			index[colour] = nearest(kept, colour)
		}
	}

	result := image.NewPaletted(source.Rect, palette)
	rest := result.Pix
	for row, height := range bands(source) {
		top := rest[:result.Stride]
		for colour, length := range colourRuns(row) {
			i := index[colour]
			for x := range rest[:length] {
				rest[x] = i
			}
			rest = rest[length:]
		}
		for range height - 1 {
			rest = rest[copy(rest, top):]
		}
	}
	return result
}

// bands yields each row of pixels once, with the number of equal rows that it heads. Grids have few.
func bands(source *image.RGBA) iter.Seq2[[]byte, int] {
	row := func(y int) []byte { return source.Pix[y*source.Stride:][:4*source.Rect.Dx()] }
	return func(yield func([]byte, int) bool) {
		top := 0
		for y := 1; y <= source.Rect.Dy(); y++ {
			if y < source.Rect.Dy() && bytes.Equal(row(y), row(top)) {
				continue
			}
			if !yield(row(top), y-top) {
				return
			}
			top = y
		}
	}
}

// colourRuns yields each stretch of one colour in a row of pixels, and its length.
func colourRuns(row []byte) iter.Seq2[rgb, int] {
	return func(yield func(rgb, int) bool) {
		for rest := row; len(rest) > 0; {
			pixel, end := binary.BigEndian.Uint32(rest), 4
			for end < len(rest) && binary.BigEndian.Uint32(rest[end:]) == pixel {
				end += 4
			}
			if !yield(rgb(pixel>>8), end/4) {
				return
			}
			rest = rest[end:]
		}
	}
}

func nearest(palette []rgb, colour rgb) (index uint8) {
	r, g, b := colour.channels()
	least := 1 << 30
	for i, candidate := range palette {
		cr, cg, cb := candidate.channels()
		dr, dg, db := int(cr)-int(r), int(cg)-int(g), int(cb)-int(b)
		if distance := dr*dr + dg*dg + db*db; distance < least {
			index, least = uint8(i), distance
		}
	}
	return index
}
