package commands_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/commands/internal/solo"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// A problemRig is a server whose queue the test fills directly.
type problemRig struct {
	dailyRig
	service daily.Service
}

func startProblemRig(t *testing.T, now string, options bottest.Options) problemRig {
	r := startDailyRig(t, now, options)
	return problemRig{r, daily.Service{
		Store: storetest.Open(t, options.DatabaseURL), Now: func() time.Time { return time.Unix(r.clock.Load(), 0) },
		Template: solo.DailyTemplate(),
	}}
}

// queuedRiddle returns the problem "Riddle N", whose answer is "keyN".
func queuedRiddle(server string, n int) store.DailyProblem {
	return store.DailyProblem{
		ProblemEntry: store.ProblemEntry{Server: server, Status: store.ProblemWaiting, Title: fmt.Sprint("Riddle ", n)},
		Statement:    fmt.Sprint("Question ", n), Answers: fmt.Sprint("key", n), Match: history.Fairly,
		Solution: fmt.Sprint("Reasoning ", n),
	}
}

// add queues a problem as the moderator, and returns its ID.
func (r problemRig) add(p store.DailyProblem) int64 {
	storetest.Write(r.t, r.service.Store, func(tx *store.Tx) {
		tx.SaveDailyProblem(&p)
		tx.AddSetter(p.ID, r.Moderator.User.ID)
	})
	return p.ID
}

// addRiddles queues riddles 1 to count, and returns the ID of the first.
func (r problemRig) addRiddles(count int) int64 {
	first := r.add(queuedRiddle(r.Guild.ID, 1))
	for n := 2; n <= count; n++ {
		r.add(queuedRiddle(r.Guild.ID, n))
	}
	return first
}

func (r problemRig) try(seat standin.Seat, answer string) standin.Answer {
	r.t.Helper()
	return r.answer(seat, r.Wait(seat.Run("daily")).Message, "Answer", answer)
}

