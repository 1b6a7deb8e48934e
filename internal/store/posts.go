package store

import "time"

// A Post is a message that waits in the outbox. Its body is opaque here.
type Post struct {
	ID      int64
	Server  string
	Channel string
	Body    []byte
	Expires time.Time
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
	return tx.exec(`INSERT INTO posts (id, server_id, channel_id, body, expires_at, due_at) VALUES ($1, $2, $3, $4, $5, $6)`,
		id, p.Server, p.Channel, p.Body, p.Expires, p.Due)
}

// DuePost returns the post that has been due longest among those that are first
// in their channels, or ErrNotFound.
func (tx *Tx) DuePost(now time.Time) (Post, error) {
	return one(tx, func(p *Post) []any {
		return []any{&p.ID, &p.Server, &p.Channel, &p.Body, instant{&p.Expires}, instant{&p.Due}, &p.Tries, instant{&p.UnsureSince}, &p.Refusal}
	}, `
		SELECT id, server_id, channel_id, body, expires_at, due_at, tries, unsure_since, refusal FROM posts
		WHERE id = (
			SELECT id FROM posts
			WHERE id IN (SELECT MIN(id) FROM posts GROUP BY channel_id) AND due_at <= $1
			ORDER BY due_at, id LIMIT 1)`, now)
}

// SavePost records how a post's delivery stands, unless it has a later claim.
func (tx *Tx) SavePost(p Post) error {
	return tx.exec(`UPDATE posts SET due_at = $2, tries = $3, unsure_since = $4, refusal = $5 WHERE id = $1 AND tries <= $3`,
		p.ID, p.Due, p.Tries, p.UnsureSince, p.Refusal)
}

// DeletePost takes a post out of the outbox.
func (tx *Tx) DeletePost(id int64) error {
	return tx.exec(`DELETE FROM posts WHERE id = $1`, id)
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
		SELECT channel_id, MAX(refusal), COUNT(*) FROM posts WHERE server_id = $1
		GROUP BY channel_id HAVING MAX(refusal) <> '' ORDER BY channel_id`, server)
}

// RetryPosts makes a channel's refused post due now, as when a host has mended its permissions.
func (tx *Tx) RetryPosts(channel string, now time.Time) error {
	return tx.exec(`UPDATE posts SET due_at = $2, refusal = '' WHERE channel_id = $1 AND refusal <> ''`, channel, now)
}
