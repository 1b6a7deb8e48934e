package store

import "fmt"

// Work on a contest's contents is cut into transactions of about this size, since there may be gigabytes.
const (
	contentBatchRows  = 1000
	contentBatchBytes = 4 << 20
)

// contentSize needs no content to be read, in either database.
const contentSize = `COALESCE(LENGTH(body), 0) + COALESCE(LENGTH(source), 0)`

// A contentBatch counts what one transaction has taken on.
type contentBatch struct{ rows, bytes int }

func (b *contentBatch) full() bool { return b.rows >= contentBatchRows || b.bytes >= contentBatchBytes }

// take adds the contents of a contest that meet a condition, in order, and returns
// the Seq at which the batch is full, or else last.
func (b *contentBatch) take(tx *Tx, last int, condition string, args ...any) (int, error) {
	type sized struct{ seq, bytes int }
	contents, err := all(tx, func(c *sized) []any { return []any{&c.seq, &c.bytes} }, fmt.Sprintf(
		`SELECT seq, %s FROM contest_contents WHERE %s AND seq <= %d ORDER BY seq LIMIT %d`,
		contentSize, condition, last, contentBatchRows), args...)
	for _, content := range contents {
		b.rows++
		b.bytes += content.bytes
		if b.full() {
			return content.seq, nil
		}
	}
	return last, err
}
