package store

import (
	"errors"
	"time"
)

// Only the first in a queue has a priority, so an index finds the next to send however many wait.
const (
	urgentPriority  = 1
	routinePriority = 2
)

// A Post is a message that waits in the outbox. Its body is opaque here.
type Post struct {
	ID      int64
	Server  string
	Channel string
	// Name is that of a [NamedPost], or empty. An Edit waits only behind those of its name.
	Name    string
	Edit    bool
	Body    []byte
	Expires time.Time
	// Routine posts make way for other channels' posts that are not.
	Routine bool
	// Due is the time of the next try, or the end of the lease on this one.
	Due time.Time
	// Tries counts the claims, and so tells the latest claim from earlier ones.
	Tries int
	// UnsureSince is the time of the first try that may have arrived.
	UnsureSince time.Time
	// Refusal is why the channel turned the latest try down.
	Refusal string
}

// AddPost puts a post at the end of its channel's queue.
func (tx *Tx) AddPost(p Post) error {
	id, err := tx.nextID("posts")
	if err != nil {
		return err
	}
	err = tx.exec(`
		INSERT INTO posts (id, server_id, channel_id, body, expires_at, due_at, routine, name, edit)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
		id, p.Server, p.Channel, p.Body, p.Expires, p.Due, p.Routine, p.Name, p.Edit)
	if err != nil {
		return err
	}
	return tx.prioritize(p)
}

// prioritize must follow the adding or deleting of a post. A routine post that holds up an urgent one is urgent too.
func (tx *Tx) prioritize(p Post) error {
	err := tx.exec(`
		UPDATE posts SET priority = CASE
			WHEN EXISTS (SELECT 1 FROM posts WHERE channel_id = $1 AND NOT routine AND NOT edit)
			THEN CAST($2 AS BIGINT) ELSE $3 END
		WHERE id = (SELECT id FROM posts WHERE channel_id = $1 AND NOT edit ORDER BY id LIMIT 1)`,
		p.Channel, urgentPriority, routinePriority)
	if err != nil || p.Name == "" {
		return err
	}
	return tx.exec(`
		UPDATE posts SET priority = CASE WHEN routine THEN CAST($4 AS BIGINT) ELSE $3 END
		WHERE edit AND id = (SELECT id FROM posts WHERE server_id = $1 AND name = $2 ORDER BY id LIMIT 1)`,
		p.Server, p.Name, urgentPriority, routinePriority)
}

// DuePost returns the next post to send, or ErrNotFound. Of the due posts that are first in
// their channels, urgent ones go before routine ones, and then the one that has been due longest.
func (tx *Tx) DuePost(now time.Time) (Post, error) {
	post, err := tx.duePost(urgentPriority, now)
	if errors.Is(err, ErrNotFound) {
		return tx.duePost(routinePriority, now)
	}
	return post, err
}

func (tx *Tx) duePost(priority int, now time.Time) (Post, error) {
	return one(tx, func(p *Post) []any {
		return []any{&p.ID, &p.Server, &p.Channel, &p.Body, instant{&p.Expires}, &p.Routine,
			instant{&p.Due}, &p.Tries, instant{&p.UnsureSince}, &p.Refusal, &p.Name, &p.Edit}
	}, `
		SELECT id, server_id, channel_id, body, expires_at, routine, due_at, tries, unsure_since, refusal, name, edit
		FROM posts WHERE priority = $1 AND due_at <= $2 ORDER BY due_at, id LIMIT 1`, priority, now)
}

// SavePost records how a post's delivery stands, unless it has a later claim.
func (tx *Tx) SavePost(p Post) error {
	return tx.exec(`UPDATE posts SET due_at = $2, tries = $3, unsure_since = $4, refusal = $5
		WHERE id = $1 AND tries <= $3`, p.ID, p.Due, p.Tries, p.UnsureSince, p.Refusal)
}

// DeletePost takes a post out of the outbox.
func (tx *Tx) DeletePost(id int64) error {
	deleted, err := all(tx, func(p *Post) []any { return []any{&p.Server, &p.Channel, &p.Name} },
		`DELETE FROM posts WHERE id = $1 RETURNING server_id, channel_id, name`, id)
	if len(deleted) == 0 {
		return err
	}
	return tx.prioritize(deleted[0])
}

// A ChannelTrouble is a channel that refuses the bot's posts.
type ChannelTrouble struct {
	Channel string
	Reason  string // a plain phrase
	Waiting int    // posts
}

// ChannelTroubles lists a server's channels in which posts are stuck.
func (tx *Tx) ChannelTroubles(server string) ([]ChannelTrouble, error) {
	return all(tx, func(c *ChannelTrouble) []any { return []any{&c.Channel, &c.Reason, &c.Waiting} }, `
		SELECT channel_id, MAX(refusal), COUNT(*) FROM posts WHERE server_id = $1 AND NOT edit
		GROUP BY channel_id HAVING MAX(refusal) <> '' ORDER BY channel_id`, server)
}

// RetryPosts makes a channel's refused post due now, as when a host has mended its permissions,
// and those of the queues whose names add to the channel's after a slash.
func (tx *Tx) RetryPosts(channel string, now time.Time) error {
	return tx.exec(`UPDATE posts SET due_at = $2, refusal = ''
		WHERE (channel_id = $1 OR channel_id LIKE $3) AND refusal <> ''`, channel, now, channel+"/%")
}

// DeleteRoutinePosts takes a server's routine posts out of the outbox.
func (tx *Tx) DeleteRoutinePosts(server string) error {
	return tx.deletePosts(`server_id = $1 AND routine`, server)
}

// DeleteRefusedPosts empties the queue of a channel that refuses its posts.
func (tx *Tx) DeleteRefusedPosts(channel string) error {
	return tx.deletePosts(`channel_id = $1 AND EXISTS (SELECT 1 FROM posts WHERE channel_id = $1 AND refusal <> '')`,
		channel)
}

func (tx *Tx) deletePosts(condition string, args ...any) error {
	ids, err := all(tx, column[int64], `SELECT id FROM posts WHERE `+condition, args...)
	for i := 0; err == nil && i < len(ids); i++ {
		err = tx.DeletePost(ids[i])
	}
	return err
}
