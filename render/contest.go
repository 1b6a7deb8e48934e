package render

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/image/draw"
)

// MaxLeaders is how many lines a chart of leaders holds.
const MaxLeaders = 5

// A Race is how the leaders of a contest got where they are.
type Race struct {
	Title, Detail string
	Leaders       []Leader
	// Length is that of the contest, and Known how much of it the lines cover.
	Length, Known time.Duration
	// LowerWins turns the chart over, so that up is always better.
	LowerWins bool
}

// A Leader is one line of a [Race].
type Leader struct {
	Rank  int
	Name  string
	Steps []Step // in order of time
}

func (l Leader) last() Step { return l.Steps[len(l.Steps)-1] }

// A Step is a value from some time on.
type Step struct {
	After time.Duration
	Value int
}

const (
	racePlotHeight = 300
	raceLegendRow  = 40
	raceBadge      = 15 // radius
)

// Leaders charts the first few leaders over time. Each line ends in its leader's rank.
func Leaders(race Race) Picture {
	race.Leaders = slices.DeleteFunc(slices.Clone(race.Leaders), func(l Leader) bool { return len(l.Steps) == 0 })
	race.Leaders = race.Leaders[:min(len(race.Leaders), MaxLeaders)]
	plot := newRacePlot(race)
	legend := plot.area.Max.Y + 76
	c := newPage(drawable(race.Title, "Contest"), race.Detail, legend+len(race.Leaders)*raceLegendRow)
	plot.drawAxes(c)
	for i := range slices.Backward(race.Leaders) {
		plot.drawLine(c, i)
	}
	alt := []string{race.Detail + "."}
	for i, leader := range race.Leaders {
		y, last := float64(legend+i*raceLegendRow), leader.last()
		plot.drawBadge(c, i)
		c.rankBadge(margin+raceBadge, y, leader.Rank, accent(i))
		c.textWithin(460, rowName(leader.Name, i), margin+2*raceBadge+14, y, style{})
		c.text(fmt.Sprintf("%d at %s", last.Value, raceTime(last.After.Truncate(plot.grain()))), pageWidth-margin, y,
			faint(alignRight))
		alt = append(alt, fmt.Sprintf("Rank %d, %s, reached %d after %s.",
			leader.Rank, leader.Name, last.Value, raceTime(last.After)))
	}
	return c.picture(alt...)
}

// rowName is a name as the i-th row of a chart shows it.
func rowName(name string, i int) string {
	return drawable(name, fmt.Sprintf("Row %d of the table", i+1))
}

type racePlot struct {
	Race
	area            image.Rectangle
	low, high, step int
}

func newRacePlot(race Race) racePlot {
	p := racePlot{Race: race, low: math.MaxInt, high: math.MinInt}
	p.area = image.Rect(margin+64, headingHeight+12, pageWidth-margin-8, headingHeight+12+racePlotHeight)
	p.Length = max(p.Length, time.Second)
	for _, leader := range race.Leaders {
		for _, step := range leader.Steps {
			p.low, p.high = min(p.low, step.Value), max(p.high, step.Value)
		}
	}
	if p.low > p.high {
		p.low, p.high = 0, 1
	}
	p.step = roundStep(func(step int) bool { return (p.high-p.low)/step <= 5 })
	p.low, p.high = p.low/p.step*p.step, (p.high+p.step-1)/p.step*p.step
	return p
}

func (p racePlot) grain() time.Duration {
	if p.Length >= 20*time.Minute {
		return time.Minute
	}
	return time.Second
}

func (p racePlot) x(after time.Duration) float64 {
	return float64(p.area.Min.X) + float64(p.area.Dx())*float64(after)/float64(p.Length)
}

func (p racePlot) y(value int) float64 {
	share := (float64(value-p.low) + float64(p.step)/2) / float64(p.high-p.low+p.step)
	if !p.LowerWins {
		share = 1 - share
	}
	return float64(p.area.Min.Y) + share*float64(p.area.Dy())
}

