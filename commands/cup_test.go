package commands_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/knockout"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
	"github.com/gridbot/gridbot/internal/testenv"
)

// hostCup publishes a cup in the arena's channel, and has new members join it.
func (a *arena) hostCup(names []string, options ...standin.Arg) (post standin.Message, players []standin.Seat) {
	a.t.Helper()
	preview := a.Wait(a.Moderator.Run("host cup", options...))
	a.Says(a.Wait(a.Moderator.Press(preview.Message, "Publish")), "Published")
	post = a.post("is a knock-out")
	for _, name := range names {
		players = append(players, a.Join(name))
		a.begins(players[len(players)-1].Press(post, "Join"), "You are in")
	}
	return post, players
}

// cupShows waits until the channel's first post has a phrase in its text or its picture's description.
func (a *arena) cupShows(phrase string) (post standin.Message) {
	a.t.Helper()
	a.Until("the cup's post to show "+phrase, func() bool {
		a.pass(50 * time.Millisecond) // Its edits are paced.
		post = a.Channel.Posts()[0]
		picture, _ := post.File("bracket.png")
		return strings.Contains(post.Text()+picture.Description, phrase)
	})
	return post
}

// announces waits until the channel's last post has a phrase, which the cup's own may have sooner.
func (a *arena) announces(phrase string) {
	a.t.Helper()
	a.Until("the last post to say "+phrase, func() bool {
		posts := a.Channel.Posts()
		return strings.Contains(posts[len(posts)-1].Content, phrase)
	})
}

// outwait moves the clock once all posts are sent, since a round counts from the arrival of its message.
func (a *arena) outwait(d time.Duration) {
	a.t.Helper()
	a.Until("the outbox is empty", func() bool {
		_, err := store.Get(a.t.Context(), a.store, func(tx *store.Tx) (store.Delivery, error) {
			return tx.DueDelivery(a.Config.Now().Add(time.Minute), "")
		})
		a.pass(50 * time.Millisecond) // Edits are paced.
		return errors.Is(err, store.ErrNotFound)
	})
	a.pass(d)
}

// giveUpMatch has a player give up the duel that the other has just begun.
func (a *arena) giveUpMatch(seat standin.Seat, score string) {
	a.t.Helper()
	asked := a.Wait(seat.Press(a.post(score), "Give up"))
	a.Wait(seat.Press(asked.Message, "Yes, give up"))
}

func TestACupFromPreviewToChampion(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		t.Parallel()
		a := newArena(t, bottest.Options{DatabaseURL: url})
		role := a.championRole()
		a.grant(standin.ManageRoles)
		a.Wait(a.setUp(standin.Opt("champion", role.ID)))
		post, players := a.hostCup([]string{"Ann", "Bob", "Cy", "Di", "Ed", "Flo"},
			standin.Opt("title", "Open"), standin.Opt("season", "Spring"), standin.Opt("round", "1h"))
		ann, bob, cy, di, ed, flo := players[0], players[1], players[2], players[3], players[4], players[5]
		a.begins(flo.Press(post, "Leave"), "You are not in")
		a.begins(ann.Press(post, "Join"), "You are in")
		a.Refuses(ann.Press(post, "Start now"), "for the cup's host")
		a.begins(a.Moderator.Press(a.cupShows("5 players"), "Start now"), "The cup has started")

		quarter, semi := a.post("Quarter-final: **Di** against **Ed**"), a.post("Semi-final: **Bob** against **Cy**")
		var pinged []string
		for _, ping := range a.Discord.Pings() {
			pinged = append(pinged, strings.Trim(ping.Mention, "<@>"))
		}
		if want := []string{di.User.ID, ed.User.ID, bob.User.ID, cy.User.ID}; !slices.Equal(pinged, want) {
			t.Errorf("the bot pinged %q, want %q", pinged, want)
		}
		a.Refuses(ann.Press(quarter, "Ready"), "two other members")
		a.Refuses(ann.Press(quarter, "Award"), "for the cup's host")
		a.begins(ed.Press(quarter, "Ready"), "You are ready")
		a.Says(a.Wait(di.Press(a.Wait(di.Press(semi, "Bracket")).Message, "Cancel the cup")), "for the cup's host")
		a.Says(a.Wait(bob.Press(a.Wait(bob.Press(semi, "Ready")).Message, "Not ready")), "You are not ready")
		a.begins(cy.Press(semi, "Ready"), "You are ready")
		a.Restart()
		a.pass(time.Minute) // An edit that was cut short waits a moment.
		a.begins(bob.Press(semi, "Ready"), "The duel is on!")
		a.giveUpMatch(bob, "**Bob** 0–0 **Cy**")
		a.post("Ratings: ")
		a.post("**Cy** won the duel.")

		a.outwait(time.Hour + knockout.Grace)
		a.post("**Ed** wins by forfeit")
		form := a.Wait(a.Moderator.Press(a.post("Semi-final: **Ann** against **Ed**"), "Award")).Form
		a.begins(a.Moderator.Submit(form, standin.Opt("winner", "5"), standin.Opt("reason", "Ann *is* ill")), "Recorded")
		a.post(`**Moderator**, as a host, awarded **Ed** their match in **Open**. Reason: Ann \*is\* ill`)
		a.Says(a.cupShows("still in: Cy, Ed."), "Rulings", "ill")

		export := string(a.file(a.Wait(cy.Run("me export")).Message, "gridbot-data.json"))
		if !strings.Contains(export, `"title": "Open"`) || !strings.Contains(export, `"reason": "won"`) {
			t.Errorf("the export lacks the cup: %s", export)
		}
		for _, seat := range []standin.Seat{cy, a.Moderator} {
			a.Wait(seat.Press(a.Wait(seat.Run("me forget")).Message, "Forget me"))
		}
		a.post("**Ed** is the champion of **Open**")
		a.holds(role, "Ed")
		a.cupShows("**(forgotten)**, as a host")
		a.hides(a.cupShows("Ed is the champion."), "Cy", "Moderator", "ill")
		a.Says(a.Wait(ann.Run("leaderboard", standin.Opt("of", "season"))),
			"1 100   1   1  Ed", "2  60   1   0 >Ann", "2  60   1   0  Bob", "4  43   1   0  Di")
	})
}

