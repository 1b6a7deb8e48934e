package glicko

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestGlickmansExample(t *testing.T) {
	got := Rating{1500, 200, 0.06}.After(
		Game{Rating{Value: 1400, Deviation: 30}, 1},
		Game{Rating{Value: 1550, Deviation: 100}, 0},
		Game{Rating{Value: 1700, Deviation: 300}, 0},
	)
	// The paper rounds at each step, so its last digits may be one off.
	if math.Abs(got.Value-1464.06) > 0.01 || math.Abs(got.Deviation-151.52) > 0.01 ||
		math.Abs(got.Volatility-0.05999) > 0.00001 {
		t.Errorf("got %+v", got)
	}
}

func TestIdlenessAddsDoubtUpToThatOfANewPlayer(t *testing.T) {
	r := Rating{1700, 200, 0.06}
	if got := r.After(); got.Value != 1700 || math.Abs(got.Deviation-200.27) > 0.01 {
		t.Errorf("after one period: %+v", got)
	}
	if r.Idle(0) != r || r.Idle(1e6).Deviation != 350 {
		t.Errorf("got %+v and %+v", r.Idle(0), r.Idle(1e6))
	}
}

func TestAWinRaisesAndALossLowersAnyRating(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func() Rating {
		return Rating{3500 * random.Float64(), 30 + 320*random.Float64(), 0.03 + 0.1*random.Float64()}
	}
	for range 10_000 {
		r, opponent := pick(), pick()
		win, loss := r.After(Game{opponent, 1}), r.After(Game{opponent, 0})
		if !(loss.Value < r.Value && r.Value < win.Value && win.Deviation > 0 && loss.Volatility < 1) {
			t.Fatalf("%+v against %+v gives %+v or %+v", r, opponent, win, loss)
		}
	}
}
