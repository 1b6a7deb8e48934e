// Package notation reads and writes each puzzle's text format, a file per puzzle.
// The terminal, the chat and the contest tasks all come here, so they take the
// same input and give the same messages. Package text has already settled
// encodings, titles and fences.
package notation
