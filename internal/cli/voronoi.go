package cli

import (
	"fmt"
	"io"
	"math/rand/v2"

	"github.com/spf13/cobra"

	engine "github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/voronoi"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/render"
)

type voronoiFlags struct {
	size, points int
	seed         uint64
	sites        string
	outline      bool
}

func voronoiCommand() *cobra.Command {
	var flags voronoiFlags
	cmd := &cobra.Command{
		Use:   "voronoi",
		Short: "Divide a square into the polygons that lie nearest to each point",
		Long: `Places random points in a square, or takes your own, and draws round each the
polygon of all that lies nearest to it (KöMaL I. 214). x runs right and y down.

A seed gives the same points on every machine and in every release.`,
		Example: `  gridbot voronoi --size 600 --points 40 --seed 7 --png cells.png
  gridbot voronoi --points 150 --outline --svg net.svg
  gridbot voronoi --size 10 --sites examples/sites.txt --json`,
		Args: argCount(0, 0, "give numbers with --size and --points, or a file with --sites"),
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.run(cmd) },
	}
	addOutputs(cmd, "print each site's polygon and area as JSON")
	set := cmd.Flags()
	set.IntVar(&flags.size, "size",
		voronoi.DefaultSize, fmt.Sprintf("the square's side `M`, from 1 to %d", engine.MaxSize))
	set.IntVar(&flags.points, "points",
		voronoi.DefaultPoints, fmt.Sprintf("place `N` random points, from %d to %d", engine.MinSites, engine.MaxSites))
	set.Uint64Var(&flags.seed, "seed",
		0, "the `SEED` of the points and the colours (default: a random one, or 0 with --sites)")
	set.StringVar(&flags.sites, "sites", "", "read the points from `FILE`, \"x y\" or \"x,y\" to a line")
	set.String("svg", "", "write the picture as SVG to `FILE`")
	set.BoolVar(&flags.outline, "outline", false, "draw the net of polygons, without colours")
	return cmd
}

func (f *voronoiFlags) run(cmd *cobra.Command) error {
	diagram, err := f.divide(cmd)
	if err != nil {
		return err
	}
	source := words.VoronoiSource(f.seed, !cmd.Flags().Changed("sites"))
	drawing := render.Voronoi{Diagram: diagram, Seed: f.seed, Outline: f.outline, Detail: source}
	made := picture(drawing.Picture)
	made["svg"] = func() ([]byte, error) { return drawing.SVG(), nil } //nolint:unparam // Other formats may fail.
	if outputFile(cmd, "png") == "" && outputFile(cmd, "svg") == "" && !wantsJSON(cmd) {
		printNotes(cmd, "--png FILE or --svg FILE writes the picture")
	}
	summary := fmt.Sprintf("%s. %s.\n%s\n",
		words.VoronoiTitle(diagram), source, english.Sentence(words.VoronoiExtremes(diagram)))
	return writeResult(cmd, made, summary, voronoiReport(diagram, f.seed))
}

// divide takes the points of --sites, or else scatters some.
func (f *voronoiFlags) divide(cmd *cobra.Command) (diagram engine.Diagram, err error) {
	given := cmd.Flags().Changed
	if !given("sites") {
		if !given("seed") {
			f.seed = rand.Uint64N(voronoi.Seeds)
		}
		return voronoi.Random(f.size, f.points, f.seed)
	}
	size := voronoi.Fitted
	if given("size") {
		size = f.size
	}
	err = readInput(cmd, f.sites, func(r io.Reader) (err error) {
		var notes []string
		diagram, notes, err = voronoi.Read(r, size, "")
		printNotes(cmd, notes...)
		return err
	})
	if err == nil && given("points") && f.points != len(diagram.Cells) {
		err = fmt.Errorf("--points is %d, but --sites gives %d; leave --points out", f.points, len(diagram.Cells))
	}
	return diagram, err
}

type voronoiJSON struct {
	Size  int               `json:"size"`
	Seed  uint64            `json:"seed"`
	Cells []voronoiCellJSON `json:"cells"`
}

type voronoiCellJSON struct {
	Site    [2]float64   `json:"site"`
	Polygon [][2]float64 `json:"polygon"`
	Area    float64      `json:"area"`
}

func voronoiReport(diagram engine.Diagram, seed uint64) voronoiJSON {
	pair := func(p engine.Point) [2]float64 { return [2]float64{p.X, p.Y} }
	return voronoiJSON{diagram.Size, seed, slice.Map(diagram.Cells, func(cell engine.Cell) voronoiCellJSON {
		return voronoiCellJSON{pair(cell.Site), slice.Map(cell.Polygon, pair), cell.Area}
	})}
}
