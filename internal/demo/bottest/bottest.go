// Package bottest runs the real bot against the Discord stand-in, for tests.
//
// At a test's end it checks that Discord would have refused nothing, that no
// user was pinged, that no error or token was logged and, where ../shared is
// present, that every request fitted Discord's own schema.
package bottest

import (
	"bytes"
	"cmp"
	"context"
	"image/png"
	"log/slog"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/bot"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/job"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// waitLimit is generous, since no test may depend on the machine being quick.
const waitLimit = 90 * time.Second

// Options adjusts a rig. The zero value suits most tests.
type Options struct {
	// Now is the clock of both the bot and the stand-in.
	Now func() time.Time
	// DatabaseURL is by default a new SQLite file.
	DatabaseURL string
	// UploadLimit is the largest file that the bot may send.
	UploadLimit int
	// Remember is how many interactions the stand-in keeps, and so how many can wait at once.
	Remember int
	// Faulty allows refusals and logged errors, for a test that causes them.
	Faulty bool
	// Run takes the place of [bot.Run].
	Run func(context.Context, bot.Config) error
}

// A Rig is a server with one channel, a moderator, a member and the bot.
type Rig struct {
	Discord           *standin.Server
	Guild             *standin.Guild
	Channel           *standin.Channel
	Moderator, Member standin.Seat
	// Config is what the next Start gives the bot.
	Config bot.Config
	Log    *Log

	t    testing.TB
	run  func(context.Context, bot.Config) error
	stop func()
	jobs *job.Waker
}

// Start returns a rig whose bot is ready.
func Start(t testing.TB, options Options) *Rig {
	t.Helper()
	r := New(t, options)
	r.Start()
	return r
}

// New returns a rig whose bot has yet to start.
func New(t testing.TB, options Options) *Rig {
	t.Helper()
	discord, err := standin.Start(standin.Config{
		Now:         options.Now,
		AckDeadline: waitLimit,
		UploadLimit: options.UploadLimit,
		Remember:    options.Remember,
		OnRequest:   schemaCheck(t),
	})
	if err != nil {
		t.Fatal(err)
	}
	discord.SetGatewayLimits(standin.GatewayLimits{Remaining: 1000, MaxConcurrency: 16}) // Shards need not take turns.
	r := &Rig{
		Discord: discord, Guild: discord.AddGuild("Puzzle club"), Log: new(Log), t: t, run: options.Run,
		stop: func() {}, jobs: new(job.Waker),
	}
	if r.run == nil {
		r.run = bot.Run
	}
	r.Channel = r.Guild.AddChannel("general")
	r.Moderator, r.Member = r.Join("Moderator"), r.Join("Member 1")
	r.Guild.SetMember(r.Moderator.User, standin.Member{Permissions: standin.ManageServer})
	r.Config = bot.Config{
		Token:       discord.Token,
		APIURL:      discord.URL,
		DatabaseURL: cmp.Or(options.DatabaseURL, storetest.SQLite(t)),
		Now:         options.Now,
		Log:         slog.New(slog.NewTextHandler(r.Log, nil)),
	}
	t.Cleanup(func() {
		r.Stop()
		discord.Close()
		r.audit(options.Faulty)
	})
	return r
}

// Start starts the bot, at first or after a Stop, and waits until it is ready.
func (r *Rig) Start() {
	r.t.Helper()
	storetest.Prepare(r.t, r.Config.DatabaseURL)
	ctx, cancel := context.WithCancel(job.WithWaker(context.Background(), r.jobs))
	ready, ended := make(chan struct{}), make(chan struct{})
	config := r.Config
	config.OnReady = func() { close(ready) }
	go func() {
		defer close(ended)
		if err := r.run(ctx, config); err != nil {
			r.t.Errorf("the bot ended: %v", err)
		}
	}()
	r.stop = func() { cancel(); <-ended }
	select {
	case <-ready:
	case <-ended:
		r.t.FailNow()
	case <-time.After(waitLimit):
		r.t.Fatalf("the bot is not ready:\n%s", r.Log)
	}
}

// Stop stops the bot as SIGTERM would, and waits for it.
func (r *Rig) Stop() { r.stop() }

// Restart stops the bot, and starts another on the same database.
func (r *Rig) Restart() {
	r.t.Helper()
	r.Stop()
	r.Start()
}

// Join seats a new member in the channel.
func (r *Rig) Join(name string) standin.Seat { return r.Channel.As(r.Discord.AddUser(name)) }

// Wait returns the answer to an interaction, once it is more than "thinking…". If the machine was too busy for a form
// to open, it tries again, as the bot asks a user to.
func (r *Rig) Wait(interaction *standin.Interaction) standin.Answer {
	r.t.Helper()
	settled := func(a standin.Answer) bool {
		// The bot turns a public placeholder into "…" on its way to a private answer.
		return a.Settled() && !slices.ContainsFunc(a.Messages, func(m standin.Message) bool { return m.Content == "…" })
	}
	answer := r.WaitFor(interaction, settled)
	for tries := 1; tries < 5 && answer.Deferred && strings.Contains(answer.Text(), "could not open in time"); tries++ {
		answer = r.WaitFor(interaction.Repeat(), settled)
	}
	return answer
}

// WaitFor returns the answer to an interaction, once it is as wanted.
func (r *Rig) WaitFor(interaction *standin.Interaction, wanted func(standin.Answer) bool) standin.Answer {
	r.t.Helper()
	ctx, cancel := context.WithTimeout(r.t.Context(), waitLimit)
	defer cancel()
	answer, err := interaction.WaitUntil(ctx, wanted)
	if err != nil {
		r.t.Fatalf("%v; the answer so far is %q, with refusals %v", err, answer.Text(), answer.Refusals)
	}
	return answer
}

// Until waits for something to come true, such as a post in the channel or a row in the database, and fails the test
// if it does not. It keeps waking the bot's jobs meanwhile, so that they notice at once when a test moves the clock.
func (r *Rig) Until(what string, done func() bool) {
	r.t.Helper()
	deadline, pause := time.After(waitLimit), 2*time.Millisecond
	wake := time.After(0)
	for changed := r.Discord.Changed(); !done(); changed = r.Discord.Changed() {
		select {
		case <-changed:
		case <-wake:
			r.jobs.Wake()
			pause = min(2*pause, 100*time.Millisecond)
			wake = time.After(pause)
		case <-deadline:
			r.t.Fatalf("gave up waiting until %s; Discord refused %v\n%s", what, r.Discord.Refusals(), r.Log)
		}
	}
}

// WakeJobs makes the bot's jobs look for work now, and does not wait for them.
func (r *Rig) WakeJobs() { r.jobs.Wake() }

// Says checks that a message holds each of these phrases.
func (r *Rig) Says(message interface{ Text() string }, phrases ...string) {
	r.t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(message.Text(), phrase) {
			r.t.Errorf("want %q in:\n%s", phrase, message.Text())
		}
	}
}

