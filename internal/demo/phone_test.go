package demo

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestAFormHasEveryKindOfPart(t *testing.T) {
	page := servePage(t)
	bot := joinAsStranger(t, page.discord, `[{"name": "order", "description": "d"}]`)
	b := openBrowser(t, page.URL)
	b.do(chromedp.EmulateViewport(360, 640))
	b.runs("/order ")
	bot.hears(`"name":"order"`)
	bot.responds(`{"type": 9, "data": {"custom_id": "f", "title": "Order", "components": [
		{"type": 10, "content": "What will it **be**?"},
		{"type": 18, "label": "Tea", "component": {"type": 3, "custom_id": "tea",
			"options": [{"label": "Green", "value": "green"}, {"label": "Black", "value": "black", "default": true}]}},
		{"type": 18, "label": "Recipe", "component": {"type": 19, "custom_id": "recipe:9", "required": false}},
		{"type": 18, "label": "Milk", "description": "Just a drop", "component": {"type": 23, "custom_id": "milk"}},
		{"type": 18, "label": "Sugar", "component": {"type": 23, "custom_id": "sugar", "default": true}}]}}`)
	b.sees("dialog strong", "be")
	b.sees("dialog small", "Just a drop")
	b.evaluate(`{
		const transfer = new DataTransfer();
		transfer.items.add(new File(["steep"], "recipe.txt"));
		document.querySelector("dialog [type=file]").files = transfer.files;
		document.querySelectorAll("dialog [type=checkbox]").forEach((box) => box.click());
		"";
	}`)
	b.presses("Submit")
	bot.hears(`"filename":"recipe.txt"`, `"values":["black"]`,
		`"milk","type":23,"value":true`, `"sugar","type":23,"value":false`)
	bot.responds(`{"type": 4, "data": {"content": "Coming"}}`)
	b.seesNo("dialog", "")
}

func TestMessagesHoldStillOnAPhone(t *testing.T) {
	page := servePage(t)
	bot := joinAsStranger(t, page.discord, `[{"name": "count", "description": "d"}]`)
	b := openBrowser(t, page.URL)
	b.do(chromedp.EmulateViewport(360, 640))
	counter := func(kind int, text, button string) string {
		return fmt.Sprintf(`{"type": %d, "data": {"content": %q, "components": [{"type": 1, "components": [
			{"type": 2, "style": 2, "label": "1", "custom_id": %q}]}]}}`, kind, text, button)
	}
	post := func(text string) {
		bot.sends("POST", "/channels/"+bot.latest.ChannelID+"/messages", fmt.Sprintf(`{"content": %q}`, text))
		b.sees("article", text)
	}
	b.runs("/count ")
	bot.hears(`"name":"count"`)
	for i := range 12 {
		post(fmt.Sprint("Before ", i))
	}
	bot.responds(counter(4, "None", "first"))
	b.sees("article", "None")
	for i := range 12 {
		post(fmt.Sprint("After ", i))
	}
	b.until(`[...document.querySelectorAll("button, select")].filter((e) => e.checkVisibility())
		.every((e) => e.offsetWidth >= 44 && e.offsetHeight >= 44)`)

	b.until(`(window.button = document.querySelector(".row button"), button.scrollIntoView({block: "center"}),
		window.was = button.getBoundingClientRect().top, window.stale = button.onclick)`)
	const still = `button.isConnected && Math.abs(button.getBoundingClientRect().top - was) < 1`
	post("News")
	b.until(still)
	b.evaluate(`button.click(), button.click(), ""`)
	bot.hears(`"custom_id":"first"`)
	bot.responds(counter(7, "One\nand a\nlonger text", "second"))
	b.sees("article", "longer text")
	b.until(still + ` && !document.body.ariaBusy`) // A second press would still be waiting for its answer.

	b.evaluate(`stale(), ""`) // As on a screen that has not caught up.
	bot.hears(`"component_type":2,"custom_id":"first"`)
	bot.responds(`{"type": 6}`)
	b.until(`!document.body.ariaBusy && !document.querySelector("#problem").textContent`)
}

func TestAMemberReloadsOpensTabsAndSeesTomorrow(t *testing.T) {
	b := openBrowser(t, runDemo(t))
	b.do(chromedp.EmulateViewport(360, 640))
	b.chooses("#person", "Member 2")
	b.do(chromedp.Reload())
	b.until(`document.querySelector("#person").value === "Member 2"`)
	b.evaluate(`Promise.all([1, 2, 3, 4, 5, 6].map(async (tab) => {
		const { sit } = await import("./seat.js?" + tab); // Each copy holds a connection, as a tab does.
		return new Promise((resolve) => sit(0, 0, resolve, () => {}));
	})).then(String)`)

	b.runs("/daily ")
	b.sees("article:last-child.private", "Daily puzzle")
	const heading = `document.querySelector("article:last-child .text").innerText`
	today := b.evaluate(heading)
	b.chooses("#skip", "A day")
	b.seesNo("#skip", "Skip ahead")
	b.runs("/daily ")
	b.until(`[...document.querySelectorAll("article")].filter((a) => a.innerText.includes("Daily puzzle")).length === 2`)
	if b.evaluate(heading) == today {
		t.Errorf("tomorrow's puzzle is today's: %s", today)
	}
}

func TestABoardChangesWithoutFlickerOrMovingItsButtons(t *testing.T) {
	b := openBrowser(t, runDemo(t))
	b.do(chromedp.EmulateViewport(360, 640))
	b.runs("/practice puzzle:connect kind:forward")
	b.sees("article:last-child.private", "Undo")
	b.evaluate(`{
		const board = document.querySelector("article:last-child");
		window.picture = () => board.querySelector(".picture img");
		window.places = () => [...board.querySelectorAll("button")].map((e) => e.getBoundingClientRect())
			.map(({x, y}) => [Math.round(x), Math.round(y)]).join(" ");
		window.tap = () => board.querySelector("button:enabled").click();
		new MutationObserver(() => picture().naturalWidth > 0 || console.error("the picture went blank"))
			.observe(board, {childList: true, subtree: true});
		picture().decode().then(String);
	}`)
	places := b.evaluate("places()")
	for range 3 {
		b.evaluate(`window.shown = picture().src, tap(), ""`)
		b.until(`picture().src !== shown && !document.body.ariaBusy`)
		if now := b.evaluate("places()"); now != places {
			t.Errorf("the buttons moved from %s to %s", places, now)
		}
	}
}

func TestEnterTwiceDoesNotGiveUp(t *testing.T) {
	b := openBrowser(t, runDemo(t))
	b.runs("/mastermind play ")
	b.presses("Give up")
	b.sees("button:focus", "Keep playing")
	b.types(kb.Enter)
	b.sees("article", "10 tries left")
}
