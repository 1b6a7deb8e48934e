package bot

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/bot/internal/discord"
	"github.com/gridbot/gridbot/bot/internal/gateway"
	"github.com/gridbot/gridbot/commands"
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
	gradeNote grade = "note" // the bot works all the same, or fixes it by itself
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

const (
	// questionTime bounds each of the doctor's requests, with its retries.
	questionTime = 10 * time.Second
	// Answers are timed by Discord's clock, and contests open and close by ours.
	maxClockError = 5 * time.Second
	// Discord refuses a shard with more servers than this.
	maxServersPerShard = 2500
)

// application is what the developer portal has set.
type application struct {
	ID, Name        string
	Servers         int    `json:"approximate_guild_count"`
	NeedsCodeGrant  bool   `json:"bot_require_code_grant"`
	InteractionsURL string `json:"interactions_endpoint_url"`
	Installs        map[int]struct {
		Link *struct {
			Scopes      []string
			Permissions int64 `json:"permissions,string"`
		} `json:"oauth2_install_params"`
	} `json:"integration_types_config"`
}

func checkDiscord(ctx context.Context, config Config, report func(check string, f finding)) {
	client := config.client()
	defer client.Close()
	app, err := ask[application](ctx, client, discordgo.EndpointApplication("@me"))
	if err != nil {
		report("token", cannotAsk(err))
		return
	}
	report("token", gradeOK.because("it belongs to the application %q, %s", app.Name, app.ID))
	report("install", checkInstall(app, config.GuildID == ""))
	if config.GuildID != "" {
		report("server", checkServer(ctx, client, app.ID, config.GuildID))
	}
	report("commands", checkCommands(ctx, client, app.ID, config.GuildID))
	report("duplicates", checkOtherScopes(ctx, client, app.ID, config))
	limits, err := ask[discordgo.GatewayBotResponse](ctx, client, discordgo.EndpointGatewayBot)
	if err != nil {
		report("identifies", cannotAsk(err))
	} else {
		report("identifies", checkIdentifies(limits.SessionStartLimit, config.ShardCount))
		report("shards", checkShards(config.ShardCount, limits.Shards, app.Servers))
	}
	report("clock", checkClock(ctx, client, config.Now))
}

func ask[T any](ctx context.Context, client *discord.Client, url string) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, questionTime)
	defer cancel()
	return discord.Get[T](ctx, client, url)
}

func cannotAsk(err error) finding {
	if discord.Status(err) == http.StatusUnauthorized {
		return gradeFail.because("%v", gateway.ErrTokenRejected)
	}
	return gradeFail.because("cannot ask Discord (%v); check the network, HTTPS_PROXY and DISCORD_API_URL", err)
}

func checkInstall(app application, global bool) finding {
	const portal = "in the developer portal, under"
	server, forServers := app.Installs[discord.ServerInstall]
	_, forUsers := app.Installs[discord.UserInstall]
	switch {
	case app.InteractionsURL != "":
		return gradeFail.because("commands go to a web address, not to the bot; "+
			"%s General Information, clear Interactions Endpoint URL", portal)
	case app.NeedsCodeGrant:
		return gradeFail.because("no invite link can add the bot; %s Bot, turn off Requires OAuth2 Code Grant", portal)
	case !forServers, global && !forUsers:
		return gradeFail.because("the commands cannot be registered; "+
			"%s Installation, tick both User Install and Guild Install", portal)
	case server.Link == nil:
		return gradeNote.because("there is no Add App link; invite the bot with %s", discord.InviteLink(app.ID))
	case !slices.Contains(server.Link.Scopes, "bot"):
		return gradeFail.because("Add App installs the commands without the bot, which then cannot post; "+
			"%s Installation, add the scope bot to Guild Install", portal)
	}
	missing := discord.MissingFromInvite(server.Link.Permissions)
	if len(missing) > 0 {
		return gradeNote.because("Add App leaves it to each server to grant %s; "+
			"%s Installation, add that to Guild Install", english.List(missing, "and"), portal)
	}
	return gradeOK.because("Add App adds the bot, with the permissions that it needs")
}

func checkServer(ctx context.Context, client *discord.Client, applicationID, guildID string) finding {
	server, err := ask[struct{ Name string }](ctx, client, discordgo.EndpointGuild(guildID))
	switch {
	case isNotInServer(err):
		return gradeFail.because("%v", notInServer(applicationID))
	case err != nil:
		return gradeNote.because("cannot tell whether the bot is a member: %v", err)
	}
	return gradeOK.because("the bot is a member of %q", server.Name)
}

// An outline is what we declare of a command, an option or a choice. Encoded,
// it is the same whichever defaults Discord adds or leaves out.
type outline struct {
	Type         int             `json:"type"`
	Name         string          `json:"name"`
	Description  string          `json:"description"`
	Permissions  string          `json:"default_member_permissions"`
	Required     bool            `json:"required"`
	Autocomplete bool            `json:"autocomplete"`
	MinValue     *float64        `json:"min_value"`
	MaxValue     float64         `json:"max_value"`
	MaxLength    int             `json:"max_length"`
	Value        json.RawMessage `json:"value"`
	Contexts     []int           `json:"contexts,omitempty"`
	ChannelTypes []int           `json:"channel_types,omitempty"`
	Choices      []outline       `json:"choices,omitempty"`
	Options      []outline       `json:"options,omitempty"`
}

func askCommands(ctx context.Context, client *discord.Client, applicationID, scope string) ([]json.RawMessage, error) {
	ctx, cancel := context.WithTimeout(ctx, questionTime)
	defer cancel()
	ordinary, _, err := client.Commands(ctx, applicationID, scope)
	return ordinary, err
}

