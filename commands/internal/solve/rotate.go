package solve

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/gridbot/gridbot/commands/internal/ui"
	engine "github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/rotate"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

// A rotateJob is what was asked, kept for the buttons under its answer.
type rotateJob struct {
	cases []rotate.Case
	notes []string
	// outcomes is set for a file, whose reply attaches them.
	outcomes []engine.Outcome
}

type rotateHandlers struct {
	jobs keeper[rotateJob]
}

func rotateCommand() chat.Command {
	h := rotateHandlers{newKeeper[rotateJob]("rotate", 32<<20, time.Hour)}
	return chat.Command{
		Name:        "rotate",
		Description: "Turn a board, let the pieces fall, and see who has k in a line",
		Options: []chat.Option{
			{Name: "board", Description: "Rows of R, B and dots, top first, such as .R./.RB/RBB"},
			intOption("k", 1, 1_000_000, "How many in a line win"),
			ui.FileOption("Many boards in Code Jam's format, or one bare board with k"),
			chat.PrivateOption(),
		},
		Examples: []chat.Example{
			{"board": "B.R.../B.R..R/R.B.RR/BBRBRB/RRBBBR/RRRBRR", "k": "4"},
			{"board": ".R./.RB/RBB", "k": "3"},
		},
		Lane: chat.Solve,
		Ask:  rotateForm,
		Run:  h.solve,
		Actions: []chat.Action{
			{Name: "rotate", Lane: chat.Solve, Run: h.solve, NewMessage: true},
			{Name: "rotate-case", Lane: chat.Solve, Run: h.button(rotatePicture)},
			{Name: "rotate-play", Lane: chat.Solve, Run: h.button(rotateAnimation)},
		},
	}
}

// rotateForm asks for a board that was left out, in a box that keeps its lines.
func rotateForm(_ context.Context, req *chat.Request) *chat.Form {
	if req.Has("board") || req.Has("file") {
		return nil
	}
	return &chat.Form{Title: "Rotate", Call: chat.Do("rotate"), Fields: []chat.Field{
		{Name: "board", Label: "The board: rows of R, B and dots", Placeholder: ".R.\n.RB\nRBB", Multiline: true},
		{Name: "k", Label: "How many in a line win?", Placeholder: "3", Value: req.Text("k")},
	}}
}

func (h rotateHandlers) solve(_ context.Context, req *chat.Request) (chat.Reply, error) {
	read := rotateTyped
	if req.Has("file") {
		read = rotateUploaded
	}
	job, err := read(req)
	if err != nil {
		return chat.Reply{}, err
	}
	bytes := 0
	for _, c := range job.cases {
		bytes += c.Board.Size()*c.Board.Size() + 64
	}
	h.jobs.Put(req.ID, job, bytes)
	return rotatePicture(rotateView{job, req.ID, 0, req.User.ID})
}

func rotateTyped(req *chat.Request) (rotateJob, error) {
	board, notes, err := rotate.ReadBoard(strings.NewReader(req.Text("board")))
	if err != nil {
		return rotateJob{}, err
	}
	k, err := strconv.Atoi(strings.TrimSpace(req.Text("k")))
	if err != nil || k < 1 {
		return rotateJob{}, mistake.New("give k as well: how many pieces in a line win, a whole number from 1")
	}
	return rotateJob{cases: []rotate.Case{{Board: board, K: k}}, notes: notes}, nil
}

func rotateUploaded(req *chat.Request) (rotateJob, error) {
	return readUpload(req, "board", func(r io.Reader) (job rotateJob, err error) {
		job.notes, err = rotate.ReadCases(r, req.Int("k", 0), func(c rotate.Case) {
			job.cases, job.outcomes = append(job.cases, c), append(job.outcomes, engine.Solve(c.Board, c.K))
		})
		return job, err
	})
}

// button answers a press by showing a case in the message's place.
func (h rotateHandlers) button(show func(rotateView) (chat.Reply, error)) chat.Handler {
	return ui.InPlace(h.jobs.with(func(_ context.Context, req *chat.Request, job rotateJob) (chat.Reply, error) {
		if index := req.IntArg(1); index < 0 || index >= len(job.cases) {
			return chat.Reply{}, ui.Expired("rotate")
		}
		return show(rotateView{job, req.Arg(0), req.IntArg(1), req.User.ID})
	}))
}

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
