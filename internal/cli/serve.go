package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"strings"
	"time"

	"github.com/joho/godotenv"
	"github.com/spf13/cobra"

	"github.com/gridbot/gridbot/bot"
	"github.com/gridbot/gridbot/internal/demo"
	"github.com/gridbot/gridbot/internal/text"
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
			paceCollector()
			return bot.Run(cmd.Context(), config)
		},
	}
}

// paceCollector lets the heap grow by a quarter between collections, but by at least 16 MiB. No fixed percentage
// suits the bot: a high one doubles the memory of a burst, and a low one collects a small heap every few replies.
func paceCollector() {
	const leastPercent, leastGrowth, smallestHeap = 25, 16 << 20, 4 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent := 100 * leastGrowth / max(live[0].Value.Uint64(), smallestHeap)
	debug.SetGCPercent(max(int(percent), leastPercent))
	// The next collection frees this object, and so calls the function again.
	runtime.AddCleanup(new([64]byte), func(struct{}) { paceCollector() }, struct{}{})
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

// settings holds the file .env. Only commands that need a setting read it.
type settings map[string]string

func loadSettings() (settings, error) {
	file, err := os.Open(".env")
	if errors.Is(err, fs.ErrNotExist) {
		return settings{}, nil
	} else if err != nil {
		return nil, fileError("read", ".env", err)
	}
	defer file.Close()
	content, err := text.ReadAll(file)
	if err != nil {
		return nil, fileError("read", ".env", err)
	}
	values, err := godotenv.Unmarshal(content)
	if err != nil {
		// The library's error would quote the file, token and all.
		return nil, errors.New("cannot read .env: each line must be NAME=value or a # comment, with any quotes closed")
	}
	return values, nil
}

// get prefers the environment to the file.
func (s settings) get(name string) string {
	return strings.TrimSpace(cmp.Or(unquote(os.Getenv(name)), s[name]))
}

// unquote drops the quotes that docker run --env-file leaves around a value.
func unquote(value string) string {
	value = strings.TrimSpace(value)
	last := len(value) - 1
	if last > 0 && value[0] == value[last] && (value[0] == '"' || value[0] == '\'') {
		return value[1:last]
	}
	return value
}

func (s settings) databaseURL() string { return cmp.Or(s.get("DATABASE_URL"), bot.DefaultDatabase) }

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check that serve would work, and change nothing",
		Long: `Check that serve would work, with the same settings, and change nothing.

It prints a line for each check: ok, a note, or FAIL with what to do.
The status is 1 after a failure. It is safe to run beside a running bot.`,
		Example: "  gridbot doctor && gridbot serve",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			config, err := loadBotConfig(cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			return bot.Doctor(cmd.Context(), config, cmd.OutOrStdout())
		},
	}
}

// healthCommand exists for the container's health check, which has no curl.
func healthCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "health",
		Short:   "Ask the bot at METRICS_ADDR whether it is healthy",
		Example: "  METRICS_ADDR=127.0.0.1:9090 gridbot health",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			settings, err := loadSettings()
			if err != nil {
				return err
			}
			host, port, err := net.SplitHostPort(settings.get("METRICS_ADDR"))
			if err != nil {
				return fmt.Errorf("set METRICS_ADDR as the running bot has it, such as 127.0.0.1:9090: %w", err)
			}
			client := http.Client{Transport: &http.Transport{}, Timeout: 4 * time.Second}
			res, err := client.Get("http://" + net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port) + "/healthz")
			if err != nil {
				return fmt.Errorf("the bot does not answer: %w", err)
			}
			defer res.Body.Close()
			answer, err := io.ReadAll(io.LimitReader(res.Body, 200))
			if err != nil || res.StatusCode != http.StatusOK {
				return fmt.Errorf("unhealthy: %s", cmp.Or(strings.TrimSpace(string(answer)), res.Status))
			}
			_, err = cmd.OutOrStdout().Write(answer)
			return err
		},
	}
}

func demoCommand() *cobra.Command {
	var port int
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Try the bot on a local chat page, with no Discord account",
		Long: `Demo runs the real bot against a stand-in for Discord, and prints the address
of a chat page on this machine. It reads no token, settings or database of
yours, and forgets everything when it stops.`,
		Example: `  gridbot demo
  gridbot demo --port 8080`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return demo.Run(cmd.Context(), demo.Config{
				Port: port,
				Log:  slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: slog.LevelWarn})),
				OnReady: func(address string) {
					fmt.Fprintf(cmd.OutOrStdout(), "Open %s to try Gridbot. Ctrl+C stops it.\n", address)
				},
			})
		},
	}
	cmd.Flags().IntVar(&port, "port", 0, "listen on port `N` of 127.0.0.1 (default: any that is free)")
	return cmd
}
