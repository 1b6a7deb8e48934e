package bot

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"mime"
	"net/http"
	"net/url"
	"path"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/time/rate"

	"github.com/gridbot/gridbot/internal/chat"
)

const (
	discordOrigin = "https://discord.com"
	// Discord allows 50 requests a second to all shards together, interactions aside.
	requestsPerSecond = 40
)

// api is Discord's REST API, or what stands in for it.
type api struct {
	session *discordgo.Session
	standIn string
	pace    *rate.Limiter
	network *http.Transport
	// patient retries whatever may pass, and brief does so for ten seconds.
	// wary retries only what surely had no effect.
	patient, brief, wary *http.Client
}

func newAPI(config Config) *api {
	session, _ := discordgo.New("Bot " + config.Token) // It never fails.
	network := http.DefaultTransport.(*http.Transport).Clone()
	network.MaxIdleConnsPerHost = 64
	network.ResponseHeaderTimeout = 10 * time.Second
	var transport http.RoundTripper = network
	if config.APIURL != "" {
		standIn, _ := url.Parse(config.APIURL) // It has been checked.
		transport = diverted{network, standIn}
	}
	client := func(repeatable bool, timeout time.Duration) *http.Client {
		return &http.Client{
			Transport:     retrying{transport, repeatable},
			Timeout:       timeout,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		}
	}
	return &api{
		session: session,
		standIn: config.APIURL,
		pace:    rate.NewLimiter(requestsPerSecond/rate.Limit(config.ShardCount), 5),
		network: network,
		patient: client(true, 0),
		brief:   client(true, 10*time.Second),
		wary:    client(false, 0),
	}
}

func (a *api) close() { a.network.CloseIdleConnections() }

// A call is one request to the API.
type call struct {
	method, url string
	// body is marshalled as JSON, unless it is nil.
	body  json.Marshaler
	files []chat.File
	// bucket names the rate limit of a route that uses the bot's token. An
	// interaction's routes leave it empty, as discordgo never frees a bucket.
	bucket string
	// once is set where a repeat would post twice.
	once bool
}

// asJSON makes any value a call's body.
type asJSON[T any] struct{ value T }

func body[T any](value T) json.Marshaler { return asJSON[T]{value} }

func (j asJSON[T]) MarshalJSON() ([]byte, error) { return json.Marshal(j.value) }

// do makes a call, and retries it for as long as ctx and the call allow.
func (a *api) do(ctx context.Context, c call) ([]byte, error) {
	contentType, content, err := c.encode()
	if err != nil {
		return nil, err
	}
	limiter, client := discordgo.NewRatelimiter(), a.patient
	if c.bucket != "" {
		if err := a.pace.Wait(ctx); err != nil {
			return nil, err
		}
		limiter = a.session.Ratelimiter
	}
	if c.once {
		client = a.wary
	}
	answer, err := a.session.RequestWithLockedBucket(c.method, c.url, contentType, content,
		limiter.LockBucket(c.bucket), 0, discordgo.WithContext(ctx), discordgo.WithClient(client))
	return answer, withoutURL(err)
}

func (c call) encode() (contentType string, content []byte, err error) {
	if c.body == nil {
		return "", nil, nil
	}
	if len(c.files) == 0 {
		content, err = c.body.MarshalJSON()
		return "application/json", content, err
	}
	var files []*discordgo.File
	for _, file := range c.files {
		kind := cmp.Or(mime.TypeByExtension(path.Ext(file.Name)), http.DetectContentType(file.Data))
		files = append(files, &discordgo.File{Name: file.Name, ContentType: kind, Reader: bytes.NewReader(file.Data)})
	}
	return discordgo.MultipartBodyWithJSON(c.body, files)
}

// withoutURL keeps an interaction's token, and a download's signature, out of the logs.
func withoutURL(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}

// refusal returns the HTTP status and Discord's own code, or zeros if err is no refusal.
func refusal(err error) (status, code int) {
	refused, ok := errors.AsType[*discordgo.RESTError](err)
	if !ok {
		return 0, 0
	}
	if refused.Message != nil {
		code = refused.Message.Code
	}
	return refused.Response.StatusCode, code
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
