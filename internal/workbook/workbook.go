// Package workbook writes spreadsheets: a plain table, and Bulgarian solitaire
// in ordinary formulas, which play whatever heaps are typed into its first row.
package workbook

import (
	"errors"
	"fmt"

	"github.com/xuri/excelize/v2"

	"github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/mistake"
)

// MaxStones is the most stones that the workbook plays. It has a column for each.
const MaxStones = 25

// lastRow holds step 100. No game of MaxStones stones needs a third of that.
const lastRow = 101

// Solitaire returns an .xlsx file with the game's heaps typed in. Each formula
// is stored with its value, so that previews, which calculate nothing, show it.
func Solitaire(game solitaire.Game) ([]byte, error) {
	if stones := game.Start.Stones(); stones > MaxStones {
		return nil, mistake.New("the workbook takes up to %d stones, and these heaps hold %d", MaxStones, stones)
	}
	file := excelize.NewFile()
	defer file.Close()
	style, err := addSheets(file)
	if err != nil {
		return nil, fmt.Errorf("laying out the workbook: %w", err)
	}

	var steps, workings [][]excelize.Cell
	for row, position := 1, game.Start; row <= lastRow; row, position = row+1, position.Next() {
		steps = append(steps, stepsRow(game, row, position, style))
		workings = append(workings, workingsRow(game, row, position))
	}
	err = errors.Join(writeRows(file, stepsSheet, steps, setWidths),
		writeRows(file, workingsSheet, workings, setWidths))
	if err != nil {
		return nil, fmt.Errorf("filling the workbook: %w", err)
	}
	return pack(file)
}

func pack(file *excelize.File) ([]byte, error) {
	data, err := file.WriteToBuffer()
	if err != nil {
		return nil, fmt.Errorf("packing the workbook: %w", err)
	}
	return data.Bytes(), nil
}

// writeRows streams a sheet, which is excelize's one way to store a number beside its formula.
func writeRows(
	file *excelize.File, sheet string, rows [][]excelize.Cell, widen func(*excelize.StreamWriter) error,
) error {
	stream, err := file.NewStreamWriter(sheet)
	if err != nil {
		return err
	}
	if err := widen(stream); err != nil {
		return err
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
