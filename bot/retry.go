package bot

import (
	"bytes"
	"cmp"
	"context"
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
	usualAttemptTime  = 10 * time.Second
)

// A retryPolicy's zero value suits a request that does no harm should it take effect twice.
type retryPolicy struct {
	// once repeats only an attempt that surely had no effect.
	once bool
	// attemptTime bounds the first attempt, body and all. It doubles whenever it runs out.
	attemptTime time.Duration
	// stream leaves the response's body, and its timing, to the caller.
	stream bool
}

// retrying sends a request again, whole, until it is answered or its context
// ends. discordgo, above it, never sees a 429 or a 5xx, which it handles badly.
type retrying struct {
	next http.RoundTripper
	retryPolicy
}

func (r retrying) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx, limit := req.Context(), cmp.Or(r.attemptTime, usualAttemptTime)
	for pause := firstRetryPause; ; pause = min(2*pause, longestRetryPause) {
		res, err := r.attempt(req, limit)
		wait, hadNoEffect := pause/2+rand.N(pause/2), neverLeft(err)
		switch {
		case errors.Is(err, context.DeadlineExceeded):
			limit *= 2
		case err != nil:
		case res.StatusCode == http.StatusTooManyRequests || res.StatusCode >= http.StatusInternalServerError:
			wait, hadNoEffect = max(wait, retryAfter(res)), res.StatusCode == http.StatusTooManyRequests
			err = fmt.Errorf("HTTP %s", res.Status)
		default:
			return res, nil
		}
		if deadline, ok := ctx.Deadline(); r.once && !hadNoEffect || ok && time.Until(deadline) < wait {
			return nil, err
		}
		if !sleep(ctx, wait) {
			return nil, errors.Join(ctx.Err(), err)
		}
	}
}

func (r retrying) attempt(req *http.Request, limit time.Duration) (*http.Response, error) {
	if r.stream {
		return r.next.RoundTrip(req)
	}
	ctx, cancel := context.WithTimeout(req.Context(), limit)
	defer cancel()
	req = req.Clone(ctx)
	if req.GetBody != nil {
		req.Body, _ = req.GetBody() // Our bodies are in memory.
	}
	res, err := r.next.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	defer res.Body.Close()
	content, err := io.ReadAll(res.Body)
	res.Body = io.NopCloser(bytes.NewReader(content))
	return res, err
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
