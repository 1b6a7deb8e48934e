package english

import "testing"

func TestOneLine(t *testing.T) {
	for typed, want := range map[string]string{
		"  Night \t owls\n":        "Night owls",
		"a\x00b\x1bc":              "a b c",
		"\u202Eslwo\u2066 \u200F":  "slwo",
		"\u200B\u3164\u2800\uFE0F": "",
		"\u0301":                   "",
		"👩\u200D🔬":                 "👩\u200D🔬",
	} {
		if got := OneLine(typed); got != want {
			t.Errorf("OneLine(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestFold(t *testing.T) {
	for _, name := range []string{"OWLS", "Ｏｗｌｓ", "O\u200Bw ls\u3164", "𝐎𝐰𝐥𝐬"} {
		if got := Fold(name); got != "owls" {
			t.Errorf("Fold(%q) = %q", name, got)
		}
	}
}
