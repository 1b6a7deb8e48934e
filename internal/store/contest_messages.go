package store

import (
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
)

// A MessageKind says what a [Message] is.
type MessageKind string

// The kinds of message.
const (
	Question     MessageKind = "question"
	QuickSolve   MessageKind = "quick-solve" // the bot's alert to the hosts
	Announcement MessageKind = "announcement"
)

// A MessageStatus says who has yet to read a [Message].
type MessageStatus string

// The statuses, in order.
const (
	Waiting MessageStatus = "waiting" // for a host
	Replied MessageStatus = "replied" // and the asker is yet to be told
	Done    MessageStatus = "done"
)

// A Message passes between a player and the hosts of a contest. It is not part of the record.
type Message struct {
	ID          int64         `json:"-"`
	Contest     int           `json:"contest"` // its number
	Server      string        `json:"server"`
	Interaction string        `json:"-"`
	Kind        MessageKind   `json:"kind"`
	Status      MessageStatus `json:"status"`
	At          time.Time     `json:"at"`
	User        string        `json:"-"`
	Name        string        `json:"name"`
	Task        int           `json:"task,omitzero"` // or 0 for the whole contest
	Question    string        `json:"question,omitzero"`
	Reply       string        `json:"reply,omitzero"`
	ToAll       bool          `json:"to_all,omitzero"`
}

// NextMessageID returns an ID for a message that is yet to be stored.
func (tx *Tx) NextMessageID() int64 { return tx.nextID("contest_messages") }

// AddMessage stores a message, with a new ID if it has none.
func (tx *Tx) AddMessage(t history.Terms, m Message) {
	if m.ID == 0 {
		m.ID = tx.NextMessageID()
	}
	tx.insert("contest_messages", `id, contest_id, interaction, kind, status, sent_at, user_id, name, task, question,
		reply, to_all`,
		m.ID, int64(t.ID()), m.Interaction, string(m.Kind), string(m.Status), m.At, m.User, m.Name, m.Task, m.Question,
		m.Reply, m.ToAll)
}

// SaveMessage records what has become of a message.
func (tx *Tx) SaveMessage(m Message) {
	tx.exec(`UPDATE contest_messages SET status = $2, question = $3, reply = $4, to_all = $5 WHERE id = $1`,
		m.ID, string(m.Status), m.Question, m.Reply, m.ToAll)
}

const selectMessages = `
	SELECT m.id, number, server_id, interaction, kind, status, sent_at, user_id, name, task, question, reply, to_all
	FROM contest_messages m JOIN contests c ON c.id = contest_id WHERE `

func messageFields(m *Message) []any {
	return []any{&m.ID, &m.Contest, &m.Server, &m.Interaction, &m.Kind, &m.Status, &m.At, &m.User, &m.Name,
		&m.Task, &m.Question, &m.Reply, &m.ToAll}
}

// Message finds one of a server's messages, or returns ErrNotFound.
func (tx *Tx) Message(server string, id int64) (Message, error) {
	return find(tx, messageFields, selectMessages+`server_id = $1 AND m.id = $2`, server, id)
}

// MessagesOf lists a user's messages in a contest or, for "", its announcements, oldest first.
func (tx *Tx) MessagesOf(t history.Terms, user string) []Message {
	return all(tx, messageFields, selectMessages+`contest_id = $1 AND user_id = $2 ORDER BY m.id`, int64(t.ID()), user)
}

// Replies lists the latest n replies that a user may read with a task, newest first.
func (tx *Tx) Replies(t history.Terms, user string, task, n int) []Message {
	return all(tx, messageFields, selectMessages+
		`contest_id = $1 AND reply <> '' AND (to_all OR user_id = $2) AND task IN (0, $3) ORDER BY m.id DESC LIMIT $4`,
		int64(t.ID()), user, task, n)
}

// A WaitingMessage is the ID of a message that waits for a host, with the channel of its contest.
type WaitingMessage struct {
	ID      int64
	Channel string
}

// WaitingMessages lists those of a server: questions before alerts, and older before newer.
func (tx *Tx) WaitingMessages(server string) []WaitingMessage {
	return all(tx, func(m *WaitingMessage) []any { return []any{&m.ID, &m.Channel} }, `
		SELECT m.id, channel_id FROM contest_messages m JOIN contests c ON c.id = contest_id
		WHERE server_id = $1 AND status = 'waiting' ORDER BY kind <> 'question', m.id`, server)
}

func (tx *Tx) userMessages(user string) []Message {
	return all(tx, messageFields, selectMessages+`user_id = $1 ORDER BY m.id`, user)
}

// keepRepliesToAll turns them into announcements before their asker is forgotten, since others rely on them.
func (tx *Tx) keepRepliesToAll(user string) {
	tx.exec(`
		UPDATE contest_messages SET kind = $2, status = $3, interaction = '', user_id = '', name = '', question = ''
		WHERE user_id = $1 AND to_all`, user, string(Announcement), string(Done))
}
