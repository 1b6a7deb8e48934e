package solve

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gridbot/gridbot/commands/internal/ui"
	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/automaton"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

// How many cells of a row a message quotes.
const (
	quotedAlone  = 600
	quotedInList = 64
)

// longestRLE leaves a message room for the row itself and its account.
const longestRLE = 600

func (b *rowBatch) reply(ctx context.Context, view rowView) (chat.Reply, error) {
	runs, err := b.runs(ctx, view)
	if err != nil {
		return chat.Reply{}, err
	}
	reply := chat.Reply{
		Files:   []chat.File{ui.PictureFile("rows.png", render.Automaton(b.game.Rule, runs, len(b.rows)))},
		Buttons: append(b.buttons(view), b.reverseButton(view)...),
	}
	attach := b.fromFile
	if view.alone {
		reply.Text = b.tellOne(runs[0])
		attach = attach && len(b.rows) == 1
	} else {
		var fits bool
		reply.Text, fits = b.tellAll()
		if !fits || view.explained {
			reply.Text = b.tellPage(runs)
		}
		attach = attach || !fits
	}
	if attach {
		reply.Files = append(reply.Files, chat.File{
			Name: "verdicts.txt", Data: automaton.AppendVerdicts(nil, b.verdicts),
		})
	}
	return reply, nil
}

// runs works out the evidence for the rows in view.
func (b *rowBatch) runs(ctx context.Context, view rowView) ([]render.AutomatonRun, error) {
	var runs []render.AutomatonRun
	for i := view.first; i < view.end(b); i++ {
		run := render.AutomatonRun{Number: i + 1, Row: b.rows[i]}
		var err error
		if b.results != nil {
			run.Result = b.results[i]
		} else if run.Result, err = b.game.Classify(ctx, run.Row); err != nil {
			return nil, err
		}
		if view.explained {
			explanation, err := b.game.Rule.Explain(ctx, run.Row)
			if err != nil {
				return nil, err
			}
			run.Explanation = &explanation
		}
		runs = append(runs, run)
	}
	return runs, nil
}

func (b *rowBatch) tellOne(run render.AutomatonRun) string {
	text := fmt.Sprintf("%s is **%s**: %s.",
		quoteRow(run.Row, quotedAlone), run.Result.Verdict, words.AutomatonEvidence(run.Result))
	switch {
	case len(b.rows) > 1:
		text = "Row " + english.Number(run.Number) + ": " + text
	case b.fromFile:
		text = b.totals() + "\n" + text
	}
	if run.Explanation != nil {
		text += "\n" + words.AutomatonExplanation(*run.Explanation)
	}
	if rle := automaton.FormatRLE(run.Row); len(rle) <= longestRLE {
		text += "\n" + chat.Small("RLE: "+chat.Code(rle))
	}
	return text + b.smallPrint()
}

// tellAll lists every row, and reports whether that fits a message.
func (b *rowBatch) tellAll() (text string, fits bool) {
	if b.results == nil {
		return "", false
	}
	lines := []string{b.totals()}
	for i, result := range b.results {
		lines = append(lines, listRow(i+1, b.rows[i], result))
	}
	text = strings.Join(lines, "\n") + b.smallPrint()
	return text, utf8.RuneCountInString(text) <= chat.MaxText
}

// tellPage lists the rows of one sheet. An account too long for its share of the message is told in brief.
func (b *rowBatch) tellPage(runs []render.AutomatonRun) string {
	totals, smallPrint := b.totals(), b.smallPrint()
	room := chat.MaxText - len(totals) - len(smallPrint)
	lines := []string{totals}
	for i, run := range runs {
		line := listRow(run.Number, run.Row, run.Result)
		if e := run.Explanation; e != nil {
			line = fmt.Sprintf("%d. **%s** %s ", run.Number, run.Result.Verdict, quoteRow(run.Row, quotedInList))
			account := words.AutomatonExplanation(*e)
			if len(line)+len(account) >= room/(len(runs)-i) {
				account = english.Sentence(words.AutomatonOutcome(*e) + "; open the row for more")
			}
			line += account
		}
		lines, room = append(lines, line), room-len(line)-len("\n")
	}
	return strings.Join(lines, "\n") + smallPrint
}

func (b *rowBatch) totals() string {
	var counts [4]int
	for _, verdict := range b.verdicts {
		counts[verdict]++
	}
	return fmt.Sprintf("**%s**: %s.", english.Count(len(b.rows), "row"), words.AutomatonTotals(counts))
}

// smallPrint names any game but the puzzle's own, and what was skipped.
func (b *rowBatch) smallPrint() string {
	notes := b.notes
	if !b.game.Rule.IsMillen() || b.game.LastLine() != engine.DefaultLines {
		notes = slices.Concat([]string{fmt.Sprintf("rule %s, up to line %s",
			b.game.Rule, english.Number(b.game.LastLine()))}, notes)
	}
	return ui.Footnotes(notes...)
}

func listRow(number int, row engine.Row, result engine.Result) string {
	return fmt.Sprintf("%d. **%s** %s %s",
		number, result.Verdict, quoteRow(row, quotedInList), words.AutomatonGist(result))
}

// quoteRow shows a row as it was read, or as much of it as is allowed.
func quoteRow(row engine.Row, most int) string {
	if row.Width() <= most {
		return chat.Code(row.String())
	}
	return fmt.Sprintf("%s… (%s)", chat.Code(row.Slice(0, most*3/4).String()), english.Count(row.Width(), "cell"))
}
