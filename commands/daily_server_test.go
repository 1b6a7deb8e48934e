package commands_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func (r dailyRig) lacks(message interface{ Text() string }, phrase string) {
	r.t.Helper()
	if strings.Contains(message.Text(), phrase) {
		r.t.Errorf("want no %q in:\n%s", phrase, message.Text())
	}
}

// press presses a button that the bot need not have offered.
func (r dailyRig) press(seat standin.Seat, id string) *standin.Interaction {
	return seat.Press(r.Wait(seat.Run("help")).WithButton(id), id)
}

// guess plays codes on a board of Mastermind.
func (p *tapper) guess(codes ...string) (answer standin.Answer) {
	p.t.Helper()
	for _, code := range codes {
		for _, letter := range code {
			p.press(pegs(string(letter))[0])
		}
		answer = p.press("Guess " + code)
	}
	return answer
}

func TestTheDailyPostLivesAndTellsOfYesterday(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		r := startDailyRig(t, "2026-03-28 12:00", bottest.Options{DatabaseURL: url})
		r.Channel.SetBotPermissions(standin.Everyday | standin.CreateThreads)
		r.Wait(r.Moderator.Run("host daily", standin.Opt("timezone", "Berlin")))
		post := r.waitForPosts(r.Channel, 1)[0]
		r.Says(post, "Nobody here has solved it yet")
		quick, elsewhere := r.Join("**@everyone**"), r.Discord.AddGuild("Another club").AddChannel("general")
		r.Wait(r.Member.Press(post, "Play"))
		r.setClock("2026-03-28 12:05")
		r.Wait(quick.Run("daily"))
		r.setClock("2026-03-28 12:07")
		r.solve(quick, "2026-03-28")
		r.solve(r.Member, "2026-03-28")
		r.solve(elsewhere.As(r.Moderator.User), "2026-03-28")

		r.Restart()
		r.setClock("2026-03-28 12:09")
		const tally = "Solved by 2 members, in a median of 4:30"
		r.Until("the post is edited", func() bool { return strings.Contains(r.Channel.Posts()[0].Text(), tally) })
		if edited := r.Channel.Posts()[0]; edited.Thread == nil || len(edited.Attachments) != 1 ||
			!slices.Equal(edited.Buttons(), post.Buttons()) {
			t.Errorf("the post is now %+v", edited)
		}

		r.setClock("2026-03-29 07:00") // 09:00, on the first morning of summer time
		next := r.waitForPosts(r.Channel, 2)[1]
		r.Says(next, tally, `👑 **\*\*`, "in 2:00 and 1 try", "streak is 1 day", "Sunday 29 March")
		teaser, _ := next.File("today.png")
		if _, ok := next.File("SPOILER_yesterday.png"); !ok || teaser.Description != "The top of a puzzle. Press Play to see it all" {
			t.Errorf("the post has %d files, and the teaser says %q", len(next.Attachments), teaser.Description)
		}
		board := r.Wait(r.Member.Press(next, "Leaderboard"))
		r.Says(board, "2   5    1 7:00 >Member 1")
		r.lacks(board, "Moderator")

		r.Wait(quick.Run("me hide"))
		r.lacks(r.Wait(r.Member.Run("leaderboard", standin.Opt("of", "daily"))), "everyone")
		r.solve(quick, "2026-03-29")
		r.setClock("2026-03-30 07:00")
		r.Says(r.waitForPosts(r.Channel, 3)[2], "👑 **Someone**", "streak is 2 days")
		r.Wait(quick.Run("me hide", standin.Opt("off", true)))
		r.Says(r.Wait(r.Member.Run("leaderboard", standin.Opt("of", "daily"))), "1  10    2 1:00", "everyone")

		export, _ := r.Wait(quick.Run("me export")).File("gridbot-data.json")
		if !strings.Contains(string(export.Data), `"points": 10`) {
			t.Errorf("exported %s", export.Data)
		}
		r.Wait(quick.Press(r.Wait(quick.Run("me forget")).Message, "Forget me"))
		r.Says(r.solve(quick, "2026-03-30"), "Your streak is 1 day", "· unranked", "nothing is ranked")
		r.lacks(r.Wait(r.Member.Run("leaderboard", standin.Opt("of", "daily"))), "everyone")
	})
}

