package contest

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gridbot/gridbot/internal/mistake"
)

// MaxRecordBytes bounds one part of a record, unpacked.
const MaxRecordBytes = 128 << 20

// ReadRecord reads one part of a record, gzipped or not. Whatever is wrong with it is a mistake.
func ReadRecord(r io.Reader) (Record, error) {
	data, err := unpack(r)
	if err != nil {
		return Record{}, mistake.New("cannot be read to its end: %w", err)
	}
	if len(data) > MaxRecordBytes {
		return Record{}, mistake.New("unpacks to more than %d MiB, which no part of a record does", MaxRecordBytes>>20)
	}
	notRecord := mistake.New("this is no contest record; /host export attaches one as %s after the end", RecordName(1))
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		return Record{}, notRecord
	}

	var version struct{ Format int }
	err = json.Unmarshal(data, &version)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return Record{}, mistake.At(1+bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n")), 0, "%w", err)
	}
	switch {
	case version.Format < 1:
		return Record{}, notRecord
	case version.Format > recordFormat:
		return Record{}, mistake.New("this record comes from a newer release; upgrade Gridbot")
	}

	var record Record
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&record); err != nil {
		return Record{}, mistake.New("this record was changed: %s", strings.TrimPrefix(err.Error(), "json: "))
	}
	return record, nil
}

// unpack undoes gzip, and the byte order mark or UTF-16 that an editor or a shell may have added.
func unpack(r io.Reader) ([]byte, error) {
	file := bufio.NewReader(r)
	r = file
	if magic, _ := file.Peek(2); string(magic) == "\x1f\x8b" {
		zip, err := gzip.NewReader(file)
		if err != nil {
			return nil, err
		}
		r = zip
	}
	r = transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	return io.ReadAll(io.LimitReader(r, MaxRecordBytes+1))
}
