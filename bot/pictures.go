package bot

import (
	"context"
	"slices"

	"github.com/gridbot/gridbot/internal/chat"
)

// A message keeps a [chat.Picture] that it has already. An interaction lists the files that its message had when the
// button was pressed, but the answer to an earlier press may still replace them. So the updates of a private message
// are sent one after another, and each knows which picture the one before it leaves. Those of a public message,
// which many may press at once, do not wait, and always upload.

// An update is a change to a private message.
type update struct {
	// picture names the one that the update leaves on the message, if any.
	picture string
	// sent is closed once Discord has answered. Only then may failed be read.
	sent   chan struct{}
	failed bool
}

// placePicture draws a reply's picture, unless the reply updates a message that will have it.
func (p *pending) placePicture(reply chat.Reply) chat.Reply {
	if !reply.Update || !p.route.updates || !p.in.FromPrivateMessage() {
		return drawn(reply)
	}
	if reply.Picture != nil {
		p.update.picture = reply.Picture.Name
	}
	p.previous, _ = p.updates.Swap(p.in.Message.ID, p.update, len(p.in.Message.ID)+len(p.update.picture))
	hadIt := slices.Equal(p.in.Filenames(), []string{p.update.picture})
	if hadIt && len(reply.Files) == 0 && (p.previous == nil || p.previous.picture == p.update.picture) {
		return reply
	}
	return drawn(reply)
}

// awaitPrevious holds a reply back until the previous update of its message is sent.
func (p *pending) awaitPrevious(ctx context.Context, reply chat.Reply) (chat.Reply, error) {
	for p.previous != nil {
		select {
		case <-p.previous.sent:
			if p.previous.failed {
				reply = drawn(reply)
			}
			return reply, nil
		case <-p.deferral.C:
			_ = p.exchange.Acknowledge(ctx) // Sending the reply reports a failure.
		case <-ctx.Done():
			return reply, ctx.Err()
		}
	}
	return reply, nil
}

// drawn turns a reply's picture into its first file.
func drawn(reply chat.Reply) chat.Reply {
	if reply.Picture != nil {
		reply.Files = append([]chat.File{reply.Picture.Draw()}, reply.Files...)
		reply.Picture = nil
	}
	return reply
}
