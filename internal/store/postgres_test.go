package store

import "testing"

func TestAPasswordThatWouldSpillIsNoticed(t *testing.T) {
	for url, spills := range map[string]bool{
		"postgres://bot:p@ss@db/gridbot":                  true,
		"postgres://bot:12/ss@db/gridbot":                 true,
		"postgres://bot:12?ss@db/gridbot":                 true,
		"postgres://bot:12#ss@db/gridbot":                 true,
		"postgres://bot:p%40ss@db:5432/gridbot":           false,
		"postgres://db:5432/gridbot?user=bot@example.com": false,
		"postgres://bot:pass@db/gridbot?options=a@b":      false,
	} {
		if got := strayAt().MatchString(url); got != spills {
			t.Errorf("%s: got %v", url, got)
		}
	}
}
