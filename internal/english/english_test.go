package english

import "testing"

func TestPhrases(t *testing.T) {
	for _, c := range [][2]string{
		{Number(-1234567), "-1,234,567"},
		{Number(999), "999"},
		{Count(1, "row"), "1 row"},
		{Count(2000, "guess"), "2,000 guesses"},
		{Count(0, "entry"), "0 entries"},
		{List([]string{"a"}, "or"), "a"},
		{List([]string{"a", "b", "c"}, "or"), "a, b or c"},
		{Sentence("élan"), "Élan."},
		{Sentence("why?"), "Why?"},
		{Shorten("äöüß", 3), "äö…"},
		{Shorten("äöü", 3), "äöü"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
