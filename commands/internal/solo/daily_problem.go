package solo

import (
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/store"
)

// ShowProblem shows a server's own problem as its members see it, with the data of its picture and file.
func ShowProblem(p store.DailyProblem) chat.Reply {
	reply := chat.Reply{Card: &chat.Card{Title: p.Title, Text: p.Statement}}
	if p.Credit != "" {
		reply.Card.Footer = "By " + p.Credit
	}
	if p.Picture.Name != "" {
		reply.Card.Picture = p.Picture.Name
		reply.Files = []chat.File{{Name: p.Picture.Name, Data: p.Picture.Data, Alt: "The picture for " + p.Title}}
	}
	if name := p.File.Name; name != "" {
		if strings.EqualFold(name, p.Picture.Name) {
			name = "file-" + name
		}
		reply.Files = append(reply.Files, chat.File{Name: name, Data: p.File.Data})
	}
	return reply
}
