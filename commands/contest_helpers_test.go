package commands_test

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest/contesttest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/contest/record"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// An arena is a server with the bot, on a clock that stands still until it is moved.
type arena struct {
	*bottest.Rig
	t       *testing.T
	store   *store.Store
	elapsed *atomic.Int64
	terms   history.Terms // of the latest contest
}

func newArena(t *testing.T, options bottest.Options) *arena {
	t.Helper()
	a := &arena{t: t, elapsed: new(atomic.Int64)}
	options.Now = func() time.Time {
		return time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC).Add(time.Duration(a.elapsed.Load()))
	}
	a.Rig = bottest.Start(t, options)
	a.store = storetest.Open(t, a.Config.DatabaseURL)
	return a
}

func (a *arena) pass(d time.Duration) { a.elapsed.Add(int64(d)) }

// hostIn publishes a contest.
func (a *arena) hostIn(host standin.Seat, preset, puzzles string, more ...standin.Arg) {
	a.t.Helper()
	preview := a.Wait(host.Run("host create", append(more, standin.Opt("preset", preset), standin.Opt("puzzles", puzzles))...))
	a.Says(a.Wait(host.Press(preview.Message, "Publish")), "Published")
	a.latestTerms(host.Channel.Guild)
}

// latestTerms makes a server's newest contest the one that answers are for.
func (a *arena) latestTerms(server *standin.Guild) {
	a.t.Helper()
	a.terms = storetest.Read(a.t, a.store, func(tx *store.Tx) []store.Listing { return tx.Contests(server.ID, time.Now()) })[0].Terms
}

func (a *arena) host(preset, puzzles string, more ...standin.Arg) {
	a.t.Helper()
	a.hostIn(a.Moderator, preset, puzzles, more...)
}

func (a *arena) right(seat standin.Seat, task int) string {
	return contesttest.Right(a.t, a.terms, seat.User.ID, task)
}

func (a *arena) wrong(seat standin.Seat, task int) string {
	return contesttest.Wrong(a.t, a.terms, seat.User.ID, task)
}

func submitFile(seat standin.Seat, task int, answer string, more ...standin.Arg) *standin.Interaction {
	return seat.Run("submit", append(more, standin.Opt("task", task), standin.Attach("file", "output.txt", []byte(answer)))...)
}

func (a *arena) begins(interaction *standin.Interaction, word string) standin.Answer {
	a.t.Helper()
	answer := a.Wait(interaction)
	if !strings.HasPrefix(answer.Text(), word) || !answer.Private() {
		a.t.Fatalf("want a private reply that begins %q, got %q", word, answer.Text())
	}
	return answer
}

func (a *arena) solve(seat standin.Seat, task int, more ...standin.Arg) standin.Answer {
	a.t.Helper()
	return a.begins(submitFile(seat, task, a.right(seat, task), more...), "Accepted")
}

func (a *arena) miss(seat standin.Seat, task int) {
	a.t.Helper()
	a.begins(submitFile(seat, task, a.wrong(seat, task)), "Rejected")
}

// post waits for the bot's post with a phrase.
func (a *arena) post(phrase string) (post standin.Message) {
	a.t.Helper()
	a.Until("a post with "+phrase, func() bool {
		posts := a.Channel.Posts()
		i := slices.IndexFunc(posts, func(m standin.Message) bool { return strings.Contains(m.Content, phrase) })
		if i >= 0 {
			post = posts[i]
		}
		return i >= 0
	})
	return post
}

// posted waits for the last of these posts, and checks that they are all there is.
func (a *arena) posted(phrases ...string) {
	a.t.Helper()
	a.post(phrases[len(phrases)-1])
	var posts []string
	for _, post := range a.Channel.Posts() {
		posts = append(posts, post.Content)
	}
	if !slices.EqualFunc(posts, phrases, strings.Contains) {
		a.t.Errorf("the posts are %q, want %q", posts, phrases)
	}
}

func (a *arena) file(m standin.Message, name string) []byte {
	a.t.Helper()
	file, ok := m.File(name)
	if !ok {
		a.t.Fatalf("no %s in %q", name, m.Text())
	}
	return file.Data
}

// exports compares standings.csv with rows of "rank,name,solved,score", and any points.
func (a *arena) exports(want ...string) standin.Answer {
	a.t.Helper()
	answer := a.Wait(a.Moderator.Run("host export"))
	lines, err := csv.NewReader(bytes.NewReader(a.file(answer.Messages[0], "standings.csv"))).ReadAll()
	if err != nil || strings.TrimSuffix(strings.Join(lines[0], ","), ",points") != "rank,user_id,name,solved,score" {
		a.t.Fatalf("standings.csv is %q, %v", lines, err)
	}
	var got []string
	for _, line := range lines[1:] {
		got = append(got, strings.Join(slices.Delete(line, 1, 2), ","))
	}
	if !slices.Equal(got, want) {
		a.t.Errorf("standings.csv has %q, want %q", got, want)
	}
	return answer
}

func recordParts(t *testing.T, messages ...standin.Message) (parts []record.File) {
	t.Helper()
	for _, message := range messages {
		for _, file := range message.Attachments {
			if strings.HasPrefix(file.Filename, "record") {
				part, err := record.Read(bytes.NewReader(file.Data))
				if err != nil {
					t.Fatal(err)
				}
				parts = append(parts, part)
			}
		}
	}
	return parts
}

// verified checks an export, also against the hashes in the start's post and in a post of results.
func (a *arena) verified(results standin.Message, export ...standin.Message) record.Report {
	a.t.Helper()
	report, err := record.Verify(a.t.Context(), recordParts(a.t, export...), record.Posted{})
	if err != nil || report.Changes != nil {
		a.t.Fatalf("the record does not verify: %v %q", err, report.Changes)
	}
	a.Says(a.post("has started"), report.Contest.Commitment().String())
	a.Says(results, report.Contest.Digest.String(), report.Contest.Secret)
	return report
}

func (a *arena) hides(m interface{ Text() string }, phrases ...string) {
	a.t.Helper()
	for _, phrase := range phrases {
		if strings.Contains(m.Text(), phrase) {
			a.t.Errorf("%q shows in %q", phrase, m.Text())
		}
	}
}
