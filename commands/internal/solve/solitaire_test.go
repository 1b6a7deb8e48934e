package solve_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

func TestSolitaire(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	play := func(heaps string) *standin.Interaction { return r.Member.Run("solitaire", standin.Opt("heaps", heaps)) }

	small := r.Wait(play("3, 4"))
	r.Says(small, "begins at step 1, with a cycle of 4 steps", "1: 3 2 2  ← the cycle\n2: 3 2 1 1\n", "5: 3 2 2  ← again")
	if picture, _ := small.File("solitaire.png"); !strings.Contains(picture.Description, "from 4 3") {
		t.Errorf("the picture's alt text is %q", picture.Description)
	}
	attached, _ := small.File("solitaire.xlsx")
	book, err := excelize.OpenReader(bytes.NewReader(attached.Data))
	if err != nil {
		t.Fatal(err)
	}
	if cycle, _ := book.GetCellValue(book.GetSheetName(0), "AB2"); cycle != "4" {
		t.Errorf("the workbook's AB2 is %q", cycle)
	}

	long := r.Wait(play("5 5 4 3 2 1 1"))
	r.Says(long, "step 30, with a cycle of 1 step", "\n…\n27: ")
	if steps, _ := long.File("steps.txt"); bytes.Count(steps.Data, []byte(": ")) != 32+2 {
		t.Errorf("steps.txt is %q", steps.Data)
	}

	for _, heaps := range []string{"10000", strings.Repeat("4 ", 2500)} {
		largest := r.Wait(play(heaps))
		r.Says(largest, "10,000 stones", "a cycle of 141 steps", "← again", "up to 25 stones come with a workbook")
		if _, ok := largest.File("solitaire.xlsx"); ok {
			t.Error("10,000 stones came with a workbook")
		}
	}

	r.Refuses(play("10001"), "limit of 10,000 stones")
	r.Refuses(play("4 @everyone"), "column 3")
}
