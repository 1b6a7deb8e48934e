package discord

import (
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
)

func TestServersReportEachChangeOnceAndInOrder(t *testing.T) {
	servers := new(Client).NewServers(chat.Shard{Count: 1})
	for _, event := range [][2]string{
		{"READY", `{"guilds": [{"id": "1", "unavailable": true}]}`},
		{"GUILD_CREATE", `{"id": "1", "roles": [{"id": "1", "permissions": "1024"}], "channels": [{"id": "7"}]}`},
		{"CHANNEL_DELETE", `{"id": "7", "guild_id": "1"}`},
		{"GUILD_DELETE", `{"id": "1", "unavailable": true}`},
		{"GUILD_CREATE", `{"id": "2", "unavailable": true}`},
		{"GUILD_CREATE", `{"id": "2"}`},
		{"GUILD_DELETE", `{"id": "2"}`},
		{"READY", `{}`},
	} {
		servers.Apply(event[0], []byte(event[1]))
	}
	var got []string
	for _, event := range servers.Events(t.Context()) {
		if change := event.Channels; change != nil {
			got = append(got, fmt.Sprintf("channels of %s, deleted %q %v", change.Server, change.Deleted, change.FormerReaders))
		} else {
			got = append(got, fmt.Sprintf("present %v, removed %v, complete %t", event.Present, event.Removed, event.Complete))
		}
	}
	want := []string{
		"present [1], removed [], complete true",
		`channels of 1, deleted "" []`,
		`channels of 1, deleted "7" [1]`,
		"present [2], removed [], complete false",
		`channels of 2, deleted "" []`,
		"present [], removed [2], complete false",
		"present [], removed [], complete false", // A missing list is no removal from every server.
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestArchivedThreadsAndDeletedChannelsDoNotPileUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		servers := new(Client).NewServers(chat.Shard{Count: 1})
		servers.Apply("GUILD_CREATE", []byte(`{"id": "1", "channels": [{"id": "7"}]}`))
		ids := []string{"7"}
		for i := range 5000 {
			thread, ticket := fmt.Sprint("thread", i), fmt.Sprint("ticket", i)
			ids = append(ids, thread, ticket)
			const event = `{"id": %q, "guild_id": "1", "type": 11, "thread_metadata": {"archived": %t}}`
			servers.Apply("THREAD_CREATE", fmt.Appendf(nil, event, thread, false))
			servers.Apply("THREAD_UPDATE", fmt.Appendf(nil, event, thread, true))
			for _, name := range []string{"CHANNEL_CREATE", "CHANNEL_DELETE"} {
				servers.Apply(name, fmt.Appendf(nil, `{"id": %q, "guild_id": "1"}`, ticket))
			}
		}
		known := func() []string {
			return slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
				_, ok := servers.layouts["1"].get(id)
				return !ok
			})
		}
		if got := known(); len(got) > 1000 || !slices.Contains(got, "thread4999") || !slices.Contains(got, "ticket4999") {
			t.Errorf("%d are known, want at most 1000 with the latest", len(got))
		}
		time.Sleep(time.Hour)
		if got := known(); !slices.Equal(got, []string{"7"}) {
			t.Errorf("after an hour %d are known, want just the channel", len(got))
		}
	})
}
