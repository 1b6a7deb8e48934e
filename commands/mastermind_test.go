package commands_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
	"github.com/gridbot/gridbot/render"
)

func TestMastermindSolversNeedNoDatabase(t *testing.T) {
	t.Parallel()
	noDatabase := httptest.NewServer(http.NotFoundHandler())
	noDatabase.Close()
	r := bottest.Start(t, bottest.Options{DatabaseURL: "postgres://gridbot@" + noDatabase.Listener.Addr().String() + "/gridbot", Faulty: true})
	run := func(subcommand string, options ...string) *standin.Interaction {
		var args []standin.Arg
		for pair := range slices.Chunk(options, 2) {
			args = append(args, standin.Opt(pair[0], pair[1]))
		}
		return r.Member.Run("mastermind "+subcommand, args...)
	}
	if game := r.Wait(run("play")); !game.Private() || len(game.Buttons()) > 0 {
		t.Errorf("a game began without a database: %s", game.Text())
	}

	solved := r.Wait(run("solve", "secret", "dada"))
	r.Says(solved, "**4 guesses**", "AAAA 2 0\nAABB 1 1\nACAC 0 2\nDADA 4 0")
	if picture, _ := solved.File("mastermind.png"); !strings.Contains(picture.Description, "ACAC has 0 in place, 2 misplaced") {
		t.Errorf("the picture's alt text is %q", picture.Description)
	}
	r.Says(r.Wait(run("solve", "secret", "ABCD", "strategy", "knuth")), "Knuth", "AABB 1 1\n")
	r.Says(r.Wait(r.Member.Run("mastermind solve", standin.Opt("secret", "BADGE"), standin.Opt("colors", 7))), "BADGE 5 0")
	r.Refuses(run("solve", "secret", "BADGE"), "column 4", "A to F")
	r.Refuses(run("solve", "secret", "ABCDE", "strategy", "optimal"), "up to 4 colors")

	for guesses, want := range map[string][]string{
		"aaaa aabb acac dada":      {"**followed**", "in 4 guesses"},
		"AAAA 2 0, AABB 1 1":       {"so far", "next guess is ACAC"},
		"ABCD":                     {"**guess 1**", "**AAAA**"},
		"AAAA AABB ACCA DADA":      {"**guess 3**", "**ACAC**", "so could a code before it"},
		"AAAA AABB AACC":           {"**guess 3**", "AABB would then have scored 2 0, not 1 1"},
		"AAAA AABB ACAC DADA DADA": {"**guess 5**", "the game was over"},
	} {
		r.Says(r.Wait(run("check", "secret", "DADA", "guesses", guesses)), want...)
	}
	r.Refuses(run("check", "secret", "DADA", "guesses", "AAAA 1 0"), "scores 2 0, not 1 0")
	r.Refuses(run("check", "secret", "DADA", "guesses", "AAAA AAB"), "In the guesses", "AAB has 3 letters")

	for guesses, want := range map[string][]string{
		"AAAA 2 0, AABB 1 1":                {"**ACAC**", "64 codes"},
		"1111 2B, 1122 1 black and 1 white": {"**ACAC** (1313)", "1 is A"},
		"AABB 0 4":                          {"must be **BBAA**"},
		"ABCD 3 1":                          {"No code fits", "guess 1"},
		"AAAA 0 0, ABAB 3 0, CCCC 1 0":      {"No code fits", "guess 2"},
	} {
		r.Says(r.Wait(run("hint", "guesses", guesses)), want...)
	}
	r.Refuses(run("hint", "guesses", "AAAA 2 0 AABB"), "Guess 2 has no answer")
}

// A mastermindMatch is a game in progress, seen by a test that may look up the secret.
type mastermindMatch struct {
	*bottest.Rig
	board  standin.Message
	secret mastermind.Code
	wrong  []string // codes that are not the secret
}

func startMastermindMatch(t *testing.T) *mastermindMatch {
	t.Helper()
	url := storetest.SQLite(t)
	m := &mastermindMatch{Rig: bottest.Start(t, bottest.Options{DatabaseURL: url})}
	m.board = m.Wait(m.Member.Run("mastermind play")).Message
	err := storetest.Open(t, url).View(t.Context(), func(tx *store.Tx) error {
		for _, game := range tx.Games(m.Member.User.ID) {
			m.secret = mastermind.Code(game.Secret)
		}
		return nil
	})
	if err != nil || len(m.secret) != 4 {
		t.Fatalf("the stored secret is %q (%v)", m.secret, err)
	}
	codes, _ := mastermind.Classic().Fitting()
	for _, code := range codes[100:112] {
		if code != m.secret {
			m.wrong = append(m.wrong, string(code))
		}
	}
	return m
}

