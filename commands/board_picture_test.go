package commands_test

import (
	"bytes"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// showsItsCopy checks that the board's message has the picture that its copy draws afresh.
func (p *tapper) showsItsCopy(when string) {
	p.t.Helper()
	bottest.OnePicture(p.t, p.board, "board-*.png")
	if !bytes.Equal(p.board.Attachments[0].Data, p.copy.View(true).Picture().PNG()) {
		p.t.Errorf("%s, the picture is not that of %q", when, p.copy)
	}
}

// pressTwice presses a second button while the update for the first, which meets a fault, is on its way.
func (p *tapper) pressTwice(fault standin.Fault, first, second string) {
	p.t.Helper()
	callbacks := func() int { return p.Discord.Counts().Requests[standin.Callback] }
	before, board := callbacks(), p.board
	p.Discord.Fail(standin.Callback, 1, fault)
	earlier := p.seat.Press(board, first)
	p.Until("the first update is on its way", func() bool { return callbacks() > before })
	later := p.seat.Press(board, second)
	p.Wait(earlier)
	p.board = p.Wait(later).Message
}

func TestAPictureOfTheQuestionIsUploadedOnce(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	player := practise(t, r, r.Member, "rotate", task.Forward)
	first := player.board.Attachments[0]
	player.deduce(2)
	r.Restart()
	for _, label := range slices.Concat([]string{"Undo", "Hint", "Check", "Reset"}, slices.Repeat([]string{"Neither"}, 6)) {
		player.press(label)
	}
	r.Says(player.press("Check"), "Look again")
	if files := player.board.Attachments; len(files) != 1 || files[0].ID != first.ID {
		t.Errorf("the board has %d files, and not just its first", len(files))
	}
}

func TestEachCopyOfABoardCatchesUpWithItsPicture(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	player := practise(t, r, r.Member, "rotate", task.Inverse)
	rule := r.Wait(r.Member.Press(player.board, "Rule"))
	other := r.Wait(r.Member.Press(rule.Message, "Play")).Message
	player.tap("1")
	player.showsItsCopy("after a tap")
	player.board = other
	player.tap("B") // The brush alone changes no picture.
	player.showsItsCopy("on the other message")
	player.press("Reset")
	player.copy.Reset()
	player.showsItsCopy("after Reset")
}

func TestAPictureFollowsQuickTapsWhateverBecomesOfTheirUpdates(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]standin.Fault{
		"slow":       {Delay: 200 * time.Millisecond},
		"refused":    {Status: http.StatusBadRequest},
		"unanswered": {Status: http.StatusBadGateway, AfterEffect: true},
	} {
		// The first tap changes the picture and the second changes it back, or only one of them changes it.
		for _, labels := range [][2]string{{"1 ?", "Undo"}, {"1 ?", "🔵 Paint blue"}, {"🔵 Paint blue", "1 ?"}} {
			r := bottest.Start(t, bottest.Options{Faulty: true})
			player := practise(t, r, r.Member, "rotate", task.Inverse)
			player.pressTwice(fault, labels[0], labels[1])
			for _, label := range labels {
				if label == "Undo" {
					player.copy.Undo()
				} else {
					player.copy.Tap(map[string]string{"1 ?": "1", "🔵 Paint blue": "B"}[label])
				}
			}
			player.showsItsCopy("after a " + name + " update and " + labels[1])
		}
	}
}

func TestATapBehindASlowSolveBringsItsPictureBack(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	player := practise(t, r, r.Member, "rotate", task.Forward)
	player.deduce(6)
	r.Restart() // The bot no longer knows that this message has had a board's picture.
	player.pressTwice(standin.Fault{Delay: 200 * time.Millisecond}, "Check", "Undo")
	player.showsItsCopy("after Undo")
}