func TestACupRefusesOddTimesAndCanBeCalledOff(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	for _, round := range []string{"9m", "8d"} {
		a.Refuses(a.Moderator.Run("host cup", standin.Opt("round", round)), "from 10 minutes to 7 days")
	}
	for _, start := range []string{"now", "in 31d"} {
		a.Refuses(a.Moderator.Run("host cup", standin.Opt("start", start)), "need time to join")
	}
	stale := a.Wait(a.Moderator.Run("host cup"))
	a.hostCup([]string{"Ann"})
	a.pass(15*time.Minute + knockout.Grace)
	a.cupShows("is called off")
	a.Refuses(a.Moderator.Press(stale.Message, "Publish"), "start has passed")

	post, _ := a.hostCup([]string{"Bob", "Cy"})
	a.Wait(a.Moderator.Press(post, "Start now"))
	form := a.Wait(a.Moderator.Press(a.Wait(a.Moderator.Press(a.post("Final"), "Bracket")).Message, "Cancel the cup")).Form
	a.begins(a.Moderator.Submit(form), "Recorded")
	a.post("**Moderator**, as a host, cancelled **Gridbot cup**.")
	a.post("This match is off")
}

func TestAPairGetsMoreTimeAfterAnOutage(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	post, players := a.hostCup([]string{"Ann", "Bob"})
	a.Wait(a.Moderator.Press(post, "Start now"))
	a.Wait(players[0].Press(a.post("Final"), "Ready"))
	a.outwait(0)
	a.Stop()
	a.pass(time.Hour)
	a.Restart()
	call := a.post("you have more time")
	a.hides(call, players[0].User.ID)
	if pings := a.Discord.Pings(); len(pings) != 3 || !strings.Contains(pings[2].Mention, players[1].User.ID) {
		t.Errorf("the pings are %v", pings)
	}
	a.pass(9 * time.Minute)
	a.begins(players[1].Press(call, "Ready"), "The duel is on!")
}

func TestOnlyAnOutageSinceItsPublicationMovesACupsStart(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.hostCup(nil, standin.Opt("start", "in 2m"))
	a.outwait(2*time.Minute + knockout.Grace)
	a.announces("is called off")

	a.hostCup([]string{"Ann"})
	a.outwait(0)
	a.Stop()
	a.pass(time.Hour)
	a.Restart()
	call := a.post("more time to join")
	a.pass(9 * time.Minute)
	a.begins(a.Join("Bob").Press(call, "Join"), "You are in")
	a.pass(time.Minute + knockout.Grace)
	a.post("Final: **Ann** against **Bob**")
}

