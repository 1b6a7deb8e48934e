// Package entries is a contest's mode of play: who may see its tasks, and what an answer counts for.
package entries

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/internal/club/inbox"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/club/servers"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
)

// Mode names a task by the numbers of its contest and of itself.
const Mode = "contest"

// ErrNeedsSource refuses an answer without its program, in a contest whose jury marks those.
var ErrNeedsSource = mistake.New("an entry needs its source too; press Answer to send both")

// Ref names a task of a contest.
func Ref(terms history.Terms, number int) play.Ref {
	ref := play.NewRef(Mode, strconv.Itoa(terms.Number), strconv.Itoa(number))
	ref.Server = terms.Server
	return ref
}

// A Service is safe for concurrent use.
type Service struct {
	Referee *referee.Referee
	Servers servers.Service
	Inbox   inbox.Service
}

// A Turn is a [play.Turn] at a contest's task.
type Turn struct {
	// Submission has the contest once the turn is open, and the rest once an answer is judged.
	referee.Submission
	Number int

	service Service
	by      play.Actor
	listing store.Listing
}

// Read is the [play.Mode] of contests.
func (s Service) Read(tx *store.Tx, by play.Actor, ref play.Ref) (play.Turn, error) {
	listing, err := tx.Contest(by.Server, ref.Number(0))
	if errors.Is(err, store.ErrNotFound) {
		err = errNoContest(ref.Number(0))
	}
	return &Turn{Number: ref.Number(1), service: s, by: by, listing: listing}, err
}

// errNoContest does not tell a hidden contest from one that does not exist.
func errNoContest(number int) error {
	return mistake.New(`this server has no contest "%d" that you can see; /contest list shows them`, number)
}

// Open refuses a member who cannot see the contest's channel, and a task that is void or has not started.
func (t *Turn) Open(ctx context.Context, shown bool) (play.Access, error) {
	by, terms := t.by, t.listing.Terms
	if terms.Channel != by.Channel {
		readers, err := t.service.Servers.Readers(ctx, by, terms.Channel)
		if err != nil || !readers.Asker {
			return play.Access{}, cmp.Or(err, errNoContest(terms.Number))
		}
	}
	c, err := t.service.Referee.LoadListed(ctx, t.listing)
	if err != nil {
		return play.Access{}, err
	}
	if err := c.MaySee(by.At, t.Number); err != nil {
		return play.Access{}, err
	}
	if shown {
		if c, err = t.service.Referee.Open(ctx, c, by, t.Number); err != nil {
			return play.Access{}, err
		}
	}
	t.Contest = c
	player := c.Player(by.User.ID)
	access := play.Access{
		Ref:     Ref(terms, t.Number),
		Make:    func() (task.Task, error) { return c.Task(t.Number, player) },
		Refusal: c.MayTry(player, by.At, t.Number),
	}
	if c.Problems[t.Number-1].Generated() {
		access.Key = fmt.Sprint(terms.ID(), "/", t.Number, "/", c.Entrant(player))
	}
	return access, nil
}

// Submit records an answer, and tells the hosts of a solve that was suspiciously quick. After the end it only judges.
func (t *Turn) Submit(ctx context.Context, _ task.Task, answer play.Answer) (play.Result, error) {
	content, err := t.content(answer)
	if err != nil {
		return play.Result{}, err
	}
	by := t.by
	by.Interaction = answer.ID
	sent, err := t.service.Referee.Submit(ctx, t.Contest, by, t.Number, content)
	repeated := errors.Is(err, referee.ErrRepeated)
	if _, malformed := errors.AsType[referee.Malformed](err); malformed {
		return play.Result{}, play.Unreadable(err)
	}
	if err != nil && !repeated {
		return play.Result{}, err
	}
	t.Submission = sent
	if sent.Right && !sent.Unranked {
		t.service.Inbox.ReportQuickSolve(ctx, sent, by)
	}
	result := play.Result{
		Verdict:  task.Verdict{Accepted: sent.Right, Score: sent.Score, Remark: sent.Verdict.Remark},
		Repeated: repeated, Done: sent.Right && t.Contest.Format.SolvesOnce,
	}
	if result.Done && answer.Game != nil { // The picture of a solved board has nothing left to give away.
		result.Picture = sent.Verdict.Picture
	}
	return result, nil
}

var sourceEnding = lazy.MustCompile(`^\.[a-z0-9+]{1,8}$`)

// content returns what is stored of an answer. Only a contest with a jury takes a source, and it requires one.
func (t *Turn) content(answer play.Answer) (history.Content, error) {
	c, source, content := t.Contest, answer.Source, history.Content{Text: answer.Text}
	switch {
	case source.Name == "" && c.Format.HasJury && c.Phase(t.by.At) == history.Running:
		return content, ErrNeedsSource
	case source.Name == "":
		return content, nil
	case !c.Format.HasJury:
		return content, mistake.New("a %s contest takes no source; send your answer as answer or file", c.Preset)
	case len(bytes.TrimSpace(source.Data)) == 0:
		return content, play.Unreadable(mistake.New("the source file is empty"))
	}
	content.Source, content.Consent = source.Data, answer.Consent
	content.SourceType = cmp.Or(sourceEnding().FindString(strings.ToLower(path.Ext(source.Name))), ".txt")
	return content, nil
}
