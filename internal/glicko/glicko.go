// Package glicko rates players by Mark Glickman's Glicko-2 system.
package glicko

import "math"

// A Rating is a player's strength, with how unsure it is and how erratically they play.
type Rating struct{ Value, Deviation, Volatility float64 }

// A Game has a Score of 1 for a win, ½ for a draw and 0 for a loss.
type Game struct {
	Opponent Rating
	Score    float64
}

const (
	// tau limits how fast volatility changes.
	tau = 0.5
	// scale is how many points make one unit of the system's formulas.
	scale     = 400 / math.Ln10
	tolerance = 1e-6
)

// Initial is the rating of a player who has not played.
func Initial() Rating { return Rating{Value: 1500, Deviation: 350, Volatility: 0.06} }

// Idle returns the rating after so many periods without a game. It is never less sure than a new player's.
func (r Rating) Idle(periods float64) Rating {
	r.Deviation = min(math.Hypot(r.Deviation, scale*r.Volatility*math.Sqrt(periods)), Initial().Deviation)
	return r
}

// After returns the rating after a period with these games.
func (r Rating) After(games ...Game) Rating {
	if len(games) == 0 {
		return r.Idle(1)
	}
	var information, surprise float64
	for _, game := range games {
		weight := 1 / math.Sqrt(1+3*square(game.Opponent.Deviation/scale/math.Pi))
		expected := 1 / (1 + math.Exp(weight*(game.Opponent.Value-r.Value)/scale))
		information += square(weight) * expected * (1 - expected)
		surprise += weight * (game.Score - expected)
	}
	volatility := r.nextVolatility(1/information, surprise/information)
	variance := 1 / (1/(square(r.Deviation/scale)+square(volatility)) + information)
	return Rating{r.Value + scale*variance*surprise, scale * math.Sqrt(variance), volatility}
}

// nextVolatility finds the root of Glickman's f, the logarithm of the volatility's square, by the Illinois method.
func (r Rating) nextVolatility(variance, improvement float64) float64 {
	start, spread := math.Log(square(r.Volatility)), square(r.Deviation/scale)+variance
	f := func(x float64) float64 {
		total := spread + math.Exp(x)
		return math.Exp(x)*(square(improvement)-total)/(2*square(total)) - (x-start)/square(tau)
	}
	a, b := start, start-tau // With a tau below 2, f is positive at this b.
	if square(improvement) > spread {
		b = math.Log(square(improvement) - spread)
	}
	for fa, fb := f(a), f(b); math.Abs(b-a) > tolerance; {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}

func square(x float64) float64 { return x * x }
