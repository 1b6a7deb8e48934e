package mastermind

import (
	"context"
	"slices"
)

// A Book holds a strategy's game against every secret. It is safe for concurrent use.
type Book struct {
	Total int   // guesses in all games together
	Worst int   // guesses in the longest game
	Games []int // Games[n] secrets take n guesses

	rules Rules
	moves []move // the decision tree; the opening is first
}

type move struct {
	guess   pegs
	answer  uint8 // the index of the answer to the previous guess that leads here
	replies uint8 // how many moves can follow
	first   int32 // where in Book.moves they start
}

// PlayAll plays every secret, choosing each guess once for all games that share it.
// Progress, which may be nil, is told how many of the secrets have been broken.
func (s Strategy) PlayAll(ctx context.Context, rules Rules, progress func(done, total int)) (*Book, error) {
	choose, err := s.chooser(rules)
	if err != nil {
		return nil, err
	}
	if progress == nil {
		progress = func(int, int) {}
	}
	book := &Book{rules: rules, moves: make([]move, 1, rules.Codes())}
	b := bookBuilder{Book: book, choose: choose, progress: progress}
	if err := b.write(ctx, rules.opening(), 0, 1); err != nil {
		return nil, err
	}
	return book, nil
}

// A bookBuilder fills in a strategy's book.
type bookBuilder struct {
	*Book
	choose   chooser
	progress func(done, total int)
	broken   int
}

// write fills in the move at an index, and all that follow it.
func (b *bookBuilder) write(ctx context.Context, s situation, at, turn int) error {
	guess, err := b.choose(ctx, s)
	if err != nil {
		return err
	}
	if turn > b.Worst {
		b.Worst = turn
		b.Games = append(b.Games, make([]int, turn+1-len(b.Games))...)
	}
	if slices.Contains(s.secrets, guess) {
		b.Games[turn]++
		b.Total += turn
		b.broken++
		b.progress(b.broken, b.rules.Codes())
	}

	parts, first := s.split(guess), len(b.moves)
	b.moves[at] = move{guess, b.moves[at].answer, uint8(len(parts)), int32(first)}
	for _, part := range parts {
		b.moves = append(b.moves, move{answer: uint8(part.secrets[0].answerIndex(guess))})
	}
	for i, part := range parts {
		if err := b.write(ctx, part, first+i, turn+1); err != nil {
			return err
		}
	}
	return nil
}

// Play looks up the game that [Strategy.Play] would work out.
func (b *Book) Play(secret Code) ([]Turn, error) {
	if err := b.rules.Check(secret); err != nil {
		return nil, err
	}
	var turns []Turn
	for hidden, now := pack(secret), b.moves[0]; ; {
		turns = append(turns, Turn{now.guess.code(), hidden.answer(now.guess)})
		if now.guess == hidden {
			return turns, nil
		}
		answer, replies := uint8(hidden.answerIndex(now.guess)), b.moves[now.first:][:now.replies]
		now = replies[slices.IndexFunc(replies, func(m move) bool { return m.answer == answer })]
	}
}
