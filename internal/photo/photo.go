// Package photo makes a host's picture fit to show: upright, small, and without metadata such as its position.
package photo

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"runtime/debug"

	"github.com/disintegration/imaging"
	_ "golang.org/x/image/webp" // for image.Decode

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
)

// Limits on a picture.
const (
	// MaxBytes bounds a picture as it is stored.
	MaxBytes = 2 << 20
	// maxSide is the longer side of a photo that was scaled down.
	maxSide = 1600
	// maxDecodedBytes takes a phone's JPEG of 50 megapixels, or a PNG of 25.
	maxDecodedBytes = 100 << 20
)

// Clean returns a picture without its metadata, and its format: png, jpeg or gif. A drawing keeps every pixel if
// it fits [MaxBytes], and a GIF its animation. A file that is no picture, or is too large, is a mistake.
// It may take over 100 MiB, so callers clean one picture at a time.
func Clean(data []byte) (cleaned []byte, format string, err error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, "", errUnreadable
	}
	orientation, bytesPerPixel := 1, 4.0
	switch model := config.ColorModel; {
	case format == "gif":
		cleaned, err = cleanGIF(data)
		return cleaned, format, err
	case format == "jpeg":
		orientation, bytesPerPixel = inspectJPEG(data)
	case model == color.RGBA64Model || model == color.NRGBA64Model || format == "webp":
		bytesPerPixel = 8
	}
	most := maxDecodedBytes / bytesPerPixel
	if float64(config.Width)*float64(config.Height) > most || max(config.Width, config.Height) > 10*maxSide {
		return nil, "", mistake.New("the picture has %s × %s pixels; a file of its kind may have %d million, "+
			"and %s on a side", english.Number(config.Width), english.Number(config.Height), int(most/1e6),
			english.Number(10*maxSide))
	}

	if config.Width*config.Height > maxSide*maxSide {
		defer debug.FreeOSMemory() // or the next large picture would come on top of this one's garbage
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, "", errUnreadable
	}
	var out bytes.Buffer
	if format != "jpeg" && len(data) <= 2*MaxBytes {
		if err := png.Encode(&out, picture); err != nil || out.Len() <= MaxBytes {
			return out.Bytes(), "png", err
		}
		out.Reset()
	}
	small := upright(imaging.Fit(picture, maxSide, maxSide, imaging.Box), orientation)
	onWhite := imaging.Overlay(imaging.New(small.Rect.Dx(), small.Rect.Dy(), color.White), small, image.Point{}, 1)
	err = jpeg.Encode(&out, onWhite, &jpeg.Options{Quality: 85}) // Even noise fits MaxBytes at this quality.
	return out.Bytes(), "jpeg", err
}

var errUnreadable = mistake.New("the picture must be a whole PNG, JPEG, GIF or still WebP file")

// upright turns a picture as its Exif orientation says.
func upright(picture *image.NRGBA, orientation int) *image.NRGBA {
	turns := map[int]func(image.Image) *image.NRGBA{
		2: imaging.FlipH, 3: imaging.Rotate180, 4: imaging.FlipV, 5: imaging.Transpose,
		6: imaging.Rotate270, 7: imaging.Transverse, 8: imaging.Rotate90,
	}
	if turn, ok := turns[orientation]; ok {
		return turn(picture)
	}
	return picture
}
