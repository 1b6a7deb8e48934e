package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	engine "github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/rotate"
	"github.com/gridbot/gridbot/render"
)

type rotateFlags struct {
	number, k int
}

func rotateCommand() *cobra.Command {
	var flags rotateFlags
	cmd := &cobra.Command{
		Use:   "rotate FILE",
		Short: "Turn boards, let the pieces fall, and say who has K in a line",
		Long: `Each board is turned a quarter clockwise and its pieces fall. The answer is
Neither, Red, Blue or Both: who then has K or more across, down or diagonally.

FILE holds the number of cases, then for each "N K" and N rows of R, B and dots,
as in Google Code Jam 2010, round 1A. With --k it is one bare board.
"-" is standard input.`,
		Example: `  gridbot rotate examples/rotate.txt
  gridbot rotate examples/rotate.txt --case 3 --png turn.png --gif turn.gif`,
		Args: argCount(1, 1, `name one file, or "-" for standard input`),
		RunE: func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args[0]) },
	}
	addOutputs(cmd, `print a line of JSON for each case, with "case" and "winner"`)
	cmd.Flags().String("gif", "", "write the turn and the fall to `FILE`")
	cmd.Flags().IntVar(&flags.number, "case", 1, "draw the case of this `NUMBER`")
	cmd.Flags().IntVarP(&flags.k, "k", "k", 0, "read one bare board, on which `K` in a line win")
	return cmd
}

func (f *rotateFlags) run(cmd *cobra.Command, name string) error {
	draws := outputFile(cmd, "png") != "" || outputFile(cmd, "gif") != ""
	if cmd.Flags().Changed("case") && !draws {
		return errors.New("--case picks the case to draw, so give --png or --gif too")
	}
	if cmd.Flags().Changed("k") && f.k < 1 {
		return errors.New("--k must be at least 1")
	}
	type answer struct {
		Case   int    `json:"case"`
		Winner string `json:"winner"`
	}
	var answers []answer
	var outcomes []engine.Outcome
	var drawn rotate.Case
	err := readInput(cmd, name, func(r io.Reader) error {
		notes, err := rotate.ReadCases(r, f.k, func(c rotate.Case) {
			outcomes = append(outcomes, engine.Solve(c.Board, c.K))
			answers = append(answers, answer{len(outcomes), outcomes[len(outcomes)-1].String()})
			if len(outcomes) == f.number {
				drawn = c
			}
		})
		printNotes(cmd, notes...)
		return err
	})
	switch cases := len(outcomes); {
	case err != nil:
		return err
	case draws && (f.number < 1 || f.number > cases):
		return fmt.Errorf("there is no case %d to draw: the file has %s", f.number, english.Count(cases, "case"))
	case draws && cases > 1 && !cmd.Flags().Changed("case"):
		printNotes(cmd, "drawing case 1; --case picks another")
	}
	made := picture(func() render.Picture { return render.RotateTurn(drawn.Board, drawn.K) })
	made["gif"] = func() ([]byte, error) {
		file, _, err := render.RotateGIF(drawn.Board, drawn.K)
		return file, err
	}
	return writeResult(cmd, made, rotate.FormatOutcomes(outcomes), answers...)
}
