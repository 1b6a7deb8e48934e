package render

import (
	"fmt"
	"image"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// A Cup is a knock-out as it stands.
type Cup struct {
	Title string
	// Names are those of seeds 1, 2 and so on.
	Names []string
	// Slots is a tree of seeds: slot 1 holds the champion, and slot n the winner of slots 2n and 2n+1.
	// A slot holds 0 while its winner is unknown, and opposite a player who has a bye.
	Slots []int
}

// oneSided is the most players that are listed in one column. More face each other, so that the picture stays short.
const oneSided = 16

// A bracket is the drawing of a [Cup].
type bracket struct {
	*canvas
	Cup
	lettering float64
	// row is the height of a name, and step the width of a round. The final is at x = middle.
	row, step, middle int
	// nextRow is where the next name goes.
	nextRow int
}

// Bracket draws a cup. Each match shows its winner's seed, and the names of those who are out are struck through.
func Bracket(cup Cup) Picture {
	b := bracket{Cup: cup, lettering: bodyText, row: 44, middle: pageWidth - 2*margin}
	b.step = 320 / bits.Len(uint(len(cup.Slots)/2-1))
	rows := len(cup.Names)
	if rows > oneSided {
		b.lettering, b.row, b.step, b.middle = smallText, 32, 26, pageWidth/2
		rows = (rows + 1) / 2
	}

	var left []string
	for i, name := range cup.Names {
		if !b.out(i + 1) {
			left = append(left, name)
		}
	}
	detail := fmt.Sprintf("%d of %d players are still in", len(left), len(cup.Names))
	alt := detail + ": " + strings.Join(left, ", ") + "."
	if champion := cup.Slots[1]; champion != 0 {
		detail, alt = "Champion: "+b.name(champion), left[0]+" is the champion."
	}
	b.canvas = newPage(drawable(cup.Title, "Cup"), detail, headingHeight+rows*b.row+footnoteHeight+margin)
	b.footnote("Numbers are seeds. A name that is struck through is out.")

	b.nextRow = headingHeight
	upper, side := b.branch(2, -1), -1
	if len(cup.Names) > oneSided {
		b.nextRow, side = headingHeight, 1
	}
	lower := b.branch(3, side)
	final := image.Pt(b.middle, (upper.Y+lower.Y)/2)
	if side == 1 { // The semi-finals are level, and too close for the final to fit between them.
		final.Y = min(upper.Y, lower.Y) - 2*b.row
	}
	b.join(1, final, upper, lower)
	b.seed(1, final)
	return b.picture("The bracket of " + cup.Title + ". " + alt)
}

func (b *bracket) name(seed int) string {
	return drawable(b.Names[seed-1], fmt.Sprint("Seed ", seed))
}

// out reports whether a player has lost.
func (b *bracket) out(seed int) bool {
	furthest := slices.Index(b.Slots, seed)
	return b.Slots[furthest/2] != 0
}

// branch draws all that leads to a slot, left of the final for side -1 and right of it for 1. It returns the slot's
// place, and leaves its badge to be drawn over the line that goes on from it.
func (b *bracket) branch(n, side int) image.Point {
	x := b.middle + side*b.step*(bits.Len(uint(n))-1)
	switch {
	case 2*n >= len(b.Slots):
		return b.player(n, image.Pt(x+side*raceBadge/2, b.nextRow+b.row/2), side)
	case 4*n >= len(b.Slots) && b.Slots[2*n+1] == 0: // a bye
		return b.branch(2*n, side)
	}
	upper, lower := b.branch(2*n, side), b.branch(2*n+1, side)
	at := image.Pt(x, (upper.Y+lower.Y)/2)
	b.join(n, at, upper, lower)
	return at
}

// player writes the name of a slot of the first round, outside its badge.
func (b *bracket) player(n int, at image.Point, side int) image.Point {
	b.nextRow += b.row
	seed, s := b.Slots[n], style{face: bold, size: b.lettering}
	if b.out(seed) {
		s.face, s.colour = regular, faintInk
	}
	edge := at.X + side*(raceBadge+6)
	name := s.shorten(b.name(seed), float64(min(edge, pageWidth-edge)-margin/2))
	width := int(s.width(name))
	left := min(edge, edge+side*width)
	b.text(name, float64(left), float64(at.Y), s)
	if b.out(seed) {
		b.fill(image.Rect(left, at.Y+1, left+width, at.Y+2), faintInk)
	}
	return at
}

// join draws the lines into the match of slot n, the winner's thick, and the badges that they come from.
func (b *bracket) join(n int, at, upper, lower image.Point) {
	line := func(from image.Point, pen int, colour rgb) {
		b.fill(image.Rect(from.X, from.Y, at.X, from.Y).Inset(-pen), colour)
		b.fill(image.Rect(at.X, from.Y, at.X, at.Y).Inset(-pen), colour)
	}
	thin := ruling.towards(faintInk, 0.5)
	line(upper, 1, thin)
	line(lower, 1, thin)
	for i, from := range [...]image.Point{upper, lower} {
		if b.Slots[n] != 0 && b.Slots[n] == b.Slots[2*n+i] {
			line(from, 3, blue)
		}
		b.seed(2*n+i, from)
	}
}

// seed draws the badge of a slot, dark while they are in and pale once they are out, or a dot if there is none yet.
func (b *bracket) seed(n int, at image.Point) {
	x, y, seed := float64(at.X), float64(at.Y), b.Slots[n]
	switch {
	case seed == 0:
		b.disc(x, y, 5, faintInk)
	case b.out(seed):
		b.disc(x, y, raceBadge, ruling)
		b.text(strconv.Itoa(seed), x, y, style{size: smallText, align: alignCentre})
	default:
		b.rankBadge(x, y, seed, blue)
	}
}
