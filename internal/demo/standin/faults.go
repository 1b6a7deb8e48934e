package standin

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"time"
)

// faults holds the faults that have been asked for and have not happened yet.
type faults struct {
	requests []queuedFault
	logins   []GatewayFault
}

type queuedFault struct {
	Fault
	route Route
	left  int
}

// Fault is a way to answer a REST request or a download badly. Set one of
// Status, Delay, Stall, Cut, Oversize and Redirect.
type Fault struct {
	Status     int           // such as 429 or 503
	Code       int           // Discord's own error code, such as 50083 for an archived thread
	RetryAfter time.Duration // of a 429: 10 ms unless set
	HTML       bool          // the error is a proxy's page, not JSON
	Global     bool          // the 429 is for the bot's global limit, not for the route's

	// Delay makes a REST request slow to arrive, as an upload may be. If the client gives up, it never does.
	Delay time.Duration

	Stall    bool   // start an answer, and never finish it
	Cut      bool   // promise a longer answer, then drop the connection
	Oversize int    // answer with this many bytes, whatever size was declared
	Redirect string // send the client to this URL, which must be on loopback

	// AfterEffect lets the request take effect first, so that only its answer is lost.
	AfterEffect bool
}

// Fail causes a fault on the next n requests on a route. Faults on one route take turns
// in the order given.
func (s *Server) Fail(route Route, n int, fault Fault) {
	if fault.Redirect != "" && !onLoopback(fault.Redirect) {
		panic("standin: a redirect must stay on loopback")
	}
	defer s.change()()
	s.faults.requests = append(s.faults.requests, queuedFault{fault, route, n})
}

func onLoopback(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		return false
	}
	ip, err := netip.ParseAddr(parsed.Hostname())
	return err == nil && ip.IsLoopback()
}

// arrive counts a request, and returns the fault that is due for it.
func (s *Server) arrive(route Route, r *http.Request) (fault Fault, due bool) {
	defer s.change()()
	s.counts.Requests[route]++
	s.counts.Bytes += int(r.ContentLength)
	s.counts.UserAgents[route] = r.UserAgent()
	i := slices.IndexFunc(s.faults.requests, func(f queuedFault) bool { return f.route == route && f.left > 0 })
	if i < 0 {
		return Fault{}, false
	}
	s.faults.requests[i].left--
	return s.faults.requests[i].Fault, true
}

func (fault Fault) serve(w http.ResponseWriter, r *http.Request) {
	switch {
	case fault.Redirect != "":
		http.Redirect(w, r, fault.Redirect, http.StatusFound)
	case fault.Oversize > 0:
		block := slices.Repeat([]byte("#.##\n"), 1<<12)
		for left := fault.Oversize; left > 0 && r.Context().Err() == nil; left -= len(block) {
			_, _ = w.Write(block[:min(left, len(block))])
			_ = http.NewResponseController(w).Flush() // so that no length is declared
		}
	case fault.Stall || fault.Cut:
		w.Header().Set("Content-Length", "2")
		_, _ = w.Write([]byte("#"))
		_ = http.NewResponseController(w).Flush()
		if fault.Stall {
			<-r.Context().Done()
		}
	default:
		writeFailure(w, fault)
	}
}

func writeFailure(w http.ResponseWriter, fault Fault) {
	status := cmp.Or(fault.Status, http.StatusInternalServerError)
	body := object{"code": fault.Code, "message": http.StatusText(status)}
	if status == http.StatusTooManyRequests {
		wait := cmp.Or(fault.RetryAfter, 10*time.Millisecond).Seconds()
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(wait))))
		if fault.Global {
			w.Header().Set("X-RateLimit-Scope", "global")
			w.Header().Set("X-RateLimit-Global", "true")
		} else if !fault.HTML {
			w.Header().Set("X-RateLimit-Scope", "user")
			w.Header().Set("X-RateLimit-Limit", "5")
			w.Header().Set("X-RateLimit-Remaining", "0")
			w.Header().Set("X-RateLimit-Reset-After", fmt.Sprintf("%.3f", wait))
		}
		body = object{"message": "You are being rate limited.", "retry_after": wait, "global": fault.Global}
	}
	if fault.HTML {
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(status)
		_, _ = fmt.Fprintf(w, "<html><title>%s</title></html>", http.StatusText(status))
		return
	}
	writeJSON(w, status, encode(body))
}

// GatewayFault is something that goes wrong on a gateway connection.
type GatewayFault struct {
	cause    func(*Server, *socket)
	harmless bool // a login goes on after it
}

