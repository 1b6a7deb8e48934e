package contest

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridbot/gridbot/internal/contest/history"
)

// A season drops one of each member's results for so many contests, up to a limit.
const (
	contestsPerDrop = 4
	maxDropped      = 5
)

// lastPlace stands for all that earn one point: those past it, and that of a player who solved nothing.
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

// Places returns each ranked player's place for a season, and the winners in order. A team's members share its place.
func (c Contest) Places() (places map[history.Player]byte, winners []history.Player) {
	teams := map[history.Player][]history.Player{}
	for _, team := range c.Teams() {
		teams[team.ID] = team.Members
	}
	rows := c.Standings(c.Ends())
	won := len(c.Winners(rows))
	places = make(map[history.Player]byte, len(rows))
	for i, row := range ranked(rows) {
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
	var rows []SeasonRow
	worst := make([]int, Dropped(len(contests)))
	for member := range members {
		row := seasonRow(contests, member, &points, worst)
		if row.Played > 0 {
			rows = append(rows, row)
		}
	}
	slices.SortFunc(rows, func(a, b SeasonRow) int { return cmp.Or(b.Points-a.Points, a.Member-b.Member) })
	for i := range rows {
		rows[i].Rank = i + 1
		if i > 0 && rows[i].Points == rows[i-1].Points {
			rows[i].Rank = rows[i-1].Rank
		}
	}
	return rows
}

// seasonRow adds up one member's results. It keeps the points to be dropped in worst, the greatest first.
func seasonRow(contests [][]byte, member int, points *[lastPlace + 1]int, worst []int) SeasonRow {
	row := SeasonRow{Member: member}
	for i := range worst {
		worst[i] = math.MaxInt
	}
	for _, places := range contests {
		var place byte
		if member < len(places) {
			place = places[member]
		}
		earned := points[place]
		row.Points += earned
		row.Played += min(earned, 1)
		if place == 1 {
			row.Firsts++
		}
		if len(worst) > 0 && earned < worst[0] {
			worst[0] = earned
			for i := 1; i < len(worst) && worst[i-1] < worst[i]; i++ {
				worst[i-1], worst[i] = worst[i], worst[i-1]
			}
		}
	}
	for _, dropped := range worst {
		row.Points -= dropped
	}
	return row
}
