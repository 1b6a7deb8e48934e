package workbook

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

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
	// The heaps are narrow, so that the results beside the step show on the first screen.
	widths := append(slices.Repeat([]float64{3.7}, MaxStones), 9, 27)
	err = errors.Join(writeRows(file, stepsSheet, steps, widths), writeRows(file, workingsSheet, workings, widths))
	if err != nil {
		return nil, fmt.Errorf("filling the workbook: %w", err)
	}
	return pack(file)
}

// Both sheets have a row for each step. The formulas use only functions that
// Excel, LibreOffice, Google Sheets and Gnumeric share, and no arrays.
const (
	stepsSheet    = "Solitaire"
	workingsSheet = "Workings"
)

// stepsRow is a row of the first sheet: the heaps in A to Y, the step in Z, and the results beside them.
func stepsRow(game solitaire.Game, row int, position solitaire.Position, style styles) []excelize.Cell {
	cells := make([]excelize.Cell, MaxStones)
	for i := range cells {
		if row == 1 {
			cells[i].StyleID = style.input
		} else {
			moved := fmt.Sprintf("%s!$A%d:$Z%[2]d", workingsSheet, row-1)
			cells[i] = excelize.Cell{
				StyleID: style.heap, Value: "",
				Formula: fmt.Sprintf(`IF(COUNTIF(%s,">0")<%d,"",LARGE(%[1]s,%[2]d))`, moved, i+1),
			}
		}
		if i < len(position) {
			cells[i].Value = position[i]
		}
	}
	cells = append(cells, excelize.Cell{StyleID: style.note, Value: fmt.Sprint("step ", row-1)})

	result := func(label string, value int, formula string) []excelize.Cell {
		return append(cells,
			excelize.Cell{StyleID: style.label, Value: label},
			excelize.Cell{StyleID: style.result, Value: value, Formula: `IF($AA$3="",` + formula + `,"")`})
	}
	returns := fmt.Sprintf("%s!$AB$1:$AB$%d", workingsSheet, lastRow)
	switch row {
	case 1:
		return result("Repetition begins at step",
			game.RepetitionBegins, fmt.Sprintf("MATCH(MAX(%s),%[1]s,0)-1", returns))
	case 2:
		return result("Cycle length", game.CycleLength, fmt.Sprintf("MAX(%s)", returns))
	case 3:
		return append(cells, excelize.Cell{StyleID: style.warning, Value: "", Formula: inputCheck()})
	case 4:
		return append(cells, excelize.Cell{StyleID: style.note, Value: "Type other heaps into A1:Y1, in any order."})
	case 5:
		return append(cells, excelize.Cell{StyleID: style.note, Value: "The first turn of the cycle is shaded."})
	}
	return cells
}

// inputCheck is the formula that says what is wrong with the first row, or is empty.
func inputCheck() string {
	return strings.ReplaceAll(fmt.Sprintf(
		`IF(COUNT(@)+COUNTBLANK(@)<%[1]d,"Row 1 holds text; type numbers.",`+
			`IF(SUM(@)=0,"Row 1 holds no stones.",`+
			`IF(SUM(@)<>%[2]s!$AC$1,"Heaps are whole numbers from 1.",`+
			`IF(SUM(@)>%[1]d,"Row 1 holds more than %[1]d stones.",""))))`,
		MaxStones, workingsSheet), "@", "$A$1:$Y$1")
}

// workingsRow plays one step. A is the new heap, and B to Z are the old ones,
// largest first and one stone smaller. AA joins them into a key for the
// position, and AB finds how many steps later that key comes again, or is 0.
func workingsRow(game solitaire.Game, row int, position solitaire.Position) []excelize.Cell {
	heaps := fmt.Sprintf("%s!$A%d:$Y%[2]d", stepsSheet, row)
	cells := []excelize.Cell{{Value: len(position), Formula: fmt.Sprintf(`COUNTIF(%s,">0")`, heaps)}}
	key, keyParts := []string{strconv.Itoa(len(position))}, []string{fmt.Sprint("A", row)}
	for i := range MaxStones {
		left := 0
		if i < len(position) {
			left = position[i] - 1
		}
		cells = append(cells, excelize.Cell{
			Value: left, Formula: fmt.Sprintf("IF($A%d<%d,0,INT(LARGE(%s,%[2]d))-1)", row, i+1, heaps),
		})
		key, keyParts = append(key, strconv.Itoa(left)), append(keyParts, fmt.Sprintf("%c%d", 'B'+i, row))
	}

	later := 0
	if row-1 >= game.RepetitionBegins && row+game.CycleLength <= lastRow {
		later = game.CycleLength
	}
	cells = append(cells,
		excelize.Cell{Value: strings.Join(key, "_"), Formula: strings.Join(keyParts, `&"_"&`)},
		excelize.Cell{Value: later, Formula: fmt.Sprintf("IFERROR(MATCH(AA%d,AA%d:AA$%d,0),0)", row, row+1, lastRow+1)})
	if row == 1 {
		// A fraction or a negative heap makes this differ from the sum of what was typed.
		cells = append(cells, excelize.Cell{Value: position.Stones(), Formula: "SUM(A1:Z1)"}, excelize.Cell{
			Value: "A: the new heap. B to Z: the old heaps, less a stone. AA: the position as text. AB: " +
				"steps until it comes again. AC1: all stones.",
		})
	}
	return cells
}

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
