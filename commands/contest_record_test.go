package commands_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// riddles publishes a custom contest with a task for each answer.
func (a *arena) riddles(answers ...string) {
	a.t.Helper()
	preview := a.draft("create", standin.Opt("preset", "custom"))
	for _, answer := range answers {
		preview = a.draft("add", riddle("Riddle", answer, standin.Opt("hint", "Think"))...)
	}
	a.publish(preview)
	a.terms = a.listings()[0].Terms
}

func (a *arena) mend(number int, answer string) {
	a.t.Helper()
	a.begins(a.Moderator.Run("host mend", standin.Opt("task", number), standin.Opt("answer", answer)), "Recorded")
}

func (a *arena) recordText(export standin.Answer) string {
	a.t.Helper()
	zip, err := gzip.NewReader(bytes.NewReader(a.file(export.Message, "record.json.gz")))
	if err != nil {
		a.t.Fatal(err)
	}
	text, err := io.ReadAll(zip)
	if err != nil {
		a.t.Fatal(err)
	}
	return string(text)
}

func TestNoExportLeadsBackToAForgottenMemberOrTheirAnswer(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		a := newArena(t, bottest.Options{DatabaseURL: url})
		ada, bo, cy := a.Join("Ada"), a.Join("Bo"), a.Join("Cy")
		a.riddles("piano")
		a.begins(submitFile(ada, 1, "organ"), "Rejected")
		a.begins(submitFile(bo, 1, "organ"), "Rejected")
		a.begins(submitFile(cy, 1, "piano"), "Accepted")
		a.forget(ada)
		a.forget(cy)
		a.quiet()
		a.Restart()
		a.Says(a.Wait(ada.Run("contest task")), "Riddle")
		if tries := storetest.Load(t, a.store, a.terms).Progress(a.terms.Player(ada.User.ID))[0].Tries; tries != 1 {
			t.Errorf("she has used %d tries, want 1", tries)
		}
		a.mend(1, "piano | organ") // This must not tell what Ada answered.
		a.quiet()
		a.pass(2 * time.Hour)
		results := a.post("is over")
		export := a.Wait(a.Moderator.Run("host export"))
		report := a.verified(results, export.Message)
		if table := string(a.file(export.Message, "standings.csv")); !strings.Contains(table, "1,,(forgotten),1,1,1\n") ||
			!strings.Contains(table, "3,,(forgotten),0,0,0\n") || !strings.Contains(table, ",Bo,1,1,1\n") {
			t.Errorf("the standings are %q", table)
		}

		text, public := a.recordText(export), report.Contest.Terms
		for what, clue := range map[string]string{
			"her ID": ada.User.ID, "her name": `"Ada"`, "her salt": string(a.terms.Salt(ada.User.ID)), "the key": a.terms.Key,
			"a pseudonym from the public terms": public.Player(ada.User.ID).String(),
			"a pseudonym from the secret":       history.Salt(public.Secret).Player(ada.User.ID).String(),
			"a plain hash of her answer":        history.FingerprintOf("organ").String(),
			"a guess":                           `"guess"`,
		} {
			if strings.Contains(text, clue) {
				t.Errorf("the record holds %s", what)
			}
		}
		hashes := map[history.Hash]bool{}
		for e := range recordParts(t, export.Message)[0].Events() {
			if e.Kind == history.Answered {
				hashes[e.Event.Text] = true
			}
			if e.Content.Text == "" && e.Salt != "" {
				t.Errorf("event %d keeps its salt", e.Seq)
			}
		}
		if len(hashes) != 3 {
			t.Error("her answer has the same hash as Bo's")
		}

		a.mend(1, "organ") // Forgetting does not save a solve.
		corrected := a.post("have been corrected")
		a.Says(corrected, "**Bo** wins")
		a.verified(corrected, a.Wait(a.Moderator.Run("host export")).Message)
	})
}

func TestTheSameWrongAnswerCostsNothing(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		a := newArena(t, bottest.Options{DatabaseURL: url})
		ada, bo, cy := a.Join("Ada"), a.Join("Bo"), a.Join("Cy")
		a.draft("create", standin.Opt("preset", "custom"), standin.Opt("teams", 2))
		a.draft("add", riddle("Wet", "towel")...)
		a.publish(a.draft("add", riddle("Keys", "piano")...))
		a.team("Owls", ada, bo)
		a.begins(submitFile(ada, 2, "organ"), "Rejected")
		a.quiet()
		a.Restart()
		again := a.begins(submitFile(bo, 2, "Organ!"), "Rejected again. Your team has already sent that answer, so it costs nothing")
		a.Says(a.fill(bo, again.Message, "Try again", standin.Opt("answer", "ORGAN")), "costs nothing")
		a.begins(submitFile(cy, 2, "organ"), "Rejected.")
		a.begins(submitFile(ada, 1, "organ"), "Rejected.")
		a.Says(a.begins(submitFile(ada, 2, "piano"), "Accepted"), "plus 10 minutes")
	})
}

