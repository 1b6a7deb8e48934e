// Package demo runs the real bot against the Discord stand-in, and serves a
// chat page on which to try it. The page talks only to the stand-in, and knows
// of no command but those that the bot registers there.
package demo

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gridbot/gridbot/bot"
	"github.com/gridbot/gridbot/commands"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

// Config says how to run the demo.
type Config struct {
	Port    int // on 127.0.0.1; 0 takes any that is free
	Discord standin.Config
	Log     *slog.Logger
	// OnReady is given the page's address once the bot is answering.
	OnReady func(address string)
}

// Run serves the demo until the context ends. It leaves nothing behind.
func Run(ctx context.Context, config Config) error {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(config.Port)))
	if err != nil {
		return fmt.Errorf("cannot use port %d, so try another: %w", config.Port, err)
	}
	defer listener.Close()
	folder, err := os.MkdirTemp("", "gridbot-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	discord, err := standin.Start(config.Discord)
	if err != nil {
		return err
	}
	defer discord.Close()
	page := newPage(discord, examples(commands.New(commands.Env{}).Commands))

	group, ctx := errgroup.WithContext(ctx)
	server := &http.Server{
		Handler: page, ReadHeaderTimeout: time.Minute,
		BaseContext: func(net.Listener) context.Context { return ctx }, // Close leaves WebSockets open.
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	group.Go(func() error {
		return bot.Run(ctx, bot.Config{
			Token: discord.Token, APIURL: discord.URL, DatabaseURL: filepath.Join(folder, "demo.db"), Log: config.Log,
			Now: discord.Now, OnReady: func() { config.OnReady("http://" + listener.Addr().String()) },
		})
	})
	group.Go(func() error {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	return group.Wait()
}

// examples takes the first example of each command that needs no file.
func examples(declared []chat.Command) (found []example) {
	taken := map[string]bool{}
	for path, command := range chat.Leaves(declared) {
		name, _, _ := strings.Cut(path, " ")
		if lines := command.Usages(path); lines != nil && !taken[name] {
			taken[name] = true
			found = append(found, example{path, lines[0]})
		}
	}
	return found
}

// A club is the one server of the demo, with its people.
type club struct {
	guild    *standin.Guild
	champion *standin.Role
	people   []*standin.User
	roles    []*standin.Role
	channels []*standin.Channel
}

func newClub(discord *standin.Server) club {
	guild := discord.AddGuild("Puzzle Club")
	guild.EditRole(guild.BotRole, func(r *standin.Role) { r.Permissions |= standin.ManageRoles | standin.CreateEvents })
	moderators := guild.AddRole("Moderators")
	players, jury, champion := guild.AddRole("Players"), guild.AddRole("Jury"), guild.AddRole("Champion")
	c := club{
		guild: guild, champion: champion,
		roles: []*standin.Role{players, jury, champion},
		channels: []*standin.Channel{
			guild.AddChannel("general"), guild.AddChannel("contests"),
			guild.AddChannel("staff").MakePrivate(moderators.ID),
			guild.AddChannel("players").MakePrivate(moderators.ID, players.ID),
		},
	}
	join := func(name string, member standin.Member) {
		user := discord.AddUser(name)
		guild.SetMember(user, member)
		c.people = append(c.people, user)
	}
	join("Moderator", standin.Member{
		Roles: []*standin.Role{moderators}, Permissions: standin.ManageServer | standin.ManageRoles,
	})
	join("Member 1", standin.Member{Roles: []*standin.Role{players}})
	join("Member 2", standin.Member{Roles: []*standin.Role{players}})
	join("Member 3", standin.Member{Roles: []*standin.Role{jury}})
	return c
}

// seat finds a person in a place, both by number. The place after the last
// channel is their direct messages with the bot.
func (c club) seat(person, place string) (standin.Seat, bool) {
	who, whoErr := strconv.Atoi(person)
	where, whereErr := strconv.Atoi(place)
	switch {
	case whoErr != nil || whereErr != nil || who < 0 || who >= len(c.people) || where < 0 || where > len(c.channels):
		return standin.Seat{}, false
	case where == len(c.channels):
		return c.people[who].DM(), true
	}
	return c.channels[where].As(c.people[who]), true
}
