package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
)

// Posted is what the bot posted in the contest's channel. A zero hash is not checked.
type Posted struct{ Commitment, Digest history.Hash }

// A Report is the result of verifying a record.
type Report struct {
	// Contest is rebuilt from the record's terms and events.
	Contest contest.Contest
	// Changes names each thing that is not as it was exported. An intact record has none.
	Changes []string
	// Unverifiable names each answer whose author had it forgotten.
	Unverifiable []string

	Inputs, Verdicts, Ranks int // how many were recomputed
}

// Verify recomputes every input, verdict and rank of a record. Parts that do not make up one record are a mistake.
func Verify(ctx context.Context, parts []File, posted Posted) (Report, error) {
	parts = slices.SortedStableFunc(slices.Values(parts), func(a, b File) int { return cmp.Compare(a.Part, b.Part) })
	record, err := join(parts)
	if err != nil {
		return Report{}, err
	}
	v := verifier{
		record: record, posted: posted,
		names: map[history.Player]string{}, inputs: map[input]bool{}, wrote: map[history.Player]bool{},
		lastNamed: map[history.Player]int{}, bound: map[history.Fingerprint]bool{},
	}
	if !v.checkTerms() {
		return v.Report, nil // all else follows from them
	}
	v.checkMembers()
	for events := range batches(parts) {
		findings, err := v.rejudge(ctx, events)
		if err != nil {
			return Report{}, err
		}
		for i, e := range events {
			v.replay(e, findings[i])
		}
		if len(v.Changes) == MaxChanges {
			return v.Report, nil
		}
	}
	v.checkNames()
	if v.corrected && v.Changes == nil {
		v.checkCorrectedVerdicts(parts)
	}
	v.checkForgotten()
	v.checkDigest()
	v.checkStandings()
	return v.Report, nil
}

// batches yields the events in order, only so many at a time as fit in little memory.
// A correction ends its batch, since it changes how later answers are judged.
func batches(parts []File) iter.Seq[[]SealedEvent] {
	const batchBytes, eventBytes = 8 << 20, 1 << 10
	return func(yield func([]SealedEvent) bool) {
		var batch []SealedEvent
		size := 0
		for _, part := range parts {
			for e := range part.Events() {
				batch = append(batch, e)
				size += eventBytes + len(e.Kind) + len(e.SourceType) + len(e.Read) + len(e.Salt) + e.Size()
				if size < batchBytes && e.Kind != history.Corrected {
					continue
				}
				if !yield(batch) {
					return
				}
				batch, size = nil, 0
			}
		}
		yield(batch)
	}
}

// join gathers all but the events from parts that are in order.
func join(parts []File) (File, error) {
	var whole File
	for i, part := range parts {
		switch {
		case part.Digest != parts[0].Digest || part.Commitment != parts[0].Commitment ||
			part.TermsSeal != parts[0].TermsSeal || part.Terms.Hash() != parts[0].Terms.Hash():
			return File{}, mistake.New("these files are not from one export, or one was changed: " +
				"their terms or digests differ")
		case part.Part <= i:
			return File{}, mistake.New("part %d is given twice", part.Part)
		case part.Part > i+1:
			return File{}, mistake.New("%s is missing; name all parts together", FileName(i+1))
		case i == 0:
			whole = part
		default:
			whole.Problems = append(whole.Problems, part.Problems...)
			whole.Members = append(whole.Members, part.Members...)
			whole.Standings = append(whole.Standings, part.Standings...)
		}
	}
	if len(parts) == 0 || parts[len(parts)-1].Continued {
		return File{}, mistake.New("%s is missing; name all parts together", FileName(len(parts)+1))
	}
	return whole, nil
}

type verifier struct {
	Report
	record File
	posted Posted
	names  map[history.Player]string
	inputs map[input]bool
	// bound is set for each listed member's name once an event has held its fingerprint.
	bound     map[history.Fingerprint]bool
	corrected bool

	lastSeq, postedSeq int

	// See [verifier.checkRemoval].
	wrote     map[history.Player]bool // whether any of their content has come yet
	lastNamed map[history.Player]int  // the latest event that would have stored their name
	missing   []missingText
}

