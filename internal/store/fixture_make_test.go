package store_test

import (
	"flag"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/contest/contesttest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

var fixture = flag.String("fixture", "", "make a new fixture database at this path")

// TestMakeFixture plays every feature through the real bot, and saves the
// database with an account of what this release reads in it.
func TestMakeFixture(t *testing.T) {
	if *fixture == "" {
		t.Skip("runs only with -fixture")
	}
	c := openClub(t)
	c.playDailies()
	c.playOwnProblems()
	c.playMastermind()
	c.playRace("sprint")
	c.playRace("codejam")
	c.playGolf()
	c.playWundernut()
	c.playRiddleNight()
	c.playDuel()
	c.playCup()
	c.Wait(c.members[0].Run("me hide"))
	c.Wait(c.members[2].Press(c.Wait(c.members[2].Run("me forget")).Message, "Forget me"))
	c.leaveLooseEnds()
	c.Stop()

	if err := store.Backup(t.Context(), c.Config.DatabaseURL, *fixture); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(accountPath(*fixture), []byte(account(t, c.store)), 0o644); err != nil {
		t.Fatal(err)
	}
}

// A club is a server whose clock stands still until it is moved.
type club struct {
	*bottest.Rig
	t       *testing.T
	store   *store.Store
	members []standin.Seat
	juror   standin.Seat
	elapsed atomic.Int64
	terms   history.Terms // of the latest contest
}

func openClub(t *testing.T) *club {
	c := &club{t: t}
	c.Rig = bottest.Start(t, bottest.Options{Now: c.now, Faulty: true})
	c.store = storetest.Open(t, c.Config.DatabaseURL)
	c.members, c.juror = []standin.Seat{c.Member, c.Join("Member 2"), c.Join("Member 3")}, c.Join("Juror")
	jury := c.Guild.AddRole("Jury")
	c.Guild.SetMember(c.juror.User, standin.Member{Roles: []*standin.Role{jury}})
	c.host("setup", standin.Opt("timezone", "Europe/Helsinki"), standin.Opt("ping", c.Guild.AddRole("Players").ID), standin.Opt("jury", jury.ID))
	return c
}

func (c *club) now() time.Time { return noon.Add(time.Duration(c.elapsed.Load())) }

func (c *club) pass(d time.Duration) { c.elapsed.Add(int64(d)) }

func (c *club) host(subcommand string, args ...standin.Arg) standin.Answer {
	return c.Wait(c.Moderator.Run("host "+subcommand, args...))
}

func (c *club) fill(seat standin.Seat, message standin.Message, button, field, value string) standin.Answer {
	return c.Wait(seat.Submit(c.Wait(seat.Press(message, button)).Form, standin.Opt(field, value)))
}

// await waits for the database to come into a state.
func (c *club) await(state func(*store.Tx) (bool, error)) {
	c.Until("the database is ready", func() bool { return storetest.Get(c.t, c.store, state) })
}

func (c *club) playDailies() {
	service := daily.Service{Store: c.store, Now: c.now}
	for days := range 3 {
		stored, err := service.Puzzle(c.t.Context(), c.Guild.ID, daily.On(c.now(), time.UTC))
		if err != nil {
			c.t.Fatal(err)
		}
		made, err := stored.Task()
		if err != nil {
			c.t.Fatal(err)
		}
		for _, member := range c.members[:3-days] {
			rule := c.Wait(member.Press(c.Wait(member.Run("daily")).Message, "Rule"))
			c.Says(c.fill(member, rule.Message, "Answer", "answer", made.Solution), "Right!")
		}
		c.pass(24 * time.Hour)
	}
}

// playOwnProblems leaves a problem that was shown and answered, one that waits, and a proposal.
func (c *club) playOwnProblems() {
	problem := func(title string, more ...standin.Arg) []standin.Arg {
		return append(more, standin.Opt("title", title), standin.Opt("statement", "What gets wetter as it dries?"),
			standin.Opt("answer", "towel"), standin.Opt("solution", "It dries something else."))
	}
	c.host("problem", problem("Wet", standin.Attach("file", "clue.txt", []byte("bathroom")))...)
	c.host("problem", problem("Wetter", standin.Opt("date", c.now().AddDate(2, 0, 0).Format(time.DateOnly)))...)
	c.Wait(c.members[1].Run("propose", problem("Wettest")...))
	question := c.Wait(c.members[0].Run("daily")).Message
	c.fill(c.members[0], question, "Answer", "answer", "sponge")
	c.Says(c.fill(c.members[0], question, "Answer", "answer", "A towel."), "Right!")
	c.pass(24 * time.Hour)
}

func (c *club) playMastermind() {
	for i, seat := range []standin.Seat{c.members[0], c.members[1].User.DM()} {
		game := c.fill(seat, c.Wait(seat.Run("mastermind play")).Message, "Type", "guess", "AABB")
		for _, label := range [][]string{{game.Buttons()[2]}, {"Give up", "Yes, give up"}}[i] {
			game = c.Wait(seat.Press(game.Message, label))
		}
	}
}

func (c *club) publish(preset string, args ...standin.Arg) {
	c.publishDraft(c.host("create", append(args, standin.Opt("preset", preset))...))
}

func (c *club) publishDraft(preview standin.Answer) {
	c.Says(c.Wait(c.Moderator.Press(preview.Message, "Publish")), "Published")
	c.terms = storetest.Get(c.t, c.store, func(tx *store.Tx) (store.Listing, error) { return tx.Contest(c.Guild.ID, c.terms.Number+1) }).Terms
}

func (c *club) submit(seat standin.Seat, number int, right bool, args ...standin.Arg) {
	answer, verdict := contesttest.Right, "Accepted"
	if !right {
		answer, verdict = contesttest.Wrong, "Rejected"
	}
	c.pass(time.Minute)
	file := standin.Attach("file", "answer.txt", []byte(answer(c.t, c.terms, seat.User.ID, number)))
	c.Says(c.Wait(seat.Run("submit", append(args, standin.Opt("task", number), file)...)), verdict)
}

func (c *club) awaitResults() {
	c.Until("the results are final", func() bool { return storetest.Load(c.t, c.store, c.terms).Settled() })
}

func (c *club) playRace(preset string) {
	c.publish(preset, standin.Opt("title", "Spring "+preset+" 🧩"), standin.Opt("season", "Spring"))
	c.submit(c.members[1], 1, false)
	for i, member := range c.members {
		for number := range len(c.terms.Puzzles) - 2*i {
			c.submit(member, number+1, true)
		}
	}
	if preset == "sprint" {
		c.host("extend", standin.Opt("duration", "15m"), standin.Opt("reason", "A late start"))
		c.host("void", standin.Opt("task", 2), standin.Opt("reason", "It was spoiled"))
		c.pass(50 * time.Minute)
		c.submit(c.members[1], 6, true) // in the freeze
	} else {
		c.host("disqualify", standin.Opt("member", c.members[0].User.ID), standin.Opt("reason", "Shared answers"))
	}
	c.pass(time.Hour)
	c.awaitResults()
}

func (c *club) playGolf() {
	c.publish("golf")
	for i, member := range c.members[:2] {
		for number := range len(c.terms.Puzzles) - i {
			c.submit(member, number+1, true)
		}
	}
	c.host("end", standin.Opt("reason", "Everyone is done"))
	c.pass(time.Minute)
	c.awaitResults()
}

func (c *club) playWundernut() {
	c.publish("wundernut", standin.Opt("puzzles", "classify"))
	for i, member := range c.members[:2] {
		c.submit(member, 1, true, standin.Attach("source", "main.go", []byte("package main\n")), standin.Opt("consent", i == 0))
	}
	c.pass(time.Hour)
	for _, mark := range []string{"4", "5"} {
		form := c.Wait(c.juror.Press(c.Wait(c.juror.Run("jury next")).Message, "Score")).Form
		c.Says(c.Wait(c.juror.Submit(form, standin.Opt("elegance", mark), standin.Opt("performance", "3"))), "You gave")
	}
	c.Says(c.Wait(c.juror.Run("jury finalize")), "final")
	c.awaitResults()
}

// playRiddleNight has the host's own tasks, a team, a hint, a question and a mended answer.
func (c *club) playRiddleNight() {
	c.host("create", standin.Opt("preset", "custom"), standin.Opt("teams", 2), standin.Opt("season", "Spring"))
	c.host("add", standin.Opt("title", "Keys"), standin.Opt("statement", "What has 88 keys?"),
		standin.Opt("answer", "piano"), standin.Opt("hint", "Music"), standin.Opt("points", 3))
	c.publishDraft(c.host("add", standin.Opt("puzzle", "classify"), standin.Attach("file", "rows.txt", []byte("#.###\n##\n"))))

	founder, partner, alone := c.members[0], c.members[1], c.members[2]
	c.Wait(founder.Run("team create", standin.Opt("name", "Owls")))
	c.Wait(partner.Press(c.Wait(founder.Run("team invite", standin.Opt("member", partner.User.ID))).Message, "Join"))
	c.Wait(founder.Press(c.Wait(founder.Run("contest task", standin.Opt("task", 1))).Message, "Hint (adds 15 minutes)"))
	c.Wait(partner.Run("contest ask", standin.Opt("question", "With an article?"), standin.Opt("task", 1)))
	c.fill(c.Moderator, c.host("questions").Message, "Reply to the asker", "reply", "Either way")
	c.host("announce", standin.Opt("text", "Good luck"))
	c.pass(time.Minute)
	c.Says(c.Wait(partner.Run("submit", standin.Opt("task", 1), standin.Opt("answer", "organ"))), "Rejected")
	c.Says(c.Wait(alone.Run("submit", standin.Opt("task", 2), standin.Opt("answer", "gliding blinking"))), "Accepted")
	c.host("mend", standin.Opt("task", 1), standin.Opt("answer", "piano | organ"))
	c.pass(time.Hour)
	c.awaitResults()
}

func (c *club) playDuel() {
	channel := c.Guild.AddChannel("duels")
	challenger, opponent := channel.As(c.members[0].User), channel.As(c.members[1].User)
	showing := func(phrase string) standin.Message {
		c.Until(phrase, func() bool { return len(channel.Posts()) > 0 && strings.Contains(channel.Posts()[0].Content, phrase) })
		return channel.Posts()[0]
	}
	c.Wait(challenger.Run("duel"))
	c.Wait(opponent.Press(showing("challenges"), "Accept"))
	c.Wait(opponent.Press(c.Wait(opponent.Press(showing("0–0"), "Give up")).Message, "Yes, give up"))
	showing("gave up")
}

// playCup leaves a cup of two whose final a host awarded.
func (c *club) playCup() {
	channel := c.Guild.AddChannel("cup")
	host := channel.As(c.Moderator.User)
	post := func(n int) standin.Message {
		c.Until("the cup posts", func() bool { return len(channel.Posts()) > n })
		return channel.Posts()[n]
	}
	c.Wait(host.Press(c.Wait(host.Run("host cup", standin.Opt("season", "Spring"))).Message, "Publish"))
	for _, member := range c.members[:2] {
		c.Wait(channel.As(member.User).Press(post(0), "Join"))
	}
	c.Wait(host.Press(post(0), "Start now"))
	c.Wait(host.Submit(c.Wait(host.Press(post(1), "Award")).Form, standin.Opt("winner", "2")))
	c.Until("the cup's post has its champion", func() bool {
		c.pass(time.Second) // Its edits are paced.
		return strings.Contains(channel.Posts()[0].Content, "champion")
	})
}

// leaveLooseEnds leaves a cancelled contest, a running series, a draft, a refused post and a removed server.
func (c *club) leaveLooseEnds() {
	c.publish("golf", standin.Opt("start", "in 2h"))
	c.host("cancel", standin.Opt("reason", "A clash"))
	c.publish("sprint", standin.Opt("duration", "7d"), standin.Opt("level", "hard"), standin.Opt("puzzles", "solitaire"),
		standin.Opt("repeat", "weekly"))
	c.submit(c.members[0], 1, true)
	c.host("create", standin.Opt("preset", "codejam"), standin.Opt("puzzles", "classify"),
		standin.Attach("file", "rows.txt", []byte("#.###\n")))

	closed := c.Guild.AddChannel("closed")
	c.host("daily", standin.Opt("channel", closed.ID), standin.Opt("time", "02:30"))
	c.await(func(tx *store.Tx) (bool, error) {
		dump := tx.Dump()
		return len(dump["posts"]) == 0, nil
	})
	closed.SetBotPermissions(standin.ViewChannel)
	c.pass(24 * time.Hour)
	other := c.Discord.AddGuild("Another club")
	other.RemoveBot()
	c.await(func(tx *store.Tx) (bool, error) {
		dump := tx.Dump()
		return len(dump["servers"]) == 2 && len(dump["posts"]) == 1 && strings.Contains(dump["posts"][0], "permission"), nil
	})
}
