package gateway

import (
	"encoding/binary"
	"errors"
	"fmt"
)

var (
	errUnanswered       = errors.New("the gateway went silent")
	errGarbled          = errors.New("the gateway sent a frame that cannot be read")
	errAskedToReconnect = errors.New("the gateway asked for a new connection")
	errSessionOver      = errors.New("the gateway ended the session")
)

// TokenAdvice says what to do about a token that is missing or rejected.
const TokenAdvice = "in Discord's developer portal open your application, choose Bot, then Reset Token, " +
	"and set DISCORD_TOKEN to it, in the environment or in .env"

// ErrTokenRejected is Discord's answer to a wrong or revoked token.
var ErrTokenRejected = errors.New("the token was rejected; " + TokenAdvice)

// A fatalError is a close code after which Discord forbids reconnecting.
type fatalError struct {
	code  int
	cause string
}

func (e fatalError) Error() string {
	return fmt.Sprintf("Discord closed the gateway with code %d: %s", e.code, e.cause)
}

// closeError reads a close frame's payload.
func closeError(payload []byte) error {
	var code int
	if len(payload) >= 2 {
		code = int(binary.BigEndian.Uint16(payload))
	}
	switch code {
	case 4004:
		return fatalError{code, ErrTokenRejected.Error()}
	case 4010:
		return fatalError{code, "the shard is invalid; check SHARD_ID and SHARD_COUNT"}
	case 4011:
		return fatalError{code, "sharding is required; raise SHARD_COUNT and run a process for each SHARD_ID"}
	case 4012:
		return fatalError{code, "this API version is invalid; upgrade Gridbot"}
	case 4013:
		return fatalError{code, "the intents are invalid; upgrade Gridbot"}
	case 4014:
		return fatalError{code, "an intent is disallowed; check the application's Bot page in the developer portal"}
	case 4003, 4006, 4007, 4009:
		return fmt.Errorf("%w, with code %d", errSessionOver, code)
	}
	return fmt.Errorf("the gateway closed with code %d", code)
}
