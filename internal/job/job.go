// Package job repeats background work.
package job

import (
	"context"
	"log/slog"
	"time"
)

// pause is the least wait after a failure, which is most often the database's.
const pause = 5 * time.Second

// Repeat runs work at once, and again after each interval, until ctx ends. A failure is logged with the warning.
func Repeat(
	ctx context.Context, interval time.Duration, log *slog.Logger, warning string, work func(context.Context) error,
) {
	for wait := time.Duration(0); Sleep(ctx, wait); {
		wait = interval
		if err := work(ctx); err != nil && ctx.Err() == nil {
			log.Warn(warning, "error", err)
			wait = max(interval, pause)
		}
	}
}

// Sleep waits, and returns false at once if ctx ends.
func Sleep(ctx context.Context, wait time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(wait):
	}
	return ctx.Err() == nil
}
