package workbook

import (
	"errors"
	"fmt"

	"github.com/xuri/excelize/v2"
)

// styles holds the IDs under which a file knows each kind of cell.
type styles struct{ input, heap, note, label, result, warning int }

// addSheets makes both sheets, with everything but their cells.
func addSheets(file *excelize.File) (styles, error) {
	var errs []error
	noting := func(id int, err error) int {
		errs = append(errs, err)
		return id
	}
	fill := func(colour string) excelize.Fill {
		return excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}}
	}
	font := func(colour string, bold bool) *excelize.Font {
		return &excelize.Font{Family: "Calibri", Size: 11, Color: colour, Bold: bold}
	}
	var box []excelize.Border
	for _, side := range []string{"left", "top", "right", "bottom"} {
		box = append(box, excelize.Border{Type: side, Style: 1, Color: "E69F00"})
	}
	centred := &excelize.Alignment{Horizontal: "center"}
	style := styles{
		input: noting(file.NewStyle(&excelize.Style{
			Alignment: centred, Font: font("1D2733", true), Fill: fill("FCF0D4"), Border: box,
		})),
		heap:    noting(file.NewStyle(&excelize.Style{Alignment: centred})),
		note:    noting(file.NewStyle(&excelize.Style{Font: font("5F6B7A", false)})),
		label:   noting(file.NewStyle(&excelize.Style{Font: font("1D2733", true)})),
		result:  noting(file.NewStyle(&excelize.Style{Alignment: centred, Font: font("0072B2", true)})),
		warning: noting(file.NewStyle(&excelize.Style{Font: font("D55E00", true)})),
	}
	shade := noting(file.NewConditionalStyle(&excelize.Style{Fill: fill("D6E8F3")}))
	errs = append(errs, file.SetSheetName(file.GetSheetName(0), stepsSheet))
	noting(file.NewSheet(workingsSheet))

	wholeNumbers := excelize.NewDataValidation(true)
	wholeNumbers.SetSqref("A1:Y1")
	wholeNumbers.SetError(excelize.DataValidationErrorStyleStop, "Not a heap",
		fmt.Sprintf("Type a whole number of stones, up to %d.", MaxStones))
	return style, errors.Join(append(errs,
		wholeNumbers.SetRange(0, MaxStones, excelize.DataValidationTypeWhole, excelize.DataValidationOperatorBetween),
		file.AddDataValidation(stepsSheet, wholeNumbers),
		file.SetConditionalFormat(stepsSheet, fmt.Sprint("A1:Z", lastRow), []excelize.ConditionalFormatOptions{{
			Type: "formula", Format: &shade, Criteria: `IF($AA$3="",AND(ROW()>$AB$1,ROW()<=$AB$1+$AB$2),FALSE)`,
		}}),
		file.SetSheetDimension(stepsSheet, fmt.Sprint("A1:AB", lastRow)), // Streaming readers stop where this says.
		file.SetSheetDimension(workingsSheet, fmt.Sprint("A1:AD", lastRow)),
		file.SetDocProps(&excelize.DocProperties{Title: "Bulgarian solitaire", Creator: "Gridbot"}),
	)...)
}

// setWidths keeps the heaps narrow, so that the results show on the first screen.
// Excel wants columns in order, and excelize writes the last one set first.
func setWidths(stream *excelize.StreamWriter) error {
	const stepColumn, labelColumn = MaxStones + 1, MaxStones + 2
	return errors.Join(
		stream.SetColWidth(labelColumn, labelColumn, 27),
		stream.SetColWidth(stepColumn, stepColumn, 9),
		stream.SetColWidth(1, MaxStones, 3.7),
	)
}
