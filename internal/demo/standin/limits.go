package standin

import (
	"cmp"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	styleLink   = 5
	inputLength = 4000
)

func (c check) message(m Message) {
	c.in("content").text(m.Content, 0, 2000)
	c.in("embeds").embeds(m.Embeds)
	c.in("components").rows(m.Components)
	c.in("attachments").between(len(m.Attachments), 0, 10)
	for i, file := range m.Attachments {
		c.in("attachments").at(i).in("description").text(file.Description, 0, 1024)
	}
}

func (c check) embeds(embeds []Embed) {
	c.between(len(embeds), 0, 10)
	total := 0
	for i, e := range embeds {
		c := c.at(i)
		characters := utf8.RuneCountInString(strings.Join(e.texts(), ""))
		total += characters
		c.that(characters > 0 || e.Image.URL != "" || e.Thumbnail.URL != "", "is empty")
		c.in("title").text(e.Title, 0, 256)
		c.in("description").text(e.Description, 0, 4096)
		c.in("author.name").text(e.Author.Name, 0, 256)
		c.in("footer.text").text(e.Footer.Text, 0, 2048)
		c.in("color").between(e.Color, 0, 0xFFFFFF)
		c.in("url").link(e.URL)
		c.in("image.url").link(e.Image.URL)
		c.in("thumbnail.url").link(e.Thumbnail.URL)
		_, err := time.Parse(time.RFC3339, e.Timestamp)
		c.in("timestamp").that(e.Timestamp == "" || err == nil, "must be an ISO 8601 time")
		c.in("fields").between(len(e.Fields), 0, 25)
		for j, field := range e.Fields {
			c.in("fields").at(j).in("name").text(field.Name, 1, 256)
			c.in("fields").at(j).in("value").text(field.Value, 1, 1024)
		}
	}
	c.in("characters").between(total, 0, 6000)
}

func (c check) link(url string) {
	c.that(url == "" || strings.HasPrefix(url, "https://") || strings.HasPrefix(url, "http://"),
		"must be a web address, or name a picture attached to the message")
}

func (c check) rows(rows []Component) {
	c.between(len(rows), 0, 5)
	ids := map[string]bool{}
	for i, row := range rows {
		c.at(i).that(row.Type == componentRow, "must be an action row")
		c := c.at(i).in("components")
		c.between(len(row.Components), 1, 5)
		for j, held := range row.Components {
			switch held.Type {
			case componentButton:
				c.at(j).button(held, ids)
			case componentSelect:
				c.that(len(row.Components) == 1, "a select needs a row to itself")
				c.at(j).menu(held, ids)
			default:
				c.at(j).that(false, "must be a button or a select")
			}
		}
	}
}

func (c check) customID(id string, ids map[string]bool) {
	c.in("custom_id").text(id, 1, 100)
	c.in("custom_id").unique(ids, id)
}

func (c check) button(b Component, ids map[string]bool) {
	c.in("style").between(b.Style, 1, styleLink)
	c.in("label").text(b.Label, 0, 80)
	c.that(strings.TrimSpace(b.Label) != "" || b.Emoji != Emoji{}, "needs a label or an emoji")
	if b.Style == styleLink {
		c.in("url").text(b.URL, 1, 512)
		c.in("url").link(b.URL)
		c.that(b.CustomID == "", "a link has no custom_id")
		return
	}
	c.that(b.URL == "", "only a link has a url")
	c.customID(b.CustomID, ids)
}

func (c check) menu(menu Component, ids map[string]bool) {
	c.customID(menu.CustomID, ids)
	c.in("placeholder").text(menu.Placeholder, 0, 150)
	c.in("options").between(len(menu.Options), 1, 25)
	c.in("max_values").between(menu.MaxValues, 0, len(menu.Options))
	values := map[string]bool{}
	for i, option := range menu.Options {
		c := c.in("options").at(i)
		c.in("label").text(option.Label, 1, 100)
		c.in("value").text(option.Value, 1, 100)
		c.in("value").unique(values, option.Value)
		c.in("description").text(option.Description, 0, 100)
	}
}

func (c check) form(form Form) {
	c.in("custom_id").text(form.CustomID, 1, 100)
	c.in("title").text(form.Title, 1, 45)
	c = c.in("components")
	c.between(len(form.Components), 1, 5)
	ids := map[string]bool{}
	for i, row := range form.Components {
		c := c.at(i)
		switch row.Type {
		case componentText:
			c.in("content").text(row.Content, 1, inputLength)
		case componentLabel:
			c.that(row.Component != nil && row.Component.Label == "", "must hold an input with no label of its own")
		default:
			inRow := row.Type == componentRow && len(row.Components) == 1 && row.Components[0].Type == componentInput
			c.that(inRow, "must be a label, a text display, or a row of one text input")
		}
		c.in("description").text(row.Description, 0, 100)
		for field := range leaves([]Component{row}) {
			c.field(field, ids)
		}
	}
}

func (c check) field(field Component, ids map[string]bool) {
	c.in("label").text(field.Label, 1, 45)
	c.that(!field.Disabled, "nothing in a form may be disabled")
	switch field.Type {
	case componentSelect:
		c.menu(field, ids)
	case componentUpload:
		c.customID(field.CustomID, ids)
		c.in("max_values").between(field.MaxValues, 0, 10)
	case componentUser:
		c.customID(field.CustomID, ids)
	case componentCheckbox:
		c.customID(field.CustomID, ids)
		c.that(field.Required == nil, "a checkbox cannot be required")
	case componentInput:
		longest := cmp.Or(field.MaxLength, inputLength)
		c.customID(field.CustomID, ids)
		c.in("style").between(field.Style, 1, 2)
		c.in("placeholder").text(field.Placeholder, 0, 100)
		c.in("max_length").between(longest, 1, inputLength)
		c.in("min_length").between(field.MinLength, 0, longest)
		c.in("value").text(field.Value, 0, longest)
	default:
		c.that(false, "must be a text input, a select, a checkbox or a file upload")
	}
}
