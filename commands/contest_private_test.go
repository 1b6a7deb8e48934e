package commands_test

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// hideChannel lets only the moderator and some others see the arena's channel. It returns one that everyone can see.
func (a *arena) hideChannel(readers ...standin.Seat) *standin.Channel {
	ids := []string{a.Moderator.User.ID}
	for _, reader := range readers {
		ids = append(ids, reader.User.ID)
	}
	a.Channel.MakePrivate(ids...)
	return a.Guild.AddChannel("lobby")
}

// suggested lists the labels that an option offers.
func (a *arena) suggested(seat standin.Seat, command, option string) (labels []string) {
	a.t.Helper()
	for _, choice := range a.Wait(seat.Suggest(command, standin.Opt(option, ""))).Choices {
		labels = append(labels, choice.Name)
	}
	return labels
}

// sees checks whether a member is listed, offered and given the contest of a title.
func (a *arena) sees(seat standin.Seat, title string, want bool) {
	a.t.Helper()
	a.seesEach(seat, map[string]bool{title: want})
}

// seesEach is sees for several titles.
func (a *arena) seesEach(seat standin.Seat, wanted map[string]bool) {
	a.t.Helper()
	listed, suggested := a.Wait(seat.Run("contest list")).Text(), a.suggested(seat, "contest task", "contest")
	for title, want := range wanted {
		for what, text := range map[string]string{
			"listed":    listed,
			"suggested": strings.Join(suggested, " "),
			"shown":     a.Wait(seat.Run("contest board", standin.Opt("contest", strings.ToLower(title)))).Text(),
		} {
			if strings.Contains(text, title) != want {
				a.t.Errorf("%s is %s to %s: %t, want %t", title, what, seat.User.Name, !want, want)
			}
		}
	}
}

func TestAPrivateContestIsForThoseWhoSeeItsChannel(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	stranger := a.Join("Stranger").User
	lobby := a.hideChannel(a.Member)
	outsider, insider := lobby.As(stranger), lobby.As(a.Member.User)
	a.host("sprint", "rotate", title("Secret"), standin.Opt("teams", 2))
	a.sees(outsider, "Secret", false)
	a.sees(insider, "Secret", true)
	for _, command := range []string{"contest task", "contest board", "contest results", "submit", "team list"} {
		a.Refuses(outsider.Run(command), "no contest")
		a.Refuses(outsider.Run(command, standin.Opt("contest", "1")), "no contest")
	}
	a.Refuses(submitFile(outsider, 1, a.right(outsider, 1)), "no contest")

	a.begins(insider.Run("team create", standin.Opt("name", "Owls")), "You have founded")
	a.Refuses(insider.Run("team invite", standin.Opt("member", stranger.ID)), "Only you see this")
	a.Wait(insider.Run("team leave"))
	a.solve(insider, 1)
	card := a.Wait(insider.Run("contest task"))
	a.Wait(insider.Run("contest ask", standin.Opt("question", "Why?")))
	a.Guild.SetMember(stranger, standin.Member{Permissions: standin.ManageServer})
	a.Says(a.Wait(outsider.Run("host questions")), "No question")
	a.Says(a.Wait(lobby.As(a.Moderator.User).Run("host questions")), "Why?")
	a.Refuses(outsider.Run("host export"), "no contest")

	a.pass(2 * time.Hour)
	a.post("is over")
	a.Refuses(outsider.Run("host copy", standin.Opt("contest", "1")), "no contest")
	a.Refuses(insider.Run("contest results"), "**Secret** is over", "Only you see this")
	if a.Wait(a.Member.Run("contest results")).Private() {
		t.Error("the results are private in the contest's own channel")
	}
	if len(lobby.As(stranger).Messages()) == 0 || len(lobby.As(a.Join("Passer-by").User).Messages()) > 0 {
		t.Error("want only private replies in the lobby")
	}

	a.Channel.MakePrivate(a.Moderator.User.ID)
	a.Refuses(insider.Press(card.Message, "Standings"), "no contest")
	a.Channel.SetOverwrites()
	a.sees(outsider, "Secret", true)
	if a.Wait(insider.Run("contest results")).Private() {
		t.Error("the results stay private after their channel was opened")
	}
	requests := a.Discord.Counts().Requests
	if requests[standin.GetChannel]+requests[standin.ListChannels]+requests[standin.ListRoles] > 0 {
		t.Errorf("replies waited for Discord: %v", requests)
	}
}

