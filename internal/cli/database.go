package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridbot/gridbot/internal/english"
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

func copyCommand() *cobra.Command {
	const example = "gridbot copy gridbot.db postgres://gridbot@localhost/gridbot"
	return &cobra.Command{
		Use:   "copy FROM TO",
		Short: "Copy everything to another database, such as PostgreSQL",
		Long: `Copy everything from one database into an empty one. Each is the path of a SQLite
file or a postgres:// URL, whose password may come from PGPASSWORD instead.
It copies all or nothing, and FROM keeps its data. Stop the bot first: what it
stores after the copy has begun is left behind.`,
		Example: "  " + example,
		Args:    argCount(2, 2, "name two databases, as in: "+example),
		RunE: func(cmd *cobra.Command, args []string) error {
			copied, err := store.Copy(cmd.Context(), args[0], args[1])
			if err != nil {
				return fmt.Errorf("nothing was copied: %w", err)
			}
			var report strings.Builder
			total := 0
			for _, table := range copied {
				fmt.Fprintf(&report, "%11s  %s\n", english.Number(table.Rows), table.Table)
				total += table.Rows
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%sCopied %s. Set DATABASE_URL to the new database, "+
				"and start the bot.\n", &report, english.Count(total, "row"))
			return err
		},
	}
}
