package commands_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/gif"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/duels"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func duelArena(t *testing.T) (a *arena, ada, bob standin.Seat) {
	t.Helper()
	t.Parallel()
	a = newArena(t, bottest.Options{})
	return a, a.Join("Ada"), a.Join("Bob")
}

func TestDuelIsPlayedOnOneMessageThroughARestart(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		t.Parallel()
		a := newArena(t, bottest.Options{DatabaseURL: url})
		ada, bob := a.Join("Ada"), a.Join("@everyone *Bob*")
		d := a.startDuel(ada, bob)
		behind := d.open(bob, 1)
		behind.deduce(1)
		a.Says(d.take(ada, 1), "You 1–0", "**Task 2.**")
		d.shows("1–0", `\*Bob\*`)
		behind.turnsInto("**Ada** took task 1 first", "You 0–1 **Ada**")
		a.Says(behind.press("Next task"), "**Task 2.** You 0–1 **Ada** · ends <t:")
		a.Says(behind.press("Check"), "**Task 2.** You 0–1 **Ada** · ends <t:", "not finished")

		ready := d.fill(bob, 2)
		a.Restart()
		a.Says(ready.press("Check"), "You took task 2", "That took", "taps")
		unaware := d.open(bob, 5)
		a.Restart()
		d.take(ada, 5)
		a.Says(unaware.press("Undo"), "**Ada** took task 5 first", "**Task 3.** You 1–2")
		d.shows("2–1")
		last := d.take(ada, 3)
		unaware.turnsInto("**Ada** took task 3 first", "**Ada** beat")
		a.Says(last, "**Ada** beat", "3–1")
		if len(last.Attachments) > 0 {
			t.Error("the last board stays under the result")
		}

		end := d.shows("**Ada** beat", "3–1", "**Ada** 1662 (+162)", "1338 (-162)")
		movie, err := gif.DecodeAll(bytes.NewReader(a.file(end, "replay.gif")))
		if err != nil || len(movie.Image) < 4*3 || len(a.duelPosts()) != 1 {
			t.Fatalf("want one post with a replay of four tasks: %v", err)
		}
		a.Says(a.Wait(d.press(bob, "Ratings")), "-   1662 290 1-0-0  Ada", "-   1338 290 0-0-1 >@everyone")
		a.Says(a.Wait(ada.Run("leaderboard", standin.Opt("of", "duels"))), ">Ada")
		a.Says(a.Wait(bob.Run("me stats")), "Your rating is 1338: won 0, drawn 0 and lost 1. It is provisional", "None yet.")
		a.hides(a.Wait(bob.User.DM().Run("me stats")), "Duel")
	})
}

// turnsInto waits until the board, untouched, has these phrases and no picture.
func (p *tapper) turnsInto(phrases ...string) {
	p.t.Helper()
	p.Until("the board says "+phrases[0], func() bool {
		for _, message := range p.seat.Messages() {
			if message.ID == p.board.ID {
				p.board = message
			}
		}
		return strings.Contains(p.board.Content, phrases[0]) && len(p.board.Attachments) == 0
	})
	p.Says(p.board, phrases...)
}

func TestADuelPingsItsOpponentAndThenItsChallenger(t *testing.T) {
	a, ada, bob := duelArena(t)
	d := a.startDuel(ada, bob)
	a.Says(a.Wait(ada.Press(a.post("accepted your challenge"), "Play")), "**Task 1.**")
	d.take(ada, 1)
	d.giveUp(bob)
	open := a.challenge(bob)
	a.Wait(open.press(a.Member, "Accept"))
	open.shows("0–0")
	open.giveUp(bob)
	var pinged []string
	for _, ping := range a.Discord.Pings() {
		pinged = append(pinged, strings.Trim(ping.Mention, "<@>"))
	}
	if want := []string{bob.User.ID, ada.User.ID, bob.User.ID}; !slices.Equal(pinged, want) {
		t.Errorf("pinged %q, want %q", pinged, want)
	}
}

func TestGivingUpADuelAsksAndCountsOnce(t *testing.T) {
	a, ada, bob := duelArena(t)
	d := a.startDuel(ada, bob)
	d.take(ada, 1)
	waiting := d.open(bob, 2)
	question, other := a.Wait(d.press(ada, "Give up")).Message, a.Wait(d.press(bob, "Give up")).Message
	a.Says(question, "You 1–0", "**162 rating points**")
	a.Says(a.Wait(ada.Press(question, "Keep playing")), "**Task 2.**")
	const result = "**Bob** won the duel: **Ada** gave up while leading 1–0."
	if a.saying(result, ada.Press(question, "Yes, give up"), ada.Press(question, "Yes, give up")) != 2 {
		t.Error("want both presses to show the result")
	}
	waiting.turnsInto(result)
	a.Says(a.Wait(bob.Press(other, "Yes, give up")), result)
	d.shows(result, "**Ada** 1338 (-162)")
}

