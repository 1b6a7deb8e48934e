package store

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
)

// portable turns arguments into values that both databases treat alike: a time
// is Unix milliseconds, or NULL if zero, and text is valid UTF-8 without NUL.
func portable(args []any) []any {
	values := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case time.Time:
			if !arg.IsZero() {
				values[i] = arg.UnixMilli()
			}
		case string:
			values[i] = strings.ReplaceAll(strings.ToValidUTF8(arg, "\uFFFD"), "\x00", "\uFFFD")
		default:
			values[i] = arg
		}
	}
	return values
}

// instant scans a stored time.
type instant struct{ into *time.Time }

func (i instant) Scan(value any) error {
	switch value := value.(type) {
	case nil:
		*i.into = time.Time{}
	case int64:
		*i.into = time.UnixMilli(value).UTC()
	default:
		return fmt.Errorf("a time is stored as %T", value)
	}
	return nil
}

// asJSON reads a column of JSON, where NULL leaves the value as it is.
type asJSON[T any] struct{ value *T }

func (j asJSON[T]) Scan(column any) error {
	data, _ := column.([]byte)
	if len(data) == 0 {
		return nil
	}
	return json.Unmarshal(data, j.value)
}

// optionalHash stores the zero hash as NULL.
type optionalHash struct{ hash *history.Hash }

func (o optionalHash) bytes() []byte {
	if *o.hash == (history.Hash{}) {
		return nil
	}
	return o.hash[:]
}

func (o optionalHash) Scan(value any) error {
	data, _ := value.([]byte)
	*o.hash = history.Hash{}
	if len(data) != 0 && len(data) != len(o.hash) {
		return fmt.Errorf("a hash is stored in %d bytes", len(data))
	}
	copy(o.hash[:], data)
	return nil
}

// storedRating keeps every bit of a rating, and stores none as NULL.
type storedRating struct{ rating *history.Rating }

func (s storedRating) bytes() []byte {
	if s.rating.Duels() == 0 {
		return nil
	}
	data, _ := binary.Append(nil, binary.BigEndian, s.rating) // never fails for fields of a fixed size
	return data
}

func (s storedRating) Scan(value any) error {
	data, _ := value.([]byte)
	if len(data) == 0 {
		return nil
	}
	_, err := binary.Decode(data, binary.BigEndian, s.rating)
	return err
}
