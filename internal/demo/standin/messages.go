package standin

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"image"
	_ "image/gif" // for the sizes of pictures
	_ "image/jpeg"
	_ "image/png"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/lazy"
)

// A messageBody is a message, or a change to one, as the bot sends it.
type messageBody struct {
	Content         optional[string]           `json:"content"`
	Embeds          optional[[]Embed]          `json:"embeds"`
	Components      optional[[]Component]      `json:"components"`
	Attachments     optional[[]attachmentNote] `json:"attachments"`
	AllowedMentions *allowedMentions           `json:"allowed_mentions"`
	Flags           int                        `json:"flags"`
	Nonce           string                     `json:"nonce"`
	EnforceNonce    bool                       `json:"enforce_nonce"`
	uploads         []upload
}

// An attachmentNote describes an upload, by its index.
type attachmentNote struct {
	ID          json.Number `json:"id"`
	Filename    string      `json:"filename"`
	Description string      `json:"description"`
}

func parseMessageBody(data []byte, uploads []upload) (messageBody, *Refusal) {
	body := messageBody{uploads: uploads}
	refusal := parse(data, &body)
	return body, refusal
}

// newMessage returns an empty message that is in no channel yet.
func (c *Channel) newMessage(author *User) *Message {
	return &Message{
		ID: c.server.newID(), ChannelID: c.ID, Author: author, Timestamp: c.server.Now().UTC(),
		Embeds: []Embed{}, Attachments: []Attachment{}, Components: []Component{},
	}
}

func (c *Channel) add(m *Message) {
	c.messages = append(c.messages, m)
	c.server.messages[m.ID] = m
}

// post adds a message that belongs to no interaction.
func (c *Channel) post(m *Message) {
	c.add(m)
	s := c.server
	s.posts = keepLast(s.posts, m, s.config.Remember, s.forget)
}

// forget drops a message and its files.
func (s *Server) forget(m *Message) {
	delete(s.messages, m.ID)
	s.dropFiles(m.Attachments)
	if c := s.channels[m.ChannelID]; c != nil {
		if i := slices.Index(c.messages, m); i >= 0 {
			c.messages = slices.Delete(c.messages, i, i+1)
		}
	}
}

// write applies a body to a new or an old message, or leaves it as it was.
// It replaces slices and never changes them, because snapshots share them.
func (s *Server) write(m *Message, body messageBody) *Refusal {
	c := newCheck()
	next := *m
	next.Flags &^= flagThinking
	next.Content = strings.TrimSpace(body.Content.or(m.Content))
	next.Components = list(body.Components.or(m.Components))
	next.Attachments = s.attachments(m, body, c.in("attachments"))
	next.Embeds = list(body.Embeds.or(m.Embeds))
	// Discord documents no name for an earlier file.
	uploaded := next.Attachments[len(next.Attachments)-len(body.uploads):]
	for i := range next.Embeds {
		next.Embeds[i].Image.resolve(uploaded)
	}
	c.message(next)
	c.in("nonce").text(body.Nonce, 0, 25)
	c.in("flags").that(body.Flags&^flagPrivate == 0, "has a flag that cannot be set")
	if allowed := body.AllowedMentions; allowed != nil {
		for kind, listed := range map[string][]string{"users": allowed.Users, "roles": allowed.Roles} {
			c := c.in("allowed_mentions").in(kind)
			c.between(len(listed), 0, 100)
			c.that(len(listed) == 0 || !slices.Contains(allowed.Parse, kind), "cannot be both parsed and listed")
		}
	}
	if refusal := c.refusal(); refusal != nil {
		return refusal
	}
	if next.Content == "" && len(next.Embeds)+len(next.Attachments)+len(next.Components) == 0 {
		return errEmptyMessage
	}
	if s.messages[m.ID] != nil && !m.Thinking() {
		next.Edited = new(s.Now().UTC())
	}
	s.dropFiles(m.Attachments)
	s.keepFiles(next.Attachments)
	*m = next
	if body.Content.given {
		s.ping(m, body.AllowedMentions)
	}
	return nil
}

// attachments lists the files that a message has after a body is applied. Uploads are
// appended, unless the body lists attachments: those are then the only ones.
func (s *Server) attachments(m *Message, body messageBody, c check) []Attachment {
	notes := map[string]attachmentNote{}
	for _, note := range body.Attachments.value {
		notes[note.ID.String()] = note
	}
	files := []Attachment{}
	if !body.Attachments.given {
		files = append(files, m.Attachments...)
	}
	for _, upload := range body.uploads {
		note, listed := notes[upload.index]
		c.that(listed || !body.Attachments.given, "does not list files["+upload.index+"], which would be lost")
		delete(notes, upload.index)
		upload.Name = cmp.Or(note.Filename, upload.Name)
		file := s.newAttachment(m.ChannelID, upload.File, m.Private())
		file.Description = note.Description
		files = append(files, file)
	}
	c.that(len(notes) == 0, "lists a file that is not uploaded")
	return files
}

