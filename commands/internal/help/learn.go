package help

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strconv"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/engine/voronoi"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

// A page is a step of a lesson. Each but the last asks a question, whose right answer turns to the next.
type page struct {
	text    string
	picture func() render.Picture
	options []string
	right   string
	// why explains the answer, whether or not it was found.
	why string
}

// learn takes a puzzle, a page of its lesson and the option picked there. It stores nothing.
func learn(_ context.Context, req *chat.Request) (chat.Reply, error) {
	p, known := puzzle.Find(req.Arg(0))
	if !known {
		return chooseLesson(), nil
	}
	pages := lessons()[p.Name]()
	at, picked := min(max(req.IntArg(1), 0), len(pages)-1), req.Arg(2)
	var reply chat.Reply
	if picked != "" && picked == pages[at].right {
		reply.Text = "**Right!** " + pages[at].why
		at++
	} else if picked != "" {
		reply.Text = "**Not quite.** " + pages[at].why
	}
	reply.Card = &chat.Card{
		Title: fmt.Sprintf("%s, %d of %d", p.Title, at+1, len(pages)), Text: pages[at].text, Picture: "lesson.png",
	}
	reply.Files = []chat.File{ui.PictureFile("lesson.png", pages[at].picture())}
	var row []chat.Button
	for _, option := range pages[at].options {
		row = append(row, chat.Button{Label: option, Call: chat.Do("help-learn", p.Name, strconv.Itoa(at), option)})
	}
	if len(row) == 0 {
		row = exercises(p)
	}
	reply.Buttons = [][]chat.Button{row, {{Label: "All lessons", Call: chat.Do("help-learn")}}}
	return reply, nil
}

func chooseLesson() chat.Reply {
	var buttons []chat.Button
	for _, p := range puzzle.All() {
		buttons = append(buttons, chat.Button{Label: p.Title, Call: chat.Do("help-learn", p.Name)})
	}
	return chat.Reply{
		Card: &chat.Card{
			Title: "Learn", Text: "Pick a puzzle. Its rule takes two questions, and then you can play.",
		},
		Buttons: append(slices.Collect(slices.Chunk(buttons, 2)), []chat.Button{backButton()}),
	}
}

// exercises open fresh boards: the forward task, which is mostly a drill, and after a drill the bot's favourite.
func exercises(p task.Puzzle) []chat.Button {
	board := func(label string, kind task.Kind) chat.Button {
		spec := task.Spec{Puzzle: p.Name, Kind: kind, Level: task.Easy, Seed: rand.Text()[:10]}
		button := boards.OpenButton(play.PracticeRef(spec))
		button.Label = label
		return button
	}
	picks := puzzle.Picks(task.Spec{Puzzle: p.Name, Level: task.Easy})
	if picks[0].Kind == task.Forward {
		return []chat.Button{board("Play a puzzle", task.Forward)}
	}
	best := slices.MaxFunc(picks, func(a, b puzzle.Pick) int { return a.Weight - b.Weight })
	return []chat.Button{board("Try the drill", task.Forward), board("Play a puzzle", best.Kind)}
}

// lessons holds each puzzle's lesson, by the puzzle's name.
func lessons() map[string]func() []page {
	return map[string]func() []page{
		"classify": automatonLesson, "rotate": rotateLesson, "voronoi": voronoiLesson,
		"solitaire": solitaireLesson, "mastermind": mastermindLesson, "connect": connectLesson,
	}
}

func automatonLesson() []page {
	below := func(line string) func() render.Picture {
		return func() render.Picture {
			return render.AutomatonPapers("What goes in the marked cell?", "Look at the five cells above it", true,
				render.AutomatonPaper{Lines: []string{"..#.##..", line}})
		}
	}
	options := []string{"Filled", "Blank"}
	return []page{{
		text:    "A row of filled and blank cells lies on endless squared paper. " + words.AutomatonRule,
		picture: below("...?#.#."), options: options, right: "Filled",
		why: "The cell above is blank with 3 filled neighbours, so it fills.",
	}, {
		text:    "This time the cell above is filled. It does not count as its own neighbour.",
		picture: below("...##?#."), options: options, right: "Blank",
		why: "The cell above has 1 filled neighbour, and needs 2 or 4 to stay.",
	}, {
		text: "A row is **vanishing** if a line is blank, **blinking** if a line repeats an earlier one in the same " +
			"place, **gliding** if it does so in another place, and **other** if none of these happens by line 100.",
		picture: render.AutomatonRule,
	}}
}

func rotateLesson() []page {
	const k, question = 3, "Who has 3 in a line after the turn?"
	first, _ := rotate.NewBoard("....", "R...", "BR..", "BBRB")
	second, _ := rotate.NewBoard("....", "B...", "RB..", "RRB.")
	options := []string{"Red", "Blue", "Both", "Neither"}
	return []page{{
		text: "The board is turned a quarter clockwise, and then its pieces fall. Lines run across, " +
			"down or diagonally.",
		picture: func() render.Picture {
			return render.RotateRiddle(question, "Only the board on the right counts", first, nil, "")
		},
		options: options, right: rotate.Solve(first, k).String(),
		why: "Red's diagonal falls apart in the turn, and no new line forms.",
	}, {
		text: "There is no need to turn your head: **sliding every row to the right** makes the same lines.",
		picture: func() render.Picture {
			return render.RotateSheet(question, "Slide every row to the right", 2, []rotate.Board{second})
		},
		options: options, right: rotate.Solve(second, k).String(),
		why: "Each row ends in a blue piece, so those three come to stand in a line.",
	}, {
		text:    "That is the whole rule. Each row becomes a column, with its last piece at the bottom.",
		picture: func() render.Picture { return render.RotateTurn(second, k) },
	}}
}

