package solve

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/ui"
	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/mastermind"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/render"
)

func mastermindCommand(play chat.Command) chat.Command {
	secret := chat.Option{
		Name: "secret", Description: "The code, such as DADA: up to 6 letters, from A to F unless you add colors",
		Required: true,
	}
	strategy := chat.Option{
		Name: "strategy", Description: "How to choose a guess (default: first, the alphabetical way)",
		Choices: chat.Choices(engine.Strategies()...),
	}
	colors := intOption("colors", 2, engine.MaxColors, "How many letters are in use (default: 6, A to F)")
	return chat.Command{
		Name:        "mastermind",
		Description: "Break a secret code of letters",
		Subcommands: []chat.Command{
			play,
			{
				Name:        "solve",
				Description: "Watch a strategy break your secret code",
				Options:     []chat.Option{secret, strategy, colors, chat.PrivateOption()},
				Examples:    []chat.Example{{"secret": "DADA"}, {"secret": "FACE", "strategy": "knuth"}},
				Lane:        chat.Solve,
				Run:         solveMastermind,
			},
			{
				Name:        "check",
				Description: "See whether a friend always guessed the alphabetically first code that fitted",
				Options: []chat.Option{
					secret,
					{
						Name: "guesses", Description: "Their guesses in order, such as AAAA AABB ACAC DADA",
						Required: true,
					},
					colors, chat.PrivateOption(),
				},
				Examples: []chat.Example{{"secret": "DADA", "guesses": "AAAA AABB ACCA DADA"}},
				Lane:     chat.Solve,
				Run:      checkMastermind,
			},
			{
				Name:        "hint",
				Description: "Get the next guess for a game in progress",
				Options: []chat.Option{
					{
						Name: "guesses", Required: true,
						Description: "Each guess with its letters in place and misplaced, such as AABB 1 1, ACAC 0 2",
					},
					strategy, colors, chat.PrivateOption(),
				},
				Examples: []chat.Example{{"guesses": "AABB 1 1, ACAC 0 2", "strategy": "knuth"}},
				Lane:     chat.Solve,
				Run:      hintMastermind,
			},
		},
	}
}

// mastermindSetup returns the request's strategy and rules. The caller sets the length, from the codes that it reads.
func mastermindSetup(req *chat.Request) (engine.Strategy, engine.Rules) {
	strategy := cmp.Or(engine.Strategy(req.Text("strategy")), engine.First)
	return strategy, engine.Rules{Colors: req.Int("colors", engine.Classic().Colors)}
}

// playMastermindSecret plays a strategy against the option "secret".
func playMastermindSecret(
	ctx context.Context, req *chat.Request,
) (engine.Strategy, engine.Rules, []engine.Turn, error) {
	strategy, rules := mastermindSetup(req)
	secret, err := mastermind.ParseSecret(req.Text("secret"), rules)
	if err != nil {
		return strategy, rules, nil, mistake.In("in the secret", err)
	}
	rules.Length = len(secret)
	if err := strategy.Check(rules); err != nil {
		return strategy, rules, nil, mistake.From(err)
	}
	turns, err := strategy.Play(ctx, rules, secret)
	return strategy, rules, turns, err
}

// codeInDigits finds a code, as answers have at most two digits together.
var codeInDigits = lazy.MustCompile(`\d{3}`)

func usesDigits(req *chat.Request) bool {
	return strings.ContainsAny(req.Text("secret"), "123456789") || codeInDigits().MatchString(req.Text("guesses"))
}

// inDigits follows a code to play, as in " (1313)", for someone who writes digits. J has none.
func inDigits(req *chat.Request, code engine.Code) string {
	if !usesDigits(req) || strings.Contains(string(code), "J") {
		return ""
	}
	return " (" + strings.Map(func(letter rune) rune { return letter - 'A' + '1' }, string(code)) + ")"
}

func mastermindReply(req *chat.Request, text string, picture render.Picture) chat.Reply {
	if usesDigits(req) {
		text += ui.Footnotes("your digits are shown as letters: 1 is A, 2 is B, and so on")
	}
	return chat.Reply{Text: text, Files: []chat.File{ui.PictureFile("mastermind.png", picture)}}
}

