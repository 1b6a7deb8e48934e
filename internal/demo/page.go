package demo

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"io/fs"
	"mime"
	"net/http"
	"net/url"
	"time"

	"github.com/gorilla/websocket"

	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/demo/standin"
)

//go:embed page
var embedded embed.FS

// shownMessages is how far back the page can scroll.
const shownMessages = 200

// A page serves the chat page, and acts for it on the stand-in.
type page struct {
	discord  *standin.Server
	club     club
	examples []example
	forms    *cache.Cache[string, *standin.Form] // by the interaction that opened each
}

// An example is a command line to try, such as "/classify rows:#.##".
type example struct {
	Command string `json:"command"`
	Line    string `json:"line"`
}

func newPage(discord *standin.Server, examples []example) http.Handler {
	p := &page{discord, newClub(discord), examples, cache.New[string, *standin.Form](formBudget, time.Hour)}
	files, _ := fs.Sub(embedded, "page") // The name is valid.
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.HandleFunc("GET /files/{id}", p.serveFile)
	mux.HandleFunc("GET /seats/{person}/{place}", p.seated(p.streamViews))
	mux.HandleFunc("POST /seats/{person}/{place}", p.seated(p.act))
	return localOnly(mux)
}

// localOnly shuts out other sites: their requests by Origin, and their names
// that have been pointed at loopback by Host.
func localOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, origin := (&url.URL{Host: r.Host}).Hostname(), r.Header.Get("Origin")
		if host != "127.0.0.1" && host != "localhost" || origin != "" && origin != "http://"+r.Host {
			http.Error(w, "The demo answers only its own page, at 127.0.0.1 or localhost.", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy",
			"default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	})
}

func (p *page) seated(serve func(http.ResponseWriter, *http.Request, standin.Seat)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if seat, ok := p.club.seat(r.PathValue("person"), r.PathValue("place")); ok {
			serve(w, r, seat)
		} else {
			http.NotFound(w, r)
		}
	}
}

// serveFile shows a picture, and makes anything else a download.
func (p *page) serveFile(w http.ResponseWriter, r *http.Request) {
	file, ok := p.discord.Attachment(r.PathValue("id"))
	if !ok {
		http.NotFound(w, r)
		return
	}
	kind, disposition := "application/octet-stream", "attachment"
	if file.Width > 0 {
		kind, disposition = file.ContentType, "inline"
	}
	w.Header().Set("Content-Type", kind)
	w.Header().Set("Content-Disposition",
		mime.FormatMediaType(disposition, map[string]string{"filename": file.Filename}))
	_, _ = w.Write(file.Data)
}

// A view is all that one seat sees.
type view struct {
	Me        string             `json:"me"`
	Bot       *standin.User      `json:"bot"`
	People    []*standin.User    `json:"people"`
	Roles     []*standin.Role    `json:"roles"`
	Channels  []*standin.Channel `json:"channels"`
	Commands  []standin.Command  `json:"commands"`
	Examples  []example          `json:"examples,omitempty"`
	Messages  []standin.Message  `json:"messages"`
	Champions []string           `json:"champions,omitempty"` // who has that role
	Events    []standin.Event    `json:"events"`
	Skipped   int64              `json:"skipped"` // the milliseconds by which the clock is ahead
}

// streamViews sends the view whenever it changes. It uses a WebSocket, since a browser
// keeps only six HTTP connections to a host, and six tabs would hold them all.
func (p *page) streamViews(w http.ResponseWriter, r *http.Request, seat standin.Seat) {
	socket, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered.
	}
	defer socket.Close()
	ctx, leave := context.WithCancel(r.Context())
	go func() {
		defer leave()
		_, _, _ = socket.NextReader() // The page sends nothing, so this returns when it has gone.
	}()
	var sent []byte
	for {
		changed, messages := p.discord.Changed(), seat.Messages()
		current, err := json.Marshal(view{
			Me: seat.User.ID, Bot: p.discord.Bot, People: p.club.people, Roles: p.club.roles, Channels: p.club.channels,
			Commands: seat.Commands(), Examples: p.examples, Messages: messages[max(0, len(messages)-shownMessages):],
			Champions: p.club.guild.Holders(p.club.champion), Events: p.club.guild.Events(),
			Skipped: p.discord.Skipped().Milliseconds(),
		})
		if err != nil {
			return
		}
		if !bytes.Equal(current, sent) {
			_ = socket.WriteMessage(websocket.TextMessage, current) // A broken connection ends the context.
			sent = current
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}
