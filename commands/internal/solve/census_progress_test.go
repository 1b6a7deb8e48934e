package solve

import (
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
)

func TestCensusShowsProgressUnlessItIsQuick(t *testing.T) {
	for quiet, want := range map[time.Duration]bool{0: true, time.Hour: false} {
		var shown strings.Builder
		req := &chat.Request{Values: map[string]string{"width": "18"}, Progress: func(r chat.Reply) { shown.WriteString(r.Text) }}
		_, err := censusHandlers{newKeeper[*gallery](new(cache.Group), "census", 0, 0), quiet}.run(t.Context(), req)
		if got := strings.Contains(shown.String(), "65,536 rows…\n`██████████░░░░░░░░░░` 50%"); err != nil || got != want {
			t.Errorf("quiet for %v: got %v, and the progress %q", quiet, err, &shown)
		}
	}
}
