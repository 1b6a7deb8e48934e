package commands_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// listings returns the server's contests, newest first.
func (a *arena) listings() []store.Listing {
	return storetest.Read(a.t, a.store, func(tx *store.Tx) []store.Listing {
		return tx.Contests(a.Guild.ID, a.Discord.Now())
	})
}

// postsWith waits until so many of the bot's posts have a phrase, and returns the last of them.
func (a *arena) postsWith(count int, phrase string) standin.Message {
	a.t.Helper()
	var posts []standin.Message
	a.Until(fmt.Sprint(count, " posts with ", phrase), func() bool {
		posts = slices.DeleteFunc(a.Channel.Posts(), func(m standin.Message) bool { return !strings.Contains(m.Content, phrase) })
		return len(posts) >= count
	})
	if len(posts) != count {
		a.t.Fatalf("%d posts have %q, want %d", len(posts), phrase, count)
	}
	return posts[count-1]
}

// quiet waits until the bot has nothing to post, since moving the clock would end a lease, and stopping leave one.
func (a *arena) quiet() {
	a.t.Helper()
	a.Until("the bot has nothing to post", func() bool {
		return storetest.Get(a.t, a.store, func(tx *store.Tx) (bool, error) {
			if due := tx.DueContests(a.Discord.Now()); len(due) > 0 {
				return false, nil
			}
			post, err := tx.DueDelivery(a.Discord.Now().Add(10*time.Second), "")
			if errors.Is(err, store.ErrNotFound) {
				return true, nil
			}
			return post.Refusal != "", err
		})
	})
}

// solveFirstTask works for a contest of any tasks, such as a series gives.
func (a *arena) solveFirstTask(seat standin.Seat) {
	a.t.Helper()
	c := storetest.Load(a.t, a.store, a.terms)
	own, err := c.Task(1, c.Player(seat.User.ID))
	if err != nil {
		a.t.Fatal(err)
	}
	a.begins(submitFile(seat, 1, own.Solution), "Accepted")
}

// race has players solve the first task of the latest contest in this order, and waits for its results.
func (a *arena) race(players ...standin.Seat) standin.Message {
	a.t.Helper()
	latest := a.listings()[0]
	a.terms = latest.Terms
	a.quiet()
	a.pass(max(0, latest.Start.Sub(a.Discord.Now())))
	for _, player := range players {
		a.quiet()
		a.pass(time.Minute)
		a.solveFirstTask(player)
	}
	over := len(slices.DeleteFunc(a.Channel.Posts(), func(m standin.Message) bool { return !strings.Contains(m.Content, "is over") }))
	a.quiet()
	a.pass(latest.Ends.Sub(a.Discord.Now()) + 3*time.Second)
	a.quiet()
	return a.postsWith(over+1, "is over")
}

// ranks compares a leaderboard's lines, with their spacing evened out.
func (a *arena) ranks(m interface{ Text() string }, want ...string) {
	a.t.Helper()
	var got []string
	if parts := strings.Split(m.Text(), "```"); len(parts) > 1 {
		for _, line := range strings.Split(strings.TrimSpace(parts[1]), "\n")[1:] {
			got = append(got, strings.Join(strings.Fields(line), " "))
		}
	}
	if !slices.Equal(got, want) {
		a.t.Errorf("the table is %q, want %q, in:\n%s", got, want, m.Text())
	}
}

func (a *arena) season(seat standin.Seat) standin.Answer {
	return a.Wait(seat.Run("leaderboard", standin.Opt("of", "season")))
}

func TestSeasonFollowsResultsRulingsAndForgetting(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		t.Parallel()
		a := newArena(t, bottest.Options{DatabaseURL: url})
		ann, bob, cy := a.Join("Ann"), a.Join("Bob"), a.Join("Cy")
		a.Says(a.season(ann), "There is none yet")
		a.host("sprint", "rotate", standin.Opt("repeat", "weekly"), standin.Opt("season", " Spring  `27 "))
		a.Says(a.season(ann), "No contest of this season")

		results := a.race(ann, bob, cy)
		a.ranks(a.Wait(bob.Press(results, "Season")), "1 100 1 1 Ann", "2 75 1 0 >Bob", "3 60 1 0 Cy")
		a.race(bob, ann)
		a.race() // Nobody came, so it does not count.
		a.Restart()
		a.ranks(a.season(cy), "1 175 2 1 Ann", "1 175 2 1 Bob", "3 60 1 0 >Cy")

		a.Wait(a.Moderator.Run("host disqualify", standin.Opt("member", ann.User.ID), standin.Opt("contest", "1")))
		a.postsWith(1, "corrected")
		a.ranks(a.season(cy), "1 200 2 2 Bob", "2 75 1 0 Ann", "2 75 1 0 >Cy")

		a.Says(a.Wait(a.Moderator.Run("host close", standin.Opt("next", "Summer"))),
			"is closed", "Contest 4, with the rest of its series, now counts in **Summer**")
		final := a.postsWith(1, "**Bob** wins! The season")
		bottest.OnePicture(t, final, "leaderboard.png")
		a.Refuses(a.Moderator.Run("host close", standin.Opt("season", "spring `27")), "already closed")
		a.Refuses(a.Moderator.Run("host create", standin.Opt("preset", "sprint"), standin.Opt("season", "SPRING `27")), "closed")
		a.Refuses(ann.Run("leaderboard", standin.Opt("season", "Autumn")), "no season called")

		a.race(cy, ann)
		a.ranks(a.season(bob), "1 100 1 1 Cy", "2 75 1 0 Ann")
		a.Wait(a.Moderator.Run("host disqualify", standin.Opt("member", bob.User.ID), standin.Opt("contest", "2")))
		a.postsWith(1, "**Ann** and **Bob** share first place! The season")

		export := a.Wait(ann.Run("me export")).Message.Attachments[0].Data
		if got := strings.Join(strings.Fields(string(export)), ""); !strings.Contains(got, `"season":"Summer","name":"Ann","rank":2,"points":75`) {
			t.Errorf("the export lacks the season: %s", export)
		}
		a.forget(ann)
		a.ranks(a.Wait(ann.Press(final, "Season")), "1 100 1 1 Bob", "2 75 1 0 Cy")
		a.race(a.Join("Di"), ann)
		a.ranks(a.season(bob), "1 100 1 1 Cy", "1 100 1 1 Di", "3 75 1 0 Ann")
	})
}

