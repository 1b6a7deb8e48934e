package store

// An Award says who won a contest, a cup or a season.
type Award struct {
	Server string
	// Name is unique in the server, such as "contest 3".
	Name string
	// Won is set if anyone did, though Winners lacks those who are forgotten.
	Won     bool
	Winners []string // user IDs
	// Corrected is set if it replaces an earlier one.
	Corrected bool
}

// SaveAward stores an award. A corrected one keeps its place in the order, and so is left out if it has none,
// as with results from before awards were kept.
func (tx *Tx) SaveAward(a Award) {
	id := one(tx, column[int64],
		`UPDATE outcomes SET won = $3 WHERE server_id = $1 AND name = $2 RETURNING id`, a.Server, a.Name, a.Won)
	if id == 0 {
		if a.Corrected {
			return
		}
		id = tx.nextID("outcomes")
		tx.insert("outcomes", `id, server_id, name, won`, id, a.Server, a.Name, a.Won)
	}
	tx.exec(`DELETE FROM winners WHERE outcome_id = $1`, id)
	for _, user := range a.Winners {
		tx.insert("winners", `outcome_id, user_id`, id, user)
	}
}

// Champions lists the users who won a server's latest award that anyone won.
func (tx *Tx) Champions(server string) []string {
	return all(tx, column[string], `SELECT user_id FROM winners
		WHERE outcome_id = (SELECT MAX(id) FROM outcomes WHERE server_id = $1 AND won) ORDER BY user_id`, server)
}

// A Win is an award that a member won.
type Win struct {
	Server string `json:"server"`
	Of     string `json:"of"`
}

// wins lists a user's wins in every server, oldest first.
func (tx *Tx) wins(user string) []Win {
	return all(tx, func(w *Win) []any { return []any{&w.Server, &w.Of} },
		`SELECT server_id, name FROM winners JOIN outcomes ON id = outcome_id WHERE user_id = $1 ORDER BY id`, user)
}

// A ServerRole is a role with the server that has it.
type ServerRole struct{ Server, Role string }

// ChampionRoles lists the champion's role, or "", of each server in which a user is a champion.
func (tx *Tx) ChampionRoles(user string) []ServerRole {
	return all(tx, func(r *ServerRole) []any { return []any{&r.Server, &r.Role} }, `
		SELECT s.server_id, champion_role
		FROM winners JOIN outcomes o ON o.id = outcome_id JOIN servers s ON s.server_id = o.server_id
		WHERE user_id = $1 AND o.id = (SELECT MAX(id) FROM outcomes WHERE server_id = s.server_id AND won)`, user)
}
