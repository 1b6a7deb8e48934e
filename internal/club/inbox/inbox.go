// Package inbox carries questions and alerts to a contest's hosts, and their replies and announcements to the players.
package inbox

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
)

// A Service is safe for concurrent use.
type Service struct {
	Store   *store.Store
	Referee *referee.Referee
	Now     func() time.Time
	Log     *slog.Logger
	// StaffPost shows the hosts a question or an alert. PublicPost shows everyone an announcement or a reply.
	StaffPost  func(contest.Contest, store.Message) (chat.Reply, error)
	PublicPost func(history.Terms, store.Message) chat.Reply
}

// Limits on the questions of one member in one contest.
const (
	maxWaitingQuestions = 3
	maxQuestions        = 20
)

// Ask sends the hosts a question about a task or, if its number is 0, about the whole contest.
func (s Service) Ask(ctx context.Context, c contest.Contest, by play.Actor, number int, text string) error {
	question, err := contest.TypedLine("question", text, contest.MaxMessage)
	if err == nil && number != 0 {
		err = c.MaySee(by.At, number)
	}
	if err != nil {
		return err
	}
	m := newMessage(by, store.Question)
	m.Task, m.Question = number, question
	return s.tellHosts(ctx, c, m, func(earlier []store.Message) (bool, error) {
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
func (s Service) ReportQuickSolve(ctx context.Context, solve referee.Submission, by play.Actor) {
	isThis := func(q contest.QuickSolve) bool { return q.Task == solve.Task }
	if !slices.ContainsFunc(solve.Contest.QuickSolves(solve.By), isThis) {
		return
	}
	m := newMessage(by, store.QuickSolve)
	m.Task = solve.Task
	err := s.tellHosts(ctx, solve.Contest, m, func(earlier []store.Message) (bool, error) {
		return !slices.ContainsFunc(earlier, func(e store.Message) bool {
			return e.Status == store.Waiting || e.Task == m.Task
		}), nil
	})
	if err != nil {
		s.Log.Warn("the hosts were not told of a quick solve", "error", err)
	}
}

func newMessage(a play.Actor, kind store.MessageKind) store.Message {
	return store.Message{
		Kind: kind, Status: store.Waiting, Interaction: a.Interaction, At: a.At, User: a.User.ID, Name: a.User.Name,
	}
}

// repeats reports whether Discord has delivered the interaction of an earlier message again.
func repeats(earlier []store.Message, m store.Message) bool {
	return slices.ContainsFunc(earlier, func(e store.Message) bool { return e.Interaction == m.Interaction })
}

// tellHosts stores a message and posts it to the staff, if wanted accepts it given the player's earlier messages of
// that kind. The post shows the player's task, so it is made between two transactions, and each of them calls wanted.
func (s Service) tellHosts(
	ctx context.Context, c contest.Contest, m store.Message,
	wanted func(earlier []store.Message) (bool, error),
) error {
	ifWanted := func(write func(*store.Tx)) error {
		return s.Store.Update(ctx, func(tx *store.Tx) error {
			earlier := tx.MessagesOf(c.Terms, m.User)
			add, err := wanted(slices.DeleteFunc(earlier, func(e store.Message) bool { return e.Kind != m.Kind }))
			if add {
				write(tx)
			}
			return err
		})
	}
	post := chat.Post{Server: c.Server, StaffAbout: c.Channel}
	err := ifWanted(func(tx *store.Tx) { post.Channel, m.ID = tx.Settings(c.Server).StaffChannel, tx.NextMessageID() })
	if err != nil || m.ID == 0 {
		return err
	}
	if post.Channel != "" {
		if post.Reply, err = s.StaffPost(c, m); err != nil {
			return err
		}
	}
	return ifWanted(func(tx *store.Tx) {
		tx.AddMessage(c.Terms, m)
		if post.Channel != "" {
			outbox.Enqueue(tx, s.Now(), post)
		}
	})
}

// Announce posts a host's text, and keeps it to be shown with every task.
func (s Service) Announce(ctx context.Context, c contest.Contest, host play.Actor, text string) error {
	text, err := contest.TypedLine("text", text, contest.MaxMessage)
	if err != nil {
		return err
	}
	m := store.Message{
		Kind: store.Announcement, Status: store.Done, Interaction: host.Interaction, At: host.At,
		Reply: text, ToAll: true,
	}
	s.Referee.PostOverdue(ctx, c.Terms)
	return s.Store.Write(ctx, func(tx *store.Tx) {
		if !repeats(tx.MessagesOf(c.Terms, ""), m) {
			tx.AddMessage(c.Terms, m)
			s.postMessage(tx, c.Terms, m)
		}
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
func (s Service) Respond(ctx context.Context, server string, id int64, response Response) error {
	text, err := contest.TypedLine("reply", response.Text, contest.MaxMessage)
	if err == nil && response.ToAll {
		response.Question, err = contest.TypedLine("question", response.Question, contest.MaxMessage)
	}
	if err != nil {
		return err
	}
	_, c, err := s.Waiting(ctx, server, id)
	if err != nil {
		return err
	}
	s.Referee.PostOverdue(ctx, c.Terms)
	return s.Store.Update(ctx, func(tx *store.Tx) error {
		m, err := waiting(tx, server, id)
		if err != nil {
			return err
		}
		m.Status, m.Reply, m.ToAll = store.Replied, text, response.ToAll
		if m.ToAll {
			m.Question = response.Question
			s.postMessage(tx, c.Terms, m)
		}
		tx.SaveMessage(m)
		return nil
	})
}

// Dismiss removes a message from the inbox without a reply.
func (s Service) Dismiss(ctx context.Context, server string, id int64) error {
	return s.Store.Update(ctx, func(tx *store.Tx) error {
		m, err := waiting(tx, server, id)
		if err != nil {
			return err
		}
		m.Status = store.Done
		tx.SaveMessage(m)
		return nil
	})
}

// Waiting finds a message and its contest. It is a mistake unless the message still waits.
func (s Service) Waiting(ctx context.Context, server string, id int64) (m store.Message, c contest.Contest, err error) {
	var listing store.Listing
	err = s.Store.View(ctx, func(tx *store.Tx) (err error) {
		if m, err = waiting(tx, server, id); err == nil {
			listing, err = tx.Contest(server, m.Contest)
		}
		return err
	})
	if err == nil {
		c, err = s.Referee.LoadListed(ctx, listing)
	}
	return m, c, err
}

func waiting(tx *store.Tx, server string, id int64) (store.Message, error) {
	m, err := tx.Message(server, id)
	if errors.Is(err, store.ErrNotFound) || err == nil && m.Status != store.Waiting {
		err = mistake.New("that no longer waits for a host; /host questions shows what does")
	}
	return m, err
}

// List lists the messages that wait for a server's hosts: questions before alerts, and older before newer.
func (s Service) List(ctx context.Context, server string) ([]store.WaitingMessage, error) {
	return store.Read(ctx, s.Store, func(tx *store.Tx) []store.WaitingMessage { return tx.WaitingMessages(server) })
}

// Replies lists the latest n replies and announcements that a user may read with a task, newest first.
func (s Service) Replies(ctx context.Context, t history.Terms, user string, number, n int) ([]store.Message, error) {
	return store.Read(ctx, s.Store, func(tx *store.Tx) []store.Message { return tx.Replies(t, user, number, n) })
}

// TakeReplies returns the replies that a user has not seen yet, and marks them as seen.
func (s Service) TakeReplies(ctx context.Context, t history.Terms, user string) ([]store.Message, error) {
	own, err := store.Read(ctx, s.Store, func(tx *store.Tx) []store.Message { return tx.MessagesOf(t, user) })
	untold := slices.DeleteFunc(own, func(m store.Message) bool { return m.Status != store.Replied })
	if len(untold) == 0 {
		return nil, err
	}
	return untold, s.Store.Write(ctx, func(tx *store.Tx) {
		for _, m := range untold {
			m.Status = store.Done
			tx.SaveMessage(m)
		}
	})
}

func (s Service) postMessage(tx *store.Tx, t history.Terms, m store.Message) {
	outbox.Enqueue(tx, s.Now(), chat.Post{Server: t.Server, Channel: t.Channel, Reply: s.PublicPost(t, m)})
}
