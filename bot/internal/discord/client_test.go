package discord

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/demo/standin"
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
			c.network.RegisterProtocol("canned", &limitedOnce{takes: takes})
			upload := call{method: http.MethodPost, url: "canned://127.0.0.1/api/", body: message{}, files: files}
			if err := c.do(t.Context(), upload); err != nil || c.uploadsQuickly(files) != quick {
				t.Errorf("after an upload of %v, want quick to be %v (%v)", takes, quick, err)
			}
		})
	}
}

func TestA429FromTheStandInLeavesUploadsQuick(t *testing.T) {
	t.Parallel()
	discord, err := standin.Start(standin.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer discord.Close()
	c := NewClient(discord.Token, discord.URL, 1)
	defer c.Close()
	// The file is allowed three seconds, which is ample on a busy machine, and the wait is longer.
	large := chat.File{Name: "a.txt", Data: make([]byte, 2*quickUploadBytes)}
	discord.Fail(standin.CreateMessage, 1, standin.Fault{Status: 429, RetryAfter: 3100 * time.Millisecond})
	channel := discord.AddGuild("Club").AddChannel("general")
	post := chat.Post{Channel: channel.ID, Reply: chat.Reply{Files: []chat.File{large}}}
	if _, err := c.Channels(discord.Bot.ID, nil).Post(t.Context(), post); err != nil || len(channel.Posts()) != 1 {
		t.Fatalf("%d posts arrived: %v", len(channel.Posts()), err)
	}
	if !c.uploadsQuickly([]chat.File{{Name: "b.txt", Data: []byte("b")}}) {
		t.Error("the wait was counted as upload time")
	}
}
