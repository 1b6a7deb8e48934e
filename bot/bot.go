// Package bot connects Gridbot's commands to Discord. It registers them, routes
// each interaction, acknowledges it in time and delivers the reply.
package bot

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gridbot/gridbot/bot/internal/discord"
	"github.com/gridbot/gridbot/bot/internal/gateway"
	"github.com/gridbot/gridbot/commands"
	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/guard"
	"github.com/gridbot/gridbot/internal/job"
	"github.com/gridbot/gridbot/internal/store"
)

// Run serves until ctx ends, then takes at most ten seconds to finish or
// apologise for the work in progress. It returns an error only for what
// reconnecting cannot fix, such as a rejected token.
func Run(ctx context.Context, config Config) error { return runApp(ctx, config, commands.New) }

func runApp(ctx context.Context, config Config, app func(commands.Env) chat.App) error {
	config, err := config.complete()
	if err != nil {
		return err
	}
	database, err := store.Open(ctx, config.DatabaseURL)
	if err != nil {
		return err
	}
	defer database.Close()
	return newBot(config, app(commands.Env{Store: database, Now: config.Now, Log: config.Log}), database).run(ctx)
}

type bot struct {
	Config
	app      chat.App
	database *store.Store
	routes   routes
	lanes    lanes
	client   *discord.Client
	gateway  *gateway.Gateway
	metrics  *metrics
	servers  *discord.Servers
	shutdown *shutdown
	seen     *cache.Cache[string, struct{}]
	// searches holds what stops each recent search, by interaction.
	searches *cache.Cache[string, context.CancelCauseFunc]
	// updates holds the latest update of each private message.
	updates  *cache.Cache[string, *update]
	inputs   inputs
	identity chan identity

	// commandIDs is nil until the commands are registered.
	commandIDs atomic.Pointer[map[string]string]
	// failedJobs counts the jobs that wait to start again after a panic.
	failedJobs atomic.Int32
}

// An identity holds the bot's IDs, as READY gives them.
type identity struct{ Application, User struct{ ID string } }

func newBot(config Config, app chat.App, database *store.Store) *bot {
	b := &bot{
		Config:   config,
		app:      app,
		database: database,
		routes:   newRoutes(app.Commands),
		client:   config.client(),
		shutdown: newShutdown(),
		seen:     cache.New[string, struct{}](2<<20, time.Minute),
		inputs:   newInputs(),
		updates:  cache.New[string, *update](2<<20, time.Minute),
		searches: cache.New[string, context.CancelCauseFunc](2<<20, workTime),
		identity: make(chan identity, 1),
	}
	b.servers = b.client.NewServers(config.shard())
	for _, own := range append(b.inputs.routes(), b.stopRoute()) {
		b.routes.add(own)
	}
	b.lanes = newLanes(b.routes)
	b.gateway = &gateway.Gateway{
		Token:      config.Token,
		ShardID:    config.ShardID,
		ShardCount: config.ShardCount,
		Client:     b.client.HTTP(),
		Log:        config.Log,
		Now:        config.Now,
		OnEvent:    b.onEvent,
	}
	b.metrics = newMetrics(b.gateway, b.lanes, database)
	database.OnSlowWrite = b.reportSlowWrite
	return b
}

func (b *bot) run(ctx context.Context) error {
	defer b.client.Close()
	if b.MetricsAddr != "" {
		stop, err := b.serveMetrics()
		if err != nil {
			return err
		}
		defer stop()
	}
	group, ctx := errgroup.WithContext(ctx)
	// The gateway outlasts ctx, so that members who run a command during the shutdown get an answer.
	online, goOffline := context.WithCancel(context.WithoutCancel(ctx))
	group.Go(func() error { return b.gateway.Run(online) })
	group.Go(func() error { return b.start(ctx, group) })
	group.Go(func() error { return b.reportServers(ctx) })
	<-ctx.Done()
	b.Log.Info("stopping")
	b.shutdown.run()
	goOffline()
	return group.Wait()
}

