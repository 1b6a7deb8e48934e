package render

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/engine/solitaire"
)

// gamesCheck holds a picture to a phone's screen and Discord's alt text, with nothing drawn in its side margins.
func gamesCheck(t *testing.T, picture Picture, alt string) {
	t.Helper()
	size := picture.Image.Rect.Size()
	if size.X != pageWidth || size.Y > 1200 || len(picture.Alt) > 1024 || !strings.Contains(picture.Alt, alt) {
		t.Errorf("a picture of %v with the alt text %q, want %q in it", size, picture.Alt, alt)
	}
	for y := range size.Y {
		for _, x := range []int{margin - 3, pageWidth - margin + 2} {
			if picture.Image.RGBAAt(x, y) != paper.pixel() {
				t.Fatalf("%q spills into the margin at %v", picture.Alt, image.Pt(x, y))
			}
		}
	}
}

func TestSolitairePicturesFitAndMarkTheCycle(t *testing.T) {
	for _, heaps := range [][]int{{1}, {4, 3}, {25}, {5, 5, 4, 3, 2, 1, 1}, {10_000}, slices.Repeat([]int{1}, 10_000), {60, 50, 40}} {
		game, _ := solitaire.Play(heaps...)
		picture := Solitaire(game)
		gamesCheck(t, picture, "the repetition begins")
		gamesCheck(t, SolitaireSteps("Heaps", "", game.Start, 0), "Heaps")
		gamesCheck(t, SolitaireSteps("Heaps", "", game.Start, 9), "After 9 steps")

		firstPanelShaded := picture.Image.RGBAAt(margin+5, headingHeight+40) != white.pixel()
		if firstPanelShaded != (game.RepetitionBegins == 0) {
			t.Errorf("%s: step 0 is shaded: %v", picture.Alt, firstPanelShaded)
		}
	}
}

func TestSpreadStepsKeepBothEnds(t *testing.T) {
	if got := spreadSteps(10, 110, 5); !slices.Equal(got, []int{10, 35, 60, 85, 110}) {
		t.Errorf("got %v", got)
	}
	if got := spreadSteps(0, 2, 5); !slices.Equal(got, []int{0, 1, 2}) {
		t.Errorf("got %v", got)
	}
}

func TestMastermindPicturesFit(t *testing.T) {
	for _, secret := range []mastermind.Code{"J", "DADA", "JIHGFE"} {
		rules := mastermind.Rules{Length: len(secret), Colors: 10}
		turns, _ := mastermind.First.Play(t.Context(), rules, secret)
		gamesCheck(t, MastermindGame(mastermind.First, rules, turns), "The secret is "+string(secret))
		gamesCheck(t, MastermindCheck(rules, slices.Repeat(turns[:1], 20), turns), "Off the alphabet at guess 2")
		gamesCheck(t, MastermindCodes("Codes", "", [][]mastermind.Code{slices.Repeat([]mastermind.Code{secret}, 400), {secret}}), "401 Mastermind codes")
	}
	book, _ := mastermind.Knuth.PlayAll(t.Context(), mastermind.Classic(), nil)
	gamesCheck(t, MastermindBook(mastermind.Knuth, mastermind.Classic(), book), "694 in 5")
}
