package discord

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"time"

	"github.com/gridbot/gridbot/internal/job"
)

const (
	firstRetryPause   = 100 * time.Millisecond
	longestRetryPause = 15 * time.Second
	usualAttemptTime  = 10 * time.Second
	// slowestUpload, in bytes a second, gives an attempt more time for a larger body.
	slowestUpload = 16 << 10
)

// A retryPolicy's zero value suits a request that does no harm should it take effect twice.
type retryPolicy struct {
	// once repeats only an attempt that surely had no effect.
	once bool
	// attemptTime bounds the first attempt, beyond the time for its upload. It doubles whenever it runs out.
	attemptTime time.Duration
	// stream leaves the response's body, and its timing, to the caller.
	stream bool
	// timed, if set, is told how long each attempt took. That leaves out the waits between them.
	timed func(time.Duration)
}

// retrying sends a request again, whole, until it is answered or its context
// ends. discordgo, above it, never sees a 429 or a 5xx, which it handles badly.
type retrying struct {
	next   http.RoundTripper
	limits rateLimits
	retryPolicy
}

func (r retrying) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx := req.Context()
	limit := cmp.Or(r.attemptTime, usualAttemptTime) + time.Duration(req.ContentLength/slowestUpload)*time.Second
	for pause := firstRetryPause; ; pause = min(2*pause, longestRetryPause) {
		if err := r.limits.wait(req); err != nil {
			return nil, err
		}
		began := time.Now()
		res, err := r.attempt(req, limit)
		if r.timed != nil {
			r.timed(time.Since(began))
		}
		hadNoEffect := neverLeft(err)
		if errors.Is(err, context.DeadlineExceeded) {
			limit *= 2
		}
		if err == nil {
			r.limits.note(req, res)
			if !isTransient(res) {
				return res, nil
			}
			err, hadNoEffect = fmt.Errorf("HTTP %s", res.Status), res.StatusCode == http.StatusTooManyRequests
		}
		wait := pause/2 + rand.N(pause/2)
		if r.once && !hadNoEffect || !hasTime(ctx, wait) {
			return nil, err
		}
		if !job.Sleep(ctx, wait) {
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

func isTransient(res *http.Response) bool {
	return res.StatusCode == http.StatusTooManyRequests || res.StatusCode >= http.StatusInternalServerError
}
