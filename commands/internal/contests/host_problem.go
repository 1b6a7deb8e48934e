package contests

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

// requestedProblem reads any of the three sorts of task from /host add or from a form.
func requestedProblem(ctx context.Context, req *chat.Request, terms history.Terms,
) (p history.Problem, notes []string, err error) {
	generated := req.Has("kind") || req.Has("level")
	switch {
	case !req.Has("puzzle") && generated:
		return p, nil, mistake.New("kind and level go with a puzzle; name one")
	case !req.Has("puzzle"):
		p.Input = history.File(req.Files["file"])
		if req.Has("picture") {
			p.Picture, err = contest.PictureOf(req.Files["picture"].Data)
		}
	case slices.ContainsFunc([]string{"title", "statement", "answer", "answers", "picture"}, req.Has):
		return p, nil, mistake.New(
			"a puzzle brings its own texts, picture and judge; leave puzzle out to write your own")
	case req.Has("file") && generated:
		return p, nil, mistake.New("give either kind and level or a file, not both")
	case req.Has("file"):
		p, notes, err = contest.GivenProblem(ctx, req.Text("puzzle"), history.File(req.Files["file"]))
	default:
		p, err = contest.GeneratedProblem(terms, req.Text("puzzle"), req.Text("kind"), req.Text("level"))
	}
	if err != nil {
		return p, nil, err
	}
	p, err = withTexts(req, p)
	return p, notes, err
}

// aboutFile words the notes on a host's file for the preview.
func aboutFile(notes []string) (lines []string) {
	for _, note := range notes {
		lines = append(lines, chat.Escape(english.Sentence("your file: "+note)))
	}
	return lines
}

// withTexts returns a problem with the texts and points of a request. Answers that it does not give stay.
func withTexts(req *chat.Request, p history.Problem) (history.Problem, error) {
	answers, err := acceptedAnswers(req)
	if err != nil {
		return p, err
	}
	p.Title = english.OneLine(req.Text("title"))
	p.Statement, p.Hint = strings.TrimSpace(req.Text("statement")), strings.TrimSpace(req.Text("hint"))
	p.Answers = cmp.Or(answers, p.Answers)
	p.Points, err = strconv.Atoi(cmp.Or(strings.TrimSpace(req.Text("points")), "0"))
	if err != nil || req.Has("points") && p.Points < 1 {
		return p, mistake.New("points are a whole number from 1 to %s", english.Number(contest.MaxPoints))
	}
	return p, nil
}

// acceptedAnswers reads the option answer, or the file answers.
func acceptedAnswers(req *chat.Request) (string, error) {
	file, uploaded := req.Files["answers"]
	if !uploaded {
		return strings.ReplaceAll(req.Text("answer"), "\x00", ""), nil
	}
	if req.Has("answer") {
		return "", mistake.New("give either answer or answers, not both")
	}
	answers, err := text.ReadAll(bytes.NewReader(file.Data))
	if strings.Contains(answers, "\uFFFD") { // Nobody could type such an answer.
		err = mistake.From(text.ErrNotUTF8)
	}
	return strings.ReplaceAll(answers, "\x00", ""), mistake.In("in "+file.Name, err)
}

// answerCount shows a host how their answers were read, without quoting one.
func answerCount(list string) string {
	answers := contest.SplitAnswers(list)
	count := english.Count(len(answers), "answer")
	if len(answers) > 0 && strings.Contains(answers[0], "\n") {
		count += " of " + english.Count(strings.Count(answers[0], "\n")+1, "line")
	}
	return count
}

// mend replaces a written task's answers. Its post does not tell them.
func (h *Handlers) mend(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	answers, err := acceptedAnswers(req)
	if err != nil {
		return chat.Reply{}, err
	}
	number := req.Int("task", 0)
	ruling := rulingOf(req, history.Event{Kind: history.Mended, Task: number, Answers: answers})
	reply, err := h.rule(ctx, req, c, ruling, func(contest.Contest) string {
		return fmt.Sprintf("A host has mended the accepted answers to task %d of %s, and every try is judged again.",
			number, contestTitle(c.Terms))
	})
	reply.Text += " It now accepts " + answerCount(answers) + "."
	if player := c.Player(req.User.ID); !c.Unranked(player) && c.TeamOf(player) != 0 {
		reply.Text += " Your team now plays unranked."
	} else if !c.Unranked(player) {
		reply.Text += " You now play unranked."
	}
	return reply, err
}
