package standin

import (
	"encoding/json"
	"fmt"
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

const (
	intentGuilds      = 1
	privilegedIntents = 1<<1 | 1<<8 | 1<<15

	replayLength = 4096 // events that a session can be resumed across
	idleSessions = 16   // sessions that wait to be resumed
)

// A session outlives its socket, so that it can be resumed on another.
type session struct {
	id            string
	shard, shards uint64
	intents       int
	sequence      int
	events        [][]byte // the latest, ending with number sequence
	socket        *socket  // nil while disconnected
}

// A socket is one connection. Its frames are queued, so that no one waits on it.
type socket struct {
	conn    *websocket.Conn
	outbox  chan frame
	session *session
	silent  bool
	closing bool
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

func (s *Server) greet(k *socket) {
	defer s.change()()
	s.counts.Dials++
	s.sockets[k] = true
	k.send(opHello, object{"heartbeat_interval": s.config.Heartbeat.Milliseconds()})
}

// hangUp clears a socket away. A bot that says goodbye forfeits its session.
func (s *Server) hangUp(k *socket, goodbye bool) {
	defer s.change()()
	if goodbye && !k.silent && !k.closing {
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

func (s *Server) endSession(ended *session) {
	s.sessions = slices.DeleteFunc(s.sessions, func(n *session) bool { return n == ended })
}

// A login is the data of an identify or a resume.
type login struct {
	Token     string   `json:"token"`
	Intents   int      `json:"intents"`
	Shard     []uint64 `json:"shard"`
	SessionID string   `json:"session_id"`
	Sequence  int      `json:"seq"`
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
		k.send(opHeartbeatAck, nil)
	case in.Op == opIdentify || in.Op == opResume:
		s.logIn(k, in.Op, in.Data)
	case k.session == nil:
		k.close(closeNotAuthenticated, "Not authenticated.")
	case in.Op != opPresence:
		k.close(closeUnknownOpcode, "Unknown opcode.")
	}
}

func (s *Server) logIn(k *socket, op int, data []byte) {
	if op == opIdentify {
		s.counts.Identifies++
	}
	var l login
	switch {
	case json.Unmarshal(data, &l) != nil:
		k.close(closeDecodeError, "Error while decoding payload.")
	case strings.TrimPrefix(l.Token, "Bot ") != s.Token:
		k.close(closeBadToken, "Authentication failed.")
	case k.session != nil:
		k.close(closeAuthenticated, "Already authenticated.")
	case !s.survivesLogin(k):
	case op == opIdentify:
		s.identify(k, l)
	default:
		s.resume(k, l)
	}
}

func (s *Server) identify(k *socket, l login) {
	if l.Shard == nil {
		l.Shard = []uint64{0, 1}
	}
	if len(l.Shard) != 2 || l.Shard[0] >= l.Shard[1] {
		k.close(closeBadShard, "Invalid shard.")
		return
	}
	if l.Intents&privilegedIntents != 0 {
		k.close(closeDisallowedIntents, "Disallowed intent(s).")
		return
	}
	n := &session{id: secret(), shard: l.Shard[0], shards: l.Shard[1], intents: l.Intents, socket: k}
	k.session = n
	s.sessions = append(s.sessions, n)

	guilds := slices.DeleteFunc(slices.Clone(s.guilds), func(g *Guild) bool { return !g.installed || !n.serves(g) })
	stubs := []object{}
	for _, g := range guilds {
		stubs = append(stubs, object{"id": g.ID, "unavailable": true})
	}
	n.dispatch("READY", encode(object{
		"v": 10, "user": s.Bot, "session_id": n.id, "resume_gateway_url": s.gatewayURL(),
		"application": object{"id": s.Bot.ID, "flags": 0}, "guilds": stubs, "shard": l.Shard,
	}))
	if n.intents&intentGuilds != 0 {
		for _, g := range guilds {
			n.dispatch("GUILD_CREATE", encode(g.wire()))
		}
	}
}

func (s *Server) resume(k *socket, l login) {
	n := find(s.sessions, func(n *session) bool { return n.id == l.SessionID })
	switch {
	case n == nil || n.sequence-l.Sequence > len(n.events):
		s.endSession(n)
		k.send(opInvalidSession, false)
	case l.Sequence > n.sequence:
		s.endSession(n)
		k.close(closeBadSequence, "Invalid seq.")
	default:
		if n.socket != nil {
			n.socket.drop()
		}
		n.socket, k.session = k, n
		s.counts.Resumes++
		for _, event := range n.events[len(n.events)-(n.sequence-l.Sequence):] {
			k.queue(frame{websocket.TextMessage, event})
		}
		n.dispatch("RESUMED", []byte("{}"))
	}
}

// Shard is the number of the shard that serves the guild, among so many.
func (g *Guild) Shard(shards int) int { return int(number(g.ID) >> serialBits % uint64(shards)) }

// serves applies Discord's sharding, by which direct messages go to shard 0.
func (n *session) serves(g *Guild) bool {
	if g == nil {
		return n.shard == 0
	}
	return uint64(g.Shard(int(n.shards))) == n.shard
}

func (n *session) dispatch(event string, data []byte) {
	n.sequence++
	text := fmt.Appendf(nil, `{"op":%d,"s":%d,"t":%q,"d":%s}`, opDispatch, n.sequence, event, data)
	n.events = keepLast(n.events, text, replayLength, nil)
	if n.socket != nil {
		n.socket.queue(frame{websocket.TextMessage, text})
	}
}

// dispatch sends an event to every session that serves the guild and has the intents.
func (s *Server) dispatch(g *Guild, intents int, event string, data []byte) {
	for _, n := range s.sessions {
		if n.serves(g) && n.intents&intents == intents {
			n.dispatch(event, data)
		}
	}
}

func (s *Server) announce(g *Guild, event string, data object) {
	s.dispatch(g, intentGuilds, event, encode(data))
}
