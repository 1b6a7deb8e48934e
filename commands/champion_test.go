package commands_test

import (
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

func (a *arena) grant(permissions standin.Permissions) {
	a.Guild.EditRole(a.Guild.BotRole, func(r *standin.Role) { r.Permissions |= permissions })
}

// championRole makes a role that the moderator may name.
func (a *arena) championRole() *standin.Role {
	a.Guild.SetMember(a.Moderator.User, standin.Member{
		Roles: []*standin.Role{a.Guild.AddRole("Hosts")}, Permissions: standin.ManageServer | standin.ManageRoles,
	})
	return a.Guild.AddRole("Champion")
}

func (a *arena) setUp(args ...standin.Arg) *standin.Interaction {
	return a.Moderator.Run("host setup", args...)
}

func (a *arena) holds(role *standin.Role, names ...string) {
	a.t.Helper()
	a.Until(role.Name+" is "+strings.Join(names, ", "), func() bool { return slices.Equal(a.Guild.Holders(role), names) })
}

func (a *arena) untilRefused() {
	a.t.Helper()
	troubles := func(tx *store.Tx) []store.DeliveryTrouble { return tx.Troubles(a.Guild.ID) }
	a.Until("the outbox records a refusal", func() bool { return len(storetest.Read(a.t, a.store, troubles)) > 0 })
}

// troubled waits until the outbox has recorded a refusal, and returns what a host then reads.
func (a *arena) troubled() standin.Answer {
	a.t.Helper()
	a.untilRefused()
	return a.Wait(a.Moderator.Run("contest list"))
}

func TestChampionRoleFollowsTheWinners(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		t.Parallel()
		a := newArena(t, bottest.Options{DatabaseURL: url})
		ann, bob, role := a.Join("Ann"), a.Join("Bob"), a.championRole()
		a.grant(standin.ManageRoles)
		a.host("sprint", "rotate", standin.Opt("repeat", "daily"), standin.Opt("season", "Cup"))
		a.race(ann, bob)
		a.hides(a.Wait(a.setUp(standin.Opt("champion", role.ID))), "also need")
		a.holds(role, "Ann")
		a.race(ann, bob)
		a.race(bob) // alone, so no winner
		a.race(bob, ann)
		a.holds(role, "Bob")
		if requests := a.Discord.Counts().Requests[standin.ChangeRole]; requests != 3 {
			t.Errorf("the role took %d requests, want one for each of 3 changes", requests)
		}
		a.Wait(a.Moderator.Run("host disqualify", standin.Opt("member", bob.User.ID), standin.Opt("contest", "4")))
		a.holds(role, "Ann")
		a.race(bob, ann)
		a.holds(role, "Bob")

		other := a.Guild.AddRole("Winner")
		a.Wait(a.setUp(standin.Opt("champion", other.ID)))
		a.holds(role)
		a.holds(other, "Bob")
		a.Wait(a.Moderator.Run("host close"))
		a.holds(other, "Ann")
		a.forget(ann)
		a.holds(other)
	})
}

func TestChampionRoleIsRefusedOrWaits(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{Faulty: true})
	high := a.Guild.AddRole("High")
	name := func(role string) *standin.Interaction { return a.setUp(standin.Opt("champion", role)) }
	a.Refuses(name(high.ID), "Manage Roles")
	ann, bob, role := a.Join("Ann"), a.Join("Bob"), a.championRole()
	a.Refuses(name(high.ID), "below your own")
	a.Refuses(name(a.Guild.ID), "not everyone's")
	a.Refuses(name(a.Guild.BotRole.ID), "belongs to an app")
	a.Refuses(a.setUp(standin.Opt("champion", role.ID), standin.Opt("jury", role.ID)), "of their own")
	a.Guild.EditRole(high, func(r *standin.Role) { r.Position = 99 })
	a.Refuses(name(high.ID), "not below my own")
	a.Guild.EditRole(high, func(r *standin.Role) { r.Position, r.Permissions = 1, standin.MentionEveryone })
	a.Refuses(name(high.ID), "carries permissions")
	a.hides(a.Wait(a.setUp()), "Manage Roles", "Create Events")

	asked := a.Wait(name(role.ID))
	a.Says(asked, "I also need Manage Roles.", "permissions=309506198528")
	a.host("sprint", "rotate", standin.Opt("repeat", "daily"))
	a.race(ann, bob)
	a.Says(a.troubled(), "cannot move the champion's role", "Manage Roles")
	a.grant(standin.ManageRoles)
	a.Wait(a.setUp())
	a.holds(role, "Ann")

	a.Guild.EditRole(role, func(r *standin.Role) { r.Permissions = standin.Administrator })
	a.Says(a.Wait(a.setUp()), "carries permissions")
	a.quiet() // Giving it to Ann again is refused, which must not keep her from losing it.
	a.race(bob, ann)
	a.Says(a.troubled(), "carries permissions")
	a.holds(role)
	a.Guild.DeleteRole(role)
	a.Says(a.Wait(a.setUp()), "no longer exists")
	a.hides(a.Wait(a.setUp(standin.Opt("clear", "champion"))), "champion")
}

// lists waits for the scheduled events to be these, each as its start and end.
func (a *arena) lists(want ...string) {
	a.t.Helper()
	a.Until("the events are "+strings.Join(want, ", "), func() bool {
		return slices.EqualFunc(a.Guild.Events(), want, func(e standin.Event, times string) bool {
			return e.Start.Format("Mon 15:04")+e.End.Format("-15:04") == times
		})
	})
}

func TestScheduledEventsFollowTheirContests(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{Faulty: true})
	a.host("sprint", "rotate", standin.Opt("repeat", "daily"))
	a.Says(a.Wait(a.setUp(standin.Opt("events", true))), "I also need Create Events.")
	a.Says(a.troubled(), "cannot list scheduled events")
	a.grant(standin.CreateEvents)
	a.Discord.Fail(standin.CreateEvent, 1, standin.Fault{Status: http.StatusBadGateway, AfterEffect: true})
	a.Wait(a.setUp())
	a.lists("Fri 12:01-13:00")
	a.Wait(a.Moderator.Run("host extend", standin.Opt("duration", "30m")))
	a.Until("the next try, as the answer to the first was lost", func() bool {
		a.pass(100 * time.Millisecond)
		return a.Discord.Counts().Requests[standin.ListEvents] > 0
	})
	a.lists("Fri 12:01-13:30")
	a.Wait(a.Moderator.Run("host end"))
	a.lists("Sat 12:00-13:00")
	a.Wait(a.Moderator.Run("host cancel", standin.Opt("contest", "2")))
	a.lists("Sun 12:00-13:00")
}
