package render

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/knockout"
)

func TestEveryBracketFitsAPhoneAndKeepsItsMargins(t *testing.T) {
	for players := knockout.MinPlayers; players <= knockout.MaxPlayers; players++ {
		bracket := knockout.New(players)
		cup := Cup{Title: "Spring", Slots: bracket.Slots()}
		for i := range players {
			cup.Names = append(cup.Names, [...]string{strings.Repeat("W", 32), "山田太郎"}[i%2])
		}
		picture := Bracket(cup)
		size := picture.Image.Rect.Size()
		if size.X != pageWidth || size.Y > 2*pageWidth || !strings.Contains(picture.Alt, fmt.Sprint(players, " of ", players)) {
			t.Errorf("the bracket of %d is %v, and says %q", players, size, picture.Alt)
		}
		for y := range size.Y {
			if picture.Image.RGBAAt(4, y) != paper.pixel() || picture.Image.RGBAAt(size.X-4, y) != paper.pixel() {
				t.Fatalf("the bracket of %d reaches its edge at height %d", players, y)
			}
		}
	}
}

func TestABracketsDescriptionFollowsTheResults(t *testing.T) {
	for want, slots := range map[string][]int{
		"3 of 3 players are still in: Ann, Bob, 山田.": {0, 0, 1, 0, 1, 0, 2, 3},
		"2 of 3 players are still in: Ann, 山田.":      {0, 0, 1, 3, 1, 0, 2, 3},
		"山田 is the champion.":                        {0, 3, 1, 3, 1, 0, 2, 3},
	} {
		if alt := Bracket(Cup{"Spring", []string{"Ann", "Bob", "山田"}, slots}).Alt; !strings.HasSuffix(alt, want) {
			t.Errorf("got %q, want %q", alt, want)
		}
	}
}
