package voronoi

import (
	"fmt"
	"slices"
	"strconv"

	engine "github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// A pointsBoard places a point with two taps: its x, and then its y. Placing one again takes it away.
type pointsBoard struct {
	numbers task.Span
	wanted  int
	points  []engine.Point
	x       int // -1 until it is chosen
}

func (b *pointsBoard) Keys() [][]task.Key {
	axis := "x"
	if b.x >= 0 {
		axis = "y"
	}
	var keys []task.Key
	for _, number := range task.Numbers(b.numbers.Least, b.numbers.Most) {
		keys = append(keys, task.Key{Label: axis + " " + number, Move: number})
	}
	return task.KeyRows(keys)
}

func (b *pointsBoard) Move(move string) {
	number, _ := strconv.Atoi(move)
	if b.x < 0 {
		b.x = number
		return
	}
	point := engine.Point{X: float64(b.x), Y: float64(number)}
	b.x = -1
	i := slices.Index(b.points, point)
	if i >= 0 {
		b.points = slices.Delete(b.points, i, i+1)
	} else {
		b.points = append(b.points, point)
	}
}

func (b *pointsBoard) Answer() string {
	if len(b.points) != b.wanted {
		return ""
	}
	return FormatSites(b.points)
}

// draw adds the player's points to a picture, and says what to tap.
func (b *pointsBoard) draw(picture render.Voronoi) render.Picture {
	picture.Placed, picture.Short = b.points, true
	picture.Detail = fmt.Sprintf("%d of %d placed. Tap x, then y. A repeat removes it", len(b.points), b.wanted)
	if b.x >= 0 {
		picture.Placed = append(slices.Clip(b.points), engine.Point{X: float64(b.x), Y: -1})
		picture.Detail = fmt.Sprintf("x is %d. Now tap y, which runs down", b.x)
	}
	return picture.Picture()
}

// A hiddenBoard asks for the hidden points of a diagram.
type hiddenBoard struct {
	pointsBoard
	question render.Voronoi
}

func newHiddenBoard(question render.Voronoi) task.Board {
	return &hiddenBoard{pointsBoard{task.Between(1, question.Diagram.Size-1), question.Hidden, nil, -1}, question}
}

// sites returns those that the question shows, and those that it asks for.
func (b *hiddenBoard) sites() (shown, hidden []engine.Point) {
	sites := b.question.Diagram.Sites()
	return sites[:len(sites)-b.wanted], sites[len(sites)-b.wanted:]
}

// Move places nothing on a point that is shown.
func (b *hiddenBoard) Move(move string) {
	b.pointsBoard.Move(move)
	shown, _ := b.sites()
	b.points = slices.DeleteFunc(b.points, func(p engine.Point) bool { return slices.Contains(shown, p) })
}

func (b *hiddenBoard) View(assisted bool) task.View {
	view := task.View{Picture: b.draw(b.question)}
	if assisted && len(b.points) > b.wanted {
		view.Note = "There are more points than cells."
	}
	return view
}

// placeName has no space, unlike a point's own String.
func placeName(p engine.Point) string { return fmt.Sprintf("(%v,%v)", p.X, p.Y) }

// Wrong counts an x that waits for its y, if no point that is still hidden has it.
func (b *hiddenBoard) Wrong() (names []string) {
	_, hidden := b.sites()
	for _, point := range b.points {
		if !slices.Contains(hidden, point) {
			names = append(names, placeName(point))
		}
	}
	isDue := func(p engine.Point) bool { return p.X == float64(b.x) && !slices.Contains(b.points, p) }
	if b.x >= 0 && !slices.ContainsFunc(hidden, isDue) {
		names = append(names, fmt.Sprint("x=", b.x))
	}
	return names
}

func (b *hiddenBoard) Erase(name string) {
	b.points = slices.DeleteFunc(b.points, func(p engine.Point) bool { return placeName(p) == name })
	b.x = -1
}

func (b *hiddenBoard) Hint() (hint task.Hint) {
	cells, sites := b.question.Diagram.Cells, b.question.Diagram.Sites()
	isKnown := func(i int) bool { return i < len(sites)-b.wanted || slices.Contains(b.points, sites[i]) }
	for i, cell := range cells {
		if isKnown(i) || b.x >= 0 && cell.Site.X != float64(b.x) {
			continue
		}
		hint.Moves = []string{fmt.Sprint(cell.Site.X), fmt.Sprint(cell.Site.Y)}
		if b.x >= 0 {
			hint.Moves = hint.Moves[1:]
		}
		known := slices.IndexFunc(cell.Neighbors, isKnown)
		if known >= 0 {
			hint.Why = fmt.Sprintf("%v is the mirror image of %v in the border between their cells.",
				cell.Site, sites[cell.Neighbors[known]])
			return hint
		}
		hint.Why = fmt.Sprintf("No known point has a border to be mirrored in, so try %v.", cell.Site)
	}
	return hint
}

// A sharingBoard asks for points whose cells have given areas.
type sharingBoard struct {
	pointsBoard
	size  int
	areas string
}

func (b *sharingBoard) View(assisted bool) task.View {
	picture := render.Voronoi{Diagram: engine.Diagram{Size: b.size}, Title: "Wanted: " + b.areas, Squared: true}
	if diagram, err := engine.New(b.size, b.points); assisted && err == nil {
		picture.Diagram, picture.Labels = diagram, formatAreas(diagram, 10)
	}
	return task.View{Picture: b.draw(picture)}
}
