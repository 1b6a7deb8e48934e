package record_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/contesttest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/contest/record"
	"github.com/gridbot/gridbot/internal/mistake"
)

// finished has these events: 1 started, 2 a wrong, 3 a right, 4 b right, 5 b wrong at the
// other task, 6 extended, 7 first solve, 8 frozen, 9 results.
func finished(t testing.TB) *game {
	g := play(t, newTerms(contest.Sprint, "rotate", "voronoi"))
	g.advance(0)
	g.submit(1, "a", 1, contesttest.Wrong(t, g.Terms, "a", 1))
	g.submit(2, "a", 1, contesttest.Right(t, g.Terms, "a", 1))
	g.submit(3, "b", 1, contesttest.Right(t, g.Terms, "b", 1))
	g.submit(4, "b", 2, contesttest.Wrong(t, g.Terms, "b", 2))
	extension := g.Extend(g.at(5), time.Minute)
	extension.By = g.Player("b")
	g.add(extension, history.Content{Text: "a late start"})
	g.advance(999)
	return g
}

func (g *game) files(limit int) (files [][]byte) {
	g.t.Helper()
	members := g.members()
	var from record.Place
	events := func(yield func(history.FullEvent, error) bool) {
		for _, e := range g.events[from.Seq:] {
			if !yield(history.FullEvent{Event: e.Event, Content: e.Content}, nil) {
				return
			}
		}
	}
	var parts []record.Part
	for part, err := range record.Write(g.Contest, from, members, events, limit) {
		if err != nil || len(part.Data) > limit {
			g.t.Fatalf("a file of %d bytes, %v", len(part.Data), err)
		}
		parts, files = append(parts, part), append(files, part.Data)
	}
	for i := 1; i < len(parts); i++ {
		from = parts[i-1].End
		for part, err := range record.Write(g.Contest, from, members, events, limit) {
			if err != nil || !bytes.Equal(part.Data, files[i]) {
				g.t.Fatalf("part %d differs when it is made from %+v: %v", i+1, from, err)
			}
			break
		}
	}
	return files
}

func (g *game) parts(limit int) (parts []record.File) {
	g.t.Helper()
	for _, file := range g.files(limit) {
		part, err := record.Read(bytes.NewReader(file))
		if err != nil {
			g.t.Fatal(err)
		}
		parts = append(parts, part)
	}
	return parts
}

// An edit is a record as a text editor shows it.
type edit struct {
	record.File
	Events []record.SealedEvent `json:"events"`
}

func (g *game) edited(change func(*edit)) record.File {
	g.t.Helper()
	file := g.parts(1 << 20)[0]
	e := edit{file, slices.Collect(file.Events())}
	change(&e)
	text, err := json.Marshal(e)
	if err == nil {
		file, err = record.Read(bytes.NewReader(text))
	}
	if err != nil {
		g.t.Fatal(err)
	}
	return file
}

