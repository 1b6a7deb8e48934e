package compat_test

import (
	"cmp"
	"encoding/json"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// golden returns the lines of a file in testdata, without blank ones and comments.
func golden(name string) []string {
	lines := strings.Split(string(must(os.ReadFile("testdata/"+name))), "\n")
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" || line[0] == '#' })
}

var (
	stepLine = regexp.MustCompile(`^(\w+) (runs|presses|picks|fills) ([^=]+?)((?: \w+=".*?")*) => (.+)$`)
	argument = regexp.MustCompile(`(\w+)=(".*?")`)
)

func TestButtonsAndFormsStillWork(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.files["endless.txt"] = must(os.ReadFile("testdata/endless.txt"))
	for _, line := range golden("buttons.txt") {
		for name, id := range r.ids {
			line = strings.ReplaceAll(line, "{"+name+"}", id)
		}
		step := stepLine.FindStringSubmatch(line)
		who, verb, target, want := step[1], step[2], step[3], regexp.MustCompile("(?s)"+step[5])
		values := map[string]string{}
		for _, match := range argument.FindAllStringSubmatch(step[4], -1) {
			values[match[1]] = must(strconv.Unquote(match[2]))
		}
		var answer string
		switch verb {
		case "runs":
			answer = r.run(who, target[1:], values)
		case "presses":
			answer = r.press(who, target)
		case "picks":
			answer = r.pick(who, target, values["value"])
		case "fills":
			answer = r.fill(who, target, values)
		}
		match := want.FindStringSubmatch(answer)
		if match == nil {
			t.Fatalf("%s\ngot: %s", line, answer)
		}
		for i, name := range want.SubexpNames() {
			r.ids[name] = match[i]
		}
	}
}

func TestEachDateKeepsItsDailyTask(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	for _, line := range golden("dailies.txt") {
		date, solution, _ := strings.Cut(line, " ")
		answer := r.fill("member", "!daily-answer:"+date, map[string]string{"answer": must(strconv.Unquote(solution))})
		if !strings.Contains(answer, "Right!") {
			t.Errorf("%s\ngot: %s", line, answer)
		}
	}
}

// A declaration is a command, a subcommand or an option, in Discord's terms.
type declaration struct {
	Name        string        `json:"name"`
	Type        int           `json:"type"`
	Permissions string        `json:"default_member_permissions,omitempty"`
	Contexts    []int         `json:"contexts,omitempty"`
	Installs    []int         `json:"integration_types,omitempty"`
	Required    bool          `json:"required,omitempty"`
	Suggests    bool          `json:"autocomplete,omitempty"`
	Min         *float64      `json:"min_value,omitempty"`
	Max         float64       `json:"max_value,omitempty"`
	MaxLength   float64       `json:"max_length,omitempty"`
	Choices     []choice      `json:"choices,omitempty"`
	Options     []declaration `json:"options,omitempty"`
}

type choice struct {
	Value string `json:"value"`
}

// flatten names each declaration by its path, such as "/host/create/preset".
func flatten(into map[string]declaration, parent string, declarations []declaration) {
	for _, d := range declarations {
		d.Name = parent + "/" + d.Name
		flatten(into, d.Name, d.Options)
		d.Options = nil
		into[d.Name] = d
	}
}

func includes[T comparable](all, some []T) bool {
	return !slices.ContainsFunc(some, func(item T) bool { return !slices.Contains(all, item) })
}

// takesAllOf reports whether whatever could be typed under the old declaration still can be.
func (d declaration) takesAllOf(old declaration) bool {
	covers := func(limit, old float64) bool { return cmp.Or(limit, math.Inf(1)) >= cmp.Or(old, math.Inf(1)) }
	return d.Type == old.Type && d.Permissions == old.Permissions &&
		includes(d.Contexts, old.Contexts) && includes(d.Installs, old.Installs) &&
		(old.Required || !d.Required) && (d.Suggests || !old.Suggests) &&
		(d.Min == nil || old.Min != nil && *d.Min <= *old.Min) &&
		covers(d.Max, old.Max) && covers(d.MaxLength, old.MaxLength) &&
		(d.Choices == nil || old.Choices != nil && includes(d.Choices, old.Choices))
}

func TestCommandsAndOptionsAreStillRegistered(t *testing.T) {
	t.Parallel()
	var commands []declaration
	if err := json.Unmarshal(must(newRig(t).registered()), &commands); err != nil {
		t.Fatal(err)
	}
	current, released := map[string]declaration{}, map[string]bool{}
	flatten(current, "", commands)
	for _, line := range golden("commands.jsonl") {
		var old declaration
		if err := json.Unmarshal([]byte(line), &old); err != nil {
			t.Fatal(err)
		}
		released[old.Name] = true
		if !current[old.Name].takesAllOf(old) {
			t.Errorf("release 1 has %s\nand this one %s", line, must(json.Marshal(current[old.Name])))
		}
	}
	for name, d := range current {
		if d.Required && !released[name] && released[name[:strings.LastIndex(name, "/")]] {
			t.Errorf("%s is required, and release 1 did without it", name)
		}
	}
}
