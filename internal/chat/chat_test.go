package chat

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"
)

func TestEscape(t *testing.T) {
	for text, want := range map[string]string{
		"line 3, column 2: no-go.":      "line 3, column 2: no-go.",
		"# big\n**bold** `x` ||s||":     "\\# big \\*\\*bold\\*\\* \\`x\\` \\|\\|s\\|\\|",
		"-# small":                      "\\-# small",
		"12. item":                      "12\\. item",
		"<@1> @everyone":                "\\<@1\\> @\u200Beveryone",
		"[a](https://b)":                "\\[a\\](https:\\//b)",
		"\u202Eflip":                    "flip",
		"discord.gg/abc":                "discord\u200B.gg/abc",
		"Dis\u202EcordApp.com/invite/a": "DiscordApp\u200B.com/invite/a",
	} {
		if got := Escape(text); got != want {
			t.Errorf("Escape(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestCodeCannotBeLeft(t *testing.T) {
	if got, want := Block("a\n```\nb\n")+Code("`x\n"), "```\na\nˋˋˋ\nb\n````ˋx `"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCodeHoldsNoInvite(t *testing.T) {
	if got, want := Code("discord.gg/a")+Block("discord.gg/a"), "`discord\u200B.gg/a````\ndiscord\u200B.gg/a\n```"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCallIDsAreStable(t *testing.T) {
	if got, want := Do("page", "a:b", "2").OnlyFor("7").Privately().ID(), "!page:a%3Ab:2@7"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCallsSurviveTheirIDs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		call := Call{
			Action:  "act",
			Args:    rapid.SliceOfN(rapid.StringMatching(`[a3A%:@~!+ ]*`), 1, 4).Draw(t, "args"),
			Owner:   rapid.StringMatching(`\d*`).Draw(t, "owner"),
			Private: rapid.Bool().Draw(t, "private"),
			Mark:    rapid.StringMatching(`[a-z0-9-]*`).Draw(t, "mark"),
		}
		if got := ParseCall(call.ID()); !reflect.DeepEqual(got, call) {
			t.Fatalf("got %+v, want %+v", got, call)
		}
	})
}

func FuzzParseCall(f *testing.F) {
	f.Add("!page:a%3Ab:2@7~key")
	f.Fuzz(func(t *testing.T, id string) {
		if call := ParseCall(id); !reflect.DeepEqual(ParseCall(call.ID()), call) {
			t.Fatalf("%q does not read back as %+v", call.ID(), call)
		}
	})
}
