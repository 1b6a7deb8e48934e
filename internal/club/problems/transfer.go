package problems

import (
	"context"
	"slices"

	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

// An Import counts what became of a sheet's rows.
type Import struct {
	Added, Updated, AlreadyShown int
	// Ignored has the headers of the columns that were not read.
	Ignored []string
}

// importBatch is how many problems one transaction writes.
const importBatch = 50

// Import adds a sheet's problems to the queue, or none if any row is bad. A row with the title and statement of
// a waiting problem updates it, so a sheet can be sent again, also after an import that was cut short.
// Of chosen it reads "dates" and "lines", which hold for every row.
func (s Service) Import(
	ctx context.Context, host play.Actor, file []byte, chosen Fields,
) (result Import, err error) {
	err = s.Imports.Do(ctx, host.Server, func() error {
		rows, ignored, err := readSheet(file)
		if err != nil {
			return err
		}
		pending, err := store.Get(ctx, s.Store, func(tx *store.Tx) ([]store.DailyProblem, error) {
			return problemsOf(tx, host, rows, chosen)
		})
		if err != nil {
			return err
		}
		result = Import{AlreadyShown: len(rows) - len(pending), Ignored: ignored}
		for _, p := range pending {
			if p.ID == 0 {
				result.Added++
			}
		}
		result.Updated = len(pending) - result.Added
		return s.Store.UpdateInBatches(ctx, func(tx *store.Tx) (more bool, err error) {
			batch := pending[:min(len(pending), importBatch)]
			pending = pending[len(batch):]
			return len(pending) > 0, saveBatch(tx, host, batch)
		})
	})
	return result, err
}

// problemsOf checks a sheet against the queue, and returns the problems to save.
func problemsOf(tx *store.Tx, host play.Actor, rows []sheetRow, chosen Fields) ([]store.DailyProblem, error) {
	q := loadQueue(tx, host)
	stored := tx.ProblemsByText(host.Server)
	var problems []store.DailyProblem
	var kept []sheetRow
	rowOf, growth := map[store.ProblemText]int{}, 0
	for _, row := range rows {
		key := store.TextOf(english.OneLine(row.text("title")), row.text("statement"))
		if earlier := rowOf[key]; earlier != 0 {
			return nil, row.blame(mistake.New("it repeats row %d", earlier))
		}
		rowOf[key], row.Fields["dates"], row.Fields["lines"] = row.number, chosen["dates"], chosen["lines"]
		before := newProblem(host, store.ProblemWaiting)
		if id := stored[key]; id != 0 {
			before = tx.DailyProblem(host.Server, id)
		}
		if before.Status == store.ProblemShown {
			continue
		}
		p, err := row.problem(before, q.today)
		if err == nil && p.Day != before.Day {
			err = q.checkOpen(p.Day)
		}
		if err != nil {
			return nil, row.blame(err)
		}
		q.waiting = slices.DeleteFunc(q.waiting, func(e store.ProblemEntry) bool { return e.ID == p.ID })
		problems, kept, growth = append(problems, p), append(kept, row), growth+sizeOf(p)-sizeOf(before)
	}
	for i, p := range problems { // Only now is it known which dates the sheet frees.
		if err := q.add(p.ProblemEntry); err != nil {
			return nil, kept[i].blame(err)
		}
	}
	return problems, checkStorage(tx, host.Server, growth)
}

func saveBatch(tx *store.Tx, host play.Actor, batch []store.DailyProblem) error {
	for _, p := range batch {
		if p.ID != 0 {
			current, err := find(tx, host, p.ID, store.ProblemWaiting) // Its day may have come meanwhile.
			if err != nil {
				return mistake.In("the queue changed, so send the sheet again", err)
			}
			current.Day, current.Answers, current.Match = p.Day, p.Answers, p.Match
			current.Solution, current.Source = p.Solution, p.Source
			p = current
		}
		save(tx, host, &p)
	}
	return nil
}

func sizeOf(p store.DailyProblem) int {
	return history.Problems{p.Written()}.Size() + len(p.Solution) + len(p.Source)
}

// Export returns the waiting problems as a sheet that [Service.Import] reads. The host is then unranked on them.
func (s Service) Export(ctx context.Context, host play.Actor) ([]byte, error) {
	var problems []store.DailyProblem
	err := s.Store.View(ctx, func(tx *store.Tx) error {
		q := loadQueue(tx, host)
		for _, slot := range daily.Plan(q.waiting, q.first) {
			problems = append(problems, tx.DailyProblem(host.Server, slot.Problem.ID))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	err = s.Store.Write(ctx, func(tx *store.Tx) { tx.AddQueueSetter(host.Server, host.User.ID) })
	if err != nil {
		return nil, err
	}
	return writeSheet(problems)
}
