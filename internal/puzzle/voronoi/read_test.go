package voronoi

import (
	"slices"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/mistake"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "0 2.5\n6.25 10\n"
	for _, file := range []string{
		clean,
		"\uFEFFx,y\r\n0,2.5\r\n6.25,10",
		"My points\n```\n 0\u00a02.5\n\n6.25 , 10\t\n```\n",
		"\"X\";\"Y\"\n0;2,5\n6,25;10\n;\n",
		"0\t2,5\n6,250\t10\n",
		"0,\"2,5\"\n\"6,25\",10\n",
		"y,x\n2.5,0\n10,6.25",
		"(0,2.5)(6.25, 10)",
		"-0 25e-1 / +6.25 10.",
	} {
		diagram, _, err := Read(strings.NewReader(file), 10, "")
		if got := FormatSites(diagram.Sites()); err != nil || got != clean {
			t.Errorf("%q: read as %q, %v", file, got, err)
		}
	}
}

func TestFileMistakes(t *testing.T) {
	const oneSite = `, expected one site such as "2.5 7" or "2.5,7"`
	for file, want := range map[string]string{
		"":                             "the input is empty",
		"1 2":                          "there must be from 2 to 10000 points, not 1",
		"x y\n1 2\n\n3 4\n1.0,2":       "line 5: the site (1, 2) repeats the one on line 2",
		"1 2\n3 2000.5":                "line 2: the site (3, 2000.5) is outside the square from 0 to 2000",
		"1 2\n−3 4":                    "line 2: the site (-3, 4) is outside the square, which starts at 0: shift the points so that none is negative",
		"1 2\n3":                       "line 2: found 1 number" + oneSite,
		"x = [1, 4]\ny = [2, 7]":       "line 1: this lists every site's x: write one site to a line, as x and then y",
		"x,1,4\ny,2,7":                 "line 1: this lists every site's x: write one site to a line, as x and then y",
		"1 2 3\n4 5 6":                 "line 1: found 3 numbers" + oneSite,
		"1,5 2,5\n4,5 6,5":             "line 1: found 4 numbers" + oneSite,
		"1 2 home\n3 4\n5 6":           `line 1, column 5: found "h", expected a number`,
		"1 2\n3 NaN":                   `line 2, column 3: found "N", expected a number`,
		"1 2\n3 4.5.6":                 `line 2, column 3: found "4.5.6", expected a number`,
		"1;2\n3;1,250":                 "line 2, column 3: 1,250 may mean 1.250 or 1250: write one of those",
		strings.Repeat("1 2\n", 10001): "line 10001: there may be up to 10,000 points",
	} {
		_, _, err := Read(strings.NewReader(file), 2000, "")
		if got, _ := mistake.Message(err); got != want {
			t.Errorf("%.40q: got %v, want %s", file, err, want)
		}
	}
}

func TestSquareIsFittedToTheSites(t *testing.T) {
	for reach, want := range map[string]int{"3": 10, "10": 10, "10.1": 20, "100": 100, "583": 600, "1001": 2000, "4000": 4000} {
		diagram, notes, err := Read(strings.NewReader("0 0\n1 "+reach), Fitted, "")
		if err != nil || diagram.Size != want || len(notes) != 1 {
			t.Errorf("up to %s: size %d, notes %q, %v; want size %d", reach, diagram.Size, notes, err, want)
		}
	}
}

func FuzzVoronoi(f *testing.F) {
	for _, seed := range []string{"2 5\n6 5", "x;y\n1,5;2\n3;4", "(0,0)(10,0)(10,10)(0,10)(5,5)", "1e-20 0\n0 0\n0 1e-25",
		"2\nid,y,x\n\"a\",1,2\nb,3,4", "p = array([[1., 2.],\n[3., 4.]])", ",0,1\n0,1,2\n1,3,4", "Well 1 2\nInn 3 4"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		if _, err := readList(strings.NewReader(input), 0); err != nil && !mistake.Is(err) {
			t.Fatalf("%v is not fit for the user", err)
		}
		diagram, _, err := Read(strings.NewReader(input), Fitted, "")
		if err != nil {
			if !mistake.Is(err) {
				t.Fatalf("%v is not fit for the user", err)
			}
			return
		}
		again, _, err := Read(strings.NewReader(FormatSites(diagram.Sites())), diagram.Size, "")
		if err != nil || !slices.Equal(again.Sites(), diagram.Sites()) {
			t.Fatalf("the sites do not survive being written: %v", err)
		}
		share := 0.0
		for _, cell := range diagram.Cells {
			share += cell.Area / float64(diagram.Size*diagram.Size)
		}
		if !(share > 1-1e-9 && share < 1+1e-9) {
			t.Fatalf("the cells cover %v of the square", share)
		}
	})
}

