package discord

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
)

// limitedOnce answers with a 429 of three seconds, and then takes a while over each request.
type limitedOnce struct {
	takes   time.Duration
	limited bool
}

func (l *limitedOnce) RoundTrip(*http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	if l.limited {
		time.Sleep(l.takes)
	} else {
		l.limited = true
		w.Header().Set("Retry-After", "3")
		w.WriteHeader(http.StatusTooManyRequests)
	}
	return w.Result(), nil
}

func TestAWaitForARateLimitIsNoUploadTime(t *testing.T) {
	for takes, quick := range map[time.Duration]bool{quickUploadTime / 2: true, quickUploadTime * 2: false} {
		synctest.Test(t, func(t *testing.T) {
			c, files := NewClient("token", "", 1), []chat.File{{Name: "a.txt", Data: []byte("a")}}
			c.Transport = &limitedOnce{takes: takes}
			upload := call{method: http.MethodPost, url: "http://127.0.0.1/api/", body: message{}, files: files}
			if _, err := c.do(t.Context(), upload); err != nil || c.uploadsQuickly(files) != quick {
				t.Errorf("after an upload of %v, want quick to be %v (%v)", takes, quick, err)
			}
		})
	}
}
