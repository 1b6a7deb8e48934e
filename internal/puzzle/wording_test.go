package puzzle

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// labelled writes each part after its label, which gets its number and its letter.
func labelled(label string, parts []string, gap string) string {
	var all []string
	for i, part := range parts {
		all = append(all, strings.NewReplacer("%d", strconv.Itoa(i+1), "%c", string(rune('A'+i))).Replace(label)+part)
	}
	return strings.Join(all, gap)
}

func TestRightAnswersAsPeopleWriteThem(t *testing.T) {
	for name, spec := range everySpec() {
		for seed := range 3 {
			made := newTask(t, spec.Puzzle, spec.Kind, spec.Level, seed)
			want, _ := made.Judge([]byte(made.Solution))
			for _, answer := range wordings(spec, made) {
				if got, err := made.Judge([]byte(answer)); err != nil || !got.Accepted || got.Score != want.Score {
					t.Errorf("%s, seed %d: %.150q got %q, %v", name, seed, answer, got.Remark, err)
				}
			}
		}
	}
}

func wordings(spec task.Spec, made task.Task) []string {
	solution := strings.TrimSpace(made.Solution)
	parts, lines := strings.Fields(solution), strings.Split(solution, "\n")
	all := []string{"Answer: " + solution, "The solution is " + solution, "Try 3 (fuzzy)\n" + solution,
		"**" + solution + "**", "||" + solution + "||", "`" + solution + "`",
		"Answer: **" + solution + "**", "**Answer:** " + solution, "“" + solution + "”", solution + "?", solution + "!!",
		labelled("- ", lines, "\n"), labelled("• ", lines, "\n")}
	if spec.Puzzle != "connect" {
		all = append(all, "It’s "+solution, "its "+solution)
	}
	if spec.Puzzle != "classify" || spec.Kind == task.Forward {
		all = append(all, solution+".")
	}
	isEasy := spec.Level == task.Easy
	switch spec.Puzzle + " " + string(spec.Kind) {
	case "classify forward":
		short := strings.NewReplacer("blinking", "blink", "gliding", "glides", "vanishing", "Vanish")
		all = append(all, english.List(parts, "and"), labelled("Row %d: ", parts, "\n"), short.Replace(solution))
	case "classify inverse":
		all = append(all, "Line 1: "+solution)
		if isEasy {
			all = append(all, smudgedGroups(made))
		}
	case "rotate forward":
		outcomes := regexp.MustCompile(`Neither|Red|Blue|Both`).FindAllString(solution, -1)
		short := strings.NewReplacer("Neither", "n", "Red", "r", "Blue", "b")
		all = append(all, labelled("Board %d: ", outcomes, ", "), short.Replace(strings.Join(outcomes, " ")))
	case "rotate inverse":
		pieces := strings.Split(solution, "")
		all = append(all, labelled("%d", pieces, " "), labelled("%d=", pieces, ", "), english.List(pieces, "and"))
	case "rotate golf":
		all = append(all, "Recolour "+parts[0]+" and "+strings.Join(parts[1:], "\n"))
	case "rotate logic":
		all = append(all, strings.Join(parts, ""), labelled("%d", parts, " "), labelled("%d ", parts, ", "))
	case "voronoi logic":
		all = append(all, labelled("#", parts, " "))
	case "solitaire logic":
		if spec.Level != task.Hard {
			all = append(all, strings.ToLower(labelled("%c", parts, " ")), labelled("%c=", parts, ", "))
		}
	case "voronoi forward":
		if spec.Level != task.Hard {
			all = append(all, labelled("%c ", parts, ", "), labelled("%c=", parts, "\n"), strings.ReplaceAll(solution, ".5", "½"),
				labelled("%c", parts, " "), labelled("%c - ", parts, "\n"))
		}
	case "voronoi inverse", "voronoi golf":
		all = append(all, english.List(lines, "and"), labelled("%d. ", lines, "\n"))
	case "solitaire forward":
		if !isEasy {
			all = append(all, fmt.Sprintf("step %s, cycle length %s, heaps %s", parts[0], parts[1], strings.Join(parts[3:], " ")))
		}
	case "solitaire inverse", "solitaire golf":
		all = append(all, english.List(parts, "and"), "Heaps: "+strings.Join(parts, "\n"))
	case "mastermind forward":
		var answers, pegs []string
		for _, line := range lines[:len(lines)-2] {
			turn := strings.Fields(line)
			answers, pegs = append(answers, turn[1]+" "+turn[2]), append(pegs, turn[1]+"B "+turn[2]+"W")
		}
		if isEasy {
			all = append(all, labelled("%d: ", answers, "\n"), labelled("Guess %d: ", answers, ", "), english.List(pegs, "and"))
		}
	case "mastermind inverse":
		all = append(all, "The secret is "+solution+"!")
	case "connect forward", "connect inverse", "connect golf":
		all = append(all, labelled("Row %d: ", lines, "\n"))
	}
	return all
}

