//go:build !purego

package automaton

import (
	"testing"

	"golang.org/x/sys/cpu"
)

// The other tests take the best instructions there are, which would leave AVX2 untested beside AVX-512.
func TestAVX2MatchesThePortableVersion(t *testing.T) {
	if !hasAVX512() {
		t.Skip("the other tests cover this processor")
	}
	cpu.X86.HasAVX512F = false
	defer func() { cpu.X86.HasAVX512F = true }()
	t.Run("quick pass", TestQuickPassMatchesThePortableVersion)
	t.Run("trial", TestTrialMatchesThePortableVersion)
}