func TestTheSameWrongAnswerCostsNothingOnABoardOrTyped(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("sprint", "rotate")
	asked, err := storetest.Load(t, a.store, a.terms).Task(1, a.terms.Player(a.Member.User.ID))
	if err != nil {
		t.Fatal(err)
	}
	player := playOn(t, a.Rig, a.Member, a.open(a.Member, 1).Message, asked)
	for _, piece := range task.Numbers(1, 12) {
		player.tap(piece)
	}
	a.hides(player.press("Check"), "costs nothing")
	a.Says(player.press("Check"), "costs nothing")
	a.Says(a.Wait(submitFile(a.Member, 1, "Answer: r r r r, r r r r, r r r r")), "costs nothing")
	a.Says(a.solve(a.Member, 1), "plus 10 minutes")
}

func TestAnOriginalKeepsItsAnswersWhileACopyIsOpen(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		a := newArena(t, bottest.Options{DatabaseURL: url})
		cohost, original := a.Join("Cohost"), standin.Opt("contest", "1")
		a.Guild.SetMember(cohost.User, standin.Member{Permissions: standin.ManageServer})
		a.riddles("piano")
		a.quiet()
		a.pass(2 * time.Hour)
		a.post("is over")
		card := a.Wait(a.Member.Run("contest task", original)).Message
		a.draft("copy", original, standin.Opt("start", "in 1h"))
		a.publish(a.draft("add", riddle("New", "towel")...))

		for range 2 { // while it is planned, and while it runs
			a.Refuses(a.Member.Press(card, "Solution"), "held back")
			a.Refuses(a.Member.Press(card, "Hint"), "held back")
			a.Refuses(submitFile(a.Member, 1, "piano", original), "held back")
			a.Refuses(cohost.Run("host copy", original), "held back")
			if export := a.Wait(cohost.Run("host export", original)); recordParts(t, export.Messages...) != nil {
				t.Errorf("the record came with %q", export.Text())
			}
			a.recordText(a.Wait(a.Moderator.Run("host export", original))) // The copy's author knows its answers.
			a.quiet()
			a.pass(time.Hour + time.Minute)
		}
		a.Says(a.Wait(a.Member.Press(card, "Solution")), "piano")
	})
}

func TestWhoeverTookPartIsCounted(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		a := newArena(t, bottest.Options{DatabaseURL: url})
		ann, bob, cy := a.Join("Ann"), a.Join("Bob"), a.Join("Cy")
		closes := func(season, winner string) {
			a.Wait(a.Moderator.Run("host close"))
			a.Says(a.post("The season **"+season), "**"+winner+"** wins")
		}
		a.host("sprint", "rotate", standin.Opt("season", "Spring"))
		a.race(bob, ann)
		a.Wait(a.Moderator.Run("host disqualify", standin.Opt("member", bob.User.ID), standin.Opt("contest", "1")))
		a.Says(a.post("corrected"), "**Ann** wins")
		a.Says(a.Wait(ann.Run("me stats")), "won 1")
		closes("Spring", "Ann")

		for _, players := range [][]standin.Seat{{bob}, {bob}, {cy}} {
			a.host("sprint", "rotate", standin.Opt("season", "Summer"))
			a.Says(a.race(players...), "played alone")
		}
		a.forget(cy)
		closes("Summer", "Bob")
	})
}

func TestAPlayerIsToldWhenACorrectionTakesTheirSolve(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	ada, bo := a.Join("Ada"), a.Join("Bo")
	a.riddles("sponge | towel", "piano")
	a.begins(submitFile(ada, 1, "sponge"), "Accepted")
	a.begins(submitFile(bo, 1, "towel"), "Accepted")
	a.mend(1, "towel")
	a.Says(a.post("has corrected"), "no longer solved by **Ada**.")
	a.Says(a.open(ada, 1), "Your solve no longer counts")
	a.Says(a.Wait(ada.Run("contest task")), "no longer solved")
	a.hides(a.open(bo, 1), "no longer")
	a.begins(submitFile(ada, 1, "towel"), "Accepted")
	a.hides(a.open(ada, 1), "no longer")
}

