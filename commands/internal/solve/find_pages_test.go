package solve

import (
	"strconv"
	"testing"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/chat"
)

func TestThePagesOfATableOfferEveryObject(t *testing.T) {
	table := &objectTable{key: "table"}
	for shift := range 2*findPerPage + 1 {
		table.findings = append(table.findings,
			automaton.Finding{Period: 12, Shift: shift, Result: automaton.Found, Row: automaton.MustParseRow("##")})
	}
	table.objects = table.findings
	offered := 0
	for from := 0; from < len(table.objects); from += findPerPage {
		reply := table.page(from)
		if next := reply.Buttons[0][1]; len(reply.Menu.Choices) > chat.MaxChoices || next.Disabled != (from == 2*findPerPage) {
			t.Errorf("the page from %d has %d choices and the button %v", from, len(reply.Menu.Choices), next)
		}
		for _, choice := range reply.Menu.Choices {
			if choice.Value != strconv.Itoa(offered) {
				t.Errorf("object %d is offered as %v", offered, choice)
			}
			offered++
		}
	}
	if offered != len(table.objects) {
		t.Errorf("%d objects are offered, want %d", offered, len(table.objects))
	}
}
