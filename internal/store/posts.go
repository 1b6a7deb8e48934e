package store

import (
	"errors"
	"time"
)

// Only the first delivery in a queue has a priority, so that an index finds the next to send, however many wait.
const (
	urgentPriority  = 1
	routinePriority = 2
)

// A DeliveryKind is what a delivery asks of Discord.
type DeliveryKind string

// The kinds of delivery. Their targets are a channel, a role and a server.
const (
	PostDelivery  DeliveryKind = "post"
	RoleDelivery  DeliveryKind = "role"
	EventDelivery DeliveryKind = "event"
)

// A Queue is a part of the outbox that is sent in order, and holds up no other.
type Queue struct {
	Kind   DeliveryKind
	Target string
	// Member is whose role changes, or empty.
	Member string
}

// inQueue is the condition for the rows of a [Queue] whose fields are the first three arguments.
const inQueue = `kind = $1 AND target_id = $2 AND member_id = $3`

// A Delivery waits in the outbox.
type Delivery struct {
	Queue
	ID     int64
	Server string
	// Name is that of a [NamedPost], or empty. An Edit waits only behind those of its name.
	Name string
	Edit bool
	// Body is opaque here. Only [Tx.DeliveryBody] reads it back.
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
	// Refusal is why Discord turned the latest try down.
	Refusal string
}

// AddDelivery puts a delivery at the end of its queue.
func (tx *Tx) AddDelivery(d Delivery) {
	tx.addedDelivery = true
	id := tx.nextID("posts")
	tx.insert("posts", `id, server_id, kind, target_id, member_id, expires_at, due_at, routine, name, edit`,
		id, d.Server, d.Kind, d.Target, d.Member, d.Expires, d.Due, d.Routine, d.Name, d.Edit)
	tx.insert("post_bodies", `post_id, body`, id, d.Body)
	tx.prioritize(d)
}

// prioritize must follow the adding or deleting of a delivery. A routine one that holds up an urgent one is urgent too.
func (tx *Tx) prioritize(d Delivery) {
	tx.exec(`
		UPDATE posts SET priority = CASE
			WHEN EXISTS (SELECT 1 FROM posts WHERE `+inQueue+` AND NOT routine AND NOT edit)
			THEN CAST($4 AS BIGINT) ELSE $5 END
		WHERE id = (SELECT id FROM posts WHERE `+inQueue+` AND NOT edit ORDER BY id LIMIT 1)`,
		d.Kind, d.Target, d.Member, urgentPriority, routinePriority)
	if d.Name == "" {
		return
	}
	tx.exec(`
		UPDATE posts SET priority = CASE WHEN routine THEN CAST($4 AS BIGINT) ELSE $3 END
		WHERE edit AND id = (SELECT id FROM posts WHERE server_id = $1 AND name = $2 ORDER BY id LIMIT 1)`,
		d.Server, d.Name, urgentPriority, routinePriority)
}

// DueDelivery returns the next delivery to make, or ErrNotFound. Of the due ones that are first in
// their queues, urgent ones go before routine ones, and then the one that has been due longest.
// It skips the deliveries of the server except.
func (tx *Tx) DueDelivery(now time.Time, except string) (Delivery, error) {
	delivery, err := tx.dueDelivery(urgentPriority, except, now)
	if errors.Is(err, ErrNotFound) {
		return tx.dueDelivery(routinePriority, except, now)
	}
	return delivery, err
}

func (tx *Tx) dueDelivery(priority int, except string, now time.Time) (Delivery, error) {
	return find(tx, func(d *Delivery) []any {
		return []any{&d.ID, &d.Server, &d.Kind, &d.Target, &d.Member, &d.Expires, &d.Routine,
			&d.Due, &d.Tries, &d.UnsureSince, &d.Refusal, &d.Name, &d.Edit}
	}, `
		SELECT id, server_id, kind, target_id, member_id, expires_at, routine,
			due_at, tries, unsure_since, refusal, name, edit
		FROM posts WHERE priority = $1 AND due_at <= $2 AND server_id <> $3 ORDER BY due_at, id LIMIT 1`,
		priority, now, except)
}

// DeliveryBody returns the body of a delivery, or ErrNotFound.
func (tx *Tx) DeliveryBody(id int64) ([]byte, error) {
	return find(tx, column[[]byte], `SELECT body FROM post_bodies WHERE post_id = $1`, id)
}

// SaveDelivery records the state of a delivery, unless it has a later claim.
func (tx *Tx) SaveDelivery(d Delivery) {
	tx.exec(`UPDATE posts SET due_at = $2, tries = $3, unsure_since = $4, refusal = $5
		WHERE id = $1 AND tries <= $3`, d.ID, d.Due, d.Tries, d.UnsureSince, d.Refusal)
}

// DeleteDelivery takes a delivery out of the outbox.
func (tx *Tx) DeleteDelivery(id int64) {
	deleted := all(tx, func(d *Delivery) []any { return []any{&d.Server, &d.Kind, &d.Target, &d.Member, &d.Name} },
		`DELETE FROM posts WHERE id = $1 RETURNING server_id, kind, target_id, member_id, name`, id)
	if len(deleted) != 0 {
		tx.prioritize(deleted[0])
	}
}

// RetryRefused makes what was refused for a target due now, as when a host has fixed its permissions.
func (tx *Tx) RetryRefused(target string, now time.Time) {
	tx.exec(`UPDATE posts SET due_at = $2, refusal = '' WHERE target_id = $1 AND refusal <> ''`, target, now)
}

