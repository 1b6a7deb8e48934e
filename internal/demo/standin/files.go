package standin

import (
	"bytes"
	"fmt"
	"image"
	_ "image/gif" // for the sizes of pictures
	_ "image/jpeg"
	_ "image/png"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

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
		url.PathEscape(file.Name), now.Add(linkLifetime).Unix(), now.Unix(), secret())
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
		s.record(Refusal{
			Route: Download, Status: http.StatusBadRequest, Message: "The token was sent with a download",
		}, "")
		http.Error(w, "Downloads take no token.", http.StatusBadRequest)
		return
	}
	if fault, faulty := s.arrive(Download, r); faulty {
		s.fail(w, r, fault)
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