func TestACorrectionNamesNobodyWhoseSolveTheFreezeHides(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	ada := a.Join("Ada")
	a.draft("create", standin.Opt("preset", "sprint"), standin.Opt("puzzles", "rotate"), standin.Opt("duration", "100m"))
	a.publish(a.draft("add", riddle("Wet", "sponge")...))
	a.quiet()
	a.pass(90 * time.Minute)
	a.begins(submitFile(ada, 2, "sponge"), "Accepted")
	a.mend(2, "towel")
	a.hides(a.post("has corrected"), "Ada")
	a.Says(a.open(ada, 2), "Your solve no longer counts")
}

func TestTheExportOfARaceWithPointsEndsWithThem(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.draft("create", standin.Opt("preset", "sprint"), standin.Opt("puzzles", "rotate"), standin.Opt("teams", 2))
	a.publish(a.draft("add", riddle("Wet", "towel", standin.Opt("points", 7))...))
	a.team("Owls", a.Member)
	a.pass(3 * time.Minute)
	a.begins(submitFile(a.Member, 2, "towel"), "Accepted")
	want := "rank,user_id,name,solved,score,members,points\n1," + a.Member.User.ID + ",Owls,1,3.00,Member 1,7\n"
	if got := string(a.file(a.Wait(a.Moderator.Run("host export")).Message, "standings.csv")); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestConsentOutlastsAFormAndItsWithdrawalReachesThePosts(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	juror, consent := a.seatJury(), standin.Opt("consent", true)
	source := standin.Attach("source", "a.py", []byte("neat"))
	a.host("wundernut", "rotate")
	a.post("has started")
	entered := a.solve(a.Member, 1, source, consent)
	for button, reply := range map[string]*standin.Interaction{
		"Answer":    submitFile(a.Member, 1, a.right(a.Member, 1), consent),
		"Edit":      submitFile(a.Member, 1, "?!", source, consent),
		"Try again": submitFile(a.Member, 1, a.wrong(a.Member, 1), source, consent),
	} {
		if !a.Wait(a.Member.Press(a.Wait(reply).Message, button)).Form.Field("consent").Default {
			t.Errorf("%s loses the tick", button)
		}
	}
	if !a.Wait(a.Member.Run("submit", consent)).Form.Field("consent").Default ||
		a.Wait(a.Member.Run("submit")).Form.Field("consent").Default {
		t.Error("the form does not follow the option")
	}

	a.quiet()
	a.pass(2 * time.Hour)
	a.fill(juror, a.Wait(juror.Run("jury next")).Message, "Score", standin.Opt("elegance", "8"), standin.Opt("performance", "7"))
	a.Wait(juror.Run("jury finalize"))
	first := a.post("played alone")
	a.Wait(a.Moderator.Run("host disqualify", standin.Opt("member", a.Join("Bo").User.ID), standin.Opt("contest", "1")))
	a.file(first, "task-1-winner.py")
	a.file(a.post("corrected"), "task-1-winner.py")
	if !a.Wait(juror.Run("contest results")).Private() {
		t.Error("a reply that cannot be edited shows the source to all")
	}
	a.Says(a.Wait(a.Member.Press(entered.Message, "Keep my source to the jury")), "Only the jury")
	a.Until("no post has the source", func() bool {
		return len(a.post("played alone").Attachments)+len(a.post("corrected").Attachments) == 0
	})
	if edited := a.post("played alone"); edited.Text() != first.Text() {
		t.Errorf("the post has become %q, from %q", edited.Text(), first.Text())
	}
}

// postSource holds a contest whose results show its one player's source.
func (a *arena) postSource() {
	juror := a.seatJury()
	a.host("wundernut", "rotate")
	a.solve(a.Member, 1, standin.Attach("source", "a.py", []byte("neat")), standin.Opt("consent", true))
	a.quiet()
	a.pass(2 * time.Hour)
	a.fill(juror, a.Wait(juror.Run("jury next")).Message, "Score", standin.Opt("elegance", "8"), standin.Opt("performance", "7"))
	a.Wait(juror.Run("jury finalize"))
	a.file(a.post("played alone"), "task-1-winner.py")
}

func TestForgettingTakesASourceOffTheResults(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		a := newArena(t, bottest.Options{DatabaseURL: url})
		a.postSource()
		a.forget(a.Member)
		if edited := a.post("**(forgotten)** played alone"); len(edited.Attachments) != 0 {
			t.Errorf("the post keeps %s", edited.Attachments[0].Filename)
		}
	})
}

func TestForgettingCanBeRepeatedUntilTheSourceIsOffTheResults(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{Faulty: true})
	a.postSource()
	mend := a.breakInserts("posts")
	a.forget(a.Member)
	mend()
	a.forget(a.Member)
	if edited := a.post("**(forgotten)** played alone"); len(edited.Attachments) != 0 {
		t.Errorf("the post keeps %s", edited.Attachments[0].Filename)
	}
}
