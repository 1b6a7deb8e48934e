package solve

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/gridbot/gridbot/commands/internal/ui"
	engine "github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/voronoi"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

// A voronoiView is all that a button must know to draw the same points again.
// Random points follow from the seed, so their buttons outlive a restart.
type voronoiView struct {
	outline      bool
	size, points int
	seed         uint64
	upload       string // The key of uploaded sites, or "".
}

func (v voronoiView) call(outline bool) chat.Call {
	return chat.Do("voronoi", strconv.FormatBool(outline), strconv.Itoa(v.size), strconv.Itoa(v.points),
		strconv.FormatUint(v.seed, 36), v.upload)
}

type voronoiHandlers struct {
	uploads *cache.Cache[string, []engine.Point]
}

func voronoiCommand(kept *cache.Group) chat.Command {
	h := voronoiHandlers{cache.NewIn[string, []engine.Point](kept, 16<<20, time.Hour)}
	return chat.Command{
		Name:        "voronoi",
		Description: "Divide a square into the polygons that lie nearest to each point",
		Options: []chat.Option{
			intOption("size", 1, engine.MaxSize, fmt.Sprintf("The square's side (default %d)", voronoi.DefaultSize)),
			intOption("points", engine.MinSites, engine.MaxSites,
				fmt.Sprintf("How many random points (default %d)", voronoi.DefaultPoints)),
			intOption("seed", 0, maxSeed, "The same seed gives the same points"),
			ui.FileOption("Your own points, x y or x,y to a line"),
			chat.PrivateOption(),
		},
		Examples: []chat.Example{{}, {"size": "600", "points": "150", "seed": "214"}},
		Lane:     chat.Solve,
		Run:      h.draw,
		Actions: []chat.Action{
			{Name: "voronoi", Lane: chat.Solve, Run: ui.InPlace(h.redraw)},
			{Name: "voronoi-quit", Run: func(context.Context, *chat.Request) (chat.Reply, error) {
				return chat.Reply{Update: true, ButtonsOnly: true}, nil
			}},
		},
	}
}

func (h voronoiHandlers) draw(_ context.Context, req *chat.Request) (chat.Reply, error) {
	seed, err := strconv.ParseUint(req.Text("seed"), 10, 64)
	if req.Has("file") {
		return h.drawUpload(req, seed)
	}
	if err != nil {
		seed = rand.Uint64N(voronoi.Seeds)
	}
	return h.show(req, voronoiView{
		size: req.Int("size", voronoi.DefaultSize), points: req.Int("points", voronoi.DefaultPoints), seed: seed,
	})
}

func (h voronoiHandlers) drawUpload(req *chat.Request, seed uint64) (chat.Reply, error) {
	var notes []string
	diagram, err := readUpload(req, "points", func(r io.Reader) (diagram engine.Diagram, err error) {
		diagram, notes, err = voronoi.Read(r, req.Int("size", voronoi.Fitted), req.Text("comma"))
		return diagram, err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	h.uploads.PutFor(req.User.ID, req.ID, diagram.Sites(), 16*len(diagram.Cells))
	reply := voronoiReply(req, voronoiView{size: diagram.Size, seed: seed, upload: req.ID}, diagram)
	reply.Text += ui.Footnotes(notes...)
	return reply, nil
}

func (h voronoiHandlers) redraw(_ context.Context, req *chat.Request) (chat.Reply, error) {
	seed, _ := strconv.ParseUint(req.Arg(3), 36, 64)
	return h.show(req, voronoiView{req.Arg(0) == "true", req.IntArg(1), req.IntArg(2), seed, req.Arg(4)})
}

func (h voronoiHandlers) show(req *chat.Request, view voronoiView) (chat.Reply, error) {
	diagram, err := h.diagram(view)
	if err != nil {
		return chat.Reply{}, err
	}
	return voronoiReply(req, view, diagram), nil
}

func (h voronoiHandlers) diagram(view voronoiView) (engine.Diagram, error) {
	if view.upload == "" {
		return voronoi.Random(view.size, view.points, view.seed)
	}
	if sites, ok := h.uploads.Get(view.upload); ok {
		return engine.New(view.size, sites)
	}
	return engine.Diagram{}, ui.Expired("voronoi")
}

func voronoiReply(req *chat.Request, view voronoiView, diagram engine.Diagram) chat.Reply {
	source := words.VoronoiSource(view.seed, view.upload == "")
	drawing := render.Voronoi{Diagram: diagram, Seed: view.seed, Outline: view.outline, Detail: source}
	return chat.Reply{
		Text: fmt.Sprintf("**%s**. %s.\n%s",
			words.VoronoiTitle(diagram), source, english.Sentence(words.VoronoiExtremes(diagram))),
		Files: []chat.File{ui.PictureFile("voronoi.png", drawing.Picture())},
		Buttons: [][]chat.Button{{
			{Label: "With colors", Call: view.call(false).OnlyFor(req.User.ID), Primary: !view.outline},
			{Label: "Polygons", Call: view.call(true).OnlyFor(req.User.ID), Primary: view.outline},
			{Label: "Quit", Call: chat.Do("voronoi-quit").OnlyFor(req.User.ID)},
		}},
	}
}
