package chat

import "context"

// Readers tells who can see a channel. Where the bot cannot tell, nobody is said to.
type Readers struct {
	// Asker is set if the member who made the request can.
	Asker bool
	// All is set if every member can.
	All bool
	// Deleted is set if the channel no longer exists.
	Deleted bool
}

// A ChannelChange tells that some of a server's channels may have become hidden, or that one was deleted.
type ChannelChange struct {
	Server string
	// Readers is as a [Request]'s, for an asker who has no role.
	Readers func(ctx context.Context, channelID string) (Readers, error)
	// Deleted is the ID of a channel that was deleted, and FormerReaders lists roles whose members could all see it.
	Deleted       string
	FormerReaders []string
}
