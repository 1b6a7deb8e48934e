package automaton

import "strings"

// This file is the whole puzzle. The rest of the package gives the same answers
// faster, or for other rules, and is tested against it.

// millen says whether the middle one of five squares is filled on the next line.
func millen(squares string) bool {
	neighbours := strings.Count(squares[:2]+squares[3:], "#")
	if squares[2] == '#' {
		return neighbours == 2 || neighbours == 4
	}
	return neighbours == 2 || neighbours == 3
}

// classifyPlainly follows a row such as "#.###" until it vanishes or repeats.
// The puzzle itself is classifyPlainly(row, millen, 2, 100).
func classifyPlainly(row string, fills func(string) bool, radius, lines int) Result {
	type sighting struct{ line, left int }
	seen := map[string]sighting{}
	margin := strings.Repeat(".", 2*radius)

	for line, left := 1, 0; line <= lines; line++ {
		shape := strings.Trim(row, ".")
		left += strings.Index(row, "#")

		switch earlier, repeats := seen[shape]; {
		case shape == "":
			return Result{Vanishing, line, 0, 0}
		case repeats && left == earlier.left:
			return Result{Blinking, line, line - earlier.line, 0}
		case repeats:
			return Result{Gliding, line, line - earlier.line, left - earlier.left}
		}
		seen[shape] = sighting{line, left}

		above, below := margin+shape+margin, []byte(shape+margin)
		for i := range below {
			below[i] = '.'
			if fills(above[i : i+2*radius+1]) {
				below[i] = '#'
			}
		}
		row, left = string(below), left-radius
	}
	return Result{Other, lines, 0, 0}
}
