package seasons

import (
	"context"
	"slices"
	"unicode/utf8"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

// MaxName is the most characters in a season's name.
const MaxName = 40

// named finds a season by its name in any case and spacing. Failing that it returns one that has only the name.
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

// Joinable returns the season that is to take a contest, which has no ID if it is new. It is a mistake if it cannot.
func (s Service) Joinable(ctx context.Context, server, name string) (store.Season, error) {
	return store.Get(ctx, s.Store, func(tx *store.Tx) (store.Season, error) { return joinable(tx, server, name) })
}

func joinable(tx *store.Tx, server, name string) (store.Season, error) {
	all, err := tx.Seasons(server)
	season := named(all, name)
	switch {
	case utf8.RuneCountInString(season.Name) > MaxName:
		return season, mistake.New("a season's name has up to %d characters", MaxName)
	case season.Closed:
		return season, mistake.New("the season %q is closed, and takes no more contests; give a new name", season.Name)
	}
	return season, err
}

// Open returns the open season of a name, and begins it if it is new. For no name it returns the zero season.
func Open(tx *store.Tx, server, name string) (store.Season, error) {
	season, err := joinable(tx, server, name)
	if err != nil || season.ID != 0 || season.Name == "" {
		return season, err
	}
	return tx.AddSeason(server, season.Name)
}
