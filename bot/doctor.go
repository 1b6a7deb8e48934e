package bot

import (
	"context"
	"fmt"
	"io"
	"net"
	"strings"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/store"
)

// Doctor checks whether [Run] would work as it should, and writes a line for
// each check. It returns an error if any failed. It only reads: it does not
// connect to the gateway, register commands, or create or migrate a database.
func Doctor(ctx context.Context, config Config, out io.Writer) error {
	var failed []string
	report := func(check string, f finding) {
		if ctx.Err() != nil {
			return
		}
		fmt.Fprintf(out, "%-4s  %-10s  %s\n", f.grade, check, strings.Join(strings.Fields(f.text), " "))
		if f.grade == gradeFail {
			failed = append(failed, check)
		}
	}
	config, err := config.complete()
	report("settings", checkSettings(config, err))
	if err == nil {
		checkDiscord(ctx, config, report)
	}
	report("database", checkDatabase(ctx, config.DatabaseURL))
	if len(failed) > 0 && ctx.Err() == nil {
		return fmt.Errorf("the bot would not work as it should: see %s", english.List(failed, "and"))
	}
	return ctx.Err()
}

// A finding is the result of one check.
type finding struct {
	grade grade
	text  string
}

type grade string

const (
	gradeOK   grade = "ok"
	gradeNote grade = "note" // the bot works all the same, or mends it by itself
	gradeFail grade = "FAIL"
)

func (g grade) because(format string, args ...any) finding {
	return finding{g, fmt.Sprintf(format, args...)}
}

func checkSettings(config Config, invalid error) finding {
	if invalid != nil {
		return gradeFail.because("%v", invalid)
	}
	// Whether the address is free is not asked, since the running bot may hold it.
	_, _, err := net.SplitHostPort(config.MetricsAddr)
	switch {
	case config.MetricsAddr != "" && err != nil:
		return gradeFail.because("METRICS_ADDR must be an address such as 127.0.0.1:9090, not %q", config.MetricsAddr)
	case config.GuildID != "":
		return gradeOK.because("the commands are for server %s only", config.GuildID)
	}
	return gradeOK.because("the commands are for every server, and for DMs")
}

func checkDatabase(ctx context.Context, url string) finding {
	current, err := store.Inspect(ctx, url)
	switch {
	case err != nil:
		return gradeFail.because("%v; check DATABASE_URL and what it names", err)
	case !current:
		return gradeNote.because("new, or from an earlier release; serve creates or migrates it")
	}
	return gradeOK.because("it answers, and its schema is current")
}
