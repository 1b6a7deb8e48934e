package workbook_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/testenv"
	"github.com/gridbot/gridbot/internal/workbook"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, heaps ...int) *excelize.File {
	t.Helper()
	file := must(excelize.OpenReader(bytes.NewReader(must(workbook.Solitaire(must(solitaire.Play(heaps...)))))))
	t.Cleanup(func() { file.Close() })
	return file
}

// retype replaces the first row, as a user would, and returns both sheets as Gnumeric recalculates them.
func retype(t *testing.T, typed ...any) (steps, workings [][]string) {
	t.Helper()
	ssconvert, file, dir := testenv.Program(t, "ssconvert"), open(t, 4, 3), t.TempDir()
	row := make([]any, workbook.MaxStones)
	copy(row, typed)
	if err := file.SetSheetRow("Solitaire", "A1", &row); err != nil {
		t.Fatal(err)
	}
	if err := file.SaveAs(filepath.Join(dir, "in.xlsx")); err != nil {
		t.Fatal(err)
	}
	convert := exec.CommandContext(t.Context(), ssconvert, "--recalc", "--export-file-per-sheet", "in.xlsx", "%s.csv")
	convert.Dir = dir
	if out, err := convert.CombinedOutput(); err != nil {
		t.Fatalf("ssconvert: %v\n%s", err, out)
	}
	read := func(name string) [][]string {
		return must(csv.NewReader(bytes.NewReader(must(os.ReadFile(filepath.Join(dir, name))))).ReadAll())
	}
	return read("Solitaire.csv"), read("Workings.csv")
}

func line(cells []string) string { return strings.TrimSpace(strings.Join(cells, " ")) }

func checkSheet(t *testing.T, rows [][]string, heaps []int) {
	t.Helper()
	game := must(solitaire.Play(heaps...))
	if len(rows) != 101 {
		t.Fatalf("%v: %d rows", heaps, len(rows))
	}
	position := game.Start
	for i, row := range rows[1:] {
		if position = position.Next(); line(row[:25]) != position.String() {
			t.Fatalf("%v: row %d is %q, want %v", heaps, i+2, row, position)
		}
	}
	got := slices.Concat(rows[0][26:28], rows[1][26:28])
	if want := []string{"Repetition begins at step", strconv.Itoa(game.RepetitionBegins), "Cycle length", strconv.Itoa(game.CycleLength)}; !slices.Equal(got, want) {
		t.Errorf("%v: the results are %q, want %q", heaps, got, want)
	}
}

func TestTypingOtherHeapsRecalculates(t *testing.T) {
	for _, heaps := range [][]int{
		{1, 0, 5, 3, 0, 0, 5, 1, 2, 4},
		{1, 0, 3, 2},
		{1},
		append(make([]int, 24), 25),
		slices.Repeat([]int{1}, 25),
		{2, 2, 4},
		{11, 1, 12},
	} {
		typed := make([]any, len(heaps))
		for i, heap := range heaps {
			if heap > 0 || i == 1 { // a gap is an empty cell or a zero
				typed[i] = heap
			}
		}
		steps, workings := retype(t, typed...)
		checkSheet(t, steps, heaps)
		for i, stored := range must(open(t, heaps...).GetRows("Workings")) {
			if line(stored) != line(workings[i]) {
				t.Fatalf("%v: row %d of the workings is stored as %q, but calculates as %q", heaps, i+1, stored, workings[i])
			}
		}
	}
}

func TestBadHeapsGetAWarningInsteadOfResults(t *testing.T) {
	for _, c := range []struct {
		typed []any
		want  string
	}{
		{nil, "no stones"},
		{[]any{20, 6}, "more than 25"},
		{[]any{4, "three"}, "text"},
		{[]any{2.5, 0.5}, "whole numbers"},
		{[]any{4, -1}, "whole numbers"},
	} {
		rows, _ := retype(t, c.typed...)
		if warning := rows[2][26]; !strings.Contains(warning, c.want) || rows[0][27] != "" || rows[1][27] != "" {
			t.Errorf("%v: warning %q with results %q and %q", c.typed, warning, rows[0][27], rows[1][27])
		}
	}
}

func TestPreviewsFindStoredNumbers(t *testing.T) {
	heaps := []int{5, 5, 4, 3, 2, 1, 1}
	file := open(t, heaps...)
	checkSheet(t, must(file.GetRows(file.GetSheetName(0))), heaps)
	for _, cell := range []string{"A2", "AB1", "AB2"} {
		if kind := must(file.GetCellType("Solitaire", cell)); kind != excelize.CellTypeUnset {
			t.Errorf("%s is stored as type %d, not as a number", cell, kind)
		}
	}
}

func TestPartsArePlainAndInOrder(t *testing.T) {
	data := must(workbook.Solitaire(must(solitaire.Play(4, 3))))
	parts := must(zip.NewReader(bytes.NewReader(data), int64(len(data))))
	var sheet struct {
		Dimension struct {
			Ref string `xml:"ref,attr"`
		} `xml:"dimension"`
		Columns []struct {
			Min int `xml:"min,attr"`
		} `xml:"cols>col"`
	}
	if err := xml.Unmarshal(must(fs.ReadFile(parts, "xl/worksheets/sheet1.xml")), &sheet); err != nil || sheet.Dimension.Ref != "A1:AB101" || len(sheet.Columns) != 27 {
		t.Errorf("the first sheet starts %+v (%v)", sheet, err)
	}
	for i, column := range sheet.Columns {
		if column.Min != i+1 {
			t.Fatalf("the columns are out of order: %v", sheet.Columns)
		}
	}
	for _, part := range parts.File {
		if kind := filepath.Ext(part.Name); kind != ".xml" && kind != ".rels" {
			t.Errorf("the workbook holds %s", part.Name)
		}
	}
}

func TestTooManyStones(t *testing.T) {
	if _, err := workbook.Solitaire(must(solitaire.Play(13, 13))); !mistake.Is(err) || !strings.Contains(fmt.Sprint(err), "up to 25 stones") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkSolitaire(b *testing.B) {
	game := must(solitaire.Play(4, 3))
	for b.Loop() {
		must(workbook.Solitaire(game))
	}
}
