package cli

import "github.com/spf13/cobra"

func voronoiCommand() *cobra.Command {
	return &cobra.Command{Use: "voronoi", Run: func(*cobra.Command, []string) {}}
}