func TestWednesdayIsOneGameOfMastermind(t *testing.T) {
	t.Parallel()
	r := startDailyRig(t, "2026-03-31 12:00", bottest.Options{})
	r.solve(r.Moderator.User.DM(), "2026-03-31")
	r.setClock("2026-04-01 12:00")
	asked := r.task("2026-04-01")
	secret, miss := asked.Solution, strings.Repeat(strings.Trim("ABCDEF", asked.Solution)[:1], 4)
	question := r.Wait(r.Member.Run("daily"))
	r.Refuses(r.press(r.Member, "!daily-form:2026-04-01"), "on its board")
	player := playOn(t, r.Rig, r.Member, question.Message, asked)
	player.guess(miss)
	r.Restart()
	for range 200 { // as many as are kept of one mode
		r.Wait(r.Member.Run("mastermind play"))
	}
	won := player.guess(secret)
	r.Says(won, "2 guesses · 🔥 1\n➖➖➖➖\n🟩🟩🟩🟩", "5 points")

	taps := []*standin.Interaction{r.Member.Press(won.Message, "Share"), r.Member.Press(won.Message, "Share")}
	for _, tap := range taps {
		r.lacks(r.Wait(tap), secret)
	}
	if r.Wait(taps[0]).Private() == r.Wait(taps[1]).Private() {
		t.Error("want one of two taps to post the line")
	}

	loser := playOn(t, r.Rig, r.Moderator, r.Wait(r.Moderator.Run("daily")).Message, asked)
	lost := loser.giveUp()
	if r.Says(lost, "stays hidden", "streak is 0 days. Your longest was 1 day"); len(lost.Attachments) > 0 {
		t.Error("a lost game has a picture, which shows the secret")
	}
	r.lacks(lost, secret)
	for _, args := range []string{"", ":2026-04-01", ":2026-04-01:again"} {
		r.Says(r.Wait(r.press(r.Moderator, "!board-open:daily"+args)), "You had finished this one already")
	}
	dm := r.Moderator.User.DM()
	inDM := r.taskAt(dm, "2026-04-01")
	r.Says(playOn(t, r.Rig, dm, r.Wait(dm.Run("daily")).Message, inDM).giveUp(), "secret was **"+inDM.Solution)
	r.lacks(r.Wait(r.Member.Run("leaderboard", standin.Opt("of", "daily"))), "Moderator")

	r.setClock("2026-04-02 12:00")
	r.Wait(r.Moderator.Run("host daily"))
	r.Says(r.waitForPosts(r.Channel, 1)[0], "||`"+secret+"`||", "**Member 1**, in 0:00 and 2 guesses")
}

func TestPastDailiesArePracticeAndFutureOnesAreClosed(t *testing.T) {
	t.Parallel()
	r := startDailyRig(t, "2026-05-04 23:59", bottest.Options{})
	form := pressMore(r.Rig, r.Member, r.Wait(r.Member.Run("daily")).Message, "Answer").Form
	form.CustomID = "!daily-answer:2026-05-05"
	r.Refuses(r.Member.Submit(form, standin.Opt("Your answer", r.task("2026-05-05").Solution)), "not out yet")
	r.Refuses(r.Member.Run("daily", standin.Opt("date", "tomorrow")), "not out yet")
	r.Refuses(r.Member.Run("daily", standin.Opt("date", "soon")), "cannot read")
	for _, action := range []string{
		"daily-show", "daily-play", "daily-form", "daily-solution",
		"board-open:daily", "board-rule:daily", "board-open:daily-past", "board-rule:daily-past", "board-input:daily",
	} {
		r.Refuses(r.press(r.Member, "!"+action+":2026-05-05"), "not out yet")
	}
	yesterday, _ := r.puzzleAt(r.Member, "2026-05-03")
	r.Refuses(r.press(r.Member, "!daily-solution:2026-05-03"), "still counts")
	r.Refuses(r.press(r.Member, fmt.Sprint("!board-open:daily-past:2026-05-03:", yesterday.ID)), "still counts")

	past := r.Wait(r.Member.Run("daily", standin.Opt("date", "2 May")))
	r.Says(past, "Saturday 2 May", "practice")
	r.Says(pressMore(r.Rig, r.Member, past.Message, "Show a solution"), "Step by step")
	player := playOn(t, r.Rig, r.Member, past.Message, r.task("2026-05-02"))
	for range 30 {
		player.press("Hint")
	}
	r.Says(player.press("Check"), "Right!", "this is practice")
	r.Says(r.Wait(r.Member.Run("me stats")), "None yet. Today's")
}

