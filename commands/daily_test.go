package commands_test

import (
	"net"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/task/tasktest"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// A dailyRig is a bot whose clock the test sets.
type dailyRig struct {
	*bottest.Rig
	t     *testing.T
	clock *atomic.Int64
}

func startDailyRig(t *testing.T, now string, options bottest.Options) dailyRig {
	t.Helper()
	r := dailyRig{t: t, clock: new(atomic.Int64)}
	r.setClock(now)
	options.Now = func() time.Time { return time.Unix(r.clock.Load(), 0) }
	r.Rig = bottest.Start(t, options)
	return r
}

func (r dailyRig) setClock(utc string) {
	r.t.Helper()
	now, err := time.Parse("2006-01-02 15:04", utc)
	if err != nil {
		r.t.Fatal(err)
	}
	r.clock.Store(now.Unix())
}

// answer fills the form behind a button.
func (r dailyRig) answer(seat standin.Seat, message standin.Message, button, answer string) standin.Answer {
	r.t.Helper()
	pressed := pressMore(r.Rig, seat, message, button)
	if pressed.Form == nil {
		r.t.Fatalf("%s opened no form: %s", button, pressed.Text())
	}
	return r.Wait(seat.Submit(pressed.Form, standin.Opt("Your answer", answer)))
}

// solve plays /daily, expecting the puzzle of a date.
func (r dailyRig) solve(seat standin.Seat, date string) standin.Answer {
	r.t.Helper()
	return r.answer(seat, r.Wait(seat.Run("daily")).Message, "Answer", r.taskAt(seat, date).Solution)
}

// dailyPuzzle reads the puzzle of the place where a seat is, as only a test can.
func dailyPuzzle(t *testing.T, service daily.Service, seat standin.Seat, day daily.Day) (daily.Puzzle, task.Task) {
	t.Helper()
	var server string
	if seat.Channel.Guild != nil {
		server = seat.Channel.Guild.ID
	}
	stored, err := service.Puzzle(t.Context(), server, day)
	if err != nil {
		t.Fatal(err)
	}
	made, err := stored.Task()
	if err != nil {
		t.Fatal(err)
	}
	return stored, made
}

func (r dailyRig) puzzleAt(seat standin.Seat, date string) (daily.Puzzle, task.Task) {
	r.t.Helper()
	day, _ := daily.Parse(date)
	return dailyPuzzle(r.t, daily.Service{Store: storetest.Open(r.t, r.Config.DatabaseURL), Now: r.Config.Now}, seat, day)
}

func (r dailyRig) taskAt(seat standin.Seat, date string) task.Task {
	r.t.Helper()
	_, made := r.puzzleAt(seat, date)
	return made
}

// task is a date's task in the rig's own server.
func (r dailyRig) task(date string) task.Task { return r.taskAt(r.Member, date) }

func (r dailyRig) wrongAnswer(seat standin.Seat, date string) string {
	r.t.Helper()
	stored, made := r.puzzleAt(seat, date)
	return wrongAnswerTo(r.t, made, stored.Spec)
}

func wrongAnswerTo(t *testing.T, asked task.Task, spec task.Spec) string {
	t.Helper()
	return tasktest.Wrong(t, asked, func(seed string) task.Task {
		spec.Seed = seed
		sibling, _ := puzzle.NewTask(spec)
		return sibling
	})
}

func answersTo(t *testing.T, spec task.Spec) (right, wrong string) {
	t.Helper()
	asked, err := puzzle.NewTask(spec)
	if err != nil {
		t.Fatal(err)
	}
	return asked.Solution, wrongAnswerTo(t, asked, spec)
}

func TestDailyFromWrongToShared(t *testing.T) {
	t.Parallel()
	r := startDailyRig(t, "2026-03-28 12:00", bottest.Options{})
	right, wrong := r.task("2026-03-28").Solution, r.wrongAnswer(r.Member, "2026-03-28")
	question := r.Wait(r.Member.Run("daily"))
	if _, ok := question.File("input.txt"); ok || !slices.Contains(question.Buttons(), "Check") || !question.Private() {
		t.Errorf("got %+v", question.Message)
	}
	r.Says(question, "Saturday 28 March")

	unread := r.answer(r.Member, question.Message, "Answer", "@everyone ```")
	r.Says(unread, "does not count as a try")
	rejected := r.answer(r.Member, unread.Message, "Edit", wrong)
	r.Says(rejected, "Not yet", "try 1")
	if len(rejected.Attachments) > 0 {
		t.Error("a wrong answer got a picture, which may give the solution away")
	}
	form := r.Wait(r.Member.Press(rejected.Message, "Try again")).Form
	if got := form.Field("answer").Value; strings.TrimSpace(got) != strings.TrimSpace(wrong) {
		t.Errorf("the form starts from %q, want the last answer", got)
	}

	r.Restart()
	again := r.answer(r.Member, question.Message, "Answer", "```\n"+wrong+"\n```")
	r.Says(again, "Not yet", "sent that answer already, so it cost nothing")
	r.setClock("2026-03-28 12:02")
	const line = "2:00 · 2 tries · 🔥 1\n🟦❌🟦🟦✅"
	solved := r.Wait(r.Member.Submit(form, standin.Opt("Your answer", right)))
	r.Says(solved, "Right!", "Your streak is 1 day", line)
	r.Says(r.answer(r.Member, question.Message, "Answer", wrong), "that result stands")
	shared := r.Wait(r.Member.Press(solved.Message, "Share"))
	r.Restart()
	r.Refuses(r.Member.Press(solved.Message, "Share"), "You have shared this one", line)
	r.Says(shared, "Member 1", "Gridbot 2026-03-28", line)
	if shared.Private() || !solved.Private() || len(shared.Attachments)+len(shared.Embeds) > 0 {
		t.Errorf("shared %+v", shared.Message)
	}
	if joined := r.Wait(r.Moderator.Press(shared.Message, "Play it")); !joined.Private() || joined.Text() != question.Text() {
		t.Errorf("another member got %q", joined.Text())
	}
}

func TestTheSameWrongAnswerOnADailysBoardAndInItsFormCostsOneTry(t *testing.T) {
	t.Parallel()
	r := startDailyRig(t, "2027-01-11 12:00", bottest.Options{})
	storetest.Write(t, storetest.Open(t, r.Config.DatabaseURL), func(tx *store.Tx) {
		tx.AddDailyPuzzle(r.Guild.ID, store.DailyPuzzle{ // a column for each of four boards
			Day: int(daily.On(r.Config.Now(), time.UTC)), Puzzle: "rotate", Kind: "logic", Level: "easy", Shown: r.Config.Now(),
		})
	})
	asked, question := r.task("2027-01-11"), r.Wait(r.Member.Run("daily")).Message
	player := playOn(t, r.Rig, r.Member, question, asked)
	wrong := "a"
	if strings.HasPrefix(asked.Solution, wrong) {
		wrong = "b"
	}
	for range 4 {
		player.tap("drop" + wrong)
		player.tap("next")
	}
	r.Says(player.press("Check"), "Not yet", "try 1")
	r.Says(player.press("Check"), "cost nothing")
	r.Says(r.answer(r.Member, question, "Answer", "Answer: "+strings.ToUpper(player.copy.Answer())), "cost nothing")
	r.Says(r.solve(r.Member, "2027-01-11"), "2 tries", "4 points")
}

func TestDailyStreakCrossesBothClockChangesAndDMs(t *testing.T) {
	t.Parallel()
	r := startDailyRig(t, "2026-03-27 12:00", bottest.Options{})
	r.Wait(r.Moderator.Run("host daily", standin.Opt("timezone", "Europe/Berlin")))
	for _, play := range []struct{ utc, date, streak string }{
		{"2026-03-27 23:00", "2026-03-28", "1"},
		{"2026-03-29 21:59", "2026-03-29", "2"}, // the last minute of a day of 23 hours
		{"2026-03-29 22:00", "2026-03-30", "3"},
		{"2026-10-23 22:00", "2026-10-24", "1"},
		{"2026-10-25 22:59", "2026-10-25", "2"}, // and of one of 25
		{"2026-10-25 23:00", "2026-10-26", "3"},
	} {
		r.setClock(play.utc)
		r.Says(r.solve(r.Member, play.date), "Gridbot "+play.date, "🔥 "+play.streak)
	}
	r.setClock("2026-10-27 00:00")
	r.Says(r.solve(r.Member.User.DM(), "2026-10-27"), "🔥 4")
	r.Says(r.Wait(r.Member.Run("me stats")), "streak is 4 days", "Solved 7 of 7", "▫️✅✅✅✅\n")
}

func TestDailyOfYesterdayCountsAndAnOlderOneDoesNot(t *testing.T) {
	t.Parallel()
	r := startDailyRig(t, "2026-05-01 12:00", bottest.Options{})
	old := r.Wait(r.Moderator.Run("daily"))
	r.solve(r.Member, "2026-05-01")

	r.setClock("2026-05-03 12:00")
	r.Says(r.solve(r.Member, "2026-05-03"), "Your streak is 1 day")
	yesterday := pressMore(r.Rig, r.Member, r.Wait(r.Member.Run("daily")).Message, "Yesterday's puzzle")
	solution := r.task("2026-05-02").Solution
	r.Says(r.answer(r.Member, yesterday.Message, "Answer", solution), "Your streak is 3 days")

	solution = r.task("2026-05-01").Solution
	r.Says(r.answer(r.Moderator, old.Message, "Answer", solution), "Right!", "this is practice")
	r.Says(r.Wait(r.Moderator.Run("me stats")), "None yet. Today's")
}

func TestEveryWayToTodaysPuzzleOffersToRepairAStreak(t *testing.T) {
	t.Parallel()
	r := startDailyRig(t, "2026-05-01 12:00", bottest.Options{})
	r.solve(r.Member, "2026-05-01")
	r.setClock("2026-05-03 12:00")
	r.Wait(r.Moderator.Run("host daily"))
	post := r.waitForPosts(r.Channel, 1)[0]
	for _, reply := range []standin.Answer{r.Wait(r.Member.Press(post, "Play")), r.solve(r.Member, "2026-05-03")} {
		r.Says(reply, "would repair your streak: `/daily date:yesterday`")
		r.Says(pressMore(r.Rig, r.Member, reply.Message, "Yesterday's puzzle"), "Saturday 2 May")
	}
	r.lacks(r.Wait(r.Moderator.Press(post, "Play")), "repair")
}

func TestALostWednesdayOffersNoRepair(t *testing.T) {
	t.Parallel()
	r := startDailyRig(t, "2026-03-30 12:00", bottest.Options{})
	r.solve(r.Member, "2026-03-30")
	r.setClock("2026-04-01 12:00")
	question := r.Wait(r.Member.Run("daily"))
	r.Says(question, "would repair your streak")
	lost := playOn(t, r.Rig, r.Member, question.Message, r.task("2026-04-01")).giveUp()
	r.Says(lost, "streak is 0 days")
	r.lacks(lost, "repair")
}

func TestGivingUpADailyAsksAndNamesTheStreak(t *testing.T) {
	t.Parallel()
	r := startDailyRig(t, "2026-03-31 12:00", bottest.Options{})
	r.solve(r.Member, "2026-03-31")
	r.setClock("2026-04-01 12:00")
	asked := r.task("2026-04-01")
	player := playOn(t, r.Rig, r.Member, r.Wait(r.Member.Run("daily")).Message, asked)
	board := player.board
	if last := board.Components[len(board.Components)-1].Components; len(last) != 1 || last[0].Label != "Give up" {
		t.Errorf("Give up does not stand apart: %q", board.Buttons())
	}
	r.Wait(r.Member.Press(board, "Give up"))
	question := player.press("Give up") // a second tap, before the screen has changed
	r.Says(question, "breaks your streak of **1 day**")
	player.press("Keep playing")
	r.setClock("2026-04-01 12:02")
	r.Says(player.guess(asked.Solution), "That took **2:00** and **5 taps**", "streak is 2 days")
	r.Says(r.Wait(r.Member.Press(question.Message, "Yes, give up")), "Right!", "streak is 2 days")
}

func (r dailyRig) waitForPosts(channel *standin.Channel, count int) []standin.Message {
	r.t.Helper()
	r.Until("the daily puzzle is posted", func() bool { return len(channel.Posts()) >= count })
	return channel.Posts()
}

func TestHostDailyPostsAtTheServersHour(t *testing.T) {
	t.Parallel()
	r := startDailyRig(t, "2026-03-28 00:00", bottest.Options{})
	r.Refuses(r.Moderator.Run("host daily", standin.Opt("time", "02:30")), "Which time zone")
	r.Refuses(r.Moderator.Run("host daily", standin.Opt("time", "25:00"), standin.Opt("timezone", "Tokyo")), "25:00")
	set := r.Wait(r.Moderator.Run("host daily", standin.Opt("time", "02:30"), standin.Opt("timezone", "berlin")))
	r.Says(set, "at 02:30, Europe/Berlin time", "<t:1774661400:R>")

	r.setClock("2026-03-28 01:30")
	post := r.waitForPosts(r.Channel, 1)[0]
	player := playOn(t, r.Rig, r.Member, post, r.task("2026-03-28"))
	player.deduce(40)
	if solved := player.press("Check"); !solved.Private() || !slices.Contains(solved.Buttons(), "Share") {
		t.Errorf("got %q", solved.Text())
	}

	r.Restart()
	puzzles := r.Guild.AddChannel("puzzles")
	r.Says(r.Wait(r.Moderator.Run("host daily", standin.Opt("channel", puzzles.ID))), "<#"+puzzles.ID+"> at 02:30")
	r.setClock("2026-03-29 01:00")
	r.Says(r.waitForPosts(puzzles, 1)[0], "Sunday 29 March")

	r.Says(r.Wait(r.Moderator.Run("host daily", standin.Opt("off", true))), "no longer posted")
	r.setClock("2026-03-31 12:00")
	r.Restart()
	r.Says(r.Wait(r.Moderator.Run("host daily")), "Today's is on its way")
	if posts := r.waitForPosts(r.Channel, 2); len(posts) != 2 || len(puzzles.Posts()) != 1 {
		t.Errorf("%d and %d posts, want 2 and 1", len(posts), len(puzzles.Posts()))
	}
	r.Says(r.Channel.Posts()[1], "Tuesday 31 March")
}

func TestHostDailyTellsOfAChannelThatRefuses(t *testing.T) {
	t.Parallel()
	r := startDailyRig(t, "2026-01-01 12:00", bottest.Options{Faulty: true})
	closed := r.Guild.AddChannel("closed")
	closed.SetBotPermissions(standin.ViewChannel)
	r.Refuses(closed.As(r.Moderator.User).Run("host daily"), "Send Messages")

	r.Refuses(r.Moderator.Run("host daily", standin.Opt("channel", closed.ID)), "Send Messages")

	closed.SetBotPermissions(standin.Everyday)
	r.Wait(r.Moderator.Run("host daily",
		standin.Opt("channel", closed.ID), standin.Opt("time", "13:00"), standin.Opt("timezone", "UTC")))
	closed.SetBotPermissions(standin.ViewChannel)
	r.setClock("2026-01-01 13:00")
	r.Until("the post is refused", func() bool { return strings.Contains(r.Wait(r.Moderator.Run("host setup")).Text(), "cannot post") })
	r.Says(r.Wait(r.Moderator.Run("host setup")), "cannot post in <#"+closed.ID+">", "lacks a permission")
	closed.SetBotPermissions(standin.Everyday)
	r.Wait(closed.As(r.Moderator.User).Run("host daily"))
	r.Says(r.waitForPosts(closed, 1)[0], "Thursday 1 January")
}

func TestHostDailyOffWithdrawsAWaitingPost(t *testing.T) {
	t.Parallel()
	r := startDailyRig(t, "2026-01-01 12:00", bottest.Options{Faulty: true})
	set := r.Wait(r.Moderator.Run("host daily", standin.Opt("time", "15:00"), standin.Opt("timezone", "UTC+2")))
	r.Says(set, "UTC+2 time")
	r.Channel.SetBotPermissions(standin.ViewChannel)
	r.setClock("2026-01-01 13:00")
	r.Until("the post is refused", func() bool { return len(r.Discord.Refusals()) > 0 })
	r.Wait(r.Moderator.Run("host daily", standin.Opt("off", true)))

	r.Channel.SetBotPermissions(standin.Everyday)
	r.setClock("2026-01-02 13:00")
	r.Wait(r.Moderator.Run("host daily"))
	r.Says(r.waitForPosts(r.Channel, 1)[0], "Friday 2 January")
}

func TestOnlyTheDailyNeedsTheDatabase(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	go func() { // a PostgreSQL that hangs up on everyone
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_ = conn.Close()
		}
	}()
	url := "postgres://bot:hunter2@" + listener.Addr().String() + "/gridbot"
	r := bottest.Start(t, bottest.Options{DatabaseURL: url, Faulty: true})
	r.Refuses(r.Member.Run("daily"), "try again")
	r.Says(r.Wait(r.Member.Run("practice")), "unranked")
	if log := r.Log.String(); !strings.Contains(log, "unreachable") || strings.Contains(log, "hunter2") {
		t.Errorf("the log has:\n%s", log)
	}
}
