package store_test

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/diff"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/contest/record"
	"github.com/gridbot/gridbot/internal/puzzle/mastermind"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func fixtures(t *testing.T) []string {
	t.Helper()
	paths, err := filepath.Glob("testdata/*.db")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no fixture: %v", err)
	}
	return paths
}

func accountPath(fixture string) string { return strings.TrimSuffix(fixture, ".db") + ".txt" }

// scratchCopy keeps a migration from changing the fixture itself.
func scratchCopy(t *testing.T, fixture string) string {
	t.Helper()
	path := storetest.SQLite(t)
	data, err := os.ReadFile(fixture)
	if err := errors.Join(err, os.WriteFile(path, data, 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func latestFixture(t *testing.T) string { return scratchCopy(t, slices.Max(fixtures(t))) }

// eachLatestFixture runs test on the latest fixture, copied into a database of each kind.
func eachLatestFixture(t *testing.T, test func(t *testing.T, s *store.Store, url string)) {
	t.Helper()
	storetest.EachURL(t, func(t *testing.T, url string) {
		if _, err := store.Copy(t.Context(), latestFixture(t), url); err != nil {
			t.Fatal(err)
		}
		test(t, storetest.Open(t, url), url)
	})
}

func TestEveryFixtureReadsAsWhenItWasMade(t *testing.T) {
	for _, fixture := range fixtures(t) {
		want, err := os.ReadFile(accountPath(fixture))
		if err != nil {
			t.Fatal(err)
		}
		check := func(t *testing.T, url string) {
			if changes := diff.Diff("then", want, "now", []byte(account(t, storetest.Open(t, url)))); changes != nil {
				t.Errorf("%s", changes)
			}
		}
		t.Run(filepath.Base(fixture), func(t *testing.T) {
			path := scratchCopy(t, fixture)
			check(t, path)
			t.Run("copied to postgres", func(t *testing.T) {
				url := storetest.Postgres(t)
				if _, err := store.Copy(t.Context(), path, url); err != nil {
					t.Fatal(err)
				}
				check(t, url)
			})
			t.Run("upgraded on postgres", func(t *testing.T) {
				url := storetest.Postgres(t)
				if err := store.CopyUnmigrated(t.Context(), scratchCopy(t, fixture), url); err != nil {
					t.Fatal(err)
				}
				check(t, url)
			})
		})
	}
}

func TestCopyLeavesNoTableOut(t *testing.T) {
	want := dump(t, storetest.Open(t, latestFixture(t)))
	for table, rows := range want {
		copiedByItsOwnTest := []string{
			"contest_erasures", "lost_deliveries", "command_scopes", "daily_calendar", "daily_corrections",
		}
		if len(rows) == 0 && !slices.Contains(copiedByItsOwnTest, table) {
			t.Errorf("the latest fixture has nothing in %s, so nothing shows that it is copied", table)
		}
	}
	eachLatestFixture(t, func(t *testing.T, s *store.Store, _ string) { checkSame(t, dump(t, s), want) })
}

func TestDeletingServersLeavesOnlyWhatIsMembersOwn(t *testing.T) {
	eachLatestFixture(t, func(t *testing.T, s *store.Store, _ string) {
		keepsOnly := func(kept ...string) {
			t.Helper()
			kept = append(kept, "forgotten", "forgetting_key", "command_scopes", "counters", "gridbot_migrations")
			for table, rows := range dump(t, s) {
				if len(rows) > 0 && !slices.Contains(kept, table) {
					t.Errorf("%d rows are left in %s", len(rows), table)
				}
			}
		}
		servers := storetest.Read(t, s, (*store.Tx).Servers)
		for _, server := range servers {
			storetest.Write(t, s, func(tx *store.Tx) { tx.DeleteServer(server) })
		}
		keepsOnly("games", "dailies", "daily_hidden")
		left := dump(t, s)
		if len(left["games"]) != 6 || len(left["dailies"]) == 0 {
			t.Errorf("want five daily boards, a DM's game and the dailies, got %q and %q", left["games"], left["dailies"])
		}
		own := fmt.Sprint(left["games"], left["dailies"], left["daily_hidden"])
		for _, server := range servers {
			if strings.Contains(own, server) {
				t.Errorf("what members keep names the server %s: %s", server, own)
			}
		}

		for _, user := range regexp.MustCompile(`\d{19}`).FindAllString(own, -1) {
			if _, err := s.Forget(t.Context(), user, noon); err != nil {
				t.Fatal(err)
			}
		}
		keepsOnly()
	})
}

func TestForgettingLeavesNoTraceEvenInTheFiles(t *testing.T) {
	eachLatestFixture(t, func(t *testing.T, s *store.Store, url string) {
		user := storetest.Get(t, s, func(tx *store.Tx) (string, error) {
			return tx.Text(`SELECT user_id FROM contest_members WHERE name = 'Member 1'`)
		})
		if _, err := s.Forget(t.Context(), user, noon); err != nil {
			t.Fatal(err)
		}
		stored := fmt.Sprint(dump(t, s))
		if !s.IsPostgres() {
			file, _ := os.ReadFile(url)
			log, _ := os.ReadFile(url + "-wal")
			stored += string(file) + string(log)
		}
		for trace, want := range map[string]bool{user: false, "Member 1": false, "Shared answers": false, "Member 2": true} {
			if strings.Contains(stored, trace) != want {
				t.Errorf("is %q stored? want %v", trace, want)
			}
		}
	})
}

// An accountant writes down what the store's own queries find.
type accountant struct {
	strings.Builder
	t     *testing.T
	store *store.Store
	users []string
}

func ask[T any](a *accountant, query func(*store.Tx, string) T, id string) T {
	a.t.Helper()
	return storetest.Read(a.t, a.store, func(tx *store.Tx) T { return query(tx, id) })
}

func (a *accountant) say(format string, args ...any) { fmt.Fprintf(a, format+"\n", args...) }

func account(t *testing.T, s *store.Store) string {
	t.Helper()
	a := &accountant{t: t, store: s}
	servers, removed := storetest.Read(t, s, (*store.Tx).Servers), storetest.Read(t, s, (*store.Tx).RemovedServers)
	for _, server := range slices.Sorted(slices.Values(servers)) {
		a.say("server %s, removed at %s", server, removed[server].Format(time.DateTime))
		a.server(server)
	}
	slices.Sort(a.users)
	for _, user := range slices.Compact(a.users) {
		a.member(user)
	}
	a.post()
	return a.String()
}

func (a *accountant) server(server string) {
	settings, schedule := ask(a, (*store.Tx).Settings, server), ask(a, (*store.Tx).DailyPost, server)
	a.say("  zone %q, ping %q, jury %q", settings.TimeZone, settings.PingRole, settings.JuryRole)
	a.say("  daily in %q at minute %d, posted %q", schedule.Channel, schedule.Minute, schedule.Posted)
	for _, trouble := range ask(a, (*store.Tx).Troubles, server) {
		a.say("  %d waiting for %s: %s", trouble.Count, trouble.Target, trouble.Reason)
	}
	for _, season := range ask(a, (*store.Tx).Seasons, server) {
		places := storetest.Read(a.t, a.store, func(tx *store.Tx) [][]byte { return tx.SeasonPlaces(season) })
		slices.SortFunc(places, bytes.Compare)
		a.say("  season %q, with places %v", season.Name, places)
	}
	for _, listing := range storetest.Read(a.t, a.store, func(tx *store.Tx) []store.Listing { return tx.Contests(server, noon) }) {
		if err := a.store.View(a.t.Context(), func(tx *store.Tx) error { return a.contest(tx, listing.Terms) }); err != nil {
			a.t.Fatal(err)
		}
	}
}

func (a *accountant) contest(tx *store.Tx, terms history.Terms) error {
	c := storetest.Load(a.t, a.store, terms)
	members := tx.Members(terms)
	names := map[history.Player]string{}
	for _, member := range members {
		names[member.Player], a.users = member.Name, append(a.users, member.User)
	}
	a.say("  contest %d %q: %s %s %v, %d events, digest %s", c.Number, c.Title, c.Level, c.Preset, c.Puzzles, c.Seq, c.Digest)
	for _, row := range c.Standings(c.Ends()) {
		a.say("    rank %d %q: solved %d, total %d", row.Rank, names[row.Player], row.Solved, int(row.Time.Milliseconds())+row.Places+row.Points)
	}
	if !c.Settled() {
		return nil
	}
	var parts []record.File
	for file, err := range record.Write(c, record.Place{}, members, a.store.History(a.t.Context(), terms, 0, c.Seq), chat.MaxUploadBytes) {
		part, readErr := record.Read(bytes.NewReader(file.Data))
		if err := errors.Join(err, readErr); err != nil {
			return err
		}
		parts = append(parts, part)
	}
	report, err := record.Verify(a.t.Context(), parts, record.Posted{})
	a.say("    verified %d verdicts, with %d forgotten and changes %q", report.Verdicts, len(report.Unverifiable), report.Changes)
	return err
}

func (a *accountant) member(user string) {
	member := ask(a, (*store.Tx).Member, user)
	a.say("member %s", user)
	for _, play := range member.Dailies {
		a.say("  daily %s: %d tries, solved %v", play.Day, play.Tries, play.Solved)
	}
	for _, try := range member.DailyTries {
		a.say("  try %d at a problem: %q, ranked %v", try.Number, try.Answer, try.Ranked)
	}
	for _, p := range member.Proposals {
		a.say("  %s problem %q: %q, %q", p.Status, p.Title, p.Statement, p.Answers)
	}
	for _, game := range member.Games {
		a.say("  game in %q at %s: secret %s, guesses %q", game.Server, game.Started.Format(time.DateTime), game.Secret, guesses(game))
	}
	if member.Hidden {
		a.say("  hidden")
	}
	for _, server := range member.DailyServers {
		a.say("  daily results in %s on %q", server.Server, server.Days)
	}
	for _, m := range member.Messages {
		a.say("  %s about task %d: %q, %q", m.Kind, m.Task, m.Question, m.Reply)
	}
	for _, draft := range member.Drafts {
		a.say("  draft %q until %s", draft.Title, draft.Expires.Format(time.DateTime))
	}
	for _, r := range member.Ratings {
		a.say("  rated %.2f ± %.2f after %d wins and %d losses", r.Rating, r.Deviation, r.Wins, r.Losses)
	}
	for _, c := range member.Contests {
		content := sha256.New()
		for _, entry := range c.Entries {
			fmt.Fprintf(content, "%q %q %q %v", entry.Text, entry.Source, entry.SourceType, entry.Consent)
		}
		a.say("  contest %d as %q: %d entries, content %.8x", c.Number, c.Name, len(c.Entries), content.Sum(nil))
	}
}

func (a *accountant) post() {
	stored := storetest.Get(a.t, a.store, func(tx *store.Tx) (store.Delivery, error) { return tx.DueDelivery(noon.AddDate(1, 0, 0), "") })
	body := storetest.Get(a.t, a.store, func(tx *store.Tx) ([]byte, error) { return tx.DeliveryBody(stored.ID) })
	var post chat.Post
	if err := json.Unmarshal(body, &post); err != nil {
		a.t.Fatal(err)
	}
	card := cmp.Or(post.Reply.Card, &chat.Card{})
	a.say("post %s for %s: %q, %q, %d bytes of picture, button %s", post.Key, stored.Target,
		post.Reply.Text, card.Title, len(post.Reply.Files[0].Data), post.Reply.Buttons[0][0].Call.ID())
}

// guesses replays a game of Mastermind. Any other game has none.
func guesses(game store.Game) string {
	if game.Mode != play.Mastermind {
		return ""
	}
	board := task.Resume(mastermind.Game(engine.Code(game.Secret)).Board, game.Steps).Board.(*mastermind.GameBoard)
	if board.Resigned {
		board.Typed = task.GiveUp
	}
	return strings.TrimPrefix(board.Answer()+" "+board.Typed, " ")
}