func verify(t *testing.T, posted record.Posted, parts ...record.File) record.Report {
	t.Helper()
	report, err := record.Verify(t.Context(), parts, posted)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestATrueRecordVerifies(t *testing.T) {
	g := finished(t)
	report := verify(t, record.Posted{Commitment: g.Commitment(), Digest: g.Digest}, g.parts(1<<20)...)
	if report.Changes != nil || report.Unverifiable != nil || report.Inputs != 3 || report.Verdicts != 4 || report.Ranks != 2 {
		t.Errorf("got %+v", report)
	}
}

func TestVerifyNamesWhatWasChanged(t *testing.T) {
	g := finished(t)
	reseal := func(e *record.SealedEvent) { *e = record.Seal(e.WithHashes(e.Content), e.Content) }
	for _, tc := range []struct {
		want   string
		tamper func(r *edit)
	}{
		{"the secret does not hash", func(r *edit) { r.Terms.Secret += "x" }},
		{"the terms were changed", func(r *edit) { r.Terms.Title = "Other" }},
		{"the terms were changed", func(r *edit) { r.Terms.End = r.Terms.End.Add(time.Second) }},
		{`the name of user "a" was changed to "X"`, func(r *edit) { r.Members[0].Name = "X" }},
		{"its author was removed", func(r *edit) { r.Members = r.Members[1:] }},
		{`the user ID of "Member 2" was changed`, func(r *edit) { r.Members[1].User = "c" }},
		{`event 2, an answer by "Member 1" to task 1: the verdict says right`, func(r *edit) { r.Events[1].Right = true }},
		{"the verdict says wrong", func(r *edit) { r.Events[2].Right = false }},
		{"the score says 7", func(r *edit) { r.Events[2].Score = 7 }},
		{`event 5, an answer by "Member 2" to task 2: the answer was changed`, func(r *edit) { r.Events[4].Content.Text += " " }},
		{"the answer was changed", func(r *edit) { r.Events[4].Read = r.Events[3].Read }},
		{"the answer was changed", func(r *edit) { r.Events[4].Salt = "" }},
		{"the terms were changed", func(r *edit) { r.Terms.RecordFormat, r.Format = 0, 2 }},
		{"its format was changed", func(r *edit) { r.Format = 2 }},
		{"the source was changed", func(r *edit) { r.Events[2].Content.Source = []byte("x") }},
		{"the reason was changed", func(r *edit) { r.Events[5].Content.Text = "none" }},
		{`event 5, an answer by "Member 2" to task 2: its time`, func(r *edit) { r.Events[4].At = g.at(5) }},
		{"its time was changed", func(r *edit) { r.Events[4].At = r.Events[4].At.Add(1) }},
		{"its input is not", func(r *edit) { r.Events[3].By = g.Player("a") }},
		{"there is no task 200", func(r *edit) { r.Events[3].Task = 200 }},
		{"event 5 is missing", func(r *edit) { r.Events = slices.Delete(r.Events, 4, 5) }},
		{"repeated or out of order", func(r *edit) { r.Events = slices.Insert(r.Events, 4, r.Events[4]) }},
		{"do not end with the results", func(r *edit) { r.Events = r.Events[:8] }},
		{`the standings give "Member 1" rank 1`, func(r *edit) { r.Standings[1].Rank = 1 }},
		{`the standings leave out "Member 2"`, func(r *edit) { r.Standings = r.Standings[1:] }},
		{"who has no answer", func(r *edit) { r.Standings = append(r.Standings, record.Placing{Player: 5}) }},
		{"rows of the standings", func(r *edit) { slices.Reverse(r.Standings) }},
		{"the record's digest", func(r *edit) { r.Events[4].At = g.at(5); reseal(&r.Events[4]) }},
		{"outside the contest", func(r *edit) { r.Events[4].At = g.at(-5); reseal(&r.Events[4]) }},
	} {
		file := g.edited(tc.tamper)
		if changes := verify(t, record.Posted{}, file).Changes; len(changes) == 0 || !strings.Contains(changes[0], tc.want) {
			t.Errorf("got %q, want first %q", changes, tc.want)
		}
	}
}

func TestThePostedHashesExposeAThoroughForgery(t *testing.T) {
	g := finished(t)
	posted := record.Posted{Commitment: g.Commitment(), Digest: g.Digest}

	g.add(history.Event{Kind: history.Disqualified, At: g.at(999), Player: g.Player("b")}, history.Content{})
	g.advance(999)
	other, fresh := play(t, newTerms(contest.Sprint, "rotate", "voronoi")), play(t, newTerms(contest.Sprint, "rotate"))
	fresh.Contest, _ = contest.New(fresh.Publish(fresh.Start))
	for _, forged := range []*game{other, fresh} {
		forged.submit(1, "a", 1, contesttest.Right(t, forged.Terms, "a", 1))
		forged.submit(1, "b", 1, contesttest.Right(t, forged.Terms, "b", 1))
		forged.advance(999)
	}
	for want, forged := range map[string]*game{"up to 9 only": g, "the digest that was posted": other, "the commitment that was posted": fresh} {
		changes := verify(t, posted, forged.parts(1<<20)...).Changes
		if len(changes) != 1 || !strings.Contains(changes[0], want) {
			t.Errorf("got %q, want %q", changes, want)
		}
	}
}

func TestThePostedDigestBindsWhoIsWho(t *testing.T) {
	g := finished(t)
	for name, swap := range map[string]func(a, b *record.SealedMember){
		"names":             func(a, b *record.SealedMember) { a.Name, b.Name = b.Name, a.Name },
		"names and IDs":     func(a, b *record.SealedMember) { a.Name, a.User, b.Name, b.User = b.Name, b.User, a.Name, a.User },
		"names and salts":   func(a, b *record.SealedMember) { a.Name, a.Salt, b.Name, b.Salt = b.Name, b.Salt, a.Name, a.Salt },
		"pseudonyms":        func(a, b *record.SealedMember) { a.Player, b.Player = b.Player, a.Player },
		"a stranger's name": func(a, _ *record.SealedMember) { a.Name = "Eve" },
	} {
		forged := g.edited(func(r *edit) {
			swap(&r.Members[0], &r.Members[1])
			for i, m := range r.Members {
				r.Members[i].Seal = history.FingerprintOf(m.Player.String() + "/" + m.User + "/" + m.Name)
			}
		})
		changes := verify(t, record.Posted{Commitment: g.Commitment(), Digest: g.Digest}, forged).Changes
		if len(changes) == 0 || !strings.Contains(changes[0], "user") {
			t.Errorf("swapping %s gives %q", name, changes)
		}
	}
}

func TestAnAnswerIsVerifiedAsItWasRead(t *testing.T) {
	g := play(t, newTerms(contest.Sprint, "rotate"))
	for _, user := range []string{"a", "b"} {
		e, verdict, _ := g.Judge(g.Player(user), g.at(1), 1, contesttest.Right(t, g.Terms, user, 1))
		g.add(e, g.StoredContent(1, history.Content{Text: "what only another release's reader understands"}, verdict))
	}
	g.advance(999)
	if report := verify(t, record.Posted{Digest: g.Digest}, g.parts(1<<20)...); report.Changes != nil || report.Verdicts != 2 {
		t.Errorf("got %d verdicts and %q", report.Verdicts, report.Changes)
	}
}

func TestACorrectionMustChangeTheVerdictsThatItsAnswersChange(t *testing.T) {
	problems := history.Problems{{Title: "Keys", Statement: "What is it?", Answers: "piano", Match: history.Fairly}}
	terms := newTerms(contest.Custom, "")
	terms.ProblemsHash = problems.Hash()
	for _, changed := range [][]int{{1, 2}, {1}, {2}, nil} {
		g := play(t, terms, problems...)
		g.submit(1, "a", 1, "Piano!")
		g.submit(2, "b", 1, "Organ!")
		g.add(history.Event{Kind: history.Corrected, At: g.at(3), Task: 1, Answers: "organ", Changed: changed}, history.Content{})
		g.advance(999)
		if changes := verify(t, record.Posted{}, g.parts(1<<20)...).Changes; len(changes) != 2-len(changed) {
			t.Errorf("changing %v gives %q", changed, changes)
		}
	}
}

func TestAForgottenMemberIsUnverifiableAndNoForgery(t *testing.T) {
	g := finished(t)
	file := g.edited(func(r *edit) {
		r.Members, r.Events[1].Content, r.Events[2].Content = r.Members[1:], history.Content{}, history.Content{}
	})
	if report := verify(t, record.Posted{Digest: g.Digest}, file); report.Changes != nil || len(report.Unverifiable) != 2 || report.Verdicts != 2 {
		t.Errorf("got %+v", report)
	}
}

func TestASplitRecordNeedsEveryPartInAnyOrder(t *testing.T) {
	parts := finished(t).parts(1150)
	slices.Reverse(parts)
	if report := verify(t, record.Posted{}, parts...); len(parts) < 3 || report.Changes != nil || report.Verdicts != 4 {
		t.Fatalf("%d parts give %+v", len(parts), report)
	}
	foreign := parts[0]
	foreign.Digest[0]++
	for want, given := range map[string][]record.File{
		record.FileName(len(parts)) + " is missing": parts[1:],
		"record.json.gz is missing":                 parts[:len(parts)-1],
		"given twice":                               slices.Concat(parts, parts[:1]),
		"not from one export":                       slices.Concat(parts[1:], []record.File{foreign}),
	} {
		if _, err := record.Verify(t.Context(), given, record.Posted{}); !mistake.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func unzip(t testing.TB, file []byte) []byte {
	zip, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	plain, err := io.ReadAll(zip)
	if err != nil {
		t.Fatal(err)
	}
	return plain
}

func TestReadRecord(t *testing.T) {
	file := finished(t).files(1 << 20)[0]
	plain := unzip(t, file)
	var indented bytes.Buffer
	_ = json.Indent(&indented, plain, "", "  ")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(plain)
	for _, saved := range [][]byte{plain, wide, append([]byte("\ufeff"), bytes.ReplaceAll(indented.Bytes(), []byte("\n"), []byte("\r\n"))...)} {
		if file, err := record.Read(bytes.NewReader(saved)); err != nil || verify(t, record.Posted{}, file).Changes != nil {
			t.Errorf("%.20q does not verify: %v", saved, err)
		}
	}
	for _, tc := range [][2]string{
		{"", "no contest record"}, {"rank,user_id\n", "no contest record"}, {`{"a":1}`, "no contest record"},
		{string(file[:len(file)/2]), "to its end"}, {"{\n\"format\":1,\n]", "line 3"}, {`{"format":4,"new":0}`, "newer release"},
		{`{"format":1,"winner":"me"}`, `unknown field "winner"`}, {`{"format":1,"digest":"12"}`, "not a hash"},
	} {
		if _, err := record.Read(strings.NewReader(tc[0])); !mistake.Is(err) || !strings.Contains(err.Error(), tc[1]) {
			t.Errorf("%.20q gives %v, want %q", tc[0], err, tc[1])
		}
	}
}

// Past records are verified with these, so they may never change.
func TestHashesAreStable(t *testing.T) {
	g := play(t, oldTerms(contest.Sprint, "rotate"))
	g.Contest = g.With(history.Event{
		Kind: history.Marked, At: g.at(1), By: 2, Task: 3, Input: 4, Right: true, Score: 5, Until: g.at(6), Player: 7, Entry: 8, Elegance: 9, Performance: 10,
	}.WithHashes(history.Content{Text: "a", Source: []byte("b")}))
	const want = "3486ef7c15bf9b8f 2bb80d537b1da3e38bd30361aa855686bde0eacd7162fef6a25fe97bf527a25b " +
		"441391f5f8a47855ae9e6ddec1d847dda54ccde575cf011245dda4e8109656aa"
	if got := fmt.Sprint(g.Player("1"), " ", g.Commitment(), " ", g.Digest); got != want {
		t.Errorf("got %s", got)
	}
}

func TestTheHashesOfFormat3AreStable(t *testing.T) {
	g := play(t, newTerms(contest.Sprint, "rotate"))
	e := g.Bind(history.Event{Kind: history.Corrected, By: g.Player("a"), Changed: []int{1, 2}}, history.Content{}, g.members()...)
	sum := e.WithHashes(history.Content{Text: "a", Source: []byte("b"), Read: "c", Salt: "d"}).Hash()
	const want = "c80d0efc34a3dbd9 563867723a97cd3d 137bff293222a859a2f3bf9661302b1845191451d4010fd765184275a79c2244"
	if got := fmt.Sprint(g.Player("a"), " ", g.Digest.Fingerprint(), " ", sum); got != want {
		t.Errorf("got %s", got)
	}
}

func FuzzVerify(f *testing.F) {
	f.Add(unzip(f, finished(f).files(1 << 20)[0]))
	f.Add([]byte(`{"format":1,"part":1}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := record.Read(bytes.NewReader(data))
		if err == nil {
			var report record.Report
			report, err = record.Verify(t.Context(), []record.File{file}, record.Posted{})
			if err == nil && report.Changes == nil && report.Contest.Digest != file.Digest {
				t.Error("a record with the wrong digest was verified")
			}
		}
		if err != nil && !mistake.Is(err) {
			t.Errorf("an internal error: %v", err)
		}
	})
}

func TestASlipIsFreeYetVerifiesWhereARecordHoldsItAsWrong(t *testing.T) {
	const nineCells = "#.#.#.#.#"
	for _, right := range []bool{false, true} {
		g := play(t, oldTerms(contest.Sprint, "classify"))
		if _, _, err := g.Judge(g.Player("a"), g.at(1), 1, nineCells); !mistake.Is(err) {
			t.Fatalf("got %v, want a mistake", err)
		}
		e, _, _ := g.Judge(g.Player("a"), g.at(1), 1, contesttest.Right(t, g.Terms, "a", 1))
		e.Right = right
		g.add(e, history.Content{Text: nineCells})
		g.advance(999)
		if changes := verify(t, record.Posted{}, g.parts(1<<20)...).Changes; (changes != nil) != right {
			t.Errorf("held as right: %t; got %q", right, changes)
		}
	}
}