func TestWhoSeesAContest(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	g, lobby := a.Guild, a.Guild.AddChannel("lobby")
	club, muted, admins, tidiers := g.AddRole("Club"), g.AddRole("Muted"), g.AddRole("Admins"), g.AddRole("Tidiers")
	g.EditRole(admins, func(r *standin.Role) { r.Permissions = standin.Administrator })
	g.EditRole(tidiers, func(r *standin.Role) { r.Permissions = standin.ManageThreads })
	people := map[string]*standin.User{}
	for name, member := range map[string]standin.Member{
		"nobody": {}, "guest": {}, "owner": {Permissions: standin.Administrator},
		"member": {Roles: []*standin.Role{club}}, "banned": {Roles: []*standin.Role{club}},
		"muted": {Roles: []*standin.Role{muted}}, "both": {Roles: []*standin.Role{muted, club}},
		"admin": {Roles: []*standin.Role{admins, muted}}, "tidier": {Roles: []*standin.Role{tidiers}},
	} {
		people[name] = a.Discord.AddUser(name)
		g.SetMember(people[name], member)
	}
	g.SetMember(a.Moderator.User, standin.Member{Permissions: standin.Administrator})
	view := standin.ViewChannel
	private, quiet, lost := g.AddChannel("private"), g.AddChannel("quiet"), g.AddChannel("lost")
	private.SetOverwrites(
		standin.Overwrite{ID: people["banned"].ID, Deny: view}, standin.Overwrite{ID: people["guest"].ID, Allow: view},
		standin.Overwrite{ID: club.ID, Allow: view}, standin.Overwrite{ID: muted.ID, Deny: view},
		standin.Overwrite{ID: g.ID, Deny: view})
	quiet.SetOverwrites(standin.Overwrite{ID: muted.ID, Deny: view})
	closed := g.AddThread("closed", standin.Thread{Private: true, Joined: true, Members: []*standin.User{people["guest"]}})
	cases := map[string]struct {
		channel *standin.Channel
		readers string
	}{
		"Alpha":   {private, "admin both guest member owner"},
		"Bravo":   {quiet, "admin banned guest member nobody owner tidier"},
		"Charlie": {g.AddThread("inner", standin.Thread{Parent: private}), "admin both guest member owner"},
		"Delta":   {g.AddThread("old", standin.Thread{Parent: private, Archived: true}), "admin both guest member owner"},
		"Echo":    {closed, "admin guest owner tidier"},
		"Foxtrot": {lost, "admin owner"},
	}
	for name, c := range cases {
		a.hostIn(c.channel.As(a.Moderator.User), "sprint", "rotate", title(name))
		a.Until("the start", func() bool { return len(c.channel.Posts()) > 0 })
	}
	a.quiet()
	lost.SetBotPermissions(0)
	for range 2 {
		for _, person := range slices.Sorted(maps.Keys(people)) {
			wanted := map[string]bool{}
			for name, c := range cases {
				wanted[name] = slices.Contains(strings.Fields(c.readers), person)
			}
			a.seesEach(lobby.As(people[person]), wanted)
		}
		a.Restart()
	}
	closed.SetThreadMembers()
	a.sees(lobby.As(people["guest"]), "Echo", false)
}

