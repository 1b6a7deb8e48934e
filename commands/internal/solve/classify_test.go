package solve_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/testenv"
)

// bottest.OnePicture checks that a message has this one PNG, and returns its alt text.

func classifyRows(seat standin.Seat, rows string, more ...standin.Arg) *standin.Interaction {
	return seat.Run("classify", append(more, standin.Opt("rows", rows))...)
}

func classifyFile(seat standin.Seat, content string, more ...standin.Arg) *standin.Interaction {
	return seat.Run("classify", append(more, standin.Attach("file", "patterns.txt", []byte(content)))...)
}

func TestClassifyTheOfficialFile(t *testing.T) {
	t.Parallel()
	patterns, want := testenv.ReadShared(t, "data/wundernut/patterns.txt"), testenv.ReadShared(t, "data/wundernut/patterns.expected")
	r := bottest.Start(t, bottest.Options{})
	a := r.Wait(classifyFile(r.Member, string(patterns)))
	r.Says(a, "**21 rows**: 10 blinking, 4 gliding, 5 vanishing and 2 other.", "1. **gliding** `##.######` right a cell per 3 lines", "\n21. ")
	if file, _ := a.File("verdicts.txt"); !bytes.Equal(file.Data, want) {
		t.Errorf("verdicts.txt is\n%s\nwant\n%s", file.Data, want)
	}
	bottest.OnePicture(t, a.Message, "rows.png")

	a = r.Wait(r.Member.Press(a.Message, "Explain"))
	r.Says(a, "a glider going left a cell per line, a glider going right a cell per line. They never meet again, so it never repeats.")
	a = r.Wait(r.Member.Press(a.Message, "Next"))
	a = r.Wait(r.Member.Press(a.Message, "Row 9"))
	a = r.Wait(r.Member.Press(a.Message, "Explain"))
	r.Says(a, "Row 9: ", "a glider going right a cell per 5 lines, a glider going right a cell per 3 lines. They never meet again")
}

func TestClassifyGivesEvidence(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	for rows, want := range map[string]string{
		"1,0,1,1,1":                 "`#.###` is **gliding**: period 1, right a cell per line; line 2 repeats line 1.",
		"##…##.###.#":               "`##...##.###.#` is **blinking**: period 6; line 100 repeats line 94.",
		".....":                     "`.....` is **vanishing**: line 1 is blank.",
		"####...###.##.#":           "is **other**: no repeat by line 100.",
		"###.#, ## / #":             "1. **gliding** `###.#` left a cell per line\n2. **blinking** `##` period 2\n3. **vanishing** `#` line 2 is blank",
		strings.Repeat("##..", 1e3): "… (4,000 cells) is",
	} {
		a := r.Wait(classifyRows(r.Member, rows))
		r.Says(a, want)
		bottest.OnePicture(t, a.Message, "rows.png")
		if _, attached := a.File("verdicts.txt"); attached || a.Private() {
			t.Errorf("%.20s: the reply has verdicts.txt, or is private", rows)
		}
	}
	for _, seat := range []standin.Seat{r.Member.User.DM(), r.Member.User.GroupDM()} {
		r.Says(r.Wait(classifyRows(seat, "##")), "**blinking**")
	}
	if !r.Wait(classifyRows(r.Member, "##", standin.Opt("private", true))).Private() {
		t.Error("the reply is not private")
	}
}

func TestClassifyWithAnotherRuleOrDepth(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	r.Says(r.Wait(classifyRows(r.Member, "####...###.##.#", standin.Opt("lines", 101))), "**blinking**", "up to line 101")
	r.Says(r.Wait(classifyRows(r.Member, "#", standin.Opt("rule", "sierpinski"))), "**other**", "Rule W90")
	r.Refuses(classifyRows(r.Member, "#", standin.Opt("rule", "W1")), "no finite patterns")

	for typed, want := range map[string][]string{"sierp": {"W90"}, "w30": {"W30"}, "W18": {"W18", "W184"}, "rule 2": {"W2"}, "zzz": nil} {
		var got []string
		for _, choice := range r.Wait(r.Member.Suggest("classify", standin.Opt("rule", typed))).Choices {
			got = append(got, choice.Text())
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q suggests %v, want %v", typed, got, want)
		}
	}
}

