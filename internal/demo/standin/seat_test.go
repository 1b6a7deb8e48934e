package standin

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// carries checks what is at these paths in an interaction.
func (r rig) carries(i *Interaction, want map[string]string) {
	r.Helper()
	if i.Err() != nil {
		r.Fatal(i.Err())
	}
	for path, value := range want {
		expect(r, path, at(i.payload, path), value)
	}
}

func TestCommandsCarryWhatDiscordSends(t *testing.T) {
	r := newRig(t, Config{})
	user, role := r.seat.User, r.guild.AddRole("Jury")
	r.guild.SetMember(user, Member{Nick: "Nick", Roles: []*Role{role}, Permissions: ManageServer})
	r.elapsed.Add(int64(time.Hour))
	i := r.seat.Run("go", Opt("text", "12"), Opt("n", "7"), Opt("level", "Easy"), Opt("on", true),
		Opt("who", user.ID), Opt("role", role.ID), Opt("where", r.channel.ID), Attach("file", "a b.txt", []byte("abc")))
	file := "data.resolved.attachments." + i.uploads[0].ID
	r.carries(i, map[string]string{
		"member.user.id":                   quoted(user.ID),
		"member.nick":                      `"Nick"`,
		"member.roles.0":                   quoted(role.ID),
		"member.permissions":               quoted(fmt.Sprint(uint64(Everyday | ManageServer))),
		"user":                             "",
		"context":                          "0",
		"attachment_size_limit":            "10485760",
		"authorizing_integration_owners.0": quoted(r.guild.ID),
		"data.options.0.value":             `"12"`,
		"data.options.1.value":             "7",
		"data.options.2.value":             "1",
		"data.options.3.value":             "true",
		file + ".size":                     "3",

		"data.resolved.members." + user.ID + ".nick":       `"Nick"`,
		"data.resolved.roles." + role.ID + ".name":         `"Jury"`,
		"data.resolved.channels." + r.channel.ID + ".name": `"general"`,
	})
	expect(r, "the upload", string(r.get(i.uploads[0].URL).body), "abc")
	expect(r, "the time in the ID", int64(number(i.ID)>>22)+1420070400000, rigStart.Add(time.Hour).UnixMilli())

	r.carries(r.seat.Run("host end", Opt("reason", "Done")), map[string]string{
		"data.options.0.name": `"end"`, "data.options.0.options.0.value": `"Done"`,
	})
	r.carries(r.seat.Suggest("go", Opt("n", 1)), map[string]string{
		"type": "4", "data.options.0.value": `"1"`, "data.options.0.focused": "true",
	})
	r.carries(user.DM().Run("go"), map[string]string{"user.id": quoted(user.ID), "member": "", "guild_id": "", "context": "1"})
	r.carries(user.GroupDM().Run("go"), map[string]string{"context": "2", "authorizing_integration_owners": `{"1":"` + user.ID + `"}`})
	forward := r.seat.Forward(r.seat.Post("#.#"))
	r.carries(r.seat.RunOn("Read this", forward), map[string]string{
		"data.target_id": quoted(forward.ID),
		"data.resolved.messages." + forward.ID + ".message_snapshots.0.message.content": `"#.#"`,
	})
}

func TestWhoIsOfferedWhat(t *testing.T) {
	r := newRig(t, Config{})
	moderator := r.AddUser("Moderator")
	r.guild.SetMember(moderator, Member{Permissions: ManageServer})
	r.request("PUT", "/applications/"+r.Bot.ID+"/guilds/"+r.guild.ID+"/commands", `[{"name": "local", "description": "d"}]`).is(200, 0)
	offered := func(seat Seat) string {
		var names []string
		for _, command := range seat.Commands() {
			names = append(names, command.Name)
		}
		return strings.Join(names, ", ")
	}
	expect(r, "a member", offered(r.seat), "go, Read this, local")
	expect(r, "a moderator", offered(r.channel.As(moderator)), "go, host, Read this, local")
	expect(r, "a DM", offered(moderator.DM()), "go, Read this")
	expect(r, "a group", offered(moderator.GroupDM()), "go")
	r.guild.RemoveBot()
	expect(r, "a server without the bot", offered(r.channel.As(moderator)), "go")
}

