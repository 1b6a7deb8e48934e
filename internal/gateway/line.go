package gateway

import (
	"bufio"
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"net"
	"os"
	"sync/atomic"
	"time"
)

const (
	// After quietTime a heartbeat is prompted, and without an answer in answerTime the line is dead.
	quietTime  = 4 * time.Second
	answerTime = 3 * time.Second
	// patience bounds each step of connecting, and the reading or writing of one frame.
	patience = 7 * time.Second
)

// Discord's opcodes.
const (
	opDispatch       = 0
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

// A line is the connection under discordgo's WebSocket. It passes frames on
// whole, and breaks rather than pass on one that discordgo would mishandle.
type line struct {
	net.Conn
	broken context.Context
	fail   context.CancelCauseFunc

	greeted     atomic.Bool // The gateway said hello, so an identify or a resume went out.
	established atomic.Bool // The gateway accepted it.
	connected   *atomic.Bool

	source   *bufio.Reader
	unread   []byte
	upgraded bool
	prompted bool
}

func newLine(connected *atomic.Bool) *line {
	broken, fail := context.WithCancelCause(context.Background())
	return &line{broken: broken, fail: fail, connected: connected}
}

func (l *line) dial(ctx context.Context, address string, secure bool) (_ net.Conn, err error) {
	dial := new(net.Dialer).DialContext
	if secure {
		dial = new(tls.Dialer).DialContext
	}
	conn, err := dial(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	l.Conn, l.source = conn, bufio.NewReader(conn)
	context.AfterFunc(l.broken, func() { _ = conn.Close() })
	return l, nil
}

// cut breaks the line with no close frame, which leaves the session open to resume. The first cause stands.
func (l *line) cut(cause error) {
	if l.broken.Err() == nil {
		l.connected.Store(false)
		l.fail(cause)
	}
}

// sayGoodbye ends the session for good, so that the bot shows as offline at once.
func (l *line) sayGoodbye() {
	if l.established.Load() {
		_ = l.SetWriteDeadline(time.Now().Add(time.Second / 2))
		_, _ = l.Conn.Write([]byte(normalClosureFrame)) // The session times out if this is lost.
	}
	l.cut(net.ErrClosed)
}

func (l *line) Write(p []byte) (int, error) {
	if len(p) > 0 && p[0] == closeFrame {
		l.cut(errUnanswered) // With the line still whole, only missed heartbeats make discordgo close.
		return 0, net.ErrClosed
	}
	_ = l.SetWriteDeadline(time.Now().Add(patience))
	n, err := l.Conn.Write(p)
	if err != nil {
		l.cut(err)
	}
	return n, err
}

func (l *line) Read(p []byte) (n int, err error) {
	for len(l.unread) == 0 {
		if l.unread, err = l.next(); err != nil {
			l.cut(err)
			return 0, err
		}
	}
	n = copy(p, l.unread)
	l.unread = l.unread[n:]
	return n, nil
}

// next returns what discordgo should read next: a line of the HTTP handshake, a frame, or nothing.
func (l *line) next() ([]byte, error) {
	if !l.upgraded {
		header, err := l.source.ReadBytes('\n')
		l.upgraded = len(bytes.TrimSpace(header)) == 0
		return header, err
	}

	wait := patience
	if l.prompted {
		wait = answerTime
	} else if l.established.Load() {
		wait = quietTime
	}
	_ = l.SetReadDeadline(time.Now().Add(wait))
	if _, err := l.source.Peek(1); errors.Is(err, os.ErrDeadlineExceeded) {
		if l.prompted || !l.established.Load() {
			return nil, errUnanswered
		}
		l.prompted = true
		return []byte(heartbeatPromptFrame), nil
	} else if err != nil {
		return nil, err
	}
	l.prompted = false

	_ = l.SetReadDeadline(time.Now().Add(patience))
	frame, payload, err := readFrame(l.source)
	if err != nil {
		return nil, err
	}
	return l.screen(frame, payload)
}

// screen returns a frame that is safe to pass on, nothing for one to drop, or why the line must break.
func (l *line) screen(frame, payload []byte) ([]byte, error) {
	const longestControlMessage = 1 << 10
	if frame[0] == closeFrame {
		return nil, closeError(payload)
	}
	var message struct {
		Op   int             `json:"op"`
		Data json.RawMessage `json:"d"`
	}
	if frame[0] == textFrame && len(payload) <= longestControlMessage {
		if err := json.Unmarshal(payload, &message); err != nil {
			return nil, errGarbled
		}
	}
	switch message.Op {
	case opDispatch:
		if frame[0] < closeFrame && !l.established.Swap(true) {
			l.connected.Store(true)
		}
	case opHello:
		l.greeted.Store(true)
	case opReconnect:
		return nil, errAskedToReconnect
	case opInvalidSession:
		if resumable := string(message.Data) == "true"; resumable {
			return nil, errAskedToReconnect
		}
		return nil, errSessionOver
	case opHeartbeatAck:
		if !l.established.Load() {
			return nil, nil // discordgo would deadlock.
		}
	}
	return frame, nil
}