func TestAContestStaysHiddenWhileDiscordFails(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{Faulty: true})
	members := []*standin.User{a.Moderator.User, a.Member.User}
	thread := a.Guild.AddThread("closed", standin.Thread{Private: true, Joined: true, Members: members})
	a.hostIn(thread.As(a.Moderator.User), "sprint", "rotate", title("Secret"))
	a.host("sprint", "rotate")
	a.Discord.Fail(standin.GetThreadMember, 100, standin.Fault{Status: http.StatusBadRequest})
	a.solve(a.Member, 1)
	if asked := a.Discord.Counts().Requests[standin.GetThreadMember]; asked > 0 {
		t.Errorf("an answer in its contest's own channel asked Discord %d times", asked)
	}
	a.sees(a.Member, "Secret", false)
}

func TestADeletedChannelsContestsStayWithItsReaders(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		a := newArena(t, bottest.Options{Faulty: true, DatabaseURL: url})
		club, insider := a.Guild.AddRole("Club"), a.Join("Insider")
		a.Guild.SetMember(insider.User, standin.Member{Roles: []*standin.Role{club}})
		open, unseen := a.Guild.AddChannel("open"), a.Guild.AddChannel("unseen")
		private := a.Guild.AddChannel("private").MakePrivate(club.ID, a.Moderator.User.ID)
		thread := a.Guild.AddThread("thread", standin.Thread{Parent: private})
		channels := map[string]*standin.Channel{"Open": open, "Private": private, "Unseen": unseen, "Inner": thread}
		for name, channel := range channels {
			a.hostIn(channel.As(a.Moderator.User), "sprint", "rotate", title(name))
		}
		private.Delete()
		open.Delete()
		kept := func(tx *store.Tx) []string { return tx.FormerReaders(a.Guild.ID, open.ID) }
		a.Until("the readers are stored", func() bool { return len(storetest.Read(t, a.store, kept)) > 0 })
		a.Stop()
		unseen.Delete()
		a.Start()
		a.sees(a.Member, "Open", true)
		a.sees(a.Member, "Private", false)
		a.sees(insider, "Private", true)
		a.sees(a.Member, "Inner", false)
		a.sees(insider, "Inner", true)
		a.sees(insider, "Unseen", false)
		a.sees(a.Moderator, "Unseen", true)
	})
}

func TestASeasonCountsTheContestsThatItsReaderSees(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		a := newArena(t, bottest.Options{DatabaseURL: url})
		ann, bob, cup := a.Join("Ann"), a.Join("Bob"), standin.Opt("season", "Cup")
		lobby, private := a.hideChannel(ann, bob), a.Channel
		outsider, host := lobby.As(a.Member.User), lobby.As(a.Moderator.User)
		a.host("sprint", "rotate", cup)
		a.race(ann, bob)
		a.hides(a.Wait(outsider.Run("leaderboard", standin.Opt("of", "season"))), "Cup", "Ann")
		a.Refuses(outsider.Run("leaderboard", cup), "no season")
		if got := a.suggested(outsider, "leaderboard", "season"); got != nil {
			t.Errorf("an outsider is offered %q", got)
		}

		a.Channel = lobby
		a.hostIn(host, "sprint", "rotate", cup)
		a.race(outsider, lobby.As(bob.User))
		partial := a.Wait(outsider.Run("leaderboard"))
		a.ranks(partial, "1 100 1 1 >Member 1", "2 75 1 0 Bob")
		a.Says(partial, "without those that you cannot see")
		a.ranks(a.Wait(host.Run("leaderboard")), "1 150 2 0 Bob", "2 100 1 1 Ann", "2 100 1 1 Member 1")

		a.Guild.SetMember(a.Member.User, standin.Member{Permissions: standin.ManageServer})
		a.Refuses(outsider.Run("host close"), "all of its contests")
		a.Says(a.Wait(host.Run("host close")), "on its way to <#"+private.ID+">")
		a.Channel = private
		a.Says(a.post("The season **Cup** is over"), "**Bob** wins")
	})
}

