package problems

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

// Fields are a problem's texts by name, as they stand in a command, a form or a row of a sheet.
// The fields "bars", "dates" and "lines" hold the answer to a question about an ambiguous text.
type Fields map[string]string

// FieldsOf returns the fields that would give a problem again.
func FieldsOf(p store.DailyProblem) Fields {
	f := Fields{
		"title": p.Title, "statement": p.Statement, "answer": joinAnswers(contest.Answers(p.Written())),
		"solution": p.Solution, "source": p.Source,
	}
	if p.Match == history.Exactly {
		f["exact"] = "true"
	}
	if p.Day != 0 {
		f["date"] = daily.Day(p.Day).String()
	}
	return f
}

// joinAnswers writes answers as [Fields.Answers] reads them.
func joinAnswers(answers []string) string {
	escaped := make([]string, len(answers))
	for i, answer := range answers {
		escaped[i] = strings.ReplaceAll(answer, "|", `\|`)
	}
	return strings.Join(escaped, " | ")
}

// text returns a field without the space around it, and without control characters.
func (f Fields) text(name string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, f[name]))
}

// apply returns a problem with these fields. It keeps its own where one is absent.
func (f Fields) apply(p store.DailyProblem, today daily.Day) (_ store.DailyProblem, err error) {
	all := FieldsOf(p)
	for name := range f {
		all[name] = f.text(name)
	}
	p.Title, p.Source = english.OneLine(all["title"]), english.OneLine(all["source"])
	p.Statement, p.Solution = all["statement"], all["solution"]
	for _, text := range []struct {
		name, value string
		least, most int
	}{
		{"title", p.Title, 1, contest.MaxProblemTitle}, {"statement", p.Statement, 1, contest.MaxStatement},
		{"answer", all["answer"], 1, contest.MaxTypedAnswers},
		{"solution", p.Solution, 0, contest.MaxSolution}, {"source", p.Source, 0, contest.MaxProblemSource},
	} {
		switch length := utf8.RuneCountInString(text.value); {
		case length < text.least:
			return p, mistake.New("the %s is missing", text.name)
		case length > text.most:
			return p, mistake.New("the %s has %s characters, and may have %s",
				text.name, english.Number(length), english.Number(text.most))
		}
	}
	switch strings.ToLower(all["exact"]) {
	case "", "false", "no", "n", "0":
		p.Match = history.Fairly
	case "true", "yes", "y", "x", "1":
		p.Match = history.Exactly
	default:
		return p, mistake.New("exact is true, false or empty, not %.40q", all["exact"])
	}
	if p.Day, err = all.day(today); err != nil {
		return p, err
	}
	answers, err := all.Answers()
	if err != nil {
		return p, err
	}
	written, err := contest.WithAnswers(p.Written(), answers)
	if p.Answers = written.Answers; err == nil && p.Answers == "" {
		err = mistake.New("the answer is missing")
	}
	return p, err
}

// Answers splits the field "answer" as a contest would, except that \| always stands for a bar within an answer.
func (f Fields) Answers() ([]string, error) {
	const keptBar = "\x00" // which no text holds
	answers, err := contest.SettledAnswers(strings.ReplaceAll(f.text("answer"), `\|`, keptBar), f["bars"])
	for i, answer := range answers {
		answers[i] = strings.ReplaceAll(answer, keptBar, "|")
	}
	return answers, err
}

var (
	timeOfDay   = lazy.MustCompile(`[ T]\d\d?:\d\d(:\d\d)?( [AP]M)?$`)
	numericDate = lazy.MustCompile(`^(\d\d?)[-/.](\d\d?)[-/.](?:20)?(\d\d)$`)
)

// day reads the field "date", or returns 0 if that is empty.
func (f Fields) day(today daily.Day) (int, error) {
	if f["date"] == "" {
		return 0, nil
	}
	date := timeOfDay().ReplaceAllString(f["date"], "")
	if parts := numericDate().FindStringSubmatch(date); parts != nil {
		var days []daily.Day
		var readings []mistake.Reading
		for _, layout := range []string{"2/1/06", "1/2/06"} {
			midnight, err := time.Parse(layout, strings.Join(parts[1:], "/"))
			if err == nil && (f["dates"] == "" || f["dates"] == layout) {
				days = append(days, daily.On(midnight, time.UTC))
				readings = append(readings,
					mistake.Reading{Label: midnight.Format("2 January"), Option: "dates", Value: layout})
			}
		}
		if len(slices.Compact(days)) == 1 {
			return int(days[0]), nil
		}
		if len(days) == 2 {
			return 0, mistake.Ambiguous(mistake.New("is %s %s or %s? I will read every date in that order",
				date, readings[0].Label, readings[1].Label), readings...)
		}
	}
	day, err := daily.ReadComing(strings.ReplaceAll(date, "/", "-"), today)
	return int(day), err
}
