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
	if i := slices.Index(b.points, point); i >= 0 {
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
	picture.Placed = b.points
	picture.Detail = fmt.Sprintf("%d of %d placed. Tap x, then y. Again takes one away", len(b.points), b.wanted)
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

func (b *hiddenBoard) View(assisted bool) task.View {
	view := task.View{Picture: b.draw(b.question)}
	if assisted && len(b.points) > b.wanted {
		view.Note = "There are more points than cells."
	}
	return view
}

func (b *hiddenBoard) Hint() (task.Hint, bool) {
	cells, sites := b.question.Diagram.Cells, b.question.Diagram.Sites()
	shown := len(sites) - b.wanted
	if slices.ContainsFunc(b.points, func(p engine.Point) bool { return !slices.Contains(sites[shown:], p) }) {
		return task.Hint{}, false
	}
	isKnown := func(i int) bool { return i < shown || slices.Contains(b.points, sites[i]) }
	var hint task.Hint
	for i, cell := range cells {
		if isKnown(i) || b.x >= 0 && cell.Site.X != float64(b.x) {
			continue
		}
		hint.Moves = []string{fmt.Sprint(cell.Site.X), fmt.Sprint(cell.Site.Y)}
		if b.x >= 0 {
			hint.Moves = hint.Moves[1:]
		}
		if known := slices.IndexFunc(cell.Neighbors, isKnown); known >= 0 {
			hint.Why = fmt.Sprintf("%v is the mirror image of %v in the border between their cells.",
				cell.Site, sites[cell.Neighbors[known]])
			return hint, true
		}
		hint.Why = fmt.Sprintf("No known point has a border to be mirrored in, so try %v.", cell.Site)
	}
	return hint, b.x < 0 || hint.Moves != nil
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
