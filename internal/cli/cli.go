// Package cli is the command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// Run runs gridbot with these arguments and returns its exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := rootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return 0
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		fmt.Fprintln(stderr, "gridbot: interrupted")
		return 130
	default:
		fmt.Fprintln(stderr, "gridbot:", err)
		return 1
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "gridbot",
		Short: "Gridbot solves six grid puzzles, here and in Discord.",
		Example: `  gridbot classify examples/patterns.txt --png patterns.png
  gridbot solitaire 4 3
  gridbot demo`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(explainFlag)
	addGroup(root, "Puzzles:",
		classifyCommand(), censusCommand(), findCommand(), rotateCommand(), voronoiCommand(),
		solitaireCommand(), mastermindCommand(), connectCommand())
	addGroup(root, "The bot:",
		demoCommand(), doctorCommand(), serveCommand(), healthCommand(),
		verifyCommand(), backupCommand(), copyCommand())
	return root
}

// explainFlag says what is wrong with a flag, without the names of Go's parsers.
func explainFlag(cmd *cobra.Command, err error) error {
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		want := map[string]string{
			"int":      "a whole number",
			"uint64":   "a whole number from 0",
			"bool":     "true or false",
			"duration": "a time with its unit, such as 10s or 2m",
		}[bad.GetFlag().Value.Type()]
		if want != "" {
			err = fmt.Errorf("--%s takes %s, not %q", bad.GetFlag().Name, want, bad.GetValue())
		}
	}
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}

// version is the one that the Go toolchain stamped on this build.
func version() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}
