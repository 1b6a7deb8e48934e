package cli

import "github.com/spf13/cobra"

func copyCommand() *cobra.Command {
	return &cobra.Command{Use: "copy", Run: func(*cobra.Command, []string) {}}
}
