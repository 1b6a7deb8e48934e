package referee

import (
	"context"
	"errors"
	"slices"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
)

// Limits on what players, hosts and jurors write to each other.
const (
	MaxMessage = 500 // characters
	// These are for one member in one contest.
	maxWaitingQuestions = 3
	maxQuestions        = 20
)

// A Wording makes the post for a message.
type Wording func(contest.Contest, store.Message) (chat.Reply, error)

// Ask puts a question before the hosts. It is about a task or, for 0, the whole contest.
func (r *Referee) Ask(ctx context.Context, c contest.Contest, by Actor, number int, text string, word Wording) error {
	question, err := oneLine("question", text, MaxMessage)
	if err == nil && number != 0 {
		err = c.MaySee(by.At, number)
	}
	if err != nil {
		return err
	}
	m := by.message(store.Question)
	m.Task, m.Question = number, question
	return r.tellHosts(ctx, c, m, word, func(earlier []store.Message) (bool, error) {
		if repeats(earlier, m) {
			return false, nil
		}
		asked := len(earlier)
		waiting := slices.DeleteFunc(earlier, func(e store.Message) bool { return e.Status != store.Waiting })
		switch {
		case asked >= maxQuestions:
			return false, mistake.New("you have asked all %d questions that a member may in a contest", maxQuestions)
		case len(waiting) >= maxWaitingQuestions:
			return false, mistake.New("%d of your questions still wait; ask again after a reply", len(waiting))
		}
		return true, nil
	})
}

// ReportQuickSolve tells the hosts if a solve was too quick for a person, unless an alert about its player still
// waits. The solve stands either way, so a failure is only logged.
func (r *Referee) ReportQuickSolve(ctx context.Context, s Submission, by Actor, word Wording) {
	isThis := func(q contest.QuickSolve) bool { return q.Task == s.Task }
	if !slices.ContainsFunc(s.Contest.QuickSolves(s.By), isThis) {
		return
	}
	m := by.message(store.QuickSolve)
	m.Task = s.Task
	err := r.tellHosts(ctx, s.Contest, m, word, func(earlier []store.Message) (bool, error) {
		return !slices.ContainsFunc(earlier, func(e store.Message) bool {
			return e.Status == store.Waiting || e.Task == m.Task
		}), nil
	})
	if err != nil {
		r.log.Warn("the hosts were not told of a quick solve", "error", err)
	}
}

func (a Actor) message(kind store.MessageKind) store.Message {
	return store.Message{
		Kind: kind, Status: store.Waiting, Interaction: a.Interaction, At: a.At, User: a.ID, Name: a.Name,
	}
}

// repeats reports whether a message is an earlier one, whose interaction Discord has delivered again.
func repeats(earlier []store.Message, m store.Message) bool {
	return slices.ContainsFunc(earlier, func(e store.Message) bool { return e.Interaction == m.Interaction })
}

// tellHosts stores a message and posts it to the staff, if it is wanted after its player's earlier ones of the kind.
// The post shows the player's task, which is made and drawn between two transactions.
func (r *Referee) tellHosts(
	ctx context.Context, c contest.Contest, m store.Message, word Wording,
	wanted func(earlier []store.Message) (bool, error),
) error {
	ifWanted := func(write func(*store.Tx) error) error {
		return r.store.Update(ctx, func(tx *store.Tx) error {
			earlier, err := tx.MessagesOf(c.Terms, m.User)
			if err != nil {
				return err
			}
			add, err := wanted(slices.DeleteFunc(earlier, func(e store.Message) bool { return e.Kind != m.Kind }))
			if !add {
				return err
			}
			return write(tx)
		})
	}
	var settings store.Settings
	err := ifWanted(func(tx *store.Tx) (err error) {
		if settings, err = tx.Settings(c.Server); err != nil {
			return err
		}
		m.ID, err = tx.NextMessageID()
		return err
	})
	if err != nil || m.ID == 0 {
		return err
	}
	post := chat.Post{Server: c.Server, Channel: settings.StaffChannel, StaffAbout: c.Channel}
	if post.Channel != "" {
		if post.Reply, err = word(c, m); err != nil {
			return err
		}
	}
	return ifWanted(func(tx *store.Tx) error {
		if _, err := tx.AddMessage(c.Terms, m); err != nil || post.Channel == "" {
			return err
		}
		return outbox.Enqueue(tx, r.now(), post)
	})
}

