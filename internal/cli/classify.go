package cli

import (
	"bytes"
	"cmp"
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
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/render"
)

const classifyDefaultFile = "patterns.txt"

type classifyFlags struct {
	automatonFlags
	png     string
	json    bool
	explain bool
	ring    bool
	full    bool
	random  int
	seed    uint64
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
  echo '#' | gridbot classify - --rule W30 --lines 2000 --png rule30.png --full
  gridbot classify --random 200 --seed 7 --ring --rule W110 --png ring.png`,
		Args: argCount(0, 1, `name one file, or "-" for standard input`),
		RunE: func(cmd *cobra.Command, args []string) error {
			flags.png, flags.json = outputFile(cmd, "png"), wantsJSON(cmd)
			if err := flags.checkTogether(cmd, args); err != nil {
				return err
			}
			name := append(args, classifyDefaultFile)[0]
			return classifyAdvice(flags.run(cmd, name), name, len(args) > 0)
		},
	}
	addOutputs(cmd, `print a line of JSON for each row, with "row", "verdict", "line", "period" and "shift"`)
	flags.addGameFlags(cmd)
	cmd.Flags().BoolVar(&flags.explain, "explain",
		false, "run each row on until it has come apart, and name its objects")
	cmd.Flags().BoolVar(&flags.ring, "ring", false, "join the two ends of each row, so that its blank cells count")
	cmd.Flags().IntVar(&flags.random, "random", 0, "classify a random row of `WIDTH` cells instead of a file")
	cmd.Flags().Uint64Var(&flags.seed, "seed", 0, "make the random row from the seed `N` (default a new one)")
	cmd.Flags().BoolVar(&flags.full, "full", false,
		"with --png, draw the first row with a pixel or more for each cell, up to 4,096 by 4,096")
	cmd.Flags().StringSliceVar(&flags.read, "read", nil,
		"choose between readings with the `CHOICE` that the refusal names; filled=light reads ⬜ as filled")
	return cmd
}

// checkTogether refuses flags that contradict each other, or that would have no effect.
func (f *classifyFlags) checkTogether(cmd *cobra.Command, args []string) error {
	switch random := cmd.Flags().Changed("random"); {
	case random && (f.random < 1 || f.random > engine.MaxWidth):
		return fmt.Errorf("--random takes a width of 1 to %s, not %d", english.Number(engine.MaxWidth), f.random)
	case random && len(args) > 0:
		return errors.New("give either a file or --random, not both")
	case !random && cmd.Flags().Changed("seed"):
		return errors.New("--seed needs --random, as in: gridbot classify --random 60 --seed 7")
	case f.full && f.png == "":
		return errors.New("--full needs a picture, as in: --full --png out.png")
	}
	return nil
}

// readRows passes on the named input, or else the random row.
func (f *classifyFlags) readRows(cmd *cobra.Command, name string, read func(io.Reader) error) error {
	if f.random == 0 {
		return readInput(cmd, name, read)
	}
	if !cmd.Flags().Changed("seed") {
		f.seed = automaton.NewSeed()
		printNotes(cmd, fmt.Sprintf("--seed %d makes this row again", f.seed))
	}
	return read(strings.NewReader(engine.RandomRow(f.random, f.seed).String() + "\n"))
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
func readFlags(readings []mistake.Reading) []string {
	return slice.Map(readings, func(r mistake.Reading) string { return r.Option + "=" + r.Value })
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
	game, err := f.game(func(spelling string) (engine.Rule, error) { return automaton.ParseRule(spelling, f.ring) })
	if err != nil {
		return err
	}
	chosen, err := f.choices()
	if err != nil {
		return err
	}
	var (
		drawn          []engine.Row
		total, printed int
	)
	printNewNotes := func(notes []string) {
		printNotes(cmd, notes[printed:]...)
		printed = len(notes)
	}
	err = f.readRows(cmd, name, func(r io.Reader) error {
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
			printNewNotes(job.chunk.Notes)
			for _, row := range job.rows[:min(len(job.rows), render.MaxAutomatonRuns-len(drawn))] {
				drawn = append(drawn, row.Slice(0, row.Width())) // The job will use its memory again.
			}
			total += len(job.rows)
			_, err := bytes.NewReader(job.out).WriteTo(cmd.OutOrStdout())
			return fileError("write", "the verdicts", err)
		})
		if err != nil {
			return err
		}
		if err := reader.Finish(total); err != nil {
			return err
		}
		printNewNotes(reader.Notes)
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
	case f.json || game.LastLine() != engine.DefaultLines || game.Rule != engine.Rule{}:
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
	runs, err := automaton.Runs(ctx, game, rows, 1, f.explain)
	if err != nil {
		return nil, err
	}
	buffer := bytes.NewBuffer(out)
	encoder := json.NewEncoder(buffer)
	for _, run := range runs {
		answer := classifyAnswer{Row: run.Row, Result: run.Result}
		if e := run.Explanation; e != nil {
			answer.Parts, answer.Explanation = append([]engine.Part{}, e.Parts...), words.AutomatonExplanation(*e)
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
	if f.full {
		rows = rows[:min(len(rows), 1)]
	}
	runs, err := automaton.Runs(cmd.Context(), game, rows, 1, f.explain)
	if err != nil {
		return err
	}
	if total > len(rows) {
		printNotes(cmd, fmt.Sprintf("drawing the first %d of %s", len(rows), english.Count(total, "row")))
	}
	if f.full && len(runs) == 1 {
		file, caption, err := render.AutomatonFullSize(game.Rule, runs[0])
		if err != nil {
			return err
		}
		printNotes(cmd, caption)
		return writeOutput(cmd, f.png, file)
	}
	return writeOutput(cmd, f.png, render.Automaton(game.Rule, runs, total).PNG())
}

// automatonFlags holds the flags that classify and census share.
type automatonFlags struct {
	rule  string
	lines int
}

func (f *automatonFlags) addGameFlags(cmd *cobra.Command) {
	f.addRuleFlag(cmd)
	cmd.Flags().IntVar(&f.lines, "lines", engine.DefaultLines,
		"examine `N` lines, up to "+english.Number(engine.MaxLines))
}

func (f *automatonFlags) addRuleFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.rule, "rule", engine.Rule{}.String(),
		"follow another `RULE`, such as W110, C20K2R2 or R2,C0,M0,S2,S4,B2,B3")

	var known []cobra.Completion
	for _, rule := range engine.KnownRules() {
		known = append(known, cobra.CompletionWithDesc(rule.Spelling, rule.About),
			cobra.CompletionWithDesc(rule.Name, rule.About))
	}
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("rule", cobra.FixedCompletions(known, cobra.ShellCompDirectiveNoFileComp))
}

func (f *automatonFlags) game(parseRule func(string) (engine.Rule, error)) (engine.Game, error) {
	if f.lines < 1 || f.lines > engine.MaxLines {
		return engine.Game{}, fmt.Errorf("--lines must be 1 to %s, not %d",
			english.Number(engine.MaxLines), f.lines)
	}
	rule, err := parseRule(f.rule)
	return engine.Game{Rule: rule, Lines: f.lines}, err
}

// A classifyJob carries a chunk of the input to the output, and is then used again.
type classifyJob struct {
	chunk automaton.RowChunk
	rows  []engine.Row
	out   []byte
	done  chan error
}

// classifyInOrder parses and works on chunks on all cores, and emits them in
// the order in which they were read, each as soon as it can be. There are only
// so many jobs, which is what bounds the memory.
func classifyInOrder(ctx context.Context, reader *automaton.RowReader,
	work func(context.Context, *classifyJob) error, emit func(*classifyJob) error,
) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	cores := runtime.GOMAXPROCS(0)
	jobs := cores + 2 // one more being read, and one being written
	if cores == 1 {
		jobs = 1 // Nothing would overlap, and a single job stays in the cache.
	}
	idle, started := make(chan *classifyJob, jobs), make(chan *classifyJob, jobs)
	for range jobs {
		idle <- &classifyJob{done: make(chan error, 1)}
	}
	defer close(idle)

	// Workers outlive their jobs, as each new goroutine would have to grow a stack for the engine.
	waiting := make(chan *classifyJob, jobs)
	for range cores {
		go func() {
			for job := range waiting {
				job.rows = job.chunk.Rows()
				job.done <- work(ctx, job)
			}
		}()
	}
	go func() {
		defer close(started)
		defer close(waiting)
		for job := range idle {
			if ctx.Err() != nil || !reader.Next(&job.chunk) {
				return
			}
			started <- job
			waiting <- job
		}
	}()

	for job := range started {
		err := <-job.done
		if ctx.Err() != nil {
			break
		}
		if err := cmp.Or(emit(job), err); err != nil {
			return err
		}
		idle <- job
	}
	return ctx.Err()
}
