package standin

import (
	"fmt"
	"net/http"
	"strconv"
	"time"
)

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

// SetRateLimit allows a route so many requests in a window of real time, together with any routes that share its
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
