package puzzle

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/puzzle/mastermind"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/task/tasktest"
	"github.com/gridbot/gridbot/internal/testenv"
	"github.com/gridbot/gridbot/render"
)

// everyBoard runs a test for each puzzle, kind and level that has a board.
func everyBoard(t *testing.T, test func(t *testing.T, spec task.Spec)) {
	for name, spec := range everySpec() {
		if newTask(t, spec.Puzzle, spec.Kind, spec.Level, 0).Board == nil {
			if spec.Level == task.Easy {
				t.Errorf("%s has no board", name)
			}
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, spec)
		})
	}
}

func TestAPerfectPlayerNeedsFewTaps(t *testing.T) {
	everyBoard(t, func(t *testing.T, spec task.Spec) {
		if spec.Kind == task.Golf {
			return
		}
		var counts []int
		for seed := range task.ByLevel(spec.Level, testenv.Rounds(40, 200), testenv.Rounds(3, 10), 0) {
			made := newTask(t, spec.Puzzle, spec.Kind, spec.Level, seed)
			game := task.Resume(made.Board, "")
			board := game.Board.(task.Hinter)
			for hint := board.Hint(); len(hint.Moves) > 0; hint = board.Hint() {
				for _, move := range hint.Moves {
					if !game.Tap(move) || hint.Why == "" {
						t.Fatalf("seed %d: after %q, no key offers the hint %+v", seed, game, hint)
					}
				}
			}
			if !tasktest.Accepts(made, game.Answer()) {
				t.Fatalf("seed %d: %q gives %q, which is refused", seed, game, game.Answer())
			}
			counts = append(counts, game.Steps()+2) // Play and Check count too.
		}
		slices.Sort(counts)
		median, most := counts[len(counts)/2], slices.Max(counts)
		t.Logf("%d taps on the median task, and at most %d", median, most)
		if spec.Level == task.Easy && (median > 20 || most > 40) {
			t.Fail()
		}
	})
}

func TestMostOfAPerfectPlayersTapsUploadNothing(t *testing.T) {
	allTaps, allUploads := 0, 0
	for name, spec := range everySpec() {
		if spec.Level != task.Easy || spec.Kind == task.Golf { // Golf has no hints to lead the player.
			continue
		}
		const seeds = 20
		taps, uploads := 0, 0
		for seed := range seeds {
			game := task.Resume(newTask(t, spec.Puzzle, spec.Kind, spec.Level, seed).Board, "")
			board, assisted := game.Board.(task.Hinter), seed%2 == 0
			for hint := board.Hint(); len(hint.Moves) > 0; hint = board.Hint() {
				for _, move := range hint.Moves {
					shown := game.View(assisted).Shows
					game.Tap(move)
					taps++
					if game.View(assisted).Shows != shown {
						uploads++
					}
				}
			}
			taps, uploads = taps+1, uploads+1 // Check brings the finished picture.
		}
		t.Logf("%s: %.1f taps, and %.1f upload", name, float64(taps)/seeds, float64(uploads)/seeds)
		changes := slices.Contains([]string{
			"classify/forward/easy", "classify/logic/easy", "rotate/inverse/easy", "rotate/logic/easy", "voronoi/inverse/easy",
		}, name)
		if !changes && spec.Puzzle != "connect" && uploads > seeds {
			t.Errorf("%s uploads a picture before Check", name)
		}
		allTaps, allUploads = allTaps+taps, allUploads+uploads
	}
	t.Logf("%d of %d taps upload nothing", allTaps-allUploads, allTaps)
	if 2*allUploads > allTaps {
		t.Fail()
	}
}

// These moves are no longer made by any key, or have others beside them, but stored boards hold them.
func TestTheMovesOfRelease2KeepTheirMeaning(t *testing.T) {
	for _, c := range []struct {
		puzzle      string
		kind        task.Kind
		stored, now string
	}{
		{"classify", task.Inverse, "1 2+2 3 3 3 10 10", "1# 2. 10."},
		{"classify", task.Logic, "1 2 2 9+9 4 -_4", "1# 2. 9."},
		{"rotate", task.Inverse, "1 2 2 3 3 3", "1 B 2 R"},
		{"rotate", task.Logic, "a c slot0 b", "dropb next dropc next"},
	} {
		board := newTask(t, c.puzzle, c.kind, task.Easy, 0).Board
		if got, want := task.Resume(board, c.stored).Keys(), task.Resume(board, c.now).Keys(); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives the keys %v, want %v", c.stored, got, want)
		}
	}
}