func TestChallengeIsForItsOpponentAlone(t *testing.T) {
	a, ada, bob := duelArena(t)
	a.Refuses(ada.Run("duel", against(ada)), "cannot duel yourself")
	a.Refuses(ada.Run("duel", standin.Opt("opponent", a.Discord.Bot.ID)), "bot cannot duel")

	d := a.challenge(ada, against(bob))
	challenge := d.shows("**Ada** challenges " + chat.Mention(bob.User.ID))
	a.Refuses(ada.Run("duel"), "still open")
	for _, button := range []string{"Accept", "Decline"} {
		a.Refuses(d.press(ada, button), "your own challenge")
		a.Refuses(d.press(a.Member, button), "for someone else")
	}
	a.Refuses(d.press(bob, "Withdraw"), "Only the challenger")
	a.Refuses(bob.Press(challenge.WithButton("!board-rule:duel:-1:1"), "!board-rule:duel:-1:1"), "not been accepted")
	a.hides(a.Wait(bob.Run("me export")), "1 contest", "1 duel")
	a.begins(d.press(bob, "Decline"), "You declined")
	if buttons := d.shows("declined").Buttons(); len(buttons) > 0 {
		t.Errorf("a declined challenge has %q", buttons)
	}

	d = a.challenge(ada, against(bob))
	a.begins(d.press(ada, "Withdraw"), "You withdrew")
	d.shows("withdrew")

	d = a.challenge(ada, against(bob))
	a.pass(contest.ChallengeTime)
	a.Refuses(d.press(bob, "Accept"), "no longer open")
	a.pass(time.Minute)
	d.shows("lapsed")

	d = a.startDuel(ada, bob)
	a.Refuses(d.press(a.Member, "Play"), "two other members")
	a.Refuses(d.press(a.Member, "Give up"), "two other members")
	a.Refuses(bob.Run("duel"), "in a duel already")
	a.Refuses(a.challenge(a.Member).press(ada, "Accept"), "in a duel already")
}

func TestOpenChallengeGoesToOneOfThoseWhoAccept(t *testing.T) {
	a, ada, bob := duelArena(t)
	d := a.challenge(ada)
	challenge := d.shows("challenges anyone")
	a.Refuses(d.press(ada, "Accept"), "your own challenge")
	a.Refuses(d.press(bob, "Decline"), "stays open")
	presses := []*standin.Interaction{bob.Press(challenge, "Accept"), a.Member.Press(challenge, "Accept")}
	if a.saying("The duel is on", presses...) != 1 || a.saying("already been accepted", presses...) != 1 {
		t.Error("want one duel and one refusal")
	}
	d.shows("0–0")
}

func TestOneOfTwoSolvesAtOnceTakesTheTask(t *testing.T) {
	a, ada, bob := duelArena(t)
	d := a.startDuel(ada, bob)
	first, second := d.fill(ada, 1), d.fill(bob, 1)
	checks := []*standin.Interaction{ada.Press(first.board, "Check"), bob.Press(second.board, "Check")}
	if a.saying("You took task 1", checks...) != 1 || a.saying("took task 1 first", checks...) != 1 {
		t.Error("want one taker, and the other told so")
	}
	a.Says(d.giveUp(bob), "**Ada** won the duel: **Bob** gave up")
}

func TestThreeWrongAnswersCloseATaskToOnePlayer(t *testing.T) {
	a, ada, bob := duelArena(t)
	d := a.startDuel(ada, bob)
	for !slices.Contains(d.contest().Puzzles, "mastermind") { // One puzzle is left out by lot.
		d.giveUp(bob)
		d = a.startDuel(ada, bob)
	}
	number := 1 + slices.Index(d.contest().Puzzles, "mastermind")
	asked, _ := d.contest().Task(number, 0)
	p := d.open(ada, number)
	var replies []standin.Answer
	for _, key := range slices.Concat(p.copy.Keys()...) {
		if len(key.Move) != 1 || key.Move < "A" || strings.Count(asked.Solution, key.Move) == len(asked.Solution) ||
			len(replies) == 3 {
			continue
		}
		for range asked.Solution {
			p.press(key.Label)
		}
		replies = append(replies, p.press("Check"))
		if len(replies) < 3 {
			a.Says(replies[len(replies)-1], fmt.Sprint("Tries left: ", 3-len(replies)))
			a.Says(p.press("Check"), "costs nothing")
			p.press("Reset")
		}
	}
	a.Says(replies[2], "your last try", fmt.Sprintf("**Task %d.**", number%contest.DuelTasks+1))
	d.take(bob, number)
}

