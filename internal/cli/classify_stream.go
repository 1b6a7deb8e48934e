package cli

import (
	"cmp"
	"context"
	"runtime"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/puzzle/automaton"
)

// A classifyJob carries a chunk of the input to the output, and is then used again.
type classifyJob struct {
	chunk automaton.RowChunk
	rows  []engine.Row
	out   []byte
	done  chan error
}

// classifyInOrder parses and works on chunks on all cores, and emits them in
// the order in which they were read, each as soon as it can be. There are only
// so many jobs, which is what bounds the memory.
func classifyInOrder(ctx context.Context, reader *automaton.RowReader,
	work func(context.Context, *classifyJob) error, emit func(*classifyJob) error,
) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	cores := runtime.GOMAXPROCS(0)
	jobs := cores + 2 // one more being read, and one being written
	if cores == 1 {
		jobs = 1 // Nothing would overlap, and a single job stays in the cache.
	}
	idle, started := make(chan *classifyJob, jobs), make(chan *classifyJob, jobs)
	for range jobs {
		idle <- &classifyJob{done: make(chan error, 1)}
	}
	defer close(idle)

	// Workers outlive their jobs, as each new goroutine would have to grow a stack for the engine.
	waiting := make(chan *classifyJob, jobs)
	for range cores {
		go func() {
			for job := range waiting {
				job.rows = job.chunk.Rows()
				job.done <- work(ctx, job)
			}
		}()
	}
	go func() {
		defer close(started)
		defer close(waiting)
		for job := range idle {
			if ctx.Err() != nil || !reader.Next(&job.chunk) {
				return
			}
			started <- job
			waiting <- job
		}
	}()

	for job := range started {
		err := <-job.done
		if ctx.Err() != nil {
			break
		}
		if err := cmp.Or(emit(job), err); err != nil {
			return err
		}
		idle <- job
	}
	return ctx.Err()
}
