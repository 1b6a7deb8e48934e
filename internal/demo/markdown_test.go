package demo

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/chat"
)

// renders gives a property, such as innerHTML, of each text as the page shows it.
func (b browser) renders(property string, texts []string) (results []string) {
	b.Helper()
	list, _ := json.Marshal(texts)
	answer := b.evaluate(fmt.Sprintf(`import("./markdown.js").then(({markdown}) => JSON.stringify(%s.map((text) => {
		const box = document.createElement("div");
		box.append(markdown(text, (sigil, id) => id === "1" ? "Name" : undefined));
		return box.%s;
	})))`, list, property))
	if err := json.Unmarshal([]byte(answer), &results); err != nil {
		b.Fatal(err)
	}
	return results
}

func TestMarkdown(t *testing.T) {
	b := openBrowser(t, servePage(t).URL)
	want := map[string]string{
		"**a *b*** __c__ ~~d~~ _e_ f_g_h": "<strong>a <em>b</em></strong> <u>c</u> <s>d</s> <em>e</em> f_g_h",
		"2 * 3 * 4":                       "2 * 3 * 4",
		"# Big\n#.#\n-# small":            `<div class="heading h1">Big</div>#.#` + "\n" + `<div class="subtext">small</div>`,
		"**# not a heading**":             "<strong># not a heading</strong>",
		"`**a**` ``b`c``":                 "<code>**a**</code> <code>b`c</code>",
		"```\n# *\n.#\n```\nafter":        "<pre># *\n.#</pre>after",
		"> a\n> b\nc":                     "<blockquote>a\nb</blockquote>c",
		"- a\n- *b*\n3. c":                `<ul><li>a</li><li><em>b</em></li></ul><ol start="3"><li>c</li></ol>`,
		"<@1> <#2>":                       `<span class="mention">@Name</span> <span class="mention">#unknown</span>`,
		"</Name sub:1> </Name:2>":         `<button class="mention">/Name sub</button> <span class="mention">/Name</span>`,
		"<img src=x> &amp;":               "&lt;img src=x&gt; &amp;amp;",
		"[a](javascript:b)":               "[a](javascript:b)",
		"[a](https://example.com)":        `<a href="https://example.com" target="_blank" rel="noreferrer">a</a>`,
	}
	texts := slices.Collect(maps.Keys(want))
	for i, got := range b.renders("innerHTML", texts) {
		if got != want[texts[i]] {
			t.Errorf("%q shows as %q, want %q", texts[i], got, want[texts[i]])
		}
	}
	if got := b.renders("firstChild.dateTime", []string{"<t:86400:R>"})[0]; got != "1970-01-02T00:00:00.000Z" {
		t.Errorf("a timestamp stands for %s", got)
	}

	// The bot's escaping and the page's reading are written apart, and must agree.
	pieces := strings.Split("* ** _ __ ~~ || ` ``` \\ # -# - + 1. > >>> <@1> <t:1> [a] (https://b) <b> a 😀 \n", " ")
	random := rand.New(rand.NewPCG(1, 2))
	var raw, escaped []string
	for range 2000 {
		var text strings.Builder
		for range 1 + random.IntN(10) {
			text.WriteString(pieces[random.IntN(len(pieces))] + " "[:random.IntN(2)])
		}
		raw, escaped = append(raw, text.String()), append(escaped, chat.Escape(text.String()))
	}
	for i, got := range b.renders("textContent", escaped) {
		if want := strings.TrimSpace(strings.ReplaceAll(raw[i], "\n", " ")); got != want {
			t.Fatalf("%q, escaped as %q, shows as %q", raw[i], escaped[i], got)
		}
	}
	for i, got := range b.renders("innerHTML", raw) {
		if strings.Contains(got, "<b>") {
			t.Fatalf("%q was read as HTML: %q", raw[i], got)
		}
	}
}
