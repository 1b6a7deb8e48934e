package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/contest/record"
	"github.com/gridbot/gridbot/internal/english"
)

// listedFindings bounds the report, since one changed event can make every rank wrong.
const listedFindings = 30

func verifyCommand() *cobra.Command {
	var posted record.Posted
	cmd := &cobra.Command{
		Use:   "verify FILE...",
		Short: "Check the record of a contest",
		Long: `Recompute every input, verdict and rank from a contest's record, which
/host export attaches after the end. Name all parts of a record that was split.

Anyone could write a record that agrees with itself. To know that this is the
one of your contest, give the digest that the bot posted with the results, and
the hash that it posted at the start.`,
		Example: "  gridbot verify record.json.gz --digest HASH --commitment HASH",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			parts := make([]record.File, len(names))
			for i, name := range names {
				err := readInput(cmd, name, func(file io.Reader) (err error) {
					parts[i], err = record.Read(file)
					return err
				})
				if err != nil {
					return err
				}
			}
			report, err := record.Verify(cmd.Context(), parts, posted)
			if err != nil {
				return err
			}
			return printVerification(cmd.OutOrStdout(), report, posted)
		},
	}
	cmd.Flags().TextVar(&posted.Digest, "digest", history.Hash{}, "the `HASH` posted with the results")
	cmd.Flags().TextVar(&posted.Commitment, "commitment", history.Hash{}, "the `HASH` posted at the start")
	cmd.Flags().Lookup("digest").DefValue, cmd.Flags().Lookup("commitment").DefValue = "", ""
	return cmd
}

func printVerification(out io.Writer, report record.Report, posted record.Posted) error {
	if len(report.Changes) > 0 {
		changes := findingList(report.Changes)
		if len(report.Changes) == record.MaxChanges {
			changes += ", at which checking stopped"
		}
		return fmt.Errorf("this record has been tampered with:%s", changes)
	}
	c := report.Contest
	verdict := "Verified"
	if posted.Digest == (history.Hash{}) {
		verdict = "Consistent"
	}
	text := fmt.Sprintf("%s: %q, a %s contest that ended on %s.\nRecomputed %s, %s and %s, and all agree.\n",
		verdict, c.Title, c.Preset, c.Ends().UTC().Format("2 January 2006"),
		english.Count(report.Inputs, "input"), english.Count(report.Verdicts, "verdict"),
		english.Count(report.Ranks, "rank"))
	if len(report.Unverifiable) > 0 {
		text += "Unverifiable, since members had them forgotten, and counted as recorded:" +
			findingList(report.Unverifiable) + "\n"
	}
	if posted.Digest == (history.Hash{}) {
		text += "The record is only consistent with itself, as a forgery could be too. " +
			"Give the posted hashes as --digest and --commitment.\n"
	}
	if c.Old() {
		text += "This contest predates record format 3, so its hashes cover the members' IDs but not their names.\n"
	}
	compared := func(given history.Hash, moment string) string {
		if given == (history.Hash{}) {
			return "compare with the one posted " + moment
		}
		return "as posted " + moment
	}
	_, err := fmt.Fprintf(out, "%sCommitment %s (%s)\nDigest     %s (%s)\n", text,
		c.Commitment(), compared(posted.Commitment, "at the start"), c.Digest,
		compared(posted.Digest, "with the results"))
	return err
}

func findingList(findings []string) string {
	list := "\n  " + strings.Join(findings[:min(len(findings), listedFindings)], "\n  ")
	if more := len(findings) - listedFindings; more > 0 {
		list += "\n  and " + english.Number(more) + " more"
	}
	return list
}
