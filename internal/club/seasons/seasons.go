// Package seasons adds up contests by place. It keeps each contest's places, and works out a table when asked.
package seasons

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

// A Service is safe for concurrent use.
type Service struct {
	Store *store.Store
	Now   func() time.Time
	Log   *slog.Logger
	// Final makes the post of a closed season.
	Final func(Table) chat.Reply
}

// A Table is a season's standings.
type Table struct {
	store.Season
	// Contests counts those with results that anyone played.
	Contests int
	Rows     []Row // best first
	// contested is set if two members or more took part, counting any who were disqualified or forgotten.
	contested bool
}

// A Row is a member's line of a [Table].
type Row struct {
	contest.SeasonRow
	User, Name string
}

// Winners returns the rows in first place. A season has none if it was played alone,
// or if they earned no more than the point that each contest gives for taking part.
func (t Table) Winners() []Row {
	if !t.contested || len(t.Rows) == 0 || t.Rows[0].Points <= t.Rows[0].Played {
		return nil
	}
	count := 0
	for count < len(t.Rows) && t.Rows[count].Rank == 1 {
		count++
	}
	return t.Rows[:count]
}

// List returns a server's seasons, first the one that counts the latest contest.
func (s Service) List(ctx context.Context, server string) ([]store.Season, error) {
	return store.Read(ctx, s.Store, func(tx *store.Tx) []store.Season { return tx.Seasons(server) })
}

// Of returns a contest's season, which is zero if it has none.
func (s Service) Of(ctx context.Context, t history.Terms) (store.Season, error) {
	return store.Read(ctx, s.Store, func(tx *store.Tx) store.Season { return tx.SeasonOf(t) })
}

// Channels lists the channels of the contests in each of a server's seasons, by the season's ID.
func (s Service) Channels(ctx context.Context, server string) (map[int64][]string, error) {
	return store.Read(ctx, s.Store, func(tx *store.Tx) map[int64][]string { return tx.SeasonChannels(server) })
}

// Table works out a season's standings, without the contests in some hidden channels.
func (s Service) Table(ctx context.Context, season store.Season, hidden ...string) (Table, error) {
	return store.Read(ctx, s.Store, func(tx *store.Tx) Table { return tableOf(tx, season, hidden...) })
}

// Complete adds a user's rank and points to the entry for a season in their export.
func (s Service) Complete(ctx context.Context, user string, note *store.SeasonNote) error {
	table, err := store.Read(ctx, s.Store, func(tx *store.Tx) Table {
		return tableOf(tx, named(tx.Seasons(note.Server), note.Season))
	})
	if i := slices.IndexFunc(table.Rows, func(row Row) bool { return row.User == user }); i >= 0 {
		note.Rank, note.Points = table.Rows[i].Rank, table.Rows[i].Points
	}
	return err
}

func tableOf(tx *store.Tx, season store.Season, hidden ...string) Table {
	places := tx.SeasonPlaces(season, hidden...)
	members := tx.SeasonMembers(season)
	byIndex := make(map[int]*store.SeasonMember, len(members))
	for i := range members {
		byIndex[members[i].Index] = &members[i]
	}
	table := Table{Season: season, Contests: len(places), Rows: make([]Row, 0, len(members))}
	for _, row := range contest.SeasonTable(places) {
		if m := byIndex[row.Member]; m != nil {
			table.Rows = append(table.Rows, Row{row, m.User, m.Name})
		}
	}
	table.contested = len(table.Rows) > 1 || tx.SeasonContested(season)
	slices.SortStableFunc(table.Rows, func(a, b Row) int {
		return cmp.Or(a.Rank-b.Rank, strings.Compare(a.Name, b.Name))
	})
	return table
}

// Count is the [referee.Listener] that adds a contest's results, first or corrected, to its season.
func (s Service) Count(_ context.Context, change referee.Change) (referee.Write, error) {
	if change.Event.Kind != history.Results {
		return nil, nil
	}
	places, _ := change.After.Places()
	return func(tx *store.Tx) error {
		savePlaces(tx, change.After.Terms, places)
		return nil
	}, nil
}

func savePlaces(tx *store.Tx, t history.Terms, places map[history.Player]byte) {
	season := tx.SeasonOf(t)
	if season.ID == 0 {
		return
	}
	// A contest that was played counts, even if all its players are forgotten.
	byMember := make([]byte, min(len(places), 1))
	for _, p := range tx.AddSeasonMembers(season, t) {
		if place := places[p.Player]; place != 0 {
			byMember = withPlace(byMember, p.Index, place)
		}
	}
	tx.SavePlaces(season, t, byMember, len(places) > 1)
}

func withPlace(byMember []byte, index int, place byte) []byte {
	byMember = append(byMember, make([]byte, max(0, index+1-len(byMember)))...)
	byMember[index] = place
	return byMember
}

// CountCup stores the places of a cup in its season, if it has one. A cup without a champion has no places.
func CountCup(tx *store.Tx, c store.Cup) {
	season := named(tx.Seasons(c.Server), c.Season)
	if season.ID == 0 {
		return
	}
	byMember := []byte{}
	for i, player := range c.Players {
		if player.User == "" || c.Bracket.Champion() == 0 {
			continue
		}
		index := tx.SaveSeasonMember(season, player.User, player.Name)
		byMember = withPlace(byMember, index, byte(c.Bracket.Place(i+1)))
	}
	tx.SaveCupPlaces(season, c, byMember)
}

// MaxName is the most characters in a season's name.
const MaxName = 40

// named finds a season by its name, ignoring case and spacing. If there is none, it returns a season without an ID.
func named(all []store.Season, name string) store.Season {
	name = english.OneLine(name)
	i := slices.IndexFunc(all, func(s store.Season) bool { return english.Fold(s.Name) == english.Fold(name) })
	if i < 0 || name == "" {
		return store.Season{Name: name}
	}
	return all[i]
}

// Find returns the season of a name, and the zero one for no name. It is a mistake if there is none.
func Find(all []store.Season, name string) (store.Season, error) {
	season := named(all, name)
	if season.ID == 0 && season.Name != "" {
		return season, mistake.New("this server has no season called %.40q", season.Name)
	}
	return season, nil
}

// Joinable returns the season in which a contest is to count, without an ID if it is new. It is a mistake if the season
// is closed, or its name is too long.
func (s Service) Joinable(ctx context.Context, server, name string) (store.Season, error) {
	return store.Get(ctx, s.Store, func(tx *store.Tx) (store.Season, error) { return joinable(tx, server, name) })
}

func joinable(tx *store.Tx, server, name string) (store.Season, error) {
	season := named(tx.Seasons(server), name)
	switch {
	case utf8.RuneCountInString(season.Name) > MaxName:
		return season, mistake.New("a season's name has up to %d characters", MaxName)
	case season.Closed:
		return season, mistake.New("the season %q is closed, and takes no more contests; give a new name", season.Name)
	}
	return season, nil
}

// Open returns the open season of a name, and begins it if it is new. For no name it returns the zero season.
func Open(tx *store.Tx, server, name string) (store.Season, error) {
	season, err := joinable(tx, server, name)
	if err != nil || season.ID != 0 || season.Name == "" {
		return season, err
	}
	return tx.AddSeason(server, season.Name), nil
}
