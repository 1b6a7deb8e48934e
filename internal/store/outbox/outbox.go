// Package outbox delivers the posts that the bot makes by itself: in order
// within a channel, and once, however many processes run or crash.
//
// A post is stored by the transaction that causes it. A [Sender] leases it,
// sends it and deletes it. If that is cut short, the next try is made harmless
// by the post's nonce or, once the nonce has lapsed, by looking for the post.
package outbox

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/store"
)

// MaxWait is how long a post waits for a channel that will not take it.
const MaxWait = 7 * 24 * time.Hour

const keyLength = 20

// A Post is a message for a channel.
type Post struct {
	Server   string
	Channel  string
	Reply    chat.Reply
	PingRole string
	// Name, if set, lets the post be edited later. No two posts of a server may share one.
	Name string
	// Edits, if set, makes this an edit of the post with the same Name, which was enqueued no earlier than this.
	Edits time.Time
	// Routine marks a post that many servers get at once, and that contests' posts may pass.
	Routine bool
	// Lifetime, if set, replaces MaxWait for a post that goes stale sooner.
	Lifetime time.Duration
}

// key follows from the name, so that an edit finds its post without a stored message ID.
func (p Post) key() string {
	if p.Name == "" {
		return rand.Text()[:keyLength]
	}
	sum := sha256.Sum256([]byte(p.Server + "/" + p.Name))
	return hex.EncodeToString(sum[:])[:keyLength]
}

// Enqueue adds a post to the outbox, if and when the transaction commits.
func Enqueue(tx *store.Tx, now time.Time, post Post) error {
	body, err := json.Marshal(chat.Post{
		ChannelID: post.Channel,
		Key:       post.key(),
		Edits:     post.Edits,
		Reply:     post.Reply,
		PingRole:  post.PingRole,
	})
	if err != nil {
		return err
	}
	return tx.AddPost(store.Post{
		Server:  post.Server,
		Channel: post.Channel,
		Body:    body,
		Routine: post.Routine,
		Due:     now,
		Expires: now.Add(cmp.Or(post.Lifetime, MaxWait)),
	})
}
