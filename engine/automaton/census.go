package automaton

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/gridbot/gridbot/internal/guard"
)

// Limits of a census.
const (
	MaxCensusWidth = 32     // the widest rows
	MaxObjects     = 10_000 // the most objects listed: the narrowest are kept
)

// A Census tells what becomes of all rows of one width with both ends filled.
type Census struct {
	Width   int
	Rows    int      // how many rows there are
	Counts  [4]int   // how many rows get each Verdict
	Objects []Object // what the blinking and gliding rows end as, the commonest first
	Partial bool     // there were more than MaxObjects
}

// CensusRows returns how many rows a census of that width classifies.
func CensusRows(width int) int { return 1 << max(width-2, 0) }

// censusBlock is how many rows a core takes at a time: a power of two, as the total is.
const censusBlock = batchRows

// Census classifies every row of exactly that width with both ends filled, on
// so many cores, or on all of them for 0. Unless progress is nil, it is told now
// and then how many rows are done, by one goroutine at a time.
func (g Game) Census(ctx context.Context, width, cores int, progress func(done, total int)) (Census, error) {
	if width < 1 || width > MaxCensusWidth {
		return Census{}, fmt.Errorf("the width must be 1 to %d, not %d", MaxCensusWidth, width)
	}
	if err := g.check(); err != nil {
		return Census{}, err
	}
	if cores <= 0 {
		cores = runtime.GOMAXPROCS(0)
	}
	var (
		total   = CensusRows(width)
		next    atomic.Int64
		mu      sync.Mutex
		done    int
		tallies = make([]*tally, min(cores, max(total/censusBlock, 1)))
	)
	report := func() {
		mu.Lock()
		defer mu.Unlock()
		done = min(done+censusBlock, total)
		progress(done, total)
	}
	group, ctx := errgroup.WithContext(ctx)
	for i := range tallies {
		tallies[i] = newTally(g, width)
		group.Go(guard.Func(func() error {
			for {
				from := int(next.Add(censusBlock)) - censusBlock
				if from >= total {
					return nil
				}
				if err := tallies[i].count(ctx, from); err != nil {
					return err
				}
				if progress != nil {
					report()
				}
			}
		}))
	}
	if err := group.Wait(); err != nil {
		return Census{}, err
	}
	for _, t := range tallies[1:] {
		tallies[0].merge(t)
	}
	return tallies[0].census(), nil
}
