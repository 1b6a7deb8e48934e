package bot

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/gridbot/gridbot/bot/internal/discord"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/queue"
	"github.com/gridbot/gridbot/internal/store"
)

// describe names how an interaction ended for the operator, and explains it to the member.
func describe(err error) (outcome, explanation string) {
	if err == nil {
		return "ok", ""
	}
	if message, ok := mistake.Message(err); ok {
		return "mistake", message
	}
	if busy, ok := errors.AsType[queue.BusyError](err); ok {
		if busy.Own > 0 {
			const advice = "You already have %d requests like this under way. Let one finish, " +
				"or press its Stop if it has one"
			return "busy", fmt.Sprintf(advice, busy.Own)
		}
		return "busy", "Gridbot is " + busy.Error()
	}
	if failed, ok := errors.AsType[discord.DownloadError](err); ok {
		return "download", fmt.Sprintf("I could not download %s: %s. Please send it again", failed.Name, failed.Reason)
	}
	switch {
	case errors.Is(err, store.ErrUnconfirmed):
		return "database", "Sorry, I lost my database while saving that, so it may have counted. Check in a minute"
	case errors.Is(err, errStopping):
		return "stopping", "Sorry, Gridbot is restarting and could not finish that. Please try again in a minute"
	case store.Unavailable(err):
		return "database", "Sorry, I cannot use my database just now, so that was not saved. " +
			"Please try again in a minute"
	case errors.Is(err, context.DeadlineExceeded):
		return "timeout", "Sorry, that took too long. Please try again"
	}
	return "error", "Sorry, something went wrong on my side. Please try again"
}

// errorReply is the private reply to any error.
func errorReply(err error) chat.Reply {
	_, explanation := describe(err)
	sentence := english.Sentence(english.Shorten(explanation, chat.MaxText/2-1))
	return chat.Reply{Text: chat.Escape(sentence), Private: true}
}

// record logs and counts an interaction. A mistake's message may quote an answer or a file, so it stays out.
func (b *bot) record(command string, req *chat.Request, err error, took time.Duration) {
	outcome, _ := describe(err)
	b.metrics.observe(command, outcome, took)
	level, attrs := slog.LevelInfo, []slog.Attr{
		slog.String("command", command),
		slog.String("outcome", outcome),
		slog.Int64("ms", took.Milliseconds()),
		slog.String("server", req.GuildID),
		slog.String("id", req.ID),
	}
	if isFault(outcome) {
		level, attrs = slog.LevelError, append(attrs, slog.String("error", err.Error()))
	}
	b.Log.LogAttrs(context.Background(), level, "interaction", attrs...)
}

// isFault reports whether an outcome is one for the operator to look into.
func isFault(outcome string) bool {
	return outcome != "ok" && outcome != "mistake" && outcome != "busy" && outcome != "stopping"
}
