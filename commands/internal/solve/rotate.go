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
	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/rotate"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

// A rotateJob is what was asked, kept for the buttons under its answer.
type rotateJob struct {
	key, asker string
	cases      []rotate.Case
	notes      []string
	// outcomes is set for a file, whose reply attaches them.
	outcomes []engine.Outcome
}

type rotateHandlers struct {
	jobs keeper[rotateJob]
}

func rotateCommand(kept *cache.Group) chat.Command {
	h := rotateHandlers{newKeeper[rotateJob](kept, "rotate", 32<<20, time.Hour)}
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
			{Name: "rotate-case", Lane: chat.Solve, Run: h.button(false)},
			{Name: "rotate-play", Lane: chat.Solve, Run: h.button(true)},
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
	job.key, job.asker = req.ID, req.User.ID
	h.jobs.PutFor(req.User.ID, job.key, job, bytes)
	return job.show(0, false)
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
func (h rotateHandlers) button(animated bool) chat.Handler {
	return ui.InPlace(h.jobs.with(func(_ context.Context, req *chat.Request, job rotateJob) (chat.Reply, error) {
		return job.show(indexArg(req, len(job.cases)), animated)
	}))
}

// show answers with one case, and a button that changes between its picture and its animation.
func (j rotateJob) show(index int, animated bool) (reply chat.Reply, err error) {
	c := j.cases[index]
	tooLarge := c.Board.Size() > render.MaxRotateGIFSize
	turnTo := func(index int) chat.Call { return pageCall("rotate-case", j.key, index).OnlyFor(j.asker) }
	picture, toggle := chat.File{Name: "rotate.gif"}, chat.Button{Label: "Before and after", Call: turnTo(index)}
	if animated {
		picture.Data, picture.Alt, err = render.RotateGIF(c.Board, c.K)
	} else {
		play := pageCall("rotate-play", j.key, index).OnlyFor(j.asker)
		picture = ui.PictureFile("rotate.png", render.RotateTurn(c.Board, c.K))
		toggle = chat.Button{Label: "Play the turn", Call: play, Primary: true, Disabled: tooLarge}
	}
	reply = chat.Reply{
		Text: rotateVerdict(c) + ui.Footnotes(j.notes...), Files: []chat.File{picture},
		Buttons: [][]chat.Button{append([]chat.Button{toggle}, ui.PageButtons(index, 1, len(j.cases), turnTo)...)},
	}
	if j.outcomes != nil {
		reply.Text = fmt.Sprintf("%s: %s.\nCase #%d: %s",
			english.Count(len(j.cases), "case"), words.RotateTotals(j.outcomes), index+1, reply.Text)
		reply.Files = append(reply.Files, textFile("answers.txt", rotate.FormatOutcomes(j.outcomes)))
	}
	if tooLarge {
		reply.Text += ui.Footnotes(fmt.Sprintf("only boards up to %d×%[1]d can be played", render.MaxRotateGIFSize))
	}
	return reply, err
}

// rotateVerdict gives the answer, with each winner's longest line as its evidence.
func rotateVerdict(c rotate.Case) string {
	after := c.Board.Rotated()
	outcome := after.Winner(c.K)
	lines := []string{fmt.Sprintf("**%v**. After the turn, %s.", outcome, words.RotateVerdict(outcome, c.K))}
	for _, line := range after.Longest(c.K) {
		lines = append(lines, english.Sentence(words.RotateLine(line)))
	}
	return strings.Join(lines, "\n")
}