// Backlog reports whether any post waits for a channel, and why Discord refused the first of them, if it did.
func (tx *Tx) Backlog(channel string) (refusal string, waiting bool) {
	first := all(tx, column[string], `SELECT refusal FROM posts WHERE `+inQueue+` AND NOT edit ORDER BY id LIMIT 1`,
		PostDelivery, channel, "")
	if len(first) == 0 {
		return "", false
	}
	return first[0], true
}

// DeleteRoutinePosts takes a server's routine posts out of the outbox.
func (tx *Tx) DeleteRoutinePosts(server string) {
	tx.deleteDeliveries(`server_id = $1 AND routine`, server)
}

// EmptyIfRefused empties a queue that waits after a refusal.
func (tx *Tx) EmptyIfRefused(q Queue) {
	tx.deleteDeliveries(inQueue+` AND EXISTS (SELECT 1 FROM posts WHERE `+inQueue+` AND refusal <> '')`,
		q.Kind, q.Target, q.Member)
}

func (tx *Tx) deleteDeliveries(condition string, args ...any) {
	for _, id := range all(tx, column[int64], `SELECT id FROM posts WHERE `+condition, args...) {
		tx.DeleteDelivery(id)
	}
}

// A DeliveryTrouble counts the deliveries for a target that Discord has refused.
type DeliveryTrouble struct {
	Kind   DeliveryKind
	Target string
	Reason string // a plain phrase
	Count  int
	// Lost is when the latest was given up, or sent in part. It is zero for deliveries that still wait.
	Lost time.Time
}

// Troubles lists a server's deliveries that wait after a refusal, and then those that were lost, the latest first.
func (tx *Tx) Troubles(server string) []DeliveryTrouble {
	return all(tx, func(t *DeliveryTrouble) []any {
		return []any{&t.Kind, &t.Target, &t.Reason, &t.Count, &t.Lost}
	}, `
		SELECT kind, target_id, MAX(refusal), COUNT(*), NULL FROM posts
		WHERE server_id = $1 AND (NOT edit OR refusal <> '')
		GROUP BY kind, target_id HAVING MAX(refusal) <> ''
		UNION ALL SELECT kind, target_id, reason, count, latest_at FROM lost_deliveries WHERE server_id = $1
		ORDER BY 5 DESC NULLS FIRST, 2, 3`, server)
}

// AddLoss notes for the hosts that a delivery was given up, or sent in part.
func (tx *Tx) AddLoss(d Delivery, reason string, now time.Time) {
	tx.exec(`
		INSERT INTO lost_deliveries (server_id, kind, target_id, reason, count, latest_at)
		VALUES ($1, $2, $3, $4, 1, $5) ON CONFLICT (server_id, kind, target_id, reason)
		DO UPDATE SET count = lost_deliveries.count + 1, latest_at = $5`,
		d.Server, d.Kind, d.Target, reason, now)
}

// DeleteLosses forgets a server's lost deliveries.
func (tx *Tx) DeleteLosses(server string) {
	tx.exec(`DELETE FROM lost_deliveries WHERE server_id = $1`, server)
}

// A NamedPost is a post that can be edited, or a scheduled event.
type NamedPost struct {
	// Target is that of its [Queue].
	Server, Name, Target string
	// Message is Discord's ID for it, or empty if it has not arrived.
	Message string
	Arrived time.Time
	Routine bool
	// NextEdit is the earliest time at which a new edit may be due.
	NextEdit time.Time
}

// NamedPost returns a server's post of a name, or the zero value.
func (tx *Tx) NamedPost(server, name string) NamedPost {
	return one(tx, func(p *NamedPost) []any {
		return []any{&p.Server, &p.Name, &p.Target, &p.Message, &p.Arrived, &p.Routine, &p.NextEdit}
	}, `SELECT server_id, name, channel_id, message_id, arrived_at, routine, next_edit_at FROM named_posts
		WHERE server_id = $1 AND name = $2`, server, name)
}

// SaveNamedPost stores a new post without its message ID, or updates the NextEdit of a known one.
func (tx *Tx) SaveNamedPost(p NamedPost) {
	tx.exec(`
		INSERT INTO named_posts (server_id, name, channel_id, routine, next_edit_at) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (server_id, name) DO UPDATE SET next_edit_at = $5`,
		p.Server, p.Name, p.Target, p.Routine, p.NextEdit)
}

// SaveMessageID records where and when a post arrived, if it has a name and that is news.
func (tx *Tx) SaveMessageID(p Delivery, message string, now time.Time) {
	if p.Name == "" {
		return
	}
	tx.exec(`UPDATE named_posts SET message_id = $3, arrived_at = $4
		WHERE server_id = $1 AND name = $2 AND message_id <> $3`, p.Server, p.Name, message, now)
}

// ReplaceEdit puts an edit in the place of an untried edit of the same post, if there is one.
func (tx *Tx) ReplaceEdit(p Delivery) (replaced bool) {
	return tx.changes(`UPDATE post_bodies SET body = $3
		WHERE post_id IN (SELECT id FROM posts WHERE server_id = $1 AND name = $2 AND edit AND tries = 0)`,
		p.Server, p.Name, p.Body)
}

// DeleteRoutineNamesBefore forgets the routine posts that were last made or edited before a time.
func (tx *Tx) DeleteRoutineNamesBefore(t time.Time) {
	tx.exec(`DELETE FROM named_posts WHERE routine AND next_edit_at < $1`, t)
}
