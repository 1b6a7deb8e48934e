package photo

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
)

// inspectJPEG reads a JPEG's orientation, and how much memory decoding it takes. Package imaging can read the
// orientation too, but turns a photo before it scales it down, which takes four times the memory.
func inspectJPEG(data []byte) (orientation int, bytesPerPixel float64) {
	const baseline, progressive, scan, exif = 0xC0, 0xC2, 0xDA, 0xE1
	bytesPerPixel = 20 // the worst, for a file whose header is not found
	for data = data[2:]; len(data) >= 4 && data[0] == 0xFF && data[1] != scan; {
		end := min(len(data), max(4, 2+int(binary.BigEndian.Uint16(data[2:]))))
		marker, body := data[1], data[4:end]
		data = data[end:]
		if tiff, ok := bytes.CutPrefix(body, []byte("Exif\x00\x00")); ok && marker == exif {
			orientation = exifOrientation(tiff)
		}
		if marker < baseline || marker > progressive || len(body) < 9 {
			continue
		}
		// A phone keeps one sample of each colour for every two or four of brightness.
		samples := func(channel int) float64 { return float64(max(1, body[7+3*channel]>>4*(body[7+3*channel]&15))) }
		channels := (len(body) - 6) / 3
		bytesPerPixel = 0
		for channel := range channels {
			bytesPerPixel += samples(channel) / samples(0)
		}
		if marker == progressive { // The decoder also holds an int32 for each sample.
			bytesPerPixel *= 5
		}
		if channels > 3 {
			bytesPerPixel += 4
		}
	}
	return orientation, bytesPerPixel
}

// exifOrientation reads only the first directory, as the next is about a thumbnail.
func exifOrientation(tiff []byte) int {
	const tag, entryBytes = 0x0112, 12
	if len(tiff) < 8 {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(order.Uint32(tiff[4:]), uint32(len(tiff)-2)):]
	entries := min(int(order.Uint16(directory)), (len(directory)-2)/entryBytes)
	for entry := range slices.Chunk(directory[2:][:entries*entryBytes], entryBytes) {
		if order.Uint16(entry) == tag {
			return int(order.Uint16(entry[8:]))
		}
	}
	return 0
}

// cleanGIF copies a GIF's frames and their timing. It decodes none, as there may be thousands.
func cleanGIF(data []byte) ([]byte, error) {
	const extension, frame, trailer = 0x21, 0x2C, 0x3B
	if len(data) > MaxBytes {
		return nil, mistake.New("a GIF may have up to %s", english.Bytes(MaxBytes))
	}
	paletteBytes := func(flags byte) int { return int(flags>>7) * 3 << (flags&7 + 1) }
	at := 13 + paletteBytes(data[10])
	cleaned := bytes.Clone(data[:min(at, len(data))])
	for at+10 < len(data) && (data[at] == extension || data[at] == frame) {
		block, end := data[at:], 2
		if block[0] == frame {
			end = 11 + paletteBytes(block[9])
		}
		for end < len(block) && block[end] != 0 {
			end += 1 + int(block[end])
		}
		if end >= len(block) {
			return nil, errUnreadable
		}
		if block[0] == frame || block[1] == 0xF9 || bytes.HasPrefix(block[3:], []byte("NETSCAPE2.0")) {
			cleaned = append(cleaned, block[:end+1]...)
		}
		at += end + 1
	}
	return append(cleaned, trailer), nil
}