func TestACupEndsAlthoughAutoModBlocksWhatUsersWrote(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{Faulty: true})
	a.Guild.SetModeration(standin.Moderation{BlockedWord: "Rude"})
	post, players := a.hostCup([]string{"Rude", "Ann", "Bob"},
		standin.Opt("title", "Rude cup"), standin.Opt("season", "Rude season"))
	rude, ann := "<@"+players[0].User.ID+">", "<@"+players[1].User.ID+">"
	a.Wait(a.Moderator.Press(post, "Start now"))
	form := a.Wait(a.Moderator.Press(a.post("Semi-final"), "Award")).Form
	a.Wait(a.Moderator.Submit(form, standin.Opt("winner", "2"), standin.Opt("reason", "Rude words")))
	a.post("as a host, awarded " + ann)

	final := a.post("Final: " + rude + " against " + ann)
	a.Says(final, "Whoever is not ready forfeits <t:", "Discord blocked part of this post")
	a.begins(players[0].Press(final, "Ready"), "You are ready")
	a.begins(players[1].Press(final, "Ready"), "The duel is on!")
	a.Says(a.Wait(players[0].Press(a.post("It ends <t:"), "Play")), "Task 1")
	a.giveUpMatch(players[1], rude+" 0–0 "+ann)
	a.post(ann + " gave up")
	a.cupShows(rude + " is the champion")
	a.announces(rude + " is the champion")
	if pings := a.Discord.Pings(); len(pings) != 4+4+2 { // A match's message mentions each player twice.
		t.Errorf("want a pair's pings for two matches and a duel, got %v", pings)
	}
	a.Says(a.Wait(a.setUp()), "AutoMod")
}

func TestAChallengeIsPostedAlthoughAutoModBlocksItsName(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{Faulty: true})
	a.Guild.SetModeration(standin.Moderation{BlockedWord: "Rude"})
	rude := a.Join("Rude")
	d := a.challenge(rude)
	d.shows("<@"+rude.User.ID+"> challenges anyone", "lapses <t:")
	a.begins(d.press(rude, "Withdraw"), "You withdrew")
	d.shows("withdrew a challenge")
}

func TestACupKeepsNothingOfThoseForgottenBeforeDuringAndAfterIt(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	names := []string{"Earlybird", "Midfielder", "Duellist One", "Titleholder"}
	_, players := a.hostCup(append(names, "Stays"), standin.Opt("season", "Spring"))
	forget := func(seat standin.Seat) { a.Wait(seat.Press(a.Wait(seat.Run("me forget")).Message, "Forget me")) }
	forget(players[0])
	a.Wait(a.Moderator.Press(a.cupShows("4 players"), "Start now"))
	form := a.Wait(a.Moderator.Press(a.post("**Midfielder** against"), "Award")).Form
	a.Wait(a.Moderator.Submit(form, standin.Opt("winner", "4"), standin.Opt("reason", "Midfielder is ill")))
	forget(players[1])
	for _, seat := range players[2:4] {
		a.Wait(seat.Press(a.post("**Duellist One** against"), "Ready"))
	}
	forget(players[2])
	a.giveUpMatch(players[2], "0–0")
	a.Wait(players[3].Press(a.post("Final"), "Ready"))
	a.outwait(time.Hour)
	a.cupShows("**Titleholder** is the champion")
	forget(players[3])
	forget(players[2]) // Giving up named them in that duel again.
	a.hides(a.cupShows("(forgotten) is the champion."), names...)
	a.outwait(0)

	backup := filepath.Join(t.TempDir(), "backup.db")
	if err := store.Backup(t.Context(), a.Config.DatabaseURL, backup); err != nil {
		t.Fatal(err)
	}
	stored, err := os.ReadFile(backup)
	if err != nil {
		t.Fatal(err)
	}
	for _, seat := range players {
		for _, trace := range []string{seat.User.Name, seat.User.ID} {
			if found := bytes.Contains(stored, []byte(trace)); found != (seat.User.Name == "Stays") {
				t.Errorf("the database has %q of %s: %v", trace, seat.User.Name, found)
			}
		}
	}
}

func TestCupsOfTwoServersAndAContestShareNothingButASeason(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	spring := standin.Opt("season", "Spring")
	post, players := a.hostCup([]string{"Ann", "Bob"}, spring)
	a.host("sprint", "classify", spring, standin.Opt("level", "hard"), standin.Opt("duration", "30m"))
	a.solve(players[1], 1)
	a.solve(a.Member, 1)

	guild := a.Discord.AddGuild("Another club")
	guild.SetMember(a.Moderator.User, standin.Member{Permissions: standin.ManageServer})
	hall := guild.AddChannel("hall")
	host := hall.As(a.Moderator.User)
	a.Wait(host.Press(a.Wait(host.Run("host cup", spring)).Message, "Publish"))
	a.Until("the other cup is posted", func() bool { return len(hall.Posts()) == 1 })
	for _, seat := range []standin.Seat{players[1], a.Moderator} {
		guild.SetMember(seat.User, standin.Member{Permissions: standin.ManageServer})
		a.begins(hall.As(seat.User).Press(hall.Posts()[0], "Join"), "You are in")
	}
	a.Wait(host.Press(hall.Posts()[0], "Start now"))
	a.Wait(a.Moderator.Press(post, "Start now"))
	a.outwait(time.Hour)
	a.post("**Ann** is the champion of")
	a.post("is over")
	a.Until("the other cup has a champion", func() bool { return len(hall.Posts()) == 3 })
	season := standin.Opt("of", "season")
	a.Says(a.Wait(a.Moderator.Run("leaderboard", season)), "1 175   2   1  Bob", "2 100   1   1  Ann")
	a.Says(a.Wait(host.Run("leaderboard", season)), "1 100   1   1  Bob", "2  75   1   0 >Moderator")
}

