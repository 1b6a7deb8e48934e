// Package retention deletes what is no longer needed: the data of a server that
// has removed the bot, old games, tries and drafts, and the hashes of forgotten members.
package retention

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/job"
	"github.com/gridbot/gridbot/internal/store"
)

// Period is how long a server's data is kept after the bot's removal and its last use,
// and a game after its last move.
const Period = 30 * 24 * time.Hour

const interval = time.Hour

// A Cleaner follows the bot's membership, and deletes when the time has come.
type Cleaner struct {
	Store *store.Store
	Now   func() time.Time
	Log   *slog.Logger

	// shard is nil until Discord has listed the servers. Before that, a server
	// marked as removed may have added the bot again while it was down.
	shard atomic.Pointer[chat.Shard]
}

// OnServers records removals, and cancels the deletion for a server that is back.
func (c *Cleaner) OnServers(ctx context.Context, event chat.ServerEvent) error {
	err := c.Store.Write(ctx, func(tx *store.Tx) {
		markPresent(tx, event.Present)
		for _, server := range event.Removed {
			tx.MarkRemoved(server, c.Now())
		}
		for _, server := range event.Used {
			tx.MarkUsed(server, c.Now())
		}
		if event.Complete {
			markAbsent(tx, event, c.Now())
		}
	})
	if err != nil || !event.Complete {
		return err
	}
	c.shard.Store(&event.Shard)
	return c.deleteOld(ctx)
}

func markPresent(tx *store.Tx, present []string) {
	removed := tx.RemovedServers()
	for _, server := range present {
		if _, ok := removed[server]; ok {
			tx.MarkPresent(server)
		}
	}
}

// markAbsent marks the servers that a complete list leaves out. One of them may still
// have the commands, with no bot user, so its time runs only once its contests are over.
func markAbsent(tx *store.Tx, event chat.ServerEvent, now time.Time) {
	present := make(map[string]bool, len(event.Present))
	for _, server := range event.Present {
		present[server] = true
	}
	for _, server := range tx.Servers() {
		if present[server] || !event.Shard.Holds(server) {
			continue
		}
		idle := now
		for _, l := range tx.Contests(server, now) {
			if l.Open(idle) {
				idle = l.Ends
			}
		}
		tx.MarkRemoved(server, idle)
	}
}

// Run deletes every hour until ctx ends. It is a [chat.Job].
func (c *Cleaner) Run(ctx context.Context, _ chat.Channels) {
	job.Repeat(ctx, interval, c.Log, "cannot delete old data", c.deleteOld)
}

// deleteOld deletes what has outlived the [Period].
func (c *Cleaner) deleteOld(ctx context.Context) error {
	cutoff := c.Now().Add(-Period)
	err := c.Store.Write(ctx, func(tx *store.Tx) {
		tx.DeleteGamesBefore(cutoff)
		tx.DeleteOldDailyTries(c.Now())
		tx.DeleteRoutineNamesBefore(cutoff)
		tx.DeleteExpiredHashes(c.Now())
	})
	if err != nil {
		return err
	}
	err = c.Store.UpdateInBatches(ctx, func(tx *store.Tx) (bool, error) { return tx.DeleteExpiredDraft(c.Now()), nil })
	shard := c.shard.Load()
	if err != nil || shard == nil {
		return err
	}
	removed, err := store.Read(ctx, c.Store, (*store.Tx).RemovedServers)
	for server, at := range removed {
		if err == nil && shard.Holds(server) && !at.After(cutoff) {
			err = c.deleteServer(ctx, server, at)
		}
	}
	return err
}

// deleteServer works in batches, and stops if the server adds the bot again or uses it meanwhile.
func (c *Cleaner) deleteServer(ctx context.Context, server string, removedAt time.Time) error {
	var deleted bool
	err := c.Store.UpdateInBatches(ctx, func(tx *store.Tx) (bool, error) {
		if !tx.RemovedServers()[server].Equal(removedAt) {
			return false, nil
		}
		if tx.ShrinkServer(server) {
			return true, nil
		}
		deleted = true
		tx.DeleteServer(server)
		return false, nil
	})
	if err == nil && deleted {
		c.Log.Info("deleted the data of a server that removed the bot", "server", server)
	}
	return err
}
