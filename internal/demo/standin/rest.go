package standin

import (
	"encoding/json"
	"errors"
	"io"
	"maps"
	"mime"
	"mime/multipart"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// Route names a kind of request.
type Route string

// The routes that the stand-in serves.
const (
	GetGateway      Route = "get gateway"
	GetMember       Route = "get member"
	GetApplication  Route = "get application"
	GetGuild        Route = "get guild"
	GetGuilds       Route = "get guilds"
	GetChannel      Route = "get channel"
	ListChannels    Route = "list channels"
	GetThreadMember Route = "get thread member"
	GetCommands     Route = "get commands"
	PutCommands     Route = "put commands"
	Callback        Route = "callback"
	EditReply       Route = "edit reply"
	DeleteReply     Route = "delete reply"
	FollowUp        Route = "follow up"
	CreateMessage   Route = "create message"
	EditMessage     Route = "edit message"
	StartThread     Route = "start thread"
	ListMessages    Route = "list messages"
	ListRoles       Route = "list roles"
	ChangeRole      Route = "change role"
	ListEvents      Route = "list events"
	CreateEvent     Route = "create event"
	EditEvent       Route = "edit event"
	DeleteEvent     Route = "delete event"
	Download        Route = "download"
)

// Request is what Config.OnRequest sees.
type Request struct {
	Route Route
	Body  []byte // the JSON; of an upload, its payload_json
}

// Counts says what the stand-in has seen so far.
type Counts struct {
	Dials      int // connections made to the gateway
	Identifies int
	Resumes    int // those that succeeded
	Heartbeats int
	Connected  int // sessions that are live now
	Commands   int // commands that are registered now
	Bytes      int // in the bodies of requests
	Requests   map[Route]int
	UserAgents map[Route]string // of the latest request
}

// Counts returns the counts as they stand.
func (s *Server) Counts() Counts {
	s.mu.Lock()
	defer s.mu.Unlock()
	counts := s.counts
	counts.Requests, counts.UserAgents = maps.Clone(counts.Requests), maps.Clone(counts.UserAgents)
	for _, session := range s.sessions {
		if session.socket != nil && !session.socket.silent {
			counts.Connected++
		}
	}
	for _, commands := range s.commands {
		counts.Commands += len(commands)
	}
	return counts
}

// A call is a REST request whose body has been read.
type call struct {
	*http.Request
	body    []byte
	uploads []upload
}

// An upload is the part files[index] of a call.
type upload struct {
	index string
	File
}

// An endpoint runs under the server's lock. It returns JSON, or nil for 204.
type endpoint func(call) ([]byte, *Refusal)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	add := func(method, path string, route Route, serve endpoint) {
		mux.HandleFunc(method+" /api/{version}"+path, s.handler(route, serve))
	}
	const reply = "/webhooks/{application}/{token}/messages/{message}"
	add("GET", "/gateway", GetGateway, s.getGateway)
	add("GET", "/gateway/bot", GetGateway, s.botOnly(s.getGatewayBot))
	add("GET", "/guilds/{guild}/members/{user}", GetMember, s.inGuild((*Guild).getMember))
	add("GET", "/applications/@me", GetApplication, s.botOnly(s.getApplication))
	add("GET", "/users/@me/guilds", GetGuilds, s.botOnly(s.getGuilds))
	add("GET", "/guilds/{guild}", GetGuild, s.inGuild((*Guild).get))
	add("GET", "/applications/{application}/commands", GetCommands, s.inScope(s.getCommands))
	add("GET", "/applications/{application}/guilds/{guild}/commands", GetCommands, s.inScope(s.getCommands))
	add("PUT", "/applications/{application}/commands", PutCommands, s.inScope(s.putCommands))
	add("PUT", "/applications/{application}/guilds/{guild}/commands", PutCommands, s.inScope(s.putCommands))
	add("POST", "/interactions/{interaction}/{token}/callback", Callback, s.callback)
	add("POST", "/webhooks/{application}/{token}", FollowUp, s.webhook((*Interaction).followUp))
	add("PATCH", reply, EditReply, s.webhook((*Interaction).editReply))
	add("DELETE", reply, DeleteReply, s.webhook((*Interaction).deleteReply))
	add("GET", "/guilds/{guild}/channels", ListChannels, s.inGuild((*Guild).listChannels))
	add("GET", "/channels/{channel}", GetChannel, s.inChannel((*Channel).get))
	add("GET", "/channels/{channel}/thread-members/{user}", GetThreadMember, s.inChannel((*Channel).getThreadMember))
	add("POST", "/channels/{channel}/messages", CreateMessage, s.inChannel((*Channel).createMessage))
	add("GET", "/channels/{channel}/messages", ListMessages, s.inChannel((*Channel).listMessages))
	add("PATCH", "/channels/{channel}/messages/{message}", EditMessage, s.inChannel((*Channel).editMessage))
	add("POST", "/channels/{channel}/messages/{message}/threads", StartThread, s.inChannel((*Channel).startThread))
	const heldRole, events = "/guilds/{guild}/members/{user}/roles/{role}", "/guilds/{guild}/scheduled-events"
	add("GET", "/guilds/{guild}/roles", ListRoles, s.inGuild((*Guild).listRoles))
	add("PUT", heldRole, ChangeRole, s.inGuild((*Guild).changeRole))
	add("DELETE", heldRole, ChangeRole, s.inGuild((*Guild).changeRole))
	add("GET", events, ListEvents, s.inGuild((*Guild).listEvents))
	add("POST", events, CreateEvent, s.inGuild((*Guild).createEvent))
	add("PATCH", events+"/{event}", EditEvent, s.inGuild((*Guild).changeEvent))
	add("DELETE", events+"/{event}", DeleteEvent, s.inGuild((*Guild).changeEvent))
	mux.HandleFunc("GET /attachments/{channel}/{file}/{name}", s.download)
	mux.HandleFunc("GET /ephemeral-attachments/{channel}/{file}/{name}", s.download)
	mux.HandleFunc("GET /ws", s.serveGateway)
	mux.HandleFunc("GET /ws/", s.serveGateway)
	return mux
}

