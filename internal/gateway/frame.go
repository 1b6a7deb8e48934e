package gateway

import (
	"bufio"
	"encoding/binary"
	"io"
)

// The first byte of a whole WebSocket frame (RFC 6455, section 5.2).
const (
	textFrame  = 0x81
	closeFrame = 0x88
)

const (
	// heartbeatPromptFrame is how the gateway itself asks for a heartbeat.
	heartbeatPromptFrame = "\x81\x08" + `{"op":1}`
	// normalClosureFrame is close code 1000 from a client, under a mask of zeros.
	normalClosureFrame = "\x88\x82\x00\x00\x00\x00\x03\xE8"

	maxFrameBytes = 64 << 20
)

// readFrame reads one frame from a server, and returns all of it and its payload.
func readFrame(source *bufio.Reader) (frame, payload []byte, err error) {
	header, err := source.Peek(2)
	if err != nil {
		return nil, nil, err
	}
	size := uint64(header[1])
	switch {
	case size == 126:
		if header, err = source.Peek(4); err == nil {
			size = uint64(binary.BigEndian.Uint16(header[2:]))
		}
	case size == 127:
		if header, err = source.Peek(10); err == nil {
			size = binary.BigEndian.Uint64(header[2:])
		}
	case size > 127:
		err = errGarbled // Servers never mask.
	}
	if err != nil {
		return nil, nil, err
	}
	if size > maxFrameBytes {
		return nil, nil, errGarbled
	}
	frame = make([]byte, len(header)+int(size))
	_, err = io.ReadFull(source, frame)
	return frame, frame[len(header):], err
}
