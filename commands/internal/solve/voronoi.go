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
	"github.com/gridbot/gridbot/internal/mistake"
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

func voronoiViewOf(req *chat.Request) voronoiView {
	seed, _ := strconv.ParseUint(req.Arg(3), 36, 64)
	return voronoiView{req.Arg(0) == "true", req.IntArg(1), req.IntArg(2), seed, req.Arg(4)}
}

type voronoiHandlers struct {
	uploads *cache.Cache[string, []engine.Point]
}

func voronoiCommand() chat.Command {
	const maxSeed = 1<<53 - 1 // Discord's greatest integer.
	h := voronoiHandlers{cache.New[string, []engine.Point](16<<20, time.Hour)}
	return chat.Command{
		Name:        "voronoi",
		Description: "Divide a square into the polygons that lie nearest to each point",
		Options: []chat.Option{
			{
				Name: "size", Description: fmt.Sprintf("The square's side (default %d)", voronoi.DefaultSize),
				Type: chat.IntOption, Min: 1, Max: engine.MaxSize,
			},
			{
				Name: "points", Description: fmt.Sprintf("How many random points (default %d)", voronoi.DefaultPoints),
				Type: chat.IntOption, Min: engine.MinSites, Max: engine.MaxSites,
			},
			{Name: "seed", Description: "The same seed gives the same points", Type: chat.IntOption, Max: maxSeed},
			ui.FileOption("Your own points, x y or x,y to a line"),
			chat.PrivateOption(),
		},
		Examples: []chat.Example{{}, {"size": "600", "points": "150", "seed": "214"}},
		Lane:     chat.Solve,
		Run:      h.draw,
		Actions: []chat.Action{
			{Name: "voronoi", Lane: chat.Solve, Run: h.redraw},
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
	var diagram engine.Diagram
	var notes []string
	err := ui.ReadUpload(req, func(r io.Reader) (err error) {
		diagram, notes, err = voronoi.Read(r, req.Int("size", voronoi.Fitted), req.Text("comma"))
		return err
	}, "points")
	if err != nil {
		return chat.Reply{}, err
	}
	h.uploads.Put(req.ID, diagram.Sites(), 16*len(diagram.Cells))
	reply := voronoiReply(req, voronoiView{size: diagram.Size, seed: seed, upload: req.ID}, diagram)
	reply.Text += ui.Footnotes(notes...)
	return reply, nil
}

func (h voronoiHandlers) redraw(_ context.Context, req *chat.Request) (chat.Reply, error) {
	reply, err := h.show(req, voronoiViewOf(req))
	reply.Update = true
	return reply, err
}

func (h voronoiHandlers) show(req *chat.Request, view voronoiView) (chat.Reply, error) {
	sites, err := h.sites(view)
	if err != nil {
		return chat.Reply{}, err
	}
	diagram, err := engine.New(view.size, sites)
	if err != nil {
		return chat.Reply{}, err
	}
	return voronoiReply(req, view, diagram), nil
}

func (h voronoiHandlers) sites(view voronoiView) ([]engine.Point, error) {
	if view.upload == "" {
		sites, err := engine.Scatter(view.size, view.points, view.seed)
		return sites, mistake.From(err)
	}
	if sites, ok := h.uploads.Get(view.upload); ok {
		return sites, nil
	}
	return nil, ui.Expired("voronoi")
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
