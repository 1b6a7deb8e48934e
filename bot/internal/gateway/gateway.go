// Package gateway keeps a discordgo session connected to Discord's gateway.
//
// Left to itself, discordgo v0.28.1 deadlocks on some frames, sends no heartbeat before READY, forfeits its right to
// resume, identifies without pause and retries after fatal close codes. So its reconnecting is switched off, and it
// reads through a [connection] that corrects the rest.
package gateway

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"github.com/gridbot/gridbot/internal/job"
)

const (
	firstPause, longestPause = 250 * time.Millisecond, 30 * time.Second
	helloTimeout             = 20 * time.Second

	// Discord takes max_concurrency identifies in each identifySpacing.
	identifySpacing = 5 * time.Second
	// So that no outage uses up the day's identifies, all shards together make one in identifyRefill after a burst.
	identifyRefill, identifyBurst = 5 * time.Minute, 20
)

// A Gateway is one shard's connection. Set the exported fields, then call Run.
type Gateway struct {
	Token               string
	ShardID, ShardCount int
	// Client asks Discord where the gateway is, and how many identifies are left.
	Client *http.Client
	Log    *slog.Logger
	Now    func() time.Time
	// OnEvent gets each event in order, undecoded, since discordgo drops fields
	// and fails on components that it does not know. It must not block.
	OnEvent func(name string, data json.RawMessage)

	current    atomic.Pointer[connection]
	reconnects atomic.Int64
}

// ConnectedSince returns since when events have arrived without a break. It is the zero time while they do not.
func (g *Gateway) ConnectedSince() time.Time {
	c := g.current.Load()
	if c == nil || c.caughtUp.Load() == nil || c.ctx.Err() != nil {
		return time.Time{}
	}
	return *c.caughtUp.Load()
}

// Reconnects counts the connections lost and the attempts that failed.
func (g *Gateway) Reconnects() int64 { return g.reconnects.Load() }

// Run stays connected until ctx ends, or until Discord forbids reconnecting.
func (g *Gateway) Run(ctx context.Context) error {
	spacing := rate.NewLimiter(rate.Every(identifySpacing), 1)
	budget := rate.NewLimiter(rate.Every(identifyRefill*time.Duration(g.ShardCount)), identifyBurst)
	for cmp.Or(budget.Wait(ctx), spacing.Wait(ctx)) == nil {
		err := g.runSession(ctx)
		if isFatal(err) {
			return err
		}
	}
	return nil
}

// A session identifies on its first connection, and resumes on later ones.
type session struct {
	*discordgo.Session
	ready      atomic.Bool
	resumeHost atomic.Pointer[string]
}

// runSession spends at most one identify, and returns why the session cannot go on.
func (g *Gateway) runSession(ctx context.Context) error {
	s := g.newSession()
	pause, failedLogins := firstPause, 0
	for {
		established, greeted, err := g.connect(ctx, s)
		if isFatal(err) || ctx.Err() != nil {
			return err
		}
		if established {
			pause, failedLogins = firstPause, 0
		} else {
			pause = min(2*pause, longestPause)
			s.resumeHost.Store(nil) // The main address resumes too, should this one be down.
		}
		if greeted && !established {
			failedLogins++
		}
		g.reconnects.Add(1)
		g.Log.Warn("reconnecting to the gateway", "cause", err, "pause", pause)
		job.Sleep(ctx, pause/2+rand.N(pause/2))
		// Discord does not always say that a session is over.
		if errors.Is(err, errSessionOver) || failedLogins == 2 || failedLogins == 1 && !s.ready.Load() {
			return err
		}
	}
}

