package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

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
			for flag, output := range outputFiles(cmd) {
				if old, err := os.Stat(output); err == nil && os.SameFile(info, old) {
					return fmt.Errorf("%s would replace the input in %s; name another file, as in %[1]s out.%[3]s",
						flag, output, flag[2:])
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

// fileError speaks of the file that the user named, not of a system call or a temporary file.
func fileError(verb, name string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("cannot %s %s: %w", verb, name, err)
}
