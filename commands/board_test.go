package commands_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// A tapper plays a task on its board in chat, led by the hints of a copy of that board.
type tapper struct {
	*bottest.Rig
	t     testing.TB
	seat  standin.Seat
	board standin.Message
	copy  *task.Game
}

// playOn plays on a message that is a board, or else on the board that its Play opens.
func playOn(t testing.TB, r *bottest.Rig, seat standin.Seat, board standin.Message, asked task.Task) *tapper {
	t.Helper()
	if slices.Contains(board.Buttons(), "Play") {
		opened := r.Wait(seat.Press(board, "Play"))
		if opened.Updated {
			t.Fatalf("the board is not a message of its own: %+v", opened)
		}
		board = opened.Message
	}
	if !board.Private() {
		t.Fatalf("the board is public: %+v", board)
	}
	return &tapper{r, t, seat, board, task.Resume(asked.Board, "")}
}

// pressMore presses a button that is under the rule, if a board has no room for it.
func pressMore(r *bottest.Rig, seat standin.Seat, message standin.Message, button string) standin.Answer {
	if !slices.Contains(message.Buttons(), button) {
		message = r.Wait(seat.Press(message, "Rule")).Message
	}
	return r.Wait(seat.Press(message, button))
}

func (p *tapper) giveUp() standin.Answer {
	p.t.Helper()
	p.press("Give up")
	return p.press("Yes, give up")
}

func (p *tapper) press(label string) standin.Answer {
	p.t.Helper()
	answer := p.Wait(p.seat.Press(p.board, label))
	if answer.ID != p.board.ID {
		p.t.Fatalf("%s did not change the board in place: %s", label, answer.Text())
	}
	p.board = answer.Message
	return answer
}

func (p *tapper) tap(move string) {
	p.t.Helper()
	for _, key := range slices.Concat(p.copy.Keys()...) {
		if key.Move == move {
			p.press(key.Label)
		}
	}
	p.copy.Tap(move)
}

// deduce makes up to so many deductions.
func (p *tapper) deduce(count int) {
	p.t.Helper()
	for range count {
		for _, move := range p.copy.Board.(task.Hinter).Hint().Moves {
			p.tap(move)
		}
	}
}

func practise(t testing.TB, r *bottest.Rig, seat standin.Seat, name string, kind task.Kind) *tapper {
	t.Helper()
	question := r.Wait(seat.Run("practice", standin.Opt("puzzle", name), standin.Opt("kind", kind)))
	asked, err := puzzle.NewTask(practiceSpec(question))
	if err != nil {
		t.Fatal(err)
	}
	return playOn(t, r, seat, question.Message, asked)
}

func TestEveryEasyTaskIsSolvedByTaps(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	for _, p := range puzzle.All() {
		for _, kind := range task.Kinds() {
			if !p.Has(kind) {
				continue
			}
			player := practise(t, r, r.Member, p.Name, kind)
			r.Says(player.press("Check"), "not finished")
			if kind != task.Golf {
				player.deduce(40)
				solved := player.press("Check")
				r.Says(solved, "Right!", "That took")
				bottest.OnePicture(t, solved.Message, "answer.png")
			}
		}
	}
}

func TestASolveGivesItsTimeAndEveryTap(t *testing.T) {
	t.Parallel()
	r := startDailyRig(t, "2026-01-01 12:00", bottest.Options{})
	player := practise(t, r.Rig, r.Member, "classify", task.Forward)
	player.press("Hint")
	player.press("Undo")
	r.Restart()
	r.setClock("2026-01-01 12:03")
	player.deduce(40)
	board, effort := player.board, fmt.Sprintf("That took **3:00** and **%d taps**.", player.copy.Steps()+2)
	solved := player.press("Check")
	r.Says(solved, effort)
	r.Says(r.Wait(r.Member.Press(solved.Message, "Any puzzle")), "easy · unranked")
	r.setClock("2026-01-01 12:30")
	r.Says(r.Wait(r.Member.Press(board, "Check")), effort)
	export, _ := r.Wait(r.Member.Run("me export")).File("gridbot-data.json")
	if want := fmt.Sprint(`"taps": `, player.copy.Steps()+2); !strings.Contains(string(export.Data), want) {
		t.Errorf("the export lacks %s: %s", want, export.Data)
	}
}