// startOnFixture starts the bot on a database of an earlier release, whose waiting post is for a channel that is gone.
func startOnFixture(t *testing.T, fixture, now string) dailyRig {
	t.Helper()
	path := storetest.SQLite(t)
	old, err := os.ReadFile("../internal/store/testdata/" + fixture)
	if err != nil || os.WriteFile(path, old, 0o600) != nil {
		t.Fatal("cannot copy the fixture", err)
	}
	return startDailyRig(t, now, bottest.Options{DatabaseURL: path, Faulty: true})
}

func TestAPuzzleFromBeforeTheUpgradeHasOnePlayAndNoPostedSolution(t *testing.T) {
	t.Parallel()
	r := startOnFixture(t, "2.db", "2026-04-01 12:00")
	r.Wait(r.Moderator.Run("host daily"))
	asked, dm := r.task("2026-04-01"), r.Moderator.User.DM()
	playOn(t, r.Rig, r.Member, r.Wait(r.Member.Run("daily")).Message, asked).guess(asked.Solution)
	r.Says(playOn(t, r.Rig, dm, r.Wait(dm.Run("daily")).Message, asked).giveUp(), "stays hidden")
	r.Says(r.Wait(r.Moderator.Run("daily")), "You have played this one")

	r.setClock("2026-04-02 12:00")
	post := r.waitForPosts(r.Channel, 1)[0]
	r.Says(post, "Yesterday's puzzle", "**Member 1**")
	r.lacks(post, asked.Solution)
	r.setClock("2026-04-03 12:00")
	r.Says(r.waitForPosts(r.Channel, 2)[1], "**Solution**")
}

func TestAnUpgradeCarriesStreaksOnAndPublishesNoOldPlay(t *testing.T) {
	t.Parallel()
	r := startOnFixture(t, "1.db", "2026-03-31 12:00")
	veteran := r.Join("Veteran")
	veteran.User.ID = "1487420994355200004"
	r.Says(r.Wait(veteran.Run("daily")), "Join the letters", "Your streak is 3 days")
	r.Says(r.Wait(veteran.Run("leaderboard", standin.Opt("of", "daily"))), "Nobody is ranked")
	r.Says(r.solve(veteran, "2026-03-31"), "🔥 4")
	r.setClock("2026-04-01 12:00")
	r.Says(r.solve(veteran, "2026-04-01"), "🔥 5") // a Wednesday, which keeps release 1's task
	r.setClock("2026-04-02 12:00")
	r.Says(r.solve(veteran, "2026-04-02"), "🔥 6")
	r.Says(r.Wait(veteran.Run("leaderboard", standin.Opt("of", "daily"))), "1  10    2")
}