func TestClockEndsADuel(t *testing.T) {
	a, ada, bob := duelArena(t)
	tied, ahead, idle := a.startDuel(ada, bob), a.startDuel(a.Member, a.Moderator), a.startDuel(a.Join("C"), a.Join("D"))
	tied.take(ada, 1)
	late := tied.fill(ada, 3)
	ahead.take(a.Moderator, 4)
	a.pass(contest.DuelTime - time.Second)
	tied.take(bob, 2)
	a.Stop()
	a.pass(time.Minute)
	a.Start()
	a.Says(late.press("Check"), "drew their duel, 1–1")
	tied.shows("drew their duel, 1–1", "**Ada** 1500 (+0)")
	ahead.shows("**Moderator** beat", "1–0")
	a.hides(idle.shows("no result"), "Ratings:")
	a.hides(a.Wait(ada.Run("leaderboard", standin.Opt("of", "duels"))), " C\n")
}

func TestRematchPressedByBothIsOneDuel(t *testing.T) {
	a, ada, bob := duelArena(t)
	d := a.startDuel(ada, bob)
	for range duels.RatedPerDay {
		end := d.giveUp(bob)
		a.Says(end, "Ratings:")
		a.Refuses(a.Member.Press(end, "Rematch"), "two other members")
		presses := []*standin.Interaction{ada.Press(end, "Rematch"), bob.Press(end, "Rematch")}
		if a.saying("Your challenge", presses...) != 1 || a.saying("the duel is on", presses...) != 1 {
			t.Fatal("want one challenge, and its acceptance")
		}
		d.n++
		d.shows("0–0")
	}
	a.Says(d.giveUp(bob), "Unrated")
	a.Says(a.Wait(ada.Run("leaderboard", standin.Opt("of", "duels"))), "3-0-0 >Ada")
	a.pass(24 * time.Hour)
	a.Says(a.startDuel(bob, ada).giveUp(bob), "Ratings:")
}

func TestDuelsStayOutOfContests(t *testing.T) {
	a, ada, bob := duelArena(t)
	a.startDuel(ada, bob).take(ada, 1)
	a.hides(a.Wait(ada.Run("contest list")), "Duel")
	a.hides(a.Wait(ada.Run("me stats")), "Duel")
	a.Refuses(ada.Run("submit", standin.Opt("task", 2), standin.Opt("answer", "x")), "no contest")
	for _, name := range []string{"-1", "Duel"} {
		a.Refuses(ada.Run("contest task", standin.Opt("contest", name)), "no contest")
		a.Refuses(a.Moderator.Run("host cancel", standin.Opt("contest", name), standin.Opt("reason", "x")), "no contest")
	}
}

func TestDuelNeedsAChannelThatTakesPosts(t *testing.T) {
	a, ada, _ := duelArena(t)
	a.Channel.SetBotPermissions(standin.ViewChannel)
	a.Refuses(ada.Run("duel"), "I cannot post in", "another channel")
}

func TestForgettingADuellistLeavesTheOthersRating(t *testing.T) {
	a, ada, bob := duelArena(t)
	d := a.startDuel(ada, bob)
	d.take(bob, 1)
	end := d.giveUp(bob)

	export := a.Wait(bob.Run("me export"))
	a.Says(export, "0 contests and 1 duel")
	var member store.Member
	if err := json.Unmarshal(a.file(export.Message, "gridbot-data.json"), &member); err != nil {
		t.Fatal(err)
	}
	if r, c := member.Ratings[0], member.Contests[0]; r.Name != "Bob" || r.Losses != 1 || int(r.Rating) != 1337 ||
		c.Solved != 1 || c.Won || len(c.Entries) != 1 || len(c.Acts) != 2 {
		t.Errorf("the export has %+v and %+v", r, c)
	}

	running := a.startDuel(bob, ada)
	a.Wait(bob.Press(a.Wait(bob.Run("me forget")).Message, "Forget me"))
	a.Says(a.Wait(bob.Run("me export")), "0 games and 0 contests")
	table := a.Wait(ada.Run("leaderboard", standin.Opt("of", "duels")))
	a.Says(table, "1662 290 1-0-0 >Ada")
	a.hides(table, "Bob", "1338")

	running.take(ada, 1)
	a.pass(time.Hour)
	a.hides(running.shows("**Ada** beat **(forgotten)**", "**Ada** 1720 (+58)"), "Bob")
	a.Refuses(ada.Press(d.shows(end.Content), "Rematch"), "no longer know")
}