func TestTablesAndArrays(t *testing.T) {
	const clean = "1 2.5\n6 4\n"
	for file, note := range map[string]string{
		"name,x,y\nOld Mill,1,2.5\n\"Inn, the\",6,4":                   "",
		"Y (m);id;X (m);weight\n2,5;7;1;3\n4;8;6;":                     "",
		"y,x,\n2.5,1,0\n4,6,1":                                         "",
		"x,y,,\n1,2.5,,\n6,4,,":                                        "",
		"#,x,y\n7,1,2.5\n9,6,4":                                        "",
		"name,x,y\nA,1,2.5\nB,6,4\nTotal,7,6.5":                        "as a total",
		"name,x,y\n,m,m\nMill,1,2.5\nWell,6,4":                         "as the units",
		"y x\n(km) (km)\n2.5 1\n4 6":                                   "as the units",
		"lat;lon\n°N;°E\n2,5;1\n4;6":                                   "as the units",
		"name,x,y\n\"Old\nMill\",1,2.5\n\"Inn\n\n2,3\n\",6,4":          "",
		"\"Old\nMill\",1,2.5\nInn,6,4":                                 "",
		"\"y\n(m)\",\"x\n(m)\"\n2.5,1\n4,6":                            "",
		"y x\n2.5,1\n4,6":                                              "",
		"(y, x)\n(2.5, 1)\n(4, 6)":                                     "",
		"0 1 2.5\n1 6 4":                                               "as an index",
		"y/x\n2.5/1\n4/6":                                              "",
		"name,x,y\n5\" nail,1,2.5\nInn,6,4":                            "",
		"X = [[1, 2.5], [6, 4]]":                                       "",
		"row,y,x\n1,2.5,1\n2,4,6":                                      "",
		"y,x,y_err,x_err\n2.5,1,0,0\n4,6,0,0":                          "",
		"name,x,y\nOld\tMill; inn,1,2.5\nMean Street,6,4":              "",
		"Home (1, 2.5)\nB: (6, 4)":                                     "",
		"posY,posX\n2.5,1\n4,6":                                        "",
		"# y x\n2.5 1\n4 6":                                            "",
		",x,y\n0,1,2.5\n1,6,4":                                         "",
		"     y  x\n0  2.5  1\n1  4.0  6":                              "as an index",
		"\"id\" \"y\" \"x\"\n\"1\" 7 2.5 1\n\"2\" 8 4 6":               "",
		"Well 1 2.5\nOld Mill 6 4":                                     "",
		"1,2.5,home\n6,4,work":                                         "",
		"2\n1 2.5\n6 4":                                                "",
		"points = np.array([[1. , 2.5],\n [6. , 4. ]], dtype=float32)": "",
		"[(np.float64(1.0), np.float64(2.5)), (6, 4)]":                 "",
		"{{1, 2.5}, {6, 4}}":                                           "",
		"A(1, 2.5) B(6, 4)":                                            "",
		"[\n[1, 2.5],\n[6, 4]\n]":                                      "",
		",0,1\n0,1,2.5\n1,6,4":                                         "as an index",
		"1 1 2.5\n2 6 4":                                               "as an index",
		"x1,x2\n1,2.5\n6,4":                                            "as a header",
		"Plot of y against x\n1 2.5\n6 4":                              "skipped line 1",
		"2024, spring\n1 2.5\n6 4":                                     "as a title",
		"Points 1 to 2\n1 2.5\n6 4":                                    "as a title",
	} {
		diagram, notes, err := Read(strings.NewReader(file), 10, "")
		got, said := FormatSites(diagram.Sites()), strings.Join(notes, " ")
		if err != nil || got != clean || !strings.Contains(said, note) || (said == "") != (note == "") {
			t.Errorf("%q: read as %q with the notes %q, %v", file, got, notes, err)
		}
	}
	for file, want := range map[string]string{
		"3\n1 2\n3 4":                          "line 1: found 1 number, expected a site or the number of sites, which is 2",
		"id;x;y\n1;2;3\n2;;1,5":                "line 3: expected up to 3 fields",
		",x,y\n0,1,\n1,6,":                     "line 2: expected up to 3 fields",
		"name,x,y\nWell,,\nA,1,2\nB,3,4":       "line 2: expected a number",
		"name,x,y\nWell,n/a,n/a\nA,1,2\nB,3,4": "line 2: expected up to 3 fields",
		"name,x,y\n\"Well,5,6\nA,1,2\nB,3,4":   "line 2: a quotation mark",
		",x\n0,1\n1,6":                         "line 2: expected up to 3 fields",
		"first: (1, 2)\n(3, 4)\n(5, 6)":        `line 1, column 1: found "f"`,
		"1.5,abc\n3,4\n5,6":                    `line 1, column 5: found "a"`,
		"x=1 y=2\nx=3 y=4":                     `line 1, column 1: found "x"`,
		"id,x,y\n1,2,3\n2,4,5,6":               "line 3: expected up to 3 fields",
		"1,NaN,5\n2,NaN,6":                     `line 1, column 3: found "N"`,
		"Well 1 2\n3 4\n5 6":                   `line 1, column 1: found "W"`,
		"[[1, 2],\n ...,\n [3, 4]]":            `line 2, column 2: found "..."`,
	} {
		if _, _, err := Read(strings.NewReader(file), 10, ""); !mistake.Is(err) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", file, err, want)
		}
	}
}

func TestACommaIsReadAsChosen(t *testing.T) {
	const file = "1;2\n3;1,250"
	_, _, err := Read(strings.NewReader(file), 2000, "")
	readings := mistake.Readings(err)
	if len(readings) != 2 {
		t.Fatalf("got %v", err)
	}
	for i, want := range []float64{1.25, 1250} {
		diagram, _, err := Read(strings.NewReader(file), 2000, readings[i].Value)
		if err != nil || diagram.Sites()[1].Y != want {
			t.Errorf("%s: got %v, %v", readings[i].Label, diagram.Sites(), err)
		}
	}
}
