package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/gridbot/gridbot/internal/mistake"
)

// argCount takes from least to most arguments, and otherwise gives the advice.
func argCount(least, most int, advice string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("%s; see %s --help", advice, cmd.CommandPath())
		}
		return nil
	}
}

// readInput lets read work on a file, or on standard input for "-", and names it in any mistake.
// It refuses a file that one of the command's outputs would replace.
func readInput(cmd *cobra.Command, name string, read func(io.Reader) error) error {
	source, label := cmd.InOrStdin(), "standard input"
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return fileError("read", name, err)
		}
		defer file.Close()
		source, label = file, name
	}
	if file, ok := source.(*os.File); ok {
		info, err := file.Stat()
		switch {
		case err != nil:
			return fileError("read", label, err)
		case info.IsDir():
			return fmt.Errorf("cannot read %s: it is a folder", label)
		case !info.Mode().IsRegular():
			pipe := interruptible(cmd.Context(), file)
			defer pipe.Close()
			source = pipe
		default:
			for format, output := range outputFiles(cmd) {
				if old, err := os.Stat(output); err == nil && os.SameFile(info, old) {
					return fmt.Errorf("--%s would replace the input in %s; name another file, as in --%[1]s out.%[1]s",
						format, output)
				}
			}
		}
	}
	return mistake.In(label, read(readUntilDone{cmd.Context(), source}))
}

// readUntilDone lets Ctrl-C end a read of any length, even of lines that give no work, such as blank ones.
type readUntilDone struct {
	ctx    context.Context
	source io.Reader
}

func (r readUntilDone) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.source.Read(p)
}

// interruptible lets Ctrl-C end a read that waits on a terminal or a pipe.
func interruptible(ctx context.Context, source io.Reader) io.ReadCloser {
	reader, writer := io.Pipe()
	go func() {
		stop := context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
		defer stop()
		_, err := io.Copy(writer, source)
		writer.CloseWithError(err)
	}()
	return reader
}

// fileError speaks of the file that the user named, not of a system call or a temporary file. Nil stays nil.
func fileError(verb, name string, err error) error {
	if err == nil {
		return nil
	} else if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("cannot %s %s: %w", verb, name, err)
}

// readShortInput reads a puzzle that fits on a line: from the arguments, from
// the file that they name, or from standard input. A terminal is asked for one line.
func readShortInput[T any](cmd *cobra.Command, args []string, prompt string,
	parse func(string) (T, error), read func(io.Reader) (T, []string, error),
) (puzzle T, err error) {
	name := "-"
	if len(args) > 0 && (len(args) > 1 || args[0] != "-") {
		puzzle, err = parse(strings.Join(args, " "))
		if err == nil || len(args) > 1 || !namesFile(args[0]) {
			return puzzle, err
		}
		name = args[0]
	}
	stdin, isFile := cmd.InOrStdin().(*os.File)
	asks := len(args) == 0 && isFile && term.IsTerminal(int(stdin.Fd()))

	var notes []string
	err = readInput(cmd, name, func(r io.Reader) (err error) {
		if !asks {
			puzzle, notes, err = read(r)
			return err
		}
		fmt.Fprint(cmd.ErrOrStderr(), prompt)
		line := bufio.NewScanner(r)
		if !line.Scan() && line.Err() != nil {
			return line.Err()
		}
		puzzle, err = parse(line.Text())
		return err
	})
	printNotes(cmd, notes...)
	return puzzle, err
}

// namesFile tells a file's name, even a misspelt one, from a mistyped puzzle.
func namesFile(arg string) bool {
	_, err := os.Stat(arg)
	return err == nil || strings.ContainsFunc(filepath.Ext(arg), unicode.IsLetter)
}