func (r problemRig) correct(host standin.Seat, id int64, answer string, want daily.Correction) {
	r.t.Helper()
	got, err := r.service.Correct(r.t.Context(), r.Guild.ID, host.User.ID, id, func(p *store.DailyProblem) error {
		p.Answers = answer
		return nil
	})
	if err != nil || got != want {
		r.t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func (r problemRig) leaderboard() standin.Answer {
	return r.Wait(r.Member.Run("leaderboard", standin.Opt("of", "daily")))
}

func (r problemRig) suggestedDates(seat standin.Seat) string {
	return fmt.Sprint(r.Wait(seat.Suggest("daily", standin.Opt("date", ""))).Choices)
}

func (r problemRig) postSays(number int, phrases ...string) standin.Message {
	r.t.Helper()
	r.Until("the post", func() bool { return len(r.Channel.Posts()) >= number })
	post := r.Channel.Posts()[number-1]
	r.Says(post, phrases...)
	return post
}

func TestAProblemIsTheDailyFromItsPost(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		r := startProblemRig(t, "2026-05-04 08:00", bottest.Options{DatabaseURL: url})
		first := queuedRiddle(r.Guild.ID, 1)
		first.Credit, first.Source, first.File = "Ada", "A book", history.File{Name: "data.txt", Data: []byte("1 2")}
		r.add(first)
		for n := 2; n <= 6; n++ {
			r.add(queuedRiddle(r.Guild.ID, n))
		}
		role := r.Guild.AddRole("Solvers")
		r.Refuses(r.Moderator.Run("host daily", standin.Opt("ping", r.Guild.ID)), "everyone")
		r.Wait(r.Moderator.Run("host daily", standin.Opt("ping", role.ID)))
		r.Refuses(r.Member.Run("daily"), "comes at 09:00")
		r.Refuses(r.press(r.Member, "!daily-form:2026-05-04"), "comes at 09:00")
		r.Refuses(r.Member.Run("daily", standin.Opt("date", "tomorrow")), "not out yet")
		if labels := r.suggestedDates(r.Member); strings.Contains(labels, "Riddle") {
			t.Errorf("suggested %s", labels)
		}

		r.setClock("2026-05-04 09:00")
		post := r.postSays(1, "<@&"+role.ID+">", "Riddle 1", "Question 1", "By Ada", "Nobody here")
		r.lacks(post, "A book")
		if file, _ := post.File("data.txt"); string(file.Data) != "1 2" {
			t.Errorf("the post has %+v", post.Attachments)
		}
		r.Restart()
		r.setClock("2026-05-04 11:30")
		r.Says(r.answer(r.Member, post, "Answer", "no"), "try 1 of 20")
		r.Says(r.answer(r.Member, post, "Answer", "No!"), "cost nothing")
		r.Says(r.answer(r.Member, post, "Answer", " KEY1 "), "2:30:00 · 2 tries · 🔥 1", "4 points")
		r.Until("the count", func() bool { return strings.Contains(r.Channel.Posts()[0].Text(), "Solved by 1") })
		r.postSays(1, "<@&"+role.ID+">", "Question 1")
		r.Says(r.try(r.Moderator, "key1"), "unranked", "not in the server")
		r.lacks(r.leaderboard(), "Moderator")
		r.lacks(r.Wait(r.Discord.AddGuild("Another club").AddChannel("general").As(r.Member.User).Run("daily")), "Riddle")

		r.setClock("2026-05-05 08:00")
		r.Says(r.Wait(r.Member.Run("daily")), "Riddle 1", "not out until its post")
		r.Refuses(r.press(r.Member, "!daily-solution:2026-05-04"), "still counts")
		r.setClock("2026-05-05 09:00")
		next := r.postSays(2, "||**Answer:** `key1`\nReasoning 1\n**Source:** A book ||", "**Member 1**, in 2:30:00")
		if text := next.Text(); strings.Index(text, "Question 2") > strings.Index(text, "Yesterday") {
			t.Errorf("yesterday's comes first in %s", text)
		}
		r.lacks(next, "key2")

		r.setClock("2026-05-06 12:00")
		r.postSays(3, "Riddle 3")
		r.postSays(4, "running out", "Sunday 10 May")
		r.Says(r.try(r.Moderator, "key3"), "streak is 2 days") // They did not answer riddle 2.
		past := r.Wait(r.Member.Run("daily", standin.Opt("date", "monday")))
		r.Says(r.Wait(r.Member.Press(past.Message, "Show a solution")), "Reasoning 1")
		if labels := r.suggestedDates(r.Member); !strings.Contains(labels, "Riddle 1 ✅") || strings.Contains(labels, "Riddle 4") {
			t.Errorf("suggested %s", labels)
		}
	})
}

func TestAStreakLastsUntilTheEveningsPost(t *testing.T) {
	t.Parallel()
	r := startProblemRig(t, "2026-05-04 18:00", bottest.Options{DatabaseURL: storetest.SQLite(t)})
	r.addRiddles(6)
	r.Says(r.Wait(r.Moderator.Run("host daily", standin.Opt("time", "18:00"), standin.Opt("timezone", "UTC"))), "18:00")
	r.postSays(1, "Riddle 1")
	r.setClock("2026-05-05 08:00")
	r.Says(r.try(r.Member, "key1"), "Right!")
	r.setClock("2026-05-05 18:00")
	r.postSays(2, "Riddle 2")
	r.setClock("2026-05-06 08:00")
	r.Says(r.Wait(r.Member.Run("me stats")), "Your streak is 1 day")
}

