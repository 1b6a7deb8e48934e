// Package automaton classifies the rows of a one-dimensional game of Life.
//
// A row of filled (#) and blank (.) squares lies on an endless blank line, and
// each next line follows from the one above. Count the filled squares among a
// square's four neighbours, two on each side: a blank square fills on 2 or 3,
// a filled one stays on 2 or 4, and all others are blank. The row is line 1,
// and the first of these to happen by line 100 is its [Verdict]:
//
//   - vanishing: a line has no filled square.
//   - blinking: a line has the shape of an earlier line, in the same place.
//   - gliding: a line has the shape of an earlier line, in another place.
//   - other: none of them.
//
// The rule is Jonathan Millen's (1978) and the puzzle is Wunderdog's (2018).
//
// [Classify] answers it for one row. A [Game] takes another [Rule] or more
// lines, classifies many rows at once, and takes a [Census] of all rows of a
// width. [Rule.Lines] yields the lines themselves. A [Search] finds an object
// of any period and shift, or proves that there is none.
//
// No method changes a row or a rule, so goroutines may share them.
package automaton
