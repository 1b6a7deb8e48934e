// Package testenv finds what tests need from outside the repository.
// A test whose need is not met skips and says why, except under CI=true, where it fails.
package testenv

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Missing skips or fails the test for want of something.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("CI needs %s", what)
	}
	t.Skipf("skipped: needs %s", what)
}

// Rounds returns how often a random test repeats: many times under CI=true, unless -short is set, and else a few.
func Rounds(few, many int) int {
	if os.Getenv("CI") == "true" && !testing.Short() {
		return many
	}
	return few
}

// RunMany is the TestMain of a package whose tests spend much of their time waiting for timers, disks or other
// processes. It runs more of them at once than there are cores, unless -parallel is given.
func RunMany(m *testing.M) {
	if err := flag.Set("test.parallel", "12"); err != nil {
		panic(err)
	}
	m.Run()
}

// Root returns the folder that holds go.mod.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatalf("no go.mod above the working folder (%v)", err)
	return ""
}

// Shared returns the path of a file in the folder "shared" beside the repository.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(t), "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		Missing(t, "../shared/"+name)
	}
	return path
}

// ReadShared returns the contents of a [Shared] file.
func ReadShared(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(Shared(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Program returns the path of the first of these programs that is installed.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, "the program "+strings.Join(names, " or "))
	return ""
}

// Earlier returns the binary of an earlier release, which GRIDBOT_EARLIER names, for a benchmark to compare with.
func Earlier(b *testing.B) string {
	b.Helper()
	binary := os.Getenv("GRIDBOT_EARLIER")
	if binary == "" {
		b.Skip("skipped: needs GRIDBOT_EARLIER, the full path of an earlier release's binary")
	}
	return binary
}

// Build compiles a package or file, named from the repository's root, and returns the binary's path.
// Build(t, ".") gives gridbot itself.
func Build(t testing.TB, target string) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "program.exe") // Windows needs the ending, and others ignore it.
	args := []string{"build", "-o", binary, target}
	if _, err := exec.LookPath("cp"); err == nil {
		// Unlike go build, go run keeps the linked program in its cache, which saves seconds for each test.
		args = []string{"run", "-exec", "cp", target, binary}
	}
	build := exec.CommandContext(t.Context(), "go", args...)
	build.Dir = Root(t)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("go build %s: %v\n%s", target, err, out)
	}
	return binary
}
