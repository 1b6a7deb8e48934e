// Package discord speaks Discord's REST API: its wire types, limits, retries and rate limits.
package discord

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"path"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/job"
)

const (
	discordOrigin = "https://discord.com"
	// quickUploadBytes is the most that a first response carries, and should take no longer than quickUploadTime.
	quickUploadBytes, quickUploadTime = 256 << 10, time.Second
	// slowPeriod is how long after a slow upload the next ones are expected to be slow.
	slowPeriod = 5 * time.Minute
	// maxUnderWay bounds the first responses under way, and the connections, and so the memory of a burst.
	// At 200 ms each, it lets 7,500 through in Discord's three seconds.
	maxUnderWay = 512
	// manyFirstResponses is more than are under way at once, except in a burst.
	manyFirstResponses = 32
)

// A Client calls Discord's REST API, or what stands in for it.
type Client struct {
	session *discordgo.Session
	// standIn is the origin that takes the place of Discord's. It is empty if none does.
	standIn        url.URL
	limits         rateLimits
	network        *http.Transport
	lastSlowUpload atomic.Pointer[time.Time]
	// firstResponses holds a token for each one under way.
	firstResponses chan struct{}
}

// NewClient returns a client for one process among shards. standIn, if set, is an origin to use instead of Discord's.
func NewClient(token, standIn string, shards int) *Client {
	session, _ := discordgo.New("Bot " + token) // It never fails.
	network := http.DefaultTransport.(*http.Transport).Clone()
	network.MaxConnsPerHost, network.MaxIdleConnsPerHost, network.MaxIdleConns = maxUnderWay, maxUnderWay, 0
	network.ResponseHeaderTimeout = 10 * time.Second
	// Over HTTP/2 all requests share one connection, so a dead one must be noticed.
	network.HTTP2 = &http.HTTP2Config{SendPingTimeout: 10 * time.Second, PingTimeout: 3 * time.Second}
	address, _ := url.Parse(standIn) // It has been checked.
	return &Client{
		session: session, standIn: *address, limits: newRateLimits(shards), network: network,
		firstResponses: make(chan struct{}, maxUnderWay),
	}
}

// HTTP returns a plain client that obeys the rate limits. It fails quickly, so that the caller can log the cause.
func (c *Client) HTTP() *http.Client {
	client := c.client(retryPolicy{once: true})
	client.Timeout = usualAttemptTime
	return client
}

// client returns a client that retries according to a policy, and follows no redirect.
func (c *Client) client(policy retryPolicy) *http.Client {
	return &http.Client{
		Transport:     retrying{c, policy},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// Close drops the idle connections.
func (c *Client) Close() { c.network.CloseIdleConnections() }

// YieldToFirstResponses waits while many are under way. They have three seconds, and need the same cores as drawing.
func (c *Client) YieldToFirstResponses(ctx context.Context) {
	for len(c.firstResponses) >= manyFirstResponses && ctx.Err() == nil {
		job.Sleep(ctx, 20*time.Millisecond)
	}
}

// A call is one request to the API.
type call struct {
	method, url string
	// body is sent as JSON, and the response is decoded into answer. Either may be nil.
	body, answer any
	files        []chat.File
	retry        retryPolicy
}

// do makes a call, and retries it for as long as ctx and the call allow.
func (c *Client) do(ctx context.Context, request call) error {
	contentType, content, err := request.encode()
	if err != nil {
		return err
	}
	request.retry.uploadBytes = totalBytes(request.files)
	// The client obeys the rate limits, so discordgo gets a bucket that never waits.
	bucket := discordgo.NewRatelimiter().LockBucket("")
	answer, err := c.session.RequestWithLockedBucket(request.method, request.url, contentType, content, bucket, 0,
		discordgo.WithContext(ctx), discordgo.WithClient(c.client(request.retry)))
	if err != nil || request.answer == nil {
		return redacted(err)
	}
	return json.Unmarshal(answer, request.answer)
}

// create makes a call as a POST, and returns the ID of what it created.
func (c *Client) create(ctx context.Context, request call) (string, error) {
	var created struct{ ID string }
	request.method, request.answer = http.MethodPost, &created
	err := c.do(ctx, request)
	return created.ID, err
}

// Get reads and decodes a resource.
func Get[T any](ctx context.Context, c *Client, url string) (value T, err error) {
	err = c.do(ctx, call{method: http.MethodGet, url: url, answer: &value})
	return value, err
}

func (c *Client) timeUpload(bytes int, took time.Duration) {
	allowed := quickUploadTime * time.Duration(1+bytes/quickUploadBytes)
	if bytes > 0 && took > allowed {
		c.lastSlowUpload.Store(new(time.Now()))
	}
}

// uploadsQuickly reports whether files can be expected to arrive in time for a first response.
func (c *Client) uploadsQuickly(files []chat.File) bool {
	last := c.lastSlowUpload.Load()
	slow := last != nil && time.Since(*last) < slowPeriod
	return len(files) == 0 || !slow && totalBytes(files) <= quickUploadBytes
}

func (c call) encode() (contentType string, content []byte, err error) {
	if c.body == nil {
		return "", nil, nil
	}
	if len(c.files) == 0 {
		content, err = json.Marshal(c.body)
		return "application/json", content, err
	}
	var files []*discordgo.File
	for _, file := range c.files {
		kind := cmp.Or(mime.TypeByExtension(path.Ext(file.Name)), http.DetectContentType(file.Data))
		files = append(files, &discordgo.File{Name: file.Name, ContentType: kind, Reader: bytes.NewReader(file.Data)})
	}
	return discordgo.MultipartBodyWithJSON(c.body, files)
}

// A refusedError is a response that no retry would change.
type refusedError struct {
	status, code int
	reason       string
}

func (e refusedError) Error() string { return fmt.Sprintf("HTTP %d %s", e.status, e.reason) }

// redacted keeps URLs out of the logs, also one that a proxy's error page
// quotes. They hold an interaction's token or a download's signature.
func redacted(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	refused, ok := errors.AsType[*discordgo.RESTError](err)
	switch {
	case !ok:
		return err
	case refused.Message == nil || refused.Message.Code == 0:
		return refusedError{status: refused.Response.StatusCode}
	}
	return refusedError{refused.Response.StatusCode, refused.Message.Code, string(refused.ResponseBody)}
}

// Status returns the HTTP status of a refusal, or 0 for any other error.
func Status(err error) int {
	refused, _ := errors.AsType[refusedError](err)
	return refused.status
}

// isOutOfReach reports whether what a request named is gone, or hidden from the bot.
func isOutOfReach(err error) bool {
	return Status(err) == http.StatusNotFound || Status(err) == http.StatusForbidden
}

// unlessGone drops the refusal to change something that no longer exists.
func unlessGone(err error) error {
	if Status(err) == http.StatusNotFound {
		return nil
	}
	return err
}

// Code returns Discord's own code for a refusal, or 0.
func Code(err error) int {
	refused, _ := errors.AsType[refusedError](err)
	return refused.code
}

// Origin returns the scheme and host of an address.
func Origin(u *url.URL) string { return u.Scheme + "://" + u.Host }