func TestClassifyFormKeepsTheOtherOptions(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	form := r.Wait(r.Member.Run("classify", standin.Opt("rule", "W2"), standin.Opt("lines", 7), standin.Opt("private", true))).Form
	a := r.Wait(r.Member.Submit(form, standin.Opt("rows", "My rows\n#\n\n#..#")))
	r.Says(a, "**2 rows**: 2 gliding.", "Rule W2, up to line 7", "Skipped line 1 as a title")
	if !a.Private() {
		t.Error("the reply is not private")
	}
	r.Refuses(r.Member.Submit(form, standin.Opt("rows", "#"), standin.Opt("lines", "many")), "from 1 to 100000")
}

func TestClassifyAPostedMessage(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	on := func(text string, files ...standin.File) *standin.Interaction {
		return r.Member.RunOn("Classify rows", r.Moderator.Post(text, files...))
	}
	offer := r.Wait(on("Well... try ## and `###.#`"))
	r.Says(offer, "```\n##\n###.#\n```")
	posted := r.Wait(r.Member.Press(offer.Message, "Classify these"))
	r.Says(posted, "**2 rows**: 1 blinking and 1 gliding.")
	form := r.Wait(r.Member.Press(offer.Message, "Edit")).Form
	edited := r.Wait(r.Member.Submit(form, standin.Opt("rows", "###.#")))
	r.Says(edited, "`###.#` is **gliding**")
	if !offer.Private() || posted.Private() || edited.Private() || strings.Contains(offer.Text()+posted.Text(), "Well") {
		t.Error("only the offer should be private, and no reply should quote the prose")
	}
	r.Says(r.Wait(on("rule = W110", standin.File{Name: "rows.txt", Data: []byte("#.###")})), "**other**")
	r.Says(r.Wait(on("Here is #", standin.File{Name: "rows.txt", Data: []byte("##\r\n##.##\r\n")})), "**2 rows**: 2 blinking.")
	typo := standin.File{Name: "rows.txt", Data: []byte("##\n##o#\n")}
	r.Says(r.Wait(on("##", typo)), "`##` is **blinking**", "Skipped the file: in rows.txt: line 2, column 3")
	r.Refuses(on("See the file", typo), "line 2, column 3")
	r.Refuses(on("Hello..."), "no row")

	first, second := standin.File{Name: "a.txt", Data: []byte("##")}, standin.File{Name: "b.txt", Data: []byte("#.###")}
	r.Says(r.Wait(on("and ##", first, second)), "**2 rows**: 1 blinking and 1 gliding.", "starts at row 2", "Left out the rows in")
	r.Says(r.Wait(on("## Glider\n#.###")), "```\n#.###\n```")
}

func TestClassifyAsksWhichReadingIsMeant(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	const column = "1\n0\n1\n1\n1\n"
	for _, private := range []bool{false, true} {
		question := r.Wait(classifyFile(r.Member, column, standin.Opt("lines", 7), standin.Opt("private", private)))
		r.Says(question, "patterns.txt", "may be one row")
		a := r.Wait(r.Member.Press(question.Message, "One row"))
		r.Says(a, "`#.###` is **gliding**", "up to line 7")
		if !question.Private() || a.Private() != private {
			t.Errorf("asked with private %v: the question's is %v, the answer's %v", private, question.Private(), a.Private())
		}
	}
	question := r.Wait(r.Member.RunOn("Classify rows", r.Moderator.Post(column)))
	r.Says(r.Wait(r.Member.Press(question.Message, "A row for each cell")), "**5 rows**")
	r.Restart()
	r.Refuses(r.Member.Press(question.Message, "One row"), "expired")
}

func TestClassifyAWorkbook(t *testing.T) {
	t.Parallel()
	book := excelize.NewFile()
	for cell, row := range map[string][]any{
		"A1": {"My rows"},
		"A3": {"id", "c1", "c2", "c3", "c4", "c5", "label"},
		"A4": {1, true, false, true, true, true, 1},
	} {
		if err := book.SetSheetRow("Sheet1", cell, &row); err != nil {
			t.Fatal(err)
		}
	}
	saved, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	r := bottest.Start(t, bottest.Options{})
	posted := r.Moderator.Post("", standin.File{Name: "rows.xlsx", Data: saved.Bytes()})
	r.Says(r.Wait(r.Member.RunOn("Classify rows", posted)), "`#.###` is **gliding**", "id and label")
}

