package contest

import "slices"

// Winners returns the first rows of the final standings that have won: those in first
// place who solved a task. A contest that was cancelled, or played alone, has none.
func (c Contest) Winners(rows []Row) []Row {
	if c.cancelled || PlayedAlone(rows) {
		return nil
	}
	count := 0
	for count < len(rows) && rows[count].Rank == 1 && rows[count].Solved > 0 {
		count++
	}
	return rows[:count]
}

// PlayedAlone reports whether standings rank exactly one player.
func PlayedAlone(rows []Row) bool {
	return len(rows) > 0 && rows[0].Rank > 0 && (len(rows) == 1 || rows[1].Rank == 0)
}

// A Result is how one player has done in a contest.
type Result struct {
	// Played is false for one who only hosted or judged.
	Played bool `json:"played"`
	Solved int  `json:"solved"`
	// Rank, among so many Players, and Won are set once the results are out.
	Rank    int  `json:"rank,omitzero"`
	Players int  `json:"players,omitzero"`
	Won     bool `json:"won,omitzero"`
}

// Result is for the player's own eyes, since it ignores the freeze.
func (c Contest) Result(player Player) Result {
	var result Result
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
	i := slices.IndexFunc(rows, func(row Row) bool { return row.Player == player })
	if i >= 0 {
		result.Rank, result.Players, result.Won = rows[i].Rank, len(rows), i < len(c.Winners(rows))
	}
	return result
}
