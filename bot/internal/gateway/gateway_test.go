package gateway

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

type answering string

func (a answering) RoundTrip(*http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	fmt.Fprintf(recorder, `{"url": %q, "session_start_limit": {"remaining": 1000}}`, string(a))
	return recorder.Result(), nil
}

// scripted is a gateway that says hello, expects an opcode, sends frames and hangs up.
func scripted(t *testing.T, wantOp int, frames ...string) (url string) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
		if err != nil {
			return
		}
		defer conn.Close()
		var login struct{ Op int }
		_ = conn.WriteMessage(websocket.TextMessage, []byte(`{"op":10,"d":{"heartbeat_interval":40000}}`))
		if conn.ReadJSON(&login) == nil && login.Op != wantOp {
			t.Errorf("logged in with opcode %d, want %d", login.Op, wantOp)
		}
		for _, frame := range frames {
			_ = conn.WriteMessage(websocket.TextMessage, []byte(frame))
		}
		_, _ = io.Copy(io.Discard, conn.NetConn())
	}))
	t.Cleanup(server.Close)
	listen(t, server)
	return "ws" + strings.TrimPrefix(server.URL, "http")
}

// listen uses TLS, as Discord does, where a setting can make the test's certificate trusted.
func listen(t *testing.T, server *httptest.Server) {
	if runtime.GOOS != "linux" {
		server.Start()
		return
	}
	server.StartTLS()
	roots := filepath.Join(t.TempDir(), "roots.pem")
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	if err := os.WriteFile(roots, certificate, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("SSL_CERT_FILE", roots)
}

func TestResumesWhereReadySaysAndReadsLongEvents(t *testing.T) {
	const identify, resume = 2, 6
	long := fmt.Sprintf("%q", strings.Repeat("x", 100_000))
	second := scripted(t, resume, `{"op":0,"s":2,"t":"LONG","d":`+long+`}`)
	ready := `{"op":0,"s":1,"t":"READY","d":{"session_id":"s","resume_gateway_url":"` + second + `"}}`
	first := scripted(t, identify, ready, `{"op":7}`)
	ctx, stop := context.WithCancel(t.Context())
	var got string
	g := &Gateway{ShardCount: 1, Client: &http.Client{Transport: answering(first)}, Log: slog.New(slog.DiscardHandler)}
	g.Now = time.Now
	g.OnEvent = func(name string, data json.RawMessage) {
		if name == "LONG" || g.Reconnects() > 0 {
			got = string(data)
			stop()
		}
	}
	err := g.Run(ctx)
	if err != nil || got != long || !g.ConnectedSince().IsZero() {
		t.Errorf("got %d bytes, %v, connected since %v", len(got), err, g.ConnectedSince())
	}
}

func FuzzConnection(f *testing.F) {
	f.Add([]byte("\x81\x26" + `{"op":10,"d":{"heartbeat_interval":9}}`))
	f.Add([]byte("\x88\x02\x0F\xA4"))
	f.Add([]byte("\x81\x7E\x00\x02{}"))
	f.Fuzz(func(t *testing.T, stream []byte) {
		c := newConnection()
		defer c.timeout.Stop()
		c.source, c.upgraded = bufio.NewReader(bytes.NewReader(stream)), true
		passed, _ := c.next()
		if c.greeted.Load() {
			passed = passed[len(passed)/2:]
		}
		if !bytes.HasPrefix(stream, passed) {
			t.Fatalf("%q came out as %q", stream, passed)
		}
	})
}
