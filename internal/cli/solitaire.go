package cli

import "github.com/spf13/cobra"

func solitaireCommand() *cobra.Command {
	return &cobra.Command{Use: "solitaire", Run: func(*cobra.Command, []string) {}}
}