func (s *Server) handler(route Route, serve endpoint) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Date", s.Now().UTC().Format(http.TimeFormat))
		c, refusal := s.read(w, r)
		if s.config.OnRequest != nil && refusal == nil {
			s.config.OnRequest(Request{route, c.body})
		}
		fault, faulty := s.arrive(route, r)
		if fault.Delay > 0 {
			select {
			case <-time.After(fault.Delay):
				faulty = false
			case <-r.Context().Done():
				return
			}
		}
		if early := s.takeFromBucket(route, w, r); early > 0 {
			refusal = &Refusal{Status: http.StatusTooManyRequests, Message: "You are being rate limited."}
			fault, faulty = Fault{Status: refusal.Status, RetryAfter: early}, true
		}
		var answer []byte
		if refusal == nil && (!faulty || fault.AfterEffect) {
			done := s.change()
			answer, refusal = serve(c)
			done()
		}
		if refusal != nil {
			s.record(route, *refusal, r.PathValue("token"))
		}
		switch {
		case faulty:
			fault.serve(w, r)
		case refusal != nil:
			writeJSON(w, refusal.Status, encode(refusal.wire()))
		case answer == nil:
			w.WriteHeader(http.StatusNoContent)
		default:
			writeJSON(w, http.StatusOK, answer)
		}
	}
}

func (s *Server) record(route Route, refusal Refusal, token string) {
	defer s.change()()
	refusal.Route = route
	s.refusals = keepLast(s.refusals, refusal, logLength, nil)
	if i := s.interactions[token]; i != nil {
		i.refusals = keepLast(i.refusals, refusal, logLength, nil)
		i.changed.fire()
	}
}

func writeJSON(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(body)
}

// requestLimit bounds a whole request, with all its files.
const requestLimit = 25 << 20

func (s *Server) read(w http.ResponseWriter, r *http.Request) (call, *Refusal) {
	c := call{Request: r}
	body := http.MaxBytesReader(w, r.Body, int64(max(requestLimit, s.config.UploadLimit+1<<20)))
	kind, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	var err error
	if kind == "multipart/form-data" {
		err = c.readParts(multipart.NewReader(body, params["boundary"]))
	} else {
		c.body, err = io.ReadAll(body)
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return c, errTooLarge
	}
	if err != nil {
		return c, invalid("body: " + err.Error())
	}
	for _, file := range c.uploads {
		if len(file.Data) > s.config.UploadLimit {
			return c, errTooLarge
		}
	}
	if len(c.body) > 0 && kind != "application/json" && kind != "multipart/form-data" {
		return c, invalid("body: needs the content type application/json or multipart/form-data")
	}
	return c, nil
}

func (c *call) readParts(parts *multipart.Reader) error {
	c.body = []byte("{}")
	for {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // A wrapped EOF is a truncated body.
			return nil
		}
		if err != nil {
			return err
		}
		data, err := io.ReadAll(part)
		if err != nil {
			return err
		}
		if part.FormName() == "payload_json" {
			c.body = data
			continue
		}
		index := strings.TrimSuffix(strings.TrimPrefix(part.FormName(), "files["), "]")
		if _, err := strconv.Atoi(index); err != nil || part.FileName() == "" {
			return errors.New("a part must be payload_json, or files[n] with a file name")
		}
		c.uploads = append(c.uploads, upload{index, File{Name: part.FileName(), Data: data}})
	}
}

// parse decodes a body, and then holds it to each of the rules.
func parse[T any](data []byte, into *T, rules ...func(check, T)) *Refusal {
	if !json.Valid(data) {
		return errInvalidJSON
	}
	if err := decode(data, into); err != nil {
		return invalid("body: " + err.Error())
	}
	c := newCheck()
	for _, rule := range rules {
		rule(c, *into)
	}
	return c.refusal()
}

func (s *Server) botOnly(serve endpoint) endpoint {
	return func(c call) ([]byte, *Refusal) {
		if c.Header.Get("Authorization") != "Bot "+s.Token {
			return nil, errUnauthorized
		}
		return serve(c)
	}
}

func (s *Server) inGuild(serve func(*Guild, call) ([]byte, *Refusal)) endpoint {
	return s.botOnly(func(c call) ([]byte, *Refusal) {
		guild := find(s.guilds, func(g *Guild) bool { return g.ID == c.PathValue("guild") && g.installed })
		if guild == nil {
			return nil, errUnknownGuild
		}
		return serve(guild, c)
	})
}

func (s *Server) inChannel(serve func(*Channel, call) ([]byte, *Refusal)) endpoint {
	return s.botOnly(func(c call) ([]byte, *Refusal) {
		channel := s.channels[c.PathValue("channel")]
		if channel == nil {
			return nil, errUnknownChannel
		}
		if !channel.visibleToBot() {
			return nil, errNoAccess
		}
		return serve(channel, c)
	})
}
