package standin

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

func TestRequestsFailInTurn(t *testing.T) {
	r := newRig(t, Config{})
	const post = `{"content": "x"}`
	r.Fail(CreateMessage, 2, Fault{Status: 429, RetryAfter: 1500 * time.Millisecond})
	r.Fail(CreateMessage, 1, Fault{Status: 429, HTML: true})
	r.Fail(CreateMessage, 1, Fault{Status: 502, AfterEffect: true})
	r.post(post).is(429, 0)
	expect(r, "retry_after", at(r.post(post).is(429, 0).body, "retry_after"), "1.5")
	expect(r, "a proxy's page", r.post(post).is(429, 0).body[0], '<')
	expect(r, "posts so far", len(r.channel.Posts()), 0)
	r.post(post).is(502, 0)
	expect(r, "posts after a lost answer", len(r.channel.Posts()), 1)
	r.post(post).is(200, 0)
	expect(r, "requests", r.Counts().Requests[CreateMessage], 5)
	expect(r, "refusals", len(r.Refusals()), 0)
}

func TestDownloadsFail(t *testing.T) {
	r := newRig(t, Config{})
	url := r.seat.Post("", File{"a.txt", []byte("abc")}).Attachments[0].URL
	elsewhere := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "other") }))
	defer elsewhere.Close()

	r.Fail(Download, 1, Fault{Oversize: 100_000})
	expect(r, "size", len(r.get(url).body), 100_000)
	r.Fail(Download, 1, Fault{Redirect: elsewhere.URL})
	expect(r, "redirected", string(r.get(url).body), "other")

	for want, fault := range map[error]Fault{io.ErrUnexpectedEOF: {Cut: true}, context.Canceled: {Stall: true}} {
		r.Fail(Download, 1, fault)
		ctx, cancel := context.WithCancel(t.Context())
		request, _ := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		if fault.Stall {
			time.AfterFunc(20*time.Millisecond, cancel)
		}
		if _, err := io.ReadAll(response.Body); !errors.Is(err, want) {
			t.Errorf("%+v: got %v, want %v", fault, err, want)
		}
		_ = response.Body.Close()
		cancel()
	}
	expect(r, "afterwards", string(r.get(url).body), "abc")
}
