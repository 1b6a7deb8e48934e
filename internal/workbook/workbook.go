// Package workbook writes spreadsheets: a plain table, and Bulgarian solitaire
// in ordinary formulas, which play whatever heaps are typed into its first row.
package workbook

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// A Column is a heading, and how the cells under it are kept.
type Column struct {
	Heading string
	Width   float64
	// Numeric makes numbers of the cells that read as one. Any other cell is text, whatever it looks like.
	Numeric bool
}

// textFormat is Excel's built-in "@", which keeps a cell text even after it is edited.
const textFormat = 49

// Table returns an .xlsx file of one sheet.
func Table(sheet string, columns []Column, rows [][]string) ([]byte, error) {
	file := excelize.NewFile()
	defer file.Close()
	bold, boldErr := file.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	text, textErr := file.NewStyle(&excelize.Style{NumFmt: textFormat})
	last, lastErr := excelize.CoordinatesToCellName(len(columns), len(rows)+1)
	err := errors.Join(boldErr, textErr, lastErr,
		file.SetSheetName(file.GetSheetName(0), sheet), file.SetSheetDimension(sheet, "A1:"+last))
	if err != nil {
		return nil, err
	}

	cells := make([][]excelize.Cell, len(rows)+1)
	widths := make([]float64, len(columns))
	for i, column := range columns {
		widths[i] = column.Width
		cells[0] = append(cells[0], excelize.Cell{StyleID: bold, Value: column.Heading})
		for r, row := range rows {
			cells[r+1] = append(cells[r+1], column.cell(row[i], text))
		}
	}
	if err := writeRows(file, sheet, cells, widths); err != nil {
		return nil, err
	}
	return pack(file)
}

func (c Column) cell(value string, textStyle int) excelize.Cell {
	number, err := strconv.ParseFloat(value, 64)
	switch {
	case value == "":
		return excelize.Cell{}
	case c.Numeric && err == nil:
		return excelize.Cell{Value: number}
	}
	return excelize.Cell{StyleID: textStyle, Value: value}
}

func pack(file *excelize.File) ([]byte, error) {
	data, err := file.WriteToBuffer()
	if err != nil {
		return nil, fmt.Errorf("packing the workbook: %w", err)
	}
	return data.Bytes(), nil
}

// writeRows streams a sheet, which is excelize's one way to store a number beside its formula.
func writeRows(file *excelize.File, sheet string, rows [][]excelize.Cell, widths []float64) error {
	stream, err := file.NewStreamWriter(sheet)
	if err != nil {
		return err
	}
	// Excel wants columns in order, and excelize writes the last one set first.
	for i, width := range slices.Backward(widths) {
		if err := stream.SetColWidth(i+1, i+1, width); err != nil {
			return err
		}
	}
	for i, row := range rows {
		cells := make([]any, len(row))
		for j, cell := range row {
			cells[j] = cell
		}
		if err := stream.SetRow(fmt.Sprint("A", i+1), cells); err != nil {
			return err
		}
	}
	return stream.Flush()
}
