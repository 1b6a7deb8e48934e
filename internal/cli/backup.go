package cli

import "github.com/spf13/cobra"

func backupCommand() *cobra.Command {
	return &cobra.Command{Use: "backup", Run: func(*cobra.Command, []string) {}}
}
