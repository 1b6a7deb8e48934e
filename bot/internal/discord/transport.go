package discord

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
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/job"
	"github.com/gridbot/gridbot/internal/lazy"
)

const (
	firstRetryPause   = 100 * time.Millisecond
	longestRetryPause = 15 * time.Second
	usualAttemptTime  = 10 * time.Second
	// slowestUpload, in bytes a second, gives an attempt more time for a larger body.
	slowestUpload = 16 << 10
)

// A retryPolicy says how a request is repeated. The zero value suits one that may safely take effect twice.
type retryPolicy struct {
	// once repeats only an attempt that certainly had no effect.
	once bool
	// attemptTime bounds the first attempt, beyond the time for its upload. It doubles whenever it runs out.
	attemptTime time.Duration
	// stream leaves the response's body, and its timing, to the caller.
	stream bool
	// uploadBytes is the size of the request's files, by which the client learns whether uploads are slow.
	uploadBytes int
}

// retrying sends a request again, whole, until it is answered or its context
// ends. discordgo, above it, never sees a 429 or a 5xx, which it handles badly.
type retrying struct {
	*Client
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
		r.timeUpload(r.uploadBytes, time.Since(began))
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
		return r.network.RoundTrip(req)
	}
	ctx, cancel := context.WithTimeout(req.Context(), limit)
	defer cancel()
	req = req.Clone(ctx)
	if r.standIn.Host != "" && Origin(req.URL) == discordOrigin {
		req.URL.Scheme, req.URL.Host, req.Host = r.standIn.Scheme, r.standIn.Host, r.standIn.Host
	}
	if req.GetBody != nil {
		req.Body, _ = req.GetBody() // Our bodies are in memory.
	}
	res, err := r.network.RoundTrip(req)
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

const (
	// Discord allows 50 requests a second to all shards together, interactions aside.
	requestsPerSecond = 40
	longestWait       = 24 * time.Hour
	globalBucket      = "global"
)

var (
	// resourcePath matches the channel, server, interaction or file that has buckets of its own.
	resourcePath = lazy.MustCompile(`/(channels|guilds)/\d+|/(webhooks|interactions|[a-z-]*attachments)/\d+/[^/]+`)
	idInPath     = lazy.MustCompile(`/\d+`)
)

// rateLimits holds requests back for as long as Discord has asked. discordgo's limiter is not used, because
// it sleeps past deadlines, never frees a bucket, and does not read Retry-After.
type rateLimits struct {
	pace *rate.Limiter
	// names holds the X-RateLimit-Bucket of each route that has had one. Routes with one name share a limit.
	names *cache.Cache[string, string]
	// reopens holds, for each bucket that ran out, when it may be used again.
	reopens *cache.Cache[string, time.Time]
}

func newRateLimits(shards int) rateLimits {
	return rateLimits{
		pace:    rate.NewLimiter(requestsPerSecond/rate.Limit(shards), 5),
		names:   cache.New[string, string](64<<10, longestWait),
		reopens: cache.New[string, time.Time](2<<20, longestWait),
	}
}

// route is a request's method and path, without IDs and tokens.
func route(req *http.Request) string {
	return req.Method + idInPath().ReplaceAllString(resourcePath().ReplaceAllString(req.URL.Path, "/$1$2"), "/ID")
}

// bucket names the limit that a request counts towards. A route has its own until Discord says otherwise.
func (l rateLimits) bucket(req *http.Request) string {
	key := route(req)
	name, _ := l.names.Get(key)
	return cmp.Or(name, key) + " " + resourcePath().FindString(req.URL.Path)
}

// countsGlobally is false for interactions and downloads, which the global limit exempts.
func countsGlobally(req *http.Request) bool {
	path := req.URL.Path
	exempt := strings.Contains(path, "/interactions/") || strings.Contains(path, "/webhooks/")
	return strings.HasPrefix(path, "/api/") && !exempt
}

// wait returns when a request may go. It fails at once if that would be past the request's deadline.
func (l rateLimits) wait(req *http.Request) error {
	ctx, global := req.Context(), countsGlobally(req)
	for {
		if global {
			if err := l.pace.Wait(ctx); err != nil {
				return err
			}
		}
		pause := l.closedFor(l.bucket(req))
		if global {
			pause = max(pause, l.closedFor(globalBucket))
		}
		switch {
		case pause <= 0:
			return nil
		case !hasTime(ctx, pause):
			return fmt.Errorf("rate limited for another %s", pause.Round(time.Millisecond))
		case !job.Sleep(ctx, pause):
			return ctx.Err()
		}
	}
}

func (l rateLimits) closedFor(bucket string) time.Duration {
	reopens, _ := l.reopens.Get(bucket)
	return time.Until(reopens)
}

// note learns from a response. It consumes the body of one that is to be retried.
func (l rateLimits) note(req *http.Request, res *http.Response) {
	if name := res.Header.Get("X-RateLimit-Bucket"); name != "" {
		l.names.Put(route(req), name, len(name))
	}
	if res.Header.Get("X-RateLimit-Remaining") == "0" {
		l.closeFor(l.bucket(req), res.Header.Get("X-RateLimit-Reset-After"))
	}
	if !isTransient(res) {
		return
	}
	defer res.Body.Close()
	// The JSON is finer than the header, but a proxy sends only the header.
	limit := struct {
		RetryAfter json.Number `json:"retry_after"`
		Global     bool
	}{RetryAfter: json.Number(res.Header.Get("Retry-After"))}
	fromProxy := json.NewDecoder(io.LimitReader(res.Body, 4<<10)).Decode(&limit) != nil
	l.closeFor(l.bucket(req), limit.RetryAfter.String())
	// A 429 from Discord's proxy bans the whole address.
	banned := fromProxy && res.StatusCode == http.StatusTooManyRequests && countsGlobally(req)
	if limit.Global || banned {
		l.closeFor(globalBucket, limit.RetryAfter.String())
	}
}

func (l rateLimits) closeFor(bucket, seconds string) {
	number, _ := strconv.ParseFloat(seconds, 64) // No number is no wait.
	pause := time.Duration(min(number, longestWait.Seconds()) * float64(time.Second))
	if pause > max(0, l.closedFor(bucket)) {
		l.reopens.Put(bucket, time.Now().Add(pause), len(bucket))
	}
}

// hasTime reports whether a pause would end before ctx's deadline.
func hasTime(ctx context.Context, pause time.Duration) bool {
	deadline, ok := ctx.Deadline()
	return !ok || time.Until(deadline) >= pause
}
