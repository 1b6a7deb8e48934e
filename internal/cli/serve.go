package cli

import "github.com/spf13/cobra"

func serveCommand() *cobra.Command {
	return &cobra.Command{Use: "serve", Run: func(*cobra.Command, []string) {}}
}
