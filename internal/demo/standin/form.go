package standin

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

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
				switch {
				case err != nil:
					return nil, fmt.Errorf("%s: %w", field.Label, err)
				case part.Type == componentLabel:
					sent["component"] = filled
				default:
					sent["components"] = []object{filled}
				}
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
		filled["value"] = arg.text
		if !blank {
			err = checkLength(arg.text, field.MinLength, cmp.Or(field.MaxLength, inputLength))
		}
	case blank:
		filled["values"] = []string{}
	case field.Type == componentUser:
		filled["values"] = []string{arg.text}
	case field.Type == componentUpload:
		var id string
		id, err = i.attach(arg.file)
		filled["values"] = []string{id}
	default:
		var ok bool
		filled["values"], ok = field.pick([]string{arg.text})
		if !ok {
			err = fmt.Errorf("%q is not on offer", arg.text)
		}
	}
	return filled, err
}
