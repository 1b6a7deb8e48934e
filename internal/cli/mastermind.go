package cli

import "github.com/spf13/cobra"

func mastermindCommand() *cobra.Command {
	return &cobra.Command{Use: "mastermind", Run: func(*cobra.Command, []string) {}}
}