// resolve turns attachment://name into the address of the latest such picture.
func (image *EmbedImage) resolve(files []Attachment) {
	for _, file := range slices.Backward(files) {
		if image.URL == "attachment://"+file.Filename && file.Width > 0 {
			image.URL = file.URL
		}
	}
}

// Ping is a mention that would have notified someone.
type Ping struct {
	Mention string // as written: <@user>, <@&role>, @everyone or @here
	Listed  bool   // in allowed_mentions, rather than parsed from the text
}

// Pings lists the latest mentions by the bot that were allowed to notify.
func (s *Server) Pings() []Ping {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.pings)
}

type allowedMentions struct {
	Parse []string `json:"parse"`
	Users []string `json:"users"`
	Roles []string `json:"roles"`
}

var mention = lazy.MustCompile(`<@!?(\d+)>|<@&(\d+)>|@everyone|@here`)

// ping notes whom a message mentions. Only a new message notifies them: filling a placeholder is an edit too.
func (s *Server) ping(m *Message, allowed *allowedMentions) {
	switch {
	case allowed != nil:
	case m.WebhookID != "":
		allowed = &allowedMentions{Parse: []string{"users"}}
	default:
		allowed = &allowedMentions{Parse: []string{"users", "roles", "everyone"}}
	}
	m.Mentions = nil
	for _, match := range mention().FindAllStringSubmatch(m.Content, -1) {
		kind, listed := "everyone", false
		if user := match[1]; user != "" {
			kind, listed = "users", slices.Contains(allowed.Users, user)
		} else if role := match[2]; role != "" {
			kind, listed = "roles", slices.Contains(allowed.Roles, role)
		}
		if !listed && !slices.Contains(allowed.Parse, kind) {
			continue
		}
		if user := s.users[match[1]]; user != nil {
			m.Mentions = append(m.Mentions, user)
		}
		if s.messages[m.ID] == nil {
			s.pings = keepLast(s.pings, Ping{match[0], listed}, logLength, nil)
		}
	}
}

// linkLifetime is how long the address of an attachment works.
const linkLifetime = 24 * time.Hour

// File is a file that someone uploads.
type File struct {
	Name string
	Data []byte
}

func (s *Server) newAttachment(channelID string, file File, private bool) Attachment {
	a := Attachment{
		ID: s.newID(), Filename: file.Name, Size: len(file.Data), Data: file.Data,
		ContentType: http.DetectContentType(file.Data),
	}
	if picture, _, err := image.DecodeConfig(bytes.NewReader(file.Data)); err == nil {
		a.Width, a.Height = picture.Width, picture.Height
	}
	folder := "attachments"
	if private {
		folder = "ephemeral-attachments"
	}
	now := s.Now()
	a.URL = fmt.Sprintf("%s/%s/%s/%s/%s?ex=%x&is=%x&hm=%s", s.URL, folder, channelID, a.ID,
		url.PathEscape(file.Name), now.Add(linkLifetime).Unix(), now.Unix(), rand.Text())
	a.ProxyURL = a.URL
	return a
}

func (s *Server) keepFiles(files []Attachment) {
	for _, file := range files {
		s.files[file.ID] = file
	}
}

func (s *Server) dropFiles(files []Attachment) {
	for _, file := range files {
		delete(s.files, file.ID)
	}
}

// Attachment finds a file by its ID.
func (s *Server) Attachment(id string) (Attachment, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	file, ok := s.files[id]
	return file, ok
}

func (s *Server) download(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("Authorization") != "" {
		// Discord would not mind, but a token has no business here.
		s.record(Download, Refusal{Status: http.StatusBadRequest, Message: "The token was sent with a download"}, "")
		http.Error(w, "Downloads take no token.", http.StatusBadRequest)
		return
	}
	if fault, faulty := s.arrive(Download, r); faulty {
		fault.serve(w, r)
		return
	}
	file, ok := s.Attachment(r.PathValue("file"))
	signed, _ := url.Parse(file.URL)
	expiry, _ := strconv.ParseInt(r.URL.Query().Get("ex"), 16, 64)
	if !ok || signed.Query().Encode() != r.URL.Query().Encode() || s.Now().Unix() > expiry {
		http.Error(w, "This content is no longer available.", http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", file.ContentType)
	w.Header().Set("Content-Disposition", "attachment")
	w.Header().Set("Content-Length", strconv.Itoa(len(file.Data)))
	_, _ = w.Write(file.Data)
}
