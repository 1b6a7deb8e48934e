package standin

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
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
	case op == opIdentify && !s.budget.spend():
		k.close(closeBadToken, "Authentication failed.") // Discord resets the token.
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
	n := &session{id: rand.Text(), shard: l.Shard[0], shards: l.Shard[1], intents: l.Intents, socket: k}
	k.session = n
	s.sessions = append(s.sessions, n)

	guilds := slices.DeleteFunc(s.botGuilds(), func(g *Guild) bool { return !n.serves(g) })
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
			k.sendEvent(event)
		}
		n.dispatch("RESUMED", []byte("{}"))
	}
}

// Shard is the number of the shard that serves the guild, given their number.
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
		n.socket.sendEvent(text)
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

const identifiesPerDay = 1000

// GatewayLimits is what GET /gateway/bot reports. Until it is set, a whole day's identifies remain.
type GatewayLimits struct {
	Shards         int           // how many Discord recommends: 1 unless set
	Remaining      int           // identifies left until the reset
	ResetAfter     time.Duration // in real time: a day unless set
	MaxConcurrency int           // identifies in 5 seconds: 1 unless set
}

// An identifyBudget is the limits as they stand.
type identifyBudget struct {
	GatewayLimits
	resetAt time.Time
}

// SetGatewayLimits replaces the limits. Each identify then takes one from Remaining.
func (s *Server) SetGatewayLimits(limits GatewayLimits) {
	defer s.change()()
	s.budget = identifyBudget{limits, time.Now().Add(cmp.Or(limits.ResetAfter, 24*time.Hour))}
}

func (b *identifyBudget) refill() {
	if time.Now().After(b.resetAt) {
		b.Remaining, b.resetAt = identifiesPerDay, time.Now().Add(24*time.Hour)
	}
}

// spend reports whether there was an identify left.
func (b *identifyBudget) spend() bool {
	b.refill()
	if b.Remaining == 0 {
		return false
	}
	b.Remaining--
	return true
}

func (s *Server) getGateway(call) ([]byte, *Refusal) {
	return encode(object{"url": s.gatewayURL()}), nil
}

func (s *Server) getGatewayBot(call) ([]byte, *Refusal) {
	b := &s.budget
	b.refill()
	limit := object{
		"total": identifiesPerDay, "remaining": b.Remaining,
		"reset_after": time.Until(b.resetAt).Milliseconds() + 1, "max_concurrency": cmp.Or(b.MaxConcurrency, 1),
	}
	return encode(object{"url": s.gatewayURL(), "shards": cmp.Or(b.Shards, 1), "session_start_limit": limit}), nil
}
