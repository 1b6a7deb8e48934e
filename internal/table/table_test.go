package table

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/mistake"
)

func hasBit(row Row) bool {
	return slices.ContainsFunc(row, func(c Cell) bool { return c.Whole() == "0" || c.Whole() == "1" })
}

func TestFindLeavesTheGrid(t *testing.T) {
	for _, file := range []string{
		"1,0,1\n0,0,1",
		"1.0 ; 0. ; 1.0e+00\n\n\"0\";\"0\";\"1\" ",
		"Mine, all mine\n 1  0 1\n0 0 1",
		"1,\t0,\t1\t\n0,\t0,\t1\t",
		"Week 3\t\t\n\t\t\nleft\tmiddle\tright\n1\t0\t1\n0\t0\t1",
		"\"1\" ,0,1\n0,0,\"1\" ",
		"0,1,2\n1,0,1\n0,0,1",
		",0,1,2\n0,1,0,1\n1,0,0,1",
		"   0  1  2\n0  1  0  1\n1  0  0  1",
		"row,a,b,c\n1,1,0,1\n2,0,0,1",
		"c1,c2,c3,y\n1,0,1,1\n0,0,1,0",
		"who,a,b,c\n\"Mill;\nthe old\",1,0,1\nInn,0,0,1",
	} {
		found, err := Find(Lines(file), hasBit)
		var got strings.Builder
		for _, row := range found.Rows {
			for i, cell := range row {
				if series := found.Header.Series(); series == nil || slices.Contains(series, i) {
					got.WriteString(cell.Whole())
				}
			}
			got.WriteString("/")
		}
		if err != nil || got.String() != "101/001/" {
			t.Errorf("%q: got %s, %v", file, &got, err)
		}
	}
}

func TestCellsKnowTheirPlaces(t *testing.T) {
	rows, err := Split(',', Lines("\né,\"a\n\n\"\"b\"\"\", c")...)
	if want := (Row{{"é", 2, 1}, {"a\n\n\"b\"", 2, 3}, {"c", 4, 9}}); err != nil || !slices.Equal(rows[0], want) {
		t.Errorf("got %v, %v; want %v", rows, err, want)
	}
	if _, err := Split(',', Lines("a,b\nc,\"d\ne,f")...); !mistake.Is(err) || !strings.HasPrefix(err.Error(), "line 2:") {
		t.Errorf("an open quote gives %v", err)
	}
}

func TestColumnTakesThePlainestName(t *testing.T) {
	for header, want := range map[string]int{"x_err,posX (m),X": 2, "id,pos_x": 1, "x1,x2": -1, "max,y": -1} {
		rows, _ := Split(',', Lines(header)...)
		if got := rows[0].Column(regexp.MustCompile(`^x$`)); got != want {
			t.Errorf("%s: got %d, want %d", header, got, want)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("a;b\n\"1\n\";é;0\n")
	f.Add(" 0 1 2\n0 1 0 1")
	f.Fuzz(func(t *testing.T, file string) {
		found, err := Find(Lines(file), hasBit)
		if err != nil && !mistake.Is(err) {
			t.Fatal(err)
		}
		for _, row := range found.Rows {
			if len(found.Header.Series()) > len(found.Header) || row.Line() < 1 {
				t.Fatalf("the row %v has no place", row)
			}
		}
	})
}

func TestSplitKeepsTheSpacesInAQuotedCell(t *testing.T) {
	rows, err := Split(',', Lines("\"say \"\"yes\"\" , or  \nno\" ,b ")...)
	if err != nil || len(rows) != 1 || rows[0][0].Text != "say \"yes\" , or  \nno" || rows[0][1].Text != "b" {
		t.Errorf("got %v, %v", rows, err)
	}
}