func TestTheClientRefusesWhatDiscordsDoes(t *testing.T) {
	r := newRig(t, Config{})
	host := r.channel.As(r.AddUser("Moderator"))
	r.guild.SetMember(host.User, Member{Permissions: Administrator})
	for want, i := range map[string]*Interaction{
		"no command":       r.seat.Run("host end", Opt("reason", "x")),
		"needs a sub":      host.Run("host"),
		"is required":      host.Run("host end"),
		"no option":        r.seat.Run("go", Opt("nope", 1)),
		"0 to 5":           r.seat.Run("go", Opt("text", "123456")),
		"at least 0":       r.seat.Run("go", Opt("n", -1)),
		"at most 9":        r.seat.Run("go", Opt("n", 10)),
		"whole number":     r.seat.Run("go", Opt("n", 1.5)),
		"of the choices":   r.seat.Run("go", Opt("level", 2)),
		"nothing of that":  r.seat.Run("go", Opt("role", host.User.ID)),
		"takes a file":     r.seat.Run("go", Opt("file", "a.txt")),
		"no autocomplete":  r.seat.Suggest("go", Opt("text", "")),
		"no button":        r.seat.Press(Message{}, "Go"),
		"no form is open":  r.seat.Submit(nil),
		"no select offers": r.seat.Pick(Message{}, "One"),
	} {
		if _, err := i.Wait(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestButtonsSelectsAndForms(t *testing.T) {
	r := newRig(t, Config{})
	i := r.seat.Run("go")
	r.respond(i, `{"type": 4, "data": {"content": "Page 1", "flags": 64, "components": [
		{"type": 1, "components": [`+aButton+`, {"type": 2, "style": 2, "label": "Off", "custom_id": "off", "disabled": true}]},
		{"type": 1, "components": [`+aSelect+`]}]}}`).is(204, 0)
	m := r.answer(i).Message
	expect(r, "a disabled button works", r.seat.Press(m, "Off").Err() == nil, false)
	expect(r, "another's private button works", r.channel.As(r.AddUser("Member 2")).Press(m, "Go").Err() == nil, false)

	i = r.seat.Pick(m, "One")
	r.carries(i, map[string]string{"data.values": `["1"]`, "message.id": quoted(m.ID), "message.flags": "64"})
	r.respond(i, `{"type": 6}`).is(204, 0)
	expect(r, "settled before the update", r.answer(i).Settled(), false)
	r.original("PATCH", i, `{"content": "Page 2"}`).is(200, 0)
	expect(r, "updated", r.answer(i).Updated && r.answer(i).ID == m.ID && r.answer(i).Edited != nil, true)
	expect(r, "the earlier snapshot", m.Content, "Page 1")

	const form = `{"type": 9, "data": {"custom_id": "f", "title": "t", "components": [
		{"type": 18, "label": "Rows", "component": {"type": 4, "style": 2, "custom_id": "rows"}},
		{"type": 18, "label": "Source", "component": {"type": 19, "custom_id": "source", "required": false}}]}}`
	i = r.seat.Press(m, "Go")
	r.respond(i, form).is(204, 0)
	opened := r.answer(i).Form
	expect(r, "a required field may be blank", r.seat.Submit(opened).Err() == nil, false)
	i = r.seat.Submit(opened, Opt("Rows", "a\nb"), Attach("source", "a.go", nil))
	r.carries(i, map[string]string{
		"data.custom_id":                       `"f"`,
		"data.components.0.component.value":    `"a\nb"`,
		"data.components.1.component.values.0": quoted(i.uploads[0].ID),
	})
	r.respond(i, form).is(400, errInvalidBody.Code)
	r.respond(i, `{"type": 7, "data": {"content": "Done", "components": null}}`).is(204, 0)
	expect(r, "after the form", fmt.Sprint(r.seat.Messages()[0].Content, r.seat.Messages()[0].Buttons()), "Done[]")
}