func checkCommands(ctx context.Context, client *discord.Client, applicationID, guildID string) finding {
	registered, err := askCommands(ctx, client, applicationID, guildID)
	ours := discord.Declare(commands.New(commands.Env{}).Commands, guildID == "")
	changed := changedCommands(ours, registered)
	switch {
	case isNotInServer(err):
		return gradeFail.because("%v", notInServer(applicationID))
	case err != nil:
		return cannotAsk(err)
	case len(registered) == 0:
		return gradeNote.because("none is registered yet; serve registers all %d", len(ours))
	case len(changed) > 0:
		return gradeNote.because("Discord's differ from ours in %s; serve replaces them", english.List(changed, "and"))
	}
	return gradeOK.because("all %d are registered as this release declares them", len(ours))
}

// checkOtherScopes looks for commands that members would see beside ours: the global ones if ours are a server's,
// and otherwise those of the first 100 servers.
func checkOtherScopes(ctx context.Context, client *discord.Client, applicationID string, config Config) finding {
	servers, err := listServers(ctx, client)
	if err != nil {
		return gradeNote.because("cannot list the servers: %v", err)
	}
	places := servers
	if config.GuildID != "" {
		places = []server{{Name: "all servers"}}
	}
	var ownScopes, own, foreign []string
	// A database that is new, or from an earlier release, cannot be read and has recorded no scope.
	_ = store.Peek(ctx, config.DatabaseURL, func(tx *store.Tx) error {
		ownScopes = tx.CommandScopes(applicationID)
		return nil
	})
	for _, p := range places {
		registered, err := askCommands(ctx, client, applicationID, p.ID)
		switch {
		case err != nil && !isNotInServer(err):
			return gradeNote.because("cannot read the commands for %s: %v", p.Name, err)
		case len(registered) == 0:
		case !supersedes(config.GuildID, p.ID, servers):
			return gradeNote.because("other servers use the global commands, so serve leaves them " +
				"and members of this one see both sets; give a test bot an application of its own")
		case slices.Contains(ownScopes, p.ID):
			own = append(own, p.Name)
		default:
			foreign = append(foreign, strings.TrimSpace(p.Name+" "+p.ID))
		}
	}
	switch {
	case len(foreign) > 0:
		return gradeNote.because("this database did not register the commands for %s, so serve leaves them and "+
			"members see both sets; to remove them, first run serve once with the DISCORD_GUILD_ID that made them",
			english.List(foreign, "and"))
	case len(own) > 0:
		return gradeNote.because("serve will remove the commands that this database registered for %s",
			english.List(own, "and"))
	}
	return gradeOK.because("members see no second set of commands")
}

// changedCommands names the commands that are not the same in both lists.
func changedCommands(ours, theirs []json.RawMessage) (names []string) {
	versions := map[string][2]string{}
	for side, list := range [][]json.RawMessage{ours, theirs} {
		for _, declared := range list {
			var command outline
			_ = json.Unmarshal(declared, &command) // What cannot be read counts as a difference.
			encoded, _ := json.Marshal(command)    // It came from JSON.
			pair := versions[command.Name]
			pair[side] = string(encoded)
			versions[command.Name] = pair
		}
	}
	maps.DeleteFunc(versions, func(_ string, pair [2]string) bool { return pair[0] == pair[1] })
	return slices.Sorted(maps.Keys(versions))
}

func checkIdentifies(limit discordgo.SessionInformation, shards int) finding {
	left := english.Number(limit.Remaining) + " of " + english.Number(limit.Total) + " left"
	reset := (time.Duration(limit.ResetAfter) * time.Millisecond).Round(time.Second)
	switch {
	case limit.Remaining <= shards:
		return gradeFail.because("%s, too few for serve to connect; "+
			"stop whatever keeps restarting with this token, and wait %v for the reset", left, reset)
	case limit.Remaining < limit.Total/2:
		return gradeNote.because("%s for the next %v; look for a process that keeps restarting", left, reset)
	}
	return gradeOK.because("%s today", left)
}

func checkShards(count, recommended, servers int) finding {
	state := english.Count(count, "shard") + " for " + english.Count(servers, "server")
	switch {
	case servers > count*maxServersPerShard:
		return gradeFail.because("%s, but a shard holds at most %s; set SHARD_COUNT to %d and run a process for each",
			state, english.Number(maxServersPerShard), recommended)
	case count < recommended:
		return gradeNote.because("%s; Discord recommends SHARD_COUNT=%d", state, recommended)
	}
	return gradeOK.because("%s", state)
}

// checkClock compares our clock with the date of a response.
func checkClock(ctx context.Context, client *discord.Client, now func() time.Time) finding {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, discordgo.EndpointGateway, nil) // The address is valid.
	sent := now()
	res, err := client.HTTP().Do(req)
	if err != nil {
		return gradeNote.because("cannot ask Discord for its time: %v", err)
	}
	defer res.Body.Close()
	date, err := http.ParseTime(res.Header.Get("Date"))
	if err != nil {
		return gradeNote.because("Discord's answers carry no date to compare with")
	}
	// The date is rounded down, and written during the request. Only what lies outside that span is an error.
	const wrong = "%v %s Discord's, so contests would start and end at the wrong time; turn on NTP"
	switch ahead, behind := sent.Sub(date)-time.Second, date.Sub(now()); {
	case ahead > maxClockError:
		return gradeFail.because(wrong, ahead.Round(time.Second), "ahead of")
	case behind > maxClockError:
		return gradeFail.because(wrong, behind.Round(time.Second), "behind")
	}
	return gradeOK.because("within %v of Discord's", maxClockError)
}
