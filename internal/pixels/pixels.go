// Package pixels reuses the memory of pictures, which is megabytes for each reply.
package pixels

import "image"

// maxKept is the most bytes that an image may have and be kept. Larger ones are too rare to hold memory for.
const maxKept = 4 << 20

// spare is no [sync.Pool], which would drop its megabytes between replies, and so bring on the next collection.
var spare = make(chan []byte, 2)

// New returns an image that may still show an earlier picture, so the caller must paint all of it.
func New(width, height int) *image.RGBA {
	size := 4 * width * height
	var memory []byte
	select {
	case memory = <-spare:
	default:
	}
	if cap(memory) < size {
		memory = make([]byte, size)
	}
	return &image.RGBA{Pix: memory[:size], Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
}

// Recycle gives an image's memory to a later one. It empties the image, so that it can never show that one.
func Recycle(img *image.RGBA) {
	memory := img.Pix
	*img = image.RGBA{}
	if cap(memory) > maxKept {
		return
	}
	select {
	case spare <- memory:
	default:
	}
}