// start waits for the first READY, then registers the commands and runs the jobs until ctx ends.
func (b *bot) start(ctx context.Context, group *errgroup.Group) error {
	var self identity
	select {
	case self = <-b.identity:
	case <-ctx.Done():
		return nil
	}
	for _, run := range b.app.Jobs {
		group.Go(func() error {
			b.keepRunning(ctx, run, b.client.Channels(self.User.ID, b.connectedSince))
			return nil
		})
	}
	applicationID := cmp.Or(self.Application.ID, self.User.ID)
	b.Log.Info("connected; invite the bot with this link", "link", discord.InviteLink(applicationID))
	for {
		err := b.register(ctx, applicationID)
		if err == nil {
			break
		}
		if errors.Is(err, gateway.ErrTokenRejected) {
			return err
		}
		if ctx.Err() != nil {
			return nil //nolint:nilerr // Being asked to stop is not a failure.
		}
		// Exiting would not help: each restart spends one of the day's identifies.
		b.Log.Error("cannot register the commands; will try again in a minute", "error", err)
		job.Sleep(ctx, time.Minute)
	}
	b.Log.Info("ready", "commands", len(b.app.Commands), "shard", b.ShardID, "shards", b.ShardCount)
	b.OnReady()
	return nil
}

// keepRunning starts a job again after a panic.
func (b *bot) keepRunning(ctx context.Context, run chat.Job, channels chat.Channels) {
	for {
		err := guard.Run(func() error { run(ctx, channels); return nil })
		if err == nil {
			return
		}
		b.failedJobs.Add(1)
		b.Log.Error("a job failed and will start again", "error", err)
		if !job.Sleep(ctx, 10*time.Second) {
			return
		}
		b.failedJobs.Add(-1)
	}
}

// reportServers passes each of the servers' events to the app, in order and until it succeeds, until ctx ends.
func (b *bot) reportServers(ctx context.Context) error {
	for b.app.OnServers != nil && ctx.Err() == nil {
		for _, event := range b.servers.Events(ctx) {
			report := guard.Func(func() error { return b.app.OnServers(ctx, event) })
			for err := report(); err != nil && ctx.Err() == nil; err = report() {
				b.Log.Warn("cannot record which servers have the bot; will try again", "error", err)
				job.Sleep(ctx, 30*time.Second)
			}
		}
	}
	return nil
}

// connectedSince is [chat.Channels.ConnectedSince].
func (b *bot) connectedSince(server string) time.Time {
	if !b.shard().Holds(server) {
		return time.Time{}
	}
	return b.gateway.ConnectedSince()
}

func (b *bot) onEvent(name string, data json.RawMessage) {
	if name == "INTERACTION_CREATE" {
		b.shutdown.track(func() { b.receive(data) })
		return
	}
	b.servers.Apply(name, data)
	if name != "READY" {
		return
	}
	var self identity
	if err := json.Unmarshal(data, &self); err != nil {
		b.Log.Error("cannot decode READY", "error", err)
		return
	}
	select {
	case b.identity <- self:
	default:
	}
}

// DefaultDatabase is the SQLite file used when no other database is named.
const DefaultDatabase = "gridbot.db"

// Config holds the bot's settings. Only Token is required.
type Config struct {
	// Token is the bot's token (DISCORD_TOKEN).
	Token string
	// GuildID registers the commands in this one server, not everywhere (DISCORD_GUILD_ID).
	GuildID string
	// APIURL is an origin that stands in for Discord (DISCORD_API_URL).
	APIURL string
	// DatabaseURL is a SQLite file or a postgres:// URL (DATABASE_URL).
	DatabaseURL string
	// ShardID, from 0, says which of ShardCount processes this is (SHARD_ID, SHARD_COUNT).
	ShardID, ShardCount int
	// MetricsAddr is where to serve /metrics and /healthz (METRICS_ADDR).
	MetricsAddr string

	// Log is by default [slog.Default].
	Log *slog.Logger
	// Now is the clock of contests and dailies, by default [time.Now].
	Now func() time.Time
	// OnReady is called once, when the commands are registered.
	OnReady func()
}

