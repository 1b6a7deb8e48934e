package voronoi

import "math/big"

type ratPoint struct{ x, y *big.Rat }

func rat(v float64) *big.Rat     { return new(big.Rat).SetFloat64(v) }
func add(a, b *big.Rat) *big.Rat { return new(big.Rat).Add(a, b) }
func sub(a, b *big.Rat) *big.Rat { return new(big.Rat).Sub(a, b) }
func mul(a, b *big.Rat) *big.Rat { return new(big.Rat).Mul(a, b) }

func (p ratPoint) squaredDistance(q Point) *big.Rat {
	dx, dy := sub(p.x, rat(q.X)), sub(p.y, rat(q.Y))
	return add(mul(dx, dx), mul(dy, dy))
}

// plainCell is the definition, in fractions: it cuts from the square all that
// is nearer to each other site in turn.
func plainCell(size int, sites []Point, site Point) (corners int, area float64) {
	zero, side := rat(0), rat(float64(size))
	polygon := []ratPoint{{zero, zero}, {side, zero}, {side, side}, {zero, side}}
	for _, other := range sites {
		excess := make([]*big.Rat, len(polygon))
		for i, p := range polygon {
			excess[i] = sub(p.squaredDistance(site), p.squaredDistance(other))
		}
		var kept []ratPoint
		for i, p := range polygon {
			j := (i + 1) % len(polygon)
			if excess[i].Sign() <= 0 {
				kept = append(kept, p)
			}
			if q := polygon[j]; excess[i].Sign()*excess[j].Sign() < 0 {
				t := new(big.Rat).Quo(excess[i], sub(excess[i], excess[j]))
				kept = append(kept, ratPoint{add(p.x, mul(t, sub(q.x, p.x))), add(p.y, mul(t, sub(q.y, p.y)))})
			}
		}
		polygon = kept
	}
	twice := zero
	for i, p := range polygon {
		q := polygon[(i+1)%len(polygon)]
		twice = add(twice, sub(mul(p.x, q.y), mul(p.y, q.x)))
	}
	area, _ = twice.Float64()
	return len(polygon), area / 2
}
