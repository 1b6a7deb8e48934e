package cli

import "github.com/spf13/cobra"

func rotateCommand() *cobra.Command {
	return &cobra.Command{Use: "rotate", Run: func(*cobra.Command, []string) {}}
}
