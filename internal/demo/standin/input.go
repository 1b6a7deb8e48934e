package standin

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Arg is a value for an option of a command, or for a field of a form.
type Arg struct {
	name    string
	text    string
	file    *File
	focused bool
}

// Opt gives a value as one would type it; it is sent as the type that the bot
// declared. Name a choice by its name or value, and a user, role or channel by its ID.
func Opt[T ~string | ~int | ~int64 | ~float64 | ~bool](name string, value T) Arg {
	return Arg{name: name, text: fmt.Sprint(value)}
}

// Attach gives a file.
func Attach(name, filename string, data []byte) Arg {
	return Arg{name: name, file: &File{Name: filename, Data: data}}
}

// slash makes the data of a slash command.
func (i *Interaction) slash(path string, args []Arg) (object, error) {
	i.name = strings.TrimPrefix(path, "/")
	words := strings.Split(i.name, " ")
	command, data, err := i.seat.command(commandSlash, words[0])
	if err != nil {
		return nil, err
	}
	declared, innermost := command.Options, data
	for _, word := range words[1:] {
		sub := find(declared, func(o Option) bool { return o.isSubcommand() && o.Name == word })
		if sub.Name == "" {
			return nil, fmt.Errorf("there is no command /%s", i.name)
		}
		inner := object{"type": sub.Type, "name": sub.Name}
		innermost["options"] = []object{inner}
		declared, innermost = sub.Options, inner
	}
	if len(declared) > 0 && declared[0].isSubcommand() {
		return nil, fmt.Errorf("/%s needs a subcommand", i.name)
	}
	options, err := i.options(declared, args)
	if len(options) > 0 {
		innermost["options"] = options
	}
	return data, err
}

func (i *Interaction) options(declared []Option, args []Arg) ([]object, error) {
	var options []object
	missing := slices.Clone(declared)
	for _, arg := range args {
		at := slices.IndexFunc(missing, func(o Option) bool { return o.Name == arg.name })
		if at < 0 {
			return nil, fmt.Errorf("/%s has no option %q, or has it already", i.name, arg.name)
		}
		o := missing[at]
		missing = slices.Delete(missing, at, at+1)
		option := object{"type": o.Type, "name": o.Name}
		var err error
		switch {
		case !arg.focused:
			option["value"], err = i.value(o, arg)
		case o.Autocomplete:
			i.focused, option["focused"], option["value"] = o, true, arg.text
		default:
			err = errors.New("has no autocomplete")
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", o.Name, err)
		}
		options = append(options, option)
	}
	if len(missing) > 0 && missing[0].Required && i.kind != interactionAutocomplete {
		return nil, fmt.Errorf("%s: this option is required", missing[0].Name)
	}
	return options, nil
}

// value reads an argument as its option's JSON type.
func (i *Interaction) value(o Option, arg Arg) (any, error) {
	if o.Type == optionAttachment {
		return i.attach(arg.file)
	}
	if arg.file != nil {
		return nil, errors.New("takes no file")
	}
	if len(o.Choices) > 0 {
		choice := find(o.Choices, func(c Choice) bool { return c.Text() == arg.text || c.Name == arg.text })
		if choice.Name == "" {
			return nil, fmt.Errorf("%q is not one of the choices", arg.text)
		}
		return choice.Value, nil
	}
	switch o.Type {
	case optionString:
		return arg.text, checkLength(arg.text, cmp.Or(o.MaxLength, optionLength))
	case optionInteger:
		return o.number(arg.text)
	case optionBoolean:
		on, err := strconv.ParseBool(arg.text)
		if err != nil {
			return nil, errors.New("is either true or false")
		}
		return on, nil
	}
	return arg.text, i.mention(o.Type, arg.text)
}

func (o Option) number(text string) (float64, error) {
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	switch {
	case err != nil || math.IsNaN(n) || math.Abs(n) > 1<<53:
		return 0, fmt.Errorf("%q is not a number that Discord takes", text)
	case n != math.Trunc(n):
		return 0, fmt.Errorf("%s is not a whole number", text)
	case o.MinValue != nil && n < *o.MinValue:
		return 0, fmt.Errorf("must be at least %s", encode(o.MinValue))
	case o.MaxValue != nil && n > *o.MaxValue:
		return 0, fmt.Errorf("must be at most %s", encode(o.MaxValue))
	}
	return n, nil
}

