// Package compat_test holds every release to what release 1 offered in Discord. The files in testdata were written
// from release 1, and never change. Only this file knows the bot's code, so only it has to follow when that moves.
package compat_test

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// A rig is the bot in a server with a host, who is also on the jury, and a member.
type rig struct {
	bot   *bottest.Rig
	seats map[string]standin.Seat
	// ids holds the IDs of the host, the member and the jury's role.
	ids map[string]string
	// files holds the latest attachment of each name.
	files map[string][]byte
	// What each has on their screen.
	message map[string]standin.Message
	form    map[string]standin.Form
}

// firstReleaseDatabase returns a database as release 1 made it, with its four migrations.
func firstReleaseDatabase(t *testing.T) string {
	path := storetest.SQLite(t)
	db := must(sql.Open("sqlite", path))
	defer db.Close()
	for _, file := range must(filepath.Glob("../store/migrations/000[1-4]_*.sql")) {
		must(db.Exec(string(must(os.ReadFile(file)))))
		must(db.Exec(`INSERT INTO gridbot_migrations (name) VALUES ($1)`, filepath.Base(file)))
	}
	return path
}

func newRig(t *testing.T) *rig {
	now := func() time.Time { return time.Date(2026, 12, 24, 12, 0, 0, 0, time.UTC) }
	bot := bottest.Start(t, bottest.Options{Now: now, DatabaseURL: firstReleaseDatabase(t)})
	jury := bot.Guild.AddRole("Jury")
	host := standin.Member{Permissions: standin.ManageServer, Roles: []*standin.Role{jury}}
	bot.Guild.SetMember(bot.Moderator.User, host)
	return &rig{
		bot:     bot,
		seats:   map[string]standin.Seat{"host": bot.Moderator, "member": bot.Member},
		ids:     map[string]string{"host": bot.Moderator.User.ID, "member": bot.Member.User.ID, "jury": jury.ID},
		files:   map[string][]byte{},
		message: map[string]standin.Message{},
		form:    map[string]standin.Form{},
	}
}

// registered returns the commands as Discord holds them.
func (r *rig) registered() ([]byte, error) { return json.Marshal(r.bot.Moderator.Commands()) }

// run runs a command. A value "<name" attaches one of the files.
func (r *rig) run(who, command string, options map[string]string) string {
	var args []standin.Arg
	for name, value := range options {
		arg := standin.Opt(name, value)
		if file, ok := strings.CutPrefix(value, "<"); ok {
			arg = standin.Attach(name, file, r.files[file])
		}
		args = append(args, arg)
	}
	return r.answer(who, r.seats[who].Run(command, args...))
}

func row(component standin.Component) standin.Component {
	return standin.Component{Type: 1, Components: []standin.Component{component}}
}

// press presses a button as if it were on the latest message, whether or not the bot still makes such buttons.
func (r *rig) press(who, id string) string {
	message := r.message[who]
	message.Components = []standin.Component{row(standin.Component{Type: 2, CustomID: id})}
	return r.answer(who, r.seats[who].Press(message, id))
}

// pick is press for a menu.
func (r *rig) pick(who, id, value string) string {
	message := r.message[who]
	menu := standin.Component{Type: 3, CustomID: id, Options: []standin.SelectOption{{Value: value}}}
	message.Components = []standin.Component{row(menu)}
	return r.answer(who, r.seats[who].Pick(message, value))
}

// fill sends a form in the place of the one opened last. A value "<name" pastes one of the files.
func (r *rig) fill(who, id string, fields map[string]string) string {
	form := r.form[who]
	form.CustomID, form.Components = id, nil
	for name, value := range fields {
		if file, ok := strings.CutPrefix(value, "<"); ok {
			value = string(r.files[file])
		}
		input := &standin.Component{Type: 4, CustomID: name, Value: value}
		form.Components = append(form.Components, standin.Component{Type: 18, Component: input})
	}
	return r.answer(who, r.seats[who].Submit(&form))
}

// answer describes the bot's answer: "form ID", or "new" or "updated" with the text, the files and the buttons' IDs.
func (r *rig) answer(who string, interaction *standin.Interaction) string {
	answer := r.bot.Wait(interaction)
	if answer.Form != nil {
		r.form[who] = *answer.Form
		id, _, _ := strings.Cut(answer.Form.CustomID, "~")
		return "form " + id
	}
	r.message[who] = answer.Message
	var out strings.Builder
	fmt.Fprintln(&out, map[bool]string{false: "new", true: "updated"}[answer.Updated], answer.Text())
	for _, file := range answer.Attachments {
		r.files[file.Filename] = file.Data
		fmt.Fprintln(&out, "file", file.Filename, file.Description)
	}
	for _, row := range answer.Components {
		for _, component := range row.Components {
			fmt.Fprintln(&out, "button", component.CustomID, component.Label)
		}
	}
	return out.String()
}
