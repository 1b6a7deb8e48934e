// Package guard turns a panic into an error. Every goroutine that the bot starts
// for a member or a job runs under it, so that a panic costs one reply and not the process.
package guard

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// Run returns what run returns or, if it panics, an error that holds the stack.
func Run(run func() error) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case runtime.Error:
			err = fmt.Errorf("panic: %w\n%s", cause, debug.Stack())
		default: // Its value may quote what a member sent, which must stay out of the logs.
			err = fmt.Errorf("panic with a %T\n%s", cause, debug.Stack())
		}
	}()
	return run()
}

// Func returns run under guard, for an errgroup's Go.
func Func(run func() error) func() error {
	return func() error { return Run(run) }
}