// An input is one entrant's instance of a task.
type input struct {
	task int
	by   history.Player
}

func (v *verifier) changed(format string, args ...any) {
	if len(v.Changes) < MaxChanges {
		v.Changes = append(v.Changes, fmt.Sprintf(format, args...))
	}
}

func (v *verifier) checkTerms() bool {
	terms := v.record.Terms
	var err error
	v.Contest, err = contest.New(terms, v.record.Problems...)
	switch {
	case terms.Commitment() != v.record.Commitment:
		v.changed("the secret does not hash to the commitment")
	case v.posted.Commitment != history.Hash{} && v.posted.Commitment != v.record.Commitment:
		v.changed("the secret does not hash to the commitment that was posted")
	case terms.Hash().Fingerprint() != v.record.TermsSeal:
		v.changed("the terms were changed: the title, preset, puzzles, level, teams, place or times")
	case max(v.record.Format, lastOldFormat) != formatOf(terms):
		v.changed("its format was changed")
	case errors.Is(err, contest.ErrProblemsChanged):
		v.changed("the host's tasks or their answers were changed")
	case err != nil:
		v.changed("the terms are impossible: %v", err)
	}
	return v.Changes == nil
}

func (v *verifier) checkMembers() {
	for _, m := range v.record.Members {
		v.names[m.Player] = m.Name
		if v.Contest.Old() {
			m.Salt = v.Contest.Salt(m.User)
		}
		switch {
		case m.Salt.Player(m.User) != m.Player:
			v.changed("the user ID of %s was changed", v.name(m.Player))
		case memberSeal(m.Member) != m.Seal:
			v.changed("the name of user %q was changed to %q", m.User, m.Name)
		case !v.Contest.Old():
			v.bound[m.Salt.Name(m.Name)] = false
		}
	}
}

// checkNames reports the members who are listed under a name that no event knows them by.
func (v *verifier) checkNames() {
	for _, m := range v.record.Members {
		if bound, wanted := v.bound[m.Salt.Name(m.Name)]; wanted && !bound {
			v.changed("the name of user %q was changed to %q", m.User, m.Name)
		}
	}
}

func (v *verifier) name(player history.Player) string {
	if name, ok := v.names[player]; ok {
		return fmt.Sprintf("%q", name)
	}
	return "player " + player.String()
}

func (v *verifier) describe(e history.Event) string {
	if e.Kind == history.Answered {
		return fmt.Sprintf("event %d, an answer by %s to task %d", e.Seq, v.name(e.By), e.Task)
	}
	return fmt.Sprintf("event %d, %.20q", e.Seq, e.Kind)
}

// rejudge makes each input once and judges every answer to it. It returns what is wrong, by the event's index.
func (v *verifier) rejudge(ctx context.Context, events []SealedEvent) ([]string, error) {
	answers := map[input][]int{}
	for i, e := range events {
		if e.Kind == history.Answered {
			key := input{e.Task, e.Entrant()}
			answers[key] = append(answers[key], i)
			v.inputs[key] = true
		}
	}
	v.Inputs = len(v.inputs)

	findings := make([]string, len(events))
	var faults atomic.Int64
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for key, indices := range answers {
		group.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if faults.Load() >= MaxChanges {
				return nil // the report is full
			}
			made, err := v.Contest.Instance(key.task, key.by)
			for _, i := range indices {
				if err != nil {
					findings[i] = err.Error()
				} else {
					findings[i] = events[i].rejudge(v.Contest, made)
				}
				if findings[i] != "" {
					faults.Add(1)
				}
			}
			return nil
		})
	}
	return findings, group.Wait()
}