// Drop cuts the connection without a close frame. The session can be resumed.
func Drop() GatewayFault {
	return GatewayFault{cause: func(_ *Server, k *socket) { k.drop() }}
}

// Silence leaves the connection open, but nothing passes either way again.
// The session can be resumed on another.
func Silence() GatewayFault {
	return GatewayFault{cause: func(_ *Server, k *socket) { k.silent = true }}
}

// Reconnect asks the bot to reconnect, and holds its events until it resumes.
func Reconnect() GatewayFault {
	return GatewayFault{cause: func(_ *Server, k *socket) {
		k.send(opReconnect, nil)
		k.detach()
	}}
}

// StrayAck acknowledges a heartbeat that was not sent.
func StrayAck() GatewayFault {
	return GatewayFault{harmless: true, cause: func(_ *Server, k *socket) { k.send(opHeartbeatAck, nil) }}
}

// LateReady holds back a login's events until the bot has sent a number of heartbeats.
func LateReady(heartbeats int) GatewayFault {
	return GatewayFault{harmless: true, cause: func(_ *Server, k *socket) { k.holdFor = heartbeats }}
}

// InvalidSession tells the bot to log in again, by resuming or afresh.
func InvalidSession(resumable bool) GatewayFault {
	return GatewayFault{cause: func(s *Server, k *socket) {
		k.send(opInvalidSession, resumable)
		k.detach()
		if !resumable {
			s.endSession(k.session)
		}
		k.session = nil
	}}
}

// CloseWith closes the connection with a code, such as 4004 for a revoked
// token. The session ends too, if it would on Discord.
func CloseWith(code int) GatewayFault {
	return GatewayFault{cause: func(s *Server, k *socket) {
		k.close(code, "")
		if code == closeBadToken || code == closeBadSequence || code >= closeTimedOut {
			s.endSession(k.session)
		}
	}}
}

// FailGateway causes a fault now, on every open connection.
func (s *Server) FailGateway(fault GatewayFault) {
	defer s.change()()
	for k := range s.sockets {
		fault.cause(s, k)
	}
}

// FailLogins causes a fault at each of the next n identifies or resumes,
// before READY or RESUMED.
func (s *Server) FailLogins(n int, fault GatewayFault) {
	defer s.change()()
	s.faults.logins = append(s.faults.logins, slices.Repeat([]GatewayFault{fault}, n)...)
}

func (s *Server) survivesLogin(k *socket) bool {
	if len(s.faults.logins) == 0 {
		return true
	}
	fault := s.faults.logins[0]
	s.faults.logins = s.faults.logins[1:]
	fault.cause(s, k)
	return fault.harmless
}

// A rateLimit gives each channel, server or interaction a bucket of requests.
type rateLimit struct {
	name    string
	size    int
	window  time.Duration
	buckets map[string]bucket
}

type bucket struct {
	used    int
	resetAt time.Time
}

// SetRateLimit allows a route a number of requests in a window of real time, together with any routes that share its
// bucket. One more is refused with a 429.
func (s *Server) SetRateLimit(route Route, requests int, window time.Duration, sharing ...Route) {
	defer s.change()()
	limit := rateLimit{fmt.Sprintf("%x", route), requests, window, map[string]bucket{}}
	for _, route := range append(sharing, route) {
		s.rateLimits[route] = limit
	}
}

// takeFromBucket writes the rate-limit headers, and returns how long a request came too early.
func (s *Server) takeFromBucket(route Route, w http.ResponseWriter, r *http.Request) (early time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	limit, limited := s.rateLimits[route]
	if !limited {
		return 0
	}
	key, now := r.PathValue("channel")+r.PathValue("guild")+r.PathValue("token"), time.Now()
	b := limit.buckets[key]
	if !now.Before(b.resetAt) {
		b = bucket{resetAt: now.Add(limit.window)}
	}
	b.used++
	limit.buckets[key] = b
	left := b.resetAt.Sub(now) + time.Millisecond // Rounding must not shorten it.
	w.Header().Set("X-RateLimit-Bucket", limit.name)
	w.Header().Set("X-RateLimit-Limit", strconv.Itoa(limit.size))
	w.Header().Set("X-RateLimit-Remaining", strconv.Itoa(max(0, limit.size-b.used)))
	w.Header().Set("X-RateLimit-Reset-After", fmt.Sprintf("%.3f", left.Seconds()))
	if b.used > limit.size {
		return left
	}
	return 0
}
