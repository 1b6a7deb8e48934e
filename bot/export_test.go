package bot

import (
	"context"

	"github.com/gridbot/gridbot/commands"
	"github.com/gridbot/gridbot/internal/chat"
)

// Running is Run with other commands than Gridbot's own.
func Running(app chat.App) func(context.Context, Config) error {
	return func(ctx context.Context, config Config) error {
		return runApp(ctx, config, func(commands.Env) chat.App { return app })
	}
}
