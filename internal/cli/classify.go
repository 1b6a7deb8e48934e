package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/automaton"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

const classifyDefaultFile = "patterns.txt"

type classifyFlags struct {
	outputs
	automatonFlags
	explain bool
	read    []string
}

func classifyCommand() *cobra.Command {
	var flags classifyFlags
	cmd := &cobra.Command{
		Use:   "classify [FILE]",
		Short: "Say whether rows of a one-dimensional Life vanish, blink or glide",
		Long: `Each row of filled (#) and blank (.) cells is line 1, and every next line
follows from the one above. Among a cell's four neighbours, a blank cell fills
on 2 or 3, and a filled one stays on 2 or 4. A row's verdict is the first of:

  vanishing  a line has no filled cell
  blinking   a line has the shape of an earlier one, in the same place
  gliding    a line has the shape of an earlier one, in another place
  other      none of them by line 100

FILE has a row on each line, or is Golly's RLE. It is ` + classifyDefaultFile + ` unless
named, and "-" is standard input. --rule wins over a rule that it names.`,
		Example: `  gridbot classify examples/patterns.txt
  gridbot classify examples/patterns.txt --explain --png patterns.png
  echo '####...###.##.#' | gridbot classify - --lines 1000 --json
  echo '#' | gridbot classify - --rule W30 --png rule30.png`,
		Args: argCount(0, 1, `name one file, or "-" for standard input`),
		RunE: func(cmd *cobra.Command, args []string) error {
			name := append(args, classifyDefaultFile)[0]
			return classifyAdvice(flags.run(cmd, name), name, len(args) > 0)
		},
	}
	flags.addFlags(cmd, `print a line of JSON for each row, with "row", "verdict", "line", "period" and "shift"`)
	flags.addGameFlags(cmd)
	cmd.Flags().BoolVar(&flags.explain, "explain",
		false, "run each row on until it has come apart, and name its objects")
	cmd.Flags().StringSliceVar(&flags.read, "read", nil,
		"settle two readings with the `CHOICE` that the refusal names; filled=light reads ⬜ as filled")
	return cmd
}

// choices returns what --read settles.
func (f *classifyFlags) choices() (automaton.Choices, error) {
	chosen := automaton.Choices{}
	for _, choice := range f.read {
		if all := readFlags(automaton.Readings()); !slices.Contains(all, choice) {
			return nil, fmt.Errorf("--read takes %s, not %q", english.List(all, "or"), choice)
		}
		option, value, _ := strings.Cut(choice, "=")
		chosen[option] = value
	}
	return chosen, nil
}

// readFlags spells readings as --read takes them.
func readFlags(readings []mistake.Reading) (choices []string) {
	for _, reading := range readings {
		choices = append(choices, reading.Option+"="+reading.Value)
	}
	return choices
}

// classifyAdvice adds what to do to an input with several readings, and to the two likely reasons for a missing file.
func classifyAdvice(err error, name string, named bool) error {
	if readings := mistake.Readings(err); readings != nil {
		return fmt.Errorf("%w; or choose with --read %s", err, strings.Join(readFlags(readings), " or --read "))
	}
	if !errors.Is(err, fs.ErrNotExist) || !strings.HasPrefix(err.Error(), "cannot read") {
		return err
	}
	if !named {
		return fmt.Errorf(`%w; name a file of rows, or "-" for standard input`, err)
	}
	if _, notRow := engine.ParseRow(name); notRow == nil {
		return fmt.Errorf("%w; to classify a row, run: echo '%s' | gridbot classify -", err, name)
	}
	return err
}

