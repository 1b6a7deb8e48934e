// Package sleep is time.Sleep with a context.
package sleep

import (
	"context"
	"time"
)

// For reports whether the time passed before ctx ended.
func For(ctx context.Context, pause time.Duration) bool {
	select {
	case <-time.After(pause):
		return true
	case <-ctx.Done():
		return false
	}
}
