package contest

import (
	"slices"

	"github.com/gridbot/gridbot/internal/contest/history"
)

// Winners returns the first rows of the final standings that have won: those in first
// place who solved a task. A contest that was cancelled, or played alone, has none.
func (c Contest) Winners(rows []Row) []Row {
	if c.cancelled || c.PlayedAlone(rows) {
		return nil
	}
	count := 0
	for count < len(rows) && rows[count].Rank == 1 && rows[count].Solved > 0 {
		count++
	}
	return rows[:count]
}

// tookPart returns the entrants who have answered, also if they were disqualified or the task is void.
// It leaves out jurors and authors.
func (c Contest) tookPart() map[history.Player]bool {
	entrants := map[history.Player]bool{}
	for _, a := range c.attempts {
		entrants[a.by] = true
	}
	for _, unranked := range c.unrankedEntrants() {
		delete(entrants, unranked)
	}
	return entrants
}

// PlayedAlone reports whether the standings rank a player who was the only one to take part.
func (c Contest) PlayedAlone(rows []Row) bool {
	return len(ranked(rows)) == 1 && len(c.tookPart()) == 1
}

// ranked leaves out the jurors and authors, with whom standings end.
func ranked(rows []Row) []Row {
	for len(rows) > 0 && rows[len(rows)-1].Rank == 0 {
		rows = rows[:len(rows)-1]
	}
	return rows
}

// Result is for the player's own eyes, since it ignores the freeze.
func (c Contest) Result(player history.Player) history.Result {
	if c.Preset == Duel {
		return c.duelResult(player)
	}
	var result history.Result
	for _, cell := range c.Progress(player) {
		result.Played = result.Played || cell.Tries > 0
		if cell.Solved {
			result.Solved++
		}
	}
	if !result.Played || !c.Settled() {
		return result
	}
	rows := c.Standings(c.Ends())
	i := slices.IndexFunc(rows, func(row Row) bool { return row.Player == c.Entrant(player) })
	if i >= 0 && rows[i].Rank > 0 {
		result.Rank, result.Players, result.Won = rows[i].Rank, len(ranked(rows)), i < len(c.Winners(rows))
	}
	return result
}
