package contest

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/rank"
)

// A season drops one of each member's results for so many contests, up to a limit.
const (
	contestsPerDrop = 4
	maxDropped      = 5
)

// lastPlace stands for every place that earns one point, including that of a player who solved nothing.
const lastPlace = math.MaxUint8

// SeasonPoints is what a place earns: 100, 75, 60, 50, 43 and so on down to 1. Place 0 is that of one who is absent.
func SeasonPoints(place byte) int {
	if place == 0 {
		return 0
	}
	return int(math.Round(300 / (float64(place) + 2)))
}

// Dropped is how many of each member's worst results a season of so many contests leaves out.
func Dropped(contests int) int { return min(contests/contestsPerDrop, maxDropped) }

// Places returns the place for a season of each player who took part, and the winners in order. A team's members
// share its place. One whose answers were all struck out has place 0.
func (c Contest) Places() (places map[history.Player]byte, winners []history.Player) {
	teams := map[history.Player][]history.Player{}
	for _, team := range c.Teams() {
		teams[team.ID] = team.Members
	}
	rows := c.Standings(c.Ends())
	won := len(c.Winners(rows))
	places = make(map[history.Player]byte, len(rows))
	for entrant := range c.tookPart() {
		places[entrant] = 0
	}
	for i, row := range ranked(rows) {
		delete(places, row.Player) // A team is no player.
		players, isTeam := teams[row.Player]
		if !isTeam {
			players = []history.Player{row.Player}
		}
		place := min(row.Rank, lastPlace)
		if row.Solved == 0 {
			place = lastPlace
		}
		for _, player := range players {
			places[player] = byte(place)
		}
		if i < won {
			winners = append(winners, players...)
		}
	}
	return places, winners
}

// A SeasonRow is one member's line in a season.
type SeasonRow struct {
	// Member is their index in each contest's places. Rank is shared by equal points.
	Member, Rank           int
	Points, Played, Firsts int
}

// SeasonTable ranks those who have played. It takes each contest's places by member, where the members past
// the end were absent. An absence is a result of no points, and so the first to be dropped.
func SeasonTable(contests [][]byte) []SeasonRow {
	var points [lastPlace + 1]int
	for place := range points {
		points[place] = SeasonPoints(byte(place))
	}
	members := 0
	for _, places := range contests {
		members = max(members, len(places))
	}
	tallies := make([]seasonTally, members)
	for _, places := range contests { // Contest by contest, memory is read in order.
		for member, place := range places {
			if place != 0 {
				tallies[member].add(place, points[place])
			}
		}
	}
	var rows []SeasonRow
	for member, tally := range tallies {
		absences := len(contests) - tally.Played
		for _, place := range tally.worst[:max(0, Dropped(len(contests))-absences)] {
			tally.Points -= points[place]
		}
		if tally.Played > 0 {
			tally.Member = member
			rows = append(rows, tally.SeasonRow)
		}
	}
	slices.SortFunc(rows, func(a, b SeasonRow) int { return cmp.Or(b.Points-a.Points, a.Member-b.Member) })
	tied := func(a, b SeasonRow) bool { return a.Points == b.Points }
	rank.Assign(rows, func(row *SeasonRow) *int { return &row.Rank }, tied)
	return rows
}

// A seasonTally adds up one member's results.
type seasonTally struct {
	SeasonRow
	worst [maxDropped]byte // places, the very worst first
}

func (t *seasonTally) add(place byte, points int) {
	t.Points += points
	t.Played++
	if place == 1 {
		t.Firsts++
	}
	for i := maxDropped - 1; i >= 0 && place > t.worst[i]; i-- {
		if i+1 < maxDropped {
			t.worst[i+1] = t.worst[i]
		}
		t.worst[i] = place
	}
}
