package text

import (
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/gridbot/gridbot/internal/mistake"
)

func TestAWorkbookReadsAsCSV(t *testing.T) {
	long := strings.Repeat("x", 30_000)
	for _, c := range []struct {
		want string
		fill func(book *excelize.File) error
	}{
		{"A,,\n,,\n1.25,1,\"a\nb\"\n", func(book *excelize.File) error {
			rounded, _ := book.NewStyle(&excelize.Style{NumFmt: 1})
			_, _ = book.NewSheet("Empty")
			_ = book.SetCellStr("Sheet1", "A1", "A")
			_ = book.SetCellStyle("Sheet1", "A3", "D9", rounded)
			return book.SetSheetRow("Sheet1", "A3", &[]any{1.25, true, "a\nb"})
		}},
		{",\n,B\n", func(book *excelize.File) error { return book.SetCellStr("Sheet1", "B2", "B") }},
		{`data in both "Sheet1" and "More"`, func(book *excelize.File) error {
			_, _ = book.NewSheet("More")
			_ = book.SetCellStr("More", "A1", "B")
			return book.SetCellStr("Sheet1", "A1", "A")
		}},
		{"limit of 16 MiB", func(book *excelize.File) error { return book.SetCellStr("Sheet1", "XFD1000", "far") }},
		{"limit of 16 MiB", func(book *excelize.File) error {
			book.Pkg.Store("xl/media/zeros", make([]byte, maxWorkbookBytes))
			return nil
		}},
		{"limit of 16 MiB", func(book *excelize.File) error {
			row := strings.Split(strings.Repeat("a,", 10_000)+long, ",")
			return book.SetSheetRow("Sheet1", "A1", &row)
		}},
	} {
		book := excelize.NewFile()
		if err := c.fill(book); err != nil {
			t.Fatal(err)
		}
		saved, err := book.WriteToBuffer()
		if err != nil {
			t.Fatal(err)
		}
		got, err := ReadAll(saved)
		if message, _ := mistake.Message(err); got != c.want && !strings.Contains(message, c.want) {
			t.Errorf("got %.40q, %v; want %q", got, err, c.want)
		}
	}
}
