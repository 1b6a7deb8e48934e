// Package lazy puts off compiling a regular expression until it is first used. Compiling
// them all would take longer than most runs of the command line do.
package lazy

import (
	"regexp"
	"sync"
	"testing"
)

// A Regexp returns its regular expression, which only the first call compiles.
type Regexp func() *regexp.Regexp

// MustCompile is [regexp.MustCompile] for a package's variables.
// In tests it compiles at once, so that no bad pattern goes unnoticed.
func MustCompile(pattern string) Regexp {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	if testing.Testing() {
		compiled()
	}
	return compiled
}