func TestTheFullestCupFitsItsPost(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	post, _ := a.hostCup(slices.Repeat([]string{strings.Repeat("*", 32)}, knockout.MaxPlayers),
		standin.Opt("title", strings.Repeat("*", 80)))
	a.Wait(a.Moderator.Press(post, "Start now"))
	a.Until("every match is offered", func() bool { return len(a.Channel.Posts()) == 33 })
	for i, match := range a.Channel.Posts()[1:5] {
		form := a.Wait(a.Moderator.Press(match, "Award")).Form
		winner := standin.Opt("winner", []string{"22", "11", "27", "6"}[i])
		a.begins(a.Moderator.Submit(form, winner, standin.Opt("reason", strings.Repeat("*", 300))), "Recorded")
	}
	if post = a.cupShows("60 of 64"); len(post.Attachments) != 1 {
		t.Errorf("the post has %d files", len(post.Attachments))
	}
	a.Says(post, "**64**", "Earlier rulings")
}

func TestACupCountsOnlyForThoseWhoSeeItsChannel(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		t.Parallel()
		a := newArena(t, bottest.Options{DatabaseURL: url, Faulty: true})
		lobby, insiders := a.Guild.AddChannel("lobby"), a.Guild.AddRole("Insiders")
		post, players := a.hostCup([]string{"Ann", "Bob"}, standin.Opt("season", "Spring"))
		a.Wait(a.Moderator.Press(post, "Start now"))
		a.outwait(time.Hour)
		a.cupShows("**Ann** is the champion")
		a.hostCup(nil)
		a.Guild.SetMember(players[0].User, standin.Member{Roles: []*standin.Role{insiders}})
		a.Channel.MakePrivate(insiders.ID)
		a.Channel.Delete()
		a.Until("the open cup is cancelled", func() bool {
			return storetest.Read(t, a.store, func(tx *store.Tx) []store.CupKey {
				return tx.OpenCups(a.Guild.ID, time.Time{})
			}) == nil
		})
		a.Says(a.Wait(lobby.As(players[0].User).Run("leaderboard", standin.Opt("of", "season"))), "Ann", "Bob")
		a.hides(a.Wait(lobby.As(a.Member.User).Run("leaderboard", standin.Opt("of", "season"))), "Ann", "Spring")
	})
}

// Each kill comes while Ready is being pressed, which makes a duel.
func TestACupSurvivesBeingKilled(t *testing.T) {
	t.Parallel()
	binary := testenv.Build(t, ".")
	a := &arena{t: t, Rig: bottest.New(t, bottest.Options{Faulty: true})}
	a.store = storetest.Open(t, a.Config.DatabaseURL)
	process := a.Launch(binary).Ready()
	post, players := a.hostCup([]string{"P1", "P2", "P3", "P4", "P5"})
	a.Wait(a.Moderator.Press(post, "Start now"))
	random := rand.New(rand.NewPCG(5, 64))
	for _, pair := range [][2]int{{4, 5}, {2, 3}, {1, 5}, {3, 5}} {
		match := a.post(fmt.Sprintf("**P%d** against **P%d**", pair[0], pair[1]))
		loser, winner := players[pair[0]-1], players[pair[1]-1]
		a.Wait(loser.Press(match, "Ready"))
		pressed := winner.Press(match, "Ready")
		time.Sleep(time.Duration(random.IntN(8000)) * time.Microsecond)
		a.kill(process)
		process = a.Launch(binary).Ready()
		pressed.Redeliver()
		a.giveUpMatch(loser, fmt.Sprintf("**P%d** 0–0 **P%d**", pair[0], pair[1]))
	}
	a.announces("**P5** is the champion of")
	if posts := a.Channel.Posts(); len(posts) != 1+4+4+1 {
		t.Errorf("there are %d posts, want the cup's, four matches, four duels and the champion's", len(posts))
	}
}
