package standin

import (
	"fmt"
	"slices"
)

// Seat is a user in a channel. It can do what Discord's client would let them.
type Seat struct {
	User    *User
	Channel *Channel
}

// As seats a user in the channel.
func (c *Channel) As(user *User) Seat { return Seat{user, c} }

// Messages lists what the user sees in the channel, oldest first.
func (seat Seat) Messages() []Message { return seat.Channel.snapshot(seat.sees) }

func (seat Seat) sees(m *Message) bool {
	return m.ChannelID == seat.Channel.ID && seat.Channel.visibleTo(seat.User) &&
		(!m.Private() || m.readerID == seat.User.ID)
}

// Commands lists the commands that the user is offered here.
func (seat Seat) Commands() []Command {
	s := seat.Channel.server
	s.mu.Lock()
	defer s.mu.Unlock()
	return seat.commands()
}

func (seat Seat) commands() []Command {
	s := seat.Channel.server
	commands := list(s.commands[""])
	if guild := seat.Channel.Guild; guild != nil {
		commands = append(commands, s.commands[guild.ID]...)
	}
	return slices.DeleteFunc(commands, func(c Command) bool { return !c.offeredTo(seat) })
}

// command finds an offered command, and starts the data of its interaction.
func (seat Seat) command(kind int, name string) (Command, object, error) {
	offered := seat.commands()
	slices.Reverse(offered) // Of a global command and a server's with the same name, the user picks the server's.
	command := find(offered, func(c Command) bool { return c.Type == kind && c.Name == name })
	if command.ID == "" {
		return command, nil, fmt.Errorf("%s is offered no command %q here", seat.User.Name, name)
	}
	data := object{"id": command.ID, "name": command.Name, "type": command.Type}
	if command.GuildID != "" {
		data["guild_id"] = command.GuildID
	}
	return command, data, nil
}

// Run runs a slash command, such as "classify" or "host create".
func (seat Seat) Run(command string, args ...Arg) *Interaction {
	return seat.interact(interactionCommand, func(i *Interaction) (object, error) {
		return i.slash(command, args)
	})
}

// Suggest asks for completions of the option being typed, given the others.
func (seat Seat) Suggest(command string, typing Arg, others ...Arg) *Interaction {
	typing.focused = true
	return seat.interact(interactionAutocomplete, func(i *Interaction) (object, error) {
		return i.slash(command, append(slices.Clone(others), typing))
	})
}

// Post writes a plain message.
func (seat Seat) Post(content string, files ...File) Message {
	s := seat.Channel.server
	defer s.change()()
	m := seat.Channel.newMessage(seat.User)
	m.Content = content
	for _, file := range files {
		m.Attachments = append(m.Attachments, s.newAttachment(m.ChannelID, file, false))
	}
	s.keepFiles(m.Attachments)
	seat.Channel.post(m)
	return *m
}

// Forward posts a message that holds another and has no content of its own.
func (seat Seat) Forward(original Message) Message {
	defer seat.Channel.server.change()()
	m := seat.Channel.newMessage(seat.User)
	m.Forwarded = []Forwarded{{original}}
	seat.Channel.post(m)
	return *m
}

// RunOn gives a message, exactly as passed, to a message command.
func (seat Seat) RunOn(command string, target Message) *Interaction {
	return seat.interact(interactionCommand, func(i *Interaction) (object, error) {
		_, data, err := seat.command(commandMessage, command)
		if err != nil {
			return nil, err
		}
		i.name, data["target_id"] = command, target.ID
		i.resolve("messages", target.ID, target)
		return data, nil
	})
}

// Press presses the button with this label or custom ID. The message may be an
// old snapshot, as on a screen that has not caught up.
func (seat Seat) Press(m Message, button string) *Interaction {
	return seat.interact(interactionComponent, func(i *Interaction) (object, error) {
		for c := range leaves(m.Components) {
			if c.Type == componentButton && !c.Disabled && (c.Label == button || c.CustomID == button) {
				return object{"custom_id": c.CustomID, "component_type": c.Type}, i.use(m)
			}
		}
		return nil, fmt.Errorf("no button %q can be pressed, only %q", button, m.Buttons())
	})
}

// Pick chooses an entry, by label or value, from the first select that has it.
func (seat Seat) Pick(m Message, entry string) *Interaction {
	return seat.interact(interactionComponent, func(i *Interaction) (object, error) {
		for c := range leaves(m.Components) {
			if value := c.offered(entry); value != "" {
				return object{"custom_id": c.CustomID, "component_type": c.Type, "values": []string{value}}, i.use(m)
			}
		}
		return nil, fmt.Errorf("no select offers %q", entry)
	})
}

// offered returns the value of a select's entry, given that or its label. It is empty if there is no such entry.
func (c Component) offered(entry string) string {
	return find(c.Options, func(o SelectOption) bool { return o.Value == entry || o.Label == entry }).Value
}

// use makes a message the one whose button or select was used.
func (i *Interaction) use(m Message) error {
	i.source = i.seat.Channel.server.messages[m.ID]
	if i.source == nil || !i.seat.sees(i.source) {
		return fmt.Errorf("%s does not see that message", i.seat.User.Name)
	}
	return nil
}