func voronoiLesson() []page {
	diagram, _ := voronoi.New(10, []voronoi.Point{{X: 2, Y: 2}, {X: 2, Y: 8}, {X: 8, Y: 2}})
	return []page{{
		text: "Some points share a square. Every spot belongs to its **nearest point**.",
		picture: render.Voronoi{
			Diagram: diagram, Squared: true, NoCells: true, Title: "Whose is spot 1?",
			Labels: []string{"A", "B", "C"}, Placed: []voronoi.Point{{X: 6, Y: 7}},
		}.Picture,
		options: []string{"A", "B", "C"}, right: "B",
		why: "B is 4 across and 1 down from the spot, and C is further: 2 across and 5 up.",
	}, {
		text: "All the spots of one point are its cell. A border lies halfway between two points, like a **mirror**.",
		picture: render.Voronoi{
			Diagram: diagram, Squared: true, Hidden: 1, Title: "Which is the third point?",
			Placed: []voronoi.Point{{X: 7, Y: 2}, {X: 8, Y: 2}, {X: 8, Y: 4}},
		}.Picture,
		options: []string{"1", "2", "3"}, right: "2",
		why: "The top left point is 3 from the upright border, so its mirror image is 3 beyond it.",
	}, {
		text: "A cell's **area** is the squares in it. A border at a slant like this one halves each square that " +
			"it cuts.",
		picture: render.Voronoi{
			Diagram: diagram, Squared: true, Title: "The cells and their areas", Labels: []string{"25", "37.5", "37.5"},
		}.Picture,
	}}
}

func solitaireLesson() []page {
	start := solitaire.Arrange(5, 3, 1)
	game, _ := solitaire.Play(start...)
	return []page{{
		text: "A step takes **one stone from every heap**, and makes a new heap of them.",
		picture: func() render.Picture {
			return render.SolitaireSteps("How large is the new heap?", "Take a stone from each", start, 0)
		},
		options: []string{"1", "2", "3", "4"}, right: strconv.Itoa(len(start)),
		why: "Three heaps give a stone each.",
	}, {
		text: "The heap of 1 is gone. The order of heaps does not matter, so the largest is written first.",
		picture: func() render.Picture {
			return render.SolitaireSteps("What comes at step 2?", "Take a stone from each again", start, 1)
		},
		options: []string{"3 2 1", "3 3 2 1", "4 3 2"}, right: start.Next().Next().String(),
		why: "4 3 2 shrinks to 3 2 1, and the three stones taken make a new heap.",
	}, {
		text: "No stone is ever lost, so sooner or later a position comes back, " +
			"and the game goes round in a **cycle**.",
		picture: func() render.Picture { return render.Solitaire(game) },
	}}
}

func mastermindLesson() []page {
	const secret = "ABCD"
	turns := mastermind.Try(secret, "ACCA", "BAAD", "DCBA", secret)
	board := func(title string, answered, shown int) func() render.Picture {
		board := render.MastermindBoard{Title: title, Length: len(secret), Secret: secret}
		for i, turn := range turns[:shown] {
			board.Rows = append(board.Rows, render.MastermindRow{
				Turn: turn, Unanswered: i >= answered, Marked: i >= answered,
			})
		}
		return func() render.Picture { return render.Mastermind(board) }
	}
	options := []string{"0", "1", "2", "3"}
	return []page{{
		text:    "A guess at a secret code earns a ● for each letter that is **in the right place**.",
		picture: board("How many ● does the guess earn?", 0, 1),
		options: options, right: strconv.Itoa(turns[0].Exact),
		why: "The first A and the second C are in place.",
	}, {
		text: "It earns a ○ for each further letter that is right, but **in the wrong place**. " +
			"Each letter of the secret counts once at most.",
		picture: board("How many ○ does guess 2 earn?", 1, 2),
		options: options, right: strconv.Itoa(turns[1].Misplaced),
		why: "D is in place. B and one A are misplaced, and the secret has no second A.",
	}, {
		text:    "In a game the secret is hidden, and these answers are all that you have to go on.",
		picture: board("Four ● win", len(turns), len(turns)),
	}}
}

func connectLesson() []page {
	sketch := func(title string, rows ...string) func() render.Picture {
		return render.ConnectSketch{Title: title, Rows: rows}.Draw
	}
	options := []string{"Up", "Down", "Left", "Right"}
	return []page{{
		text:    "Join each pair of equal letters by a line that runs across and down through **empty cells**.",
		picture: sketch("Which way does the top A go?", "AB..", ".CC.", ".B..", "...A"),
		options: options, right: "Down",
		why: "B is in the way on its right, so it has one way out.",
	}, {
		text:    "**No two lines may share a cell**, so each must leave the others a way through.",
		picture: sketch("Which way does the lower B go?", "AB..", "aCC.", "aB..", "a..A"),
		options: options, right: "Right",
		why: "A's line needs the bottom row, so B goes round C on the right.",
	}, {
		text:    "Start where a letter has only one way to go, and keep to the edges. Here the lines fill the board.",
		picture: sketch("All joined", "ABbb", "aCCb", "aBbb", "aaaA"),
	}}
}
