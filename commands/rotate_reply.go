package commands

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/notation"
	"github.com/gridbot/gridbot/internal/words"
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
	play := v.button("Play the turn", "rotate-play", v.index)
	play.Primary, play.Disabled = true, c.Board.Size() > render.MaxRotateGIFSize
	return v.reply(pictureFile("rotate.png", render.RotateTurn(c.Board, c.K)), play), nil
}

func rotateAnimation(v rotateView) (chat.Reply, error) {
	c := v.cases[v.index]
	file, alt, err := render.RotateGIF(c.Board, c.K)
	return v.reply(chat.File{Name: "rotate.gif", Data: file, Alt: alt}, v.button("Before and after", "rotate-case", v.index)), err
}

func (v rotateView) reply(picture chat.File, toggle chat.Button) chat.Reply {
	reply := chat.Reply{Text: v.verdict(), Files: []chat.File{picture}, Buttons: [][]chat.Button{{toggle}}}
	if v.outcomes != nil {
		totals := fmt.Sprintf("%s: %s.", words.Count(len(v.cases), "case"), words.RotateTotals(v.outcomes))
		reply.Text = fmt.Sprintf("%s\nCase #%d: %s", totals, v.index+1, reply.Text)
		reply.Files = append(reply.Files, chat.File{Name: "answers.txt", Data: []byte(notation.RotateAnswers(v.outcomes))})
	}
	if len(v.cases) > 1 {
		reply.Buttons[0] = append(reply.Buttons[0],
			v.button("Previous", "rotate-case", v.index-1), v.button("Next", "rotate-case", v.index+1))
	}
	reply.Text += footnotes(v.notes...)
	if v.cases[v.index].Board.Size() > render.MaxRotateGIFSize {
		reply.Text += footnotes(fmt.Sprintf("only boards up to %d×%[1]d can be played", render.MaxRotateGIFSize))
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
		lines = append(lines, words.Sentence(words.RotateLine(line)))
	}
	return strings.Join(lines, "\n")
}

func (v rotateView) button(label, action string, index int) chat.Button {
	call := chat.Do(action, v.key, strconv.Itoa(index)).OnlyFor(v.asker)
	return chat.Button{Label: label, Call: call, Disabled: index < 0 || index >= len(v.cases)}
}
