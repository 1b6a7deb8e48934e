package gateway

import (
	"encoding/binary"
	"errors"
	"fmt"
)

var (
	errSilent           = errors.New("the gateway went silent")
	errGarbled          = errors.New("the gateway sent a frame that cannot be read")
	errAskedToReconnect = errors.New("the gateway asked for a new connection")
	errSessionOver      = errors.New("the gateway ended the session")
)

// TokenAdvice says what to do about a token that is missing or rejected.
const TokenAdvice = "in Discord's developer portal open your application, choose Bot, then Reset Token, " +
	"and set DISCORD_TOKEN to it, in the environment or in .env"

// ErrTokenRejected is Discord's answer to a wrong or revoked token.
var ErrTokenRejected = errors.New("the token was rejected; " + TokenAdvice)

// errFatalClose wraps the close codes after which Discord forbids reconnecting.
var errFatalClose = errors.New("the gateway was closed for good")

func isFatal(err error) bool {
	return errors.Is(err, errFatalClose) || errors.Is(err, ErrTokenRejected)
}

// closeError reads a close frame's payload.
func closeError(payload []byte) error {
	var code int
	if len(payload) >= 2 {
		code = int(binary.BigEndian.Uint16(payload))
	}
	advice, fatal := map[int]string{
		4004: ErrTokenRejected.Error(),
		4010: "the shard is invalid; check SHARD_ID and SHARD_COUNT",
		4011: "sharding is required; raise SHARD_COUNT and run a process for each SHARD_ID",
		4012: "this API version is invalid; upgrade Gridbot",
		4013: "the intents are invalid; upgrade Gridbot",
		4014: "an intent is disallowed; check the application's Bot page in the developer portal",
	}[code]
	switch {
	case fatal:
		return fmt.Errorf("%w with code %d: %s", errFatalClose, code, advice)
	case code == 4003, code == 4006, code == 4007, code == 4009:
		return fmt.Errorf("%w, with code %d", errSessionOver, code)
	}
	return fmt.Errorf("the gateway closed with code %d", code)
}
