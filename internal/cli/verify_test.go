package cli

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/contesttest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/contest/record"
)

// smallRecord has one right answer, which the record shows as alter leaves it.
func smallRecord(t *testing.T, alter func(*history.FullEvent)) (c contest.Contest, file []byte) {
	start := time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)
	c, err := contest.New(history.Terms{
		Title: "Test", Preset: contest.Sprint, Puzzles: []string{"rotate"}, Level: "easy", Start: start, End: start.Add(time.Hour), Secret: "secret",
	})
	if err != nil {
		t.Fatal(err)
	}
	member, content := c.Member("1", "Member 1"), history.Content{Text: contesttest.Right(t, c.Terms, "1", 1)}
	e, _, err := c.Judge(member.Player, start, 1, content.Text)
	if err != nil {
		t.Fatal(err)
	}
	e.Seq = 1
	answer, results := history.FullEvent{Event: e.WithHashes(content), Content: content}, history.FullEvent{Event: history.Event{Seq: 2, Kind: history.Results, At: c.End}}
	c = c.With(answer.Event).With(results.Event)
	alter(&answer)
	events := func(yield func(history.FullEvent, error) bool) { _ = yield(answer, nil) && yield(results, nil) }
	var members []history.Member
	if answer.Content.Text != "" { // Forgetting takes the name too.
		members = append(members, member)
	}
	for part, err := range record.Write(c, record.Place{}, members, events, 1<<20) {
		if err != nil {
			t.Fatal(err)
		}
		file = part.Data
	}
	return c, file
}

func TestVerify(t *testing.T) {
	c, intact := smallRecord(t, func(*history.FullEvent) {})
	_, forgotten := smallRecord(t, func(e *history.FullEvent) { e.Content = history.Content{} })
	_, tampered := smallRecord(t, func(e *history.FullEvent) { e.Right = false })
	for _, tc := range []struct {
		file        []byte
		flags, want string
		verified    bool
	}{
		{intact, "", "1 input, 1 verdict and 1 rank, and all agree", true},
		{intact, "--digest " + strings.ToUpper(c.Digest.String()) + " --commitment " + c.Commitment().String(), "as posted with the results", true},
		{intact, "--digest " + c.Commitment().String(), "the digest that was posted", false},
		{intact, "--digest 12", "64 hexadecimal digits", false},
		{intact, "", "only consistent with itself", true},
		{intact, "--digest " + c.Digest.String(), "Verified", true},
		{intact, "--digest " + c.Digest.String(), "IDs but not their names", true},
		{forgotten, "", "Unverifiable", true},
		{tampered, "", `event 1, an answer by "Member 1" to task 1: the verdict says wrong`, false},
		{[]byte("rank,user_id\n"), "", "standard input: this is no contest record", false},
	} {
		var out bytes.Buffer
		status := Run(t.Context(), strings.Fields("verify - "+tc.flags), bytes.NewReader(tc.file), &out, &out)
		if (status == 0) != tc.verified || !strings.Contains(out.String(), tc.want) {
			t.Errorf("status %d with %q, want %q", status, out.String(), tc.want)
		}
	}
}
