package main

import (
	"bytes"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/cli"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/testenv"
)

// TestAwkwardFiles gives the terminal files in forms that people publish or type.
func TestAwkwardFiles(t *testing.T) {
	const threeAreas = `"area":10\.53[12].*"area":43\.75[23].*"area":45\.71[45][^"]*$`
	for _, tc := range []struct{ file, flags, stdout, stderr string }{
		{"classify-count-10.txt", "", `^(gliding\n){10}$`, "number of rows"},
		{"classify-remark-row1.txt", "", `^gliding\nblinking\n$`, ""},
		{"classify-with-answers.txt", "", `^gliding\nblinking\n$`, ""},
		{"classify-typo-row1.txt", "", `^$`, "line 1, column 2"},
		{"classify-rule-line.txt", "", `^other\n$`, "W110"},
		{"classify-golly.rle", "", `^other\n$`, "W110"},
		{"classify-golly.rle", "--rule millen", `^gliding\n$`, "not W110"},
		{"classify-list.txt", "", `^gliding\n$`, `^$`},
		{"classify-number-dot.txt", "", `^gliding\nblinking\n$`, "the number beside"},
		{"classify-numbered.txt", "", `^gliding\nblinking\nvanishing\n$`, "the number beside"},
		{"classify-label-column.csv", "", `^gliding\nblinking\n$`, "no cells: label"},
		{"classify-index-column.csv", "--json", `^\{"row":"###\.#","verdict":"gliding".*\n$`, "no cells: row"},
		{"classify-pandas-index.csv", "", `^gliding\nblinking\n$`, "the index"},
		{"classify-short-header.csv", "", `^gliding\n$`, "header"},
		{"classify-json.json", "", `^gliding\nblinking\n$`, `^$`},
		{"classify-true-false.csv", "", `^gliding\nblinking\n$`, `^$`},
		{"classify-quoted.txt", "", `^gliding\nblinking\n$`, `^$`},
		{"classify-comments.txt", "", `^gliding\nblinking\n$`, "comment"},
		{"classify-cjk-title.txt", "", `^gliding\nblinking\n$`, "title"},
		{"classify-numpy-wrapped.txt", "", `^blinking\n$`, `^$`},
		{"classify-column.txt", "", `^$`, "line 1: .*may be one row.*--read cells=one-row"},
		{"classify-column.txt", "--read cells=one-row", `^gliding\n$`, `^$`},
		{"classify-column.txt", "--read cells=one", `^$`, "--read takes"},
		{"classify-remarks-first.txt", "", `^$`, "line 1: this may be a title.*--read heading=row"},
		{"classify-remarks-first.txt", "--read heading=row", `^blinking\nblinking\ngliding\n$`, ""},
		{"classify-golly-loose.rle", "", `^other\nother\n$`, "W110"},
		{"classify-golly-ring.rle", "", `^other\n$`, "ring of 500 cells"},
		{"message-squares.txt", "--read filled=light", `^vanishing\n$`, "read ⬜ as filled"},
		{"voronoi-numpy-repr.txt", "", threeAreas, ""},
		{"voronoi-named.csv", "", threeAreas, ""},
		{"voronoi-index-column.csv", "", threeAreas, ""},
		{"voronoi-short-header.csv", "", threeAreas, ""},
		{"voronoi-count-line.txt", "", threeAreas, ""},
		{"voronoi-yx-header.csv", "", `"site":\[5,1\].*"site":\[2,4\]`, ""},
		{"voronoi-pandas-default-header.csv", "", `"site":\[0,1\]`, "as a point.*pandas"},
		{"voronoi-unit-square.txt", "--size 1", `"area":0\.5\}.*"area":0\.5\}`, `^$`},
		{"voronoi-unit-square.txt", "", `"size":10`, "size of 1"},
		{"voronoi-negative.txt", "", `^$`, `^[^\n]*starts at 0[^\n]*\n$`},
	} {
		args := []string{"classify"}
		if strings.HasPrefix(tc.file, "voronoi") {
			args = []string{"voronoi", "--json", "--sites"}
		}
		args = append(append(args, testenv.Shared(t, "data/awkward/"+tc.file)), strings.Fields(tc.flags)...)
		var stdout, stderr bytes.Buffer
		status := cli.Run(t.Context(), args, os.Stdin, &stdout, &stderr)
		if !regexp.MustCompile(tc.stdout).Match(stdout.Bytes()) || !regexp.MustCompile(tc.stderr).Match(stderr.Bytes()) ||
			(status == 0) != (stdout.Len() > 0) {
			t.Errorf("%s %s: status %d, with\n%s%s", tc.file, tc.flags, status, &stdout, &stderr)
		}
	}
}

func TestAwkwardMessages(t *testing.T) {
	r := bottest.Start(t, bottest.Options{})
	for name, want := range map[string]string{
		"spaced":     "`#.###` is **gliding**",
		"squares":    "`#.###` is **gliding**",
		"typo":       "ine 2, column 3",
		"underscore": "ine 2, column 2",
		"rule-line":  "`#.###` is **other**",
	} {
		posted := r.Moderator.Post(string(testenv.ReadShared(t, "data/awkward/message-"+name+".txt")))
		answer := r.Wait(r.Member.RunOn("Classify rows", posted))
		r.Says(answer, want)
		if answer.Private() != strings.Contains(want, "column") {
			t.Errorf("%s: private is %v", name, answer.Private())
		}
	}
}

func TestAwkwardMessagesInProse(t *testing.T) {
	r := bottest.Start(t, bottest.Options{})
	for name, rows := range map[string][]string{
		"bold-spaced":     {"#.###"},
		"heading":         {"#.###"},
		"legend":          {"#.###"},
		"rule-word":       {"#.###"},
		"rows-in-heading": {"#.###", "########"},
		"span-and-prose":  {"#.###", "##.##", "########"},
	} {
		posted := r.Moderator.Post(string(testenv.ReadShared(t, "data/awkward/message-"+name+".txt")))
		offer := r.Wait(r.Member.RunOn("Classify rows", posted))
		r.Says(offer, "```\n"+strings.Join(rows, "\n")+"\n```")
		answer := r.Wait(r.Member.Press(offer.Message, "Classify these"))
		r.Says(answer, "**gliding**", "`"+rows[len(rows)-1]+"`")
		if !offer.Private() || answer.Private() {
			t.Errorf("%s: only the offer should be private", name)
		}
	}
}
