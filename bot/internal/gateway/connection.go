package gateway

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"sync/atomic"
	"time"
)

// Discord's opcodes.
const (
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

// WebSocket framing (RFC 6455, section 5.2).
const (
	textFrame, closeFrame = 0x81, 0x88
	// normalClosure is close code 1000 from a client, under a mask of zeros.
	normalClosure = "\x88\x82\x00\x00\x00\x00\x03\xE8"

	maxFrameBytes = 64 << 20
	// maxControlBytes saves parsing long frames twice: only events are longer.
	maxControlBytes = 1 << 10
)

// A connection wraps the network connection of discordgo's WebSocket. It ends rather than pass on a frame that
// discordgo would mishandle, and sends no close frame then, so that the session can resume.
type connection struct {
	net.Conn
	ctx context.Context
	end context.CancelCauseFunc

	greeted     atomic.Bool // The gateway said hello, so an identify or a resume went out.
	established atomic.Bool // The gateway accepted it.
	// caughtUp is when READY or RESUMED came, which follows the events that were missed.
	caughtUp atomic.Pointer[time.Time]

	// timeout ends the connection unless hello comes, and then each heartbeat's acknowledgement.
	timeout    *time.Timer
	ackTimeout time.Duration

	source   *bufio.Reader
	unread   []byte
	upgraded bool
}

func newConnection() *connection {
	ctx, end := context.WithCancelCause(context.Background())
	return &connection{ctx: ctx, end: end, timeout: time.AfterFunc(helloTimeout, func() { end(errSilent) })}
}

type dialFunc = func(ctx context.Context, network, address string) (net.Conn, error)

// over returns a dial function that puts c on top of what dial opens.
func (c *connection) over(dial dialFunc) dialFunc {
	return func(_ context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(c.ctx, network, address)
		if err != nil {
			return nil, err
		}
		c.Conn, c.source = conn, bufio.NewReader(conn)
		context.AfterFunc(c.ctx, func() { _ = conn.Close() })
		return c, nil
	}
}

// logOut ends the session too, so that the bot shows as offline at once.
func (c *connection) logOut() {
	if c.established.Load() {
		_ = c.SetWriteDeadline(time.Now().Add(time.Second / 2))
		_, _ = io.WriteString(c, normalClosure) // The session times out if this is lost.
	}
	c.end(net.ErrClosed)
}

// Write sends nothing after the end, when discordgo's close frame would forfeit the session.
func (c *connection) Write(p []byte) (int, error) {
	if c.ctx.Err() != nil {
		return 0, net.ErrClosed
	}
	return c.Conn.Write(p)
}

func (c *connection) Read(p []byte) (n int, err error) {
	if len(c.unread) == 0 {
		c.unread, err = c.next()
	}
	if err != nil {
		c.end(err)
		return 0, err
	}
	n = copy(p, c.unread)
	c.unread = c.unread[n:]
	return n, nil
}

// next returns a line of the HTTP handshake or, after that, a frame.
func (c *connection) next() ([]byte, error) {
	if !c.upgraded {
		line, err := c.source.ReadBytes('\n')
		c.upgraded = len(bytes.TrimSpace(line)) == 0
		return line, err
	}
	frame, payload, err := readFrame(c.source)
	switch {
	case err != nil:
		return nil, err
	case frame[0] == closeFrame:
		return nil, closeError(payload)
	case frame[0] != textFrame || len(payload) > maxControlBytes:
		return frame, nil
	}
	return c.control(frame, payload)
}

// control acts on a short message, and returns what discordgo should read for it.
func (c *connection) control(frame, payload []byte) ([]byte, error) {
	var message struct {
		Op   int
		Data json.RawMessage `json:"d"`
	}
	err := json.Unmarshal(payload, &message)
	switch {
	case err != nil:
		return nil, errGarbled
	case message.Op == opInvalidSession && string(message.Data) != "true":
		return nil, errSessionOver
	case message.Op == opInvalidSession, message.Op == opReconnect:
		return nil, errAskedToReconnect
	case message.Op == opHello:
		var hello struct {
			Milliseconds int `json:"heartbeat_interval"`
		}
		if json.Unmarshal(message.Data, &hello) != nil || hello.Milliseconds <= 0 {
			return nil, errGarbled
		}
		c.greeted.Store(true)
		c.ackTimeout = time.Duration(hello.Milliseconds) * time.Millisecond * 3 / 2
		c.timeout.Reset(c.ackTimeout)
		// discordgo holds its lock and sends no heartbeat until a second message comes, which it takes for READY.
		return bytes.Repeat(frame, 2), nil
	case !c.greeted.Load():
		return nil, errGarbled
	case message.Op == opHeartbeatAck:
		c.timeout.Reset(c.ackTimeout)
	}
	return frame, nil
}

// readFrame reads one frame from a server, and returns all of it and its payload.
func readFrame(source *bufio.Reader) (frame, payload []byte, err error) {
	header, err := source.Peek(2)
	if err != nil {
		return nil, nil, err
	}
	headerSize, size := 2, uint64(header[1])
	// A frame with a longer header has more than ten bytes. Should they not come, reading it fails below.
	if size >= 126 {
		var long [10]byte
		header, _ = source.Peek(len(long))
		copy(long[:], header)
		headerSize, size = 4, uint64(binary.BigEndian.Uint16(long[2:]))
		if long[1] > 126 {
			headerSize, size = 10, binary.BigEndian.Uint64(long[2:])
		}
	}
	if size > maxFrameBytes {
		return nil, nil, errGarbled
	}
	frame = make([]byte, headerSize+int(size))
	_, err = io.ReadFull(source, frame)
	return frame, frame[headerSize:], err
}

var (
	errSilent           = errors.New("the gateway went silent")
	errGarbled          = errors.New("the gateway sent a frame that cannot be read")
	errAskedToReconnect = errors.New("the gateway asked for a new connection")
	errSessionOver      = errors.New("the gateway ended the session")
)

// closeError reads a close frame's payload.
func closeError(payload []byte) error {
	var code int
	if len(payload) >= 2 {
		code = int(binary.BigEndian.Uint16(payload))
	}
	advice, fatal := map[int]string{
		4004: ErrTokenRejected.Error(),
		4010: "the shard is invalid; check SHARD_ID and SHARD_COUNT",
		4011: "sharding is required; raise SHARD_COUNT and run a process for each SHARD_ID",
		4012: "this API version is invalid; upgrade Gridbot",
		4013: "the intents are invalid; upgrade Gridbot",
		4014: "an intent is disallowed; check the application's Bot page in the developer portal",
	}[code]
	switch {
	case fatal:
		return fmt.Errorf("%w with code %d: %s", errFatalClose, code, advice)
	case code == 4003, code == 4006, code == 4007, code == 4009:
		return fmt.Errorf("%w, with code %d", errSessionOver, code)
	}
	return fmt.Errorf("the gateway closed with code %d", code)
}
