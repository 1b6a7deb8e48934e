package cli

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/gridbot/gridbot/internal/text"
	"github.com/gridbot/gridbot/render"
)

// addOutputs adds the flags that every puzzle's command takes.
func addOutputs(cmd *cobra.Command, jsonUsage string) {
	cmd.Flags().Bool("json", false, jsonUsage)
	cmd.Flags().String("png", "", "write the picture to `FILE`")
	cmd.PreRunE = checkOutputs
}

func wantsJSON(cmd *cobra.Command) bool { return cmd.Flag("json").Value.String() == "true" }

// outputFile returns the file that a format's flag, such as --png, names. Without one it returns "".
func outputFile(cmd *cobra.Command, format string) string {
	name, _ := cmd.Flags().GetString(format)
	return name
}

// outputFiles yields each format that is asked for, with the name of its file.
func outputFiles(cmd *cobra.Command) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, format := range []string{"png", "gif", "svg", "xlsx"} {
			if name := outputFile(cmd, format); name != "" && !yield(format, name) {
				return
			}
		}
	}
}

// checkOutputs refuses, before any work, outputs that cannot be written or would spoil each other.
func checkOutputs(cmd *cobra.Command, _ []string) error {
	takenBy := map[string]string{}
	if wantsJSON(cmd) {
		takenBy["-"] = "json"
	}
	for format, name := range outputFiles(cmd) {
		if other := takenBy[filepath.Clean(name)]; other != "" {
			if name == "-" {
				name = "standard output"
			}
			return fmt.Errorf("--%s and --%s cannot both write to %s", other, format, name)
		}
		takenBy[filepath.Clean(name)] = format
		if text.IsDigits(name) || strings.HasPrefix(name, "--") { // The flag was taken for a switch.
			return fmt.Errorf("--%s needs a file's name, as in --%[1]s out.%[1]s, not %s", format, name)
		}
		if err := checkWritable(name); err != nil {
			return err
		}
	}
	return nil
}

// checkWritable finds the likely reasons for which writeOutput would fail.
func checkWritable(name string) error {
	if _, err := os.Stat(filepath.Dir(name)); errors.Is(err, fs.ErrNotExist) {
		return fileError("write", name, err)
	}
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder", name)
	}
	return nil
}

// files makes a command's files, by their format. Only those that a flag asks for are made.
type files map[string]func() ([]byte, error)

// picture returns the files of a command that draws, to which it may add others.
func picture(draw func() render.Picture) files {
	return files{"png": func() ([]byte, error) { return draw().PNG(), nil }} //nolint:unparam // Other formats may fail.
}

// write makes all the files before it writes any, so that a refusal leaves every one as it was.
func (f files) write(cmd *cobra.Command) (err error) {
	made := map[string][]byte{}
	for format, name := range outputFiles(cmd) {
		if f[format] == nil {
			continue
		}
		if made[name], err = f[format](); err != nil {
			return err
		}
	}
	for name, data := range made {
		err = errors.Join(err, writeOutput(cmd, name, data))
	}
	return err
}

// writeResult writes the files. Then it prints the text, or with --json each value on a line,
// unless a file has standard output to itself.
func writeResult[T any](cmd *cobra.Command, made files, plain string, values ...T) error {
	if err := made.write(cmd); err != nil {
		return err
	}
	for _, name := range outputFiles(cmd) {
		if name == "-" {
			return nil
		}
	}
	if !wantsJSON(cmd) {
		_, err := io.WriteString(cmd.OutOrStdout(), plain)
		return err
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	for _, value := range values {
		if err := json.NewEncoder(out).Encode(value); err != nil {
			return err
		}
	}
	return out.Flush()
}

// printNotes tells the user, apart from the results, how their input was read.
func printNotes(cmd *cobra.Command, notes ...string) {
	for _, note := range notes {
		fmt.Fprintln(cmd.ErrOrStderr(), "note:", note)
	}
}

// writeOutput writes a file whole or not at all, or writes to standard output for "-".
func writeOutput(cmd *cobra.Command, name string, data []byte) error {
	if name == "-" {
		_, err := cmd.OutOrStdout().Write(data)
		return err
	}
	return fileError("write", name, replaceFile(name, data))
}

func replaceFile(name string, data []byte) error {
	mode := os.FileMode(0o666)
	if old, err := os.Lstat(name); err == nil {
		mode = old.Mode()
		if !mode.IsRegular() {
			return os.WriteFile(name, data, 0o666) // A link, a pipe or a device must stay what it is.
		}
	}
	temporary := filepath.Join(filepath.Dir(name), ".gridbot-"+rand.Text())
	defer os.Remove(temporary)
	if err := os.WriteFile(temporary, data, mode); err != nil {
		return err
	}
	return os.Rename(temporary, name)
}

// newProgress returns a bar that shows only on a terminal, and leaves nothing
// behind once finished. With a total of 0 it is a spinner.
func newProgress(cmd *cobra.Command, total int64, description string) *progressbar.ProgressBar {
	stderr, isFile := cmd.ErrOrStderr().(*os.File)
	return progressbar.NewOptions64(cmp.Or(total, -1),
		progressbar.OptionSetVisibility(isFile && term.IsTerminal(int(stderr.Fd()))),
		progressbar.OptionSetWriter(cmd.ErrOrStderr()),
		progressbar.OptionSetDescription(description),
		progressbar.OptionSetWidth(24),
		progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish())
}
