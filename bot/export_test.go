package bot

import (
	"context"

	"github.com/gridbot/gridbot/internal/chat"
)

// Running is Run with other commands than Gridbot's own.
func Running(app chat.App) func(context.Context, Config) error {
	return func(ctx context.Context, config Config) error {
		config, err := config.complete()
		if err != nil {
			return err
		}
		return newBot(config, app).run(ctx, func(context.Context) error { return nil })
	}
}
