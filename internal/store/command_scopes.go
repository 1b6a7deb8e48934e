package store

// CommandScopes lists where this database has registered an application's commands.
// A scope is a server's ID, or empty for the global commands.
func (tx *Tx) CommandScopes(application string) ([]string, error) {
	return all(tx, column[string], `SELECT scope FROM command_scopes WHERE application_id = $1`, application)
}

// AddCommandScope notes that the commands have been registered in a scope.
func (tx *Tx) AddCommandScope(application, scope string) error {
	return tx.exec(`INSERT INTO command_scopes (application_id, scope) VALUES ($1, $2) ON CONFLICT DO NOTHING`,
		application, scope)
}

// DeleteCommandScope notes that the commands have been removed from a scope.
func (tx *Tx) DeleteCommandScope(application, scope string) error {
	return tx.exec(`DELETE FROM command_scopes WHERE application_id = $1 AND scope = $2`, application, scope)
}
