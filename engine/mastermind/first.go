package mastermind

// playFirst plays the alphabetical strategy without listing the codes. Its guesses
// only ever go forward, so one depth-first search finds them all, dropping each prefix that cannot fit.
func (r Rules) playFirst(secret pegs) []Turn {
	var turns []Turn
	var guesses []pegs
	var extend func(prefix pegs, left int) (won bool)
	extend = func(prefix pegs, left int) bool {
		placed := pegs{prefix.places << (left * MaxColors), prefix.counts}
		for i, guess := range guesses {
			got, want := placed.answer(guess), turns[i].Answer
			exact := want.Exact - got.Exact // what the remaining pegs must add
			common := exact + want.Misplaced - got.Misplaced
			if min(exact, common) < 0 || max(exact, common) > left {
				return false
			}
		}
		if left == 0 {
			turns, guesses = append(turns, Turn{prefix.code(), secret.answer(prefix)}), append(guesses, prefix)
			return prefix == secret
		}
		for color := range r.Colors {
			if extend(prefix.with(color), left-1) {
				return true
			}
		}
		return false
	}
	extend(pegs{}, r.Length)
	return turns
}
