package cli

import (
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/gridbot/gridbot/internal/demo"
)

func demoCommand() *cobra.Command {
	var port int
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Try the bot on a local chat page, with no Discord account",
		Long: `Demo runs the real bot against a stand-in for Discord, and prints the address
of a chat page on this machine. It reads no token, settings or database of
yours, and forgets everything when it stops.`,
		Example: `  gridbot demo
  gridbot demo --port 8080`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return demo.Run(cmd.Context(), demo.Config{
				Port: port,
				Log:  slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: slog.LevelWarn})),
				OnReady: func(address string) {
					fmt.Fprintf(cmd.OutOrStdout(), "Open %s to try Gridbot. Ctrl+C stops it.\n", address)
				},
			})
		},
	}
	cmd.Flags().IntVar(&port, "port", 0, "listen on port `N` of 127.0.0.1 (default: any that is free)")
	return cmd
}