func TestACorrectionJudgesEveryTryAgain(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		r := startProblemRig(t, "2026-05-04 09:00", bottest.Options{DatabaseURL: url})
		id := r.addRiddles(5)
		r.Wait(r.Moderator.Run("host daily"))
		r.postSays(1, "Riddle 1")
		lucky, stubborn, gone, host := r.Join("Lucky"), r.Join("Stubborn"), r.Join("Gone"), r.Join("Cohost")
		r.try(lucky, "key1")
		r.try(gone, "key1")
		r.try(host, "truth")
		r.try(r.Member, "truth")
		r.try(r.Member, "guess")
		question := r.Wait(stubborn.Run("daily")).Message
		form := r.Wait(stubborn.Press(question, "Answer")).Form
		for n := 1; n < daily.MostTries; n++ {
			r.answer(stubborn, question, "Answer", fmt.Sprint(n))
		}
		r.Says(r.answer(stubborn, question, "Answer", "truth"), "last try", "streak is 0 days")
		r.Refuses(stubborn.Submit(form, standin.Opt("Your answer", "key1")), "all 20 tries")

		exported := func() string {
			file, _ := r.Wait(gone.Run("me export")).File("gridbot-data.json")
			return string(file.Data)
		}
		if data := exported(); !strings.Contains(data, `"answer": "key1"`) {
			t.Errorf("exported %s", data)
		}
		r.Wait(gone.Press(r.Wait(gone.Run("me forget")).Message, "Forget me"))
		if data := exported(); strings.Contains(data, "key1") {
			t.Errorf("exported %s", data)
		}

		r.setClock("2026-05-05 09:00")
		r.postSays(2, "Solved by 2 members")
		r.try(r.Member, "key2")
		r.try(lucky, "key2")
		r.correct(host, id, "truth", daily.Correction{Gained: 3, Lost: 1})
		r.Says(r.leaderboard(), "1  10    2 0:00 >Member 1", "2   5    1 0:00  Lucky", "3   1    1 0:00  Stubborn")
		r.lacks(r.leaderboard(), "Cohost")
		r.Says(r.Wait(r.Member.Run("daily")), "streak is 2 days")
		r.Says(r.Wait(lucky.Run("daily")), "streak is 1 day")
		r.Until("the notice", func() bool { return len(r.Channel.Posts()) == 4 })
		r.postSays(4, "Monday 4 May has been corrected", "3 members gained", "1 member lost")
		tally := storetest.Read(t, r.service.Store, func(tx *store.Tx) store.DailyTally {
			return tx.DailyTally(r.Guild.ID, int(daily.On(r.service.Now(), time.UTC)-1))
		})
		if tally.Solved != 2 {
			t.Errorf("got %+v, want the forgotten member's result gone", tally)
		}

		r.correct(host, id, "guess", daily.Correction{Lost: 2})
		r.Says(r.leaderboard(), "1   9    2")
		r.lacks(r.leaderboard(), "Stubborn")
		r.setClock("2026-06-04 09:00")
		r.correct(host, id, "key1", daily.Correction{TooLate: true})
	})
}

func TestWithoutAPostAProblemWaitsForAPlayer(t *testing.T) {
	t.Parallel()
	r := startProblemRig(t, "2026-05-04 08:00", bottest.Options{DatabaseURL: storetest.SQLite(t)})
	before := r.Wait(r.Member.Run("daily")).Text()
	r.addRiddles(2)
	if after := r.Wait(r.Member.Run("daily")).Text(); after != before {
		t.Errorf("an opened day became %s", after)
	}
	r.setClock("2026-05-08 08:00")
	r.lacks(r.Wait(r.Member.Run("daily", standin.Opt("date", "yesterday"))), "Riddle")
	r.Says(r.Wait(r.Moderator.Run("daily")), "Riddle 1", "not ranked")
	r.setClock("2026-05-09 08:00")
	r.Says(r.Wait(r.Moderator.Run("daily")), "Riddle 2")
	r.setClock("2026-05-09 10:00")
	r.Wait(r.Member.Run("daily"))
	r.setClock("2026-05-09 10:02")
	r.Says(r.try(r.Member, "key2"), "· 2:00 ·", "5 points")
	r.setClock("2026-05-10 08:00")
	r.lacks(r.Wait(r.Member.Run("daily")), "Riddle")
}