// complete checks the settings and fills in the defaults.
func (c Config) complete() (Config, error) {
	c.Token = strings.TrimPrefix(c.Token, "Bot ")
	c.APIURL = strings.TrimSuffix(c.APIURL, "/")
	c.DatabaseURL = cmp.Or(c.DatabaseURL, DefaultDatabase)
	c.ShardCount = cmp.Or(c.ShardCount, 1)
	c.Log = cmp.Or(c.Log, slog.Default())
	if c.Now == nil {
		c.Now = time.Now
	}
	if c.OnReady == nil {
		c.OnReady = func() {}
	}

	_, notAnID := strconv.ParseUint(cmp.Or(c.GuildID, "0"), 10, 64)
	switch {
	case c.Token == "":
		return c, errors.New("there is no token: " + gateway.TokenAdvice + " (gridbot demo needs none)")
	case strings.ContainsFunc(c.Token, func(r rune) bool { return r <= ' ' || r > '~' }):
		return c, errors.New("the token holds a space or another character that no token has: " + gateway.TokenAdvice)
	case notAnID != nil:
		return c, errors.New("DISCORD_GUILD_ID must be a server's ID, all digits: " +
			"turn on Developer Mode in Discord, right-click the server and choose Copy Server ID")
	case c.APIURL != "" && !isOrigin(c.APIURL):
		return c, errors.New("DISCORD_API_URL must be an origin with no path, such as http://127.0.0.1:8080")
	case c.ShardID < 0 || c.ShardID >= c.ShardCount:
		return c, fmt.Errorf("SHARD_ID counts from 0 and must be below SHARD_COUNT, but they are %d and %d",
			c.ShardID, c.ShardCount)
	}
	return c, nil
}

func (c Config) client() *discord.Client { return discord.NewClient(c.Token, c.APIURL, c.ShardCount) }

func (c Config) shard() chat.Shard { return chat.Shard{ID: c.ShardID, Count: c.ShardCount} }

func isOrigin(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && address == discord.Origin(u) && u.Host != ""
}

var errStopping = errors.New("the bot is stopping")

// A shutdown stops the interactions being answered, in stages that together take under ten seconds.
type shutdown struct {
	begun atomic.Bool
	// active counts the interactions being answered. More may come during the shutdown.
	active atomic.Int64
	// Handlers run until work ends, and can then return a partial result until waiting ends.
	// The last replies are sent until sending ends.
	work, waiting, sending stage
}

// A stage is a context that ends a grace period after the stage before it.
type stage struct {
	context.Context
	end   context.CancelCauseFunc
	grace time.Duration
}

func newStage(grace time.Duration) stage {
	ctx, end := context.WithCancelCause(context.Background())
	return stage{ctx, end, grace}
}

func newShutdown() *shutdown {
	return &shutdown{
		work:    newStage(4 * time.Second),
		waiting: newStage(time.Second),
		sending: newStage(3 * time.Second),
	}
}

// track runs answer on its own goroutine, and makes a shutdown wait for it.
func (s *shutdown) track(answer func()) {
	s.active.Add(1)
	go func() {
		defer s.active.Add(-1)
		answer()
	}()
}

// run returns once every interaction is answered, or the time is up.
func (s *shutdown) run() {
	s.begun.Store(true)
	for _, stage := range []stage{s.work, s.waiting, s.sending} {
		deadline := time.Now().Add(stage.grace)
		for s.active.Load() > 0 && time.Now().Before(deadline) {
			time.Sleep(5 * time.Millisecond)
		}
		stage.end(errStopping)
	}
}