func TestAMemberOfTwoServersLearnsNothingInOneForTheOther(t *testing.T) {
	t.Parallel()
	r := startDailyRig(t, "2026-03-28 01:00", bottest.Options{})
	const date = "2026-03-28"
	tokyo := r.Discord.AddGuild("Another club").AddChannel("general")
	tokyo.Guild.SetMember(r.Moderator.User, standin.Member{Permissions: standin.ManageServer})
	east, west := tokyo.As(r.Member.User), r.Member
	r.Wait(tokyo.As(r.Moderator.User).Run("host daily", standin.Opt("timezone", "Asia/Tokyo")))
	r.Wait(r.Moderator.Run("host setup", standin.Opt("timezone", "America/Los_Angeles")))
	r.lacks(r.waitForPosts(tokyo, 1)[0], "Yesterday") // Nobody has seen that puzzle.
	r.Says(r.solve(east, date), "5 points")

	r.setClock("2026-03-29 01:00") // Sunday morning in Tokyo, and Saturday evening in Los Angeles
	r.Says(r.waitForPosts(tokyo, 2)[1], "**Solution**")
	if r.taskAt(east, date).Input == r.taskAt(west, date).Input {
		t.Fatal("Tokyo's post has the solution of the puzzle in Los Angeles")
	}
	r.lacks(r.Wait(west.Run("daily")), "You have solved")
	r.setClock("2026-03-29 01:10")
	r.Says(r.solve(west, date), "10:00", "5 points", "Your streak is 1 day")
	for seat, row := range map[standin.Seat]string{east: "5    1 0:00", west: "5    1 10:00"} {
		r.Says(r.Wait(seat.Run("leaderboard", standin.Opt("of", "daily"))), row)
	}
}

func TestAPuzzleGetsNoHelpWhileAnotherTimeZoneWouldMakeItCount(t *testing.T) {
	t.Parallel()
	r := startDailyRig(t, "2026-04-04 01:00", bottest.Options{})
	thursday := standin.Opt("date", "2026-04-02")
	practice := r.Wait(r.Member.Run("daily", thursday))
	r.Says(practice, "this is practice", "Hints and a solution come <t:1775304000:R>")
	wrong := r.answer(r.Member, practice.Message, "Answer", r.wrongAnswer(r.Member, "2026-04-02"))
	rule := r.Wait(r.Member.Press(practice.Message, "Rule"))
	if slices.Contains(slices.Concat(practice.Buttons(), rule.Buttons(), wrong.Buttons()), "Show a solution") || len(wrong.Attachments) > 0 {
		t.Errorf("got help: %q, and then %+v", practice.Buttons(), wrong.Message)
	}
	r.Refuses(r.press(r.Member, "!daily-solution:2026-04-02"), "still counts")
	r.Wait(r.Moderator.Run("host setup", standin.Opt("timezone", "America/Los_Angeles")))
	r.setClock("2026-04-04 01:10")
	r.Says(r.answer(r.Member, practice.Message, "Answer", r.task("2026-04-02").Solution), "10:00")

	r.setClock("2026-04-04 12:00")
	pressMore(r.Rig, r.Member, r.Wait(r.Member.Run("daily", thursday)).Message, "Show a solution")
}

func TestForgettingALostWednesdayRanksInNoServerAfterARestart(t *testing.T) {
	t.Parallel()
	r := startDailyRig(t, "2026-04-01 10:00", bottest.Options{})
	other := r.Discord.AddGuild("Other").AddChannel("general").As(r.Member.User)
	playGame := func(seat standin.Seat) *tapper {
		return playOn(t, r.Rig, seat, r.Wait(seat.Run("daily")).Message, r.taskAt(seat, "2026-04-01"))
	}
	lost := playGame(r.Member)
	r.Says(lost.giveUp(), "stays hidden")
	r.Wait(r.Member.Press(r.Wait(r.Member.Run("me forget")).Message, "Forget me"))
	r.Restart()

	for _, seat := range []standin.Seat{r.Member, other} {
		game := playGame(seat)
		for letter := range strings.SplitSeq(r.taskAt(seat, "2026-04-01").Solution, "") {
			game.tap(letter)
		}
		game.tap("guess")
		r.Says(game.board, "in 1 guess", "unranked")
		r.Says(r.Wait(seat.Run("leaderboard", standin.Opt("of", "daily"))), "Nobody is ranked")
	}
	r.setClock("2026-04-03 10:01")
	r.Says(r.solve(other, "2026-04-03"), "5 points")
}
