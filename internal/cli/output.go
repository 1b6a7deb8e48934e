package cli

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/gridbot/gridbot/render"
)

// outputs holds the flags that every puzzle's command takes.
type outputs struct {
	json bool
	png  string
}

func (o *outputs) addFlags(cmd *cobra.Command, jsonUsage string) {
	cmd.Flags().BoolVar(&o.json, "json", false, jsonUsage)
	cmd.Flags().StringVar(&o.png, "png", "", "write the picture to `FILE`")
}

// writePicture draws and writes the picture, if one was asked for.
func (o *outputs) writePicture(cmd *cobra.Command, draw func() render.Picture) error {
	if o.png == "" {
		return nil
	}
	return writeOutput(cmd, o.png, draw().PNG())
}

// printJSON prints a value on one line.
func printJSON[T any](cmd *cobra.Command, value T) error {
	return json.NewEncoder(cmd.OutOrStdout()).Encode(value)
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
	if err := replaceFile(name, data); err != nil {
		return fileError("write", name, err)
	}
	return nil
}

func replaceFile(name string, data []byte) error {
	mode := os.FileMode(0o666)
	if old, err := os.Lstat(name); err == nil {
		if mode = old.Mode(); !mode.IsRegular() {
			return os.WriteFile(name, data, 0o666) // A link, a pipe or a device must stay what it is.
		}
	}
	draft := filepath.Join(filepath.Dir(name), ".gridbot-"+rand.Text())
	defer os.Remove(draft)
	if err := os.WriteFile(draft, data, mode); err != nil {
		return err
	}
	return os.Rename(draft, name)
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
