package voronoi

import (
	"math"
	"math/big"
)

const (
	// resolution is what coordinates are multiples of. Rounding to it changes
	// none above 1e-14, rules out underflow, and bounds the exact arithmetic.
	resolution = 0x1p-100
	// exactBits holds any sum of products of four coordinates.
	exactBits = 512
	// roundoff bounds a determinant's error, as a share of its terms' magnitudes.
	roundoff = 0x1p-48
	// cancellation is the share of its terms below which a determinant that is
	// wanted for its value, not just its sign, has lost too many digits.
	cancellation = 0x1p-8
)

func (p Point) minus(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// The conversions in these three forbid a fused multiply-add.

func (p Point) cross(q Point) float64 { return float64(p.X*q.Y) - float64(p.Y*q.X) }

func (p Point) crossTerms(q Point) float64 { return math.Abs(p.X*q.Y) + math.Abs(p.Y*q.X) }

func (p Point) squared() float64 { return float64(p.X*p.X) + float64(p.Y*p.Y) }

// geometry answers in float64 where that is sure to be right, and otherwise
// exactly. It is only the scratch space for the second case.
type geometry struct {
	vectors              [3]exactVector
	left, right, product big.Float
	lift, sum            big.Float
}

type exactVector struct{ x, y big.Float }

// leftOf reports whether p lies strictly to the left of the line from a to b.
func (g *geometry) leftOf(a, b, p Point) bool { return g.turn(a, b, p, roundoff) > 0 }

// turn returns twice the signed area of a triangle. It is computed exactly if
// it is less than the given share of its terms.
func (g *geometry) turn(a, b, c Point, share float64) float64 {
	u, v := b.minus(a), c.minus(a)
	if det := u.cross(v); math.Abs(det) >= share*u.crossTerms(v) {
		return det
	}
	det, _ := g.exactCross(g.exactMinus(0, b, a), g.exactMinus(1, c, a)).Float64()
	return det
}

// inCircle reports whether p lies strictly inside the circle through the
// anticlockwise triangle a, b, c.
func (g *geometry) inCircle(a, b, c, p Point) bool {
	u, v, w := a.minus(p), b.minus(p), c.minus(p)
	det := u.squared()*v.cross(w) + v.squared()*w.cross(u) + w.squared()*u.cross(v)
	terms := u.squared()*v.crossTerms(w) + v.squared()*w.crossTerms(u) + w.squared()*u.crossTerms(v)
	if math.Abs(det) >= roundoff*terms {
		return det > 0
	}

	exact := [3]*exactVector{g.exactMinus(0, a, p), g.exactMinus(1, b, p), g.exactMinus(2, c, p)}
	g.sum.SetPrec(exactBits).SetInt64(0)
	for i, u := range exact {
		g.lift.SetPrec(exactBits).Add(g.left.Mul(&u.x, &u.x), g.right.Mul(&u.y, &u.y))
		g.sum.Add(&g.sum, g.left.Mul(&g.lift, g.exactCross(exact[(i+1)%3], exact[(i+2)%3])))
	}
	return g.sum.Sign() > 0
}

// circumcenter returns the point that is equally far from a, b and c.
func (g *geometry) circumcenter(a, b, c Point) Point {
	// Measured from the widest angle, the numerators below cannot cancel.
	ab, bc, ca := a.minus(b).squared(), b.minus(c).squared(), c.minus(a).squared()
	switch max(ab, bc, ca) {
	case ab:
		a, c = c, a
	case ca:
		a, b = b, a
	}
	u, v := b.minus(a), c.minus(a)
	lifted := Point{u.squared(), v.squared()}
	divisor := 2 * g.turn(a, b, c, cancellation)
	return Point{a.X + lifted.cross(Point{u.Y, v.Y})/divisor, a.Y - lifted.cross(Point{u.X, v.X})/divisor}
}

// exactMinus returns p - q, which it keeps in the given slot.
func (g *geometry) exactMinus(slot int, p, q Point) *exactVector {
	v := &g.vectors[slot]
	g.left.SetPrec(exactBits)
	g.right.SetPrec(exactBits)
	v.x.Sub(g.left.SetFloat64(p.X), g.right.SetFloat64(q.X))
	v.y.Sub(g.left.SetFloat64(p.Y), g.right.SetFloat64(q.Y))
	return v
}

func (g *geometry) exactCross(u, v *exactVector) *big.Float {
	return g.product.Sub(g.left.Mul(&u.x, &v.y), g.right.Mul(&u.y, &v.x))
}