func (r *Referee) postMessage(tx *store.Tx, c contest.Contest, m store.Message, word Wording) error {
	reply, err := word(c, m)
	if err != nil {
		return err
	}
	return outbox.Enqueue(tx, r.now(), chat.Post{Server: c.Server, Channel: c.Channel, Reply: reply})
}

// Announce posts a host's text, and keeps it to be shown with every task.
func (r *Referee) Announce(ctx context.Context, c contest.Contest, host Actor, text string, word Wording) error {
	text, err := oneLine("text", text, MaxMessage)
	if err != nil {
		return err
	}
	m := store.Message{
		Kind: store.Announcement, Status: store.Done, Interaction: host.Interaction, At: host.At,
		Reply: text, ToAll: true,
	}
	r.catchUpPosts(ctx, c.Terms)
	return r.store.Update(ctx, func(tx *store.Tx) error {
		earlier, err := tx.MessagesOf(c.Terms, "")
		if err != nil || repeats(earlier, m) {
			return err
		}
		if _, err := tx.AddMessage(c.Terms, m); err != nil {
			return err
		}
		return r.postMessage(tx, c, m, word)
	})
}

// A Response is a host's reply to a question.
type Response struct {
	Text  string
	ToAll bool
	// Question is how all will read it, since the asker's own words may give an answer away.
	Question string
}

// Respond replies to a question that waits. A reply to all is also posted.
func (r *Referee) Respond(ctx context.Context, c contest.Contest, id int64, response Response, word Wording) error {
	text, err := oneLine("reply", response.Text, MaxMessage)
	if err == nil && response.ToAll {
		response.Question, err = oneLine("question", response.Question, MaxMessage)
	}
	if err != nil {
		return err
	}
	return r.store.Update(ctx, func(tx *store.Tx) error {
		m, err := waiting(tx, c.Server, id)
		if err != nil {
			return err
		}
		m.Status, m.Reply, m.ToAll = store.Replied, text, response.ToAll
		if m.ToAll {
			m.Question = response.Question
		}
		if err := tx.SaveMessage(m); err != nil || !m.ToAll {
			return err
		}
		return r.postMessage(tx, c, m, word)
	})
}

// Dismiss takes a message from those that wait, with no reply.
func (r *Referee) Dismiss(ctx context.Context, server string, id int64) error {
	return r.store.Update(ctx, func(tx *store.Tx) error {
		m, err := waiting(tx, server, id)
		if err != nil {
			return err
		}
		m.Status = store.Done
		return tx.SaveMessage(m)
	})
}

// Waiting finds a message. It is a mistake unless that still waits.
func (r *Referee) Waiting(ctx context.Context, server string, id int64) (store.Message, error) {
	return store.Get(ctx, r.store, func(tx *store.Tx) (store.Message, error) { return waiting(tx, server, id) })
}

func waiting(tx *store.Tx, server string, id int64) (store.Message, error) {
	m, err := tx.Message(server, id)
	if errors.Is(err, store.ErrNotFound) || err == nil && m.Status != store.Waiting {
		return m, mistake.New("that no longer waits for a host; /host questions shows what does")
	}
	return m, err
}

// Inbox lists the messages that wait for a server's hosts: questions before alerts, and older before newer.
func (r *Referee) Inbox(ctx context.Context, server string) ([]store.WaitingMessage, error) {
	return store.Get(ctx, r.store, func(tx *store.Tx) ([]store.WaitingMessage, error) {
		return tx.WaitingMessages(server)
	})
}

// Replies lists the latest n replies and announcements that a user may read with a task, newest first.
func (r *Referee) Replies(ctx context.Context, t history.Terms, user string, number, n int) ([]store.Message, error) {
	return store.Get(ctx, r.store, func(tx *store.Tx) ([]store.Message, error) {
		return tx.Replies(t, user, number, n)
	})
}

// TakeReplies returns the replies of which a user has yet to be told, once.
func (r *Referee) TakeReplies(ctx context.Context, t history.Terms, user string) ([]store.Message, error) {
	own, err := store.Get(ctx, r.store, func(tx *store.Tx) ([]store.Message, error) { return tx.MessagesOf(t, user) })
	untold := slices.DeleteFunc(own, func(m store.Message) bool { return m.Status != store.Replied })
	if len(untold) == 0 {
		return nil, err
	}
	return untold, r.store.Update(ctx, func(tx *store.Tx) error {
		for _, m := range untold {
			m.Status = store.Done
			if err := tx.SaveMessage(m); err != nil {
				return err
			}
		}
		return nil
	})
}