// mention resolves the user, role or channel with this ID.
func (i *Interaction) mention(optionType int, id string) error {
	s, guild := i.seat.Channel.server, i.seat.Channel.Guild
	switch {
	case optionType == optionUser && s.users[id] != nil:
		i.resolve("users", id, s.users[id])
		if guild != nil {
			i.resolve("members", id, guild.wireMember(s.users[id]))
		}
	case optionType == optionRole && guild != nil && guild.role(id) != nil:
		i.resolve("roles", id, guild.role(id))
	case optionType == optionChannel && s.channels[id] != nil && s.channels[id].Guild == guild:
		i.resolve("channels", id, struct {
			*Channel
			Granted Permissions `json:"app_permissions"`
		}{s.channels[id], s.channels[id].appPermissions()})
	default:
		return fmt.Errorf("nothing of that kind here has the ID %q", id)
	}
	return nil
}

func (i *Interaction) attach(file *File) (id string, err error) {
	s := i.seat.Channel.server
	if file == nil {
		return "", errors.New("takes a file")
	}
	// The limit on the bot's uploads does not apply to members, who may have paid for more.
	attachment := s.newAttachment(i.seat.Channel.ID, *file, true)
	i.uploads = append(i.uploads, attachment)
	i.resolve("attachments", attachment.ID, attachment)
	return attachment.ID, nil
}

func checkLength(text string, most int) error {
	if n := utf8.RuneCountInString(text); n > most {
		return fmt.Errorf("takes 0 to %d characters, not %d", most, n)
	}
	return nil
}

// Form is what Discord calls a modal.
type Form struct {
	CustomID   string      `json:"custom_id"`
	Title      string      `json:"title"`
	Components []Component `json:"components"`
	source     *Message    // whose button opened it, if any
}

// Text is what the form's text displays say.
func (f *Form) Text() (text string) {
	for _, part := range f.Components {
		text += part.Content
	}
	return text
}

// Field finds an input by name. It has no type if there is none.
func (f *Form) Field(name string) Component {
	return find(slices.Collect(leaves(f.Components)), func(c Component) bool { return c.named(name) })
}

// named accepts an input's label, its custom ID, or as much of that as comes before a colon.
func (c Component) named(name string) bool {
	return name == c.Label || strings.HasPrefix(c.CustomID+":", name+":")
}

// Submit fills in a form's fields by name. One that is left out keeps the value that it came with.
func (seat Seat) Submit(form *Form, args ...Arg) *Interaction {
	return seat.interact(interactionForm, func(i *Interaction) (object, error) {
		if form == nil {
			return nil, errors.New("no form is open")
		}
		for _, arg := range args {
			if form.Field(arg.name).Type == 0 {
				return nil, fmt.Errorf("the form has no field %q", arg.name)
			}
		}
		i.source = form.source
		var parts []object
		for _, part := range form.Components {
			sent := object{"type": part.Type}
			for field := range leaves([]Component{part}) {
				filled, err := i.fill(field, find(args, func(a Arg) bool { return field.named(a.name) }))
				if err != nil {
					return nil, fmt.Errorf("%s: %w", field.Label, err)
				}
				sent["component"] = filled
			}
			parts = append(parts, sent)
		}
		return object{"custom_id": form.CustomID, "components": parts}, nil
	})
}

func (i *Interaction) fill(field Component, arg Arg) (object, error) {
	if arg.name == "" {
		arg.text = cmp.Or(field.Value, find(field.Options, func(o SelectOption) bool { return o.Default }).Value)
	}
	filled := object{"type": field.Type, "custom_id": field.CustomID}
	blank := strings.TrimSpace(arg.text) == "" && arg.file == nil
	var err error
	switch {
	case arg.file != nil && field.Type != componentUpload:
		err = errors.New("takes no file")
	case field.Type == componentCheckbox:
		filled["value"], err = strconv.ParseBool(cmp.Or(arg.text, strconv.FormatBool(field.Default)))
	case blank && (field.Required == nil || *field.Required):
		err = errors.New("this field is required")
	case field.Type == componentInput:
		filled["value"], err = arg.text, checkLength(arg.text, inputLength)
	case blank:
		filled["values"] = []string{}
	case field.Type == componentUser:
		filled["values"] = []string{arg.text}
	case field.Type == componentUpload:
		var id string
		id, err = i.attach(arg.file)
		filled["values"] = []string{id}
	default:
		value := field.offered(arg.text)
		filled["values"] = []string{value}
		if value == "" {
			err = fmt.Errorf("%q is not on offer", arg.text)
		}
	}
	return filled, err
}