// replay applies an event, and reports the first fault that it finds.
func (v *verifier) replay(e SealedEvent, finding string) {
	switch {
	case e.Seq == v.lastSeq+2:
		v.changed("event %d is missing", v.lastSeq+1)
	case e.Seq > v.lastSeq+2:
		v.changed("events %d to %d are missing", v.lastSeq+1, e.Seq-1)
	case e.Seq <= v.lastSeq:
		v.changed("%s: it is repeated or out of order", v.describe(e.Event))
	}
	v.lastSeq = max(v.lastSeq, e.Seq)

	v.corrected = v.corrected || e.Kind == history.Corrected
	for _, name := range [...]history.Fingerprint{e.ByName, e.PlayerName} {
		if _, wanted := v.bound[name]; wanted {
			v.bound[name] = true
		}
	}

	fault := cmp.Or(e.checkContent(v.Contest.Terms), finding, e.checkSeal(),
		v.checkTime(e), v.checkTeam(e), v.checkRemoval(e), v.checkCorrection(e))
	if fault != "" {
		v.changed("%s: %s", v.describe(e.Event), fault)
	}
	if e.Kind == history.Answered && e.Content.Text == "" {
		v.Unverifiable = append(v.Unverifiable, v.describe(e.Event))
	} else if e.Kind == history.Answered {
		v.Verdicts++
	}
	namesTask := slices.Contains([]history.EventKind{
		history.Answered, history.Voided, history.FirstSolved, history.LeadChanged, history.Hinted, history.Corrected,
		history.Released,
	}, e.Kind)
	if !namesTask || 1 <= e.Task && e.Task <= len(v.Contest.Tasks) {
		v.Contest = v.Contest.With(e.Event)
	}
	if v.Contest.Digest == v.posted.Digest {
		v.postedSeq = e.Seq
	}
}

func (v *verifier) checkDigest() {
	switch {
	case !v.Contest.Settled():
		v.changed("the events do not end with the results, so some were removed or added")
	case v.Changes == nil && v.Contest.Digest != v.record.Digest:
		v.changed("the events do not give the record's digest: it was changed, or they were and have been sealed anew")
	}
	switch {
	case v.posted.Digest == history.Hash{} || v.posted.Digest == v.Contest.Digest:
	case v.postedSeq > 0:
		v.changed("the posted digest covers events up to %d only; the rest were added, "+
			"unless corrected results were posted with a later digest", v.postedSeq)
	default:
		v.changed("the events do not give the digest that was posted")
	}
}

// checkCorrectedVerdicts reads the answers once more, and checks their verdicts against the final accepted answers.
func (v *verifier) checkCorrectedVerdicts(parts []File) {
	for _, part := range parts {
		for e := range part.Events() {
			if e.Kind != history.Answered || e.Content.Text == "" || !v.Contest.Problems[e.Task-1].Written() {
				continue
			}
			if v.Contest.Rejudged(e.Event, e.Content.Text).Right != v.Contest.CountsAsRight(e.Seq) {
				v.changed("%s: a correction leaves it with the wrong verdict", v.describe(e.Event))
			}
		}
	}
}

func (v *verifier) checkStandings() {
	stated := map[history.Player]Placing{}
	for _, p := range v.record.Standings {
		stated[p.Player] = p
	}
	placings, before := placingsOf(v.Contest), len(v.Changes)
	for _, want := range placings {
		if got, ok := stated[want.Player]; !ok {
			v.changed("the standings leave out %s, whose events give %s", v.name(want.Player), want)
		} else if got != want {
			v.changed("the standings give %s %s, but the events give %s", v.name(want.Player), got, want)
		}
		delete(stated, want.Player)
	}
	for _, p := range v.record.Standings {
		if _, extra := stated[p.Player]; extra {
			v.changed("the standings list %s, who has no answer that counts", v.name(p.Player))
		}
	}
	if len(v.Changes) == before && !slices.Equal(placings, v.record.Standings) {
		v.changed("the rows of the standings are repeated or out of order")
	}
	v.Ranks = len(placings)
}

func (p Placing) String() string {
	return fmt.Sprintf("rank %d with %d solved and score %.20q", p.Rank, p.Solved, p.Score)
}
