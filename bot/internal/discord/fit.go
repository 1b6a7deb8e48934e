package discord

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
)

// maxRequestBytes keeps a message's files under the 25 MiB that Discord takes in one request.
const maxRequestBytes = 24 << 20

// fit brings a reply within Discord's limits. Text that is cut is attached
// whole, and files that one message cannot carry are returned in batches. ending follows the text, and is never cut.
func fit(reply chat.Reply, fileLimit int, ending string) (_ chat.Reply, moreFiles [][]chat.File) {
	var files []chat.File
	for _, file := range reply.Files {
		if len(file.Data) <= fileLimit {
			files = append(files, file)
			continue
		}
		const note = "%s is over the %s that Discord takes here. The command line has no such limit."
		reply.Text += "\n" + chat.Small(fmt.Sprintf(note, chat.Escape(file.Name), english.Bytes(fileLimit)))
	}
	shorten := func(text string, limit int, name string) string {
		if textLength(text) <= limit {
			return text
		}
		files = append(files, chat.File{Name: name, Data: []byte(text)})
		return cut(text, limit, "\n"+chat.Small("All of this is in "+name+"."))
	}
	reply.Text = shorten(reply.Text, chat.MaxText-textLength(ending), "reply.txt") + ending
	if reply.Card != nil {
		card := *reply.Card
		card.Text = shorten(card.Text, chat.MaxCardText, "card.txt")
		reply.Card = &card
	}

	batches := [][]chat.File{nil}
	for _, file := range files {
		last := batches[len(batches)-1]
		if len(last) == chat.MaxFiles || len(last) > 0 && totalBytes(last)+len(file.Data) > maxRequestBytes {
			batches = append(batches, nil)
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], file)
	}
	reply.Files = batches[0]
	return reply, batches[1:]
}

// cut shortens markdown to end with a note, at the end of a line if one is near, and closes any open code.
func cut(text string, limit int, note string) string {
	const fence = "```"
	room := limit - textLength(note) - len("…\n"+fence)
	for offset, r := range text {
		room -= utf16.RuneLen(r)
		if room < 0 {
			text = text[:offset]
			break
		}
	}
	end := strings.LastIndexByte(text, '\n')
	if end > len(text)/2 {
		text = text[:end+1]
	}
	text += "…"
	if strings.Count(text, fence)%2 == 1 {
		text += "\n" + fence
	} else if (strings.Count(text, "`")-strings.Count(text, "\\`"))%2 == 1 {
		text += "`"
	}
	return text + note
}

// textLength counts an emoji as two, which is safe however Discord counts it.
func textLength(text string) (length int) {
	for _, r := range text {
		length += utf16.RuneLen(r)
	}
	return length
}

func totalBytes(files []chat.File) (total int) {
	for _, file := range files {
		total += len(file.Data)
	}
	return total
}
