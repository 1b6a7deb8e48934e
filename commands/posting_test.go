package commands_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// hostWithoutBot seats the moderator in a server that has only the commands.
func (a *arena) hostWithoutBot() standin.Seat {
	guild := a.Discord.AddGuildWithoutBot("Commands only")
	guild.SetMember(a.Moderator.User, standin.Member{Permissions: standin.ManageServer})
	return guild.AddChannel("general").As(a.Moderator.User)
}

func TestAServerWithoutTheBotGetsTheInviteLink(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	host := a.hostWithoutBot()
	for _, interaction := range []*standin.Interaction{
		host.Run("host create", standin.Opt("preset", "sprint")), host.Run("host daily"), host.Run("host setup"),
	} {
		answer := a.Wait(interaction)
		link := "/oauth2/authorize?client_id=" + a.Discord.Bot.ID + "&scope=bot+applications.commands"
		text := answer.Text()
		if strings.Count(text, link) != 1 || strings.Contains(text, "Grant") || len(answer.Buttons()) > 0 {
			t.Errorf("got %q", answer.Text())
		}
	}
	host.Channel.Guild.AddBot()
	a.hostIn(host, "sprint", "rotate")
	a.Until("the start is posted", func() bool { return len(host.Channel.Posts()) > 0 })
}

func TestAServerInUseIsKeptWithoutTheBot(t *testing.T) {
	t.Parallel()
	const day = 24 * time.Hour
	a := newArena(t, bottest.Options{})
	host := a.hostWithoutBot()
	marked := func() bool {
		return storetest.Read(t, a.store, (*store.Tx).RemovedServers)[host.Channel.Guild.ID].Equal(a.Config.Now())
	}
	a.Wait(host.Run("host setup", standin.Opt("timezone", "Tokyo")))
	a.Restart()
	a.Until("the server is found absent", marked)
	a.pass(20 * day)
	a.Wait(host.Run("help"))
	a.Until("its use is recorded", marked)
	a.pass(20 * day)
	a.Restart()
	a.Says(a.Wait(host.Run("host setup")), "Tokyo")
}

func TestAnAbsentServerIsKeptUntilItsContestsAreOver(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{Faulty: true})
	a.host("golf", "rotate", standin.Opt("start", "in 20d"), standin.Opt("duration", "20d"))
	a.Stop()
	a.Guild.RemoveBot()
	a.Start()
	a.Until("its time runs from the contest's end", func() bool {
		return storetest.Read(t, a.store, (*store.Tx).RemovedServers)[a.Guild.ID].Equal(a.terms.End)
	})
}

func TestSetupReportsWhatKeepsPostsOut(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	for phrase, channel := range map[string]*standin.Channel{
		"the thread is locked": a.Guild.AddThread("locked", standin.Thread{Locked: true}),
		"private thread":       a.Guild.AddThread("private", standin.Thread{Private: true, Members: []*standin.User{a.Moderator.User}}),
		"without Connect":      a.Guild.AddVoiceChannel("voice"),
	} {
		host := channel.As(a.Moderator.User)
		answer := a.Wait(host.Run("host setup"))
		if !strings.Contains(answer.Text(), phrase) || strings.Contains(answer.Text(), "every permission") {
			t.Errorf("%s: got %q", channel.Name, answer.Text())
		}
		channel.SetBotPermissions(standin.Everyday | standin.ManageThreads | standin.Connect)
		a.Says(a.Wait(host.Run("host setup")), "every permission")
		a.hostIn(host, "sprint", "rotate")
		a.Until("the start is posted", func() bool { return len(channel.Posts()) > 0 })
	}
	locked := a.Guild.AddThread("archive", standin.Thread{Locked: true})
	a.Refuses(a.Moderator.Run("host daily", standin.Opt("channel", locked.ID)), "the thread is locked")
}

func TestSetupReportsRefusalsThatPermissionsDoNotExplain(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{Faulty: true})
	a.Discord.Fail(standin.CreateMessage, 1000, standin.Fault{Status: http.StatusForbidden})
	a.host("sprint", "rotate")
	troubles := func(tx *store.Tx) []store.DeliveryTrouble { return tx.Troubles(a.Guild.ID) }
	a.Until("a post is refused", func() bool { return len(storetest.Read(t, a.store, troubles)) > 0 })
	a.Says(a.Wait(a.Moderator.Run("host setup")), "refused my last post")
}

func TestPostsGoWithoutFilesWhereUploadsAreLimited(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{Faulty: true})
	a.Guild.SetModeration(standin.Moderation{LimitUploads: true})
	a.Wait(a.Moderator.Run("host daily", standin.Opt("timezone", "UTC")))
	if daily := a.post("lacks its files"); len(daily.Attachments) > 0 || len(daily.Buttons()) == 0 {
		t.Errorf("got %+v", daily)
	}
	a.host("sprint", "rotate", standin.Opt("title", "Behind it"))
	a.post("Behind it")
	a.Says(a.troubled(), "refused 1 post in <#"+a.Channel.ID+">", "uploads are limited")
	setup := a.Wait(a.setUp())
	a.Says(setup, "uploads are limited")
	a.hides(setup, "permission")
}

func TestHostsSeeADroppedPostUntilTheyRunSetup(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		a := newArena(t, bottest.Options{Faulty: true, DatabaseURL: url})
		a.Guild.SetModeration(standin.Moderation{BlockedWord: "Blocked"})
		a.host("sprint", "rotate", standin.Opt("title", "Blocked"))
		a.Says(a.troubled(), "refused 1 post in <#"+a.Channel.ID+">", "AutoMod")
		a.Restart()
		a.hides(a.Wait(a.Member.Run("contest list")), "AutoMod")
		other := a.Discord.AddGuild("Another club")
		other.SetMember(a.Moderator.User, standin.Member{Permissions: standin.ManageServer})
		a.hides(a.Wait(other.AddChannel("general").As(a.Moderator.User).Run("host setup")), "AutoMod")

		setup := a.Wait(a.Guild.AddChannel("elsewhere").As(a.Moderator.User).Run("host setup"))
		a.hides(setup, "every permission")
		if strings.Count(setup.Text(), "AutoMod") != 1 {
			t.Errorf("want the refusal once in:\n%s", setup.Text())
		}
		a.hides(a.Wait(a.setUp()), "AutoMod")
	})
}
