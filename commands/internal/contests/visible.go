package contests

import (
	"context"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/store"
)

// A contest can be seen by those who can see its channel, and by nobody else.

// maxLookups is how many channels a request asks Discord about at once.
const maxLookups = 8

// hidden returns those of some channels whose contests the asker cannot see.
func (h *Handlers) hidden(ctx context.Context, req *chat.Request, channels []string) ([]string, error) {
	return h.channelsWhere(ctx, req, channels, func(r chat.Readers) bool { return !r.Asker })
}

// restricted returns those of some channels whose contests must not be posted in the request's channel.
func (h *Handlers) restricted(ctx context.Context, req *chat.Request, channels []string) ([]string, error) {
	return h.channelsWhere(ctx, req, channels, func(r chat.Readers) bool { return !r.All })
}

// channelsWhere returns the channels whose readers pass a test, each once. It leaves out the request's own.
func (h *Handlers) channelsWhere(
	ctx context.Context, req *chat.Request, channels []string, test func(chat.Readers) bool,
) ([]string, error) {
	channels = slices.Compact(slices.Sorted(slices.Values(channels)))
	var lookups errgroup.Group
	lookups.SetLimit(maxLookups)
	passed := make([]string, len(channels))
	for i, channel := range channels {
		if channel == req.ChannelID {
			continue
		}
		lookups.Go(func() error {
			readers, err := h.Servers.Readers(ctx, boards.Actor(req), channel)
			if test(readers) {
				passed[i] = channel
			}
			return err
		})
	}
	err := lookups.Wait() // A channel whose lookup failed has no readers.
	return slices.DeleteFunc(passed, func(channel string) bool { return channel == "" }), err
}

// mustBePrivate reports whether a public reply would show the contests of some channels to those who cannot see them.
func (h *Handlers) mustBePrivate(ctx context.Context, req *chat.Request, channels ...string) (bool, error) {
	if req.Private {
		return false, nil
	}
	restricted, err := h.restricted(ctx, req, channels)
	return len(restricted) > 0, err
}

// visible returns those of some contests that the asker can see.
func (h *Handlers) visible(ctx context.Context, req *chat.Request, listings []store.Listing) ([]store.Listing, error) {
	hidden, err := h.hidden(ctx, req, channelsOf(listings))
	if err != nil {
		return nil, err
	}
	return contestsThat(listings, func(l store.Listing) bool { return !slices.Contains(hidden, l.Channel) }), nil
}

// visibleContests returns the server's open and latest contests that the asker can see, newest first.
func (h *Handlers) visibleContests(ctx context.Context, req *chat.Request) ([]store.Listing, error) {
	listings, err := h.Catalog.Listings(ctx, req.GuildID, req.Time)
	if err != nil {
		return nil, err
	}
	return h.visible(ctx, req, listings)
}

// A seasonView is what one member can see of a server's seasons.
type seasonView struct {
	// seasons leaves out those whose contests are all hidden.
	seasons []store.Season
	// channels holds those of each season's contests, by the season's ID, and hidden those that the member cannot see.
	channels map[int64][]string
	hidden   []string
}

func (h *Handlers) visibleSeasons(ctx context.Context, req *chat.Request) (v seasonView, err error) {
	all, err := h.Seasons.List(ctx, req.GuildID)
	if err != nil {
		return v, err
	}
	if v.channels, err = h.Seasons.Channels(ctx, req.GuildID); err != nil {
		return v, err
	}
	if v.hidden, err = h.hidden(ctx, req, slices.Concat(slices.Collect(maps.Values(v.channels))...)); err != nil {
		return v, err
	}
	for _, season := range all {
		if v.whole(season) || slices.ContainsFunc(v.channels[season.ID], v.sees) {
			v.seasons = append(v.seasons, season)
		}
	}
	return v, nil
}

func (v seasonView) sees(channel string) bool { return !slices.Contains(v.hidden, channel) }

// whole reports whether the member can see every contest of a season.
func (v seasonView) whole(season store.Season) bool {
	return !slices.ContainsFunc(v.channels[season.ID], func(channel string) bool { return !v.sees(channel) })
}

func channelsOf(listings []store.Listing) (channels []string) {
	for _, l := range listings {
		channels = append(channels, l.Channel)
	}
	return channels
}
