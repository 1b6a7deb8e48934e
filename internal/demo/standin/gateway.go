package standin

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

// Gateway opcodes.
const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opPresence       = 3
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

// Gateway close codes.
const (
	closeUnknownOpcode     = 4001
	closeDecodeError       = 4002
	closeNotAuthenticated  = 4003
	closeBadToken          = 4004
	closeAuthenticated     = 4005
	closeBadSequence       = 4007
	closeTimedOut          = 4009
	closeBadShard          = 4010
	closeDisallowedIntents = 4014
)

// A socket is one connection. Its frames are queued, so that no one waits on it.
type socket struct {
	conn    *websocket.Conn
	outbox  chan frame
	session *session
	silent  bool
	closing bool
	// holdFor counts the heartbeats still to come before the held events are sent.
	holdFor int
	held    [][]byte
}

type frame struct {
	kind int
	data []byte
}

func (s *Server) gatewayURL() string { return "ws" + strings.TrimPrefix(s.URL, "http") + "/ws" }

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered.
	}
	conn.SetReadLimit(4096)
	k := &socket{conn: conn, outbox: make(chan frame, 2*replayLength)}
	go k.writeFrames()
	s.greet(k)
	for {
		_, data, err := conn.ReadMessage()
		if err != nil {
			s.hangUp(k, websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway))
			return
		}
		s.receive(k, data)
	}
}

func (k *socket) writeFrames() {
	for f := range k.outbox {
		_ = k.conn.WriteMessage(f.kind, f.data) // The reader notices a broken connection.
		if f.kind == websocket.CloseMessage {
			_ = k.conn.SetReadDeadline(time.Now().Add(time.Second))
		}
	}
}

func (k *socket) queue(f frame) {
	if k.silent || k.closing {
		return
	}
	select {
	case k.outbox <- f:
	default:
		k.drop()
	}
}

func (k *socket) sendEvent(event []byte) {
	if k.holdFor > 0 {
		k.held = append(k.held, event)
		return
	}
	k.queue(frame{websocket.TextMessage, event})
}

func (k *socket) acknowledgeHeartbeat() {
	k.send(opHeartbeatAck, nil)
	k.holdFor = max(0, k.holdFor-1)
	held := k.held
	k.held = nil
	for _, event := range held {
		k.sendEvent(event)
	}
}

func (k *socket) send(op int, data any) {
	k.queue(frame{websocket.TextMessage, encode(object{"op": op, "d": data, "s": nil, "t": nil})})
}

func (k *socket) close(code int, reason string) {
	k.queue(frame{websocket.CloseMessage, websocket.FormatCloseMessage(code, reason)})
	k.closing = true
	k.detach()
}

func (k *socket) drop() {
	_ = k.conn.Close()
	k.closing = true
	k.detach()
}

func (k *socket) detach() {
	if k.session != nil && k.session.socket == k {
		k.session.socket = nil
	}
}

// SetHeartbeat changes the interval that later connections are asked for.
func (s *Server) SetHeartbeat(interval time.Duration) {
	defer s.change()()
	s.heartbeat = interval
}

func (s *Server) greet(k *socket) {
	defer s.change()()
	s.counts.Dials++
	s.sockets[k] = true
	k.send(opHello, object{"heartbeat_interval": s.heartbeat.Milliseconds()})
}

// hangUp removes a closed socket. After a normal closure, its session cannot be resumed.
func (s *Server) hangUp(k *socket, closedNormally bool) {
	defer s.change()()
	if closedNormally && !k.silent && !k.closing {
		s.endSession(k.session)
	}
	k.drop()
	delete(s.sockets, k)
	close(k.outbox)
	idle := slices.DeleteFunc(slices.Clone(s.sessions), func(n *session) bool { return n.socket != nil })
	if len(idle) > idleSessions {
		s.endSession(idle[0])
	}
}

func (s *Server) receive(k *socket, data []byte) {
	defer s.change()()
	var in struct {
		Op   int             `json:"op"`
		Data json.RawMessage `json:"d"`
	}
	switch {
	case k.silent || k.closing:
	case json.Unmarshal(data, &in) != nil:
		k.close(closeDecodeError, "Error while decoding payload.")
	case in.Op == opHeartbeat:
		s.counts.Heartbeats++
		k.acknowledgeHeartbeat()
	case in.Op == opIdentify || in.Op == opResume:
		s.logIn(k, in.Op, in.Data)
	case k.session == nil:
		k.close(closeNotAuthenticated, "Not authenticated.")
	case in.Op != opPresence:
		k.close(closeUnknownOpcode, "Unknown opcode.")
	}
}
