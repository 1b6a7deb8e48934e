package bot

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"strconv"
	"time"
)

const (
	firstRetryPause   = 100 * time.Millisecond
	longestRetryPause = 15 * time.Second
)

// retrying sends a request again, whole, until it is answered or its context
// ends. discordgo, above it, never sees a 429 or a 5xx, which it handles badly.
type retrying struct {
	next http.RoundTripper
	// repeatable is set if the request does no harm should it take effect twice.
	repeatable bool
}

func (r retrying) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx := req.Context()
	for pause := firstRetryPause; ; pause = min(2*pause, longestRetryPause) {
		attempt := req.Clone(ctx)
		if req.GetBody != nil {
			attempt.Body, _ = req.GetBody() // Our bodies are in memory.
		}
		wait := pause/2 + rand.N(pause/2)
		res, err := r.next.RoundTrip(attempt)
		hadNoEffect := neverLeft(err)
		if err == nil {
			if res.StatusCode != http.StatusTooManyRequests && res.StatusCode < 500 {
				return res, nil
			}
			hadNoEffect = res.StatusCode == http.StatusTooManyRequests
			wait = max(wait, retryAfter(res))
			err = fmt.Errorf("HTTP %s", res.Status)
		}
		if deadline, ok := ctx.Deadline(); !r.repeatable && !hadNoEffect || ok && time.Until(deadline) < wait {
			return nil, err
		}
		if !sleep(ctx, wait) {
			return nil, errors.Join(ctx.Err(), err)
		}
	}
}

func neverLeft(err error) bool {
	failure, ok := errors.AsType[*net.OpError](err)
	return ok && failure.Op == "dial"
}

// retryAfter consumes a response. The JSON is finer than the header, but a proxy sends only the header.
func retryAfter(res *http.Response) time.Duration {
	defer res.Body.Close()
	var limit struct {
		Seconds float64 `json:"retry_after"`
	}
	if json.NewDecoder(io.LimitReader(res.Body, 4<<10)).Decode(&limit) != nil || limit.Seconds == 0 {
		limit.Seconds, _ = strconv.ParseFloat(res.Header.Get("Retry-After"), 64)
	}
	return time.Duration(min(limit.Seconds, time.Hour.Seconds()) * float64(time.Second))
}
