package store

import "time"

// A NamedPost is a post that can be edited, or a scheduled event.
type NamedPost struct {
	// Target is that of its [Queue].
	Server, Name, Target string
	// Message is Discord's ID for it, or empty if it has not arrived.
	Message string
	Routine bool
	// NextEdit is the earliest time at which a new edit may be due.
	NextEdit time.Time
}

// NamedPost returns a server's post of a name, or ErrNotFound.
func (tx *Tx) NamedPost(server, name string) (NamedPost, error) {
	return one(tx, func(p *NamedPost) []any {
		return []any{&p.Server, &p.Name, &p.Target, &p.Message, &p.Routine, instant{&p.NextEdit}}
	}, `SELECT server_id, name, channel_id, message_id, routine, next_edit_at FROM named_posts
		WHERE server_id = $1 AND name = $2`, server, name)
}

// SaveNamedPost stores a new post but for its message, or the next edit of a known one.
func (tx *Tx) SaveNamedPost(p NamedPost) error {
	return tx.exec(`
		INSERT INTO named_posts (server_id, name, channel_id, routine, next_edit_at) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (server_id, name) DO UPDATE SET next_edit_at = $5`,
		p.Server, p.Name, p.Target, p.Routine, p.NextEdit)
}

// SaveMessageID records where a post arrived, if it has a name.
func (tx *Tx) SaveMessageID(p Delivery, message string) error {
	if p.Name == "" {
		return nil
	}
	return tx.exec(`UPDATE named_posts SET message_id = $3 WHERE server_id = $1 AND name = $2`,
		p.Server, p.Name, message)
}

// ReplaceEdit gives an edit's body to one of the same post that has not been tried, if there is one.
func (tx *Tx) ReplaceEdit(p Delivery) (replaced bool, err error) {
	changed, err := tx.count(`UPDATE posts SET body = $3 WHERE server_id = $1 AND name = $2 AND edit AND tries = 0`,
		p.Server, p.Name, p.Body)
	return changed > 0, err
}

// DeleteRoutineNamesBefore forgets the routine posts that were last made or edited before a time.
func (tx *Tx) DeleteRoutineNamesBefore(t time.Time) error {
	return tx.exec(`DELETE FROM named_posts WHERE routine AND next_edit_at < $1`, t)
}
