package contests

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

// requestedProblem reads any of the three sorts of task from /host add or from a form.
func (h *Handlers) requestedProblem(ctx context.Context, req *chat.Request, terms history.Terms,
) (p history.Problem, notes []string, err error) {
	generated := req.Has("kind") || req.Has("level")
	switch {
	case !req.Has("puzzle") && generated:
		return p, nil, mistake.New("kind and level go with a puzzle; name one")
	case !req.Has("puzzle"):
		p.Input, p.Match = history.File(req.Files["file"]), history.Fairly
		if req.Bool("exact") || req.Arg(1) == "exact" {
			p.Match = history.Exactly
		}
		if req.Has("picture") {
			err = h.pictures.Do(ctx, req.GuildID, func() (err error) {
				p.Picture, err = contest.PictureOf(req.Files["picture"].Data)
				return err
			})
		}
	case slices.ContainsFunc([]string{"title", "statement", "answer", "answers", "exact", "picture"}, req.Has):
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

// withTexts returns a problem with the texts and points of a request. Answers that it does not change stay.
func withTexts(req *chat.Request, p history.Problem) (_ history.Problem, err error) {
	p.Title = english.OneLine(req.Text("title"))
	p.Statement, p.Hint = strings.TrimSpace(req.Text("statement")), strings.TrimSpace(req.Text("hint"))
	p.Points, err = strconv.Atoi(cmp.Or(strings.TrimSpace(req.Text("points")), "0"))
	if err != nil || req.Has("points") && p.Points < 1 {
		return p, mistake.New("points are a whole number from 1 to %s", english.Number(contest.MaxPoints))
	}
	switch {
	case req.Has("answers"):
		answer, err := answerInFile(req)
		if err != nil {
			return p, err
		}
		return contest.WithAnswers(p, []string{answer})
	case req.Has("answer") && req.Text("answer") != typedAnswers(p):
		return contest.WithTypedAnswers(p, req.Text("answer"))
	}
	return p, nil
}

// typedAnswers is what the host would type for a problem's answers.
func typedAnswers(p history.Problem) string { return strings.Join(contest.Answers(p), " | ") }

// answerInFile reads the file of the option answers, which is one answer whatever it holds.
func answerInFile(req *chat.Request) (string, error) {
	if req.Has("answer") {
		return "", mistake.New("give either answer or answers, not both")
	}
	file := req.Files["answers"]
	answer, err := text.ReadAll(bytes.NewReader(file.Data))
	if strings.Contains(answer, "\uFFFD") { // Nobody could type such an answer.
		err = mistake.From(text.ErrNotUTF8)
	}
	return answer, mistake.In("in "+file.Name, err)
}

// acceptedList shows a host what a written problem accepts, in the room that a message has for it.
func acceptedList(p history.Problem) string {
	answers := contest.Answers(p)
	var shown []string
	room := 600
	for i, answer := range answers {
		first, _, several := strings.Cut(strings.TrimSpace(answer), "\n")
		item := chat.Code(english.Shorten(first, 60))
		if several {
			item += " (the first of " + english.Count(strings.Count(strings.TrimSpace(answer), "\n")+1, "line") + ")"
		}
		if room -= utf8.RuneCountInString(item) + 2; room < 0 {
			shown = append(shown, english.Count(len(answers)-i, "more answer"))
			break
		}
		shown = append(shown, item)
	}
	return english.List(shown, "or")
}

// The two meanings of a bar without spaces round it.
const (
	oneAnswer      = "One answer"
	severalAnswers = "Several answers"
)

// correctedAnswers reads the answers of /host mend.
func correctedAnswers(req *chat.Request) ([]string, error) {
	if req.Has("answers") {
		answer, err := answerInFile(req)
		return []string{answer}, err
	}
	answers, unclear := contest.TypedAnswers(req.Text("answer"))
	switch {
	case req.Text("bars") == severalAnswers:
		return contest.SplitAtEveryBar(answers), nil
	case unclear && !req.Has("bars"):
		return nil, mistake.Ambiguous(mistake.New("is the | part of an answer, or does it separate several?"),
			mistake.Reading{Label: oneAnswer, Option: "bars", Value: oneAnswer},
			mistake.Reading{Label: severalAnswers, Option: "bars", Value: severalAnswers})
	}
	return answers, nil
}

// askingAboutBars settles the answers of /host mend before anything else is asked or done.
func askingAboutBars(mend chat.Command) chat.Command {
	run := mend.Run
	mend.Run = func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		if _, err := correctedAnswers(req); err != nil {
			return chat.Reply{}, err
		}
		return run(ctx, req)
	}
	return mend
}

// mend replaces a written task's answers. Its post does not tell them.
func (h *Handlers) mend(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	answers, err := correctedAnswers(req)
	if err != nil {
		return chat.Reply{}, err
	}
	number := req.Int("task", 0)
	p, err := c.WithAnswers(number, answers)
	if err != nil {
		return chat.Reply{}, err
	}
	ruling := rulingOf(req, history.Event{Kind: history.Mended, Task: number, Answers: p.Answers})
	names, err := h.entrantNames(ctx, c)
	if err != nil {
		return chat.Reply{}, err
	}
	reply, err := h.rule(ctx, req, c, ruling, func(after contest.Contest) string {
		return fmt.Sprintf("A host has mended the accepted answers to task %d of %s, and every try is judged again. %s",
			number, contestTitle(c.Terms), lostSolves(after.LostSolves(c, number, req.Time), names))
	})
	reply.Text += " It now accepts " + english.Count(len(contest.Answers(p)), "answer") + "."
	if player := c.Player(req.User.ID); !c.Unranked(player) && c.TeamOf(player) != 0 {
		reply.Text += " Your team now plays unranked."
	} else if !c.Unranked(player) {
		reply.Text += " You now play unranked."
	}
	return reply, err
}

// entrantNames returns the names of all players and teams.
func (h *Handlers) entrantNames(ctx context.Context, c contest.Contest) (map[history.Player]string, error) {
	members, err := h.Catalog.Members(ctx, c.Terms)
	if err != nil {
		return nil, err
	}
	teams, err := h.Catalog.NamedTeams(ctx, c)
	names := map[history.Player]string{}
	for _, member := range members {
		names[member.Player] = member.Name
	}
	for id, team := range teams {
		names[id] = team.Name
	}
	return names, err
}

// lostSolves names the first of those whom the public saw lose a solve. A freeze or a jury may hide others.
func lostSolves(entrants []history.Player, names map[history.Player]string) string {
	const advice, mostNamed = "If you had solved it, open the task to see whether that still counts.", 12
	var named []string
	for _, entrant := range entrants[:min(len(entrants), mostNamed)] {
		named = append(named, "**"+chat.Escape(nameIn(names, entrant))+"**")
	}
	if len(entrants) > mostNamed {
		named = append(named, english.Count(len(entrants)-mostNamed, "other"))
	}
	if named == nil {
		return advice
	}
	return "It is no longer solved by " + english.List(named, "and") + ". " + advice
}
