package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gridbot/gridbot/internal/store"
)

func backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Save a consistent copy of the SQLite database",
		Long: `Save a consistent copy of the SQLite database at DATABASE_URL (default gridbot.db)
as a new file. The bot may go on running. The copy is a database itself: to restore
it, stop the bot and point DATABASE_URL at it.`,
		Example: `  gridbot backup gridbot-$(date +%F).db`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" || args[0] == "-" {
				return errors.New("name the file to write, as in: gridbot backup monday.db")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			settings, err := loadSettings()
			if err != nil {
				return err
			}
			if err := store.Backup(cmd.Context(), settings.databaseURL(), args[0]); err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Saved %s as %s.\n", settings.databaseURL(), args[0])
			return err
		},
	}
}