func TestOnlyContestsThatEveryoneSeesAreScheduledEvents(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.grant(standin.CreateEvents)
	a.Wait(a.setUp(standin.Opt("events", true)))
	lobby := a.hideChannel()
	a.host("sprint", "rotate", standin.Opt("start", "in 1h"))
	a.hostIn(lobby.As(a.Moderator.User), "sprint", "rotate", standin.Opt("start", "in 2h"), title("\u202EOpen"))
	a.lists("Fri 14:00-15:00")
	if name := a.Guild.Events()[0].Name; name != "Open" {
		t.Errorf("the event is called %q", name)
	}
	a.quiet()
	lobby.MakePrivate(a.Moderator.User.ID)
	a.lists()
}

func TestTheStaffChannelIsForTheStaff(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	role := a.championRole()
	a.grant(standin.ManageRoles)
	staff := a.Guild.AddChannel("staff")
	asStaff, asChampion := standin.Opt("staff", staff.ID), standin.Opt("champion", role.ID)
	a.Refuses(a.setUp(asStaff), "everyone can read it")
	a.Refuses(a.setUp(standin.Opt("staff", a.Guild.AddThread("talk", standin.Thread{}).ID)), "everyone can read it")

	staff.MakePrivate(role.ID)
	a.Refuses(a.setUp(asStaff, asChampion), "opens the staff channel")
	a.Wait(a.setUp(asChampion))
	a.Refuses(a.setUp(asStaff), "the champion's role opens it")
	a.Wait(a.setUp(asStaff, standin.Opt("clear", "champion")))
	a.Refuses(a.setUp(asChampion), "opens the staff channel")

	helper := a.Join("Helper")
	staff.MakePrivate(a.Moderator.User.ID, helper.User.ID)
	a.Channel.SetOverwrites(standin.Overwrite{ID: role.ID, Allow: standin.ManageMessages})
	a.Refuses(a.setUp(asChampion), "moderate")
	a.hideChannel(a.Member)
	a.Guild.AddChannel("winners").MakePrivate(role.ID)
	a.Says(a.Wait(a.setUp(asChampion)), "**Champion**")

	a.host("sprint", "rotate")
	ask := func(question string) {
		a.Wait(a.Member.Run("contest ask", standin.Opt("question", question)))
		a.quiet()
	}
	ask("The helper cannot see this contest")
	a.hideChannel(a.Member, helper)
	ask("Now they can")
	staff.SetOverwrites()
	ask("Everyone would read this")
	a.Says(a.troubled(), "everyone can read it")
	if posts := staff.Posts(); len(posts) != 1 || !strings.Contains(posts[0].Content, "Now they can") {
		t.Errorf("the staff channel has %d posts, want only the second question", len(posts))
	}
}

func TestQuestionsAreNotPostedWhereEveryPlayerReadsThem(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	members, hosts := a.Guild.AddRole("Members"), a.Guild.AddRole("Hosts")
	a.Guild.SetMember(a.Member.User, standin.Member{Roles: []*standin.Role{members}})
	a.Channel.MakePrivate(members.ID, hosts.ID, a.Moderator.User.ID)
	staff := a.Guild.AddChannel("staff").MakePrivate(hosts.ID)
	a.Wait(a.setUp(standin.Opt("staff", staff.ID)))
	a.host("sprint", "rotate")
	for _, question := range []string{"Only the hosts read this", "Every member would read this"} {
		a.Wait(a.Member.Run("contest ask", standin.Opt("question", question)))
		a.quiet()
		staff.MakePrivate(hosts.ID, members.ID)
	}
	if posts := staff.Posts(); len(posts) != 1 || !strings.Contains(posts[0].Content, "Only the hosts") {
		t.Errorf("the staff channel has %d posts, want only the first question", len(posts))
	}
}

func TestAChampionsRoleThatLaterOpensTheStaffChannelIsNotGiven(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	role, staff := a.championRole(), a.Guild.AddChannel("staff").MakePrivate()
	a.grant(standin.ManageRoles)
	a.Wait(a.setUp(standin.Opt("staff", staff.ID), standin.Opt("champion", role.ID)))
	staff.MakePrivate(role.ID)
	a.host("sprint", "rotate")
	a.race(a.Join("Ann"), a.Member)
	a.Says(a.troubled(), "opens the staff channel")
	a.holds(role)
}