func (p racePlot) drawAxes(c *canvas) {
	c.fill(p.area, white)
	c.fill(image.Rect(int(p.x(p.Known)), p.area.Min.Y, p.area.Max.X, p.area.Max.Y), paper.towards(ruling, 0.4))
	for value := p.low; value <= p.high; value += p.step {
		y := int(p.y(value))
		c.fill(image.Rect(p.area.Min.X, y, p.area.Max.X, y+1), ruling)
		c.text(strconv.Itoa(value), float64(p.area.Min.X-10), float64(y), faint(alignRight))
	}
	tick := time.Second
	// The ticks go through 15 s, 5 min, 1 h, 6 h, 1 day.
	for _, factor := range []time.Duration{5, 3, 2, 2, 5, 3, 2, 2, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2} {
		if p.Length > 5*tick {
			tick *= factor
		}
	}
	for at := time.Duration(0); at <= p.Length; at += tick {
		x := int(p.x(at))
		c.fill(image.Rect(x, p.area.Min.Y, x+1, p.area.Max.Y+6), ruling)
		c.text(raceTime(at), float64(x), float64(p.area.Max.Y+24), faint(alignCentre))
	}
	c.frame(p.area, 1, ruling)
}

// height shifts each line a little, so that those with equal values lie side by side.
func (p racePlot) height(i, value int) float64 {
	return p.y(value) + 6*(float64(i)-float64(len(p.Leaders)-1)/2)
}

func (p racePlot) drawLine(c *canvas, i int) {
	c.SetColor(accent(i))
	c.SetLineWidth(4)
	y := float64(p.area.Max.Y - 2)
	for _, step := range p.Leaders[i].Steps {
		c.LineTo(p.x(step.After), y)
		y = p.height(i, step.Value)
		c.LineTo(p.x(step.After), y)
	}
	c.LineTo(p.x(p.Known), y)
	c.Stroke()
}

// drawBadge marks the end of a line, moved sideways for each earlier leader's badge that is in the way.
func (p racePlot) drawBadge(c *canvas, i int) {
	x, value, aside := p.x(p.Known), p.Leaders[i].last().Value, -2*raceBadge-4.0
	if x+MaxLeaders*aside < float64(p.area.Min.X) {
		aside = -aside
	}
	for _, other := range p.Leaders[:i] {
		if math.Abs(p.y(other.last().Value)-p.y(value)) < 2*raceBadge {
			x += aside
		}
	}
	c.rankBadge(x, p.height(i, value), p.Leaders[i].Rank, accent(i))
}

func (c *canvas) rankBadge(x, y float64, rank int, colour rgb) {
	c.badge(strconv.Itoa(rank), x, y, raceBadge, smallText, colour)
}

// raceTime writes the two largest units of a time, as in "1h 30m".
func raceTime(d time.Duration) string {
	var parts []string
	for i, unit := range []time.Duration{24 * time.Hour, time.Hour, time.Minute, time.Second} {
		if d >= unit && len(parts) < 2 {
			parts = append(parts, fmt.Sprintf("%d%c", d/unit, "dhms"[i]))
		}
		d %= unit
	}
	return cmp.Or(strings.Join(parts, " "), "0")
}

// MaxExhibits is how many entries a gallery holds.
const MaxExhibits = 3

// An Exhibit is an entry in a gallery.
type Exhibit struct {
	Rank    int
	Name    string
	Score   string // with its unit
	Picture Picture
}

const galleryCaption = 52

// Gallery draws the best entries to a golf task: the first large, and the runners-up side by side below.
func Gallery(title string, exhibits []Exhibit) Picture {
	exhibits = exhibits[:min(len(exhibits), MaxExhibits)]
	const full, half = pageWidth - 2*margin, (pageWidth - 3*margin) / 2
	frames := make([]image.Rectangle, len(exhibits))
	height := headingHeight
	for i, exhibit := range exhibits {
		room, corner := image.Pt(full, 600), image.Pt(margin, headingHeight+galleryCaption)
		if i > 0 {
			room, corner = image.Pt(half, 300),
				image.Pt(margin+(i-1)*(half+margin), frames[0].Max.Y+margin/2+galleryCaption)
		}
		size := exhibit.Picture.Image.Rect.Size()
		frames[i] = image.Rectangle{corner, corner.Add(image.Pt(room.X, min(room.Y, size.Y*room.X/size.X)))}
		height = max(height, frames[i].Max.Y+margin)
	}

	c := newPage(title, "The best entries", height)
	alt := []string{title + ", the best entries."}
	for i, exhibit := range exhibits {
		c.drawExhibit(exhibit, frames[i], accent(i))
		alt = append(alt, fmt.Sprintf("Rank %d, %s, with %s.", exhibit.Rank, exhibit.Name, exhibit.Score))
	}
	return c.picture(alt...)
}

