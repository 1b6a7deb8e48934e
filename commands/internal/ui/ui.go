// Package ui holds the parts of requests and replies that several commands share.
package ui

import (
	"cmp"
	"context"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/pixels"
	"github.com/gridbot/gridbot/render"
)

// FileOption is the option by which a solver takes its puzzle as an upload.
func FileOption(description string) chat.Option {
	return chat.Option{Name: "file", Description: description, Type: chat.FileOption}
}

// PictureFile attaches a picture, under a name that ends in ".png".
// That uses the picture up: its memory goes to the next one drawn.
func PictureFile(name string, picture render.Picture) chat.File {
	defer pixels.Recycle(picture.Image)
	return chat.File{Name: name, Data: picture.PNG(), Alt: picture.Alt}
}

// Footnotes sets plain notes in small print, each on a new line.
func Footnotes(notes ...string) string {
	var lines strings.Builder
	for _, note := range notes {
		lines.WriteString("\n" + chat.Small(chat.Escape(english.Sentence(note))))
	}
	return lines.String()
}

// Expired is the answer to a button whose subject has left its cache.
func Expired(command string) error {
	return mistake.New("these buttons have expired, as what they show is kept only for a while: run /%s again", command)
}

// InPlace makes a handler's reply replace the message that held the button, unless it is a form.
func InPlace(run chat.Handler) chat.Handler {
	return func(ctx context.Context, req *chat.Request) (chat.Reply, error) {
		reply, err := run(ctx, req)
		reply.Update = reply.Form == nil
		return reply, err
	}
}

// PageButtons turns from the page that starts at an index, through so many items.
func PageButtons(at, perPage, items int, turnTo func(index int) chat.Call) []chat.Button {
	if items <= perPage {
		return nil
	}
	return []chat.Button{
		{Label: "Previous", Call: turnTo(at - perPage), Disabled: at == 0},
		{Label: "Next", Call: turnTo(at + perPage), Disabled: at+perPage >= items},
	}
}

// KnownAs returns a stored name, or what stands for a member who was forgotten.
func KnownAs(name string) string { return cmp.Or(name, "(forgotten)") }
