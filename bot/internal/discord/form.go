package discord

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
)

// Discord's limits on the texts of a form, in characters.
const (
	maxFormLabel       = 45
	maxFormDescription = 100
	maxFormText        = 4000
)

// The parts of a form that discordgo lacks.
const (
	textDisplayComponent discordgo.ComponentType = 10
	labelComponent       discordgo.ComponentType = 18
	uploadComponent      discordgo.ComponentType = 19
	checkboxComponent    discordgo.ComponentType = 23
)

type modal struct {
	CustomID   string      `json:"custom_id"`
	Title      string      `json:"title"`
	Components []modalPart `json:"components"`
}

// A modalPart is a text display, or a label with its input.
type modalPart struct {
	Type        discordgo.ComponentType `json:"type"`
	Content     string                  `json:"content,omitempty"`
	Label       string                  `json:"label,omitempty"`
	Description string                  `json:"description,omitempty"`
	Input       *input                  `json:"component,omitempty"`
}

type input struct {
	Type        discordgo.ComponentType      `json:"type"`
	CustomID    string                       `json:"custom_id"`
	Required    *bool                        `json:"required,omitempty"`
	Style       discordgo.TextInputStyle     `json:"style,omitempty"`
	Placeholder string                       `json:"placeholder,omitempty"`
	Value       string                       `json:"value,omitempty"`
	Options     []discordgo.SelectMenuOption `json:"options,omitempty"`
	Ticked      bool                         `json:"default,omitempty"`
}

func newModal(form chat.Form, private bool) modal {
	form.Call.Private = form.Call.Private || private
	m := modal{Title: english.Shorten(form.Title, maxFormLabel)}
	if textLength(form.Text) > maxFormText {
		form.Text = cut(form.Text, maxFormText, "")
	}
	if form.Text != "" {
		m.Components = append(m.Components, modalPart{Type: textDisplayComponent, Content: form.Text})
	}
	for _, field := range form.Fields {
		m.Components = append(m.Components, modalPart{
			Type:        labelComponent,
			Label:       english.Shorten(field.Label, maxFormLabel),
			Description: english.Shorten(field.Description, maxFormDescription),
			Input:       newInput(field),
		})
	}
	// Phones show the first contents that they saw for an ID, so the ID follows the contents.
	contents, _ := json.Marshal(m) // It holds only text and numbers.
	digest := sha256.Sum256(contents)
	form.Call.Mark += fmt.Sprintf("~%x", digest[:6])
	m.CustomID = form.Call.ID()
	return m
}

func newInput(field chat.Field) *input {
	in := &input{CustomID: field.Name, Required: new(!field.Optional)}
	placeholder := english.Shorten(field.Placeholder, maxPlaceholder)
	switch field.Kind {
	case chat.TextField:
		in.Type, in.Style, in.Placeholder = discordgo.TextInputComponent, discordgo.TextInputShort, placeholder
		in.Value = english.Shorten(field.Value, maxFormText)
		if field.Multiline {
			in.Style = discordgo.TextInputParagraph
		}
	case chat.FileField:
		// Discord takes no limit on the size, so it rides in the ID and comes back with the file.
		in.Type, in.CustomID = uploadComponent, fmt.Sprintf("%s:%d", field.Name, field.Max)
	case chat.CheckField:
		in.Type, in.Required, in.Ticked = checkboxComponent, nil, field.Value == "true"
	case chat.UserField:
		in.Type = discordgo.UserSelectMenuComponent
	case chat.ChoiceField:
		in.Type, in.Placeholder = discordgo.SelectMenuComponent, placeholder
		in.Options = menuOptions(field.Choices, field.Value)
	}
	return in
}

// A filledPart is a label with its input, or a text display, which has none.
type filledPart struct{ Component *filledInput }

type filledInput struct {
	Type     discordgo.ComponentType
	CustomID string `json:"custom_id"`
	Value    scalar
	Values   []string
}

// text is what was typed, ticked or chosen, or the ID of a file.
func (f filledInput) text() string { return cmp.Or(string(f.Value), cmp.Or(f.Values...)) }

// field reads the ID that [newInput] wrote.
func (f filledInput) field() (name string, maxBytes int64) {
	name, limit, _ := strings.Cut(f.CustomID, ":")
	maxBytes, _ = strconv.ParseInt(limit, 10, 64) // Only a file has one.
	return name, maxBytes
}

// inputs lists the fields of a filled form.
func (in *Interaction) inputs() (inputs []filledInput) {
	for _, part := range in.Data.Components {
		if part.Component != nil {
			inputs = append(inputs, *part.Component)
		}
	}
	return inputs
}

// Form returns a filled form as far as Discord tells of it: its call, and its fields' names, kinds and values.
func (in *Interaction) Form() chat.Form {
	form := chat.Form{Title: "Edit", Call: chat.ParseCall(in.Data.CustomID)}
	for _, input := range in.inputs() {
		name, maxBytes := input.field()
		field := chat.Field{Name: name, Label: english.Capital(name), Value: input.text(), Optional: true}
		switch {
		case input.Type == uploadComponent:
			field.Kind, field.Max, field.Value = chat.FileField, maxBytes, "" // A form cannot start with a file.
		case input.Type == checkboxComponent:
			field.Kind = chat.CheckField
		case input.Type == discordgo.SelectMenuComponent && field.Value != "":
			field.Kind, field.Choices = chat.ChoiceField, chat.Choices(field.Value)
		default:
			field.Multiline = true
		}
		form.Fields = append(form.Fields, field)
	}
	return form
}
