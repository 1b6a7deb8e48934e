package bottest_test

import (
	"testing"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

// This is the example in docs/demo.md.
func TestAGliderIsExplained(t *testing.T) {
	r := bottest.Start(t, bottest.Options{})
	answer := r.Wait(r.Member.Run("classify", standin.Opt("rows", "#.###")))
	r.Says(answer, "gliding")
	r.Wait(r.Member.Press(answer.Message, "Explain"))
}