func TestClassifyOffersSquaresTheOtherWayRound(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	a := r.Wait(classifyRows(r.Member, "⬜⬛⬜⬜⬜ ##"))
	r.Says(a, "Read ⬛ as filled", "**vanishing** `.#...`")
	a = r.Wait(r.Member.Press(a.Message, "Read ⬜ as filled"))
	r.Says(a, "Read ⬜ as filled", "**gliding** `#.###`", "**blinking** `##`")
	r.Says(r.Wait(r.Member.Press(a.Message, "Read ⬛ as filled")), "**vanishing** `.#...`")
}

func TestClassifyFollowsAFilesRuleUnlessGivenOne(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	const file = "x = 5, y = 1, rule = W110\nob3o!"
	r.Says(r.Wait(classifyFile(r.Member, file)), "**other**", "W110 from line 1")
	r.Says(r.Wait(classifyFile(r.Member, file, standin.Opt("rule", "millen"))), "**gliding**", "not W110")
}

func TestClassifyButtons(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	first := r.Wait(classifyRows(r.Member, strings.Repeat("## ", 99)+"####...###.##.#"))
	r.Says(first, "**100 rows**: 99 blinking and 1 other.", "\n6. **blinking** `##`")
	if slices.Contains(first.Buttons(), "Previous") {
		t.Error("the first page has a previous one")
	}

	next := r.Wait(r.Moderator.Press(first.Message, "Next"))
	if alt := bottest.OnePicture(t, next.Message, "rows.png"); next.ID != first.ID || !strings.Contains(alt, "Rows 7 to 12 of 100") {
		t.Errorf("Next shows %q in message %v, want the second sheet in message %v", alt, next.ID, first.ID)
	}
	if file, _ := next.File("verdicts.txt"); string(file.Data) != strings.Repeat("blinking\n", 99)+"other\n" {
		t.Errorf("after paging, verdicts.txt is %q", file.Data)
	}

	form := r.Wait(r.Member.Press(next.Message, "Go to…")).Form
	r.Refuses(r.Member.Submit(form, standin.Opt("row", "101")), "from 1 to 100")
	last := r.Wait(r.Member.Submit(form, standin.Opt("row", "100")))
	if want := []string{"Row 97", "Row 98", "Row 99", "Row 100", "Previous", "Go to…", "Explain"}; !slices.Equal(last.Buttons(), want) {
		t.Errorf("the last page has %v, want %v", last.Buttons(), want)
	}
	opened := r.Wait(r.Member.Press(last.Message, "Row 100"))
	if !opened.Private() || opened.ID == first.ID {
		t.Error("an opened row should be a private message of its own")
	}
	r.Says(r.Wait(r.Member.Press(opened.Message, "Explain")), "**other**", "It blinks on line 101")

	r.Restart()
	r.Refuses(r.Member.Press(last.Message, "Previous"), "expired")
}

func TestClassifyRefusals(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	r.Refuses(classifyRows(r.Member, "##o#"), "column 3")
	r.Refuses(classifyFile(r.Member, "##", standin.Opt("rows", "##")), "not both")
	r.Refuses(classifyFile(r.Member, "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"), "patterns.txt", "picture")
	r.Refuses(classifyFile(r.Member, strings.Repeat("#", 100_001)), "100")
	r.Refuses(classifyFile(r.Member, strings.Repeat("#\n", 250_001)), "250")
	r.Refuses(classifyFile(r.Member, strings.Repeat("##\n", 251), standin.Opt("lines", 100_000)), "at most 250 rows, not 251")
	r.Says(r.Wait(classifyFile(r.Member, strings.Repeat("#\n", 250_000))), "**250,000 rows**: 250,000 vanishing.")
}

func TestClassifyFitsLongAccountsInAMessage(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	row := "###.#" + strings.Repeat("........#.#.#.##", 2) + strings.Repeat("..........##..........##.##", 2) + "..........##.#.#.#..........#.###"
	a := r.Wait(classifyRows(r.Member, strings.Repeat(row+" ", 6)))
	a = r.Wait(r.Member.Press(a.Message, "Explain"))
	r.Says(a, "\n6. ", "9 objects that never meet; open the row for more.")
	if len(a.Attachments) != 1 {
		t.Errorf("got %d files, want the picture alone", len(a.Attachments))
	}
}