func (m *mastermindMatch) press(labels ...string) {
	for _, label := range labels {
		m.board = m.Wait(m.Member.Press(m.board, label)).Message
	}
}

// pegs returns the labels of some letters' keys.
func pegs(letters string) (labels []string) {
	for _, letter := range letters {
		labels = append(labels, render.Emoji(letter)+string(letter))
	}
	return labels
}

func (m *mastermindMatch) typeGuess(guess string) *standin.Interaction {
	return m.Member.Submit(m.Wait(m.Member.Press(m.board, "Type")).Form, standin.Opt("guess", guess))
}

func TestMastermindGameIsWonAcrossARestart(t *testing.T) {
	t.Parallel()
	m := startMastermindMatch(t)
	id, first, secret := m.board.ID, m.wrong[0], string(m.secret)
	m.Refuses(m.Moderator.Press(m.board, "🔵A"))

	m.press("🔴F", "Erase")
	m.press(pegs(first + "F")...) // A fifth letter has no room.
	stale := m.board
	m.press("Guess " + first)
	answer := mastermind.Score(m.secret, mastermind.Code(first))
	m.Says(m.board, "`"+first+"` "+strings.Repeat("●", answer.Exact)+strings.Repeat("○", answer.Misplaced))
	m.Wait(m.Member.Press(stale, "Guess "+first)) // A double press is one guess.
	m.Refuses(m.typeGuess(strings.ToLower(first)), "your guess 1 already")
	m.Refuses(m.typeGuess("ABC"), "3 letters")

	// Presses on a screen that has not caught up all count.
	for _, label := range pegs(secret[:3]) {
		m.Wait(m.Member.Press(stale, label))
	}
	if shown := fmt.Sprintf("%+v", m.board.Components); strings.Contains(shown+m.board.Text(), secret) {
		t.Errorf("the secret %s shows in %s", secret, shown)
	}
	m.Restart()
	m.press(pegs(secret)[3], "Guess "+secret)

	m.Says(m.board, "broke the code **"+secret+"** in **2 guesses**", "you      2")
	for _, strategy := range mastermind.Strategies()[:4] {
		turns, _ := strategy.Play(t.Context(), mastermind.Classic(), m.secret)
		m.Says(m.board, fmt.Sprintf("%-8s%2d", strategy, len(turns)))
	}
	if !regexp.MustCompile(`optimal +[1-6] `).MatchString(m.board.Text()) || m.board.ID != id {
		t.Errorf("the game ended as message %s, not %s: %s", m.board.ID, id, m.board.Text())
	}
	m.Says(m.Wait(m.Member.Press(stale, "Give up")), "broke the code")
	if next := m.Wait(m.Moderator.Press(m.board, "New game")); next.ID == id || !strings.Contains(next.Text(), "Moderator, break my code") {
		t.Errorf("a new game is %s: %s", next.ID, next.Text())
	}
}

func TestMastermindGameIsLost(t *testing.T) {
	t.Parallel()
	m := startMastermindMatch(t)
	for _, guess := range m.wrong[:10] {
		m.board = m.Wait(m.typeGuess(guess)).Message
	}
	m.Says(m.board, "ran out of guesses", string(m.secret), "knuth")
}

func TestMastermindGameIsGivenUp(t *testing.T) {
	t.Parallel()
	m := startMastermindMatch(t)
	m.press("🔵A", "Give up")
	question := m.board
	m.Says(question, "shows the secret")
	m.Refuses(m.Moderator.Press(question, "Yes, give up"))
	m.press("Yes, give up")
	m.board = m.Wait(m.Member.Press(question, "Yes, give up")).Message
	m.Says(m.board, "gave up after 0 guesses", string(m.secret))
	if buttons := m.board.Buttons(); !slices.Equal(buttons, []string{"New game"}) {
		t.Errorf("the buttons are %q", buttons)
	}
}