func (g *Gateway) newSession() *session {
	plain, _ := discordgo.New("Bot " + g.Token) // It never fails.
	s := &session{Session: plain}
	s.Client = g.Client
	s.ShardID, s.ShardCount = g.ShardID, g.ShardCount
	s.Identify.Intents = discordgo.IntentsGuilds
	s.ShouldReconnectOnError, s.StateEnabled, s.Compress, s.SyncEvents = false, false, false, true
	s.LogLevel = -1 // Its messages quote payloads.
	s.AddHandler(func(_ *discordgo.Session, event *discordgo.Event) {
		if event.Type == "READY" {
			s.ready.Store(true)
			s.resumeHost.Store(resumeHost(event.RawData))
		}
		c := g.current.Load()
		c.established.Store(true)
		if event.Type == "READY" || event.Type == "RESUMED" {
			c.caughtUp.Store(new(g.Now()))
		}
		g.OnEvent(event.Type, event.RawData)
	})
	return s
}

func resumeHost(ready json.RawMessage) *string {
	var fields struct {
		URL string `json:"resume_gateway_url"`
	}
	_ = json.Unmarshal(ready, &fields) // Without the address, the main one is used.
	address, err := url.Parse(fields.URL)
	if err != nil || address.Host == "" {
		return nil
	}
	return &address.Host
}

// awaitIdentify waits until Discord allows an identify. Discord's count outlives a restart, as ours would not.
func (g *Gateway) awaitIdentify(ctx context.Context, s *session) error {
	for {
		answer, err := s.GatewayBot(discordgo.WithContext(ctx))
		refused, ok := errors.AsType[*discordgo.RESTError](err)
		if ok && refused.Response.StatusCode == http.StatusUnauthorized {
			return ErrTokenRejected
		}
		if err != nil {
			return err
		}
		limit := answer.SessionStartLimit
		// Every shard may be about to identify, and the day's last identify resets the token.
		if limit.Remaining > g.ShardCount {
			job.Sleep(ctx, identifySpacing*time.Duration(g.ShardID/max(1, limit.MaxConcurrency)))
			return ctx.Err()
		}
		reset := max(time.Second, time.Duration(limit.ResetAfter)*time.Millisecond)
		g.Log.Error("the day's identifies are used up; waiting for more", "left", limit.Remaining, "wait", reset)
		job.Sleep(ctx, reset)
	}
}

// connect holds one connection, and returns how far it got and why it ended.
func (g *Gateway) connect(ctx context.Context, s *session) (established, greeted bool, err error) {
	if !s.ready.Load() {
		if err := g.awaitIdentify(ctx, s); err != nil {
			return false, false, err
		}
	}
	c := newConnection()
	defer c.timeout.Stop()
	g.current.Store(c)
	s.Dialer = &websocket.Dialer{
		NetDialContext:    c.over(new(net.Dialer).DialContext),
		NetDialTLSContext: c.over(new(tls.Dialer).DialContext),
		// This hook is the one chance to send a resume where Discord asked for it.
		Proxy: func(handshake *http.Request) (*url.URL, error) {
			if host := s.resumeHost.Load(); host != nil {
				handshake.Host, handshake.URL.Host = *host, *host
			}
			return nil, nil
		},
	}
	go func() {
		if err := s.Open(); err != nil {
			c.end(err)
		}
	}()
	select {
	case <-c.ctx.Done():
		_ = s.Close() // It waits for discordgo to let go of the connection.
	case <-ctx.Done():
		c.logOut()
	}
	return c.established.Load(), c.greeted.Load(), context.Cause(c.ctx)
}

// TokenAdvice says what to do about a token that is missing or rejected.
const TokenAdvice = "in Discord's developer portal open your application, choose Bot, then Reset Token, " +
	"and set DISCORD_TOKEN to it, in the environment or in .env"

// ErrTokenRejected is Discord's answer to a wrong or revoked token.
var ErrTokenRejected = errors.New("the token was rejected; " + TokenAdvice)

// errFatalClose wraps the close codes after which Discord forbids reconnecting.
var errFatalClose = errors.New("the gateway was closed for good")

func isFatal(err error) bool {
	return errors.Is(err, errFatalClose) || errors.Is(err, ErrTokenRejected)
}
