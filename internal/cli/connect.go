package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	engine "github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/puzzle/connect"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

type connectFlags struct {
	outputs
	timeout time.Duration
	size    int
}

func connectCommand() *cobra.Command {
	var flags connectFlags
	cmd := &cobra.Command{
		Use:   "connect IN OUT",
		Short: "Join as many pairs of letters as possible, with proof",
		Long: `Join equal letters by lines that run across and down and share no cell.

IN holds a board of capital letters: a square with spaces for empty cells, or
any rectangle with ".", "_" or "0". OUT gets the same board with each line drawn
in lowercase. Either may be "-". If some pairs cannot be joined, standard output
says how many.

After a time-out or Ctrl-C the best board so far is written, and standard output
says that a better answer may exist.`,
		Example: `  gridbot connect examples/connect.txt solved.txt
  gridbot connect examples/connect-crowded.txt - --png crowded.png
  gridbot connect board.txt solved.txt --size 20 --timeout 2m --json`,
		Args: argCount(2, 2, `name two files, IN and OUT ("-" prints the board)`),
		RunE: func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args[0], args[1]) },
	}
	cmd.Flags().DurationVar(&flags.timeout, "timeout",
		10*time.Second, "stop searching after this long, such as 30s or 5m; 0 for never")
	cmd.Flags().IntVar(&flags.size, "size", 0, "read the board as a square of side `N`")
	flags.addFlags(cmd, "print pairs, connected, proven and rows as JSON")
	return cmd
}

func (f *connectFlags) run(cmd *cobra.Command, in, out string) error {
	if err := f.validate(cmd, out); err != nil {
		return err
	}
	var board engine.Board
	var notes []string
	err := readInput(cmd, in, func(r io.Reader) (err error) {
		board, notes, err = connect.Read(r, f.size)
		return err
	})
	if err != nil {
		return err
	}
	printNotes(cmd, notes...)
	solution := f.solve(cmd, board)

	// OUT comes last, so that any error leaves it as it was.
	if err := f.writePicture(cmd, func() render.Picture { return render.Connect(solution) }); err != nil {
		return err
	}
	if !f.json || out != "-" {
		if err := writeOutput(cmd, out, []byte(connect.Format(solution.Rows(), ' '))); err != nil {
			return err
		}
	}
	shortfall := words.ConnectShortfall(solution)
	if shortfall != "" {
		shortfall += "\n"
	}
	return f.printResult(cmd, plainText(shortfall), func() error {
		return printJSON(cmd, struct {
			Pairs     int      `json:"pairs"`
			Connected int      `json:"connected"`
			Proven    bool     `json:"proven"`
			Rows      []string `json:"rows"`
		}{len(board.Pairs()), len(solution.Lines), solution.Proven, solution.Rows()})
	})
}

// validate finds what it can before the search, which may be long.
func (f *connectFlags) validate(cmd *cobra.Command, out string) error {
	if f.timeout < 0 {
		return errors.New("--timeout cannot be negative")
	}
	if cmd.Flags().Changed("size") && (f.size < 1 || f.size > engine.MaxSide) {
		return fmt.Errorf("--size must be 1 to %d", engine.MaxSide)
	}
	if f.png != "" && filepath.Clean(f.png) == filepath.Clean(out) {
		return errors.New("OUT and --png need different files")
	}
	return checkWritable(out)
}

// solve searches, with a spinner once that takes long enough to notice.
func (f *connectFlags) solve(cmd *cobra.Command, board engine.Board) engine.Solution {
	ctx := cmd.Context()
	if f.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, f.timeout)
		defer cancel()
	}
	var best atomic.Pointer[engine.Solution]
	best.Store(&engine.Solution{Board: board})
	done := make(chan engine.Solution)
	go func() {
		done <- engine.Solve(ctx, board, engine.Options{Progress: func(s engine.Solution) { best.Store(&s) }})
	}()
	spinner := newProgress(cmd, 0, "")
	defer spinner.Finish() //nolint:errcheck // A spinner that cannot be cleared spoils no result.
	for ticks := time.Tick(200 * time.Millisecond); ; {
		select {
		case solution := <-done:
			return solution
		case <-ticks:
			spinner.Describe(words.ConnectScore(*best.Load()) + ", looking for more (Ctrl-C keeps this)")
		}
	}
}
