package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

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
