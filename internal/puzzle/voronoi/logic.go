package voronoi

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// logic asks which dot of each cell is its site.
func logic(random *rand.Rand, level task.Level) task.Task {
	f := newFakery(random, level)
	var (
		input    strings.Builder
		solution []string
	)
	for cell, outline := range outlinesOf(f.Diagram) {
		fmt.Fprintf(&input, "Cell %s has the dots", outline)
		for dot := cell * dotsPerCell; dot < (cell+1)*dotsPerCell; dot++ {
			fmt.Fprintf(&input, " #%d %v", dot+1, f.dots[dot])
		}
		input.WriteString("\n")
		solution = append(solution, strconv.Itoa(f.realDot(cell)+1))
	}
	goal := "Each cell has one **real point** and two fakes. Every border is a mirror between the real points on " +
		"its two sides."
	t := task.Task{
		Statement: rule(f.Size, len(f.Cells)) + "\n\n" + goal +
			" Answer with the numbers of the real ones, in any order. input.txt has the cells' corners and the dots.",
		Input:       input.String(),
		Placeholder: fmt.Sprintf("%d numbers, such as: 2 4 9 …", len(f.Cells)),
		Solution:    strings.Join(solution, " "),
		Picture:     func() render.Picture { return f.draw(fakeTitle, fakeDetail, nil) },
		Judge:       f.judge,
	}
	if level != task.Hard {
		t.Goal = goal
		t.Board = func() task.Board { return &fakesBoard{fakery: f} }
	}
	return t
}

const fakeTitle, fakeDetail = "Which point of each cell is real?",
	"It has a mirror image across every border of its cell"

// draw fades the dots that share a cell with a picked one.
func (f fakery) draw(title, detail string, picked []int) render.Picture {
	picture := render.Voronoi{
		Diagram: f.Diagram, Hidden: len(f.Cells), Squared: true, Title: title, Detail: detail, Placed: f.dots,
		Short: true,
	}
	for dot, p := range f.dots {
		if !slices.Contains(picked, dot) && slices.ContainsFunc(picked, sharesCell(dot)) {
			picture.Faded = append(picture.Faded, p)
		}
	}
	return picture.Picture()
}

func sharesCell(dot int) func(other int) bool {
	return func(other int) bool { return other/dotsPerCell == dot/dotsPerCell }
}

func (f fakery) judge(answer []byte) (task.Verdict, error) {
	numbers, err := readList(bytes.NewReader(answer), len(f.Cells))
	if err != nil {
		return task.Verdict{}, err
	}
	var picked []int
	right := 0
	for _, number := range numbers {
		dot := int(number) - 1
		switch {
		case number != math.Floor(number) || number < 1 || number > float64(len(f.dots)):
			return task.Verdict{}, mistake.New("found %v, expected a number from 1 to %d", number, len(f.dots))
		case slices.ContainsFunc(picked, sharesCell(dot)):
			return task.Verdict{}, mistake.New("%v is the second number for its cell, which has one real point", number)
		case dot == f.realDot(dot/dotsPerCell):
			right++
		}
		picked = append(picked, dot)
	}
	if len(picked) < len(f.Cells) {
		return task.Verdict{}, mistake.New("found %s, expected one for each of the %d cells",
			english.Count(len(picked), "number"), len(f.Cells))
	}
	read := task.FormatNumbers(slices.Sorted(slices.Values(numbers)))
	title := fmt.Sprintf("%d of your %d points are real", right, len(picked))
	picture := func() render.Picture { return f.draw(title, fakeDetail, picked) }
	if right < len(picked) {
		return task.Wrong(picture, "%s.", title).For(read), nil
	}
	return task.Right(picture).For(read), nil
}
