package solve

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/rotate"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

// A rotateView is one case of a job, as shown to its asker.
type rotateView struct {
	rotateJob
	key   string
	index int
	asker string
}

func rotatePicture(v rotateView) (chat.Reply, error) {
	c := v.cases[v.index]
	play := chat.Button{
		Label: "Play the turn", Call: v.call("rotate-play", v.index), Primary: true,
		Disabled: c.Board.Size() > render.MaxRotateGIFSize,
	}
	return v.reply(ui.PictureFile("rotate.png", render.RotateTurn(c.Board, c.K)), play), nil
}

func rotateAnimation(v rotateView) (chat.Reply, error) {
	c := v.cases[v.index]
	file, alt, err := render.RotateGIF(c.Board, c.K)
	back := chat.Button{Label: "Before and after", Call: v.call("rotate-case", v.index)}
	return v.reply(chat.File{Name: "rotate.gif", Data: file, Alt: alt}, back), err
}

func (v rotateView) reply(picture chat.File, toggle chat.Button) chat.Reply {
	paging := ui.PageButtons(v.index, 1, len(v.cases), func(index int) chat.Call {
		return v.call("rotate-case", index)
	})
	reply := chat.Reply{
		Text: v.verdict(), Files: []chat.File{picture},
		Buttons: [][]chat.Button{append([]chat.Button{toggle}, paging...)},
	}
	if v.outcomes != nil {
		totals := fmt.Sprintf("%s: %s.", english.Count(len(v.cases), "case"), words.RotateTotals(v.outcomes))
		reply.Text = fmt.Sprintf("%s\nCase #%d: %s", totals, v.index+1, reply.Text)
		answers := rotate.FormatOutcomes(v.outcomes)
		reply.Files = append(reply.Files, chat.File{Name: "answers.txt", Data: []byte(answers)})
	}
	reply.Text += ui.Footnotes(v.notes...)
	if v.cases[v.index].Board.Size() > render.MaxRotateGIFSize {
		reply.Text += ui.Footnotes(fmt.Sprintf("only boards up to %d×%[1]d can be played", render.MaxRotateGIFSize))
	}
	return reply
}

// verdict gives the answer, with each winner's longest line as its evidence.
func (v rotateView) verdict() string {
	c := v.cases[v.index]
	after := c.Board.Rotated()
	outcome := after.Winner(c.K)
	lines := []string{fmt.Sprintf("**%v**. After the turn, %s.", outcome, words.RotateVerdict(outcome, c.K))}
	for _, line := range after.Longest(c.K) {
		lines = append(lines, english.Sentence(words.RotateLine(line)))
	}
	return strings.Join(lines, "\n")
}

func (v rotateView) call(action string, index int) chat.Call {
	return chat.Do(action, v.key, strconv.Itoa(index)).OnlyFor(v.asker)
}
