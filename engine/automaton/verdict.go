package automaton

// A Verdict is what becomes of a row.
type Verdict uint8

// The four verdicts.
const (
	Other     Verdict = iota // none of the following, by the last line
	Vanishing                // a line has no filled square
	Blinking                 // a line repeats an earlier one in the same place
	Gliding                  // a line repeats an earlier one in another place
)

// String returns the puzzle's word for v, such as "gliding".
func (v Verdict) String() string {
	switch v {
	case Vanishing:
		return "vanishing"
	case Blinking:
		return "blinking"
	case Gliding:
		return "gliding"
	default:
		return "other"
	}
}

// MarshalText makes a verdict a word in JSON.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// A Result is a verdict with its evidence.
type Result struct {
	Verdict Verdict `json:"verdict"`
	Line    int     `json:"line"`   // where the verdict falls; for Other, the last line examined
	Period  int     `json:"period"` // Line has the shape of line Line-Period; 0 if nothing repeats
	Shift   int     `json:"shift"`  // squares moved in one period, positive to the right
}

// repeating returns the verdict of a shape that comes back moved by shift.
func repeating(shift int) Verdict {
	if shift == 0 {
		return Blinking
	}
	return Gliding
}
