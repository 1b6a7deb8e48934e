package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	engine "github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/puzzle/connect"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

type connectFlags struct {
	timeout time.Duration
	size    string
	board   int
	fill    bool
}

func connectCommand() *cobra.Command {
	var flags connectFlags
	cmd := &cobra.Command{
		Use:   "connect IN OUT",
		Short: "Join as many pairs of letters as possible, with proof",
		Long: `Join equal letters by lines that run across and down and share no cell.

IN holds a board or a collection of them: rows of letters or digits with "." or
a space for each empty cell, numbers between spaces or in CSV, or a puzz.link
address. OUT gets the same with the lines drawn in: in lowercase on a board of
capitals, and otherwise with a line's label in each of its cells. Either may be
"-". If some pairs cannot be joined, standard output says how many.

After a time-out or Ctrl-C the best board so far is written, and standard output
says that a better answer may exist.`,
		Example: `  gridbot connect examples/connect.txt solved.txt
  gridbot connect examples/connect-crowded.txt - --png crowded.png
  gridbot connect board.txt solved.txt --size 20 --timeout 2m --json
  gridbot connect collection.txt - --board 3 --fill`,
		Args: argCount(2, 2, `name two files, IN and OUT ("-" prints the board)`),
		RunE: func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args[0], args[1]) },
	}
	cmd.Flags().DurationVar(&flags.timeout, "timeout", 10*time.Second,
		"stop searching a board after this long, such as 30s or 5m; 0 for never")
	cmd.Flags().StringVar(&flags.size, "size", "",
		"the board's `SIZE`: 5 for a square, or 5x4 for 5 columns and 4 rows")
	cmd.Flags().IntVar(&flags.board, "board", 0, "solve only board `N` of a collection")
	cmd.Flags().BoolVar(&flags.fill, "fill", false, "use every cell, with no line alongside itself, as in Flow")
	addOutputs(cmd, "print pairs, connected, proven and rows as JSON, a line for each board")
	return cmd
}

// A connectReport gathers all that is written.
type connectReport struct {
	boards, sentences bytes.Buffer
	json              []connectJSON
}

// connectJSON has either a board's result or its mistake.
type connectJSON struct {
	Board int `json:"board,omitempty"`
	*connectResult
	Error string `json:"error,omitempty"`
}

type connectResult struct {
	Pairs     int      `json:"pairs"`
	Connected int      `json:"connected"`
	Proven    bool     `json:"proven"`
	Filled    *bool    `json:"filled,omitempty"`
	Unfilled  string   `json:"unfilled,omitempty"`
	Rows      []string `json:"rows"`
}

func (f *connectFlags) run(cmd *cobra.Command, in, out string) error {
	if err := f.validate(cmd, out); err != nil {
		return err
	}
	entries, err := f.read(cmd, in)
	if err != nil {
		return err
	}
	var report connectReport
	var result connect.Result
	var unread []error
	for i, entry := range entries {
		number, prefix := 0, ""
		if len(entries) > 1 {
			number, prefix = i+1, fmt.Sprintf("board %d: ", i+1)
		}
		if len(entries) > 1 && entry.Err == nil {
			entry.Err = entry.Settle(cmd.Context(), f.fill)
		}
		if entry.Err != nil {
			unread = append(unread, fmt.Errorf("%s%w", prefix, entry.Err))
			fmt.Fprintf(&report.boards, "# board %d could not be read\n\n", number)
			report.json = append(report.json, connectJSON{Board: number, Error: entry.Err.Error()})
			continue
		}
		for _, note := range entry.Notes {
			printNotes(cmd, prefix+note)
		}
		if result, err = f.solve(cmd, entry.Board, prefix); err != nil {
			return err
		}
		report.add(number, prefix, result)
	}

	// OUT comes last, so that any error leaves it as it was.
	if err := picture(func() render.Picture { return render.Connect(result.Solution) }).write(cmd); err != nil {
		return err
	}
	if len(unread) < len(entries) && (!wantsJSON(cmd) || out != "-") {
		if err := writeOutput(cmd, out, report.boards.Bytes()); err != nil {
			return err
		}
	}
	err = writeResult(cmd, nil, report.sentences.String(), report.json...)
	return errors.Join(append(unread, err)...)
}

// add takes a board's result. Its number is 0 unless it is one of a collection.
func (r *connectReport) add(number int, prefix string, result connect.Result) {
	rows := result.Rows()
	board := connect.Format(rows, ' ')
	if number > 0 {
		board = fmt.Sprintf("# board %d\n%d %d\n%s\n", number, result.Board.Width(), result.Board.Height(), board)
	}
	r.boards.WriteString(board)
	for _, sentence := range []string{result.Unfilled, words.ConnectShortfall(result.Solution)} {
		if sentence != "" {
			fmt.Fprintln(&r.sentences, prefix+sentence)
		}
	}
	line := &connectResult{len(result.Board.Pairs()), len(result.Lines), result.Proven, nil, result.Unfilled, rows}
	if result.Filled || result.Unfilled != "" {
		line.Filled = &result.Filled
	}
	r.json = append(r.json, connectJSON{Board: number, connectResult: line})
}

// validate checks the flags before the search, which may be long.
func (f *connectFlags) validate(cmd *cobra.Command, out string) error {
	if f.timeout < 0 {
		return errors.New("--timeout cannot be negative")
	}
	if png := outputFile(cmd, "png"); png != "" && filepath.Clean(png) == filepath.Clean(out) {
		return errors.New("OUT and --png need different files")
	}
	return checkWritable(out)
}

func (f *connectFlags) read(cmd *cobra.Command, in string) (entries []connect.Entry, err error) {
	size, err := connect.ParseSize(f.size)
	if err != nil {
		return nil, fmt.Errorf("--size: %w", err)
	}
	err = readInput(cmd, in, func(r io.Reader) (err error) {
		entries, err = connect.Read(r, size)
		if err == nil && cmd.Flags().Changed("board") {
			entries, err = connect.Pick(entries, f.board)
		}
		if err == nil && len(entries) == 1 {
			return entries[0].Settle(cmd.Context(), f.fill)
		}
		return err
	})
	if err == nil && len(entries) > 1 && outputFile(cmd, "png") != "" {
		err = fmt.Errorf("--png draws one board, and this has %d: pick one with --board", len(entries))
	}
	return entries, err
}

// solve searches, with a spinner once that takes long enough to notice.
func (f *connectFlags) solve(cmd *cobra.Command, board engine.Board, prefix string) (connect.Result, error) {
	ctx := cmd.Context()
	if f.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, f.timeout)
		defer cancel()
	}
	spinner := newProgress(cmd, 0, "")
	defer spinner.Finish() //nolint:errcheck // A spinner that cannot be cleared spoils no result.
	search := connect.Search{Fill: f.fill, ShowEvery: 200 * time.Millisecond}
	return search.Solve(ctx, board, func(best engine.Solution) {
		spinner.Describe(prefix + words.ConnectScore(best) + ", looking for more (Ctrl-C keeps this)")
	})
}