// A small phone, of 360 by 640 pixels, shows this much of a message: lines of text, a picture so wide,
// and rows of buttons.
const phoneLineHeight, phonePictureWidth, phoneRowHeight, phoneRoom = 20, 296, 50, 495

func pictureHeight(view task.View) int {
	if view.Picture == nil {
		return 0
	}
	size := view.Picture().Image.Rect.Size()
	return size.Y * phonePictureWidth / size.X
}

func phoneHeight(game *task.Game, assisted bool) int {
	view := game.View(assisted)
	lines := slices.Collect(strings.Lines(strings.Trim(view.Text, "`\n")))
	return phoneLineHeight*len(lines) + pictureHeight(view) + phoneRowHeight*(len(game.Keys())+1)
}

func TestEasyBoardsFitASmallPhone(t *testing.T) {
	everyBoard(t, func(t *testing.T, spec task.Spec) {
		room := phoneRoom
		if spec.Puzzle == "voronoi" && spec.Kind == task.Logic {
			room += phoneRowHeight // Its 18 dots could not be read any smaller, so its heading scrolls off.
		}
		for seed := range task.ByLevel(spec.Level, 6, 0, 0) {
			game := task.Resume(newTask(t, spec.Puzzle, spec.Kind, spec.Level, seed).Board, "")
			if height := phoneHeight(game, seed%2 == 0); height > room {
				t.Errorf("seed %d is %d pixels tall", seed, height)
			}
		}
	})
}

func TestAGameOfMastermindIsAllTextAndFitsASmallPhone(t *testing.T) {
	game := task.Resume(mastermind.Game("FACE").Board, "FEED+guess BBBB+guess C A")
	want := "`1` 🔴🟡🟡🟣 `FEED` ●○\n`2` 🟠🟠🟠🟠 `BBBB` none\n`3` 🟢🔵➖➖ `CA??` **8 tries left**\n-# ● in place, ○ misplaced"
	if view := game.View(false); view.Picture != nil || view.Text != want {
		t.Errorf("the board is\n%s", view.Text)
	}
	for guess := range strings.FieldsSeq("AAAA AAAB AAAC AAAD AAAE AABA AABB") {
		game.Step(guess, mastermind.MoveGuess)
	}
	if height := phoneHeight(game, false); height > phoneRoom {
		t.Errorf("at the last guess it is %d pixels tall", height)
	}
}

// A picture of the question's heaps would stand right above keys that name other heaps.
func TestBoardsWhoseKeysAreHeapsAreAllText(t *testing.T) {
	for _, kind := range []task.Kind{task.Inverse, task.Golf} {
		made := newTask(t, "solitaire", kind, task.Easy, 0)
		view := made.Board().View(false)
		_, heaps, _ := strings.Cut(made.Picture().Alt, "heaps: ")
		if view.Picture != nil || !strings.Contains(view.Text, "**"+strings.TrimSuffix(heaps, ".")+"**") {
			t.Errorf("%s has a picture, or %q lacks the heaps %s", made.Title, view.Text, heaps)
		}
	}
}

func TestTheSmudgedHeapsShowOnceAsText(t *testing.T) {
	view := task.Resume(newTask(t, "solitaire", task.Logic, task.Easy, 0).Board, "7").View(false)
	want := "`step 0: a7  b  4`\n`step 1:  c  4  d  e`\n`step 2:  6  f  g  2  h`\n-# Each step lists its heaps from largest to smallest"
	if view.Picture != nil || view.Text != want {
		t.Errorf("the board has a picture, or is %q", view.Text)
	}
}

