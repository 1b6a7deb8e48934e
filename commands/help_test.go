package commands_test

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/commands"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/puzzle"
)

func TestHelpListsEveryCommandToBeClicked(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	ids := map[string]string{}
	for _, command := range r.Moderator.Commands() {
		ids[command.Name] = command.ID
	}
	front := r.Wait(r.Moderator.Run("help"))
	r.Says(front, "on your honour")
	var first []string
	for _, mention := range regexp.MustCompile(`</(\w+)`).FindAllStringSubmatch(front.Text(), -1) {
		first = append(first, mention[1])
	}
	if got := strings.Join(first, " "); got != "daily classify duel practice" {
		t.Errorf("the first page has %s", got)
	}
	page := r.Wait(r.Moderator.Press(front.Message, "All commands"))
	listed := page.Text()
	declared := commands.New(commands.Env{}).Commands
	for path, leaf := range chat.Leaves(declared) {
		want := "</" + path + ":" + ids[strings.Fields(path)[0]] + ">"
		if leaf.OnMessage {
			want = "Apps › " + path
		}
		if !strings.Contains(listed, want) {
			t.Errorf("%s is not listed", want)
		}
		topic := r.Wait(r.Member.Run("help", standin.Opt("command", path)))
		r.Says(topic, want, leaf.Description)
		for _, option := range leaf.Options {
			r.Says(topic, "`"+option.Name+"`")
		}
	}

	for _, command := range declared {
		page = r.Wait(r.Moderator.Pick(page.Message, command.Name))
		if r.Says(page, command.Name); len(page.Attachments) > 0 {
			t.Errorf("the page of %s was too long for a message", command.Name)
		}
	}
	r.Says(r.Wait(r.Moderator.Pick(page.Message, "Back to the start")), "</daily:")
}

func TestAMemberIsNotShownTheHostsCommands(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	for _, seat := range []standin.Seat{r.Member, r.Member.User.DM()} {
		front := r.Wait(seat.Run("help"))
		shown, _ := json.Marshal(r.Wait(seat.Press(r.Wait(seat.Run("help")).Message, "All commands")).Message)
		if bytes.Contains(shown, []byte("/host")) || len(r.Wait(seat.Suggest("help", standin.Opt("command", "host"))).Choices) > 0 {
			t.Errorf("a member is shown /host: %s", shown)
		}
		r.Says(r.Wait(seat.Press(front.Message, "Today's puzzle")), "Daily puzzle")
	}
}

func TestEveryLessonLeadsToABoard(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	// A wrong answer, and then the right ones.
	answers := map[string][3]string{
		"classify": {"Blank", "Filled", "Blank"}, "rotate": {"Red", "Neither", "Blue"}, "voronoi": {"C", "B", "2"},
		"solitaire": {"2", "3", "3 3 2 1"}, "mastermind": {"3", "2", "2"}, "connect": {"Up", "Down", "Right"},
	}
	page := r.Wait(r.Member.Run("help"))
	press := func(label string, phrases ...string) {
		t.Helper()
		page = r.Wait(r.Member.Press(page.Message, label))
		r.Says(page, phrases...)
	}
	opensBoard := func(label string) {
		t.Helper()
		if buttons := r.Wait(r.Member.Press(page.Message, label)).Buttons(); !slices.Contains(buttons, "Check") {
			t.Errorf("%s gives the buttons %q", label, buttons)
		}
	}
	press("Learn")
	for _, p := range puzzle.All() {
		press(p.Title, "1 of 3")
		press(answers[p.Name][0], "Not quite", "1 of 3")
		press(answers[p.Name][1], "Right!", "2 of 3")
		press(answers[p.Name][2], "Right!", "3 of 3")
		bottest.OnePicture(t, page.Message, "lesson.png")
		opensBoard("Play a puzzle")
		if p.Name != "connect" {
			opensBoard("Try the drill")
		}
		press("All lessons")
	}
	press("Back", "</daily:")
}

func TestHelpFindsACommandAsTyped(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	r.Says(r.Wait(r.Member.Run("help", standin.Opt("command", "/Census"))), "`width` (required)", "Try `/census width:18`")
	r.Refuses(r.Member.Run("help", standin.Opt("command", "@everyone")), "no command called")
	if choices := r.Wait(r.Member.Suggest("help", standin.Opt("command", "/cens"))).Choices; len(choices) != 1 || choices[0].Name != "census" {
		t.Errorf("got %v, want census", choices)
	}
}