func solveMastermind(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	strategy, rules, turns, err := playMastermindSecret(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	name, choice := words.MastermindStrategy(strategy)
	text := fmt.Sprintf("%s breaks %s in **%s**.\n%s",
		english.Capital(name), turns[len(turns)-1].Guess, english.Count(len(turns), "guess"),
		chat.Block(slice.Join(turns, "\n")))
	text += ui.Footnotes("it always plays " + choice)
	return mastermindReply(req, text, render.MastermindGame(strategy, rules, turns)), nil
}

func checkMastermind(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	_, rules, alphabetical, err := playMastermindSecret(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	guesses, err := mastermind.ParseGuesses(req.Text("guesses"), rules)
	if err != nil {
		return chat.Reply{}, mistake.In("in the guesses", err)
	}
	secret := alphabetical[len(alphabetical)-1].Guess
	played := engine.Try(secret, mastermind.Codes(guesses)...)
	for i, guess := range guesses {
		if guess.Answered && guess.Turn != played[i] {
			return chat.Reply{}, mistake.New("against %s, guess %d (%s) scores %d %d, not %d %d",
				secret, i+1, guess.Guess, played[i].Exact, played[i].Misplaced, guess.Exact, guess.Misplaced)
		}
	}

	var text string
	switch kept := engine.InCommon(played, alphabetical); {
	case kept == len(played) && kept == len(alphabetical):
		text = fmt.Sprintf("They **followed** the alphabetical strategy, and broke %s in %s.",
			secret, english.Count(kept, "guess"))
	case kept == len(played):
		text = fmt.Sprintf("They have **followed** the alphabetical strategy so far. Its next guess is %s%s.",
			alphabetical[kept].Guess, inDigits(req, alphabetical[kept].Guess))
	case kept == len(alphabetical):
		text = fmt.Sprintf("They **left** the alphabetical strategy at **guess %d**: the game was over, "+
			"as guess %d was the secret.", kept+1, kept)
	default:
		text = fmt.Sprintf("They **left** the alphabetical strategy at **guess %d**, where it plays **%s**%s. %s.",
			kept+1, alphabetical[kept].Guess, inDigits(req, alphabetical[kept].Guess),
			words.MastermindMismatch(played[:kept], played[kept].Guess))
	}
	return mastermindReply(req, text, render.MastermindCheck(rules, played, alphabetical)), nil
}

func hintMastermind(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	strategy, rules := mastermindSetup(req)
	guesses, err := mastermind.ParseGuesses(req.Text("guesses"), rules)
	if err != nil {
		return chat.Reply{}, err
	}
	rules.Length = len(guesses[0].Guess)
	turns := make([]engine.Turn, len(guesses))
	for i, guess := range guesses {
		if !guess.Answered {
			return chat.Reply{}, mistake.New("guess %d has no answer; "+
				"write its letters in place and misplaced after it, as in %s 0 1", i+1, guess.Guess)
		}
		turns[i] = guess.Turn
	}
	if err := strategy.Check(rules); err != nil {
		return chat.Reply{}, mistake.From(err)
	}
	remaining, err := rules.Remaining(turns...)
	if err != nil {
		return chat.Reply{}, err
	}

	board := render.MastermindBoard{Length: rules.Length, Rows: render.MastermindRows(rules, turns)}
	if broken := slices.Index(remaining, 0); broken >= 0 {
		board.Title, board.Detail = "No code fits", "An answer in or above the shaded row is wrong"
		board.Rows[broken].Marked = true
		text := fmt.Sprintf("**No code fits** these answers, with %s. None is left after guess %d, `%v`, "+
			"so look for a slip there or before it.", words.MastermindRules(rules), broken+1, turns[broken])
		return mastermindReply(req, text, render.Mastermind(board)), nil
	}
	next, err := strategy.Next(ctx, rules, turns...)
	if err != nil {
		return chat.Reply{}, err
	}
	left := remaining[len(remaining)-1]
	if left == 1 {
		board.Title, board.Detail, board.Secret = fmt.Sprint("The secret is ", next), "No other code fits", next
		text := fmt.Sprintf("The secret must be **%s**%s: no other code fits.", next, inDigits(req, next))
		return mastermindReply(req, text, render.Mastermind(board)), nil
	}
	name, choice := words.MastermindStrategy(strategy)
	board.Title = fmt.Sprint("Try ", next)
	board.Detail = fmt.Sprintf("%s, with %s left", english.Capital(name), english.Count(left, "code"))
	board.Rows = append(board.Rows, render.MastermindRow{
		Turn: engine.Turn{Guess: next}, Unanswered: true, Note: "next", Marked: true,
	})
	text := fmt.Sprintf("Try **%s**%s next. %s still fit.", next, inDigits(req, next), english.Count(left, "code"))
	return mastermindReply(req, text+ui.Footnotes(name+" plays "+choice), render.Mastermind(board)), nil
}