// Refuses checks that an interaction gets a private answer with each of these phrases.
func (r *Rig) Refuses(interaction *standin.Interaction, phrases ...string) {
	r.t.Helper()
	r.Says(r.WaitFor(interaction, func(a standin.Answer) bool {
		if a.Settled() && !a.Deferred && !a.Private() {
			r.t.Fatalf("the answer is public:\n%s", a.Text())
		}
		return a.Settled() && a.Private()
	}), phrases...)
}

func (r *Rig) audit(faulty bool) {
	log := r.Log.String()
	if strings.Contains(log, r.Discord.Token) || strings.Contains(log, "/webhooks/") ||
		strings.Contains(log, "/interactions/") {
		r.t.Errorf("a token was logged:\n%s", log)
	}
	for _, ping := range r.Discord.Pings() {
		if !ping.Listed {
			r.t.Errorf("the bot pinged %s", ping.Mention)
		}
	}
	if faulty {
		return
	}
	for _, refusal := range r.Discord.Refusals() {
		if refusal.Route == standin.GetChannel || refusal.Route == standin.GetThreadMember {
			continue // A refusal is how Discord answers "no" to these.
		}
		if refusal.Late {
			continue // On a busy machine the bot sends a backup of its response.
		}
		// A clock that jumps ends the lease on a post in flight, whose second try then finds its thread.
		if refusal.Code != discordgo.ErrCodeThreadAlreadyCreatedForThisMessage {
			r.t.Errorf("Discord would have refused: %v", refusal)
		}
	}
	for line := range strings.Lines(log) {
		if strings.Contains(line, "level=ERROR") {
			r.t.Errorf("the bot logged: %s", line)
		}
	}
}

// A Log collects what the bot writes.
type Log struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// OnePicture checks that a message has one picture, whose name matches a pattern, and returns its alt text.
func OnePicture(t testing.TB, m standin.Message, pattern string) string {
	t.Helper()
	pictures := slices.DeleteFunc(slices.Clone(m.Attachments), func(file standin.Attachment) bool {
		return path.Ext(file.Filename) != ".png"
	})
	if len(pictures) != 1 {
		t.Fatalf("want one picture, %s; got %d", pattern, len(pictures))
	}
	file := pictures[0]
	matches, _ := path.Match(pattern, file.Filename)
	if _, err := png.DecodeConfig(bytes.NewReader(file.Data)); err != nil || !matches || file.Description == "" {
		t.Fatalf("want a picture %s, with alt text; got %s, %v, %q", pattern, file.Filename, err, file.Description)
	}
	return file.Description
}