func TestNoProblemIsLostToAnOutageARefusalOrANewZone(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		r := startProblemRig(t, "2026-05-04 09:00", bottest.Options{DatabaseURL: url, Faulty: true})
		r.addRiddles(12)
		dated := queuedRiddle(r.Guild.ID, 99)
		dated.Day = int(daily.On(r.service.Now(), time.UTC) + 1)
		r.add(dated)
		r.Wait(r.Moderator.Run("host daily"))
		r.postSays(1, "Riddle 1")

		r.setClock("2026-05-06 09:00") // The whole of its date has passed.
		r.postSays(2, "Wednesday 6 May", "Riddle 99", "The puzzle of Monday 4 May", "Reasoning 1")
		r.setClock("2026-05-08 08:00") // An hour is too little for a problem.
		r.lacks(r.postSays(3, "Thursday 7 May", "Reasoning 99"), "Question")

		(&arena{Rig: r.Rig, t: t, store: r.service.Store}).quiet()
		r.Channel.SetBotPermissions(0)
		r.setClock("2026-05-08 09:00")
		r.Until("a refusal", func() bool {
			return len(storetest.Read(t, r.service.Store, func(tx *store.Tx) []store.DeliveryTrouble {
				return tx.Troubles(r.Guild.ID)
			})) > 0
		})
		r.Stop()
		r.Channel.SetBotPermissions(standin.Everyday)
		r.setClock("2026-05-09 09:00")
		if err := r.service.PostDue(t.Context()); err != nil {
			t.Fatal(err)
		}
		r.Start()
		r.postSays(4, "Saturday 9 May", "Question 2")

		elsewhere := r.Guild.AddChannel("staff").As(r.Moderator.User)
		r.Wait(elsewhere.Run("host daily", standin.Opt("timezone", "UTC-11"), standin.Opt("time", "20:00")))
		r.Says(r.Wait(r.Member.Run("daily", standin.Opt("date", "2026-05-09"))), "Question 2")
		r.Wait(elsewhere.Run("host daily", standin.Opt("timezone", "UTC+14")))
		r.setClock("2026-05-10 06:00")
		r.postSays(5, "Sunday 10 May", "Question 3")
		r.setClock("2026-05-11 10:30") // The post is late enough to be past midnight.
		r.postSays(6, "Monday 11 May", "Question 4")
	})
}

func TestAPrivateChannelsProblemIsForItsReaders(t *testing.T) {
	t.Parallel()
	r := startProblemRig(t, "2026-05-04 09:00", bottest.Options{DatabaseURL: storetest.SQLite(t)})
	r.addRiddles(6)
	lobby := r.Guild.AddChannel("lobby")
	outsider, insider := lobby.As(r.Join("Stranger").User), lobby.As(r.Member.User)
	r.Channel.MakePrivate(r.Moderator.User.ID, r.Member.User.ID)
	r.Wait(r.Moderator.Run("host daily"))
	r.postSays(1, "Riddle 1")
	r.Refuses(outsider.Run("daily"), "cannot see")
	r.Refuses(r.press(outsider, "!daily-form:2026-05-04"), "cannot see")
	if labels := r.suggestedDates(outsider); strings.Contains(labels, "Riddle") {
		t.Errorf("suggested %s", labels)
	}
	r.lacks(r.Wait(insider.Press(r.try(insider, "key1").Message, "Share")), "Riddle")

	r.Wait(lobby.As(r.Moderator.User).Run("host daily"))
	r.setClock("2026-05-05 09:00")
	post := r.waitForPosts(lobby, 1)[0]
	r.lacks(post, "Riddle 1")
	r.lacks(post, "key1")
	r.setClock("2026-05-07 08:00")
	r.Refuses(r.press(outsider, "!daily-solution:2026-05-04"), "cannot see")
}

