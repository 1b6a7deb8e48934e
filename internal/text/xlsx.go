package text

import (
	"bytes"
	"encoding/csv"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
)

const (
	// maxWorkbookBytes bounds a workbook as it is saved, unpacked and written as CSV.
	maxWorkbookBytes = 16 << 20
	// maxCopiedBytes bounds the copies that excelize may make of a long text that many cells share.
	maxCopiedBytes = 256 << 20
)

var (
	errNoWorkbook = mistake.New("this is a document, a zip archive or a workbook that cannot be read: " +
		"save it as .xlsx, CSV or plain text")
	errLargeWorkbook = mistake.New("this workbook unpacks to more than the limit of %s: save it as CSV",
		english.Bytes(maxWorkbookBytes))
)

// IsWorkbook reports whether a file starts as an .xlsx file does.
func IsWorkbook(head []byte) bool { return bytes.HasPrefix(head, []byte("PK\x03\x04")) }

// ReadShown is like [ReadAll] for a workbook, but its cells are as the sheet shows them: 50% for the value 0.5.
func ReadShown(workbook []byte) (string, error) {
	shown, err := workbookAsCSV(bytes.NewReader(workbook), false)
	if err != nil {
		return "", err
	}
	return ReadAll(shown)
}

// workbookAsCSV returns the one visible sheet of an .xlsx file that has anything in it.
// Cells have their values if raw is set, and else what their number formats show.
func workbookAsCSV(r io.Reader, raw bool) (io.Reader, error) {
	saved, err := io.ReadAll(io.LimitReader(r, maxWorkbookBytes+1))
	if err != nil {
		return nil, err
	}
	book, err := excelize.OpenReader(bytes.NewReader(saved), excelize.Options{
		RawCellValue: raw, UnzipSizeLimit: maxWorkbookBytes, UnzipXMLSizeLimit: maxWorkbookBytes,
	})
	if len(saved) > maxWorkbookBytes || err != nil && strings.Contains(err.Error(), "unzip size") {
		return nil, errLargeWorkbook
	}
	if err != nil || book.SheetCount == 0 {
		return nil, errNoWorkbook
	}
	var found [][]string
	var foundIn string
	for _, sheet := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(sheet); !visible {
			continue
		}
		switch rows, err := readSheet(book, sheet); {
		case err != nil:
			return nil, err
		case rows != nil && found != nil:
			return nil, mistake.New("this workbook has data in both %q and %q: keep one sheet, or save it as CSV",
				foundIn, sheet)
		case rows != nil:
			found, foundIn = rows, sheet
		}
	}
	var out bytes.Buffer
	return &out, csv.NewWriter(&out).WriteAll(found)
}

// readSheet returns equally long rows, from the cell A1 to the last row and column that have a value.
func readSheet(book *excelize.File, sheet string) (rows [][]string, err error) {
	source, err := book.Rows(sheet)
	if err != nil {
		return nil, errNoWorkbook
	}
	// Before the first row, Columns only loads the texts that cells share.
	if _, err := source.Columns(); err != nil {
		return nil, errNoWorkbook
	}
	if mostCopiedBytes(book) > maxCopiedBytes {
		return nil, errLargeWorkbook
	}
	width, size := 0, 0
	for height := 1; source.Next(); height++ {
		row, err := source.Columns()
		if err != nil {
			return nil, errNoWorkbook
		}
		if len(row) == 0 {
			continue
		}
		// An empty cell counts for the 16 bytes that it takes in memory.
		width, size = max(width, len(row)), size+len(strings.Join(row, ""))
		if size+16*width*height > maxWorkbookBytes {
			return nil, errLargeWorkbook
		}
		rows = append(append(rows, make([][]string, height-1-len(rows))...), row)
	}
	if source.Error() != nil {
		return nil, errNoWorkbook
	}
	for i, row := range rows {
		rows[i] = slices.Concat(row, make([]string, width-len(row)))
	}
	return rows, nil
}

// mostCopiedBytes supposes that every cell, which takes two closing tags, has the longest shared text.
func mostCopiedBytes(book *excelize.File) int64 {
	var longest, tags int
	for _, shared := range book.SharedStrings.SI {
		longest = max(longest, len(shared.String()))
	}
	for _, part := range book.Pkg.Range {
		if content, ok := part.([]byte); ok {
			tags += bytes.Count(content, []byte("</"))
		}
	}
	return int64(longest) * int64(tags/2)
}
