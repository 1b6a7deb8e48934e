package cli

import (
	"github.com/spf13/cobra"

	"github.com/gridbot/gridbot/bot"
)

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check that serve would work, and change nothing",
		Long: `Check that serve would work, with the same settings, and change nothing.

It prints a line for each check: ok, a note, or FAIL with what to do.
The status is 1 after a failure. It is safe to run beside a running bot.`,
		Example: "  gridbot doctor && gridbot serve",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			config, err := loadBotConfig(cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			return bot.Doctor(cmd.Context(), config, cmd.OutOrStdout())
		},
	}
}
