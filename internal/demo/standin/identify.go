package standin

import (
	"cmp"
	"time"
)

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
