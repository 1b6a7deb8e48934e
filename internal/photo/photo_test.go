package photo_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/color/palette"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/photo"
)

const secret = "60.17N 24.94E"

// phoneJPEG is white but for its top left corner.
func phoneJPEG(t testing.TB, width, height int, orientation byte) []byte {
	picture := imaging.Paste(imaging.New(width, height, color.White), imaging.New(width/4, height/4, color.Black), image.Point{})
	var out bytes.Buffer
	if err := jpeg.Encode(&out, picture, nil); err != nil {
		t.Fatal(err)
	}
	exif := "Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(orientation) + "\x00\x00\x00\x00\x00\x00" + secret
	return slices.Concat([]byte{0xFF, 0xD8, 0xFF, 0xE1, 0, byte(len(exif) + 2)}, []byte(exif), out.Bytes()[2:], []byte(secret))
}

func clean(t *testing.T, data []byte, wantFormat string) ([]byte, image.Image) {
	t.Helper()
	cleaned, format, err := photo.Clean(data)
	if err != nil || format != wantFormat || len(cleaned) > photo.MaxBytes || bytes.Contains(cleaned, []byte(secret)) {
		t.Fatalf("got a %s of %d bytes, or one with its metadata: %v", format, len(cleaned), err)
	}
	picture, _, err := image.Decode(bytes.NewReader(cleaned))
	if err != nil {
		t.Fatal(err)
	}
	return cleaned, picture
}

func TestAPhotoIsTurnedAsTheLibraryTurnsIt(t *testing.T) {
	for orientation := range byte(9) {
		data := phoneJPEG(t, 64, 32, orientation)
		want, err := imaging.Decode(bytes.NewReader(data), imaging.AutoOrientation(true))
		_, got := clean(t, data, "jpeg")
		if err != nil || got.Bounds() != want.Bounds() {
			t.Fatalf("orientation %d gives %v, want %v (%v)", orientation, got.Bounds(), want.Bounds(), err)
		}
		right, bottom := want.Bounds().Dx()-1, want.Bounds().Dy()-1
		for _, corner := range []image.Point{{0, 0}, {right, 0}, {0, bottom}, {right, bottom}} {
			dark := func(picture image.Image) bool { r, _, _, _ := picture.At(corner.X, corner.Y).RGBA(); return r < 0x8000 }
			if dark(got) != dark(want) {
				t.Errorf("orientation %d has the wrong corner at %v", orientation, corner)
			}
		}
	}
}

func TestOnlyThePhotosOwnOrientationCounts(t *testing.T) {
	// With no entry in the first directory, the orientation that follows is a thumbnail's.
	data := bytes.Replace(phoneJPEG(t, 64, 32, 6), []byte("\x08\x00\x01\x01\x12"), []byte("\x08\x00\x00\x01\x12"), 1)
	if _, got := clean(t, data, "jpeg"); got.Bounds().Size() != image.Pt(64, 32) {
		t.Errorf("the photo was turned, to %v", got.Bounds())
	}
}

func TestALargePhotoIsScaledDown(t *testing.T) {
	if _, got := clean(t, phoneJPEG(t, 2000, 1000, 6), "jpeg"); got.Bounds().Size() != image.Pt(800, 1600) {
		t.Errorf("the photo is %v", got.Bounds())
	}
	noise := image.NewRGBA(image.Rect(0, 0, 1600, 1600))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	for i := 3; i < len(noise.Pix); i += 4 {
		noise.Pix[i] = 255
	}
	var out bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&out, noise); err != nil {
		t.Fatal(err)
	}
	clean(t, out.Bytes(), "jpeg")
}

func pngChunk(kind, body string) []byte {
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), kind+body...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

func TestADrawingKeepsItsPixels(t *testing.T) {
	drawing := imaging.New(3000, 2, color.NRGBA{1, 2, 3, 4})
	var out bytes.Buffer
	if err := png.Encode(&out, drawing); err != nil {
		t.Fatal(err)
	}
	_, got := clean(t, slices.Insert(out.Bytes(), 33, pngChunk("tEXt", "Comment\x00"+secret)...), "png")
	if !bytes.Equal(imaging.Clone(got).Pix, drawing.Pix) {
		t.Error("the pixels have changed")
	}
}

func animation(t testing.TB) []byte {
	frame := image.NewPaletted(image.Rect(0, 0, 4, 4), palette.Plan9)
	var out bytes.Buffer
	if err := gif.EncodeAll(&out, &gif.GIF{Image: []*image.Paletted{frame, frame}, Delay: []int{5, 7}}); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestAGIFKeepsItsAnimation(t *testing.T) {
	want := animation(t)
	comment := slices.Concat([]byte{0x21, 0xFE, byte(len(secret))}, []byte(secret), []byte{0})
	if got, _ := clean(t, slices.Insert(slices.Clone(want), 13, comment...), "gif"); !bytes.Equal(got, want) {
		t.Error("more than the comment has changed")
	}
}

func TestWhatIsNoPictureOrHasTooManyPixelsIsRefused(t *testing.T) {
	huge := append([]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", "\x00\x00\x27\x10\x00\x00\x27\x10\x08\x06\x00\x00\x00")...)
	for want, data := range map[string][]byte{"10,000 × 10,000": huge, "whole PNG": phoneJPEG(t, 64, 64, 1)[:700], "PNG, JPEG": []byte("text")} {
		_, _, err := photo.Clean(data)
		if message, _ := mistake.Message(err); !strings.Contains(message, want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzClean(f *testing.F) {
	f.Add(phoneJPEG(f, 8, 8, 6))
	f.Add(animation(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		cleaned, _, err := photo.Clean(data)
		if _, told := mistake.Message(err); err != nil && !told || len(cleaned) > photo.MaxBytes+1 {
			t.Errorf("got %d bytes, %v", len(cleaned), err)
		}
	})
}

func BenchmarkAPhotoOf50Megapixels(b *testing.B) {
	data := phoneJPEG(b, 8160, 6120, 6)
	b.ReportAllocs()
	for b.Loop() {
		if _, _, err := photo.Clean(data); err != nil {
			b.Fatal(err)
		}
	}
}
