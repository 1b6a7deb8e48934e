package workbook

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/gridbot/gridbot/engine/solitaire"
)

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