func TestAGolfEntryIsShownAndCanBeImproved(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	question := r.Wait(r.Member.Run("practice", standin.Opt("puzzle", "mastermind"), standin.Opt("kind", "golf")))
	asked, err := puzzle.NewTask(practiceSpec(question))
	if err != nil {
		t.Fatal(err)
	}
	player := playOn(t, r, r.Member, question.Message, asked)
	for _, letter := range strings.Join(strings.Fields(asked.Par().Entry), "") {
		player.tap(string(letter))
	}
	keys := player.board.Buttons()
	entered := player.press("Check")
	r.Says(entered, "Valid", "That is par", "That took")
	bottest.OnePicture(t, entered.Message, "answer.png")
	if !slices.Contains(entered.Buttons(), "Harder") || !slices.Equal(player.press("Improve it").Buttons(), keys) {
		t.Errorf("got %q, and then %q", entered.Buttons(), player.board.Buttons())
	}
}

func TestBoardsKeepApartAndOutliveARestart(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	players := []*tapper{
		practise(t, r, r.Member, "rotate", task.Inverse),
		practise(t, r, r.Member, "connect", task.Forward),
		practise(t, r, r.Moderator, "rotate", task.Inverse),
	}
	for _, player := range players {
		player.deduce(2)
	}
	r.Restart()
	for _, player := range players {
		player.deduce(40)
		r.Says(player.press("Check"), "Right!")
	}
}

func TestQuickTapsAndOldCopiesAllCount(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	player := practise(t, r, r.Member, "rotate", task.Inverse)
	old := player.board
	var taps []*standin.Interaction
	for _, label := range []string{"1 ?", "2 ?", "2 ?", "3 ?"} {
		taps = append(taps, r.Member.Press(old, label))
	}
	for _, tap := range taps {
		if !r.Wait(tap).Updated {
			t.Error("a quick tap got a message of its own")
		}
	}
	player.board = r.Wait(r.Member.Press(old, "4 ?")).Message
	want := []string{"1 🔴R", "2 🔵B", "3 🔴R", "4 ?"}
	if got := player.press("Undo").Buttons()[:4]; !slices.Equal(got, want) {
		t.Errorf("the keys are %q, want %q", got, want)
	}
	if got := player.press("Reset").Buttons(); !slices.Equal(got, old.Buttons()) {
		t.Errorf("after Reset the keys are %q", got)
	}
}

func TestCheckNamesAWrongEntryAndAHintErasesOnlyThat(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	player := practise(t, r, r.Member, "classify", task.Forward)
	right := player.copy.Board.(task.Hinter).Hint().Moves[0]
	player.tap(map[bool]string{true: "Gliding", false: "Blinking"}[right == "Blinking"])
	player.deduce(5)
	r.Says(player.press("Check"), "Not yet", "Look again at 1.")
	r.Says(player.press("Hint"), "I erased 1,", "Row 1 is "+strings.ToLower(right))
	r.Says(player.press("Check"), "Right!")
}

func TestTheRuleLeadsBackToTheBoard(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	player := practise(t, r, r.Member, "rotate", task.Inverse)
	player.deduce(2)
	rule := r.Wait(r.Member.Press(player.board, "Rule"))
	again := r.Wait(r.Member.Press(rule.Message, "Play"))
	if !slices.Equal(again.Buttons(), player.board.Buttons()) {
		t.Errorf("the board came back as %q", again.Buttons())
	}
}

func TestABoardKeepsItsOtherButtonsToOneLineOfAPhone(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	board := practise(t, r, r.Member, "connect", task.Forward).board
	buttons := board.Buttons()
	if last := buttons[len(buttons)-4:]; !slices.Equal(last, []string{"Reset", "Answer", "Show a solution", "Another"}) {
		t.Errorf("the board ends with %q", last)
	}
	if files := pressMore(r, r.Member, board, "Input").Attachments; len(files) != 1 {
		t.Errorf("Input, under Rule, sends %d files", len(files))
	}
}

func TestAHintStandsBetweenThePictureAndTheButtonsUntilTheNextTap(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	player := practise(t, r, r.Member, "voronoi", task.Logic)
	hinted := player.press("Hint")
	if len(hinted.Embeds) != 1 || hinted.Embeds[0].Description == "" || hinted.Embeds[0].Image.URL != "" || len(hinted.Attachments) != 1 {
		t.Errorf("want the picture and then the hint's card, got %+v", hinted.Message)
	}
	if undone := player.press("Undo"); len(undone.Embeds) != 0 {
		t.Errorf("the hint stays after Undo: %+v", undone.Embeds)
	}
}

