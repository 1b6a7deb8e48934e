package cli

import "github.com/spf13/cobra"

func connectCommand() *cobra.Command {
	return &cobra.Command{Use: "connect", Run: func(*cobra.Command, []string) {}}
}