func TestNoWorkedSolutionEscapesItsSpoiler(t *testing.T) {
	t.Parallel()
	r := startProblemRig(t, "2026-05-04 09:00", bottest.Options{DatabaseURL: storetest.SQLite(t)})
	solutions := []string{"The norm ||v|| is hidden", "```go\nhidden\n```", strings.Repeat("hidden ", 200)}
	for n := range 8 {
		p := queuedRiddle(r.Guild.ID, n)
		p.Statement, p.Solution = strings.Repeat("long ", 800), solutions[n%3]
		r.add(p)
	}
	r.Wait(r.Moderator.Run("host daily"))
	r.postSays(1)
	for n, solution := range solutions {
		r.setClock(fmt.Sprintf("2026-05-0%d 09:00", 5+n))
		post := r.postSays(2+n, strings.Repeat("long ", 799))
		r.lacks(post, "hidden")
		if file, _ := post.File("SPOILER_solution.md"); !strings.Contains(string(file.Data), solution) {
			t.Errorf("the file has %q", file.Data)
		}
	}
}

func TestACorrectionThatIsCutShortIsFinishedAfterARestart(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		r := startProblemRig(t, "2026-05-04 09:00", bottest.Options{DatabaseURL: url})
		id := r.addRiddles(5)
		r.Wait(r.Moderator.Run("host daily"))
		post := r.postSays(1, "Riddle 1")
		const players = 30 // more than are judged at once
		for n := range players {
			r.answer(r.Join(fmt.Sprint("Player ", n)), post, "Answer", "truth")
		}
		r.Stop()

		ctx, cancel := context.WithCancel(t.Context())
		dying := r.service
		dying.Now = func() time.Time { // It is read in each transaction, so the work ends after the first players.
			c, _ := store.Read(ctx, r.service.Store, func(tx *store.Tx) store.DailyCorrection {
				return tx.DailyCorrection(id)
			})
			if c.Gained > 0 {
				cancel()
			}
			return r.service.Now()
		}
		_, err := dying.Correct(ctx, r.Guild.ID, r.Moderator.User.ID, id, func(p *store.DailyProblem) error {
			p.Answers = "truth"
			return nil
		})
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v", err)
		}
		r.setClock("2026-05-04 09:05")
		r.Start()
		r.postSays(2, fmt.Sprint(players, " members gained"))
		r.Until("the count", func() bool { return strings.Contains(r.Channel.Posts()[0].Text(), "Solved by 30 members") })
	})
}

func TestASetterWhoIsForgottenStaysUnranked(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		r := startProblemRig(t, "2026-05-04 09:00", bottest.Options{DatabaseURL: url})
		r.addRiddles(2)
		r.Wait(r.Moderator.Press(r.Wait(r.Moderator.Run("me forget")).Message, "Forget me"))
		deleteOld := func() {
			storetest.Write(t, r.service.Store, func(tx *store.Tx) { tx.DeleteOldDailyTries(r.service.Now()) })
		}
		r.setClock("2026-05-20 09:00")
		deleteOld()
		r.Says(r.try(r.Member, "key1"), "5 points")
		deleteOld()
		r.Says(r.try(r.Moderator, "key1"), "unranked")
		r.lacks(r.leaderboard(), "Moderator")

		r.setClock("2026-05-21 09:00")
		r.Says(r.Wait(r.Member.Run("daily")), "Riddle 2")
		r.setClock("2026-05-23 09:00")
		deleteOld()
		r.Says(r.Wait(r.Moderator.Run("daily", standin.Opt("date", "2026-05-21"))), "Riddle 2")
		plays := storetest.Read(t, r.service.Store, func(tx *store.Tx) []store.DailyPlay {
			return tx.DailyPlays(r.Moderator.User.ID)
		})
		if len(plays) != 2 || plays[1].Setter {
			t.Errorf("got %+v, want no hash left of the second", plays)
		}
	})
}