func (a *arena) forget(seat standin.Seat) {
	question := a.Wait(seat.Run("me forget"))
	a.Wait(seat.Press(question.Message, question.Message.Components[0].Components[0].Label))
}

func TestSeasonClosesOnlyOverNoContestUnderWay(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.Refuses(a.Moderator.Run("host close"), "o season is open")
	a.host("sprint", "rotate", standin.Opt("season", "Cup"))
	a.solve(a.Member, 1)
	a.Refuses(a.Moderator.Run("host close"), "has begun")
	a.Refuses(a.Moderator.Run("host close", standin.Opt("next", "cup")), "give a new name")
	a.Wait(a.Moderator.Run("host cancel"))
	a.host("sprint", "rotate", standin.Opt("season", "cup"), standin.Opt("start", "in 2h"))
	preview := a.Wait(a.Moderator.Run("host copy", standin.Opt("season", "cup")))
	a.Says(a.Wait(a.Moderator.Run("host close")), "Contest 2 now counts in no season")
	a.Refuses(a.Moderator.Press(preview.Message, "Publish"), "is closed", "/host draft")
	preview = a.Wait(a.Moderator.Run("host draft", standin.Opt("season", "Plate")))
	a.Wait(a.Moderator.Press(preview.Message, "Publish"))
	a.post("It counts in the season **Plate**")
	a.Says(a.post("The season **Cup** is over"), "There is no winner", "nobody ranked")
}

func TestASeasonInWhichNothingCountsHasNoWinner(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	ann, bob := a.Join("Ann"), a.Join("Bob")
	a.host("sprint", "rotate,rotate", standin.Opt("season", "Cup"))
	a.miss(ann, 2)
	a.miss(bob, 2)
	a.race(ann, bob)
	a.ranks(a.season(ann), "1 100 1 1 >Ann", "2 75 1 0 Bob")
	a.Wait(a.Moderator.Run("host void", standin.Opt("task", 1)))
	a.postsWith(1, "corrected")
	a.ranks(a.season(ann), "1 1 1 0 >Ann", "1 1 1 0 Bob")
	a.Wait(a.Moderator.Run("host close"))
	a.Says(a.post("The season **Cup** is over"), "There is no winner")
}

func TestCorrectingAnOldContestKeepsASeasonsNewerNames(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	ann, bob := a.Join("Ann"), a.Join("Bob")
	a.host("sprint", "rotate", standin.Opt("season", "Cup"), standin.Opt("repeat", "daily"))
	a.race(ann, bob)
	a.Guild.SetMember(ann.User, standin.Member{Nick: "Annie"})
	a.race(ann, bob)
	a.Wait(a.Moderator.Run("host disqualify", standin.Opt("member", bob.User.ID), standin.Opt("contest", "1")))
	a.postsWith(1, "corrected")
	a.ranks(a.season(bob), "1 200 2 2 Annie", "2 75 1 0 >Bob")
}

func TestPostersFollowACancellingAndAClosing(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("sprint", "rotate", title("Dropped"), standin.Opt("start", "in 1h"))
	a.post("**Dropped** starts")
	a.pass(time.Hour)
	a.post("**Dropped** has started")
	a.Wait(a.Moderator.Run("host cancel"))
	if poster := a.postsWith(2, "**Dropped** was cancelled"); len(poster.Embeds) > 0 || len(poster.Buttons()) > 1 {
		t.Errorf("a cancelled contest's poster is %q, with %q", poster.Text(), poster.Buttons())
	}

	a.host("sprint", "rotate", standin.Opt("start", "in 1h"), standin.Opt("season", "Spring"))
	a.post("counts in the season **Spring**")
	a.Wait(a.Moderator.Run("host close", standin.Opt("next", "Summer")))
	a.post("counts in the season **Summer**")
	a.Wait(a.Moderator.Run("host close"))
	a.Until("the poster names no season", func() bool {
		return !slices.ContainsFunc(a.Channel.Posts(), func(m standin.Message) bool { return strings.Contains(m.Content, "counts in") })
	})
}
