package automaton

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

var (
	ruleHeader  = regexp.MustCompile(`(?i)^[\s"#/]*(?:rule\s*([=:])|rule\b|#r\s)[\s",;]*(.*?)[\s",;]*$`)
	ruleInTitle = regexp.MustCompile(`(?i)\brule\W*w?\d`)
	// What pandas writes above columns that have no names.
	columnNumbers = regexp.MustCompile(`^0[,;\t]1[,;\t]2(?:[,;\t]\d+)*$`)
	// Ones and zeros pass for a count only if they are few or round, unlike 10111.
	countHeader = regexp.MustCompile(`^[\s"]*(0|[1-9]\d{0,3}|[1-9]\d{0,4}00|\d{0,4}[2-9]\d{0,4})[\s",;]*$`)
)

// A RuleLine is a rule as a header names it. The zero value names none.
type RuleLine struct {
	line     int
	spelling string
}

// Choose returns the rule to follow, with a note if the header has a part in that. A given rule wins.
func (l RuleLine) Choose(given engine.Rule, isGiven bool) (rule engine.Rule, notes []string, err error) {
	if l.line == 0 {
		return given, nil, nil
	}
	named, err := engine.ParseRule(l.spelling)
	switch {
	case isGiven && err == nil && named.String() == given.String():
		return given, nil, nil
	case isGiven:
		return given, []string{fmt.Sprintf("followed the rule %s as asked, not %s from line %d",
			given, english.Shorten(l.spelling, 40), l.line)}, nil
	case err != nil:
		return given, nil, mistake.At(l.line, 0, "%w", err)
	}
	return named, []string{fmt.Sprintf("followed the rule %s from line %d", named, l.line)}, nil
}

// ruleIn returns the rule that a line such as "rule = W110" or "Rule 110" names, or "".
func ruleIn(line string) string {
	match := ruleHeader.FindStringSubmatch(line)
	if match == nil {
		return ""
	}
	_, err := engine.ParseRule(match[2])
	if err != nil && match[1] == "" && !strings.ContainsAny(match[2], "0123456789") {
		return "" // a title, such as "Rule of thumb"
	}
	return match[2]
}

func isHeader(line string) bool {
	return ruleIn(line) != "" || startsRLE(line) || rleComment.MatchString(line)
}

// A rowCount is a number above the rows.
type rowCount struct {
	line, rows int
	isRow      bool // it was read as a row, being ones and zeros like those below it
}

func (c rowCount) check(rows int) (notes []string, err error) {
	switch {
	case c.isRow && c.rows == rows-1:
		return []string{fmt.Sprintf("read line %d as a row; if it counts the rows below it, remove it", c.line)}, nil
	case c.line > 0 && !c.isRow && c.rows != rows:
		return nil, mistake.At(c.line, 0,
			`this counts %s, but the rest has %s; if it is a row, write it in "#" and "."`,
			english.Count(c.rows, "row"), english.Number(rows))
	}
	return nil, nil
}

// nextLine returns the next line that is not blank, a fence or a title. It needs chunks of one line.
func (r *RowReader) nextLine() (text.Line, error) {
	for r.chunks.Scan() && r.chunks.Err() == nil {
		raw := bytes.TrimSuffix(r.chunks.Bytes(), []byte("\n"))
		// A spreadsheet saves an empty line below its title as a line of separators.
		if r.filter.Notes() != nil && isOnlySeparators(string(raw)) {
			continue
		}
		line, keep, err := r.filter.Line(r.line, raw)
		if keep || err != nil {
			return text.Line{Number: r.line, Text: line}, err
		}
		if r.notes == nil && ruleInTitle.Match(raw) {
			r.notes = append(r.notes, fmt.Sprintf("did not take a rule from the title on line %d; "+
				`to name one, write a line such as "rule = W110"`, r.line))
		}
	}
	return text.Line{}, r.whyStopped()
}

// readHeader reads up to the first row, and holds that for [RowReader.Next].
func (r *RowReader) readHeader() error {
	for numbered := false; ; {
		line, err := r.nextLine()
		switch {
		case err != nil:
			return err
		case ruleIn(line.Text) != "":
			r.Rule = RuleLine{line.Number, ruleIn(line.Text)}
		case rleComment.MatchString(line.Text):
		case !numbered && columnNumbers.MatchString(line.Text):
			numbered = true
			r.notes = append(r.notes, fmt.Sprintf("skipped line %d as the numbers of the columns", line.Number))
		case startsRLE(line.Text):
			return r.readRLE(line)
		case countHeader.MatchString(line.Text):
			return r.readCount(line)
		default:
			r.held = []text.Line{line}
			return nil
		}
	}
}

// readCount settles by the line below whether a number is a row or counts them.
func (r *RowReader) readCount(line text.Line) error {
	digits := countHeader.FindStringSubmatch(line.Text)[1]
	below, err := r.nextLine()
	if rule := ruleIn(below.Text); rule != "" {
		r.Rule = RuleLine{below.Number, rule}
		below, err = r.nextLine()
	}
	if err != nil {
		r.held = []text.Line{line}
		return err
	}
	r.count.line, r.held = line.Number, []text.Line{line, below}
	r.count.rows, _ = strconv.Atoi(digits)
	r.count.isRow = strings.Trim(digits, "01") == "" && !strings.ContainsAny(below.Text, "#.…"+squares)
	if !r.count.isRow {
		r.held, r.notes = r.held[1:], append(r.notes, fmt.Sprintf("read line %d as the number of rows", line.Number))
	}
	return nil
}
