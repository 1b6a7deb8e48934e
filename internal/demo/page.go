package demo

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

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

const (
	uploadBudget = 50 << 20 // well above the bot's own limit, so that its refusal can be tried
	longestSkip  = 7 * 24 * time.Hour
	postLength   = 2000
	formBytes    = 20 << 10 // the most that a form holds
	formBudget   = 100 * formBytes
)

// An action is what someone did on the page. It arrives as JSON in the part
// "action" of a multipart body, whose other parts are files named by option.
type action struct {
	Kind string `json:"kind"`
	// of the command, the button, the entry picked or the form; or the time to skip
	Name    string            `json:"name"`
	Text    string            `json:"text"`    // of a plain message
	Message string            `json:"message"` // the ID of the one acted on
	Values  map[string]string `json:"values"`
	Focus   string            `json:"focus"` // the option being completed
	files   []namedFile
}

type namedFile struct {
	option string
	standin.File
}

// A response is what the asker gets back. Messages arrive with the next view.
type response struct {
	Error   string           `json:"error,omitempty"`
	Form    *standin.Form    `json:"form,omitempty"`
	FormID  string           `json:"form_id,omitempty"`
	Choices []standin.Choice `json:"choices,omitempty"`
}

func (p *page) act(w http.ResponseWriter, r *http.Request, seat standin.Seat) {
	r.Body = http.MaxBytesReader(w, r.Body, uploadBudget)
	var result response
	a, err := readAction(r)
	if err == nil {
		result, err = p.perform(r.Context(), seat, a)
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		result.Error = fmt.Sprintf("the demo takes files of up to %d MiB", uploadBudget>>20)
	} else if err != nil {
		result.Error = err.Error()
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(result) // Nobody is left to tell.
}

func readAction(r *http.Request) (a action, err error) {
	parts, err := r.MultipartReader()
	if err != nil {
		return a, err
	}
	for {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // A wrapped EOF is a truncated body.
			return a, nil
		} else if err != nil {
			return a, err
		}
		data, err := io.ReadAll(part)
		if err != nil {
			return a, err
		}
		if part.FileName() != "" {
			a.files = append(a.files, namedFile{part.FormName(), standin.File{Name: part.FileName(), Data: data}})
		} else if err := json.Unmarshal(data, &a); err != nil {
			return a, err
		}
	}
}

func (p *page) perform(ctx context.Context, seat standin.Seat, a action) (response, error) {
	var sent *standin.Interaction
	switch a.Kind {
	case "post":
		return response{}, a.post(seat)
	case "skip":
		return response{}, p.skip(a.Name)
	case "run":
		sent = seat.Run(a.Name, a.args()...)
	case "suggest":
		sent = seat.Suggest(a.Name, standin.Opt(a.Focus, a.Values[a.Focus]), a.args()...)
	case "apply":
		sent = seat.RunOn(a.Name, a.target(seat))
	case "press":
		sent = seat.Press(a.target(seat).WithButton(a.Name), a.Name)
	case "pick":
		sent = seat.Pick(a.target(seat), a.Name)
	case "submit":
		form, _ := p.forms.Get(a.Name)
		sent = seat.Submit(form, a.args()...)
	default:
		return response{}, fmt.Errorf("unknown action %q", a.Kind)
	}
	answer, err := sent.WaitAck(ctx)
	if answer.Form != nil {
		p.forms.Put(sent.ID, answer.Form, formBytes)
		return response{Form: answer.Form, FormID: sent.ID}, nil
	}
	return response{Choices: answer.Choices}, err
}

// skip moves the clock on by a duration such as "24h".
func (p *page) skip(duration string) error {
	d, err := time.ParseDuration(duration)
	if err != nil || d <= 0 || d > longestSkip {
		return errors.New("the clock moves only forward, and by at most a week at a time")
	}
	p.discord.Skip(d)
	return nil
}

func (a action) post(seat standin.Seat) error {
	text := strings.TrimSpace(a.Text)
	if utf8.RuneCountInString(text) > postLength {
		return fmt.Errorf("a message holds up to %d characters; attach a file instead", postLength)
	}
	var files []standin.File
	for _, file := range a.files {
		files = append(files, file.File)
	}
	if text != "" || files != nil {
		seat.Post(text, files...)
	}
	return nil
}

// args lists the values and files, but for the one being completed.
func (a action) args() (args []standin.Arg) {
	for _, name := range slices.Sorted(maps.Keys(a.Values)) {
		if name != a.Focus {
			args = append(args, standin.Opt(name, a.Values[name]))
		}
	}
	for _, file := range a.files {
		args = append(args, standin.Attach(file.option, file.Name, file.Data))
	}
	return args
}

// target is the message acted on, or none if the seat does not see it.
func (a action) target(seat standin.Seat) standin.Message {
	for _, m := range seat.Messages() {
		if m.ID == a.Message {
			return m
		}
	}
	return standin.Message{}
}
