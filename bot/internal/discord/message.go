package discord

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
)

// Discord's limits on the short texts of a message, in characters.
const (
	maxAlt         = 1024
	maxCardTitle   = 256
	maxCardFooter  = 1024 // Less than Discord's own, which keeps a whole card under 6,000.
	maxButtonLabel = 80
	maxChoice      = 100
	maxPlaceholder = 100
)

// A message is a reply on the wire. discordgo's types lack alt text and nonces.
// In an edit, an empty list clears what was there and an absent one keeps it.
type message struct {
	Content         *string                      `json:"content,omitempty"`
	Embeds          []*discordgo.MessageEmbed    `json:"embeds,omitzero"`
	Attachments     []attachment                 `json:"attachments,omitzero"`
	Components      []discordgo.MessageComponent `json:"components,omitzero"`
	AllowedMentions mentions                     `json:"allowed_mentions,omitzero"`
	Flags           discordgo.MessageFlags       `json:"flags,omitempty"`
	Nonce           string                       `json:"nonce,omitempty"`
	EnforceNonce    bool                         `json:"enforce_nonce,omitempty"`
}

type attachment struct {
	ID          int    `json:"id,string"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

type mentions struct {
	Parse []string `json:"parse"`
	Users []string `json:"users,omitempty"`
	Roles []string `json:"roles,omitempty"`
}

func flags(private bool) discordgo.MessageFlags {
	if private {
		return discordgo.MessageFlagsEphemeral
	}
	return 0
}

func newMessage(reply chat.Reply) message {
	m := message{Components: components(reply), AllowedMentions: mentions{Parse: []string{}, Users: reply.Ping}}
	if reply.ButtonsOnly {
		return m
	}
	m.Content, m.Embeds = &reply.Text, []*discordgo.MessageEmbed{}
	if reply.Picture == nil { // One that has not been drawn is on the message already.
		m.Attachments = []attachment{}
	}
	for _, card := range []*chat.Card{reply.Card, reply.Below} {
		if card != nil {
			m.Embeds = append(m.Embeds, embed(*card, reply.Files))
		}
	}
	for i, file := range reply.Files {
		m.Attachments = append(m.Attachments, attachment{i, file.Name, english.Shorten(file.Alt, maxAlt)})
	}
	return m
}

// embed shows the card's picture only if it is uploaded beside it. Discord is reported to double or lose any other.
func embed(card chat.Card, files []chat.File) *discordgo.MessageEmbed {
	const blue = 0x0072B2
	e := &discordgo.MessageEmbed{Title: english.Shorten(card.Title, maxCardTitle), Description: card.Text, Color: blue}
	if card.Footer != "" {
		e.Footer = &discordgo.MessageEmbedFooter{Text: english.Shorten(card.Footer, maxCardFooter)}
	}
	if slices.ContainsFunc(files, func(file chat.File) bool { return file.Name == card.Picture }) {
		e.Image = &discordgo.MessageEmbedImage{URL: "attachment://" + card.Picture}
	}
	return e
}

func components(reply chat.Reply) []discordgo.MessageComponent {
	rows := []discordgo.MessageComponent{}
	if menu := reply.Menu; menu != nil {
		rows = append(rows, row(discordgo.SelectMenu{
			CustomID:    menu.Call.ID(),
			Placeholder: english.Shorten(menu.Placeholder, maxPlaceholder),
			Options:     menuOptions(menu.Choices, ""),
		}))
	}
	for _, buttons := range reply.Buttons {
		var shown []discordgo.MessageComponent
		for _, b := range buttons {
			shown = append(shown, button(b))
		}
		if len(shown) > 0 {
			rows = append(rows, row(shown...))
		}
	}
	return rows
}

func row(parts ...discordgo.MessageComponent) discordgo.ActionsRow {
	return discordgo.ActionsRow{Components: parts}
}

func button(b chat.Button) discordgo.Button {
	style := discordgo.SecondaryButton
	if b.Danger {
		style = discordgo.DangerButton
	} else if b.Primary {
		style = discordgo.PrimaryButton
	}
	label := english.Shorten(b.Label, maxButtonLabel)
	return discordgo.Button{Label: label, Style: style, Disabled: b.Disabled, CustomID: b.Call.ID()}
}

func menuOptions(choices []chat.Choice, chosen string) (options []discordgo.SelectMenuOption) {
	for _, choice := range choices[:min(len(choices), chat.MaxChoices)] {
		options = append(options, discordgo.SelectMenuOption{
			Label:   english.Shorten(choice.Label, maxChoice),
			Value:   choice.Value,
			Default: choice.Value == chosen,
		})
	}
	return options
}

// declareChoices writes an option's choices or suggestions, without any that Discord would refuse.
func declareChoices(option chat.Option, choices []chat.Choice) []*discordgo.ApplicationCommandOptionChoice {
	declared := []*discordgo.ApplicationCommandOptionChoice{}
	for _, choice := range choices {
		if len(declared) == chat.MaxChoices || choice.Label == "" || utf8.RuneCountInString(choice.Value) > maxChoice {
			continue
		}
		label := english.Shorten(choice.Label, maxChoice)
		d := &discordgo.ApplicationCommandOptionChoice{Name: label, Value: choice.Value}
		if option.Type == chat.IntOption {
			d.Value = json.Number(choice.Value)
		}
		declared = append(declared, d)
	}
	return declared
}

// maxRequestBytes keeps a message's files under the 25 MiB that Discord takes in one request.
const maxRequestBytes = 24 << 20

// fit brings a reply within Discord's limits. Text that is cut is attached
// whole, and files that one message cannot carry are returned in batches. ending follows the text, and is never cut.
func fit(reply chat.Reply, fileLimit int, ending string) (_ chat.Reply, moreFiles [][]chat.File) {
	for _, user := range slices.Backward(reply.Ping) {
		reply.Text = withMention(reply.Text, chat.Mention(user))
	}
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

// withMention puts a mention above a text that lacks it, since Discord notifies only those whom the text mentions.
func withMention(text, mention string) string {
	if strings.Contains(text, mention) {
		return text
	}
	return strings.TrimSpace(mention + "\n" + text)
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