func (c *canvas) drawExhibit(exhibit Exhibit, frame image.Rectangle, colour rgb) {
	lettering := style{}
	if frame.Dx() < pageWidth/2 {
		lettering.size = smallText
	}
	score := style{face: bold, size: lettering.size, align: alignRight}
	left, y := float64(frame.Min.X+2*raceBadge+10), float64(frame.Min.Y-galleryCaption/2)
	room := float64(frame.Max.X) - left - score.width(exhibit.Score) - 10
	c.rankBadge(float64(frame.Min.X+raceBadge), y, exhibit.Rank, colour)
	c.textWithin(room, drawable(exhibit.Name, fmt.Sprint("Rank ", exhibit.Rank)), left, y, lettering)
	c.text(exhibit.Score, float64(frame.Max.X), y, score)

	source := exhibit.Picture.Image
	spare := (frame.Dx() - min(frame.Dx(), source.Rect.Dx()*frame.Dy()/source.Rect.Dy())) / 2
	draw.CatmullRom.Scale(c.pixels, image.Rect(frame.Min.X+spare, frame.Min.Y, frame.Max.X-spare, frame.Max.Y), source,
		source.Rect, draw.Src, nil)
	c.frame(frame, 2, ruling)
}

// A Ranking is some rows of a leaderboard.
type Ranking struct {
	Title, Detail string
	Bars          []Bar
	// Best is the score that fills the width, so that every page has the same scale.
	Best int
}

// A Bar is one row of a [Ranking].
type Bar struct {
	Rank  int // 0 for none
	Name  string
	Score int
	// Own marks the row of whoever is looking.
	Own bool
}

// Leaderboard draws each row as a bar under its name, with medals for the first three ranks.
func Leaderboard(ranking Ranking) Picture {
	const rowHeight, left, right = 52, margin + 84, pageWidth - margin
	c := newPage(drawable(ranking.Title, "Leaderboard"), ranking.Detail,
		headingHeight+len(ranking.Bars)*rowHeight+margin)
	alt := []string{ranking.Title + "."}
	for i, bar := range ranking.Bars {
		top := headingHeight + 8 + i*rowHeight
		name, colour, lettering := rowName(bar.Name, i), skyBlue, style{}
		if bar.Own {
			colour, lettering.face = blue, bold
			c.fill(image.Rect(margin/2, top-4, pageWidth-margin/2, top+rowHeight-4), paper.towards(skyBlue, 0.2))
		}
		c.place(bar.Rank, margin+36, float64(top+22))
		name = lettering.shorten(name, right-left-180)
		if bar.Own {
			name += " (you)"
		}
		c.text(name, left, float64(top+14), lettering)
		c.text(strconv.Itoa(bar.Score), right, float64(top+14), style{face: bold, align: alignRight})
		length := (right - left) * min(max(0, bar.Score), ranking.Best) / max(1, ranking.Best)
		c.fill(image.Rect(left, top+32, right, top+42), paper.towards(ruling, 0.6))
		c.fill(image.Rect(left, top+32, left+length, top+42), colour)
		if i < 3 || bar.Own {
			alt = append(alt, fmt.Sprintf("%s has %d.", bar.Name, bar.Score))
		}
	}
	return c.picture(alt...)
}

// place writes a rank, on a medal if it earns one.
func (c *canvas) place(rank int, x, y float64) {
	switch medals := [...]rgb{yellow, ruling, orange}; {
	case rank <= 0:
		c.text("–", x, y, centred(bodyText, ink))
	case rank <= len(medals):
		c.badge(strconv.Itoa(rank), x, y, 20, bodyText, medals[rank-1])
	default:
		c.text(strconv.Itoa(rank), x, y, centred(bodyText, ink))
	}
}
