package demo

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

// A lonePage is the page on a stand-in that no bot has joined.
type lonePage struct {
	*httptest.Server
	discord *standin.Server
}

func servePage(t *testing.T) lonePage {
	t.Helper()
	discord, err := standin.Start(standin.Config{AckDeadline: patience})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(discord.Close)
	server := httptest.NewServer(newPage(discord, nil))
	t.Cleanup(server.Close)
	return lonePage{server, discord}
}

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	page := servePage(t).Config.Handler
	for _, test := range []struct {
		host, origin string
		want         int
	}{
		{"127.0.0.1:8080", "", http.StatusOK},
		{"localhost:8080", "http://localhost:8080", http.StatusOK},
		{"example.com:8080", "", http.StatusForbidden},
		{"localhost.example.com", "http://localhost.example.com", http.StatusForbidden},
		{"127.0.0.1:8080", "http://example.com", http.StatusForbidden},
		{"127.0.0.1:8080", "http://127.0.0.1:8081", http.StatusForbidden},
		{"127.0.0.1:8080", "null", http.StatusForbidden},
	} {
		for method, path := range map[string]string{"GET": "/", "POST": "/seats/0/0"} {
			request, response := httptest.NewRequest(method, path, nil), httptest.NewRecorder()
			request.Host = test.host
			request.Header.Set("Origin", test.origin)
			if page.ServeHTTP(response, request); response.Code != test.want {
				t.Errorf("%s with %+v: got %d", method, test, response.Code)
			}
		}
	}
}

func TestAnUploadedPageIsOnlyADownload(t *testing.T) {
	page := servePage(t)
	const content = "<html><script>alert(1)</script>"
	file := page.discord.AddUser("Member 4").DM().Post("", standin.File{Name: "a.png", Data: []byte(content)}).Attachments[0]
	response, err := http.Get(page.URL + "/files/" + file.ID)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	if string(body) != content || response.Header.Get("Content-Type") != "application/octet-stream" ||
		!strings.HasPrefix(response.Header.Get("Content-Disposition"), "attachment") {
		t.Errorf("got %q with %v", body, response.Header)
	}
}

func TestOneExampleOfEachCommandNeedsNoFile(t *testing.T) {
	options := []chat.Option{{Name: "n"}, {Name: "file", Type: chat.FileOption}}
	got := examples([]chat.Command{
		{Name: "a", Options: options, Examples: []chat.Example{{"file": "a.txt"}, {"n": "1"}, {"n": "2"}}},
		{Name: "b", Subcommands: []chat.Command{{Name: "c"}, {Name: "d", Examples: []chat.Example{{}}}, {Name: "e", Examples: []chat.Example{{}}}}},
	})
	if want := []example{{"a", "/a n:1"}, {"b d", "/b d"}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
