package cli

import "github.com/spf13/cobra"

func classifyCommand() *cobra.Command {
	return &cobra.Command{Use: "classify", Run: func(*cobra.Command, []string) {}}
}
