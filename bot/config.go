package bot

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/gridbot/gridbot/bot/internal/discord"
	"github.com/gridbot/gridbot/bot/internal/gateway"
)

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

func isOrigin(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && address == discord.Origin(u) && u.Host != ""
}
