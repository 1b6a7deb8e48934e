package bot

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
)

const (
	discordOrigin = "https://discord.com"
	// quickUploadBytes is the most that a first response carries, and should take no longer than quickUploadTime.
	quickUploadBytes, quickUploadTime = 256 << 10, time.Second
	// slowSpell is how long after a slow upload the next ones are expected to be slow.
	slowSpell = 5 * time.Minute
)

// api is Discord's REST API, or what stands in for it.
type api struct {
	session        *discordgo.Session
	standIn        string
	limits         rateLimits
	network        *http.Transport
	transport      http.RoundTripper
	lastSlowUpload atomic.Pointer[time.Time]
}

func newAPI(config Config) *api {
	session, _ := discordgo.New("Bot " + config.Token) // It never fails.
	network := http.DefaultTransport.(*http.Transport).Clone()
	network.MaxIdleConnsPerHost = 64
	network.ResponseHeaderTimeout = 10 * time.Second
	// Over HTTP/2 all requests share one connection, so a dead one must be noticed.
	network.HTTP2 = &http.HTTP2Config{SendPingTimeout: 10 * time.Second, PingTimeout: 3 * time.Second}
	limits := newRateLimits(config.ShardCount)
	a := &api{session: session, standIn: config.APIURL, limits: limits, network: network, transport: network}
	if config.APIURL != "" {
		standIn, _ := url.Parse(config.APIURL) // It has been checked.
		a.transport = diverted{network, standIn}
	}
	return a
}

// client retries by a policy, and follows no redirect.
func (a *api) client(policy retryPolicy) *http.Client {
	return &http.Client{
		Transport:     retrying{a.transport, a.limits, policy},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

func (a *api) close() { a.network.CloseIdleConnections() }

// A call is one request to the API.
type call struct {
	method, url string
	// body is marshalled as JSON, unless it is nil.
	body  any
	files []chat.File
	retry retryPolicy
}

// do makes a call, and retries it for as long as ctx and the call allow.
func (a *api) do(ctx context.Context, c call) ([]byte, error) {
	contentType, content, err := c.encode()
	if err != nil {
		return nil, err
	}
	defer a.timeUpload(totalBytes(c.files), time.Now())
	// The client obeys the rate limits, so discordgo gets a bucket that never waits.
	bucket := discordgo.NewRatelimiter().LockBucket("")
	answer, err := a.session.RequestWithLockedBucket(c.method, c.url, contentType, content, bucket, 0,
		discordgo.WithContext(ctx), discordgo.WithClient(a.client(c.retry)))
	return answer, redacted(err)
}

func (a *api) timeUpload(bytes int, started time.Time) {
	allowed := quickUploadTime * time.Duration(1+bytes/quickUploadBytes)
	if bytes > 0 && time.Since(started) > allowed {
		a.lastSlowUpload.Store(new(time.Now()))
	}
}

// uploadsQuickly reports whether files can be expected to arrive in time for a first response.
func (a *api) uploadsQuickly(files []chat.File) bool {
	last := a.lastSlowUpload.Load()
	slow := last != nil && time.Since(*last) < slowSpell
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

// A refusedError is Discord's no.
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

// refusal returns the HTTP status and Discord's own code, or zeros if err is no refusal.
func refusal(err error) (status, code int) {
	refused, _ := errors.AsType[refusedError](err)
	return refused.status, refused.code
}

// diverted sends what is meant for Discord's API to a stand-in, under the same path.
type diverted struct {
	next    http.RoundTripper
	standIn *url.URL
}

func (d diverted) RoundTrip(req *http.Request) (*http.Response, error) {
	if origin(req.URL) == discordOrigin {
		req = req.Clone(req.Context())
		req.URL.Scheme, req.URL.Host, req.Host = d.standIn.Scheme, d.standIn.Host, d.standIn.Host
	}
	return d.next.RoundTrip(req)
}