func (f *classifyFlags) run(cmd *cobra.Command, name string) error {
	game, err := f.game()
	if err != nil {
		return err
	}
	chosen, err := f.choices()
	if err != nil {
		return err
	}
	var (
		drawn       []engine.Row
		total, told int
	)
	tell := func(notes []string) {
		printNotes(cmd, notes[told:]...)
		told = len(notes)
	}
	err = readInput(cmd, name, func(r io.Reader) error {
		reader := automaton.NewRowReader(r, chosen)
		var notes []string
		if game.Rule, notes, err = reader.Rule.Choose(game.Rule, cmd.Flags().Changed("rule")); err != nil {
			return err
		}
		printNotes(cmd, notes...)
		reader.ChunkLines = f.chunkLines(game)
		work := func(ctx context.Context, job *classifyJob) (err error) {
			if f.png != "-" {
				job.out, err = f.report(ctx, game, job.rows, job.out[:0])
			}
			return err
		}
		err := classifyInOrder(cmd.Context(), reader, work, func(job *classifyJob) error {
			tell(job.chunk.Notes)
			for _, row := range job.rows[:min(len(job.rows), render.MaxAutomatonRuns-len(drawn))] {
				drawn = append(drawn, row.Slice(0, row.Width())) // The job will use its memory again.
			}
			total += len(job.rows)
			if _, err := bytes.NewReader(job.out).WriteTo(cmd.OutOrStdout()); err != nil {
				return fileError("write", "the verdicts", err)
			}
			return nil
		})
		if err != nil {
			return err
		}
		if err := reader.Finish(total); err != nil {
			return err
		}
		tell(reader.Notes)
		return nil
	})
	if err != nil || f.png == "" {
		return err
	}
	return f.draw(cmd, game, drawn, total)
}

// chunkLines makes a core's share a few milliseconds of work: enough to be worth
// handing over, but too little to leave other cores idle or to fill memory.
func (f *classifyFlags) chunkLines(game engine.Game) int {
	switch {
	case f.explain:
		return 16
	case f.json || game.LastLine() != engine.DefaultLines || !game.Rule.IsMillen():
		return min(engine.MaxLines/game.LastLine(), 1<<10)
	}
	return min(1<<13, 1<<17/runtime.GOMAXPROCS(0))
}

// A classifyAnswer is a row's line of JSON.
type classifyAnswer struct {
	Row engine.Row `json:"row"`
	engine.Result
	Parts       []engine.Part `json:"parts,omitzero"`
	Explanation string        `json:"explanation,omitzero"`
}

// report appends what is printed for some rows.
func (f *classifyFlags) report(ctx context.Context, game engine.Game, rows []engine.Row, out []byte) ([]byte, error) {
	if !f.json && !f.explain {
		verdicts, err := game.Verdicts(ctx, rows)
		return automaton.AppendVerdicts(out, verdicts), err
	}
	results, err := game.Results(ctx, rows)
	if err != nil {
		return nil, err
	}
	buffer := bytes.NewBuffer(out)
	encoder := json.NewEncoder(buffer)
	for i, row := range rows {
		answer := classifyAnswer{Row: row, Result: results[i]}
		if f.explain {
			explanation, err := game.Rule.Explain(ctx, row)
			if err != nil {
				return nil, err
			}
			answer.Parts = append([]engine.Part{}, explanation.Parts...)
			answer.Explanation = words.AutomatonExplanation(explanation)
		}
		if !f.json {
			fmt.Fprintf(buffer, "%-9s  %s\n", answer.Verdict, answer.Explanation)
		} else if err := encoder.Encode(answer); err != nil {
			return nil, err
		}
	}
	return buffer.Bytes(), nil
}

func (f *classifyFlags) draw(cmd *cobra.Command, game engine.Game, rows []engine.Row, total int) error {
	results, err := game.Results(cmd.Context(), rows)
	if err != nil {
		return err
	}
	runs := make([]render.AutomatonRun, len(rows))
	for i, row := range rows {
		runs[i] = render.AutomatonRun{Number: i + 1, Row: row, Result: results[i]}
		if f.explain {
			explanation, err := game.Rule.Explain(cmd.Context(), row)
			if err != nil {
				return err
			}
			runs[i].Explanation = &explanation
		}
	}
	if total > len(rows) {
		printNotes(cmd, fmt.Sprintf("drawing the first %d of %s", len(rows), english.Count(total, "row")))
	}
	return f.writePicture(cmd, func() render.Picture { return render.Automaton(game.Rule, runs, total) })
}