func TestAnAbandonedBoardExpires(t *testing.T) {
	t.Parallel()
	r := startDailyRig(t, "2026-01-01 12:00", bottest.Options{})
	kept, left := practise(t, r.Rig, r.Member, "rotate", task.Inverse), practise(t, r.Rig, r.Member, "rotate", task.Inverse)
	r.setClock("2026-01-20 12:00")
	kept.deduce(1)
	r.setClock("2026-02-01 12:00")
	r.Restart()
	r.Until("the old board is deleted", func() bool { return strings.Contains(r.Wait(r.Member.Run("me export")).Text(), "1 game ") })
	r.Refuses(r.Member.Press(left.board, "Undo"), "no longer kept")
	kept.deduce(1)
}

func TestAContestsBoardSubmitsOnceAndGivesNoHelp(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	var players []*tapper
	for range 2 {
		a.host("sprint", "rotate")
		asked, err := storetest.Load(t, a.store, a.terms).Task(1, a.terms.Player(a.Member.User.ID))
		if err != nil {
			t.Fatal(err)
		}
		question := a.Wait(a.Member.Run("contest task", standin.Opt("contest", fmt.Sprint(a.terms.Number))))
		players = append(players, playOn(t, a.Rig, a.Member, question.Message, asked))
	}
	player, opening := players[1], players[1].board.Text()
	a.Says(player.press("Check"), "cost nothing")
	for _, piece := range task.Numbers(1, 12) {
		player.tap(piece)
	}
	if player.board.Text() != opening || slices.Contains(player.board.Buttons(), "Hint") {
		t.Errorf("a board of red pieces says %q, with %q", player.board.Text(), player.board.Buttons())
	}
	first, second := a.Member.Press(player.board, "Check"), a.Member.Press(player.board, "Check")
	a.Says(a.Wait(first), "Rejected")
	a.Says(a.Wait(second), "Rejected")
	player.press("Reset")
	player.copy.Reset()
	player.deduce(12)
	a.Says(player.press("Check"), "Accepted", "plus 10 minutes of penalty",
		fmt.Sprintf("and **%d taps**", 12+1+player.copy.Steps()))
	bottest.OnePicture(t, player.board, "answer.png")
	players[0].deduce(12)
	if text := players[0].press("Check").Text(); !strings.Contains(text, "Accepted") || strings.Contains(text, "penalty") {
		t.Errorf("the other contest says %q", text)
	}
}

func TestTheDailyHasOneBoardInAServerAndAnotherInDMs(t *testing.T) {
	t.Parallel()
	r := startDailyRig(t, "2026-03-28 12:00", bottest.Options{})
	player := playOn(t, r.Rig, r.Member, r.Wait(r.Member.Run("daily")).Message, r.task("2026-03-28"))
	player.deduce(1)
	dm := r.Member.User.DM()
	inDM := playOn(t, r.Rig, dm, r.Wait(dm.Run("daily")).Message, r.taskAt(dm, "2026-03-28"))
	inDM.deduce(40)
	r.Says(inDM.press("Check"), "Right!", "Your streak is 1 day")
	player.seat = r.Guild.AddChannel("puzzles").As(r.Member.User)
	player.board = r.Wait(player.seat.Run("daily")).Message
	player.deduce(40)
	r.Says(player.press("Check"), "Right!", "Your streak is 1 day", "5 points")
}

func TestATypedDailyGivesItsTime(t *testing.T) {
	t.Parallel()
	r := startDailyRig(t, "2026-03-28 12:00", bottest.Options{})
	board := r.Wait(r.Member.Run("daily")).Message
	r.Says(r.Wait(r.Member.Run("me stats")), "None yet") // To look is not to play.
	r.setClock("2026-03-28 12:02")
	form := pressMore(r.Rig, r.Member, board, "Answer").Form
	solved := r.Wait(r.Member.Submit(form, standin.Opt("answer", r.task("2026-03-28").Solution)))
	r.Says(solved, "That took **2:00**.")
}

func TestTinkerFollowsEachTapAndPostsTheFind(t *testing.T) {
	t.Parallel()
	r := bottest.Start(t, bottest.Options{})
	reply := r.Wait(r.Moderator.Run("classify", standin.Opt("rows", "#.###")))
	r.Restart()
	board := r.Wait(r.Member.Press(reply.Message, "Tinker"))
	if alt := bottest.OnePicture(t, board.Message, "board-*.png"); !board.Private() || !strings.HasPrefix(alt, "Gliding") {
		t.Errorf("the board is %q", alt)
	}
	board = r.Wait(r.Member.Press(board.Message, "7"))
	if alt := bottest.OnePicture(t, board.Message, "board-*.png"); !strings.Contains(alt, ".....#####.....") {
		t.Errorf("after a tap the board is %q", alt)
	}
	posted := r.Wait(r.Member.Press(board.Message, "Post it"))
	r.Says(posted, "Member 1", "`#####` is **")
	if posted.Private() {
		t.Error("the find is private")
	}
}
