// Package rank numbers the rows of a table, so that ties share a rank.
package rank

// Assign sets the rank of each row of a table that is sorted best first. Rows that are tied share a rank, and the
// next row skips as many: 1, 2, 2, 4.
func Assign[Row any](rows []Row, rankOf func(*Row) *int, tied func(a, b Row) bool) {
	rank := 0
	for i := range rows {
		if i == 0 || !tied(rows[i-1], rows[i]) {
			rank = i + 1
		}
		*rankOf(&rows[i]) = rank
	}
}
