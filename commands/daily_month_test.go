package commands_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// The days of a month of problems that are not simply the sheet's next row.
const (
	wrongKeyDay       = 5
	proposalDay       = 21
	gapStart, gapEnd  = 22, 24
	daysInProblemTest = 31
)

// problemOf names a server's problem of a day. Its statement, answer and solution all contain that name.
func problemOf(server, day int) string { return fmt.Sprintf("s%dd%02d", server, day) }

// monthSheet has the days before the proposal in order, and those after the gap by date.
func monthSheet(server int) []byte {
	sheet := []byte("title,statement,answer,solution,date\n")
	for day := 1; day <= daysInProblemTest; day++ {
		name, date := problemOf(server, day), ""
		answer := "key" + name
		switch {
		case day == wrongKeyDay:
			answer = "typo"
		case day > gapEnd:
			date = fmt.Sprintf("2027-03-%02d", day)
		case day >= proposalDay:
			continue
		}
		sheet = fmt.Appendf(sheet, "Title %s,Question %[1]s,%s,Reasoning %[1]s,%[3]s\n", name, answer, date)
	}
	return sheet
}

// newMonthOfProblems has each host go from a sheet to a month of dailies. A club's first channel is its staff's.
func newMonthOfProblems(t *testing.T, url string, start time.Time) *month {
	m, guilds := launchMonth(t, url, start, 26)
	ann, bob := m.Discord.AddUser("Ann"), m.Discord.AddUser("Bob")
	for server, guild := range guilds {
		in := func(name string) *arena { return m.inNewChannel(guild, name) }
		c := club{contests: in("staff"), dailies: in("dailies"), ann: ann, bob: bob}
		host := c.dailies.Moderator
		guild.SetMember(host.User, standin.Member{Permissions: standin.ManageServer})
		m.Says(m.Wait(host.Run("host queue", standin.Attach("file", "term.csv", monthSheet(server)))), "27 problems")
		m.Wait(host.Run("host daily", standin.Opt("timezone", "Berlin")))
		c.contests.Channel.MakePrivate(host.User.ID)
		m.Wait(host.Run("host setup", standin.Opt("staff", c.contests.Channel.ID)))
		m.clubs = append(m.clubs, c)
	}
	return m
}

func dailyPosts(c club) []standin.Message {
	return slices.DeleteFunc(c.dailies.Channel.Posts(), func(m standin.Message) bool {
		return !strings.Contains(m.Content, "Daily puzzle for")
	})
}

// playProblem has Ann solve a server's daily, and Bob too unless he wrote it.
func (m *month) playProblem(server, day int) {
	c, name := m.clubs[server], problemOf(server, day)
	m.Until("the post", func() bool { return len(dailyPosts(c)) >= day })
	for _, user := range []*standin.User{c.ann, c.bob} {
		switch seat := c.dailies.Channel.As(user); {
		case day >= gapStart && day <= gapEnd:
			m.solveDaily(seat)
		case day != proposalDay || user != c.bob:
			dailyRig{Rig: m.Rig, t: m.t}.answer(seat, dailyPosts(c)[day-1], "Answer", "key"+name)
		}
	}
	host := c.dailies.Moderator
	switch day {
	case 2:
		name := problemOf(server, proposalDay)
		m.Wait(c.dailies.Channel.As(c.bob).Run("propose", standin.Opt("title", "Title "+name),
			standin.Opt("statement", "Question "+name), standin.Opt("answer", "key"+name),
			standin.Opt("solution", "Reasoning "+name)))
		m.Wait(c.contests.Moderator.Press(c.contests.post("proposes"), "Approve"))
	case wrongKeyDay + 1:
		shown := m.Wait(host.Press(m.Wait(host.Run("host queue")).Message, "Already shown"))
		wrong := m.Wait(host.Pick(shown.Message, "Fri 5 Mar 2027 · Title "+problemOf(server, wrongKeyDay)))
		form := m.Wait(host.Press(wrong.Message, "Correct")).Form
		m.Says(m.Wait(host.Submit(form, standin.Opt("Answer", "key"+problemOf(server, wrongKeyDay)))), "gained: 2")
	}
}

func TestAMonthOfProblemsHasNoneLostEarlyOrPostedTwice(t *testing.T) {
	t.Parallel()
	berlin, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	// Summer time begins on the 28th.
	nine := func(day int) time.Time { return time.Date(2027, time.March, day, 9, 0, 0, 0, berlin) }
	storetest.EachURL(t, func(t *testing.T, url string) {
		t.Parallel()
		m := newMonthOfProblems(t, url, nine(1).Add(-time.Hour))
		for day := 1; day <= daysInProblemTest; day++ {
			m.clock.set(nine(day).Add(-time.Second))
			for server, c := range m.clubs {
				m.hides(m.Wait(c.dailies.Channel.As(c.ann).Run("daily")), problemOf(server, day))
			}
			m.reach(nine(day))
			for server := range m.clubs {
				m.playProblem(server, day)
			}
		}
		m.quiet()
		if m.kills < 5 {
			t.Errorf("the shards were killed only %d times", m.kills)
		}

		for server, c := range m.clubs {
			posts := dailyPosts(c)
			if len(posts) != daysInProblemTest {
				t.Fatalf("got %d posts", len(posts))
			}
			for i, post := range posts {
				day := i + 1
				if late := post.Timestamp.Sub(nine(day)); late < 0 || late > time.Hour {
					t.Errorf("day %d was posted at %v", day, post.Timestamp)
				}
				name := problemOf(server, day)
				m.hides(post, "key"+name, "Reasoning "+name, problemOf(server, day+1), problemOf(1-server, day))
				if day >= gapStart && day <= gapEnd {
					m.hides(post, "Question")
					continue
				}
				if m.Says(post, "Question "+name); day < len(posts) {
					m.Says(posts[day], "Reasoning "+name)
				}
			}
			m.Says(posts[proposalDay-1], "By Bob")
			m.Says(posts[len(posts)-1], "streak is 30 days")
			c.dailies.postsWith(1, "has been corrected")
			c.contests.postsWith(2, "running out")
			board := m.Wait(c.dailies.Moderator.Run("leaderboard", standin.Opt("of", "daily")))
			rows := strings.Join(strings.Fields(board.Text()), " ")
			if !strings.Contains(rows, "1 155 31 ") || !strings.Contains(rows, "2 150 30 ") {
				t.Errorf("want 31 days of Ann's and 30 of Bob's in %s", rows)
			}
			m.Says(m.Wait(c.dailies.Channel.As(c.ann).Run("daily")), "streak is 31 days")
			m.Says(m.Wait(c.dailies.Channel.As(c.bob).Run("daily")), "streak is 30 days")
		}
	})
}