// A message keeps its picture while Shows is the same, so that must hold all that the picture takes from the moves.
func TestAPictureChangesOnlyWithWhatItShows(t *testing.T) {
	everyBoard(t, func(t *testing.T, spec task.Spec) {
		for seed := range testenv.Rounds(2, 6) {
			random, assisted := rand.New(rand.NewPCG(3, uint64(seed))), seed%2 == 0
			made := newTask(t, spec.Puzzle, spec.Kind, spec.Level, seed)
			if made.Board == nil {
				continue
			}
			game, drawn := task.Resume(made.Board, ""), map[string]render.Picture{}
			for step := range 24 {
				if view := game.View(assisted); view.Picture != nil {
					picture := view.Picture()
					first, seen := drawn[view.Shows]
					if seen && (first.Alt != picture.Alt || !bytes.Equal(first.Image.Pix, picture.Image.Pix)) {
						t.Fatalf("seed %d: after %q, another picture shows %q", seed, game, view.Shows)
					}
					drawn[view.Shows] = picture
				}
				if step%2 == 1 && step > 8 && game.HasHints() {
					made.Hint(game)
				} else {
					tapAtRandom(random, game)
				}
			}
			if game.Snapshot().Alt == "" {
				t.Errorf("after %q, the snapshot has no alt text", game)
			}
		}
	})
}

// tapAtRandom taps a key that is not disabled, or undoes a step.
func tapAtRandom(random *rand.Rand, game *task.Game) {
	keys := slices.Concat(game.Keys()...)
	for range 50 {
		if game.Tap(keys[random.IntN(len(keys))].Move) {
			return
		}
	}
	game.Undo()
}

func TestBoardsKeepTheirShapeUnderAnyTaps(t *testing.T) {
	shape := func(game *task.Game, assisted bool) (rows []int) {
		for _, row := range game.Keys() {
			rows = append(rows, len(row))
		}
		return append(rows, pictureHeight(game.View(assisted)))
	}
	everyBoard(t, func(t *testing.T, spec task.Spec) {
		for seed := range testenv.Rounds(2, 4) {
			random, assisted := rand.New(rand.NewPCG(1, uint64(seed))), seed%2 == 0
			made := newTask(t, spec.Puzzle, spec.Kind, spec.Level, seed)
			if made.Board == nil {
				continue
			}
			game := task.Resume(made.Board, "")
			first := shape(game, assisted)
			if rows := first[:len(first)-1]; len(rows) > 4 || slices.Max(rows) > task.KeysPerRow || made.Goal == "" {
				t.Fatalf("the keys are in rows of %v, and the goal is %q", rows, made.Goal)
			}
			for tap := range 40 {
				tapAtRandom(random, game)
				if tap%8 == 0 && !slices.Equal(shape(game, assisted), first) || !assisted && tap%8 == 0 && game.View(false).Note != "" {
					t.Fatalf("after %q the shape is %v, not %v, or a conflict is told unassisted", game, shape(game, assisted), first)
				}
				if verdict, err := made.Judge([]byte(game.Answer())); err == nil {
					checkReading(t, made, verdict)
				} else if game.Answer() != "" {
					t.Fatalf("%q gives %v", game, err)
				}
			}
			if resumed := task.Resume(made.Board, game.String()); !reflect.DeepEqual(resumed.Keys(), game.Keys()) || resumed.Answer() != game.Answer() {
				t.Fatalf("%q resumes differently", game)
			}
		}
	})
}

func TestAHintErasesWrongEntriesAndCanBeUndone(t *testing.T) {
	everyBoard(t, func(t *testing.T, spec task.Spec) {
		for seed := range 8 {
			random := rand.New(rand.NewPCG(2, uint64(seed)))
			made := newTask(t, spec.Puzzle, spec.Kind, spec.Level, seed)
			if spec.Kind == task.Golf || made.Board == nil {
				continue
			}
			game := task.Resume(made.Board, "")
			for range 5 * seed {
				tapAtRandom(random, game)
			}
			tapped := game.String()
			for i := 0; !tasktest.Accepts(made, game.Answer()); i++ {
				steps, why := game.String(), made.Hint(game)
				undone := task.Resume(made.Board, game.String())
				if i > 60 || undone.LookAgain() != "" || !reflect.DeepEqual(undone.Keys(), game.Keys()) {
					t.Fatalf("hints lead from %q to %q: %s", tapped, game, why)
				}
				undone.Undo()
				if undone.String() != steps {
					t.Fatalf("Undo takes %q back to %q, not %q", game, undone, steps)
				}
			}
		}
	})
}
