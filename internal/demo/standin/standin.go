// Package standin plays Discord on a loopback port: its REST API, its gateway
// and its attachments. A bot connects to it as it would to Discord, and is
// refused what Discord refuses. Tests and the demo page play the people:
//
//	discord, err := standin.Start(standin.Config{})
//	// Start a bot with discord.URL and discord.Token. Once it is ready:
//	member := discord.AddGuild("Club").AddChannel("general").As(discord.AddUser("Member 1"))
//	answer, err := member.Run("classify", standin.Opt("rows", "#.##")).Wait(ctx)
//	answer, err = member.Press(answer.Message, "Next").Wait(ctx)
//
// It shares no code with the bot or with discordgo, so that a mistake in
// either cannot cancel itself out.
package standin

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

// Config adjusts the stand-in. The zero value behaves as Discord does.
type Config struct {
	// Now dates IDs and messages, and ages tokens, nonces and links.
	Now func() time.Time
	// AckDeadline is the real time allowed for a first response: 3 s.
	AckDeadline time.Duration
	// UploadLimit is the size of the largest file, in bytes: 10 MiB.
	UploadLimit int
	// Remember is how many interactions are kept, with their replies and
	// files, and how many channel posts: 2,000 of each.
	Remember int
	// OnRequest sees every REST request, before it takes effect. It may be
	// called from several goroutines at once.
	OnRequest func(Request)
}

// Server is a running stand-in. It is safe for concurrent use.
type Server struct {
	URL   string // the origin, such as http://127.0.0.1:8080
	Token string // the only bot token that it accepts
	Bot   *User  // the bot's account; its ID is also the application's

	config  Config
	http    *http.Server
	skipped atomic.Int64 // how far the clock has been moved on

	mu           sync.Mutex // guards the rest, and all that it points to
	changed      signal
	serial       uint64
	heartbeat    time.Duration // the interval that the gateway asks for
	application  Application
	users        map[string]*User
	guilds       []*Guild
	channels     map[string]*Channel
	commands     map[string][]Command   // by guild; "" holds the global ones
	creations    map[string][]time.Time // of commands in the last day, by guild
	messages     map[string]*Message
	files        map[string]Attachment
	interactions map[string]*Interaction // by token
	recent       []*Interaction
	posts        []*Message
	sessions     []*session
	sockets      map[*socket]bool
	refusals     []Refusal
	pings        []Ping
	faults       faults
	budget       identifyBudget
	rateLimits   map[Route]rateLimit
	counts       Counts
}

// Start listens on a free loopback port.
func Start(config Config) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("start the Discord stand-in: %w", err)
	}
	if config.Now == nil {
		config.Now = time.Now
	}
	config.AckDeadline = cmp.Or(config.AckDeadline, 3*time.Second)
	config.UploadLimit = cmp.Or(config.UploadLimit, 10<<20)
	config.Remember = cmp.Or(config.Remember, 2000)

	s := &Server{
		URL:          "http://" + listener.Addr().String(),
		Token:        "standin-" + rand.Text(),
		config:       config,
		heartbeat:    41250 * time.Millisecond,
		users:        map[string]*User{},
		channels:     map[string]*Channel{},
		commands:     map[string][]Command{},
		creations:    map[string][]time.Time{},
		messages:     map[string]*Message{},
		files:        map[string]Attachment{},
		interactions: map[string]*Interaction{},
		sockets:      map[*socket]bool{},
		counts:       Counts{Requests: map[Route]int{}, UserAgents: map[Route]string{}},
		rateLimits:   map[Route]rateLimit{},
	}
	s.Bot = s.AddUser("Gridbot")
	s.Bot.Bot = true
	s.http = &http.Server{Handler: s.routes(), ReadHeaderTimeout: time.Minute}
	go s.http.Serve(listener) //nolint:errcheck // It returns only when closed.
	return s, nil
}

// Close stops listening and ends every connection.
func (s *Server) Close() {
	_ = s.http.Close()
	s.FailGateway(Drop())
}

// Now is the stand-in's time. A bot that is given it as its clock follows each [Server.Skip].
func (s *Server) Now() time.Time { return s.config.Now().Add(s.Skipped()) }

// Skip moves the clock on.
func (s *Server) Skip(d time.Duration) {
	defer s.change()()
	s.skipped.Add(int64(d))
}

// Skipped is how far the clock has been moved on.
func (s *Server) Skipped() time.Duration { return time.Duration(s.skipped.Load()) }

// WaitUntil waits until done is true, asking again after each change.
func (s *Server) WaitUntil(ctx context.Context, done func() bool) error {
	for {
		changed := s.Changed()
		if done() {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return fmt.Errorf("%w%s", ctx.Err(), listRefusals(s.Refusals()))
		}
	}
}

// Changed returns a channel that closes at the next change of any kind.
func (s *Server) Changed() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.changed.next()
}

// change locks the server, and returns a function that announces the change and unlocks it.
func (s *Server) change() (done func()) {
	s.mu.Lock()
	return func() {
		s.changed.fire()
		s.mu.Unlock()
	}
}

// A signal wakes all who wait on it. Its user holds the server's lock.
type signal struct{ c chan struct{} }

func (s *signal) next() <-chan struct{} {
	if s.c == nil {
		s.c = make(chan struct{})
	}
	return s.c
}

func (s *signal) fire() {
	if s.c != nil {
		close(s.c)
		s.c = nil
	}
}

// keepLast appends to a list of at most n items, and hands the one that falls
// off to forget, unless that is nil.
func keepLast[T any](list []T, item T, n int, forget func(T)) []T {
	if len(list) >= n {
		if forget != nil {
			forget(list[0])
		}
		clear(list[:1])
		list = list[1:]
	}
	return append(list, item)
}

// find returns the first item that matches, or the zero value.
func find[T any](items []T, match func(T) bool) (found T) {
	if i := slices.IndexFunc(items, match); i >= 0 {
		return items[i]
	}
	return found
}

// An ID is a snowflake: milliseconds since 2015, above 22 bits of serial number.
const (
	epoch      = 1420070400000
	serialBits = 22
)

func (s *Server) newID() string {
	s.serial++
	millis := uint64(max(s.Now().UnixMilli()-epoch, 1))
	return strconv.FormatUint(millis<<serialBits|s.serial%(1<<serialBits), 10)
}

// number reads an ID, or returns 0 if it is not one.
func number(id string) uint64 {
	n, _ := strconv.ParseUint(id, 10, 64)
	return n
}
