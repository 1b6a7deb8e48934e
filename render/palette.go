package render

import (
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
	for colour, length := range colourRuns(source) {
		area[colour] += length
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
	for colour, length := range colourRuns(source) {
		if i := index[colour]; i != 0 {
			for x := range rest[:length] {
				rest[x] = i
			}
		}
		rest = rest[length:]
	}
	return result
}

// colourRuns yields each stretch of one colour, and its length, in reading order.
func colourRuns(source *image.RGBA) iter.Seq2[rgb, int] {
	return func(yield func(rgb, int) bool) {
		for y := range source.Rect.Dy() {
			for row := source.Pix[y*source.Stride:][:4*source.Rect.Dx()]; len(row) > 0; {
				pixel, end := binary.BigEndian.Uint32(row), 4
				for end < len(row) && binary.BigEndian.Uint32(row[end:]) == pixel {
					end += 4
				}
				if !yield(rgb(pixel>>8), end/4) {
					return
				}
				row = row[end:]
			}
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
