// Package gateway keeps a discordgo session connected to Discord's gateway.
//
// Left to itself, discordgo v0.28.1 deadlocks on some frames, waits for ever on
// a silent connection, forfeits its right to resume, identifies without pause
// and retries after fatal close codes. So its reconnecting is switched off, and
// it talks through a [line] that turns each of those into a plain broken connection.
package gateway

import (
	"cmp"
	"context"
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
)

const (
	firstPause   = 250 * time.Millisecond
	longestPause = 30 * time.Second

	// Discord takes one identify in 5 seconds, and resets the token at 1,000 in a
	// day. All shards together stay under 300 a day, beyond each one's burst.
	identifySpacing = 5 * time.Second
	identifyRefill  = 5 * time.Minute
	identifyBurst   = 20
)

// A Gateway is one shard's connection. Set the exported fields, then call Run.
type Gateway struct {
	Token               string
	ShardID, ShardCount int
	// Client asks Discord where the gateway is.
	Client *http.Client
	Log    *slog.Logger
	// OnEvent gets each event in order, undecoded, since discordgo drops fields
	// and fails on components that it does not know. It must not block.
	OnEvent func(name string, data json.RawMessage)

	connected  atomic.Bool
	reconnects atomic.Int64
	resumeURL  atomic.Pointer[url.URL]
}

// Connected reports whether events can arrive.
func (g *Gateway) Connected() bool { return g.connected.Load() }

// Reconnects counts the connections lost and the attempts that failed.
func (g *Gateway) Reconnects() int64 { return g.reconnects.Load() }

// Run stays connected until ctx ends, or until Discord forbids reconnecting.
func (g *Gateway) Run(ctx context.Context) error {
	spacing := rate.NewLimiter(rate.Every(identifySpacing), 1)
	budget := rate.NewLimiter(rate.Every(identifyRefill*time.Duration(g.ShardCount)), identifyBurst)
	var session *session
	pause := firstPause
	for {
		if session == nil {
			if cmp.Or(budget.Wait(ctx), spacing.Wait(ctx)) != nil {
				return nil //nolint:nilerr // Only the end of ctx fails a wait.
			}
			session = g.newSession()
		}
		line := newLine(&g.connected)
		err := g.converse(ctx, session, line)
		if _, fatal := errors.AsType[fatalError](err); fatal {
			return err
		}
		if refused, ok := errors.AsType[*discordgo.RESTError](err); ok && refused.Response.StatusCode == http.StatusUnauthorized {
			return ErrTokenRejected
		}
		if ctx.Err() != nil {
			return nil //nolint:nilerr // Being asked to stop is no failure.
		}

		if line.established.Load() {
			pause = firstPause
		} else {
			g.resumeURL.Store(nil) // The main address resumes too, should this one be down.
			pause = min(2*pause, longestPause)
		}
		if !session.survives(line, err) {
			session = nil
			g.resumeURL.Store(nil)
		}
		g.reconnects.Add(1)
		g.Log.Warn("reconnecting to the gateway", "cause", err, "pause", pause)
		select {
		case <-time.After(pause/2 + rand.N(pause/2)):
		case <-ctx.Done():
			return nil
		}
	}
}

// A session identifies on its first connection, and resumes on later ones once it is ready.
type session struct {
	*discordgo.Session
	ready         atomic.Bool
	failedResumes int
}

// survives reports whether the session can still resume, or has yet to spend its identify.
func (s *session) survives(line *line, cause error) bool {
	switch {
	case errors.Is(cause, errSessionOver):
		return false
	case !line.greeted.Load():
		return true
	case line.established.Load():
		s.failedResumes = 0
	case errors.Is(cause, errUnanswered):
		return false
	default:
		s.failedResumes++ // Discord does not always say that a session is over.
	}
	return s.ready.Load() && s.failedResumes < 2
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
			g.resumeURL.Store(resumeURL(event.RawData))
		}
		g.OnEvent(event.Type, event.RawData)
	})
	return s
}

func resumeURL(ready json.RawMessage) *url.URL {
	var fields struct {
		URL string `json:"resume_gateway_url"`
	}
	if json.Unmarshal(ready, &fields) != nil || fields.URL == "" {
		return nil
	}
	address, _ := url.Parse(fields.URL)
	return address
}

// converse holds one connection, and returns why it ended.
func (g *Gateway) converse(ctx context.Context, s *session, line *line) error {
	s.Dialer = &websocket.Dialer{
		HandshakeTimeout: patience,
		NetDialContext: func(dial context.Context, _, address string) (net.Conn, error) {
			return line.dial(dial, address, false)
		},
		NetDialTLSContext: func(dial context.Context, _, address string) (net.Conn, error) {
			return line.dial(dial, address, true)
		},
		// This hook is the one chance to send a resume where Discord asked for it.
		Proxy: func(handshake *http.Request) (*url.URL, error) {
			if resume := g.resumeURL.Load(); resume != nil {
				handshake.Host, handshake.URL.Host = resume.Host, resume.Host
			}
			return nil, nil
		},
	}
	go func() {
		if err := s.Open(); err != nil {
			line.cut(err)
		}
	}()
	select {
	case <-line.broken.Done():
		_ = s.Close() // It waits for discordgo to let go of the connection, which is already closed.
	case <-ctx.Done():
		line.sayGoodbye()
	}
	return context.Cause(line.broken)
}
