package cli

import "github.com/spf13/cobra"

func censusCommand() *cobra.Command {
	return &cobra.Command{Use: "census", Run: func(*cobra.Command, []string) {}}
}
