package history

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"strconv"
)

// A Hash is a SHA-256 sum, written in hexadecimal.
type Hash [sha256.Size]byte

// HashOf hashes data.
func HashOf(data []byte) Hash { return sha256.Sum256(data) }

func (h Hash) String() string { return hex.EncodeToString(h[:]) }

// MarshalText implements [encoding.TextMarshaler].
func (h Hash) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, h[:]), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (h *Hash) UnmarshalText(text []byte) error {
	sum, err := hex.DecodeString(string(text))
	if err != nil || len(sum) != len(h) {
		return fmt.Errorf("%.70q is not a hash of %d hexadecimal digits", text, 2*len(h))
	}
	*h = Hash(sum)
	return nil
}

// A Fingerprint is the first 64 bits of a hash: enough to tell things apart.
type Fingerprint int64

// FingerprintOf hashes a text.
func FingerprintOf(text string) Fingerprint { return HashOf([]byte(text)).Fingerprint() }

// Fingerprint shortens the hash.
func (h Hash) Fingerprint() Fingerprint { return Fingerprint(binary.BigEndian.Uint64(h[:])) }

func (f Fingerprint) String() string { return fmt.Sprintf("%016x", uint64(f)) }

// MarshalText implements [encoding.TextMarshaler].
func (f Fingerprint) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (f *Fingerprint) UnmarshalText(text []byte) error {
	value, err := strconv.ParseUint(string(text), 16, 64)
	if err != nil {
		return fmt.Errorf("%.20q is not 16 hexadecimal digits", text)
	}
	*f = Fingerprint(value)
	return nil
}

// A Player is a member's pseudonym in one contest. Events hold nothing else about
// a member, so one who is forgotten leaves no name behind, yet gets the same
// input and no new tries if they come back.
type Player = Fingerprint

// A Salt is hashed with a member's ID and name, or with something that they wrote. A record shows it only beside
// those, so that anyone can check the hashes, and nobody can test a guess once they are forgotten.
type Salt string

// Player returns the pseudonym of the user who has this salt.
func (s Salt) Player(user string) Player { return FingerprintOf(string(s) + "/player/" + user) }

// Name returns what an event holds of the name of the member who has this salt.
func (s Salt) Name(name string) Fingerprint { return FingerprintOf(string(s) + "/name/" + name) }
