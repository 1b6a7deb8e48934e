package commands_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

func TestWrittenAnswersAreComparedFairlyUnlessExact(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	host, ada := a.Moderator, a.Join("Ada")
	a.draft("create", standin.Opt("preset", "custom"))
	a.Says(a.draft("add", riddle("Keys", "piano | keyboard")...), "Task 1 accepts `piano` or `keyboard`")
	a.draft("add", riddle("Metres", "1000")...)
	a.Says(a.draft("add", riddle("Gas", "CO", standin.Opt("exact", true))...), "Task 3 accepts exactly `CO`")
	form := a.Wait(host.Run("host add", standin.Opt("exact", true))).Form
	preview := a.Wait(host.Submit(form, riddle("Metal", "Co")...))
	preview = a.fill(host, preview.Message, "Edit", riddle("Cobalt", "Co")...)
	a.Says(preview, "Task 4 accepts exactly `Co`")
	a.publish(preview)
	a.Restart()

	a.begins(submitFile(ada, 1, "A piano."), "Accepted")
	a.begins(submitFile(a.Member, 1, "Answer: ||Piano||"), "Accepted")
	a.begins(submitFile(ada, 2, "100"), "Rejected")
	a.begins(submitFile(ada, 2, "1,000"), "Accepted")
	a.begins(submitFile(ada, 3, "Co"), "Rejected")
	a.begins(submitFile(ada, 3, "CO \r\n"), "Accepted")
	a.pass(2 * time.Hour)
	a.verified(a.post("is over"), a.Wait(host.Run("host export")).Messages...)
}

func TestThePreviewAsksWhatABarMeans(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	host, ada := a.Moderator, a.Join("Ada")
	a.draft("create", standin.Opt("preset", "custom"))
	preview := a.draft("add", riddle("Chance", "P(A|B)")...)
	a.Says(preview, "say which")
	if _, err := host.Press(preview.Message, "Publish").Wait(t.Context()); err == nil {
		t.Error("Publish does not wait for the answer")
	}
	preview = a.Wait(host.Press(preview.Message, "One answer"))
	a.hides(a.fill(host, preview.Message, "Edit", riddle("Chances", "P(A|B)")...), "say which")
	preview = a.Wait(host.Press(a.draft("add", riddle("Pets", "cat|dog")...).Message, "Several answers"))
	a.Says(preview, "Task 2 accepts `cat` or `dog`")
	a.publish(a.draft("add", standin.Opt("title", "Table"), standin.Opt("statement", "Fill it in"),
		standin.Attach("answers", "table.txt", []byte("a | b\nc | d\n"))))

	a.begins(submitFile(ada, 1, "B)"), "Rejected")
	a.begins(submitFile(ada, 1, "p(a | b)"), "Accepted")
	a.begins(submitFile(ada, 2, "dog"), "Accepted")
	a.begins(submitFile(ada, 3, "a"), "Rejected")
	a.begins(submitFile(ada, 3, "a|b\r\nc|d"), "Accepted")

	asked := a.Wait(host.Run("host mend", standin.Opt("task", 2), standin.Opt("answer", "|x|")))
	a.Says(a.Wait(host.Press(asked.Message, "One answer")), "It now accepts 1 answer")
	a.begins(submitFile(a.Member, 2, "x"), "Rejected")
	a.begins(submitFile(a.Member, 2, "|X|"), "Accepted")
}

func TestAnAnswerFromAFileOutlastsAFormThatTrimsIt(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	const table = "  a | b\n  c | d\n"
	a.draft("create", standin.Opt("preset", "custom"))
	preview := a.draft("add", standin.Opt("exact", true), standin.Attach("answers", "table.txt", []byte(table)))
	a.publish(a.fill(a.Moderator, preview.Message, "Edit", riddle("Table", strings.TrimSpace(table))...))
	a.begins(submitFile(a.Member, 1, "a"), "Rejected")
	a.begins(submitFile(a.Member, 1, table), "Accepted")
}

func TestEditingAnAnswerFromAFileAsksWhatItsBarsMean(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	const corrected = "a | b\nc | e"
	a.draft("create", standin.Opt("preset", "custom"))
	preview := a.draft("add", standin.Attach("answers", "table.txt", []byte("a | b\nc | d\n")))
	preview = a.fill(a.Moderator, preview.Message, "Edit", riddle("Table", corrected)...)
	a.Says(preview, "say which")
	a.publish(a.Wait(a.Moderator.Press(preview.Message, "One answer")))
	a.begins(submitFile(a.Member, 1, "a"), "Rejected")
	a.begins(submitFile(a.Member, 1, corrected), "Accepted")
}

func TestATaskAcceptsAtMostAHundredAnswers(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	var answers []string
	for i := range 101 {
		answers = append(answers, strconv.Itoa(i))
	}
	a.draft("create", standin.Opt("preset", "custom"))
	a.Says(a.draft("add", riddle("Any", strings.Join(answers[1:], " | "))...), "`100`")
	a.Refuses(a.Moderator.Run("host add", riddle("Any", strings.Join(answers, " | "))...), "at most 100 answers")
	preview := a.draft("add", riddle("Any", strings.Join(answers, "|"))...)
	a.Refuses(a.Moderator.Press(preview.Message, "Several answers"), "at most 100 answers")
}
