package store_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func TestOnlyAServersOwnRoutinePostsAreWithdrawn(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		now := time.Now()
		add := func(tx *store.Tx, server, body string, routine bool) {
			tx.AddDelivery(store.Delivery{
				Server: server, Queue: store.Queue{Target: server}, Body: []byte(body), Routine: routine, Due: now, Expires: now})
		}
		storetest.Write(t, s, func(tx *store.Tx) {
			add(tx, "1", "daily", true)
			add(tx, "1", "start", false)
			add(tx, "2", "other", true)
			tx.DeleteRoutinePosts("1")
		})
		for _, want := range []string{"start", "other"} {
			post := storetest.Get(t, s, func(tx *store.Tx) (store.Delivery, error) { return tx.DueDelivery(now, "") })
			body := storetest.Get(t, s, func(tx *store.Tx) ([]byte, error) { return tx.DeliveryBody(post.ID) })
			if string(body) != want {
				t.Errorf("the next post is %q, want %q", body, want)
			}
			storetest.Write(t, s, func(tx *store.Tx) { tx.DeleteDelivery(post.ID) })
		}
	})
}

func TestARefusedEditIsListedForTheHosts(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		now := time.Now()
		storetest.Update(t, s, func(tx *store.Tx) error {
			tx.AddDelivery(store.Delivery{Server: "1", Queue: store.Queue{Kind: store.EventDelivery, Target: "1"},
				Name: "event", Edit: true, Body: []byte("{}"), Due: now, Expires: now})
			edit, dueErr := tx.DueDelivery(now, "")
			edit.Refusal = "why"
			tx.SaveDelivery(edit)
			return dueErr
		})
		got := storetest.Read(t, s, func(tx *store.Tx) []store.DeliveryTrouble { return tx.Troubles("1") })
		if len(got) != 1 || got[0].Reason != "why" {
			t.Errorf("got %v, want the refusal", got)
		}
	})
}

func TestLossesAreCountedAndCopied(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, url string) {
		now, source := time.UnixMilli(1e12).UTC(), storetest.SQLite(t)
		post := store.Delivery{Server: "1", Queue: store.Queue{Kind: store.PostDelivery, Target: "2"}}
		storetest.Write(t, storetest.Open(t, source), func(tx *store.Tx) {
			tx.AddLoss(post, "why", now.Add(-time.Hour))
			tx.AddCommandScope("3", "")
		})
		if _, err := store.Copy(t.Context(), source, url); err != nil {
			t.Fatal(err)
		}
		s := storetest.Open(t, url)
		storetest.Write(t, s, func(tx *store.Tx) { tx.AddLoss(post, "why", now) })
		if got := dump(t, s)["command_scopes"]; len(got) != 1 {
			t.Errorf("the scopes are %v", got)
		}
		got := storetest.Read(t, s, func(tx *store.Tx) []store.DeliveryTrouble { return tx.Troubles("1") })
		if len(got) != 1 || got[0].Count != 2 || !got[0].Lost.Equal(now) {
			t.Errorf("got %v, want two losses in one channel", got)
		}
		storetest.Write(t, s, func(tx *store.Tx) { tx.DeleteServer("1") })
		if left := dump(t, s)["lost_deliveries"]; len(left) > 0 {
			t.Errorf("the deleted server has left %v", left)
		}
	})
}

// recorder notes what the outbox asks of Discord.
type recorder struct {
	chat.Channels
	calls []string
}

func (r *recorder) note(parts ...any) { r.calls = append(r.calls, fmt.Sprint(parts...)) }

func (r *recorder) Post(_ context.Context, post chat.Post) (string, error) {
	r.note("post ", post.Key, " in ", post.Channel, " for ", post.PingRole, ": ", post.Reply.Text)
	return "70", nil
}

func (r *recorder) ChangeRole(_ context.Context, change chat.RoleChange) error {
	r.note("role ", change)
	return chat.Refusal("refused")
}

func (r *recorder) AddEvent(_ context.Context, event chat.ScheduledEvent, key string) (string, error) {
	r.note("event ", key, " in ", event.Server, ": ", event.Name)
	return "80", nil
}

func (r *recorder) MoveEvent(_ context.Context, id string, event chat.ScheduledEvent) error {
	r.note("move ", id, " to ", event.End.Year())
	return nil
}

// release2Outbox has a post, two changes of one member's role and one of another's, and an event with its move.
const release2Outbox = `
INSERT INTO named_posts VALUES ('1', '1/1/event', 'events/1', '', FALSE, 0);
INSERT INTO posts (id, server_id, channel_id, expires_at, due_at, priority, name, edit, body) VALUES
(1, '1', '20', 4000000000000, 1, 1, '', FALSE, '{"ChannelID":"20","Key":"A","Reply":{"Text":"Go"},"PingRole":"9"}'),
(2, '1', 'role/30/41', 4000000000000, 2, 1, '', FALSE, '{"Role":{"Server":"1","Role":"30","User":"41","Give":true}}'),
(3, '1', 'role/30/41', 4000000000000, 3, NULL, '', FALSE, '{"Role":{"Server":"1","Role":"30","User":"41"}}'),
(4, '1', 'role/30/42', 4000000000000, 4, 1, '', FALSE, '{"Role":{"Server":"1","Role":"30","User":"42","Give":true}}'),
(5, '1', 'events/1', 4000000000000, 5, 1, '1/1/event', FALSE,
	'{"Key":"B","Event":{"Server":"1","Name":"Cup","End":"2030-01-01T00:00:00Z"}}'),
(6, '1', 'events/1', 4000000000000, 6, NULL, '1/1/event', TRUE, '{"Event":{"Server":"1","End":"2031-01-01T00:00:00Z"}}')`

func TestWhatRelease2LeftWaitingIsDelivered(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, url string) {
		var script strings.Builder
		files, _ := filepath.Glob("migrations/*.sql")
		for _, file := range files[:16] {
			migration, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			fmt.Fprintf(&script, "%s INSERT INTO gridbot_migrations VALUES ('%s');", migration, filepath.Base(file))
		}
		old, err := store.Connect(url)
		if err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(old.ExecUnmigrated(t.Context(), script.String()+release2Outbox), old.Close()); err != nil {
			t.Fatal(err)
		}

		s, discord := storetest.Open(t, url), new(recorder)
		sender := outbox.Sender{Store: s, Now: func() time.Time { return noon }, Log: slog.New(slog.DiscardHandler)}
		want := []string{
			"post A in 20 for 9: Go", "role {1 30 41 true }", "role {1 30 42 true }", "event B in 1: Cup", "move 80 to 2031",
		}
		if err := sender.Flush(t.Context(), discord); err != nil || !slices.Equal(discord.calls, want) {
			t.Errorf("got %q and %v, want %q", discord.calls, err, want)
		}
		storetest.Write(t, s, func(tx *store.Tx) {
			tx.EmptyIfRefused(store.Queue{Kind: store.RoleDelivery, Target: "30", Member: "41"})
		})
		got := storetest.Read(t, s, func(tx *store.Tx) []store.DeliveryTrouble { return tx.Troubles("1") })
		left := store.DeliveryTrouble{Kind: store.RoleDelivery, Target: "30", Reason: "refused", Count: 1}
		if len(got) != 1 || got[0] != left {
			t.Errorf("got %v, want only the other member's change", got)
		}
	})
}
