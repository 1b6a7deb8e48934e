// Package bot connects Gridbot's commands to Discord. It registers them, routes
// each interaction, acknowledges it in time and delivers the reply.
package bot

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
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
// reconnecting cannot mend, such as a rejected token.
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
	servers  *membership
	layouts  *discord.Layouts
	shutdown *shutdown
	seen     *cache.Cache[string, struct{}]
	// searches holds what stops each recent search, by interaction.
	searches *cache.Cache[string, context.CancelCauseFunc]
	inputs   inputs
	identity chan identity

	registered atomic.Bool
	commandIDs atomic.Pointer[map[string]string]
	// failedJobs counts the jobs that wait to start again after a panic.
	failedJobs atomic.Int32
}

// identity is who READY says that we are.
type identity struct{ applicationID, userID string }

func newBot(config Config, app chat.App, database *store.Store) *bot {
	b := &bot{
		Config:   config,
		app:      app,
		database: database,
		routes:   newRoutes(app.Commands),
		client:   config.client(),
		servers:  newMembership(chat.Shard{ID: config.ShardID, Count: config.ShardCount}),
		shutdown: newShutdown(),
		seen:     cache.New[string, struct{}](2<<20, time.Minute),
		inputs:   newInputs(),
		searches: cache.New[string, context.CancelCauseFunc](2<<20, workTime),
		identity: make(chan identity, 1),
	}
	b.layouts = b.client.NewLayouts()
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
		OnEvent:    b.onEvent,
	}
	b.metrics = newMetrics(b.gateway, b.lanes)
	database.OnSlowWrite = b.reportSlowWrite
	return b
}

func (b *bot) run(ctx context.Context) error {
	defer b.client.Close()
	if b.MetricsAddr != "" {
		stop, err := b.serveMetrics(b.database.Ping)
		if err != nil {
			return err
		}
		defer stop()
	}
	group, ctx := errgroup.WithContext(ctx)
	// The gateway outlasts ctx, so that whoever comes during the stop is told.
	online, goOffline := context.WithCancel(context.WithoutCancel(ctx))
	group.Go(func() error { return b.gateway.Run(online) })
	group.Go(func() error { return b.start(ctx, group) })
	group.Go(func() error {
		b.servers.report(ctx, b.app, b.Log)
		return nil
	})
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
			b.keepRunning(ctx, run, b.client.Channels(self.userID))
			return nil
		})
	}
	b.Log.Info("connected; invite the bot with this link", "link", discord.InviteLink(self.applicationID))
	for {
		err := b.register(ctx, self.applicationID)
		if err == nil {
			break
		}
		if errors.Is(err, gateway.ErrTokenRejected) {
			return err
		}
		if ctx.Err() != nil {
			return nil //nolint:nilerr // Being asked to stop is no failure.
		}
		// Exiting would be no help: each restart spends one of the day's identifies.
		b.Log.Error("cannot register the commands; will try again in a minute", "error", err)
		job.Sleep(ctx, time.Minute)
	}
	b.registered.Store(true)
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

func (b *bot) onEvent(name string, data json.RawMessage) {
	switch name {
	case "INTERACTION_CREATE":
		b.shutdown.track(func() { b.receive(data) })
		return
	case "READY":
		b.onReady(data)
	case "GUILD_CREATE", "GUILD_DELETE":
		var guild struct {
			ID          string
			Unavailable bool
		}
		if json.Unmarshal(data, &guild) == nil && !guild.Unavailable {
			b.servers.set(guild.ID, name == "GUILD_CREATE")
		}
	}
	if change := b.layouts.Apply(name, data); change != nil {
		b.servers.changeChannels(change)
	}
}

func (b *bot) onReady(data json.RawMessage) {
	var ready struct {
		Application, User struct{ ID string }
		Guilds            []struct{ ID string }
	}
	if err := json.Unmarshal(data, &ready); err != nil {
		b.Log.Error("cannot decode READY", "error", err)
		return
	}
	if ready.Guilds != nil { // A missing list must not read as a removal from every server.
		var ids []string
		for _, guild := range ready.Guilds {
			ids = append(ids, guild.ID)
		}
		b.servers.reset(ids)
	}
	select {
	case b.identity <- identity{cmp.Or(ready.Application.ID, ready.User.ID), ready.User.ID}:
	default:
	}
}
