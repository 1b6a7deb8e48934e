package standin

import (
	"crypto/rand"
	"strconv"
)

// An ID is a snowflake: milliseconds since 2015, above 22 bits of serial number.
const (
	epoch      = 1420070400000
	serialBits = 22
)

func (s *Server) newID() string {
	s.serial++
	millis := uint64(max(s.Now().UnixMilli()-epoch, 1))
	return strconv.FormatUint(millis<<serialBits|s.serial%(1<<serialBits), 10)
}

// number reads an ID, or gives 0 for what is none.
func number(id string) uint64 {
	n, _ := strconv.ParseUint(id, 10, 64)
	return n
}

func secret() string { return rand.Text() }
