package cli

import (
	"cmp"
	"fmt"
	"io"
	"log/slog"
	"runtime/debug"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/gridbot/gridbot/bot"
)

func serveCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "serve",
		Short: "Run the bot in Discord",
		Long: `Run the bot in Discord, until SIGTERM or Ctrl-C.

Settings come from the environment, or else from the file .env:
  DISCORD_TOKEN           the bot's token (required)
  DISCORD_GUILD_ID        register the commands in this one server only
  DISCORD_API_URL         an origin that stands in for Discord
  DATABASE_URL            a SQLite file (gridbot.db) or a postgres:// URL
  SHARD_ID, SHARD_COUNT   which of several processes this is
  METRICS_ADDR            where to serve /metrics and /healthz
  LOG_LEVEL, LOG_FORMAT   debug, info, warn or error; text or json`,
		Example: "  cp .env.example .env    # and put the token in it\n  gridbot serve",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			config, err := loadBotConfig(cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			debug.SetGCPercent(50) // At the default of 100, the heap of a burst is twice what its requests hold.
			return bot.Run(cmd.Context(), config)
		},
	}
}

func loadBotConfig(logs io.Writer) (bot.Config, error) {
	s, err := loadSettings()
	if err != nil {
		return bot.Config{}, err
	}
	shardID, badID := s.number("SHARD_ID")
	shardCount, badCount := s.number("SHARD_COUNT")
	log, badLog := s.logger(logs)
	return bot.Config{
		Token:       s.get("DISCORD_TOKEN"),
		GuildID:     s.get("DISCORD_GUILD_ID"),
		APIURL:      s.get("DISCORD_API_URL"),
		DatabaseURL: s.databaseURL(),
		ShardID:     shardID,
		ShardCount:  shardCount,
		MetricsAddr: s.get("METRICS_ADDR"),
		Log:         log,
	}, cmp.Or(badID, badCount, badLog)
}

func (s settings) number(name string) (int, error) {
	n, err := strconv.Atoi(cmp.Or(s.get(name), "0"))
	if err != nil {
		return 0, fmt.Errorf("%s must be a whole number, not %q", name, s.get(name))
	}
	return n, nil
}

func (s settings) logger(logs io.Writer) (*slog.Logger, error) {
	var level slog.Level
	if level.UnmarshalText([]byte(cmp.Or(s.get("LOG_LEVEL"), "info"))) != nil {
		return nil, fmt.Errorf("LOG_LEVEL must be debug, info, warn or error, not %q", s.get("LOG_LEVEL"))
	}
	options := &slog.HandlerOptions{Level: level}
	switch format := s.get("LOG_FORMAT"); format {
	case "", "text":
		return slog.New(slog.NewTextHandler(logs, options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(logs, options)), nil
	default:
		return nil, fmt.Errorf("LOG_FORMAT must be text or json, not %q", format)
	}
}
