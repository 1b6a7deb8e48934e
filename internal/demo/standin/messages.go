package standin

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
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
	TTS             bool                       `json:"tts"`
	StickerIDs      []string                   `json:"sticker_ids"`
	uploads         []upload
}

// An attachmentNote describes an upload by its index, or keeps a file by its ID.
type attachmentNote struct {
	ID          json.Number `json:"id"`
	Filename    string      `json:"filename"`
	Description string      `json:"description"`
}

func parseMessageBody(data []byte, uploads []upload) (messageBody, *Refusal) {
	d := messageBody{uploads: uploads}
	refusal := parse(data, &d)
	return d, refusal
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
func (s *Server) write(m *Message, d messageBody) *Refusal {
	c := newCheck()
	next := *m
	next.Flags &^= flagThinking
	next.Content = strings.TrimSpace(d.Content.or(m.Content))
	next.Components = list(d.Components.or(m.Components))
	next.Attachments = s.attachments(m, d, c.in("attachments"))
	next.Embeds = list(d.Embeds.or(m.Embeds))
	// Discord documents no name for an earlier file.
	uploaded := next.Attachments[len(next.Attachments)-len(d.uploads):]
	for i := range next.Embeds {
		next.Embeds[i].Image.resolve(uploaded)
		next.Embeds[i].Thumbnail.resolve(uploaded)
	}
	c.message(next)
	c.in("nonce").text(d.Nonce, 0, 25)
	c.in("flags").that(d.Flags&^(flagNoPreviews|flagPrivate|flagSilent) == 0, "has a flag that cannot be set")
	c.in("allowed_mentions").mentions(d.AllowedMentions)
	if refusal := c.refusal(); refusal != nil {
		return refusal
	}
	if next.Content == "" && len(next.Embeds)+len(next.Attachments)+len(next.Components) == 0 {
		return refuse(codeEmptyMessage)
	}
	if s.messages[m.ID] != nil && !m.Thinking() {
		next.Edited = new(s.Now().UTC())
	}
	s.dropFiles(m.Attachments)
	s.keepFiles(next.Attachments)
	*m = next
	if d.Content.given {
		s.ping(m, d.AllowedMentions)
	}
	return nil
}

// attachments lists the files that a message has after a body is applied. Uploads are
// appended, and only a body that lists attachments removes any.
func (s *Server) attachments(m *Message, d messageBody, c check) []Attachment {
	notes := map[string]attachmentNote{}
	for _, note := range d.Attachments.value {
		notes[note.ID.String()] = note
	}
	files := []Attachment{}
	for _, file := range m.Attachments {
		if _, listed := notes[file.ID]; listed || !d.Attachments.given {
			files = append(files, file)
		}
		delete(notes, file.ID)
	}
	for _, upload := range d.uploads {
		note, listed := notes[upload.index]
		c.that(listed || !d.Attachments.given, "does not list files["+upload.index+"], which would be lost")
		delete(notes, upload.index)
		upload.Name = cmp.Or(note.Filename, upload.Name)
		file := s.newAttachment(m.ChannelID, upload.File, m.Private())
		file.Description = note.Description
		files = append(files, file)
	}
	c.that(len(notes) == 0, "lists a file that is neither uploaded nor on the message")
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
