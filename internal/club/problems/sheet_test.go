package problems

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

// read returns a sheet's problems as of 2 January 2027.
func read(file []byte) (problems []store.DailyProblem, err error) {
	today, _ := daily.Parse("2027-01-02")
	rows, _, err := readSheet(file)
	for _, row := range rows {
		row.Fields["lines"] = "one"
		p, err := row.problem(store.DailyProblem{}, today)
		if err != nil {
			return nil, row.blame(err)
		}
		problems = append(problems, p)
	}
	return problems, err
}

// check compares "answer@date" of a sheet's last problem, or else its mistake, with a part of that.
func check(t *testing.T, file []byte, want string) {
	t.Helper()
	problems, err := read(file)
	got, _ := mistake.Message(err)
	if err == nil {
		last := FieldsOf(problems[len(problems)-1])
		got = "=" + last["answer"] + "@" + last["date"] + ";"
	}
	if !strings.Contains(got, want) {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}

func TestACSVIsReadOrItsRowIsNamed(t *testing.T) {
	const header = "title,statement,answer,date\n"
	for file, want := range map[string]string{
		"\uFEFFSpring term\r\n\r\nAnswer;Title;Statement\r\n0,5;T;S\r\n;;\r\n": "=0,5@;",

		header + "T,S,007,2027-02-03":               "=007@2027-02-03;",
		header + "T,S,a,2027/2/3 00:00:00":          "=a@2027-02-03;",
		header + "T,S,a,13/2/2027":                  "=a@2027-02-13;",
		header + "T,S,a,2/13/27":                    "=a@2027-02-13;",
		header + "T,S,a,3.3.2027":                   "=a@2027-03-03;",
		header + "T,S,a,3 February 2027":            "=a@2027-02-03;",
		header + "T,S,a,3/2/2027":                   "row 2 (T): is 3/2/2027 3 February or 2 March?",
		header + "T,S,a,3 February":                 "=a@2027-02-03;",
		header + "T,S,a,Monday":                     "=a@2027-01-04;",
		header + "T,S,a,1 January":                  "cannot tell which coming day",
		header + "T,S,a,31/2/2027":                  "cannot tell which coming day",
		header + `T,S,P(A\|B) | b`:                  `=P(A\|B) | b@;`,
		header + "T,S,a|b":                          "row 2 (T): the answer has an unclear bar",
		header + "T,\"S\n\nS\",a\n\nU,S,":           "row 4 (U): the answer is missing",
		header + "T,Add 1, 2,3,":                    "row 2: it has more cells",
		header + "T,S,02-Jan":                       "probably rewritten",
		header + "T,#NAME?,a":                       "probably rewritten",
		header + "T,caf\xe9,a":                      "not UTF-8",
		header + strings.Repeat("T,S,a\n", 1001):    "up to 1,000 problems",
		header:                                      "no problem below",
		"title,statement,answer,Answer\nT,S,a,b":    "two columns are headed answer",
		"title,statement,answer,picture\nT,S,a,p":   "cannot bring a picture",
		"title,statement,answer,exact\nT,S,a,maybe": "exact is true, false or empty",
		"T,S,a": "no row of headers",
	} {
		check(t, []byte(file), want)
	}
}

func TestAWorkbooksNumbersAndDatesAreNeverMisread(t *testing.T) {
	const general, twoDecimals, thousands, percent, date, dayAndMonth = 0, 2, 3, 9, 14, 16
	day, tenth := time.Date(2027, 2, 3, 0, 0, 0, 0, time.UTC), 0.1
	for _, c := range []struct {
		cell   string
		value  any
		format int
		want   string
	}{
		{"D2", day, date, "=a@2027-02-03;"},
		{"D2", day, dayAndMonth, "=a@2027-02-03;"},
		{"C2", 42, general, "=42@;"},
		{"C2", tenth + 0.2, general, "=0.3@;"},
		{"C2", 12000, thousands, "=12000@;"},
		{"C2", true, general, "=TRUE@;"},
		{"C2", "007", general, "=007@;"},
		{"C2", day, dayAndMonth, "row 2 (T): the answer shows as 3-Feb"},
		{"C2", 0.5, percent, "shows as 50% but holds the number 0.5"},
		{"C2", 3.14159, twoDecimals, "shows as 3.14 but"},
		{"C2", 1234567890123450000, general, "format the cell as text"},
	} {
		book := excelize.NewFile()
		style, _ := book.NewStyle(&excelize.Style{NumFmt: c.format})
		_ = book.SetSheetRow("Sheet1", "A1", &[]string{"title", "statement", "answer", "date"})
		_ = book.SetSheetRow("Sheet1", "A2", &[]string{"T", "S", "a"})
		_ = book.SetCellValue("Sheet1", c.cell, c.value)
		_ = book.SetCellStyle("Sheet1", c.cell, c.cell, style)
		file, err := book.WriteToBuffer()
		if err != nil {
			t.Fatal(err)
		}
		check(t, file.Bytes(), c.want)
	}
}

func TestAnExportComesBackUnchanged(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{
		"=1+1", "+", "-", "@", "'", `"`, `" ,`, ",", ";", "\t", "\n", "  \n", "|", " | ", `\`, `\|`, "007", "1/2", "é", "🧩",
		"_x000D_", "_x0041_", "<b>", "&amp;", "```", " ", "TRUE", "1e3",
	}
	text := func() (s string) {
		for range 1 + random.IntN(5) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	var problems []store.DailyProblem
	for len(problems) < 500 {
		fields := Fields{
			"title": text(), "statement": text(), "answer": text(), "solution": text(), "source": text(),
			"bars": "One answer", "exact": fmt.Sprint(random.IntN(2)), "date": []string{"", "2027-03-04"}[random.IntN(2)],
		}
		if p, err := fields.apply(store.DailyProblem{}, 0); err == nil {
			problems = append(problems, p)
		}
	}
	file, err := writeSheet(problems)
	if err != nil {
		t.Fatal(err)
	}
	again, err := read(file)
	if err != nil || len(again) != len(problems) {
		t.Fatalf("%d problems came back: %v", len(again), err)
	}
	for i, p := range problems {
		if !maps.Equal(FieldsOf(p), FieldsOf(again[i])) || p.Answers != again[i].Answers {
			t.Fatalf("%q came back as %q", FieldsOf(p), FieldsOf(again[i]))
		}
	}
}