// smudgedGroups writes the hidden cells of the smudged line, with a space between one smudge and the next.
func smudgedGroups(made task.Task) string {
	clue := regexp.MustCompile(`#[#.?]*\?[#.?]*#`).FindString(made.Statement)
	var groups []string
	for _, at := range regexp.MustCompile(`\?+`).FindAllStringIndex(clue, -1) {
		groups = append(groups, made.Solution[at[0]:at[1]])
	}
	return strings.Join(groups, " ")
}

func TestAnAnswerHasNoTitle(t *testing.T) {
	for name, spec := range everySpec() {
		made := newTask(t, spec.Puzzle, spec.Kind, spec.Level, 0)
		if spec.Puzzle == "connect" && spec.Level == task.Hard {
			continue // Its board has the letters of "no idea".
		}
		answers := map[string]string{"no idea": `"no" was not understood`}
		isDrawn := spec.Puzzle == "connect" || spec.Puzzle == "classify" && spec.Kind != task.Forward
		if first, rest, _ := strings.Cut(made.Solution, "\n"); !isDrawn {
			answers[first+" und\n"+rest] = `"und" was not understood`
		}
		for answer, want := range answers {
			_, err := made.Judge([]byte(answer))
			if got, _ := mistake.Message(err); !strings.Contains(got, want) || !strings.Contains(got, made.Placeholder) {
				t.Errorf("%s: %.40q got %v", name, answer, err)
			}
		}
	}
}

func TestAMistypedFirstLineIsNoHeading(t *testing.T) {
	for puzzle, first := range map[string]string{
		"classify": "#ooo#", "voronoi": "maybe 3 4", "solitaire": "maybe 9 4 4", "mastermind": "maybe ABCD", "rotate": "RRX",
	} {
		made := newTask(t, puzzle, task.Inverse, task.Easy, 0)
		if _, err := made.Judge([]byte(first + "\n" + made.Solution)); !mistake.Is(err) {
			t.Errorf("%s: %q above an answer got %v", puzzle, first, err)
		}
	}
}

func TestLabelsOutOfOrderAreRefused(t *testing.T) {
	for puzzle, answer := range map[string]string{
		"voronoi":  "B 20, A 30, C 25, D 25",
		"classify": "Row 2: b, row 1: g, row 3: v, row 4: b, row 5: b, row 6: b",
	} {
		if _, err := newTask(t, puzzle, task.Forward, task.Easy, 0).Judge([]byte(answer)); !mistake.Is(err) {
			t.Errorf("%q got %v", answer, err)
		}
	}
	for puzzle, answer := range map[string]string{"rotate": "2e 1e 3b 4b", "solitaire": "b5 a8 c7 d3 e3 f4 g3 h2"} {
		if _, err := newTask(t, puzzle, task.Logic, task.Easy, 0).Judge([]byte(answer)); !mistake.Is(err) {
			t.Errorf("%q got %v", answer, err)
		}
	}
}
